package org.spdi.convert.internal.format;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.spdi.convert.internal.format.FormatAssertions.assertRejected;
import static org.spdi.convert.internal.format.FormatAssertions.assertReported;
import static org.spdi.convert.internal.format.FormatAssertions.getSamples;
import static org.spdi.convert.internal.format.FormatAssertions.readPage;
import static org.spdi.convert.internal.format.FormatAssertions.readSamples;

import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.spdi.codec.picture.SampleLayout.Colours;
import org.spdi.convert.internal.page.Page;

class PnmFileTest {
  @ParameterizedTest
  @ValueSource(
      strings = {"P5 2 1 255# comment\npq", "P5# comment\n2 1 255\npq", "P5\r\n2 1\r\n255\r\npq"})
  void findsStartOfRaster(String pgm) throws IOException {
    assertArrayEquals(new int[] {'p', 'q'}, readSamples(pgm));
  }

  @Test
  void readsRasterThatStartsWithWhiteSpaceAndHash() throws IOException {
    assertArrayEquals(new int[] {'\n', '#'}, readSamples("P5 2 1 255\r\n#"));
  }

  @Test
  void keepsCommentLinesAsOneEntry() throws IOException {
    assertEquals(
        "one\ntwo", readPage("P2\n# one\n#two\n1 1 255 7").metadata().text().get(0).value());
  }

  @Test
  void readsCmykPam() throws IOException {
    Page page = readPage(createPam("CMYK"));
    assertEquals(Colours.CMYK, page.layout().colours());
    assertArrayEquals(new int[] {1, 2, 3, 4}, getSamples(page));
  }

  @ParameterizedTest
  @ValueSource(strings = {"RGB", "YCBCR_ALPHA", "RGB DEPTH"})
  void rejectsTupleTypeThatDoesNotExplainThePlanes(String tupleType) {
    assertRejected("TUPLTYPE '" + tupleType + "' and DEPTH 4", createPam(tupleType));
  }

  @ParameterizedTest
  @CsvSource({"P2 1 1 100 101,<= maxval 100", "P2 1 1 100 -1,got '-1'", "P1 1 1 2,got byte 50"})
  void rejectsSampleOutOfRange(String pnm, String expected) {
    assertRejected(expected, pnm);
  }

  @Test
  void reportsTrailer() throws IOException {
    assertReported("4 bytes after", "P5 1 1 255\nxPost");
  }

  private static String createPam(String tupleType) {
    return "P7\nWIDTH 1\nHEIGHT 1\nDEPTH 4\nMAXVAL 255\nTUPLTYPE "
        + tupleType
        + "\nENDHDR\n\1\2\3\4";
  }
}
