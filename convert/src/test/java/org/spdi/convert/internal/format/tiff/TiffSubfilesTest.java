package org.spdi.convert.internal.format.tiff;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.spdi.convert.internal.format.tiff.TiffBuilder.createGrayPixel;
import static org.spdi.convert.internal.format.tiff.TiffBuilder.createImage;

import java.io.IOException;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.spdi.codec.DecodeOptions;
import org.spdi.codec.internal.metadata.ExifOrientation;
import org.spdi.convert.internal.format.Format;

class TiffSubfilesTest {
  private final TiffBuilder image = createImage(2, 1, 1, 1, 8, "0102");
  private final TiffBuilder thumbnail = createGrayPixel().setShorts(TiffTag.NEW_SUBFILE_TYPE, 1);

  @Test
  void selectsFullResolutionSubIfd() throws IOException {
    assertArrayEquals(
        new int[] {1, 2}, thumbnail.setChild(TiffTag.SUB_IFDS, image).decodeSamples());
  }

  @Test
  void skipsLeadingThumbnail() throws IOException {
    assertArrayEquals(new int[] {1, 2}, thumbnail.setNext(image).decodeSamples());
  }

  @Test
  void subIfdInheritsThumbnailMetadata() throws IOException {
    thumbnail.setShorts(TiffTag.ORIENTATION, 6).setChild(TiffTag.SUB_IFDS, image);
    assertEquals(6, ExifOrientation.of(thumbnail.openDocument().readPage(0).metadata().exif()));
  }

  @Test
  void reportsOverviewInsteadOfCountingIt() throws IOException {
    image.setNext(thumbnail.setNext(createGrayPixel()));
    assertEquals(2, image.openDocument().count());
    assertTrue(image.collectMessages().contains("reduced-resolution"));
  }

  @Test
  void readsLoneReducedResolutionImage() throws IOException {
    assertArrayEquals(new int[] {7}, thumbnail.decodeSamples());
  }

  @Test
  void convertsMaskToAlpha() throws IOException {
    image.setNext(createImage(2, 1, 4, 1, 1, "40").setShorts(TiffTag.NEW_SUBFILE_TYPE, 4));
    assertEquals(1, image.openDocument().count());
    assertArrayEquals(new int[] {1, 0, 2, 255}, image.decodeSamples());
  }

  @Test
  void reportsMaskOfDifferentSize() throws IOException {
    image.setNext(createImage(4, 1, 4, 1, 1, "40"));
    assertTrue(image.collectMessages().contains("mask subfile"));
  }

  @ParameterizedTest
  @CsvSource({"DNG_VERSION, 1", "PHOTOMETRIC_INTERPRETATION, 32803", "COMPRESSION, 34713"})
  void rejectsRawByTags(TiffTag tag, int value) {
    assertRejectedAsRaw(
        thumbnail.setChild(TiffTag.SUB_IFDS, image.setShorts(tag, value)).buildFile());
  }

  @Test
  void rejectsCameraFileWithOnlyThumbnail() {
    assertRejectedAsRaw(thumbnail.setText(TiffTag.MAKE.id, "Example").buildFile());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "II*\0\20\0\0\0CR\2\0",
        "\0\0\0\30ftypcrx ",
        "IIRO\10\0",
        "IIU\0",
        "FUJIFILMCCD-RAW"
      })
  void rejectsRawBySignature(String header) {
    assertRejectedAsRaw(Arrays.copyOf(header.getBytes(ISO_8859_1), 64));
  }

  @Test
  void mutatedFilesFailOnlyWithIoException() {
    image
        .setShorts(TiffTag.ROWS_PER_STRIP, 1)
        .setChild(TiffTag.SUB_IFDS, thumbnail)
        .setChild(TiffTag.EXIF_IFD, new TiffBuilder().setText(TiffTag.MAKER_NOTE.id, "Example"))
        .setNext(createImage(2, 1, 4, 1, 1, "40"));
    byte[] original = image.buildFile();
    Random random = new Random(1);
    int rejectedCount = 0;
    for (int i = 0; i < 3000; i++) {
      byte[] file = original.clone();
      file[random.nextInt(file.length)] = (byte) random.nextInt(i % 2 == 0 ? 20 : 256);
      try {
        TiffFile.writeDocument(TiffFile.openDocument(file));
      } catch (IOException e) {
        rejectedCount++;
      }
    }
    assertTrue(rejectedCount > 0 && rejectedCount < 3000, "rejected " + rejectedCount);
  }

  private static void assertRejectedAsRaw(byte[] file) {
    IOException error =
        assertThrows(
            IOException.class, () -> Format.openDocument("a.tif", file, new DecodeOptions()));
    assertTrue(error.getMessage().contains("camera raw"), error.getMessage());
  }
}
