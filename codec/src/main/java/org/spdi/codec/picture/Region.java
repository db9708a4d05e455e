package org.spdi.codec.picture;

/** A rectangle of pixels. */
public record Region(int x, int y, int width, int height) {
  /** Returns the first column past this region. */
  public int right() {
    return x + width;
  }

  /** Returns the first row past this region. */
  public int bottom() {
    return y + height;
  }

  /** Returns the number of pixels. */
  public long pixels() {
    return (long) width * height;
  }

  /** Returns whether this region has no pixels. */
  public boolean isEmpty() {
    return width <= 0 || height <= 0;
  }

  /**
   * Throws {@link IllegalArgumentException} if this region is empty or not within a picture.
   *
   * @hidden
   */
  public void checkWithin(int pictureWidth, int pictureHeight) {
    if (isEmpty() || x < 0 || y < 0 || width > pictureWidth - x || height > pictureHeight - y) {
      throw new IllegalArgumentException(
          "region must be non-empty and within "
              + pictureWidth
              + "x"
              + pictureHeight
              + ", got "
              + width
              + "x"
              + height
              + " at ("
              + x
              + ", "
              + y
              + ")");
    }
  }

  /** Returns the pixels that are in both regions, which may be none. */
  public Region intersect(Region other) {
    int left = Math.max(x, other.x);
    int top = Math.max(y, other.y);
    return new Region(
        left,
        top,
        Math.max(0, Math.min(right(), other.right()) - left),
        Math.max(0, Math.min(bottom(), other.bottom()) - top));
  }
}
