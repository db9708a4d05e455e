package org.spdi.imageio.raster;

/** Arithmetic on the number of bits in a sample. */
final class BitDepths {
  /** The maximum bit depth of a stored sample. */
  static final int MAX = 16;

  private BitDepths() {}

  static int findMax(int[] depths) {
    int max = 0;
    for (int depth : depths) {
      max = Math.max(max, depth);
    }
    return max;
  }

  /** Clamps samples in place to the maximum of {@code depth} bits. */
  static void clampRow(int[] row, int count, int depth) {
    for (int i = 0; i < count; i++) {
      row[i] = Math.min(row[i], (1 << depth) - 1);
    }
  }
}
