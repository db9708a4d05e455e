package org.spdi.codec.internal.transform.reconstruction;

import org.spdi.codec.internal.transform.model.BlockShape;

/**
 * The unnormalized 1-D DCT. Samples start at {@code line[offset]} with a {@code stride}, and
 * coefficients at {@code coefficients[first]} with a {@code coefficientStride}. Lines are too short
 * for the JIT to vectorize, so this is scalar code.
 */
final class Dct1d {
  /** A 32- or 64-point DCT computes only the coefficients in use, in groups of this size. */
  static final int GROUP_SIZE = 8;

  /** For each log2 length and group, the basis functions over the first half of the line. */
  static final float[][] COSINE_TABLES = new float[BlockShape.MAX_LOG + 1][];

  static {
    float[] cosines = new float[4 * BlockShape.MAX_SIDE];
    for (int i = 0; i < cosines.length; i++) {
      cosines[i] = (float) StrictMath.cos(Math.PI * i / (2 * BlockShape.MAX_SIDE));
    }
    for (int log = DctButterflies.MAX_LOG + 1; log <= BlockShape.MAX_LOG; log++) {
      COSINE_TABLES[log] = new float[BlockShape.MAX_DCT_LENGTH << (log - 1)];
      for (int u = 0; u < BlockShape.MAX_DCT_LENGTH; u++) {
        for (int x = 0; x < 1 << (log - 1); x++) {
          int angle = ((2 * x + 1) * u) << (BlockShape.MAX_LOG - log);
          COSINE_TABLES[log][((u & -GROUP_SIZE) << (log - 1)) + x * GROUP_SIZE + u % GROUP_SIZE] =
              cosines[angle % cosines.length];
        }
      }
    }
  }

  private final DctButterflies butterflies = new DctButterflies();

  /** Returns the number of coefficients that are accessed when {@code count} are requested. */
  static int getPaddedCount(int log, int count) {
    return log <= DctButterflies.MAX_LOG ? 1 << log : (count + GROUP_SIZE - 1) & -GROUP_SIZE;
  }

  void computeInverse(
      int log,
      int count,
      float[] coefficients,
      int first,
      int coefficientStride,
      float[] line,
      int offset,
      int stride) {
    if (log == 3) {
      DctButterflies.computeInverse8(coefficients, first, coefficientStride, line, offset, stride);
    } else if (log == 4) {
      butterflies.computeInverse16(coefficients, first, coefficientStride, line, offset, stride);
    } else {
      for (int u = 0; u < count; u += GROUP_SIZE) {
        addInverseGroup(
            log,
            u,
            coefficients,
            first + u * coefficientStride,
            coefficientStride,
            line,
            offset,
            stride);
      }
    }
  }

  void computeForward(
      int log,
      int count,
      float[] line,
      int offset,
      int stride,
      float[] coefficients,
      int first,
      int coefficientStride) {
    if (log == 3) {
      DctButterflies.computeForward8(line, offset, stride, coefficients, first, coefficientStride);
    } else if (log == 4) {
      butterflies.computeForward16(line, offset, stride, coefficients, first, coefficientStride);
    } else {
      for (int u = 0; u < count; u += GROUP_SIZE) {
        computeForwardGroup(
            log,
            u,
            line,
            offset,
            stride,
            coefficients,
            first + u * coefficientStride,
            coefficientStride);
      }
    }
  }

  /**
   * Adds the inverse of the group from frequency {@code u} to a line; the first group overwrites
   * it. Four positions are computed together, since an even basis function has one magnitude at all
   * four.
   */
  private static void addInverseGroup(
      int log,
      int u,
      float[] coefficients,
      int first,
      int coefficientStride,
      float[] line,
      int offset,
      int stride) {
    float[] table = COSINE_TABLES[log];
    float c0 = coefficients[first];
    float c1 = coefficients[first + coefficientStride];
    float c2 = coefficients[first + 2 * coefficientStride];
    float c3 = coefficients[first + 3 * coefficientStride];
    float c4 = coefficients[first + 4 * coefficientStride];
    float c5 = coefficients[first + 5 * coefficientStride];
    float c6 = coefficients[first + 6 * coefficientStride];
    float c7 = coefficients[first + 7 * coefficientStride];
    int half = stride << (log - 1);
    int inner = offset + half - stride;
    int t = u << (log - 1);
    int s = t + (GROUP_SIZE << (log - 1)) - GROUP_SIZE;
    do {
      float same = c0 * table[t] + c4 * table[t + 4];
      float opposite = c2 * table[t + 2] + c6 * table[t + 6];
      float outerOdd =
          (c1 * table[t + 1] + c3 * table[t + 3]) + (c5 * table[t + 5] + c7 * table[t + 7]);
      float innerOdd =
          (c1 * table[s + 1] + c3 * table[s + 3]) + (c5 * table[s + 5] + c7 * table[s + 7]);
      accumulatePair(line, offset, inner + half, u, same + opposite, outerOdd);
      accumulatePair(line, inner, offset + half, u, same - opposite, innerOdd);
      t += GROUP_SIZE;
      s -= GROUP_SIZE;
      offset += stride;
      inner -= stride;
    } while (t < s);
  }

  private static void accumulatePair(
      float[] line, int offset, int mirrored, int u, float even, float odd) {
    line[offset] = u == 0 ? even + odd : line[offset] + (even + odd);
    line[mirrored] = u == 0 ? even - odd : line[mirrored] + (even - odd);
  }

  private static void computeForwardGroup(
      int log,
      int u,
      float[] line,
      int offset,
      int stride,
      float[] coefficients,
      int first,
      int coefficientStride) {
    float[] table = COSINE_TABLES[log];
    float c0 = 0;
    float c1 = 0;
    float c2 = 0;
    float c3 = 0;
    float c4 = 0;
    float c5 = 0;
    float c6 = 0;
    float c7 = 0;
    int half = stride << (log - 1);
    int inner = offset + half - stride;
    int t = u << (log - 1);
    int s = t + (GROUP_SIZE << (log - 1)) - GROUP_SIZE;
    do {
      float outerEven = line[offset] + line[inner + half];
      float outerOdd = line[offset] - line[inner + half];
      float innerEven = line[inner] + line[offset + half];
      float innerOdd = line[inner] - line[offset + half];
      float same = outerEven + innerEven;
      float opposite = outerEven - innerEven;
      c0 += same * table[t];
      c7 += outerOdd * table[t + 7] + innerOdd * table[s + 7];
      c1 += outerOdd * table[t + 1] + innerOdd * table[s + 1];
      c2 += opposite * table[t + 2];
      c3 += outerOdd * table[t + 3] + innerOdd * table[s + 3];
      c4 += same * table[t + 4];
      c5 += outerOdd * table[t + 5] + innerOdd * table[s + 5];
      c6 += opposite * table[t + 6];
      t += GROUP_SIZE;
      s -= GROUP_SIZE;
      offset += stride;
      inner -= stride;
    } while (t < s);
    coefficients[first] = c0;
    coefficients[first + coefficientStride] = c1;
    coefficients[first + 2 * coefficientStride] = c2;
    coefficients[first + 3 * coefficientStride] = c3;
    coefficients[first + 4 * coefficientStride] = c4;
    coefficients[first + 5 * coefficientStride] = c5;
    coefficients[first + 6 * coefficientStride] = c6;
    coefficients[first + 7 * coefficientStride] = c7;
  }
}
