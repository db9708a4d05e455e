package org.spdi.codec.internal.encode.segmentation;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Random;
import org.junit.jupiter.api.Test;
import org.spdi.codec.picture.Picture;
import org.spdi.codec.picture.SampleLayout;
import org.spdi.codec.picture.SampleLayout.Colours;
import org.spdi.codec.picture.SampleSource;

class TransparentFillTest {
  @Test
  void replacesTransparentColorWithVisibleColor() {
    for (int[] size : new int[][] {{2, 1}, {37, 23}, {1001, 601}}) {
      Random random = new Random(1);
      SampleLayout layout = new SampleLayout(size[0], size[1], Colours.GREY, 16, true);
      Picture picture = new Picture(layout);
      for (int y = 0; y < size[1]; y++) {
        for (int x = 0; x < size[0]; x++) {
          boolean visible = x <= size[0] / 3;
          picture.set(0, x, y, visible ? 40_000 : random.nextInt(65_536));
          picture.set(1, x, y, visible ? 1 + random.nextInt(65_535) : 0);
        }
      }
      SampleSource filled = TransparentFill.fillTransparent(picture);
      Picture copy = Picture.copyOf(filled, layout.bounds());
      for (int y = 0; y < size[1]; y++) {
        for (int x = 0; x < size[0]; x++) {
          assertEquals(40_000, copy.get(0, x, y));
          assertEquals(picture.get(1, x, y), copy.get(1, x, y));
        }
      }
      assertTrue(filled.isHidden(size[0] / 2, 0, 4000, 4000));
      assertFalse(filled.isHidden(size[0] / 3, 0, 64, 64));
    }
  }

  @Test
  void masksZeroAlpha() {
    Picture picture = new Picture(new SampleLayout(1, 1, Colours.RGB, 8, true));
    assertTrue(TransparentFill.fillTransparent(picture).isHidden(0, 0, 4000, 4000));
  }

  @Test
  void returnsSourceWithoutTransparentPixels() {
    Picture picture = new Picture(new SampleLayout(1, 1, Colours.RGB, 8, true));
    picture.set(3, 0, 0, 1);
    assertSame(picture, TransparentFill.fillTransparent(picture));
  }
}
