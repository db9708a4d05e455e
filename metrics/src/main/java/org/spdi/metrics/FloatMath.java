package org.spdi.metrics;

/**
 * Single-precision operations that round as libjxl's do; see {@link Ssimulacra2} for the reason.
 */
final class FloatMath {
  private FloatMath() {}

  /** Returns {@code a * b + c}. Math.fma would be unusably slow on CPUs without the instruction. */
  static float multiplyAdd(float a, float b, float c) {
    return (float) ((double) a * b + c);
  }

  /**
   * Evaluates a polynomial by Horner's rule; {@code coefficients} starts with the highest power.
   */
  static float evaluatePolynomial(float[] coefficients, float x) {
    float value = coefficients[0];
    for (int index = 1; index < coefficients.length; index++) {
      value = multiplyAdd(value, x, coefficients[index]);
    }
    return value;
  }
}
