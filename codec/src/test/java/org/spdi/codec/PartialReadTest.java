package org.spdi.codec;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.spdi.codec.TestPictures.assertSamePicture;
import static org.spdi.codec.TestPictures.computePsnr;
import static org.spdi.codec.TestPictures.createLosslessOptions;
import static org.spdi.codec.TestPictures.createRgb;
import static org.spdi.codec.TestPictures.decodePicture;
import static org.spdi.codec.TestPictures.encodePicture;
import static org.spdi.codec.TestPictures.openDecoder;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.spdi.codec.TestPictures.WarningCollector;
import org.spdi.codec.picture.FormatException;
import org.spdi.codec.picture.Picture;

class PartialReadTest {
  private static final Picture ATOMS_SOURCE = createRgb(48, 32);
  private static final int ATOMS_HEADER_BYTES = 6;

  /** Decodes a prefix, and asserts that it fails without allowPartial and warns with it. */
  private static Picture decodePrefix(byte[] file, int length) throws IOException {
    WarningCollector warnings = new WarningCollector();
    byte[] prefix = Arrays.copyOf(file, length);
    assertThrows(FormatException.class, () -> decodePicture(prefix));
    Picture picture =
        openDecoder(prefix, new DecodeOptions().allowPartial(true).listener(warnings)).decode();
    assertFalse(warnings.messages.isEmpty());
    return picture;
  }

  private static byte[] encodeAtoms() throws IOException {
    return encodePicture(
        ATOMS_SOURCE, new EncodeOptions().mode(Mode.ATOMS).effort(1).maxBytes(150));
  }

  @Test
  void everyAtomsPrefixAfterTheHeaderDecodes() throws IOException {
    byte[] file = encodeAtoms();
    for (int length = ATOMS_HEADER_BYTES; length < file.length; length++) {
      assertEquals(ATOMS_SOURCE.layout(), decodePrefix(file, length).layout());
    }
  }

  @Test
  void longerAtomsPrefixHasHigherPsnr() throws IOException {
    byte[] file = encodeAtoms();
    double headerOnlyPsnr = computePsnr(ATOMS_SOURCE, decodePrefix(file, ATOMS_HEADER_BYTES));
    assertTrue(computePsnr(ATOMS_SOURCE, decodePrefix(file, 100)) > headerOnlyPsnr + 3);
  }

  @Test
  void truncatedChecksumLosesNoAtoms() throws IOException {
    byte[] file = encodeAtoms();
    assertSamePicture(decodePicture(file), decodePrefix(file, file.length - 1));
  }

  @Test
  void previewIsDownscaledWithTheSameAspectRatio() throws IOException {
    Picture picture = createRgb(256, 96);
    byte[] file = encodePicture(picture, createLosslessOptions().effort(1).preview(true));
    assertEquals(
        picture.layout().withSize(192, 72), SpdiDecoder.open(file).decodePreview().layout());
  }

  @Test
  void missingTileIsMidGrayWithoutPreview() throws IOException {
    byte[] file = encodePicture(createRgb(256, 96), createLosslessOptions());
    assertEquals(128, decodePrefix(file, 1000).get(0, 100, 50));
  }

  @Test
  void previewConcealsMissingTiles() throws IOException {
    Picture picture = createRgb(256, 96);
    byte[] withoutPreview = encodePicture(picture, createLosslessOptions());
    byte[] withPreview = encodePicture(picture, createLosslessOptions().effort(1).preview(true));
    double midGrayPsnr = computePsnr(picture, decodePrefix(withoutPreview, 1000));
    assertTrue(computePsnr(picture, decodePrefix(withPreview, 1000)) > midGrayPsnr + 1);
  }

  @Test
  void reportsPreviewPassAndFinalPass() throws IOException {
    List<Integer> passes = new ArrayList<>();
    DecodeListener listener =
        new DecodeListener() {
          @Override
          public boolean wantsPasses() {
            return true;
          }

          @Override
          public void passComplete(int pass) {
            passes.add(pass);
          }
        };
    byte[] file = encodePicture(createRgb(40, 24), createLosslessOptions().effort(1).preview(true));
    assertSamePicture(
        createRgb(40, 24), openDecoder(file, new DecodeOptions().listener(listener)).decode());
    assertEquals(List.of(0, 1), passes);
  }

  @Test
  void omitsCorruptMetadata() throws IOException {
    Metadata metadata = Metadata.NONE.withExif(new byte[20_000]).withXmp(new byte[] {7});
    byte[] file =
        SpdiEncoder.encode(createRgb(8, 8), null, metadata, createLosslessOptions()).toByteArray();
    file[5000] ^= 1;
    assertThrows(FormatException.class, () -> SpdiDecoder.open(file).metadata());
    Metadata actual = openDecoder(file, new DecodeOptions().allowPartial(true)).metadata();
    assertNull(actual.exif());
    assertEquals(7, actual.xmp()[0]);
  }
}
