package org.spdi.codec.picture;

/** A picture that the encoder reads a row at a time, in any order and from several threads. */
public interface SampleSource {
  /** Returns the picture's size and planes. */
  SampleLayout layout();

  /**
   * Copies {@code count} pixels from (x, y) onwards to the start of {@code rows}, which has one
   * array for each plane of the layout. The encoder throws {@link IllegalArgumentException} for a
   * sample outside 0 to {@link SampleLayout#maxSample}.
   */
  void read(int x, int y, int count, int[][] rows);

  /** Returns true only if no color in a rectangle will be seen, so that any may be coded there. */
  default boolean isHidden(int x, int y, int width, int height) {
    return false;
  }
}
