package org.spdi.metrics;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Wang, Simoncelli and Bovik's multi-scale structural similarity, averaged over all channels. An
 * image under 176 pixels on a side uses the scales that fit, with their weights renormalized.
 */
public final class MsSsim {
  private static final double[] SCALE_WEIGHTS = {0.0448, 0.2856, 0.3001, 0.2363, 0.1333};
  private static final int RADIUS = 5;
  private static final double SIGMA = 1.5;
  private static final float[] KERNEL = buildGaussianKernel();
  private static final float C1 = 0.01f * 0.01f;
  private static final float C2 = 0.03f * 0.03f;

  // Samples are centered on zero, since a variance is a small difference of two float sums.
  private static final float SAMPLE_OFFSET = 0.5f;

  private MsSsim() {}

  /**
   * Returns the similarity from 0 to 1, or NaN for images under 11 pixels on a side.
   *
   * @throws IllegalArgumentException if the images differ in size, channel count or bit depth
   */
  public static double compute(ImageRows reference, ImageRows distorted) {
    ImageRows.checkSameFormat(reference, distorted);
    int channelCount = reference.channelCount();
    List<SsimScale> scales = new ArrayList<>();
    for (int index = 0; index < SCALE_WEIGHTS.length; index++) {
      int width = reference.width() >> index;
      int height = reference.height() >> index;
      if (Math.min(width, height) > 2 * RADIUS) {
        scales.add(new SsimScale(width, height, channelCount));
      }
    }
    if (scales.isEmpty()) {
      return Double.NaN;
    }
    scales.get(scales.size() - 1).includesLuminance = true;

    ScalePyramid pyramid = new ScalePyramid(scales, channelCount);
    int[][] samples = reference.allocateRow();
    float[][] referenceRow = new float[channelCount][reference.width()];
    float[][] distortedRow = new float[channelCount][reference.width()];
    for (int y = 0; y < reference.height(); y++) {
      readNormalizedRow(reference, y, samples, referenceRow);
      readNormalizedRow(distorted, y, samples, distortedRow);
      pyramid.addRow(y, referenceRow, distortedRow);
    }

    double totalWeight = Arrays.stream(SCALE_WEIGHTS, 0, scales.size()).sum();
    double sum = 0;
    for (int channel = 0; channel < channelCount; channel++) {
      double product = 1;
      for (int index = 0; index < scales.size(); index++) {
        double similarity = Math.max(0, scales.get(index).getMeanSimilarity(channel));
        product *= StrictMath.pow(similarity, SCALE_WEIGHTS[index] / totalWeight);
      }
      sum += product;
    }
    return Math.min(1, sum / channelCount);
  }

  /** Returns {@code -10 log10(1 - similarity)}, the scale that is usual for BD-rates. */
  public static double toDecibels(double similarity) {
    return -10 * StrictMath.log10(1 - similarity);
  }

  private static void readNormalizedRow(ImageRows image, int y, int[][] samples, float[][] output) {
    image.reader().readRow(y, samples);
    float maxSample = image.getMaxSample();
    for (int channel = 0; channel < samples.length; channel++) {
      for (int x = 0; x < image.width(); x++) {
        output[channel][x] = samples[channel][x] / maxSample - SAMPLE_OFFSET;
      }
    }
  }

  private static float[] buildGaussianKernel() {
    double[] gaussian = new double[RADIUS + 1];
    Arrays.setAll(gaussian, distance -> StrictMath.exp(-distance * distance / (2 * SIGMA * SIGMA)));
    double total = 2 * Arrays.stream(gaussian).sum() - gaussian[0];
    float[] kernel = new float[RADIUS + 1];
    for (int distance = 0; distance <= RADIUS; distance++) {
      kernel[distance] = (float) (gaussian[distance] / total);
    }
    return kernel;
  }

  /** Accumulates SSIM over the positions where the whole window lies inside the image. */
  private static final class SsimScale implements ScalePyramid.Scale {
    private final int width;
    private final int height;
    private final LocalMoments[] moments;
    private final float[] structureError;
    private final double[] errorSums;
    private boolean includesLuminance;
    private int rowCount;

    SsimScale(int width, int height, int channelCount) {
      this.width = width;
      this.height = height;
      moments = new LocalMoments[channelCount];
      Arrays.setAll(moments, unused -> new LocalMoments(KERNEL, width));
      structureError = new float[width];
      errorSums = new double[channelCount];
    }

    @Override
    public int getWidth() {
      return width;
    }

    @Override
    public int getHeight() {
      return height;
    }

    @Override
    public void addRow(float[][] reference, float[][] distorted) {
      rowCount++;
      for (int channel = 0; channel < moments.length; channel++) {
        moments[channel].addRow(reference[channel], distorted[channel]);
        if (rowCount > 2 * RADIUS) {
          errorSums[channel] += sumRowError(moments[channel]);
        }
      }
    }

    double getMeanSimilarity(int channel) {
      return 1 - errorSums[channel] / (width - 2 * RADIUS) / (height - 2 * RADIUS);
    }

    private double sumRowError(LocalMoments row) {
      row.computeStructureError(C2, structureError);
      double sum = 0;
      for (int x = RADIUS; x < width - RADIUS; x++) {
        sum += structureError[x];
        if (includesLuminance) {
          float a = row.getReferenceMean()[x] + SAMPLE_OFFSET;
          float b = row.getDistortedMean()[x] + SAMPLE_OFFSET;
          sum += (1 - structureError[x]) * (a - b) * (a - b) / (a * a + b * b + C1);
        }
      }
      return sum;
    }
  }
}
