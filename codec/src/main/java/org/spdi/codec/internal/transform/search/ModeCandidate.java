package org.spdi.codec.internal.transform.search;

import org.spdi.codec.internal.transform.model.BlockShape;

/** A block in one mode, transformed but not yet quantized. Arrays are indexed by plane. */
final class ModeCandidate {
  int mode;
  final int[] cflSymbols = new int[2];
  final float[][] predictions = new float[2][BlockShape.MAX_LOW_FREQUENCY];
  final float[][] coefficients = new float[2][BlockShape.MAX_COEFFICIENTS];

  /** For chroma from luma (CfL), the coefficients of the reconstructed luma. */
  final float[] lumaCoefficients = new float[BlockShape.MAX_COEFFICIENTS];

  /** The bits of the mode and the CfL alphas. */
  float sideInfoBits;

  /** An estimate of the rate-distortion cost, used only to rank candidates. */
  float estimatedCost;

  /**
   * Estimates the rate-distortion cost of coefficients z as the sum of 0.3 log2(1 + 2.5 z²). It
   * takes one approximate logarithm, from a double's bits, for each product of 16 terms.
   */
  static float estimateCost(float[] coefficients, int count) {
    long sum = 0;
    for (int i = 0; i < count; i += 16) {
      double product =
          ((double) multiplyFourTerms(coefficients, i) * multiplyFourTerms(coefficients, i + 4))
              * ((double) multiplyFourTerms(coefficients, i + 8)
                  * multiplyFourTerms(coefficients, i + 12));
      long logBits = (Double.doubleToRawLongBits(product) >> 32) - 0x3ff00000;
      sum += logBits;
    }
    return 0.3f * (sum / 1048576f + count * 1.321928f);
  }

  private static float multiplyFourTerms(float[] coefficients, int i) {
    return ((0.4f + coefficients[i] * coefficients[i])
            * (0.4f + coefficients[i + 1] * coefficients[i + 1]))
        * ((0.4f + coefficients[i + 2] * coefficients[i + 2])
            * (0.4f + coefficients[i + 3] * coefficients[i + 3]));
  }
}
