package org.spdi.metrics;

import java.util.Arrays;

/**
 * The windowed moments of one channel of two images, computed row by row with a separable,
 * symmetric filter. Samples outside the image are zero.
 *
 * <p>SSIM needs four moments rather than five, since 2 cov(a, b) = var(a) + var(b) - var(a - b).
 * Every loop indexes its arrays with the bare loop variable, so that JDK 17 vectorizes it.
 */
final class LocalMoments {
  private static final int REFERENCE = 0;
  private static final int DISTORTED = 1;
  private static final int SUM_OF_SQUARES = 2;
  private static final int SQUARED_DIFFERENCE = 3;
  private static final int MOMENT_COUNT = 4;

  private final float[] kernel;
  private final int radius;
  private final int width;

  /** For each moment, the last {@code 2 * radius + 1} unfiltered rows, oldest first. */
  private final float[][][] window;

  private final float[][] means;
  private final float[][] shiftedRows;
  private int rowCount;

  /** Creates a filter whose weight at distance {@code d} from the center is {@code kernel[d]}. */
  LocalMoments(float[] kernel, int width) {
    this.kernel = kernel;
    this.width = width;
    radius = kernel.length - 1;
    window = new float[MOMENT_COUNT][2 * radius + 1][width];
    means = new float[MOMENT_COUNT][width];
    shiftedRows = new float[2 * radius + 1][width];
  }

  /**
   * Appends a row of each image, and computes the moments {@code radius} rows above it.
   *
   * @return false if that position is above the image
   */
  boolean addRow(float[] reference, float[] distorted) {
    System.arraycopy(reference, 0, rotateWindow(REFERENCE), 0, width);
    System.arraycopy(distorted, 0, rotateWindow(DISTORTED), 0, width);
    computeSquares(
        reference, distorted, rotateWindow(SUM_OF_SQUARES), rotateWindow(SQUARED_DIFFERENCE));
    if (++rowCount <= radius) {
      return false;
    }
    for (int moment = 0; moment < MOMENT_COUNT; moment++) {
      float[] center = shiftedRows[radius];
      convolveRows(window[moment], center);
      for (int shift = 1; shift <= radius && shift < width; shift++) {
        System.arraycopy(center, 0, shiftedRows[radius - shift], shift, width - shift);
        System.arraycopy(center, shift, shiftedRows[radius + shift], 0, width - shift);
      }
      convolveRows(shiftedRows, means[moment]);
    }
    return true;
  }

  float[] getReferenceRow() {
    return window[REFERENCE][radius];
  }

  float[] getDistortedRow() {
    return window[DISTORTED][radius];
  }

  float[] getReferenceMean() {
    return means[REFERENCE];
  }

  float[] getDistortedMean() {
    return means[DISTORTED];
  }

  /** Stores 1 minus SSIM's contrast-structure term, whose stabilizing constant is {@code c2}. */
  void computeStructureError(float c2, float[] output) {
    float[] a = means[REFERENCE];
    float[] b = means[DISTORTED];
    float[] squares = means[SUM_OF_SQUARES];
    float[] differences = means[SQUARED_DIFFERENCE];
    for (int x = 0; x < output.length; x++) {
      output[x] = squares[x] - a[x] * a[x] - b[x] * b[x] + c2;
    }
    for (int x = 0; x < output.length; x++) {
      float meanDifference = a[x] - b[x];
      output[x] = (differences[x] - meanDifference * meanDifference) / output[x];
    }
  }

  /** Recycles the oldest row of a moment as its newest, and returns it. */
  private float[] rotateWindow(int moment) {
    float[][] rows = window[moment];
    float[] oldest = rows[0];
    System.arraycopy(rows, 1, rows, 0, 2 * radius);
    rows[2 * radius] = oldest;
    return oldest;
  }

  private void convolveRows(float[][] rows, float[] output) {
    Arrays.fill(output, 0);
    // The center row is its own mirror image, so it is added twice at half its weight.
    addWeightedPair(rows[radius], rows[radius], kernel[0] / 2, output);
    for (int distance = 1; distance <= radius; distance++) {
      addWeightedPair(rows[radius - distance], rows[radius + distance], kernel[distance], output);
    }
  }

  private static void addWeightedPair(float[] a, float[] b, float weight, float[] output) {
    for (int x = 0; x < output.length; x++) {
      output[x] += weight * (a[x] + b[x]);
    }
  }

  private static void computeSquares(float[] a, float[] b, float[] squares, float[] differences) {
    for (int x = 0; x < squares.length; x++) {
      squares[x] = a[x] * a[x] + b[x] * b[x];
      differences[x] = (a[x] - b[x]) * (a[x] - b[x]);
    }
  }
}
