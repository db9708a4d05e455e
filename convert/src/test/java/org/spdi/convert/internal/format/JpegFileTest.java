package org.spdi.convert.internal.format;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.spdi.convert.internal.format.FormatAssertions.assertNothingReported;
import static org.spdi.convert.internal.format.FormatAssertions.assertRejected;
import static org.spdi.convert.internal.format.FormatAssertions.assertReported;
import static org.spdi.convert.internal.format.FormatAssertions.createNoise;
import static org.spdi.convert.internal.format.FormatAssertions.getSamples;
import static org.spdi.convert.internal.format.FormatAssertions.readPage;
import static org.spdi.convert.internal.format.FormatAssertions.readSamples;
import static org.spdi.convert.internal.format.FormatAssertions.toBytes;
import static org.spdi.convert.internal.format.FormatAssertions.toText;

import java.io.IOException;
import java.util.HexFormat;
import javax.imageio.IIOImage;
import javax.imageio.ImageWriteParam;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.spdi.codec.Metadata;
import org.spdi.convert.internal.page.Page;
import org.spdi.convert.internal.page.Profiles;

class JpegFileTest {
  private static final String EOI = "\377\331";
  private static final int JFIF_END = 20;

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void readsCompleteScansWithoutEoi(boolean progressive) throws IOException {
    String jpeg = createJpeg(progressive);
    assertArrayEquals(readSamples(jpeg), readSamples(removeEoi(jpeg)));
    assertNothingReported(removeEoi(jpeg));
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void readsAndReportsTrailerInPlaceOfEoi(boolean progressive) throws IOException {
    String jpeg = createJpeg(progressive);
    String panorama = removeEoi(jpeg) + "ab\377\304\177\177\377\300SEFT";
    assertArrayEquals(readSamples(jpeg), readSamples(panorama));
    assertReported("12 bytes after the JPEG image", panorama);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void rejectsEveryTruncationOfTheScans(boolean progressive) throws IOException {
    String jpeg = removeEoi(createJpeg(progressive));
    for (int length = 3; length < jpeg.length(); length++) {
      assertRejected("EOFException", jpeg.substring(0, length));
    }
  }

  @Test
  void rejectsIncompleteScanAfterHarmlessStrayBytes() throws IOException {
    String jpeg = insertAfterJfif("stray");
    assertRejected("before its last block", jpeg.substring(0, jpeg.length() - 40) + EOI);
  }

  @Test
  void readsAndReportsStrayBytesBeforeEoi() throws IOException {
    String jpeg = removeEoi(createJpeg(false)) + "stray bytes" + EOI;
    assertArrayEquals(readSamples(createJpeg(false)), readSamples(jpeg));
    assertReported("stray bytes", jpeg);
  }

  @Test
  void suppliesDefaultHuffmanTables() throws IOException {
    String jpeg = createJpeg(false);
    String motionJpeg =
        jpeg.substring(0, jpeg.indexOf("\377\304")) + jpeg.substring(jpeg.indexOf("\377\332"));
    assertArrayEquals(readSamples(jpeg), readSamples(motionJpeg));
  }

  // Two gray blocks, each with a DC difference of 0 and no AC coefficients.
  @Test
  void requiresRestartMarkersInSequence() throws IOException {
    String header =
        "\377\330"
            + createSegment(0xdb, "\0" + "\1".repeat(64))
            + createSegment(0xc0, "\10\0\1\0\11\1\1\21\0")
            + createSegment(0xdd, "\0\1")
            + createSegment(0xda, "\1\1\0\0\77\0");
    assertEquals(128, readSamples(header + "+\377\320+" + EOI)[8]);
    assertRejected("lacks marker RST0", header + "+\377\321+" + EOI);
  }

  // The first sample is predicted as 128, and both differences are +1: code 0 and one bit of 1.
  @Test
  void readsLosslessProcess() throws IOException {
    String jpeg =
        "\377\330"
            + createSegment(0xc3, "\10\0\1\0\2\1\1\21\0")
            + createSegment(0xc4, "\0\1\1" + "\0".repeat(14) + "\1\0")
            + createSegment(0xda, "\1\1\0\1\0\0");
    assertArrayEquals(new int[] {129, 130}, readSamples(jpeg + "\137" + EOI));
  }

  @ParameterizedTest
  @CsvSource({"193,12,12-bit JPEG", "197,8,hierarchical", "247,8,JPEG-LS"})
  void rejectsUnsupportedProcessByName(int marker, int precision, String expected) {
    assertRejected(
        expected, "\377\330" + createSegment(marker, (char) precision + "\0\1\0\1\1\1\21\0"));
  }

  @ParameterizedTest
  @CsvSource({"235,JP1,C2PA", "226,MPF,MPF", "236,Ducky,APP12 segment (Ducky)", "224,JFXX,JFXX"})
  void reportsSegmentThatIsNotCarriedOver(int marker, String identifier, String expected)
      throws IOException {
    assertReported(expected, insertAfterJfif(createSegment(marker, identifier + "\0data")));
  }

  @Test
  void reportsShortTrailer() throws IOException {
    assertReported("4 bytes after", createJpeg(false) + "note");
  }

  @Test
  void ignoresPaddingAfterEoi() throws IOException {
    assertNothingReported(createJpeg(false) + "\0".repeat(5000));
  }

  @Test
  void readsCommentAfterLastScan() throws IOException {
    String jpeg = removeEoi(createJpeg(false)) + createSegment(0xfe, "late") + EOI;
    assertEquals("late", readPage(jpeg).metadata().text().get(0).value());
  }

  @Test
  void keepsCommentBytesThatAreNotUtf8() throws IOException {
    String comment = createSegment(0xfe, "caf\351");
    assertTrue(toText(Format.JPEG.writePage(readPage(insertAfterJfif(comment)))).contains(comment));
  }

  @Test
  void roundTripsExifOfTwoSegments() throws IOException {
    byte[] exif = toBytes("MM\0*\0\0\0\10\0\0\0\0\0\0" + "e".repeat(70_000));
    assertArrayEquals(exif, roundTripMetadata(Metadata.NONE.withExif(exif)).exif());
  }

  @Test
  void roundTripsIptc() throws IOException {
    byte[] iptc = toBytes("\34\2\31\0\3cup");
    assertArrayEquals(iptc, roundTripMetadata(Metadata.NONE.withIptc(iptc)).iptc());
  }

  @Test
  void roundTripsExtendedXmp() throws IOException {
    byte[] packet = toBytes("<x xmpNote:HasExtendedXMP=\"" + "A1".repeat(16) + "\"/>");
    byte[] extended = toBytes("<x>" + "depth".repeat(30_000) + "</x>");
    Metadata metadata = Metadata.NONE.withXmp(packet).withExtendedXmp(extended);
    assertArrayEquals(extended, roundTripMetadata(metadata).extendedXmp());
  }

  @Test
  void writesOversizedXmpAsExtendedXmp() throws IOException {
    byte[] packet = toBytes("<x>" + "history".repeat(10_000) + "</x>");
    assertArrayEquals(packet, roundTripMetadata(Metadata.NONE.withXmp(packet)).extendedXmp());
  }

  // ColorSpace is 65535 and InteropIndex is R03. Adobe RGB 90,160,71 is sRGB 0,161,61.
  @Test
  void appliesAdobeRgbFromExif() throws IOException {
    String exif =
        "4d4d002a00000008"
            + "000187690004000000010000001a00000000"
            + "0002a001000300000001ffff0000a0050004000000010000003800000000"
            + "000100010002000000045230330000000000";
    Metadata metadata = roundTripMetadata(Metadata.NONE.withExif(HexFormat.of().parseHex(exif)));
    Page srgb = Profiles.toSrgb(readPage("P3 1 1 255 90 160 71").withMetadata(metadata));
    int[] expected = {0, 161, 61};
    for (int plane = 0; plane < 3; plane++) {
      assertEquals(expected[plane], getSamples(srgb)[plane], 2);
    }
  }

  private static Metadata roundTripMetadata(Metadata metadata) throws IOException {
    return readPage(toText(Format.JPEG.writePage(createNoise(8, 8).withMetadata(metadata))))
        .metadata();
  }

  private static String createJpeg(boolean progressive) throws IOException {
    IIOImage image = new IIOImage(ImageIoBridge.toImage(createNoise(24, 17)), null, null);
    return toText(
        ImageIoBridge.runWriter(
            ImageIoBridge.createJdkWriter(Format.JPEG),
            (writer, param) -> {
              param.setProgressiveMode(
                  progressive ? ImageWriteParam.MODE_DEFAULT : ImageWriteParam.MODE_DISABLED);
              writer.write(null, image, param);
            }));
  }

  private static String createSegment(int marker, String payload) {
    return "\377" + (char) marker + "\0" + (char) (payload.length() + 2) + payload;
  }

  private static String insertAfterJfif(String bytes) throws IOException {
    return new StringBuilder(createJpeg(false)).insert(JFIF_END, bytes).toString();
  }

  private static String removeEoi(String jpeg) {
    return jpeg.substring(0, jpeg.length() - EOI.length());
  }
}
