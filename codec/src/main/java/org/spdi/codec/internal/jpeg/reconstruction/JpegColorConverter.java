package org.spdi.codec.internal.jpeg.reconstruction;

import org.spdi.codec.internal.jpeg.frame.JpegColorSpace;

/** Converts rows of components to gray, RGB or CMYK with libjpeg's 16-bit fixed-point constants. */
final class JpegColorConverter {
  private static final int HALF = 1 << 15;

  private JpegColorConverter() {}

  /** Converts in place. Files store CMYK with 255 for no ink, and the result has 0 for no ink. */
  static void convertRow(JpegColorSpace colorSpace, int[][] rows) {
    if (colorSpace == JpegColorSpace.YCBCR || colorSpace == JpegColorSpace.YCCK) {
      convertYcbcr(rows[0], rows[1], rows[2]);
    }
    // YCCK encodes the complements of the stored C, M and Y, so only its K is inverted.
    for (int c = colorSpace == JpegColorSpace.CMYK ? 0 : 3; c < rows.length; c++) {
      int[] row = rows[c];
      for (int i = 0; i < row.length; i++) {
        row[i] = 255 - row[i];
      }
    }
  }

  private static void convertYcbcr(int[] first, int[] second, int[] third) {
    for (int i = 0; i < first.length; i++) {
      int luma = first[i];
      int cb = second[i] - 128;
      int cr = third[i] - 128;
      first[i] = clampSample(luma + ((91881 * cr + HALF) >> 16));
      second[i] = clampSample(luma + ((HALF - 22554 * cb - 46802 * cr) >> 16));
      third[i] = clampSample(luma + ((116130 * cb + HALF) >> 16));
    }
  }

  // Unlike min and max, these operations are vectorized by JDK 17.
  private static int clampSample(int value) {
    return ((value & ~(value >> 31)) | ((255 - value) >> 31)) & 255;
  }
}
