package org.spdi.codec.internal.lossless.model;

/**
 * The most recent rows of a plane. Each is stored at several horizontal shifts, because the JIT
 * vectorizes only loops whose arrays share one index. Coordinates are clamped to the tile.
 */
final class RowRingBuffer {
  private static final int ROW_COUNT = 4;

  private final int lastRow;
  private final int radius;
  private final float[][][] rows;

  RowRingBuffer(int width, int height, int radius) {
    this.lastRow = height - 1;
    this.radius = radius;
    this.rows = new float[ROW_COUNT][2 * radius + 1][width];
  }

  /** Returns the array whose element x is the value at (x + dx, y). */
  float[] getRow(int dx, int y) {
    return rows[Math.max(0, Math.min(lastRow, y)) % ROW_COUNT][radius + dx];
  }

  /** Computes the shifted copies of row {@code y}, after {@code getRow(0, y)} is written. */
  void finishRow(int y) {
    for (int dx = 1; dx <= radius; dx++) {
      shiftRow(getRow(dx - 1, y), getRow(dx, y), true);
      shiftRow(getRow(1 - dx, y), getRow(-dx, y), false);
    }
  }

  /** Gives each element of {@code to} the right or left neighbor's value in {@code from}. */
  static void shiftRow(float[] from, float[] to, boolean right) {
    int last = from.length - 1;
    System.arraycopy(from, right ? 1 : 0, to, right ? 0 : 1, last);
    to[right ? last : 0] = from[right ? last : 0];
  }
}
