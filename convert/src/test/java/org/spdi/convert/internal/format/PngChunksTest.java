package org.spdi.convert.internal.format;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.spdi.convert.internal.format.PngBuilder.GRAY;
import static org.spdi.convert.internal.format.PngBuilder.INDEXED;
import static org.spdi.convert.internal.format.PngBuilder.RGB;
import static org.spdi.convert.internal.format.PngBuilder.deflateBytes;
import static org.spdi.convert.internal.format.PngBuilder.toBytes;
import static org.spdi.convert.internal.format.PngBuilder.toLatin1;

import java.awt.color.ColorSpace;
import java.awt.color.ICC_Profile;
import java.io.IOException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.spdi.codec.DecodeOptions;
import org.spdi.codec.Metadata;
import org.spdi.convert.internal.page.Page;
import org.spdi.convert.internal.page.PixelConversions;

/** Every chunk is carried over, applied or reported. */
class PngChunksTest {
  // A big-endian TIFF header and one IFD, whose only tag is Orientation 6.
  private static final String ROTATED_EXIF = "4d4d002a00000008000101120003000000010006000000000000";

  private static Page readPage(byte[] file) throws IOException {
    return Format.openDocument("test", file, new DecodeOptions()).readPage(0);
  }

  // Returns the type and data of the chunks, and only the type of IDAT.
  private static List<String> listChunks(byte[] png) throws IOException {
    return PngChunk.parseChunks(png, new LossReport()).stream()
        .map(
            c -> c.type() + (c.hasType("IDAT") ? "" : " " + HexFormat.of().formatHex(c.copyData())))
        .toList();
  }

  private static void assertSurvivesSpdi(PngBuilder png) throws IOException {
    byte[] file = png.buildFile();
    byte[] spdi = Format.SPDI.writePage(readPage(file));
    assertEquals(listChunks(file), listChunks(Format.PNG.writePage(readPage(spdi))));
  }

  private static List<String> getMessages(PngBuilder png) throws IOException {
    return png.openDocument().report().getMessages();
  }

  private static PngBuilder startRgb() {
    return new PngBuilder(1, 8, RGB);
  }

  @ParameterizedTest
  @CsvSource({
    "sBIT, 040506",
    "bKGD, 00ff00800000",
    "tIME, 07e40102030405",
    "mDCV, 8a4839082134 9baa199608fc 3d134042 00989680 00000001",
    "cLLI, 00989680003d0900",
    "cICP, 010d0000",
    "sRGB, 01",
    "gAMA, 0000d904",
    "gAMA, 000186a0",
    "cHRM, 00007a26000080840000fa00000080e8000075300000ea6000003a9800001770",
    "pHYs, 000000020000000100",
    "pHYs, 00002e2300002e2301",
    "tEXt, 5469746c6500436166e9",
    "prVt, 0102"
  })
  void keepsChunk(String type, String hex) throws IOException {
    byte[] data = HexFormat.of().parseHex(hex.replace(" ", ""));
    assertSurvivesSpdi(startRgb().addChunk(type, data).addRow(1, 2, 3));
  }

  @Test
  void keepsUnknownChunkAfterImageData() throws IOException {
    assertSurvivesSpdi(startRgb().addRow(1, 2, 3).addChunk("prVt", toBytes(7)));
  }

  @Test
  void keepsProfileThatCicpOverrides() throws IOException {
    byte[] icc = ICC_Profile.getInstance(ColorSpace.CS_LINEAR_RGB).getData();
    assertSurvivesSpdi(
        startRgb().addChunk("cICP", toBytes(12, 13, 0, 1)).addProfile(icc).addRow(1, 2, 3));
  }

  @Test
  void storesGammaInAFewBytes() throws IOException {
    int untagged = Format.SPDI.writePage(readPage(startRgb().addRow(1, 2, 3).buildFile())).length;
    byte[] tagged = startRgb().addGamma(55556).addRow(1, 2, 3).buildFile();
    assertTrue(Format.SPDI.writePage(readPage(tagged)).length - untagged <= 16);
  }

  @Test
  void reportsUnknownChunkThatIsUnsafeToCopy() throws IOException {
    assertEquals(
        List.of("not carried over: caBX chunk"),
        getMessages(startRgb().addChunk("caBX", toBytes(1)).addRow(1, 2, 3)));
  }

  @Test
  void reportsDataAfterTheLastChunk() throws IOException {
    byte[] file = startRgb().addRow(1, 2, 3).buildFile();
    assertEquals(
        List.of("not carried over: 5 bytes after the IEND chunk"),
        PngFile.openDocument(Arrays.copyOf(file, file.length + 5)).report().getMessages());
  }

  @Test
  void reportsChunkThatRotationInvalidates() throws IOException {
    PngBuilder png = startRgb().addChunk("eXIf", HexFormat.of().parseHex(ROTATED_EXIF));
    assertEquals(
        List.of("not carried over: oFFs chunk"),
        getMessages(png.addChunk("oFFs", new byte[9]).addRow(1, 2, 3)));
  }

  @Test
  void convertsBackgroundWithThePalette() throws IOException {
    Page page = PixelConversions.convertToRgb(readPage(buildIndexedFile("bKGD", toBytes(1))));
    assertTrue(listChunks(Format.PNG.writePage(page)).contains("bKGD 000400050006"));
  }

  @Test
  void reportsHistogramWithoutItsPalette() throws IOException {
    LossReport report = new LossReport();
    PngWriter.writePage(
        PixelConversions.convertToRgb(readPage(buildIndexedFile("hIST", new byte[4]))), report);
    assertEquals(List.of("not carried over: hIST chunk"), report.getMessages());
  }

  @ParameterizedTest
  @CsvSource({"exif, ''", "exif, 457869660000", "APP1, 457869660000"})
  void appliesOrientationOfRawProfile(String type, String prefix) throws IOException {
    String hex = prefix + ROTATED_EXIF;
    byte[] value = toLatin1("\n" + type + "\n      " + hex.length() / 2 + "\n" + hex + "\n");
    Page page =
        new PngBuilder(2, 8, GRAY)
            .addChunk("zTXt", toLatin1("Raw profile type " + type + "\0\0"), deflateBytes(value))
            .addRow(1, 2)
            .openDocument()
            .readPage(0);
    assertEquals(2, page.layout().height());
    assertEquals(List.of(), page.metadata().text());
  }

  @Test
  void writesIptcAsRawProfile() throws IOException {
    byte[] iptc = toBytes(0x1c, 2, 25, 0, 3, 'c', 'u', 'p');
    Page page =
        readPage(startRgb().addRow(1, 2, 3).buildFile()).withMetadata(Metadata.NONE.withIptc(iptc));
    assertArrayEquals(iptc, readPage(Format.PNG.writePage(page)).metadata().iptc());
  }

  @Test
  void writesCommentThatIsNotUtf8AsLatin1() throws IOException {
    Metadata.Text comment = Metadata.Text.ofBytes("Comment", toLatin1("© 2020"), "");
    Page page = readPage(startRgb().addRow(1, 2, 3).buildFile());
    Page stored =
        readPage(
            Format.SPDI.writePage(page.withMetadata(Metadata.NONE.withText(List.of(comment)))));
    assertEquals("© 2020", readPage(Format.PNG.writePage(stored)).metadata().text().get(0).value());
  }

  private static byte[] buildIndexedFile(String chunkType, byte[] data) {
    return new PngBuilder(1, 8, INDEXED)
        .addChunk("PLTE", toBytes(1, 2, 3, 4, 5, 6))
        .addChunk(chunkType, data)
        .addRow(0)
        .buildFile();
  }
}
