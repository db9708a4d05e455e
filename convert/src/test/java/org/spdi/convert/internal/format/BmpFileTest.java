package org.spdi.convert.internal.format;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.spdi.convert.internal.format.FormatAssertions.LINEAR_PROFILE;
import static org.spdi.convert.internal.format.FormatAssertions.assertNothingReported;
import static org.spdi.convert.internal.format.FormatAssertions.assertRejected;
import static org.spdi.convert.internal.format.FormatAssertions.assertReported;
import static org.spdi.convert.internal.format.FormatAssertions.createNoise;
import static org.spdi.convert.internal.format.FormatAssertions.encodeLittleEndian;
import static org.spdi.convert.internal.format.FormatAssertions.readPage;
import static org.spdi.convert.internal.format.FormatAssertions.readSamples;
import static org.spdi.convert.internal.format.FormatAssertions.toBytes;
import static org.spdi.convert.internal.format.FormatAssertions.toText;

import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.spdi.codec.Metadata;

class BmpFileTest {
  private static final String PALETTE = "\12\12\12\0\24\24\24\0\36\36\36\0";
  private static final String ARGB_MASKS =
      encodeLittleEndian(4, 0xff0000, 0xff00, 0xff, 0xff000000L);

  @Test
  void ignoresZeroMasksOfUncompressedV5() throws IOException {
    String bmp = createBmp(1, 1, 32, BmpHeader.BI_RGB, "\0".repeat(84), "", "\1\2\3\377");
    assertArrayEquals(new int[] {3, 2, 1}, readSamples(bmp));
  }

  @Test
  void readsAlphaMask() throws IOException {
    String bmp = createBmp(1, 1, 32, BmpHeader.BI_BITFIELDS, ARGB_MASKS, "", "\1\2\3\4");
    assertArrayEquals(new int[] {3, 2, 1, 4}, readSamples(bmp));
  }

  @Test
  void keepsColorsUnderAlphaThatIsZeroEverywhere() throws IOException {
    String bmp = createBmp(1, 1, 32, BmpHeader.BI_BITFIELDS, ARGB_MASKS, "", "\1\2\3\0");
    assertArrayEquals(new int[] {3, 2, 1}, readSamples(bmp));
    assertReported("alpha channel that is 0", bmp);
  }

  @Test
  void reportsUndeclaredAlpha() throws IOException {
    assertReported("possibly alpha", createBmp(2, 1, 32, BmpHeader.BI_RGB, "", "", "rgb\1rgb\2"));
  }

  @Test
  void scalesFiveAndSixBitFields() throws IOException {
    String masks = encodeLittleEndian(4, 0xf800, 0x7e0, 0x1f);
    String pixel = encodeLittleEndian(4, 31 << 11 | 32 << 5 | 3);
    String bmp = createBmp(1, 1, 16, BmpHeader.BI_BITFIELDS, "", masks, pixel);
    assertArrayEquals(new int[] {255, 130, 25}, readSamples(bmp));
  }

  @Test
  void rejectsBitFieldsWithoutMasks() {
    assertRejected("no masks", createBmp(8, 1, 16, BmpHeader.BI_BITFIELDS, "", "", "x".repeat(16)));
  }

  @ParameterizedTest
  @CsvSource({"2,30,20", "-2,20,30"})
  void ordersRowsBySignOfHeight(int height, int top, int bottom) throws IOException {
    String bmp = createBmp(1, height, 2, BmpHeader.BI_RGB, "", PALETTE, "\100\0\0\0\200\0\0\0");
    assertArrayEquals(new int[] {top, bottom}, readSamples(bmp));
  }

  // An encoded run, an end of line, a delta, an absolute run, and the end of the bitmap.
  @Test
  void decodesEveryRle4Command() throws IOException {
    String runs = "\4\22" + "\0\0" + "\0\2\1\0" + "\0\3\41\40" + "\0\1";
    String bmp = createBmp(4, 2, 4, BmpHeader.BI_RLE4, "", PALETTE, runs);
    assertArrayEquals(new int[] {10, 30, 20, 30, 20, 30, 20, 30}, readSamples(bmp));
    assertNothingReported(bmp);
  }

  @Test
  void rejectsTruncatedRuns() {
    assertRejected("EOFException", createBmp(4, 2, 8, BmpHeader.BI_RLE8, "", PALETTE, "\4\1\0\0"));
  }

  @Test
  void readsEmbeddedProfile() throws IOException {
    String fields =
        "\0".repeat(16)
            + "DEBM"
            + "\0".repeat(52)
            + encodeLittleEndian(4, 128, LINEAR_PROFILE.length(), 0);
    String bmp = createBmp(1, 1, 24, BmpHeader.BI_RGB, fields, "", "rgb\0" + LINEAR_PROFILE);
    assertArrayEquals(toBytes(LINEAR_PROFILE), readPage(bmp).metadata().icc());
    assertNothingReported(bmp);
  }

  @Test
  void reportsLinkedProfile() throws IOException {
    String fields = "\0".repeat(16) + "KNIL" + "\0".repeat(64);
    assertReported(
        "linked BMP profile", createBmp(1, 1, 24, BmpHeader.BI_RGB, fields, "", "rgb\0"));
  }

  @Test
  void readsCalibratedRgb() throws IOException {
    String fields =
        "\0".repeat(20)
            + encodeLittleEndian(4, 64, 33, 3, 21, 71, 8, 15, 6, 79, 2 << 16, 2 << 16, 2 << 16);
    assertEquals(
        new Metadata.Gamma(50000, List.of(31270, 32900, 64000, 33000, 21000, 71000, 15000, 6000)),
        readPage(createBmp(1, 1, 24, BmpHeader.BI_RGB, fields, "", "rgb\0")).metadata().gamma());
  }

  @Test
  void readsEmbeddedPng() throws IOException {
    String png = toText(Format.PNG.writePage(createNoise(3, 2)));
    assertArrayEquals(
        readSamples(png), readSamples(createBmp(3, 2, 0, BmpHeader.BI_PNG, "", "", png)));
  }

  @Test
  void rejectsUnsupportedDepthByName() {
    assertRejected("64 bits per pixel", createBmp(1, 1, 64, BmpHeader.BI_RGB, "", "", "rrggbbaa"));
  }

  /**
   * {@code fields} extends the 40-byte header, and {@code table} lies between it and the pixels.
   */
  private static String createBmp(
      int width,
      int height,
      int bitCount,
      int compression,
      String fields,
      String table,
      String pixels) {
    int offset = 54 + fields.length() + table.length();
    return "BM"
        + encodeLittleEndian(
            4, offset + pixels.length(), 0, offset, 40 + fields.length(), width, height)
        + encodeLittleEndian(2, 1, bitCount)
        + encodeLittleEndian(4, compression, 0, 0, 0, 0, 0)
        + fields
        + table
        + pixels;
  }
}
