package org.spdi.codec.internal.jpeg.frame;

/** The zigzag order of the 64 coefficients of a block. */
public final class JpegZigzag {
  private static final byte[] RASTER_INDICES = new byte[64];

  static {
    int index = 0;
    for (int diagonal = 0; diagonal < 15; diagonal++) {
      for (int step = 0; step <= diagonal; step++) {
        int v = diagonal % 2 == 1 ? step : diagonal - step;
        int u = diagonal - v;
        if (u < 8 && v < 8) {
          RASTER_INDICES[index++] = (byte) (8 * v + u);
        }
      }
    }
  }

  private JpegZigzag() {}

  /** Returns {@code 8 * v + u}, where u is the horizontal frequency and v the vertical one. */
  public static int toRasterIndex(int zigzagIndex) {
    return RASTER_INDICES[zigzagIndex];
  }
}
