package org.spdi.training.jpeg;

import java.awt.image.BufferedImage;
import java.util.Random;
import javax.imageio.plugins.jpeg.JPEGQTable;
import org.spdi.codec.internal.jpeg.frame.JpegZigzag;
import org.spdi.codec.internal.jpeg.model.BlockGeometry;
import org.spdi.codec.internal.jpeg.model.BlockPlane;

/**
 * Makes the coefficients that a JPEG encoder would write for a random crop of an image, with random
 * settings. Some crops are enlarged and given noise, as a camera's full-size output is soft and
 * noisy.
 */
final class SampleSynthesizer {
  /** The width and height of a crop, in pixels. */
  static final int SIZE = 256;

  private static final float[][] RGB_TO_YCC = {
    {0.299f, 0.587f, 0.114f}, {-0.168736f, -0.331264f, 0.5f}, {0.5f, -0.418688f, -0.081312f}
  };

  private final float[] basis = new float[64];
  private final Random random;

  SampleSynthesizer(Random random) {
    this.random = random;
    for (int i = 0; i < 64; i++) {
      basis[i] = (float) BlockGeometry.getBasis(i >> 3, i & 7);
    }
  }

  /** Returns the Y, Cb and Cr samples of {@code image}, centered on 0. */
  static float[][] convertToYcc(BufferedImage image) {
    int[] pixels =
        image.getRGB(0, 0, image.getWidth(), image.getHeight(), null, 0, image.getWidth());
    float[][] planes = new float[3][pixels.length];
    for (int c = 0; c < 3; c++) {
      float[] weights = RGB_TO_YCC[c];
      for (int i = 0; i < pixels.length; i++) {
        int rgb = pixels[i];
        planes[c][i] =
            weights[0] * (rgb >> 16 & 255)
                + weights[1] * (rgb >> 8 & 255)
                + weights[2] * (rgb & 255)
                - (c == 0 ? 128 : 0);
      }
    }
    return planes;
  }

  /** Returns one sample of an image that is at least {@link #SIZE} pixels each way. */
  BlockPlane[] createSample(float[][] ycc, int width, int height) {
    boolean cameraLike = random.nextFloat() < 0.35f;
    float zoom = cameraLike ? 1 + 1.2f * random.nextFloat() : 1;
    int quality =
        cameraLike
            ? 78 + random.nextInt(19)
            : random.nextInt(8) == 0 ? 25 + random.nextInt(75) : 65 + random.nextInt(28);
    float noise =
        cameraLike || random.nextInt(3) == 0
            ? 3 * random.nextFloat() * random.nextFloat() + 0.3f
            : 0;
    int layout = random.nextInt(10);
    int horizontalRatio = layout < 8 ? 2 : 1;
    int verticalRatio = layout < (cameraLike ? 3 : 7) ? 2 : 1;
    double flatness = random.nextInt(cameraLike ? 2 : 6) == 0 ? 0.5 * random.nextDouble() : 0;
    int left = random.nextInt(width - (int) (SIZE / zoom) + 1);
    int top = random.nextInt(height - (int) (SIZE / zoom) + 1);
    int flips = random.nextInt(4);
    boolean transposed = random.nextInt(4) == 0;
    float noiseCorrelation = 0.6f * random.nextFloat();
    BlockPlane[] planes = new BlockPlane[3];
    for (int c = 0; c < 3; c++) {
      float[] pixels = resampleRows(ycc[c], width, height, left, zoom, (flips & 1) != 0);
      pixels = resampleRows(pixels, height, SIZE, top, zoom, (flips & 2) != 0);
      if (noise > 0) {
        addNoise(pixels, c == 0 ? noise : 0.4f * noise, c == 0 ? noiseCorrelation : 0.7f);
      }
      planes[c] =
          transformPlane(
              pixels,
              transposed,
              c == 0 ? 1 : horizontalRatio,
              c == 0 ? 1 : verticalRatio,
              createSteps(c, quality, flatness));
    }
    return planes;
  }

  /** Takes {@link #SIZE} Catmull-Rom samples from each row, and returns them transposed. */
  private static float[] resampleRows(
      float[] source, int width, int height, int start, float zoom, boolean flipped) {
    float[] result = new float[SIZE * height];
    for (int i = 0; i < SIZE; i++) {
      float position = start + (flipped ? SIZE - 1 - i : i) / zoom;
      int x = (int) position;
      float t = position - x;
      float[] weights = {
        t * (t * (1 - 0.5f * t) - 0.5f),
        1 + t * t * (1.5f * t - 2.5f),
        t * (0.5f + t * (2 - 1.5f * t)),
        0.5f * t * t * (t - 1)
      };
      for (int tap = 0; tap < 4; tap++) {
        int column = Math.max(0, Math.min(width - 1, x - 1 + tap));
        for (int y = 0; y < height && weights[tap] != 0; y++) {
          result[i * height + y] += weights[tap] * source[y * width + column];
        }
      }
    }
    return result;
  }

  /** Adds noise whose adjacent samples have about {@code correlation}. */
  private void addNoise(float[] pixels, float deviation, float correlation) {
    float[] above = new float[SIZE];
    float gain = deviation * (1 - correlation * correlation) / 147.8f;
    for (int y = 0; y < SIZE; y++) {
      float left = 0;
      for (int x = 0; x < SIZE; x++) {
        int bits = random.nextInt();
        left =
            correlation * left
                + (bits & 255)
                + (bits >> 8 & 255)
                + (bits >> 16 & 255)
                + (bits >>> 24)
                - 510;
        above[x] = correlation * above[x] + left;
        pixels[y * SIZE + x] += gain * above[x];
      }
    }
  }

  /** Returns libjpeg's steps for {@code quality}, moved toward a flat table by {@code flatness}. */
  private static int[] createSteps(int component, int quality, double flatness) {
    int[] table = (component == 0 ? JPEGQTable.K1Luminance : JPEGQTable.K2Chrominance).getTable();
    int percent = quality < 50 ? 5000 / quality : 200 - 2 * quality;
    int[] steps = new int[64];
    for (int k = 0; k < 64; k++) {
      int base = table[JpegZigzag.toRasterIndex(k)];
      steps[k] =
          (int)
              Math.max(
                  1,
                  Math.min(
                      255, base * StrictMath.pow(20.0 / base, flatness) * percent / 100 + 0.5));
    }
    return steps;
  }

  private BlockPlane transformPlane(
      float[] pixels, boolean transposed, int horizontalRatio, int verticalRatio, int[] steps) {
    int columnCount = SIZE / 8 / horizontalRatio;
    int rowCount = SIZE / 8 / verticalRatio;
    int xStride = transposed ? SIZE : 1;
    int yStride = transposed ? 1 : SIZE;
    short[] coefficients = new short[64 * columnCount * rowCount];
    float[] block = new float[64];
    float[] halfTransformed = new float[64];
    for (int index = 0; index < columnCount * rowCount; index++) {
      for (int i = 0; i < 64; i++) {
        int first =
            (index % columnCount * 8 + (i & 7)) * horizontalRatio * xStride
                + (index / columnCount * 8 + (i >> 3)) * verticalRatio * yStride;
        int right = (horizontalRatio - 1) * xStride;
        int below = (verticalRatio - 1) * yStride;
        float sum =
            pixels[first]
                + pixels[first + right]
                + pixels[first + below]
                + pixels[first + below + right];
        block[i] = (float) Math.rint(Math.max(-128, Math.min(127, 0.25f * sum)));
      }
      transformRows(block, halfTransformed);
      transformRows(halfTransformed, block);
      for (int k = 0; k < 64; k++) {
        float value = block[JpegZigzag.toRasterIndex(k)] / steps[k];
        coefficients[64 * index + k] = (short) (value + Math.copySign(0.5f, value));
      }
    }
    BlockPlane plane = new BlockPlane(coefficients, columnCount, rowCount, steps);
    plane.computeMasks();
    return plane;
  }

  /** Writes the DCT of each row of {@code source} to a column of {@code target}. */
  private void transformRows(float[] source, float[] target) {
    for (int i = 0; i < 64; i++) {
      float sum = 0;
      for (int x = 0; x < 8; x++) {
        sum += basis[(i & 56) + x] * source[8 * (i & 7) + x];
      }
      target[i] = sum;
    }
  }
}
