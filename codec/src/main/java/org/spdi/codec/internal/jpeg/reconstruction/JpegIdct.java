package org.spdi.codec.internal.jpeg.reconstruction;

import java.util.Arrays;
import org.spdi.codec.internal.jpeg.frame.JpegZigzag;

/**
 * Dequantization and the Loeffler-Ligtenberg-Moschytz inverse DCT with 13-bit constants, rounded as
 * in libjpeg's "islow" method.
 */
final class JpegIdct {
  private static final int COLUMN_SHIFT = 11;
  private static final int ROW_SHIFT = 18;

  private final int[] block = new int[64];

  /** Writes a block's 8 by 8 samples at column {@code x} of {@code rows}, from row {@code y}. */
  void reconstructBlock(
      short[] coefficients, int offset, long mask, int[] steps, byte[][] rows, int x, int y) {
    int dc = coefficients[offset] * steps[0];
    if (mask == 0) {
      byte sample = toSample(((dc << 15) + (1 << (ROW_SHIFT - 1))) >> ROW_SHIFT);
      for (int i = 0; i < 8; i++) {
        Arrays.fill(rows[y + i], x, x + 8, sample);
      }
      return;
    }
    int[] values = block;
    Arrays.fill(values, 0);
    values[0] = dc;
    int columnMask = 1;
    for (long rest = mask; rest != 0; rest &= rest - 1) {
      int k = Long.numberOfTrailingZeros(rest);
      int index = JpegZigzag.toRasterIndex(k);
      values[index] = coefficients[offset + k] * steps[k];
      columnMask |= 1 << (index & 7);
    }
    for (; columnMask != 0; columnMask &= columnMask - 1) {
      transformLine(values, Integer.numberOfTrailingZeros(columnMask), 8, COLUMN_SHIFT);
    }
    for (int i = 0; i < 8; i++) {
      transformLine(values, 8 * i, 1, ROW_SHIFT);
      byte[] row = rows[y + i];
      for (int j = 0; j < 8; j++) {
        row[x + j] = toSample(values[8 * i + j]);
      }
    }
  }

  private static byte toSample(int value) {
    return (byte) Math.max(0, Math.min(255, value + 128));
  }

  private static void transformLine(int[] values, int offset, int stride, int shift) {
    int x0 = (values[offset] << 13) + (1 << (shift - 1));
    int x4 = values[offset + 4 * stride] << 13;
    int x2 = values[offset + 2 * stride];
    int x6 = values[offset + 6 * stride];
    int rotation = (x2 + x6) * 4433;
    int outer = rotation + x2 * 6270;
    int inner = rotation - x6 * 15137;
    int x1 = values[offset + stride];
    int x3 = values[offset + 3 * stride];
    int x5 = values[offset + 5 * stride];
    int x7 = values[offset + 7 * stride];
    int oddSum = (x1 + x3 + x5 + x7) * 9633;
    int term17 = (x1 + x7) * -7373;
    int term35 = (x3 + x5) * -20995;
    int term37 = (x3 + x7) * -16069 + oddSum;
    int term15 = (x1 + x5) * -3196 + oddSum;
    int odd0 = x1 * 12299 + term17 + term15;
    int odd1 = x3 * 25172 + term35 + term37;
    int odd2 = x5 * 16819 + term35 + term15;
    int odd3 = x7 * 2446 + term17 + term37;
    int even0 = x0 + x4 + outer;
    int even1 = x0 - x4 + inner;
    int even2 = x0 - x4 - inner;
    int even3 = x0 + x4 - outer;
    values[offset] = (even0 + odd0) >> shift;
    values[offset + stride] = (even1 + odd1) >> shift;
    values[offset + 2 * stride] = (even2 + odd2) >> shift;
    values[offset + 3 * stride] = (even3 + odd3) >> shift;
    values[offset + 4 * stride] = (even3 - odd3) >> shift;
    values[offset + 5 * stride] = (even2 - odd2) >> shift;
    values[offset + 6 * stride] = (even1 - odd1) >> shift;
    values[offset + 7 * stride] = (even0 - odd0) >> shift;
  }
}
