package org.spdi.codec.internal.lossless;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.BitSet;
import java.util.Random;
import org.spdi.codec.picture.Picture;
import org.spdi.codec.picture.SampleLayout;
import org.spdi.codec.picture.SampleLayout.Colours;

/** Seeded pictures that together exercise every coding method. */
final class RandomPictures {
  enum Content {
    NOISE,
    SMOOTH,
    GLYPHS,
    EXTREMES,
    SPARSE_VALUES,
    IDENTICAL_PLANES,
    CONSTANT,
    PHOTO_AMONG_GLYPHS
  }

  private RandomPictures() {}

  static SampleLayout createLayout(Random random, int maxSide) {
    Colours[] colorModels = Colours.values();
    return new SampleLayout(
        1 + random.nextInt(random.nextInt(5) == 0 ? 4 : maxSide),
        1 + random.nextInt(random.nextInt(5) == 0 ? 4 : maxSide),
        colorModels[random.nextInt(colorModels.length)],
        random.nextBoolean() ? 8 : 1 + random.nextInt(16),
        random.nextBoolean());
  }

  static Picture createPicture(Random random, int maxSide) {
    SampleLayout layout = createLayout(random, maxSide);
    Content[] contents = Content.values();
    Content color = contents[random.nextInt(contents.length)];
    return of(
        random,
        layout,
        color,
        random.nextBoolean() ? color : contents[random.nextInt(contents.length)]);
  }

  /** Returns a gray or RGB picture without alpha. */
  static Picture createOpaquePicture(Random random, int maxSide) {
    SampleLayout base = createLayout(random, maxSide);
    Colours colorModel = random.nextInt(3) == 0 ? Colours.GREY : Colours.RGB;
    Content[] contents = Content.values();
    Content content = contents[random.nextInt(contents.length)];
    return of(
        random,
        new SampleLayout(base.width(), base.height(), colorModel, base.depth(), false),
        content,
        content);
  }

  /** Returns an empty, full or irregular mask. */
  static BitSet[] createMask(Random random, SampleLayout layout) {
    int maskType = random.nextInt(6);
    BitSet[] mask = new BitSet[layout.height()];
    for (int y = 0; y < mask.length; y++) {
      mask[y] = new BitSet();
      int from =
          maskType == 0 ? 0 : maskType == 1 ? layout.width() : random.nextInt(layout.width() + 1);
      mask[y].set(from, maskType < 4 ? layout.width() : Math.min(layout.width(), from + 9));
    }
    return mask;
  }

  static void assertSamplesEqual(Picture expected, Picture actual, String label) {
    SampleLayout layout = expected.layout();
    for (int p = 0; p < layout.planes(); p++) {
      for (int y = 0; y < layout.height(); y++) {
        for (int x = 0; x < layout.width(); x++) {
          assertEquals(expected.get(p, x, y), actual.get(p, x, y), label);
        }
      }
    }
  }

  static Picture of(Random random, SampleLayout layout, Content color, Content alpha) {
    Picture picture = new Picture(layout);
    int max = layout.maxSample();
    for (int plane = 0; plane < layout.planes(); plane++) {
      Content content = plane < layout.colours().planes() ? color : alpha;
      int[] glyph = random.ints(35, 0, max + 1).toArray();
      for (int y = 0; y < layout.height(); y++) {
        for (int x = 0; x < layout.width(); x++) {
          int wave = (int) (max * (0.5 + 0.4 * Math.sin(x / 9.0 + plane) * Math.cos(y / 13.0)));
          int smooth = Math.min(max, wave + random.nextInt(2 + max / 40));
          int text = x % 16 < 5 && y % 12 < 7 ? glyph[x % 16 + 5 * (y % 12)] : glyph[0];
          int sample =
              switch (content) {
                case NOISE -> random.nextInt(max + 1);
                case SMOOTH -> smooth;
                case GLYPHS -> text;
                case EXTREMES -> random.nextBoolean() ? 0 : max;
                case SPARSE_VALUES -> smooth - smooth % (3 + max / 100);
                case IDENTICAL_PLANES -> plane == 0 ? smooth : picture.get(0, x, y);
                case CONSTANT -> glyph[0];
                case PHOTO_AMONG_GLYPHS -> x > layout.width() / 2 && y > 5 ? smooth : text;
              };
          picture.set(plane, x, y, sample);
        }
      }
    }
    return picture;
  }
}
