package org.spdi.metrics;

import static org.spdi.metrics.FloatMath.multiplyAdd;

/**
 * Converts linear RGB to JPEG XL's XYB, scaled and offset to about 0..1 as SSIMULACRA 2 defines.
 */
final class XybConverter {
  /** The long, medium and short cone responses to red, green and blue. Each row sums to 1. */
  private static final float[][] OPSIN_MATRIX = {
    {0.30f, 1 - 0.078f - 0.30f, 0.078f},
    {0.23f, 1 - 0.078f - 0.23f, 0.078f},
    {0.24342269f, 0.20476745f, 1 - 0.24342269f - 0.20476745f}
  };

  private static final float OPSIN_BIAS = 0.0037930734f;
  private static final float OPSIN_BIAS_CUBE_ROOT = (float) StrictMath.cbrt(OPSIN_BIAS);

  // The bit pattern of an estimate of x^(-1/3) is a linear function of the exponent of x.
  private static final int ESTIMATE_OFFSET = 0x54800000;
  private static final int ESTIMATE_SLOPE = (1 << 23) / 3;
  private static final int NEWTON_ITERATIONS = 3;

  private final float[] inverseRoots;
  private final float[][] channels;

  XybConverter(int width) {
    inverseRoots = new float[width];
    channels = new float[3][width];
  }

  /** Returns X, Y and B - Y, in a buffer that the next call overwrites. */
  float[][] convertRow(float[][] rgb) {
    for (int cone = 0; cone < 3; cone++) {
      computeConeResponse(rgb[0], rgb[1], rgb[2], OPSIN_MATRIX[cone], channels[cone]);
      applyCubeRoot(channels[cone], inverseRoots);
    }
    convertLmsToXyb(channels[0], channels[1], channels[2]);
    return channels;
  }

  private static void computeConeResponse(
      float[] red, float[] green, float[] blue, float[] weights, float[] output) {
    for (int x = 0; x < output.length; x++) {
      float sum = multiplyAdd(weights[2], blue[x], OPSIN_BIAS);
      output[x] = multiplyAdd(weights[0], red[x], multiplyAdd(weights[1], green[x], sum));
    }
  }

  /** Replaces each value by its cube root minus the bias's, by Newton's method for x^(-1/3). */
  private static void applyCubeRoot(float[] values, float[] inverseRoots) {
    for (int x = 0; x < values.length; x++) {
      int exponent = Float.floatToRawIntBits(values[x]) >> 23;
      inverseRoots[x] = Float.intBitsToFloat(ESTIMATE_OFFSET - exponent * ESTIMATE_SLOPE);
    }
    for (int iteration = 0; iteration < NEWTON_ITERATIONS; iteration++) {
      for (int x = 0; x < values.length; x++) {
        float root = inverseRoots[x];
        float square = root * root;
        inverseRoots[x] = multiplyAdd(-1f / 3 * values[x], square * square, 4f / 3 * root);
      }
    }
    for (int x = 0; x < values.length; x++) {
      float root = inverseRoots[x];
      float square = root * root;
      root = multiplyAdd(1f / 3, multiplyAdd(-values[x], square * square, root), root);
      values[x] = multiplyAdd(root * root, values[x], -OPSIN_BIAS_CUBE_ROOT);
    }
  }

  private static void convertLmsToXyb(float[] first, float[] second, float[] third) {
    for (int x = 0; x < first.length; x++) {
      float luminance = 0.5f * (first[x] + second[x]);
      first[x] = 7 * (first[x] - second[x]) + 0.42f;
      second[x] = luminance + 0.01f;
      third[x] = third[x] - luminance + 0.55f;
    }
  }
}
