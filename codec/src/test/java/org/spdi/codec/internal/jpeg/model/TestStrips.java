package org.spdi.codec.internal.jpeg.model;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntUnaryOperator;
import org.spdi.codec.internal.jpeg.frame.CoefficientStrip;
import org.spdi.codec.internal.jpeg.frame.JpegColorSpace;
import org.spdi.codec.internal.jpeg.frame.JpegComponent;
import org.spdi.codec.internal.jpeg.frame.JpegFrame;
import org.spdi.codec.internal.jpeg.frame.JpegZigzag;

/** Builds strips of coefficients. */
final class TestStrips {
  private TestStrips() {}

  /** Returns a zeroed strip. {@code layout} lists sampling factors, such as "22 11 11". */
  static CoefficientStrip createStrip(
      String layout, int width, int height, IntUnaryOperator steps) {
    List<JpegComponent> components = new ArrayList<>();
    for (String factors : layout.split(" ", -1)) {
      int[] table = new int[64];
      Arrays.setAll(table, steps);
      components.add(new JpegComponent(factors.charAt(0) - '0', factors.charAt(1) - '0', table));
    }
    JpegFrame frame = new JpegFrame(width, height, JpegColorSpace.YCBCR, components);
    return new CoefficientStrip(frame, frame.getMcuRowCount());
  }

  static CoefficientStrip createZeroedCopy(CoefficientStrip strip) {
    return new CoefficientStrip(strip.getFrame(), strip.getMcuRowCount());
  }

  /** Sets every coefficient to a function of its index in its plane. */
  static CoefficientStrip fillStrip(CoefficientStrip strip, IntUnaryOperator values) {
    for (BlockPlane plane : BlockPlane.wrapStrip(strip)) {
      for (int i = 0; i < plane.coefficients.length; i++) {
        plane.coefficients[i] = (short) values.applyAsInt(i);
      }
      plane.computeMasks();
    }
    return strip;
  }

  /** Returns waves of rising frequency with noise, quantized with {@code steps}. */
  static CoefficientStrip createPhoto(
      String layout, int width, int height, IntUnaryOperator steps) {
    CoefficientStrip strip = createStrip(layout, width, height, steps);
    Random random = new Random(1);
    double amplitude = 90;
    for (BlockPlane plane : BlockPlane.wrapStrip(strip)) {
      for (int block = 0; block < plane.nonzeroMasks.length; block++) {
        double[] samples = new double[64];
        for (int i = 0; i < 64; i++) {
          double x =
              (block % plane.columnCount + (i % 8 + 0.5) / 8) * width / 8 / plane.columnCount;
          double y =
              (Math.floorDiv(block, plane.columnCount) + ((i >> 3) + 0.5) / 8)
                  * height
                  / 8
                  / plane.rowCount;
          double wave = StrictMath.sin(0.11 * x * y + 2 * StrictMath.sin(x));
          samples[i] =
              amplitude * (Math.max(-0.5, Math.min(0.5, wave)) + 0.1 * (random.nextDouble() - 0.5));
        }
        quantizeBlock(samples, plane, block);
      }
      plane.computeMasks();
      amplitude *= -0.4;
    }
    return strip;
  }

  private static void quantizeBlock(double[] samples, BlockPlane plane, int block) {
    for (int k = 0; k < 64; k++) {
      int rasterIndex = JpegZigzag.toRasterIndex(k);
      double sum = 0;
      for (int i = 0; i < 64; i++) {
        sum +=
            samples[i]
                * BlockGeometry.getBasis(rasterIndex % 8, i % 8)
                * BlockGeometry.getBasis(rasterIndex / 8, i / 8);
      }
      plane.coefficients[64 * block + k] = (short) Math.rint(sum / plane.steps[k]);
    }
  }

  /** Returns {@code source} quantized again with {@code step}, with occasional rounding noise. */
  static CoefficientStrip requantizeStrip(CoefficientStrip source, String layout, int step) {
    CoefficientStrip strip =
        createStrip(layout, source.getFrame().width(), source.getFrame().height(), k -> step);
    Random random = new Random(2);
    BlockPlane[] sources = BlockPlane.wrapStrip(source);
    BlockPlane[] targets = BlockPlane.wrapStrip(strip);
    for (int c = 0; c < sources.length; c++) {
      for (int i = 0; i < sources[c].coefficients.length; i++) {
        double amplitude =
            sources[c].coefficients[i] * sources[c].steps[i % 64]
                + 1.2 * (random.nextDouble() - 0.5);
        targets[c].coefficients[i] = (short) Math.rint(amplitude / step);
      }
      targets[c].computeMasks();
    }
    return strip;
  }

  static short[][] getCoefficients(CoefficientStrip strip) {
    return Arrays.stream(BlockPlane.wrapStrip(strip))
        .map(plane -> plane.coefficients)
        .toArray(short[][]::new);
  }

  static long[][] getMasks(CoefficientStrip strip) {
    return Arrays.stream(BlockPlane.wrapStrip(strip))
        .map(plane -> plane.nonzeroMasks)
        .toArray(long[][]::new);
  }
}
