package org.spdi.codec.internal.lossless;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.spdi.codec.internal.entropy.RangeDecoder;
import org.spdi.codec.internal.entropy.RangeEncoder;
import org.spdi.codec.internal.lossless.RandomPictures.Content;
import org.spdi.codec.internal.lossless.search.LosslessEncoder;
import org.spdi.codec.internal.lossless.search.OverlayEncoder;
import org.spdi.codec.internal.lossless.syntax.PlaneGroup;
import org.spdi.codec.internal.lossless.syntax.SamplePalette;
import org.spdi.codec.internal.task.Workers;
import org.spdi.codec.picture.FormatException;
import org.spdi.codec.picture.Picture;
import org.spdi.codec.picture.Region;
import org.spdi.codec.picture.SampleLayout;
import org.spdi.codec.picture.SampleLayout.Colours;
import org.spdi.codec.picture.SampleSink;
import org.spdi.codec.work.Progress;

class LosslessLayerTest {
  private static final Workers THREE_THREADS = new Workers(3, Progress.NONE);

  @Test
  void allSamplesRoundTrip() throws IOException {
    for (int seed = 0; seed < 250; seed++) {
      Picture picture = RandomPictures.createPicture(new Random(seed), seed % 10 == 0 ? 260 : 50);
      assertRegionRoundTrips(
          picture, encodeLayer(picture), picture.layout().bounds(), "seed " + seed);
    }
  }

  @Test
  void writesOnlyRequestedRegion() throws IOException {
    for (int seed = 0; seed < 100; seed++) {
      Random random = new Random(seed);
      Picture picture = RandomPictures.createPicture(random, seed % 10 == 0 ? 200 : 50);
      assertRegionRoundTrips(
          picture, encodeLayer(picture), createRandomRegion(random, picture), "seed " + seed);
    }
  }

  @Test
  void bytesAreIndependentOfThreadCount() throws IOException {
    Random random = new Random(1);
    for (Content content : new Content[] {Content.SMOOTH, Content.GLYPHS}) {
      SampleLayout layout = new SampleLayout(9001, 20, Colours.RGB, 8, true);
      Picture picture = RandomPictures.of(random, layout, content, content);
      LosslessStream stream = new LosslessEncoder(picture).encode(THREE_THREADS);
      assertTrue(stream.tiles().size() > 2);
      assertArrayEquals(encodeLayer(picture).tiles().toArray(), stream.tiles().toArray());
      assertRegionRoundTrips(picture, stream, createRandomRegion(random, picture), content.name());
    }
  }

  @Test
  void redundantPlanesAndBitsAddFewBytes() throws IOException {
    SampleLayout grayLayout = new SampleLayout(200, 150, Colours.GREY, 8, false);
    Picture gray = RandomPictures.of(new Random(3), grayLayout, Content.SMOOTH, Content.SMOOTH);
    Picture wide = new Picture(new SampleLayout(200, 150, Colours.RGB, 16, true));
    for (int i = 0; i < 4 * 200 * 150; i++) {
      int x = i / 4 % 200;
      int y = i / 4 / 200;
      wide.set(i % 4, x, y, i % 4 == 3 ? 0xffff : 257 * gray.get(0, x, y));
    }
    assertTrue(encodeLayer(wide).getByteCount() < encodeLayer(gray).getByteCount() + 40);
  }

  @Test
  void corruptTilesDecodeInRangeOrThrow() throws IOException {
    int decoded = 0;
    for (int seed = 0; seed < 600; seed++) {
      Random random = new Random(seed);
      boolean overlay = seed % 3 == 1;
      Picture picture =
          overlay
              ? RandomPictures.createOpaquePicture(random, 30)
              : RandomPictures.createPicture(random, seed % 20 == 0 ? 260 : 30);
      SampleLayout layout = picture.layout();
      LosslessStream stream =
          overlay
              ? new OverlayEncoder(picture, 1 + random.nextInt(128))
                  .encode(RandomPictures.createMask(random, layout), Workers.SERIAL)
              : encodeLayer(picture);
      byte[] tile = corruptBytes(random, stream.tiles().get(0));
      SampleSink checker =
          (x, y, count, firstPlane, rows) -> {
            assertTrue(x + count <= layout.width() && firstPlane + rows.length <= layout.planes());
            for (int[] row : rows) {
              assertTrue(Arrays.stream(row, 0, count).allMatch(s -> s >>> layout.depth() == 0));
            }
          };
      try {
        LosslessDecoder decoder =
            overlay
                ? LosslessDecoder.createForOverlay(layout, new byte[0])
                : new LosslessDecoder(layout, new byte[0]);
        decoder.decode(index -> tile, layout.bounds(), checker, Workers.SERIAL);
        decoded++;
      } catch (FormatException e) {
        assertTrue(e.getMessage().contains("lossless tile"));
      }
    }
    assertTrue(decoded > 200, "more than 200 corrupt tiles must reach the models, got " + decoded);
  }

  @Test
  void encoderAbortsExactlyAboveByteLimit() throws IOException {
    for (int seed = 0; seed < 40; seed++) {
      Picture picture = RandomPictures.createPicture(new Random(seed), 50);
      LosslessEncoder encoder = new LosslessEncoder(picture);
      LosslessStream unlimited = encodeLayer(picture);
      assertArrayEquals(
          unlimited.tiles().toArray(),
          encoder.encodeWithin(unlimited.getByteCount(), THREE_THREADS).tiles().toArray());
      assertNull(encoder.encodeWithin(unlimited.getByteCount() - 1, THREE_THREADS));
      assertNull(encoder.encodeWithin(unlimited.getByteCount() / 4 - 1, THREE_THREADS));
    }
  }

  @Test
  void rejectsOversizedTiles() {
    SampleLayout layout = new SampleLayout(60_000, 60_000, Colours.RGB, 8, false);
    for (byte[] header : new byte[][] {{}, {-1, -1}, {1}, {1, 1, 1}}) {
      assertThrows(FormatException.class, () -> new LosslessDecoder(layout, header));
    }
  }

  @Test
  void rejectsSmallTilesUnlessTheySpanThePicture() throws FormatException {
    SampleLayout strip = new SampleLayout(1000, 16, Colours.RGB, 8, false);
    assertEquals(8, new LosslessDecoder(strip, new byte[] {7, 0}).getTileGrid().count());
    assertThrows(FormatException.class, () -> new LosslessDecoder(strip, new byte[] {6, 0}));
  }

  @Test
  void rejectsColorPlanesInSeparateGroups() throws FormatException {
    SampleLayout layout = new SampleLayout(4, 4, Colours.RGB, 8, false);
    RangeEncoder coder = new RangeEncoder();
    new PlaneGroup(1, false, SamplePalette.NONE, PlaneGroup.CodingMethod.CONSTANT, 1)
        .codeHeader(coder, 3, 255, 16);
    new PlaneGroup(2, false, SamplePalette.NONE, PlaneGroup.CodingMethod.CONSTANT, 1)
        .codeHeader(coder, 2, 255, 16);
    byte[] tile = coder.finish();
    LosslessDecoder decoder = new LosslessDecoder(layout, new byte[0]);
    assertThrows(
        FormatException.class,
        () -> decoder.decode(i -> tile, layout.bounds(), new Picture(layout), Workers.SERIAL));
  }

  @Test
  void rejectsPaletteLargerThanSampleCount() throws FormatException {
    int[] palette = IntStream.range(0, 1000).toArray();
    RangeEncoder coder = new RangeEncoder();
    SamplePalette.codePalette(coder, palette, 0xffff, 1000);
    byte[] bytes = coder.finish();
    assertArrayEquals(
        palette,
        SamplePalette.codePalette(new RangeDecoder(bytes), SamplePalette.NONE, 0xffff, 1000));
    assertThrows(
        FormatException.class,
        () -> SamplePalette.codePalette(new RangeDecoder(bytes), SamplePalette.NONE, 0xffff, 999));
  }

  private static byte[] corruptBytes(Random random, byte[] tile) {
    byte[] corrupted = Arrays.copyOf(tile, 1 + random.nextInt(tile.length + 20));
    for (int i = random.nextInt(4); i >= 0; i--) {
      corrupted[random.nextInt(1 + random.nextInt(corrupted.length))] = (byte) random.nextInt();
    }
    if (random.nextInt(8) == 0) {
      Arrays.fill(corrupted, random.nextInt(corrupted.length), corrupted.length, (byte) -1);
    }
    return corrupted;
  }

  private static Region createRandomRegion(Random random, Picture picture) {
    SampleLayout layout = picture.layout();
    int x = random.nextInt(layout.width());
    int y = random.nextInt(layout.height());
    return new Region(
        x, y, 1 + random.nextInt(layout.width() - x), 1 + random.nextInt(layout.height() - y));
  }

  private static LosslessStream encodeLayer(Picture picture) throws IOException {
    return new LosslessEncoder(picture).encode(Workers.SERIAL);
  }

  private static void assertRegionRoundTrips(
      Picture picture, LosslessStream stream, Region region, String label) throws IOException {
    SampleLayout layout = picture.layout();
    Picture decoded = new Picture(layout);
    new LosslessDecoder(layout, stream.header())
        .decode(stream.tiles()::get, region, decoded, THREE_THREADS);
    for (int plane = 0; plane < layout.planes(); plane++) {
      for (int y = 0; y < layout.height(); y++) {
        for (int x = 0; x < layout.width(); x++) {
          boolean inside = !region.intersect(new Region(x, y, 1, 1)).isEmpty();
          assertEquals(inside ? picture.get(plane, x, y) : 0, decoded.get(plane, x, y), label);
        }
      }
    }
  }
}
