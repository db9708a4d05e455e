package org.spdi.codec.internal.lossless;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.util.BitSet;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.spdi.codec.internal.lossless.search.OverlayCosts;
import org.spdi.codec.internal.lossless.search.OverlayEncoder;
import org.spdi.codec.internal.task.Workers;
import org.spdi.codec.picture.FormatException;
import org.spdi.codec.picture.Picture;
import org.spdi.codec.picture.Region;
import org.spdi.codec.picture.SampleLayout;
import org.spdi.codec.picture.SampleLayout.Colours;
import org.spdi.codec.picture.SampleSink;

class OverlayTest {
  @Test
  void skipsMaskedPixelsAndBoundsErrorByStep() throws IOException {
    for (int seed = 0; seed < 200; seed++) {
      Random random = new Random(seed);
      Picture picture = RandomPictures.createOpaquePicture(random, 50);
      SampleLayout layout = picture.layout();
      BitSet[] mask = RandomPictures.createMask(random, layout);
      int quantizationStep = 1 + random.nextInt(1 << random.nextInt(8));
      LosslessStream stream =
          new OverlayEncoder(picture, quantizationStep).encode(mask, Workers.SERIAL);
      double bound =
          0.63 * quantizationStep * layout.maxSample() / 255
              + Math.max(1, layout.maxSample() / 255);
      int[] written = {0};
      SampleSink checker =
          (x, y, count, firstPlane, rows) -> {
            assertTrue(mask[y].get(x, x + count).isEmpty());
            written[0] += count;
            for (int i = 0; i < count * rows.length; i++) {
              int p = i / count;
              assertEquals(picture.get(p, x + i % count, y), rows[p][i % count], bound);
            }
          };
      LosslessDecoder.createForOverlay(layout, stream.header())
          .decode(stream.tiles()::get, layout.bounds(), checker, Workers.SERIAL);
      for (BitSet row : mask) {
        written[0] += row.cardinality();
      }
      assertEquals(layout.bounds().pixels(), written[0], "seed " + seed);
    }
  }

  @Test
  void thinLinesStayExact() throws IOException {
    SampleLayout layout = new SampleLayout(60, 40, Colours.RGB, 8, false);
    Picture grid = new Picture(layout);
    for (int i = 0; i < 3 * 60 * 40; i++) {
      int x = i / 3 % 60;
      int y = i / 3 / 60;
      grid.set(i % 3, x, y, y % 13 == 5 ? 101 + i % 3 : x % 17 == 3 ? 93 - 5 * (i % 3) : 40);
    }
    LosslessStream stream =
        new OverlayEncoder(grid, 30).encodeAndMeasure(new OverlayCosts(layout), Workers.SERIAL);
    Picture decoded = new Picture(layout);
    LosslessDecoder.createForOverlay(layout, stream.header())
        .decode(stream.tiles()::get, layout.bounds(), decoded, Workers.SERIAL);
    Region crossed = new Region(0, 5, 60, 27);
    RandomPictures.assertSamplesEqual(
        Picture.copyOf(grid, crossed), Picture.copyOf(decoded, crossed), "grid");
  }

  @Test
  void rejectsMaskWithoutUnderlyingLayer() throws IOException {
    SampleLayout layout = new SampleLayout(9, 1, Colours.GREY, 8, false);
    Picture picture = new Picture(layout);
    for (long bits : new long[] {1, 511}) {
      BitSet[] mask = {BitSet.valueOf(new long[] {bits})};
      LosslessStream stream = new OverlayEncoder(picture, 1).encode(mask, Workers.SERIAL);
      LosslessDecoder decoder = new LosslessDecoder(layout, stream.header());
      assertThrows(
          FormatException.class,
          () -> decoder.decode(stream.tiles()::get, layout.bounds(), picture, Workers.SERIAL));
    }
  }
}
