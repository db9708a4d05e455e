package org.spdi.codec.picture;

/**
 * The size and planes of a picture: its color planes, and then alpha, which is not premultiplied.
 *
 * @param depth bits in each sample of every plane, 1 to 16
 */
public record SampleLayout(int width, int height, Colours colours, int depth, boolean alpha) {
  /** What the color planes mean. */
  public enum Colours {
    GREY(1),
    RGB(3),
    /** One plane of indices into a palette, which holds any alpha. */
    PALETTE(1),
    CMYK(4);

    private final int planes;

    Colours(int planes) {
      this.planes = planes;
    }

    /** Returns the number of color planes. */
    public int planes() {
      return planes;
    }
  }

  /** Returns the number of planes, with alpha. */
  public int planes() {
    return colours.planes() + (alpha ? 1 : 0);
  }

  /** Returns the largest sample. */
  public int maxSample() {
    return (1 << depth) - 1;
  }

  /** Returns a layout of the same size and depth with other planes. */
  public SampleLayout withPlanes(Colours newColours, boolean newAlpha) {
    return new SampleLayout(width, height, newColours, depth, newAlpha);
  }

  /** Returns a layout of the same planes at another size. */
  public SampleLayout withSize(int newWidth, int newHeight) {
    return new SampleLayout(newWidth, newHeight, colours, depth, alpha);
  }

  /** Returns this layout, reduced in proportion if either side is longer than {@code side}. */
  public SampleLayout within(int side) {
    long longest = Math.max(side, Math.max(width, height));
    return withSize(
        (int) Math.max(1, ((long) width * side + longest / 2) / longest),
        (int) Math.max(1, ((long) height * side + longest / 2) / longest));
  }

  /** Returns the whole picture. */
  public Region bounds() {
    return new Region(0, 0, width, height);
  }

  /**
   * Throws {@link IllegalArgumentException} unless the size is positive and the depth is 1 to 16.
   *
   * @hidden
   */
  public void checkValid() {
    Limits.requirePositiveSize(width, height);
    if (depth < 1 || depth > 16) {
      throw new IllegalArgumentException("depth must be 1 to 16 bits, got " + depth);
    }
  }

  /**
   * Throws {@link IllegalArgumentException} unless the first {@code count} samples of {@code row}
   * fit the depth. The plane and the coordinates are for the message.
   *
   * @hidden
   */
  public void checkSamples(int plane, int x, int y, int count, int[] row) {
    // A reduction without branches is vectorized.
    int bits = 0;
    for (int i = 0; i < count; i++) {
      bits |= row[i];
    }
    for (int i = 0; bits >>> depth != 0 && i < count; i++) {
      checkSample(plane, x + i, y, row[i]);
    }
  }

  void checkSample(int plane, int x, int y, int sample) {
    if (sample >>> depth != 0) {
      throw new IllegalArgumentException(
          "sample must be 0 to "
              + maxSample()
              + " at depth "
              + depth
              + ", got "
              + sample
              + " in plane "
              + plane
              + " at ("
              + x
              + ", "
              + y
              + ")");
    }
  }

  // On JDK 17, a record's own equals is slow to start, and pins the class loader of an enum in it.
  @Override
  public boolean equals(Object other) {
    return other instanceof SampleLayout that
        && width == that.width
        && height == that.height
        && colours == that.colours
        && depth == that.depth
        && alpha == that.alpha;
  }

  @Override
  public int hashCode() {
    return ((width * 31 + height) * 31 + planes()) * 31 + depth;
  }
}
