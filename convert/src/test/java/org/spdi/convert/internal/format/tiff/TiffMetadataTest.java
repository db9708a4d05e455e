package org.spdi.convert.internal.format.tiff;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.spdi.convert.internal.format.tiff.TiffBuilder.createGrayPixel;
import static org.spdi.convert.internal.format.tiff.TiffBuilder.createImage;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.spdi.codec.Metadata;
import org.spdi.codec.internal.metadata.ExifOrientation;
import org.spdi.convert.internal.format.Document;
import org.spdi.convert.internal.page.Orientation;
import org.spdi.convert.internal.page.Page;

class TiffMetadataTest {
  private static final int HOST_COMPUTER = 316;
  private static final int RATING = 18246;
  private static final int PRIVATE_TAG = 65001;
  private static final String NOTE_TEXT = "Firmware 1.00";

  @ParameterizedTest
  @ValueSource(ints = {TiffField.BYTE, TiffField.SHORT, TiffField.LONG, TiffField.SSHORT})
  void appliesOrientationOfAnyIntegerType(int type) throws IOException {
    TiffBuilder image = createImage(2, 1, 1, 1, 8, "0102").setValues(274, type, 6);
    byte[] file = image.buildFile(ByteOrder.BIG_ENDIAN, false);
    assertEquals(
        2, Orientation.applyOrientation(TiffFile.openDocument(file).readPage(0)).layout().height());
    assertEquals(6, ExifOrientation.of(file));
  }

  @Test
  void transpositionSwapsExifResolution() throws IOException {
    byte[] exif = createResolutionTags(200, 100).setShorts(TiffTag.ORIENTATION, 6).buildFile();
    Page page = Orientation.applyOrientation(createPage(Metadata.NONE.withExif(exif)));
    assertEquals(new Metadata.Density(100, 200, true), roundTrip(page).metadata().density());
  }

  @Test
  void writesResolutionFromExif() throws IOException {
    Page page = createPage(Metadata.NONE.withExif(createResolutionTags(300, 300).buildFile()));
    assertEquals(new Metadata.Density(300, 300, true), roundTrip(page).metadata().density());
  }

  @Test
  void exifRepeatsResolution() throws IOException {
    TiffBuilder image =
        createGrayPixel()
            .setText(HOST_COMPUTER, "Example")
            .setShorts(TiffTag.X_RESOLUTION, 300)
            .setShorts(TiffTag.Y_RESOLUTION, 300);
    byte[] exif = image.openDocument().readPage(0).metadata().exif();
    assertEquals(
        300, new DirectoryReader(exif).readFirstDirectory().getInt(TiffTag.X_RESOLUTION, 0));
  }

  @Test
  void roundTripKeepsUninterpretedTags() throws IOException {
    TiffBuilder image =
        createGrayPixel()
            .setText(HOST_COMPUTER, "Example")
            .setValues(RATING, TiffField.SHORT, 4)
            .setValues(PRIVATE_TAG, TiffField.LONG8, 70_000)
            .setChild(TiffTag.GPS_IFD, new TiffBuilder().setValues(6, TiffField.RATIONAL, 5, 2));
    Document source = TiffFile.openDocument(image.buildFile(ByteOrder.BIG_ENDIAN, true));
    TiffDirectory tags = new DirectoryReader(TiffFile.writeDocument(source)).readFirstDirectory();
    assertEquals("Example\0", new String(tags.fields.get(HOST_COMPUTER).toBytes(), ISO_8859_1));
    assertEquals(4, tags.fields.get(RATING).getNumber(0));
    assertEquals(70_000, tags.fields.get(PRIVATE_TAG).getNumber(0));
    assertEquals(2.5, tags.children.get(TiffTag.GPS_IFD.id).fields.get(6).getNumber(0));
    assertEquals(List.of(), source.report().getMessages());
  }

  @Test
  void convertsExifOfLaterPageToFileByteOrder() throws IOException {
    byte[] exif = createResolutionTags(300, 150).buildFile();
    List<Page> pages = List.of(createPage(Metadata.NONE), createPage(Metadata.NONE.withExif(exif)));
    Page second =
        TiffFile.openDocument(TiffFile.writeDocument(Document.of(2, pages::get))).readPage(1);
    assertEquals(new Metadata.Density(300, 150, true), second.metadata().density());
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 20_000})
  void makerNoteOffsetsStayValid(int pixelCount) throws IOException {
    // The note follows the strip, and has one entry with an absolute offset.
    byte[] note = new byte[18 + NOTE_TEXT.length()];
    ByteBuffer buffer = ByteBuffer.wrap(note).order(ByteOrder.LITTLE_ENDIAN);
    buffer.putChar('\1').putChar('\7').putChar('\2').putInt(NOTE_TEXT.length());
    buffer.putInt(8 + pixelCount + 18).putInt(0).put(NOTE_TEXT.getBytes(ISO_8859_1));
    Document source = createImageWithMakerNote(pixelCount, note).openDocument();
    for (byte[] file :
        List.of(source.readPage(0).metadata().exif(), TiffFile.writeDocument(source))) {
      TiffField copy = MakerNotes.findMakerNote(new DirectoryReader(file).readFirstDirectory());
      int textOffset = copy.data().getInt(10);
      assertEquals(NOTE_TEXT, new String(file, textOffset, NOTE_TEXT.length(), ISO_8859_1));
    }
  }

  @Test
  void reportsMovedMakerNoteOfUnknownLayout() throws IOException {
    TiffBuilder image = createImageWithMakerNote(20_000, NOTE_TEXT.getBytes(ISO_8859_1));
    assertTrue(image.collectMessages().contains("maker note"));
  }

  @Test
  void roundTripKeepsIptcOfTypeLong() throws IOException {
    TiffBuilder image =
        createGrayPixel().setValues(TiffTag.IPTC.id, TiffField.LONG, 0x0019021c, 0x70756303);
    assertArrayEquals(
        "\34\2\31\0\3cup".getBytes(ISO_8859_1),
        roundTrip(image.openDocument().readPage(0)).metadata().iptc());
  }

  @ParameterizedTest
  @CsvSource({"37724, 7, PhotoshopLayers", "65001, 99, invalid tag 65001", "34665, 4, ExifIFD"})
  void reportsTagThatIsNotCarriedOver(int tag, int type, String expected) throws IOException {
    String messages = createGrayPixel().setValues(tag, type, 1_000_000).collectMessages();
    assertTrue(messages.contains(expected), messages);
  }

  @Test
  void reportsInvalidExifWhenWriting() throws IOException {
    Document pages = Document.of(1, index -> createPage(Metadata.NONE.withExif(new byte[] {'I'})));
    TiffFile.writeDocument(pages);
    assertEquals(List.of("not carried over: invalid Exif data"), pages.report().getMessages());
  }

  @Test
  void reportsExifThumbnailWhenWriting() throws IOException {
    byte[] exif = createResolutionTags(72, 72).setNext(createGrayPixel()).buildFile();
    Document pages = Document.of(1, index -> createPage(Metadata.NONE.withExif(exif)));
    TiffFile.writeDocument(pages);
    assertEquals(List.of("not carried over: the Exif thumbnail"), pages.report().getMessages());
  }

  private static TiffBuilder createImageWithMakerNote(int pixelCount, byte[] note) {
    return createImage(pixelCount, 1, 1, 1, 8, "00".repeat(pixelCount))
        .setChild(
            TiffTag.EXIF_IFD,
            new TiffBuilder().setBytes(TiffTag.MAKER_NOTE.id, TiffField.UNDEFINED, note));
  }

  private static TiffBuilder createResolutionTags(int horizontal, int vertical) {
    return new TiffBuilder()
        .setValues(TiffTag.X_RESOLUTION.id, TiffField.RATIONAL, horizontal, 1)
        .setValues(TiffTag.Y_RESOLUTION.id, TiffField.RATIONAL, vertical, 1);
  }

  private static Page createPage(Metadata metadata) throws IOException {
    return createGrayPixel().openDocument().readPage(0).withMetadata(metadata);
  }

  private static Page roundTrip(Page page) throws IOException {
    return TiffFile.openDocument(TiffFile.writeDocument(Document.of(1, index -> page))).readPage(0);
  }
}
