package org.spdi.codec.internal.transform.model;

/**
 * Weighted sums of rows, which are most of the layer's arithmetic. Rows are added in order, and
 * each product is rounded before it is added. The loops are small and index every array with the
 * loop variable alone, which the JIT requires for vectorization.
 */
public final class VectorMath {
  private static final int[] IDENTITY_INDICES = new int[1024];

  static {
    for (int i = 0; i < IDENTITY_INDICES.length; i++) {
      IDENTITY_INDICES[i] = i;
    }
  }

  private VectorMath() {}

  /** Adds the first {@code count} rows, each times its weight, to {@code sum[from..to)}. */
  public static void addWeightedRows(
      float[] sum, float[][] rows, float[] weights, int count, int from, int to) {
    addSelectedRows(sum, rows, IDENTITY_INDICES, weights, count, from, to);
  }

  /**
   * Adds the rows at the first {@code count} of {@code indices}, each times the weight at the same
   * index, to {@code sum[from..to)}.
   */
  public static void addSelectedRows(
      float[] sum, float[][] rows, int[] indices, float[] weights, int count, int from, int to) {
    int j = 0;
    for (; j + 4 <= count; j += 4) {
      addFourRows(sum, rows, indices, weights, j, from, to);
    }
    if (j + 2 <= count) {
      int first = indices[j++];
      int second = indices[j++];
      addTwoRows(sum, rows[first], rows[second], weights[first], weights[second], from, to);
    }
    if (j < count) {
      addScaled(sum, rows[indices[j]], weights[indices[j]], from, to);
    }
  }

  /** Adds one row times a weight to {@code sum[from..to)}. */
  public static void addScaled(float[] sum, float[] row, float weight, int from, int to) {
    for (int i = from; i < to; i++) {
      sum[i] = sum[i] + weight * row[i];
    }
  }

  /** Sets {@code sum[0..length)} to the weighted sum of the first {@code count} rows. */
  public static void combineRows(
      float[] sum, float[][] rows, float[] weights, int count, int length) {
    clearRange(sum, 0, length);
    addSelectedRows(sum, rows, IDENTITY_INDICES, weights, count, 0, length);
  }

  public static void clearRange(float[] row, int from, int to) {
    for (int i = from; i < to; i++) {
      row[i] = 0;
    }
  }

  /** Returns the dot product. Even and odd terms are summed separately, as the format specifies. */
  public static float dotProduct(float[] a, float[] b, int from, int to) {
    float even = 0;
    float odd = 0;
    int i = from;
    for (; i + 1 < to; i += 2) {
      even += a[i] * b[i];
      odd += a[i + 1] * b[i + 1];
    }
    return (i < to ? even + a[i] * b[i] : even) + odd;
  }

  public static float[][] transpose(float[][] rows) {
    float[][] columns = new float[rows[0].length][rows.length];
    for (int j = 0; j < rows.length; j++) {
      for (int i = 0; i < columns.length; i++) {
        columns[i][j] = rows[j][i];
      }
    }
    return columns;
  }

  private static void addTwoRows(
      float[] sum, float[] r0, float[] r1, float a, float b, int from, int to) {
    for (int i = from; i < to; i++) {
      sum[i] = sum[i] + a * r0[i] + b * r1[i];
    }
  }

  private static void addFourRows(
      float[] sum, float[][] rows, int[] indices, float[] weights, int j, int from, int to) {
    float[] r0 = rows[indices[j]];
    float[] r1 = rows[indices[j + 1]];
    float[] r2 = rows[indices[j + 2]];
    float[] r3 = rows[indices[j + 3]];
    float a = weights[indices[j]];
    float b = weights[indices[j + 1]];
    float c = weights[indices[j + 2]];
    float d = weights[indices[j + 3]];
    for (int i = from; i < to; i++) {
      sum[i] = sum[i] + a * r0[i] + b * r1[i] + c * r2[i] + d * r3[i];
    }
  }
}
