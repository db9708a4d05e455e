package org.spdi.codec.picture;

/**
 * Takes decoded rows, in any order and from several threads at once, though never the same pixel
 * from two. A pixel's color planes come in one write, but its alpha may come apart, and a later
 * write replaces an earlier one.
 */
public interface SampleSink {
  /**
   * Stores {@code count} pixels from the start of {@code rows} at (x, y) onwards, in the picture's
   * coordinates. The arrays hold consecutive planes from {@code firstPlane}, and are reused.
   */
  void write(int x, int y, int count, int firstPlane, int[][] rows);
}
