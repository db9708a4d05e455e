package org.spdi.convert.internal.format;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.spdi.convert.internal.format.FormatAssertions.LINEAR_PROFILE;
import static org.spdi.convert.internal.format.FormatAssertions.assertRejected;
import static org.spdi.convert.internal.format.FormatAssertions.assertReported;
import static org.spdi.convert.internal.format.FormatAssertions.createNoise;
import static org.spdi.convert.internal.format.FormatAssertions.encodeLittleEndian;
import static org.spdi.convert.internal.format.FormatAssertions.getSamples;
import static org.spdi.convert.internal.format.FormatAssertions.openFile;
import static org.spdi.convert.internal.format.FormatAssertions.readPage;
import static org.spdi.convert.internal.format.FormatAssertions.readSamples;
import static org.spdi.convert.internal.format.FormatAssertions.toBytes;
import static org.spdi.convert.internal.format.FormatAssertions.toText;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.spdi.codec.Metadata;
import org.spdi.codec.picture.SampleLayout.Colours;
import org.spdi.convert.internal.page.Page;
import org.spdi.convert.internal.page.PixelConversions;

class GifFileTest {
  private static final String PALETTE = "\12\12\12\24\24\24\36\36\36\50\50\50";

  @ParameterizedTest
  @CsvSource({"1,0", "2,01", "3,021", "4,0213"})
  void deinterlacesShortImage(int height, String storedRows) throws IOException {
    int[] expected = IntStream.range(0, height).map(y -> 10 + 10 * y).toArray();
    assertArrayEquals(
        expected, readSamples(createGif(height, createImage(height, 0x40, storedRows))));
  }

  @Test
  void decodesDataThatOverflowsTheLzwDictionary() throws IOException {
    Page gray =
        PixelConversions.mapRows(
            createNoise(150, 100),
            Colours.GREY,
            8,
            false,
            (from, to) -> Arrays.setAll(to[0], x -> from[0][x] & 0xe0));
    assertArrayEquals(getSamples(gray), readSamples(toText(Format.GIF.writePage(gray))));
  }

  @Test
  void rejectsImageDataThatEndsEarly() {
    assertRejected("after 2 of 3 pixels", createGif(3, createImage(3, 0, "01")));
  }

  @Test
  void appliesTransparentIndexPastThePalette() throws IOException {
    String gif = createGif(2, "!\371\4\1\0\0\5\0" + createImage(2, 0, "05"));
    assertArrayEquals(new int[] {10, 255, 0, 0}, readSamples(gif));
  }

  @Test
  void readsStillImageWithoutTrailer() throws IOException {
    String gif = createGif(1, createImage(1, 0, "1"));
    assertArrayEquals(new int[] {20}, readSamples(gif.substring(0, gif.length() - 1)));
  }

  @Test
  void rejectsAnimationWithoutTrailer() {
    String gif = createGif(1, createImage(1, 0, "1").repeat(2));
    assertRejected("EOFException", gif.substring(0, gif.length() - 1));
  }

  @Test
  void countsFramesAfterStrayZero() throws IOException {
    assertEquals(2, openFile(createGif(1, (createImage(1, 0, "1") + "\0").repeat(2))).count());
  }

  @Test
  void readsProfile() throws IOException {
    String profile = LINEAR_PROFILE.replaceAll("(?s).", "\1$0");
    String gif = createGif(1, "!\377\13ICCRGBG1012" + profile + "\0" + createImage(1, 0, "1"));
    assertArrayEquals(toBytes(LINEAR_PROFILE), readPage(gif).metadata().icc());
  }

  @Test
  void roundTripsXmpAndComments() throws IOException {
    byte[] xmp = toBytes("<x>" + "title".repeat(99) + "</x>");
    List<Metadata.Text> text = List.of(Comments.toText(toBytes("caf\351".repeat(99))));
    Page page = createNoise(2, 2).withMetadata(Metadata.NONE.withXmp(xmp).withText(text));
    Metadata actual = readPage(toText(Format.GIF.writePage(page))).metadata();
    assertArrayEquals(xmp, actual.xmp());
    assertEquals(text, actual.text());
  }

  @Test
  void reportsUnknownApplicationExtension() throws IOException {
    assertReported(
        "C2PA_GIF", createGif(1, "!\377\13C2PA_GIF\1\0\0\1x\0" + createImage(1, 0, "1")));
  }

  @Test
  void readsPixelAspectRatio() throws IOException {
    StringBuilder gif = new StringBuilder(createGif(1, createImage(1, 0, "1")));
    gif.setCharAt(12, (char) (2 * 64 - 15));
    assertEquals(
        new Metadata.Density(64, 128, false), readPage(gif.toString()).metadata().density());
  }

  @Test
  void rejectsOutputWiderThanTheHeaderAllows() {
    IOException error =
        assertThrows(IOException.class, () -> Format.GIF.writePage(createNoise(65536, 1)));
    assertEquals("GIF width and height must be <= 65535, got 65536x1", error.getMessage());
  }

  private static String createGif(int height, String blocks) {
    return "GIF89a" + encodeLittleEndian(2, 1, height) + "\201\0\0" + PALETTE + blocks + ";";
  }

  // The image is one pixel wide. A code size of 7 makes each code one byte.
  private static String createImage(int height, int flags, String indices) {
    String codes =
        "\200" + encodeLittleEndian(1, indices.chars().mapToLong(c -> c - '0').toArray()) + "\201";
    return ","
        + encodeLittleEndian(2, 0, 0, 1, height)
        + (char) flags
        + "\7"
        + (char) codes.length()
        + codes
        + "\0";
  }
}
