package org.spdi.codec.internal.transform.reference;

/** The functions that every page of the specification uses. */
final class ReferenceMath {
  private ReferenceMath() {}

  static int floatToBits(float v) {
    return Float.floatToRawIntBits(v);
  }

  static float bitsToFloat(int i) {
    return Float.intBitsToFloat(i);
  }

  static float rlog(float v) {
    return (float) (floatToBits(v) - 0x3F800000) * 0x1p-23f;
  }

  static int clamp(int i, int a, int b) {
    return Math.max(a, Math.min(i, b));
  }

  static float limit(float v, float b) {
    return Math.abs(v) <= b ? v : Math.copySign(b, v);
  }

  static float clip(float v, float b) {
    return Math.abs(v + b) - Math.abs(v - b);
  }

  static int toInt(boolean condition) {
    return condition ? 1 : 0;
  }

  static int log2(int n) {
    return Integer.numberOfTrailingZeros(n);
  }

  static float exp2(double exponent) {
    return (float) StrictMath.pow(2, exponent);
  }

  /** Returns Σ term(i) over i below n. */
  static float sum(int n, Term term) {
    float sum = 0;
    for (int i = 0; i < n; i++) {
      sum += term.evaluate(i);
    }
    return sum;
  }

  static float sum(float[] row) {
    return sum(row.length, i -> row[i]);
  }

  static float[] tabulate(int n, Term term) {
    float[] values = new float[n];
    for (int i = 0; i < n; i++) {
      values[i] = term.evaluate(i);
    }
    return values;
  }

  /** Adds a multiple of a row to the values. */
  static void addScaled(float[] values, float factor, float[] row) {
    for (int i = 0; i < row.length; i++) {
      values[i] += factor * row[i];
    }
  }

  static char[] buildCdf(float[] f) {
    int n = f.length;
    float total = 1e-9f;
    for (float frequency : f) {
      total += frequency;
    }
    float scale = (32768 - n) / total;
    char[] cumulative = new char[n + 1];
    for (int i = 0; i < n; i++) {
      cumulative[i] = (char) ((int) (sum(i, j -> f[j]) * scale) + i);
    }
    cumulative[n] = 32768;
    return cumulative;
  }

  interface Term {
    float evaluate(int i);
  }
}
