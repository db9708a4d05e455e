package org.spdi.codec.internal.lossless.model;

/** The photo model's loops over whole rows, each small enough for the JIT to vectorize. */
public final class RowKernels {
  /** Keeps decaying values away from the subnormal range, where some processors are slow. */
  private static final float DENORMAL_GUARD = 1e-12f;

  private RowKernels() {}

  /** Adds the weighted sum of rows {@code first} to {@code first + 3} to {@code sum}. */
  public static void addWeighted(float[] sum, float[][] rows, float[] weights, int first) {
    float[] p = rows[first];
    float[] q = rows[first + 1];
    float[] r = rows[first + 2];
    float[] s = rows[first + 3];
    float a = weights[first];
    float b = weights[first + 1];
    float c = weights[first + 2];
    float d = weights[first + 3];
    for (int x = 0; x < sum.length; x++) {
      sum[x] = sum[x] + a * p[x] + b * q[x] + c * r[x] + d * s[x];
    }
  }

  static void addMagnitudes(float[] sum, float a, float[] p, float b, float[] q) {
    for (int x = 0; x < sum.length; x++) {
      sum[x] = sum[x] + a * Math.abs(p[x]) + b * Math.abs(q[x]);
    }
  }

  static void addProduct(float[] sum, float[] p, float[] q) {
    for (int x = 0; x < sum.length; x++) {
      sum[x] = sum[x] + p[x] * q[x];
    }
  }

  static void subtractRows(float[] difference, float[] p, float[] q) {
    for (int x = 0; x < difference.length; x++) {
      difference[x] = p[x] - q[x];
    }
  }

  static void computeScaledSquares(float[] result, float offset, float factor, float[] p) {
    for (int x = 0; x < result.length; x++) {
      result[x] = offset + factor * (p[x] * p[x]);
    }
  }

  /** Sets {@code divisors[x]} to {@code factor * p[x] / divisors[x]}. */
  static void divideInto(float[] divisors, float factor, float[] p) {
    for (int x = 0; x < divisors.length; x++) {
      divisors[x] = factor * p[x] / divisors[x];
    }
  }

  /** Blends each element with its right neighbor on even rows, and its left on odd ones. */
  static void diffuseRow(float[] row, float factor, int y, float[] scratch) {
    RowRingBuffer.shiftRow(row, scratch, y % 2 == 0);
    for (int x = 0; x < row.length; x++) {
      row[x] = factor * (row[x] + scratch[x]) + DENORMAL_GUARD;
    }
  }
}
