package org.spdi.codec.picture;

import java.util.Arrays;

/** The colors that a picture's indices stand for: 8-bit ARGB, not premultiplied. */
public final class Palette {
  private final int[] colors;

  /** Copies 1 to 65,536 colors. */
  public Palette(int[] argb) {
    if (argb.length < 1 || argb.length > 1 << 16) {
      throw new IllegalArgumentException("a palette has 1 to 65536 colours, not " + argb.length);
    }
    colors = argb.clone();
  }

  /** Returns the number of colors. */
  public int size() {
    return colors.length;
  }

  /** Returns the color of an index. Indices past the end are opaque black. */
  public int argb(int index) {
    return index < colors.length ? colors[index] : 0xff000000;
  }

  /** Returns a copy of the colors. */
  public int[] toArray() {
    return colors.clone();
  }

  /** Returns whether any color is less than opaque. */
  public boolean hasAlpha() {
    for (int color : colors) {
      if (color >>> 24 != 0xff) {
        return true;
      }
    }
    return false;
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Palette that && Arrays.equals(colors, that.colors);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(colors);
  }
}
