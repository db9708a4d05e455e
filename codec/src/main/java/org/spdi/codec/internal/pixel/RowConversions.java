package org.spdi.codec.internal.pixel;

import org.spdi.codec.picture.Palette;

/** Conversions of one row of samples, shared by the codec, the plugin and the converter. */
public final class RowConversions {
  private RowConversions() {}

  /**
   * Writes the 8-bit red, green, blue and, if there is a fourth row, alpha of each index. {@code
   * indices} may be one of the rows.
   */
  public static void expandIndices(Palette palette, int[] indices, int count, int[][] rows) {
    for (int i = 0; i < count; i++) {
      int argb = palette.argb(indices[i]);
      if (rows.length > 3) {
        rows[3][i] = argb >>> 24;
      }
      rows[0][i] = (argb >> 16) & 0xff;
      rows[1][i] = (argb >> 8) & 0xff;
      rows[2][i] = argb & 0xff;
    }
  }

  /** Converts CMYK without a profile, as R = (1 - C)(1 - K). The two sets of rows may overlap. */
  public static void convertCmykToRgb(int[][] cmyk, int[][] rgb, int count, int maxSample) {
    int[] black = cmyk[3];
    for (int p = 0; p < 3; p++) {
      int[] source = cmyk[p];
      int[] target = rgb[p];
      for (int i = 0; i < count; i++) {
        target[i] =
            DirectColorSource.rescaleSample(maxSample - source[i], maxSample, maxSample - black[i]);
      }
    }
  }

  /** Scales samples in place from one bit depth to another, with rounding. */
  public static void rescaleRow(int[] row, int count, int sourceDepth, int targetDepth) {
    if (sourceDepth != targetDepth) {
      // The divisor is odd, so no exact result lies near enough to a half to be rounded wrongly.
      long scale = (((1L << targetDepth) - 1) << 40) / ((1 << sourceDepth) - 1);
      for (int i = 0; i < count; i++) {
        row[i] = (int) ((row[i] * scale + (1L << 39)) >> 40);
      }
    }
  }
}
