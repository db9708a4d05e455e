package org.spdi.codec.internal.lossless.search;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Random;
import org.junit.jupiter.api.Test;
import org.spdi.codec.internal.lossless.syntax.LosslessHeader;
import org.spdi.codec.picture.FormatException;
import org.spdi.codec.picture.SampleLayout;
import org.spdi.codec.picture.SampleLayout.Colours;

class TileGridSelectorTest {
  @Test
  void selectedGridsAreValid() throws FormatException {
    Random random = new Random(4);
    for (int i = 0; i < 20_000; i++) {
      int width = 1 + random.nextInt(1 << random.nextInt(21));
      int height = 1 + random.nextInt(1 << random.nextInt(14));
      SampleLayout layout = new SampleLayout(width, height, Colours.GREY, 8, false);
      var grid =
          i % 3 == 0
              ? TileGridSelector.createPhotoGrid(layout)
              : TileGridSelector.createGraphicsGrid(width, height, i % 3 == 1);
      var parsed = LosslessHeader.parseHeader(layout, LosslessHeader.createHeader(grid));
      assertEquals(grid.tile(grid.count() - 1), parsed.tile(parsed.count() - 1));
      assertTrue(grid.count() > 1 || layout.bounds().pixels() < 2_000_000);
    }
  }
}
