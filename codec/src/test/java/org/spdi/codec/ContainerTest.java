package org.spdi.codec;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.spdi.codec.TestPictures.assertSamePicture;
import static org.spdi.codec.TestPictures.createLosslessOptions;
import static org.spdi.codec.TestPictures.createRgb;
import static org.spdi.codec.TestPictures.createWaves;
import static org.spdi.codec.TestPictures.decodePicture;
import static org.spdi.codec.TestPictures.encodePicture;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.spdi.codec.internal.bitstream.FieldReader;
import org.spdi.codec.internal.bitstream.FieldWriter;
import org.spdi.codec.internal.pixel.SampleSinks;
import org.spdi.codec.picture.ByteSource;
import org.spdi.codec.picture.FormatException;
import org.spdi.codec.picture.Palette;
import org.spdi.codec.picture.Picture;
import org.spdi.codec.picture.Region;
import org.spdi.codec.picture.SampleLayout;
import org.spdi.codec.picture.SampleLayout.Colours;

class ContainerTest {
  @Test
  void varintRoundTrips() throws IOException {
    for (int value : new int[] {0, 191, 192, 12479, 12480, 1 << 20, Integer.MAX_VALUE}) {
      FieldReader reader =
          new FieldReader(new FieldWriter().writeVarint(value).toBytes(), "a test");
      assertEquals(value, reader.readVarint());
      assertEquals(0, reader.getRemaining());
    }
  }

  @Test
  void everyLayoutRoundTrips() throws IOException {
    for (Colours colors : Colours.values()) {
      for (int depth : new int[] {1, 5, 8, 16}) {
        for (boolean alpha : new boolean[] {false, true}) {
          Picture picture =
              createWaves(
                  new SampleLayout(19, 11, colors, depth, alpha && colors != Colours.PALETTE));
          Palette palette =
              colors == Colours.PALETTE ? new Palette(new int[] {alpha ? -1 : 5, -9}) : null;
          EncodedImage image =
              SpdiEncoder.encode(picture, palette, Metadata.NONE, createLosslessOptions());
          SpdiDecoder decoder = SpdiDecoder.open(image.toByteArray());
          assertSamePicture(picture, decoder.decode());
          assertEquals(palette, decoder.palette());
          assertEquals(image.length(), decoder.info().length());
        }
      }
    }
  }

  @Test
  void rejectsIndexedLayoutWithAlphaPlane() {
    Picture picture = createWaves(new SampleLayout(19, 11, Colours.PALETTE, 1, true));
    Palette palette = new Palette(new int[2]);
    assertThrows(
        IllegalArgumentException.class,
        () -> SpdiEncoder.encode(picture, palette, Metadata.NONE, createLosslessOptions()));
  }

  @Test
  void storesOpaqueGrayRgbaAsOnePlane() throws IOException {
    Picture gray = createWaves(new SampleLayout(40, 30, Colours.GREY, 8, false));
    Picture rgba = new Picture(gray.layout().withPlanes(Colours.RGB, true));
    SampleSinks.fillRegion(rgba, rgba.layout().bounds(), 3, 1, 255);
    SpdiDecoder.open(encodePicture(gray, createLosslessOptions()))
        .decode(gray.layout().bounds(), SampleSinks.expandGrayToRgb(rgba));
    byte[] file = encodePicture(rgba, createLosslessOptions());
    assertEquals(encodePicture(gray, createLosslessOptions()).length, file.length);
    assertSamePicture(rgba, decodePicture(file));
  }

  @Test
  void metadataRoundTrips() throws IOException {
    Metadata metadata =
        Metadata.NONE
            .withIcc(new byte[] {1})
            .withExif(new byte[20_000])
            .withXmp(new byte[0])
            .withCicp(new Metadata.Cicp(12, 13))
            .withDensity(new Metadata.Density(72, 300.5f, true))
            .withText(List.of(new Metadata.Text("Títle", "日本\0", "ja")));
    byte[] file =
        SpdiEncoder.encode(createRgb(8, 8), null, metadata, createLosslessOptions()).toByteArray();
    SpdiDecoder decoder = SpdiDecoder.open(file);
    Metadata actual = decoder.metadata();
    assertArrayEquals(metadata.icc(), actual.icc());
    assertArrayEquals(metadata.exif(), actual.exif());
    assertArrayEquals(metadata.xmp(), actual.xmp());
    assertEquals(metadata.cicp(), actual.cicp());
    assertEquals(metadata.density(), actual.density());
    assertEquals(metadata.text(), actual.text());
  }

  @Test
  void sectionSizesSumToTheFileLength() throws IOException {
    Metadata metadata =
        Metadata.NONE.withExif(new byte[20_000]).withCicp(new Metadata.Cicp(12, 13));
    byte[] file =
        SpdiEncoder.encode(createRgb(8, 8), null, metadata, createLosslessOptions()).toByteArray();
    assertEquals(
        file.length,
        SpdiDecoder.open(file).sections().stream().mapToLong(SectionSize::bytes).sum());
  }

  @Test
  void imageLengthLocatesTheNextImage() throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    SpdiEncoder.encode(createRgb(9, 7), createLosslessOptions()).writeTo(out, true);
    SpdiEncoder.encode(createRgb(300, 3), createLosslessOptions()).writeTo(out, false);
    ImageInfo first = SpdiDecoder.open(out.toByteArray()).info();
    SpdiDecoder second =
        SpdiDecoder.open(ByteSource.of(out.toByteArray()), first.length(), new DecodeOptions());
    assertTrue(first.followed());
    assertFalse(second.info().followed());
    assertSamePicture(createRgb(300, 3), second.decode());
  }

  @Test
  void regionDecodeReadsOnlyIntersectingTiles() throws IOException {
    Picture picture = createRgb(4000, 20);
    byte[] file = encodePicture(picture, createLosslessOptions());
    AtomicLong bytesRead = new AtomicLong();
    ByteSource countingSource =
        (position, buffer, offset, length) -> {
          assertTrue(position + length <= file.length, "a read past the end");
          bytesRead.addAndGet(length);
          return ByteSource.of(file).read(position, buffer, offset, length);
        };
    Region region = new Region(3900, 5, 50, 10);
    Picture actual = new Picture(picture.layout().withSize(50, 10));
    SpdiDecoder.open(countingSource, 0, new DecodeOptions().maxPixels(500))
        .decode(region, SampleSinks.withOffset(actual, -3900, -5, 0));
    assertSamePicture(Picture.copyOf(picture, region), actual);
    assertTrue(bytesRead.get() < file.length / 2, bytesRead + " of " + file.length);
  }

  @Test
  void rejectsEveryPrefixAsTruncated() throws IOException {
    byte[] file = encodePicture(createRgb(12, 9), createLosslessOptions());
    for (int length = 0; length < file.length; length++) {
      byte[] prefix = Arrays.copyOf(file, length);
      String message =
          assertThrows(FormatException.class, () -> decodePicture(prefix)).getMessage();
      assertTrue(message.contains("truncated"), message);
    }
  }

  @Test
  void rejectsEverySingleBitError() throws IOException {
    byte[] file = encodePicture(createRgb(12, 9), createLosslessOptions());
    for (int bitIndex = 0; bitIndex < 8 * file.length; bitIndex++) {
      byte[] corrupt = file.clone();
      corrupt[bitIndex / 8] ^= (byte) (1 << (bitIndex % 8));
      assertThrows(FormatException.class, () -> decodePicture(corrupt), "bit " + bitIndex);
    }
  }

  @Test
  void partialReadKeepsIntactTiles() throws IOException {
    Picture picture = createRgb(4000, 20);
    byte[] file = encodePicture(picture, createLosslessOptions());
    file[file.length - 100] ^= 1;
    assertThrows(FormatException.class, () -> decodePicture(file));
    TestPictures.WarningCollector warnings = new TestPictures.WarningCollector();
    Picture partial =
        TestPictures.openDecoder(file, new DecodeOptions().allowPartial(true).listener(warnings))
            .decode();
    Region intact = new Region(0, 0, 2000, 20);
    assertSamePicture(Picture.copyOf(picture, intact), Picture.copyOf(partial, intact));
    assertEquals(1, warnings.messages.size());
    assertTrue(warnings.messages.get(0).contains("checksum of tile"), warnings.messages.get(0));
  }

  @ParameterizedTest
  @CsvSource({"16,12", "37,100", "200,9"})
  void scaledRegionEqualsCropOfFullRender(int width, int height) throws IOException {
    SpdiDecoder decoder =
        SpdiDecoder.open(encodePicture(createRgb(64, 48), createLosslessOptions()));
    Region region = new Region(5, 3, 9, 6);
    Picture actual = new Picture(decoder.info().layout().withSize(9, 6));
    decoder.render(width, height, region, SampleSinks.withOffset(actual, -5, -3, 0));
    assertSamePicture(Picture.copyOf(renderPicture(decoder, width, height), region), actual);
  }

  @ParameterizedTest
  @CsvSource({"16,12", "37,100", "200,9"})
  void scaledRenderKeepsTheMean(int width, int height) throws IOException {
    Picture source = createRgb(64, 48);
    SpdiDecoder decoder = SpdiDecoder.open(encodePicture(source, createLosslessOptions()));
    assertEquals(
        computeGreenMean(source), computeGreenMean(renderPicture(decoder, width, height)), 1);
  }

  private static Picture renderPicture(SpdiDecoder decoder, int width, int height)
      throws IOException {
    Picture picture = new Picture(decoder.info().layout().withSize(width, height));
    decoder.render(width, height, picture.layout().bounds(), picture);
    return picture;
  }

  private static double computeGreenMean(Picture picture) {
    return Arrays.stream(TestPictures.copyPlane(picture, 1)).average().orElseThrow();
  }
}
