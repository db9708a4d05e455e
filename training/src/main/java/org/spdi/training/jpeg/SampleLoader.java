package org.spdi.training.jpeg;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.spdi.codec.internal.jpeg.frame.CoefficientStrip;
import org.spdi.codec.internal.jpeg.frame.JpegComponent;
import org.spdi.codec.internal.jpeg.frame.JpegFrame;
import org.spdi.codec.internal.jpeg.model.BlockPlane;
import org.spdi.codec.internal.jpeg.model.RequantizationDetector;
import org.spdi.codec.internal.jpeg.syntax.JpegStructure;
import org.spdi.codec.internal.jpeg.syntax.StripParser;

/** Makes training samples, each the planes of a square of coefficients, from image files. */
final class SampleLoader {
  private static final int SAMPLES_PER_PNG = 9;
  private static final int SAMPLES_PER_JPEG = 24;

  /** JPEG files with more nonzero coefficients per block give fewer samples, in proportion. */
  private static final int MAX_DENSITY = 15;

  /** Smaller JPEG files are previews of others. */
  private static final int MIN_JPEG_SIZE = 1024;

  private SampleLoader() {}

  private static List<Path> listFiles(Path directory, String suffix) throws IOException {
    try (Stream<Path> paths = Files.walk(directory)) {
      return paths
          .filter(
              path ->
                  Files.isRegularFile(path, LinkOption.NOFOLLOW_LINKS)
                      && path.toString().endsWith(suffix))
          .sorted()
          .toList();
    }
  }

  /** Encodes random crops of the PNG files under {@code directory}. */
  static List<BlockPlane[]> synthesizeSamples(Path directory, Random random) throws IOException {
    List<BlockPlane[]> samples = new ArrayList<>();
    SampleSynthesizer synthesizer = new SampleSynthesizer(random);
    for (Path path : listFiles(directory, ".png")) {
      BufferedImage image = ImageIO.read(path.toFile());
      if (image == null || Math.min(image.getWidth(), image.getHeight()) < SampleSynthesizer.SIZE) {
        throw new IOException(
            path + " must be a PNG image whose width and height are >= " + SampleSynthesizer.SIZE);
      }
      float[][] ycc = SampleSynthesizer.convertToYcc(image);
      for (int i = 0; i < SAMPLES_PER_PNG; i++) {
        samples.add(synthesizer.createSample(ycc, image.getWidth(), image.getHeight()));
      }
    }
    return samples;
  }

  /** Crops the coefficients of the JPEG files under {@code directory}, unless saved twice. */
  static List<BlockPlane[]> cropSamples(Path directory, Random random) throws IOException {
    List<BlockPlane[]> samples = new ArrayList<>();
    for (Path path : listFiles(directory, ".jpg")) {
      byte[] bytes = Files.readAllBytes(path);
      JpegStructure structure = JpegStructure.parse(bytes);
      JpegFrame frame = structure.frame();
      if (Math.min(frame.width(), frame.height()) < MIN_JPEG_SIZE) {
        continue;
      }
      CoefficientStrip strip = new CoefficientStrip(frame, frame.getMcuRowCount());
      new StripParser(bytes, structure).parseNextStrip(strip);
      BlockPlane[] planes = BlockPlane.wrapStrip(strip);
      if (RequantizationDetector.detectSteps(planes[0]) == null) {
        double density =
            Arrays.stream(planes[0].nonzeroMasks).map(Long::bitCount).average().orElseThrow();
        for (int i = 0; i < SAMPLES_PER_JPEG * Math.min(1, MAX_DENSITY / density); i++) {
          samples.add(cropSample(frame, planes, random));
        }
      }
    }
    return samples;
  }

  private static BlockPlane[] cropSample(JpegFrame frame, BlockPlane[] planes, Random random) {
    int mcuColumnCount = SampleSynthesizer.SIZE / 8 / frame.getMaxHorizontalFactor();
    int mcuRowCount = SampleSynthesizer.SIZE / 8 / frame.getMaxVerticalFactor();
    int mcuColumn = random.nextInt(frame.getMcuColumnCount() - mcuColumnCount);
    int mcuRow = random.nextInt(frame.getMcuRowCount() - mcuRowCount);
    BlockPlane[] sample = new BlockPlane[planes.length];
    for (int c = 0; c < planes.length; c++) {
      JpegComponent component = frame.components().get(c);
      int columnCount = mcuColumnCount * component.horizontalFactor();
      int rowCount = mcuRowCount * component.verticalFactor();
      short[] coefficients = new short[64 * columnCount * rowCount];
      for (int row = 0; row < rowCount; row++) {
        int first =
            (mcuRow * component.verticalFactor() + row) * planes[c].columnCount
                + mcuColumn * component.horizontalFactor();
        System.arraycopy(
            planes[c].coefficients,
            64 * first,
            coefficients,
            64 * row * columnCount,
            64 * columnCount);
      }
      sample[c] = new BlockPlane(coefficients, columnCount, rowCount, planes[c].steps);
      sample[c].computeMasks();
    }
    return sample;
  }
}
