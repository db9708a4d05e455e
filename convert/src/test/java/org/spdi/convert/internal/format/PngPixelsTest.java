package org.spdi.convert.internal.format;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.spdi.convert.internal.format.PngBuilder.GRAY;
import static org.spdi.convert.internal.format.PngBuilder.INDEXED;
import static org.spdi.convert.internal.format.PngBuilder.RGB;
import static org.spdi.convert.internal.format.PngBuilder.RGBA;
import static org.spdi.convert.internal.format.PngBuilder.toBytes;

import java.awt.color.ColorSpace;
import java.awt.color.ICC_Profile;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.spdi.codec.DecodeOptions;
import org.spdi.convert.internal.page.Page;
import org.spdi.convert.internal.page.Profiles;

/** Transparency, frames and color spaces. Expected sRGB values are those of Little CMS. */
class PngPixelsTest {
  private static final byte[] LINEAR_RGB =
      ICC_Profile.getInstance(ColorSpace.CS_LINEAR_RGB).getData();
  private static final byte[] LINEAR_GRAY = ICC_Profile.getInstance(ColorSpace.CS_GRAY).getData();

  private static int[] getPixel(Page page, int x) {
    int[][] rows = new int[page.layout().planes()][1];
    page.samples().read(x, 0, 1, rows);
    return Arrays.stream(rows).mapToInt(row -> row[0]).toArray();
  }

  private static Page roundTrip(Page page, Format format) throws IOException {
    return Format.openDocument("test", format.writePage(page), new DecodeOptions()).readPage(0);
  }

  private static void assertSrgb(Page page, int x, int... expected) {
    int[] actual = getPixel(Profiles.toSrgb(page), x);
    for (int c = 0; c < expected.length; c++) {
      assertEquals(expected[c], actual[c], 1, Arrays.toString(actual));
    }
  }

  // Each row has the samples 1 and 0.
  @ParameterizedTest
  @CsvSource({"1, 128", "2, 64", "4, 16", "8, 1"})
  void appliesGrayColorKey(int depth, int firstByte) throws IOException {
    PngBuilder png = new PngBuilder(2, depth, GRAY).addChunk("tRNS", toBytes(0, 1));
    Page page =
        (depth == 8 ? png.addRow(firstByte, 0) : png.addRow(firstByte)).openDocument().readPage(0);
    assertArrayEquals(new int[] {1, 0}, getPixel(page, 0));
    assertArrayEquals(new int[] {0, (1 << depth) - 1}, getPixel(page, 1));
  }

  @Test
  void comparesAllBitsOfA16BitColorKey() throws IOException {
    Page page =
        new PngBuilder(2, 16, RGB)
            .addChunk("tRNS", toBytes(1, 2, 3, 4, 5, 6))
            .addRow(1, 2, 3, 4, 5, 6, 1, 2, 3, 4, 5, 7)
            .openDocument()
            .readPage(0);
    assertEquals(0, getPixel(page, 0)[3]);
    assertEquals(65535, getPixel(page, 1)[3]);
  }

  @Test
  void keepsPaletteOrderAndSize() throws IOException {
    Page page =
        new PngBuilder(2, 8, INDEXED)
            .addChunk("PLTE", toBytes(1, 2, 3, 4, 5, 6, 7, 8, 9))
            .addChunk("tRNS", toBytes(255, 40))
            .addRow(2, 1)
            .openDocument()
            .readPage(0);
    assertArrayEquals(
        new int[] {0xff010203, 0x28040506, 0xff070809},
        roundTrip(page, Format.PNG).palette().toArray());
  }

  @Test
  void keepsRgbProfileOfGrayPalette() throws IOException {
    byte[] ramp = new byte[768];
    for (int i = 0; i < ramp.length; i++) {
      ramp[i] = (byte) (i / 3);
    }
    PngBuilder png = new PngBuilder(1, 8, INDEXED).addProfile(LINEAR_RGB).addChunk("PLTE", ramp);
    assertSrgb(roundTrip(png.addRow(128).openDocument().readPage(0), Format.PNG), 0, 188, 188, 188);
  }

  @Test
  void reportsProfileForOtherPlanes() throws IOException {
    Document document = new PngBuilder(1, 8, GRAY).addProfile(LINEAR_RGB).addRow(9).openDocument();
    document.readPage(0);
    assertTrue(document.report().getMessages().get(0).contains("ICC profile"));
  }

  @Test
  void blendsFramesAt16Bits() throws IOException {
    Document document =
        new PngBuilder(1, 16, RGBA)
            .addAnimationControl(2)
            .addFrameControl(1, 0, false)
            .addRow(0, 10, 0, 20, 0, 30, 255, 255)
            .addFrameControl(1, 0, true)
            .addFrameRow(0, 20, 0, 40, 0, 60, 128, 0)
            .openDocument();
    assertArrayEquals(new int[] {15, 30, 45, 65535}, getPixel(document.readPage(1), 0));
  }

  @Test
  void keepsGrayProfileOfFrames() throws IOException {
    Document document =
        new PngBuilder(2, 8, GRAY)
            .addProfile(LINEAR_GRAY)
            .addAnimationControl(2)
            .addFrameControl(2, 0, false)
            .addRow(0, 0)
            .addFrameControl(1, 1, false)
            .addFrameRow(128)
            .openDocument();
    assertSrgb(document.readPage(1), 1, 188);
  }

  @Test
  void reportsDefaultImageThatIsNotAFrame() throws IOException {
    Document document =
        new PngBuilder(1, 8, GRAY)
            .addAnimationControl(1)
            .addRow(1)
            .addFrameControl(1, 0, false)
            .addFrameRow(2)
            .openDocument();
    assertEquals(2, getPixel(document.readPage(0), 0)[0]);
    assertTrue(document.report().getMessages().get(0).contains("default image"));
  }

  @Test
  void expandsNarrowRange() throws IOException {
    Page page =
        new PngBuilder(1, 8, RGB)
            .addChunk("cICP", toBytes(1, 13, 0, 0))
            .addRow(16, 235, 120)
            .openDocument()
            .readPage(0);
    assertSrgb(roundTrip(roundTrip(page, Format.SPDI), Format.PNG), 0, 0, 255, 121);
  }

  @Test
  void prefersCicpToProfile() throws IOException {
    Page page =
        new PngBuilder(1, 8, RGB)
            .addProfile(LINEAR_RGB)
            .addChunk("cICP", toBytes(12, 13, 0, 1))
            .addRow(200, 100, 50)
            .openDocument()
            .readPage(0);
    assertSrgb(page, 0, 215, 93, 31);
  }

  @Test
  void prefersProfileToGamma() throws IOException {
    PngBuilder png = new PngBuilder(1, 8, RGB).addGamma(25_000).addProfile(LINEAR_RGB);
    assertSrgb(png.addRow(128, 128, 128).openDocument().readPage(0), 0, 188, 188, 188);
  }

  @Test
  void prefersSrgbChunkToGamma() throws IOException {
    PngBuilder png = new PngBuilder(1, 8, GRAY).addGamma(100_000).addChunk("sRGB", toBytes(0));
    assertSrgb(png.addRow(128).openDocument().readPage(0), 0, 128);
  }

  @Test
  void appliesChromaticitiesWithoutGamma() throws IOException {
    byte[] displayP3 = PngChunk.packIntegers(31270, 32900, 68000, 32000, 26500, 69000, 15000, 6000);
    PngBuilder png = new PngBuilder(1, 8, RGB).addChunk("cHRM", displayP3).addRow(200, 100, 50);
    assertSrgb(png.openDocument().readPage(0), 0, 215, 93, 31);
  }

  @Test
  void reportsDegenerateChromaticities() throws IOException {
    PngBuilder png = new PngBuilder(1, 8, RGB).addChunk("cHRM", new byte[32]).addRow(1, 2, 3);
    assertEquals(
        List.of("not carried over: damaged cHRM chunk"), png.openDocument().report().getMessages());
  }

  @Test
  void rejectsUnknownCriticalChunk() {
    PngBuilder png = new PngBuilder(1, 8, GRAY).addChunk("ABCD").addRow(0);
    assertTrue(assertThrows(IOException.class, png::openDocument).getMessage().contains("ABCD"));
  }
}
