package org.spdi.codec.internal.transform.filter;

/** The restoration filter's loops over a strip. Each is small enough for the JIT to vectorize. */
final class FilterKernels {
  private FilterKernels() {}

  static void subtractRows(float[] out, float[] a, float[] b, int count) {
    for (int i = 0; i < count; i++) {
      out[i] = a[i] - b[i];
    }
  }

  static void addProduct(float[] sum, float[] a, float[] b, int count) {
    for (int i = 0; i < count; i++) {
      sum[i] = sum[i] + a[i] * b[i];
    }
  }

  static void multiplyRows(float[] values, float[] factors, int count) {
    for (int i = 0; i < count; i++) {
      values[i] = values[i] * factors[i];
    }
  }

  /** Replaces each value by twice its positive part. */
  static void applyDoubledRelu(float[] values, int count) {
    for (int i = 0; i < count; i++) {
      values[i] = values[i] + Math.abs(values[i]);
    }
  }

  /** Adds a pixel's weighted difference from the center, clipped and doubled. */
  static void addClippedDifference(
      float[] sum, float[] weights, float[] other, float[] center, float clip, int count) {
    for (int i = 0; i < count; i++) {
      float difference = other[i] - center[i];
      sum[i] = sum[i] + weights[i] * (Math.abs(difference + clip) - Math.abs(difference - clip));
    }
  }

  /**
   * Computes the Laplacian at ({@code x}, {@code y}), from the four pixels at a {@code distance}.
   */
  static void computeLaplacian(
      float[] out, FilterWindow window, int x, int y, int distance, int count) {
    float[] left = window.getPixels(x - distance, y);
    float[] right = window.getPixels(x + distance, y);
    float[] up = window.getPixels(x, y - distance);
    float[] down = window.getPixels(x, y + distance);
    float[] center = window.getPixels(x, y);
    for (int i = 0; i < count; i++) {
      out[i] = (left[i] + right[i]) + (up[i] + down[i]) - 4 * center[i];
    }
  }
}
