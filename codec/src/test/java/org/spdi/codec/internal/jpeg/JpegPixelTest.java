package org.spdi.codec.internal.jpeg;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.spdi.codec.internal.jpeg.JpegTestSupport.createFixture;
import static org.spdi.codec.internal.jpeg.JpegTestSupport.createPhoto;
import static org.spdi.codec.internal.jpeg.JpegTestSupport.decodeRegion;
import static org.spdi.codec.internal.jpeg.JpegTestSupport.encodeFile;
import static org.spdi.codec.internal.jpeg.JpegTestSupport.findBytes;
import static org.spdi.codec.internal.jpeg.JpegTestSupport.parseHex;
import static org.spdi.codec.internal.jpeg.JpegTestSupport.replaceBytes;
import static org.spdi.codec.internal.jpeg.JpegTestSupport.spliceBytes;

import java.awt.image.Raster;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import javax.imageio.stream.MemoryCacheImageInputStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.spdi.codec.internal.bitstream.TileDataSource;
import org.spdi.codec.internal.jpeg.model.JpegModel;
import org.spdi.codec.internal.task.Workers;
import org.spdi.codec.picture.Region;
import org.spdi.codec.picture.UnsupportedFormatException;

/** Compares pixels with those of the JDK's reader, which is libjpeg. */
class JpegPixelTest {
  private static final int MAX_LENGTH = JpegLayerDecoder.MAX_FILE_LENGTH;

  private static byte[] twoStripFile;
  private static JpegLayer twoStripLayer;

  @BeforeAll
  static void encodeTwoStrips() throws IOException {
    twoStripFile = createPhoto(801, 729, 0.3f, false);
    twoStripLayer = encodeFile(twoStripFile);
  }

  private static Raster readReference(byte[] file) throws IOException {
    return ImageIO.read(new ByteArrayInputStream(file)).getRaster();
  }

  private static int[] getSamples(Raster raster, Region region) {
    return raster.getPixels(region.x(), region.y(), region.width(), region.height(), (int[]) null);
  }

  private static void assertMatchesReference(byte[] file, JpegLayer layer) throws IOException {
    Raster expected = readReference(file);
    Region bounds = new Region(0, 0, expected.getWidth(), expected.getHeight());
    assertArrayEquals(
        getSamples(expected, bounds), decodeRegion(layer.openDecoder(MAX_LENGTH), bounds));
  }

  @ParameterizedTest
  @CsvSource({
    "83, 0x11, -1",
    "83, 0x21, -1",
    "83, 0x22, -1",
    "83, 0x41, -1",
    "83, 0x32, -1",
    "83, 0x11, 0",
    "1, 0x22, -1",
    "4, 0x22, -1",
    "4, 0x21, -1",
    "5, 0x22, -1",
    "96, 0x22, -1"
  })
  void decodesColorAsLibjpegDoes(int width, int lumaFactors, int adobeTransform)
      throws IOException {
    byte[] file =
        createFixture(
            f -> {
              f.width = width;
              f.factors = new int[] {lumaFactors, 0x11, 0x11};
              f.adobeTransform = adobeTransform;
            });
    // JFIF stops the JDK from guessing RGB where there is no subsampling.
    if (adobeTransform < 0) {
      file = spliceBytes(file, 2, 0, parseHex("ffe000104a46494600010100000100010000"));
    }
    assertMatchesReference(file, encodeFile(file));
  }

  @Test
  void decodesGrayAsLibjpegDoes() throws IOException {
    byte[] file = createFixture(f -> f.factors = new int[] {0x22});
    assertMatchesReference(file, encodeFile(file));
  }

  @Test
  void decodesProgressiveFileAsLibjpegDoes() throws IOException {
    byte[] file = createPhoto(120, 90, 0.9f, true);
    assertMatchesReference(file, encodeFile(file));
  }

  @Test
  void resynchronizesAfterDamagedIntervalAsLibjpegDoes() throws IOException {
    byte[] file = replaceBytes(createFixture(f -> f.restartInterval = 2), "ffd2", "ffd3");
    assertMatchesReference(file, encodeFile(file));
  }

  @Test
  void decodesTruncatedFileWithRestartsAsLibjpegDoes() throws IOException {
    byte[] whole = createFixture(f -> f.restartInterval = 2);
    byte[] file = Arrays.copyOf(whole, findBytes(whole, "ffd6") - 5);
    assertMatchesReference(spliceBytes(file, file.length, 0, parseHex("ffd9")), encodeFile(file));
  }

  @Test
  void decodesStoredFile() throws IOException {
    assertMatchesReference(twoStripFile, JpegLayer.ofStored(twoStripFile));
  }

  @Test
  void invertsCmykSoThatZeroIsNoInk() throws IOException {
    byte[] file = createFixture(f -> f.factors = new int[] {0x11, 0x11, 0x11, 0x11});
    ImageReader reader = ImageIO.getImageReadersByFormatName("jpeg").next();
    reader.setInput(new MemoryCacheImageInputStream(new ByteArrayInputStream(file)));
    Region bounds = new Region(0, 0, 83, 61);
    int[] stored = getSamples(reader.readRaster(0, null), bounds);
    assertArrayEquals(
        Arrays.stream(stored).map(sample -> 255 - sample).toArray(),
        decodeRegion(encodeFile(file).openDecoder(MAX_LENGTH), bounds));
  }

  @ParameterizedTest
  @CsvSource({
    "0, 0, 801, 729, '[0, 1, 2]'",
    "15, 15, 18, 352, '[0, 1]'",
    "16, 367, 1, 1, '[0, 1, 2]'",
    "31, 368, 2, 1, '[0, 1, 2]'",
    "783, 369, 18, 360, '[0, 2]'"
  })
  void decodesRegionFromOnlyTheChunksThatItNeeds(
      int x, int y, int width, int height, String expectedChunks) throws IOException {
    Set<Integer> readChunks = new ConcurrentSkipListSet<>();
    TileDataSource chunks =
        index -> {
          readChunks.add(index);
          return twoStripLayer.readTile(index);
        };
    JpegLayerDecoder decoder =
        JpegLayerDecoder.open(JpegModel.FAST, twoStripLayer.header(), 4, chunks, MAX_LENGTH);
    Region region = new Region(x, y, width, height);
    assertArrayEquals(
        getSamples(readReference(twoStripFile), region), decodeRegion(decoder, region));
    assertEquals(expectedChunks, readChunks.toString());
  }

  @Test
  void missingStripIsGray() throws IOException {
    TileDataSource chunks = index -> index == 2 ? null : twoStripLayer.readTile(index);
    JpegLayerDecoder decoder =
        JpegLayerDecoder.open(JpegModel.FAST, twoStripLayer.header(), 4, chunks, MAX_LENGTH);
    assertArrayEquals(new int[] {128, 128, 128}, decodeRegion(decoder, new Region(9, 700, 1, 1)));
  }

  @Test
  void namesFrameTypeThatHasNoPixelDecoder() throws IOException {
    JpegLayerDecoder decoder =
        encodeFile(replaceBytes(twoStripFile, "ffc0", "ffc9")).openDecoder(MAX_LENGTH);
    Exception error =
        assertThrows(UnsupportedFormatException.class, () -> decoder.readFrame(Workers.SERIAL));
    assertTrue(error.getMessage().contains("SOF9"), error.getMessage());
  }
}
