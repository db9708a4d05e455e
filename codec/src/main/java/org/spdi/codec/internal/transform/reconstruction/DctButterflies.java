package org.spdi.codec.internal.transform.reconstruction;

/** The 8- and 16-point DCT, by Lee's factorization. The arguments are those of {@link Dct1d}. */
final class DctButterflies {
  static final int MAX_LOG = 4;

  /** The twiddle factors of the odd half, at each position of a 2-, 4-, 8- and 16-point DCT. */
  private static final float A = computeTwiddle(2, 0);

  private static final float B0 = computeTwiddle(4, 0);
  private static final float B1 = computeTwiddle(4, 1);
  private static final float C0 = computeTwiddle(8, 0);
  private static final float C1 = computeTwiddle(8, 1);
  private static final float C2 = computeTwiddle(8, 2);
  private static final float C3 = computeTwiddle(8, 3);
  private static final float[] D = new float[8];

  static {
    for (int x = 0; x < D.length; x++) {
      D[x] = computeTwiddle(16, x);
    }
  }

  /** The even half of a line of 16, and then the odd half. */
  private final float[] halves = new float[16];

  static void computeInverse8(
      float[] coefficients,
      int first,
      int coefficientStride,
      float[] line,
      int offset,
      int stride) {
    computeInverse8Terms(
        coefficients[first],
        coefficients[first + coefficientStride],
        coefficients[first + 2 * coefficientStride],
        coefficients[first + 3 * coefficientStride],
        coefficients[first + 4 * coefficientStride],
        coefficients[first + 5 * coefficientStride],
        coefficients[first + 6 * coefficientStride],
        coefficients[first + 7 * coefficientStride],
        line,
        offset,
        stride);
  }

  void computeInverse16(
      float[] coefficients,
      int first,
      int coefficientStride,
      float[] line,
      int offset,
      int stride) {
    float[] h = halves;
    computeInverse8(coefficients, first, 2 * coefficientStride, h, 0, 1);
    float c1 = coefficients[first + coefficientStride];
    float c3 = coefficients[first + 3 * coefficientStride];
    float c5 = coefficients[first + 5 * coefficientStride];
    float c7 = coefficients[first + 7 * coefficientStride];
    float c9 = coefficients[first + 9 * coefficientStride];
    float c11 = coefficients[first + 11 * coefficientStride];
    float c13 = coefficients[first + 13 * coefficientStride];
    float c15 = coefficients[first + 15 * coefficientStride];
    computeInverse8Terms(
        c1, c3 + c1, c5 + c3, c7 + c5, c9 + c7, c11 + c9, c13 + c11, c15 + c13, h, 8, 1);
    storeButterfly(line, offset, offset + 15 * stride, h[0], h[8] * D[0]);
    storeButterfly(line, offset + stride, offset + 14 * stride, h[1], h[9] * D[1]);
    storeButterfly(line, offset + 2 * stride, offset + 13 * stride, h[2], h[10] * D[2]);
    storeButterfly(line, offset + 3 * stride, offset + 12 * stride, h[3], h[11] * D[3]);
    storeButterfly(line, offset + 4 * stride, offset + 11 * stride, h[4], h[12] * D[4]);
    storeButterfly(line, offset + 5 * stride, offset + 10 * stride, h[5], h[13] * D[5]);
    storeButterfly(line, offset + 6 * stride, offset + 9 * stride, h[6], h[14] * D[6]);
    storeButterfly(line, offset + 7 * stride, offset + 8 * stride, h[7], h[15] * D[7]);
  }

  static void computeForward8(
      float[] line,
      int offset,
      int stride,
      float[] coefficients,
      int first,
      int coefficientStride) {
    float p0 = line[offset];
    float p1 = line[offset + stride];
    float p2 = line[offset + 2 * stride];
    float p3 = line[offset + 3 * stride];
    float p4 = line[offset + 4 * stride];
    float p5 = line[offset + 5 * stride];
    float p6 = line[offset + 6 * stride];
    float p7 = line[offset + 7 * stride];
    computeForward4(p0 + p7, p1 + p6, p2 + p5, p3 + p4, coefficients, first, 2 * coefficientStride);
    computeForward4(
        (p0 - p7) * C0,
        (p1 - p6) * C1,
        (p2 - p5) * C2,
        (p3 - p4) * C3,
        coefficients,
        first + coefficientStride,
        2 * coefficientStride);
    coefficients[first + coefficientStride] += coefficients[first + 3 * coefficientStride];
    coefficients[first + 3 * coefficientStride] += coefficients[first + 5 * coefficientStride];
    coefficients[first + 5 * coefficientStride] += coefficients[first + 7 * coefficientStride];
  }

  void computeForward16(
      float[] line,
      int offset,
      int stride,
      float[] coefficients,
      int first,
      int coefficientStride) {
    float[] h = halves;
    for (int x = 0, last = offset + 15 * stride; x < 8; x++, offset += stride, last -= stride) {
      float front = line[offset];
      float back = line[last];
      h[x] = front + back;
      h[8 + x] = (front - back) * D[x];
    }
    computeForward8(h, 0, 1, coefficients, first, 2 * coefficientStride);
    computeForward8(h, 8, 1, h, 8, 1);
    for (int k = 0; k < 7; k++) {
      coefficients[first + (2 * k + 1) * coefficientStride] = h[8 + k] + h[9 + k];
    }
    coefficients[first + 15 * coefficientStride] = h[15];
  }

  private static void computeInverse8Terms(
      float c0,
      float c1,
      float c2,
      float c3,
      float c4,
      float c5,
      float c6,
      float c7,
      float[] line,
      int offset,
      int stride) {
    float c31 = c3 + c1;
    float a = c4 * A;
    float b = (c6 + c2) * A;
    float c = (c5 + c3) * A;
    float d = (c7 + c5 + c31) * A;
    float e = (c2 + b) * B0;
    float f = (c2 - b) * B1;
    float g = (c31 + d) * B0;
    float h = (c31 - d) * B1;
    storeButterfly(line, offset, offset + 7 * stride, c0 + a + e, (c1 + c + g) * C0);
    storeButterfly(line, offset + stride, offset + 6 * stride, c0 - a + f, (c1 - c + h) * C1);
    storeButterfly(line, offset + 2 * stride, offset + 5 * stride, c0 - a - f, (c1 - c - h) * C2);
    storeButterfly(line, offset + 3 * stride, offset + 4 * stride, c0 + a - e, (c1 + c - g) * C3);
  }

  private static void storeButterfly(float[] line, int offset, int last, float even, float odd) {
    line[offset] = even + odd;
    line[last] = even - odd;
  }

  private static void computeForward4(
      float p0,
      float p1,
      float p2,
      float p3,
      float[] coefficients,
      int first,
      int coefficientStride) {
    float outer = (p0 - p3) * B0;
    float inner = (p1 - p2) * B1;
    float last = (outer - inner) * A;
    coefficients[first] = (p0 + p3) + (p1 + p2);
    coefficients[first + coefficientStride] = (outer + inner) + last;
    coefficients[first + 2 * coefficientStride] = ((p0 + p3) - (p1 + p2)) * A;
    coefficients[first + 3 * coefficientStride] = last;
  }

  private static float computeTwiddle(int side, int position) {
    return (float) (0.5 / StrictMath.cos(Math.PI * (2 * position + 1) / (2 * side)));
  }
}
