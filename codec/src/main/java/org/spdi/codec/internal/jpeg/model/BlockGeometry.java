package org.spdi.codec.internal.jpeg.model;

import org.spdi.codec.internal.jpeg.frame.JpegZigzag;

/** The diagonals of a block, and the DCT basis. */
public final class BlockGeometry {
  /** Diagonal d holds the coefficients with u + v = d. Diagonal 0 is DC. */
  public static final int DIAGONAL_COUNT = 15;

  private static final byte[] DIAGONAL_STARTS = {
    0, 1, 3, 6, 10, 15, 21, 28, 36, 43, 49, 54, 58, 61, 63, 64
  };

  /** In 256ths, 1.15 times each basis function at sample 0, less 0.15 times it at sample 1. */
  private static final short[] EDGE_WEIGHTS = {91, 128, 129, 126, 118, 101, 74, 39};

  private static final byte[] ZIGZAG_INDICES = new byte[64];
  private static final double[] BASIS = new double[64];

  static {
    for (int i = 0; i < 64; i++) {
      ZIGZAG_INDICES[JpegZigzag.toRasterIndex(i)] = (byte) i;
      BASIS[i] =
          Math.sqrt(i < 8 ? 0.125 : 0.25)
              * StrictMath.cos((2 * (i & 7) + 1) * (i >> 3) * Math.PI / 16);
    }
  }

  private BlockGeometry() {}

  /**
   * Returns the zigzag index of horizontal frequency {@code u} and vertical frequency {@code v}.
   */
  static int getZigzagIndex(int u, int v) {
    return ZIGZAG_INDICES[8 * v + u];
  }

  /** Returns the first zigzag index of {@code diagonal}, or 64 for {@link #DIAGONAL_COUNT}. */
  public static int getDiagonalStart(int diagonal) {
    return DIAGONAL_STARTS[diagonal & 15];
  }

  /** Returns the orthonormal 8-point DCT basis function of {@code frequency} at {@code sample}. */
  public static double getBasis(int frequency, int sample) {
    return BASIS[8 * frequency + sample];
  }

  /**
   * Returns the basis function of {@code frequency}, extrapolated toward the edge before sample 0.
   * At the opposite edge, odd frequencies have the opposite sign.
   */
  static float getEdgeWeight(int frequency) {
    return EDGE_WEIGHTS[frequency] * 0x1p-8f;
  }
}
