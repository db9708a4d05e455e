package org.spdi.codec.internal.lossless.reconstruction;

import java.util.Arrays;

/**
 * The screen model's pixel buffer: one int per pixel, with plane 0 in the low byte, padded with
 * zeros.
 */
public final class PackedPixels {
  /** The value of a pixel that is left to the photo model or to the underlying layer. */
  public static final int MASKED = 0x01807f80;

  /** With four planes, {@link #MASKED} would be a valid color. */
  public static final int MAX_MASKED_PLANES = 3;

  private static final int MARGIN = 2;

  public final int width;
  public final int height;
  public final int planeCount;
  public final int stride;
  public final int[] values;
  private boolean hasMask;

  public PackedPixels(int width, int height, int planeCount, boolean hasMask) {
    this.width = width;
    this.height = height;
    this.planeCount = planeCount;
    this.hasMask = hasMask;
    this.stride = width + 2 * MARGIN;
    this.values = new int[stride * (height + MARGIN)];
  }

  /** Returns the largest difference between two pixels in any of the first three planes. */
  public static int computeMaxDifference(int a, int b) {
    int first = Math.abs((a & 0xff) - (b & 0xff));
    int second = Math.abs(((a >> 8) & 0xff) - ((b >> 8) & 0xff));
    return Math.max(Math.max(first, second), Math.abs(((a >> 16) & 0xff) - ((b >> 16) & 0xff)));
  }

  /** Returns whether pixels may be {@link #MASKED}. */
  public boolean hasMask() {
    return hasMask;
  }

  /** Masks columns {@code from} to {@code to} (exclusive) of row {@code y}. */
  public void maskRun(int y, int from, int to) {
    hasMask = true;
    Arrays.fill(values, getRowOffset(y) + from, getRowOffset(y) + to, MASKED);
  }

  public int getRowOffset(int y) {
    return (y + MARGIN) * stride + MARGIN;
  }

  public int countMasked() {
    int count = 0;
    for (int value : values) {
      count += value == MASKED ? 1 : 0;
    }
    return count;
  }

  /** Copies one plane of a row, with -1 for masked pixels, and returns whether any is masked. */
  public boolean unpackRow(int plane, int y, int[] row) {
    int start = getRowOffset(y);
    int shift = 8 * plane;
    System.arraycopy(values, start, row, 0, width);
    for (int x = 0; x < width; x++) {
      row[x] = (row[x] >> shift) & 0xff;
    }
    boolean anyMasked = false;
    for (int x = hasMask ? findRunEnd(start, 0, false) : width; x < width; ) {
      int end = findRunEnd(start, x, true);
      Arrays.fill(row, x, end, -1);
      x = findRunEnd(start, end, false);
      anyMasked = true;
    }
    return anyMasked;
  }

  /** Writes the unmasked pixels to {@code output}. */
  public void writeUnmasked(GroupRowWriter output) {
    int[][] rows = new int[planeCount][width];
    for (int y = 0; y < height; y++) {
      if (!output.isRowRequested(y)) {
        continue;
      }
      for (int p = 0; p < planeCount; p++) {
        unpackRow(p, y, rows[p]);
      }
      for (int x = 0; x < width; ) {
        int end = hasMask ? findRunEnd(getRowOffset(y), x, false) : width;
        output.writeRow(y, x, end, rows);
        x = findRunEnd(getRowOffset(y), end, true);
      }
    }
  }

  private int findRunEnd(int start, int from, boolean masked) {
    int x = from;
    while (x < width && (values[start + x] == MASKED) == masked) {
      x++;
    }
    return x;
  }

  public void packRow(char[] plane, int y, int shift) {
    int from = y * width;
    int to = getRowOffset(y);
    for (int x = 0; x < width; x++) {
      values[to + x] |= plane[from + x] << shift;
    }
  }
}
