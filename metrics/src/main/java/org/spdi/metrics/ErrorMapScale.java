package org.spdi.metrics;

import static org.spdi.metrics.RecursiveGaussian.DELAY;

import java.util.Arrays;

/** Accumulates the norms of SSIMULACRA 2's three error maps for each XYB channel, at one scale. */
final class ErrorMapScale implements ScalePyramid.Scale {
  static final int CHANNEL_COUNT = 3;

  /** Structural dissimilarity, added edges (ringing) and removed edges (blur), in this order. */
  static final int MAP_COUNT = 3;

  private static final float C2 = 0.0009f;

  // Column sums are floats so that they vectorize. Flushing them bounds their rounding error.
  private static final int ROWS_PER_FLUSH = 64;

  private final int width;
  private final int height;
  private final double[][] weights;
  private final XybConverter referenceConverter;
  private final XybConverter distortedConverter;
  private final float[] product;

  /** For each channel, the filters of a, b, a * a, b * b and a * b, where a is the reference. */
  private final RecursiveGaussian[][] filters = new RecursiveGaussian[CHANNEL_COUNT][5];

  // Rings of the unfiltered rows that the filters' output lags behind, by row, channel and x.
  private final float[][][] referenceRows;
  private final float[][][] distortedRows;

  private final float[] errors;
  private final float[] referenceEdges;

  // Indexed by channel, then by map for the first powers and MAP_COUNT + map for the fourth.
  private final float[][][] columnSums;
  private final double[][] sums = new double[CHANNEL_COUNT][2 * MAP_COUNT];
  private int rowCount;

  /**
   * Creates a scale whose {@code weights}, for each channel, apply to the 1-norm of each map and
   * then to the 4-norm of each.
   */
  ErrorMapScale(int width, int height, double[][] weights) {
    this.weights = weights;
    this.width = width;
    this.height = height;
    referenceConverter = new XybConverter(width);
    distortedConverter = new XybConverter(width);
    for (RecursiveGaussian[] channelFilters : filters) {
      Arrays.setAll(channelFilters, unused -> new RecursiveGaussian(width));
    }
    product = new float[width];
    referenceRows = new float[DELAY + 1][CHANNEL_COUNT][width];
    distortedRows = new float[DELAY + 1][CHANNEL_COUNT][width];
    errors = new float[width];
    referenceEdges = new float[width];
    columnSums = new float[CHANNEL_COUNT][2 * MAP_COUNT][width];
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
    addXybRow(referenceConverter.convertRow(reference), distortedConverter.convertRow(distorted));
    if (rowCount == height) {
      float[][] padding = new float[CHANNEL_COUNT][width];
      for (int row = 0; row < DELAY; row++) {
        addXybRow(padding, padding);
      }
    }
    if (rowCount > height || rowCount % ROWS_PER_FLUSH == 0) {
      flushColumnSums();
    }
  }

  /** Returns the weighted sum of the norms, once all rows are added. */
  double computeWeightedError() {
    double error = 0;
    for (int channel = 0; channel < CHANNEL_COUNT; channel++) {
      for (int index = 0; index < 2 * MAP_COUNT; index++) {
        double mean = sums[channel][index] / width / height;
        error += weights[channel][index] * (index < MAP_COUNT ? mean : Math.sqrt(Math.sqrt(mean)));
      }
    }
    return error;
  }

  private void addXybRow(float[][] reference, float[][] distorted) {
    int newest = rowCount % (DELAY + 1);
    int oldest = ++rowCount % (DELAY + 1);
    for (int channel = 0; channel < CHANNEL_COUNT; channel++) {
      float[] a = reference[channel];
      float[] b = distorted[channel];
      System.arraycopy(a, 0, referenceRows[newest][channel], 0, width);
      System.arraycopy(b, 0, distortedRows[newest][channel], 0, width);
      float[] meanA = filters[channel][0].filterRow(a);
      float[] meanB = filters[channel][1].filterRow(b);
      float[][] columns = columnSums[channel];
      // The two chroma channels have no SSIM weight at full resolution.
      if (weights[channel][0] > 0 || weights[channel][MAP_COUNT] > 0) {
        float[] meanAa = filters[channel][2].filterRow(multiplyRows(a, a));
        float[] meanBb = filters[channel][3].filterRow(multiplyRows(b, b));
        float[] meanAb = filters[channel][4].filterRow(multiplyRows(a, b));
        if (rowCount > DELAY) {
          computeStructureError(meanA, meanB, meanAa, meanBb, meanAb);
          addMeanError(meanA, meanB, errors);
          accumulatePowers(errors, 1, columns[0], columns[MAP_COUNT]);
        }
      }
      if (rowCount > DELAY) {
        computeEdges(referenceRows[oldest][channel], meanA, referenceEdges);
        computeEdges(distortedRows[oldest][channel], meanB, errors);
        computeEdgeChange(referenceEdges, errors);
        accumulatePowers(errors, 1, columns[1], columns[MAP_COUNT + 1]);
        accumulatePowers(errors, -1, columns[2], columns[MAP_COUNT + 2]);
      }
    }
  }

  private float[] multiplyRows(float[] a, float[] b) {
    for (int x = 0; x < product.length; x++) {
      product[x] = a[x] * b[x];
    }
    return product;
  }

  /** Stores 1 minus SSIM's contrast-structure term in {@code errors}, given the local means. */
  private void computeStructureError(float[] a, float[] b, float[] aa, float[] bb, float[] ab) {
    for (int x = 0; x < errors.length; x++) {
      errors[x] = (aa[x] - a[x] * a[x]) + (bb[x] - b[x] * b[x]) + C2;
    }
    for (int x = 0; x < errors.length; x++) {
      errors[x] = 1 - (2 * (ab[x] - a[x] * b[x]) + C2) / errors[x];
    }
  }

  private void flushColumnSums() {
    for (int channel = 0; channel < CHANNEL_COUNT; channel++) {
      for (int index = 0; index < 2 * MAP_COUNT; index++) {
        double sum = 0;
        for (float value : columnSums[channel][index]) {
          sum += value;
        }
        sums[channel][index] += sum;
        Arrays.fill(columnSums[channel][index], 0);
      }
    }
  }

  /** Replaces each error e by 1 - (1 - e)(1 - (a - b)^2), in a form without cancellation. */
  private static void addMeanError(float[] a, float[] b, float[] errors) {
    for (int x = 0; x < errors.length; x++) {
      float difference = a[x] - b[x];
      errors[x] += difference * difference * (1 - errors[x]);
    }
  }

  private static void computeEdges(float[] samples, float[] means, float[] edges) {
    for (int x = 0; x < edges.length; x++) {
      edges[x] = Math.abs(samples[x] - means[x]);
    }
  }

  /** Replaces each distorted edge strength d by (1 + d) / (1 + reference) - 1. */
  private static void computeEdgeChange(float[] reference, float[] distorted) {
    for (int x = 0; x < distorted.length; x++) {
      distorted[x] = (distorted[x] - reference[x]) / (1 + reference[x]);
    }
  }

  /** Accumulates the first and fourth powers of {@code max(0, sign * error)}. */
  private static void accumulatePowers(float[] errors, float sign, float[] first, float[] fourth) {
    for (int x = 0; x < errors.length; x++) {
      float error = 0.5f * (sign * errors[x] + Math.abs(errors[x]));
      float square = error * error;
      first[x] += error;
      fourth[x] += square * square;
    }
  }
}
