package org.spdi.convert.internal.format.tiff;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.spdi.convert.internal.format.tiff.TiffBuilder.createGrayPixel;
import static org.spdi.convert.internal.format.tiff.TiffBuilder.createImage;
import static org.spdi.convert.internal.format.tiff.TiffBuilder.getSamples;

import io.airlift.compress.zstd.ZstdOutputStream;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Iterator;
import java.util.Random;
import java.util.zip.DeflaterOutputStream;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageWriteParam;
import javax.imageio.ImageWriter;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.spdi.codec.picture.Picture;
import org.spdi.codec.picture.SampleLayout;
import org.spdi.codec.picture.SampleLayout.Colours;
import org.spdi.convert.internal.format.Document;
import org.spdi.convert.internal.page.Page;
import org.tukaani.xz.LZMA2Options;
import org.tukaani.xz.XZOutputStream;

class TiffPixelsTest {
  @ParameterizedTest(name = "{0}")
  @CsvSource({
    "associated alpha,      2, 4,  8,   1, 64321980,     199 100 50 128",
    "associated alpha of 0, 1, 2,  8,   1, 0000,         0 0",
    "alpha after a channel, 2, 5,  8, 0 2, f8d149116a,   248 209 73 106",
    "unspecified channel,   2, 4,  8,   0, 01020304,     1 2 3",
    "12-bit WhiteIsZero,    0, 1, 12,   0, bd30,         1068",
    "WhiteIsZero and alpha, 0, 2,  8,   2, 6bff,         148 255",
    "4-bit RGB,             2, 3,  4,   0, daa0,         13 10 10",
    "10-bit RGB,            2, 3, 10,   0, ffc01804,     1023 1 513",
    "CMYK and alpha,        5, 5,  8,   2, 0102030405,   1 2 3 4 5",
    "CIELAB white,          8, 3,  8,   0, ff0000,       255 255 255",
    "ICCLab white,          9, 3,  8,   0, ff8080,       255 255 255",
    "CIELAB lightness,      8, 1,  8,   0, 80,           119",
  })
  void decodesPixelInEveryContainer(
      String name,
      int photometric,
      int samplesPerPixel,
      int depth,
      String extraSamples,
      String strip,
      String expected)
      throws IOException {
    TiffBuilder image =
        createImage(1, 1, photometric, samplesPerPixel, depth, strip)
            .setShorts(
                TiffTag.EXTRA_SAMPLES,
                Arrays.stream(parseInts(extraSamples)).asLongStream().toArray());
    for (ByteOrder order : new ByteOrder[] {ByteOrder.LITTLE_ENDIAN, ByteOrder.BIG_ENDIAN}) {
      for (boolean bigTiff : new boolean[] {false, true}) {
        Page page = TiffFile.openDocument(image.buildFile(order, bigTiff)).readPage(0);
        assertArrayEquals(parseInts(expected), getSamples(page));
        assertEquals(depth, page.layout().depth());
      }
    }
  }

  @Test
  void neutral16BitLabStaysNeutral() throws IOException {
    // L* = 60 has a luminance of 0.28123, which sRGB encodes as 0.56684.
    int[] rgb = createImage(1, 1, 8, 3, 16, "9999 0000 0000").decodeSamples();
    assertSamplesNear(new int[] {37148, 37148, 37148}, rgb, 2);
  }

  @Test
  void labChromaIsSignedAndRelativeToD50() throws IOException {
    // sRGB blue is L* = 29.57, a* = 68.30, b* = -112.03.
    int[] rgb = createImage(1, 1, 8, 3, 16, "b24b 4d44 f88f").decodeSamples();
    assertSamplesNear(new int[] {0, 0, 65535}, rgb, 100);
  }

  @Test
  void keepsLabColorsOutsideSrgb() throws IOException {
    // L* = 50.2, a* = -70 and b* = 0 are 0.0483, 0.2415 and 0.1858 in linear ProPhoto RGB.
    Page page = createImage(1, 1, 8, 3, 8, "80ba00").openDocument().readPage(0);
    assertSamplesNear(new int[] {15959, 34642, 30688}, getSamples(page), 20);
    assertEquals(73470, page.metadata().gamma().chromaticities().get(2));
  }

  @Test
  void reportsClippedLabColors() throws IOException {
    assertTrue(createImage(1, 1, 8, 3, 8, "108080").collectMessages().contains("out-of-gamut"));
  }

  @Test
  void reportsUnspecifiedChannels() throws IOException {
    TiffBuilder image = createImage(1, 1, 1, 2, 8, "0102").setShorts(TiffTag.EXTRA_SAMPLES, 0);
    assertTrue(image.collectMessages().contains("channels other than color and alpha"));
  }

  @Test
  void padsPackedRowsToWholeBytes() throws IOException {
    assertArrayEquals(
        parseInts("3 2 1 0 1 2"), createImage(3, 2, 1, 1, 2, "e4 18").decodeSamples());
  }

  @Test
  void reversesBitsForFillOrder2() throws IOException {
    TiffBuilder image = createImage(3, 1, 1, 1, 1, "03").setShorts(TiffTag.FILL_ORDER, 2);
    assertArrayEquals(parseInts("1 1 0"), image.decodeSamples());
  }

  @Test
  void cropsPlanarTiles() throws IOException {
    TiffBuilder image =
        createImage(3, 1, 1, 2, 8, "")
            .setShorts(TiffTag.EXTRA_SAMPLES, 2)
            .setShorts(TiffTag.PLANAR_CONFIGURATION, 2)
            .setShorts(TiffTag.TILE_WIDTH, 2)
            .setShorts(TiffTag.TILE_LENGTH, 2)
            .setSegments("0102ffff", "03ffffff", "0405ffff", "06ffffff");
    assertArrayEquals(parseInts("1 4 2 5 3 6"), image.decodeSamples());
  }

  @Test
  void expandsSubsampledStudioRangeYCbCr() throws IOException {
    TiffBuilder image =
        createImage(3, 1, 6, 3, 8, "10eb 8080 5100 5af0")
            .setShorts(TiffTag.Y_CB_CR_SUB_SAMPLING, 2, 1)
            .setShorts(TiffTag.REFERENCE_BLACK_WHITE, 16, 235, 128, 240, 128, 240);
    assertSamplesNear(parseInts("0 0 0 255 255 255 255 0 0"), image.decodeSamples(), 1);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 256, 257})
  void readsEightBitColorMapsOfAnyScale(int scale) throws IOException {
    TiffBuilder image =
        createImage(1, 1, 3, 1, 1, "80")
            .setShorts(TiffTag.COLOR_MAP, 0, 255L * scale, 0, 128L * scale, 0, scale);
    assertEquals(0xffff8001, image.openDocument().readPage(0).palette().argb(1));
  }

  @Test
  void keepsSixteenBitColorMapPrecision() throws IOException {
    TiffBuilder image =
        createImage(1, 1, 3, 1, 1, "80").setShorts(TiffTag.COLOR_MAP, 0, 1000, 0, 2001, 0, 3002);
    assertArrayEquals(parseInts("1000 2001 3002"), image.decodeSamples());
  }

  @ParameterizedTest
  @ValueSource(ints = {8, 32946, 34925, 50000})
  void reversesPredictorAfterDecompression(int compression) throws IOException {
    TiffBuilder image =
        createImage(3, 1, 1, 1, 16, "")
            .setShorts(TiffTag.COMPRESSION, compression)
            .setShorts(TiffTag.PREDICTOR, 2)
            .setSegments(compressData(compression, new byte[] {-1, 0, 2, 0, -1, -1}));
    assertArrayEquals(parseInts("255 257 256"), image.decodeSamples());
  }

  @Test
  void acceptsHighCompressionRatio() throws IOException {
    TiffBuilder image =
        createImage(1000, 1000, 1, 1, 8, "")
            .setShorts(TiffTag.COMPRESSION, 8)
            .setSegments(compressData(8, new byte[1_000_000]));
    assertArrayEquals(new int[1_000_000], image.decodeSamples());
  }

  @Test
  void decodesBlankFaxPage() throws IOException {
    // Each 1 bit codes a row that equals the previous one.
    TiffBuilder image =
        createImage(1728, 800, 0, 1, 1, "ff".repeat(100) + "001001")
            .setShorts(TiffTag.COMPRESSION, 4);
    assertEquals(1728 * 800, Arrays.stream(image.decodeSamples()).sum());
  }

  @ParameterizedTest
  @CsvSource({"3, 0001 3543a0", "3, 00 0001 3543a0", "2, 3543a0"})
  void decodesFaxRowThatChangesAtEveryPixel(int compression, String strip) throws IOException {
    // Runs of 0 white, 1 black, 1 white and 1 black pixels. T.4 has fill bits and an EOL first.
    TiffBuilder image =
        createImage(3, 1, 0, 1, 1, strip).setShorts(TiffTag.COMPRESSION, compression);
    assertArrayEquals(parseInts("0 1 0"), image.decodeSamples());
  }

  @Test
  void decodesOldStyleLzw() throws IOException {
    // The 9-bit codes 256, 7, 258 and 257, packed LSB first.
    TiffBuilder image = createImage(3, 1, 1, 1, 8, "000f080c08").setShorts(TiffTag.COMPRESSION, 5);
    assertArrayEquals(parseInts("7 7 7"), image.decodeSamples());
  }

  @ParameterizedTest
  @ValueSource(strings = {"CCITT RLE", "CCITT T.4", "CCITT T.6", "LZW", "PackBits", "JPEG"})
  void matchesJdkWriter(String compression) throws IOException {
    boolean fax = compression.startsWith("CCITT");
    boolean jpeg = compression.equals("JPEG");
    BufferedImage image =
        new BufferedImage(
            101, 90, fax ? BufferedImage.TYPE_BYTE_BINARY : BufferedImage.TYPE_3BYTE_BGR);
    Random random = new Random(1);
    for (int i = 0; i < 101 * 90; i++) {
      image.setRGB(i % 101, i / 101, jpeg ? 0xc06020 + i % 101 / 4 : random.nextInt());
    }
    Page page = TiffFile.openDocument(writeWithJdk(image, compression)).readPage(0);
    int[] expected = image.getRaster().getPixels(0, 0, 101, 90, (int[]) null);
    assertSamplesNear(expected, getSamples(page), jpeg ? 4 : 0);
  }

  @Test
  void decodesOldStyleJpeg() throws IOException {
    BufferedImage source = new BufferedImage(16, 16, BufferedImage.TYPE_3BYTE_BGR);
    int[] pixels = new int[256];
    Arrays.fill(pixels, 0xc06020);
    source.setRGB(0, 0, 16, 16, pixels, 0, 16);
    ByteArrayOutputStream jpeg = new ByteArrayOutputStream();
    ImageIO.write(source, "jpeg", jpeg);
    TiffBuilder image =
        createImage(16, 16, 6, 3, 8, "")
            .setShorts(TiffTag.BITS_PER_SAMPLE, 8, 8, 8)
            .setShorts(TiffTag.COMPRESSION, 6)
            .setShorts(TiffTag.JPEG_INTERCHANGE_FORMAT, 8)
            .setShorts(TiffTag.JPEG_INTERCHANGE_FORMAT_LENGTH, jpeg.size())
            .setSegments(jpeg.toByteArray());
    assertSamplesNear(parseInts("192 96 32"), Arrays.copyOf(image.decodeSamples(), 3), 2);
  }

  @ParameterizedTest
  @CsvSource({
    "SAMPLE_FORMAT, 2, signed",
    "SAMPLE_FORMAT, 3, floating-point",
    "BITS_PER_SAMPLE, 32, 'BitsPerSample must be 1 to 16, got 32'",
    "COMPRESSION, 34712, JPEG 2000",
    "PHOTOMETRIC_INTERPRETATION, 32844, LogL",
    "PHOTOMETRIC_INTERPRETATION, 2, SamplesPerPixel 1",
    "PHOTOMETRIC_INTERPRETATION, 3, ColorMap",
    "IMAGE_DEPTH, 2, ImageDepth 2",
    "IMAGE_WIDTH, 2, 'expected 2 bytes, got 1'",
    "COMPRESSION, 8, strip 0 (DEFLATE)",
    "COMPRESSION, 50000, strip 0 (ZSTANDARD)",
  })
  void rejectsUnreadableLayoutByName(TiffTag tag, int value, String expected) {
    TiffBuilder image = createGrayPixel().setShorts(tag, value);
    String message = assertThrows(IOException.class, image::decodeSamples).getMessage();
    assertTrue(message.contains(expected), message);
  }

  @ParameterizedTest
  @CsvSource({"2, 35", "3, 001350", "4, ff", "4, ff001001"})
  void rejectsFaxDataWithMissingRows(int compression, String strip) {
    TiffBuilder image =
        createImage(64, 100, 0, 1, 1, strip).setShorts(TiffTag.COMPRESSION, compression);
    assertThrows(IOException.class, image::decodeSamples);
  }

  @ParameterizedTest
  @CsvSource({
    "GREY, 1, false",
    "GREY, 4, false",
    "GREY, 8, true",
    "GREY, 16, false",
    "RGB, 8, false",
    "RGB, 16, true",
    "CMYK, 8, false"
  })
  void jdkReadsWrittenSamples(Colours colors, int depth, boolean alpha) throws IOException {
    Picture picture = new Picture(new SampleLayout(5, 3, colors, depth, alpha));
    Random random = new Random(1);
    for (int i = 0; i < 15 * picture.layout().planes(); i++) {
      picture.set(i / 15, i % 5, i % 15 / 5, random.nextInt(1 << depth));
    }
    byte[] file = TiffFile.writeDocument(Document.of(1, index -> Page.of(picture)));
    BufferedImage image = ImageIO.read(new ByteArrayInputStream(file));
    assertArrayEquals(
        getSamples(Page.of(picture)), image.getRaster().getPixels(0, 0, 5, 3, (int[]) null));
  }

  private static byte[] compressData(int compression, byte[] data) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream stream =
        switch (compression) {
          case 34925 -> new XZOutputStream(bytes, new LZMA2Options(0));
          case 50000 -> new ZstdOutputStream(bytes);
          default -> new DeflaterOutputStream(bytes);
        }) {
      stream.write(data);
    }
    return bytes.toByteArray();
  }

  private static byte[] writeWithJdk(BufferedImage image, String compression) throws IOException {
    Iterator<ImageWriter> writers = ImageIO.getImageWritersByFormatName("tiff");
    ImageWriter writer = writers.next();
    while (!writer.getClass().getModule().equals(ImageIO.class.getModule())) {
      writer = writers.next();
    }
    ImageWriteParam param = writer.getDefaultWriteParam();
    param.setCompressionMode(ImageWriteParam.MODE_EXPLICIT);
    param.setCompressionType(compression);
    param.setCompressionQuality(1);
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ImageOutputStream output = new MemoryCacheImageOutputStream(bytes)) {
      writer.setOutput(output);
      writer.write(null, new IIOImage(image, null, null), param);
    }
    return bytes.toByteArray();
  }

  private static void assertSamplesNear(int[] expected, int[] actual, int tolerance) {
    assertArrayEquals(
        Arrays.stream(expected).asDoubleStream().toArray(),
        Arrays.stream(actual).asDoubleStream().toArray(),
        tolerance);
  }

  private static int[] parseInts(String text) {
    return Arrays.stream(text.split(" ")).mapToInt(Integer::parseInt).toArray();
  }
}
