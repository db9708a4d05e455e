package org.spdi.codec.internal.encode.segmentation;

import java.util.Random;
import org.spdi.codec.picture.Picture;
import org.spdi.codec.picture.Region;
import org.spdi.codec.picture.SampleLayout;
import org.spdi.codec.picture.SampleLayout.Colours;

/** Synthetic screenshots: black text on white, around a photograph. */
final class SyntheticPages {
  static final Region FULL_PAGE = new Region(0, 0, 320, 200);
  static final Region NONE = new Region(0, 0, 0, 0);
  static final int TEXT_WIDTH = 144;

  private SyntheticPages() {}

  static Picture createPage(Region photo, int depth) {
    SampleLayout layout =
        new SampleLayout(FULL_PAGE.width(), FULL_PAGE.height(), Colours.RGB, depth, false);
    Picture picture = new Picture(layout);
    Random random = new Random(1);
    long[] glyphs = random.longs(7).toArray();
    for (int y = 0; y < FULL_PAGE.height(); y++) {
      for (int x = 0; x < FULL_PAGE.width(); x++) {
        long glyph = glyphs[(x / 12 * (y / 16 + 1)) % glyphs.length];
        boolean inGlyph = x < TEXT_WIDTH && x % 12 < 6 && y % 16 < 10;
        boolean foreground = inGlyph && ((glyph >> (x % 12 + 6 * (y % 16))) & 1) == 1;
        for (int p = 0; p < 3; p++) {
          double wave = 0.5 + 0.3 * Math.sin(x / 9.0 + p) * Math.cos(y / 13.0);
          double value =
              containsPixel(photo, x, y) ? wave + 0.02 * random.nextDouble() : foreground ? 0 : 1;
          picture.set(p, x, y, (int) (value * layout.maxSample()));
        }
      }
    }
    return picture;
  }

  static boolean containsPixel(Region region, int x, int y) {
    return x >= region.x() && x < region.right() && y >= region.y() && y < region.bottom();
  }
}
