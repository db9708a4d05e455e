package org.spdi.convert.internal.format;

import java.io.IOException;
import java.util.Arrays;
import org.spdi.codec.Metadata;
import org.spdi.codec.picture.Palette;
import org.spdi.codec.picture.Picture;
import org.spdi.codec.picture.SampleLayout;
import org.spdi.codec.picture.SampleLayout.Colours;
import org.spdi.convert.internal.page.Page;
import org.spdi.convert.internal.page.PixelConversions;

/** Creates pages from palette indices. */
final class IndexedPages {
  static final int OPAQUE = 0xff000000;

  private IndexedPages() {}

  /**
   * Returns a page of the smallest depth that fits the palette. An index past its end is black.
   *
   * @param rowOrder the y coordinate of each row of {@code indices}
   */
  static Page createPage(byte[] indices, int[] rowOrder, int[] argb, LossReport report)
      throws IOException {
    int colorCount = argb.length;
    for (byte index : indices) {
      colorCount = Math.max(colorCount, (index & 255) + 1);
    }
    int[] colors = Arrays.copyOf(argb, colorCount);
    if (colorCount > argb.length) {
      Arrays.fill(colors, argb.length, colorCount, OPAQUE);
      report.addWarning("indices past the palette's " + argb.length + " entries are black");
    }
    int depth = colorCount <= 2 ? 1 : colorCount <= 4 ? 2 : colorCount <= 16 ? 4 : 8;
    int width = indices.length / rowOrder.length;
    Picture picture =
        Picture.allocate(new SampleLayout(width, rowOrder.length, Colours.PALETTE, depth, false));
    int[][] rows = new int[1][width];
    for (int row = 0; row < rowOrder.length; row++) {
      for (int x = 0; x < width; x++) {
        rows[0][x] = indices[row * width + x] & 255;
      }
      picture.write(0, rowOrder[row], width, 0, rows);
    }
    return new Page(picture, new Palette(colors), Metadata.NONE);
  }

  /** Converts a page to gray if it has no color space and its palette is a linear gray ramp. */
  static Page convertRampToGray(Page page) {
    boolean tagged = page.metadata().icc() != null || page.metadata().gamma() != null;
    return tagged ? page : PixelConversions.convertGrayRamp(page);
  }
}
