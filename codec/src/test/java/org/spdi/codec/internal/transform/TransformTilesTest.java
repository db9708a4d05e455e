package org.spdi.codec.internal.transform;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.spdi.codec.internal.task.Workers;
import org.spdi.codec.internal.transform.search.TransformEncoder;
import org.spdi.codec.internal.transform.search.TransformSearchConfig;
import org.spdi.codec.internal.transform.search.TransformStream;
import org.spdi.codec.picture.Picture;
import org.spdi.codec.picture.Region;
import org.spdi.codec.picture.SampleLayout;
import org.spdi.codec.picture.SampleLayout.Colours;
import org.spdi.codec.work.Progress;

/** Tests pictures of many small tiles, whose filters cross tile boundaries. */
class TransformTilesTest {
  private static final Workers THREE_THREADS = new Workers(3, Progress.NONE);

  @Test
  void bytesAndPixelsAreIndependentOfThreadCount() throws IOException {
    Random random = new Random(1);
    for (int iteration = 0; iteration < 8; iteration++) {
      Picture source =
          SyntheticScenes.createScene(SyntheticScenes.createRandomLayout(random, 260), random);
      TransformStream serial = encode(source, iteration, Workers.SERIAL);
      assertArrayEquals(
          serial.tiles().toArray(), encode(source, iteration, THREE_THREADS).tiles().toArray());
      Picture decoded = SyntheticScenes.decode(serial, source.layout(), Workers.SERIAL);
      assertEquals(
          0,
          SyntheticScenes.computeRmse(
              decoded, SyntheticScenes.decode(serial, source.layout(), THREE_THREADS)));
      assertTrue(SyntheticScenes.computeRmse(source, decoded) < 12);
    }
  }

  @Test
  void regionDecodeMatchesFullDecode() throws IOException {
    Random random = new Random(2);
    for (int iteration = 0; iteration < 6; iteration++) {
      SampleLayout layout = SyntheticScenes.createRandomLayout(random, 300);
      TransformStream stream =
          encode(SyntheticScenes.createScene(layout, random), iteration, Workers.SERIAL);
      Picture full = SyntheticScenes.decode(stream, layout, Workers.SERIAL);
      TransformDecoder decoder =
          new TransformDecoder(SyntheticScenes.loadModel(), layout, stream.header());
      for (int i = 0; i < 25; i++) {
        Region region =
            new Region(
                    random.nextInt(layout.width()),
                    random.nextInt(layout.height()),
                    1 + random.nextInt(70),
                    1 + random.nextInt(70))
                .intersect(layout.bounds());
        Picture partial = new Picture(layout);
        decoder.decode(
            stream.tiles()::get, region, partial, i % 2 == 0 ? THREE_THREADS : Workers.SERIAL);
        assertEquals(
            0,
            SyntheticScenes.computeRmse(
                Picture.copyOf(full, region), Picture.copyOf(partial, region)),
            region + " of " + layout);
      }
    }
  }

  @Test
  void skipsMissingTileAndWritesOtherPixelsOnce() throws IOException {
    SampleLayout layout = new SampleLayout(190, 190, Colours.RGB, 8, false);
    Picture source = SyntheticScenes.createScene(layout, new Random(3));
    TransformStream stream = encode(source, 0, Workers.SERIAL);
    int[][] writeCounts = new int[190][190];
    new TransformDecoder(SyntheticScenes.loadModel(), layout, stream.header())
        .decode(
            tile -> tile == 4 ? null : stream.tiles().get(tile),
            layout.bounds(),
            (x, y, count, plane, rows) -> {
              for (int i = 0; i < count; i++) {
                writeCounts[y][x + i]++;
              }
            },
            THREE_THREADS);
    for (int y = 0; y < 190; y++) {
      for (int x = 0; x < 190; x++) {
        assertEquals(x / 64 == 1 && y / 64 == 1 ? 0 : 1, writeCounts[y][x], x + ", " + y);
      }
    }
  }

  @Test
  void tileFailureReleasesWaitingThreads() throws IOException {
    SampleLayout layout = new SampleLayout(190, 190, Colours.GREY, 8, false);
    TransformStream stream =
        encode(SyntheticScenes.createScene(layout, new Random(4)), 0, Workers.SERIAL);
    TransformDecoder decoder =
        new TransformDecoder(SyntheticScenes.loadModel(), layout, stream.header());
    IOException thrown =
        assertThrows(
            IOException.class,
            () ->
                decoder.decode(
                    tile -> {
                      if (tile == 1) {
                        throw new IOException("damaged");
                      }
                      return stream.tiles().get(tile);
                    },
                    layout.bounds(),
                    new Picture(layout),
                    THREE_THREADS));
    assertEquals("damaged", thrown.getMessage());
  }

  private static TransformStream encode(Picture source, int iteration, Workers workers)
      throws IOException {
    CodingParameters preset =
        iteration % 2 == 0
            ? CodingParameters.createOrthonormal(iteration)
            : CodingParameters.createVisual();
    CodingParameters parameters = preset.withFilters(iteration % 4 != 1, iteration % 4 != 3);
    TransformHeader header =
        new TransformHeader(parameters, TransformHeader.toStepIndex(12), 1 + iteration / 4);
    return TransformEncoder.encodeLayer(
        SyntheticScenes.loadModel(),
        source,
        header,
        TransformSearchConfig.of(iteration % 3 == 0 ? 4 : 1),
        workers);
  }
}
