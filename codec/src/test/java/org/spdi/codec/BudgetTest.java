package org.spdi.codec;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.spdi.codec.TestPictures.copyPlane;
import static org.spdi.codec.TestPictures.createDisk;
import static org.spdi.codec.TestPictures.createLosslessOptions;
import static org.spdi.codec.TestPictures.createRgb;
import static org.spdi.codec.TestPictures.createWaves;
import static org.spdi.codec.TestPictures.decodePicture;
import static org.spdi.codec.TestPictures.encodePicture;
import static org.spdi.codec.TestPictures.loadPhotograph;

import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.spdi.codec.picture.Picture;
import org.spdi.codec.picture.SampleLayout;
import org.spdi.codec.picture.SampleLayout.Colours;

class BudgetTest {
  private static final Metadata EXIF = Metadata.NONE.withExif(new byte[60]);

  private static EncodeOptions createOptions(Mode mode, long maxBytes) {
    return new EncodeOptions().mode(mode).effort(1).maxBytes(maxBytes);
  }

  private static void assertFillsBudget(long maxBytes, long length) {
    assertTrue(
        length <= maxBytes && length >= 0.97 * maxBytes,
        length + " bytes for maxBytes " + maxBytes);
  }

  @ParameterizedTest
  @EnumSource(names = {"AUTO", "TRANSFORM", "ATOMS"})
  void fillsBudgetIncludingMetadata(Mode mode) throws IOException {
    for (long maxBytes : new long[] {400, 1100}) {
      assertFillsBudget(
          maxBytes,
          SpdiEncoder.encode(loadPhotograph(128, 96), null, EXIF, createOptions(mode, maxBytes))
              .length());
    }
  }

  @Test
  void fillsBudgetsBetweenAdjacentQuantizerSteps() throws IOException {
    Picture picture = loadPhotograph(128, 96);
    for (long maxBytes = 900; maxBytes < 1400; maxBytes += 20) {
      assertFillsBudget(
          maxBytes, encodePicture(picture, createOptions(Mode.TRANSFORM, maxBytes)).length);
    }
  }

  @Test
  void fillsBudgetIncludingPreview() throws IOException {
    assertFillsBudget(
        900,
        encodePicture(loadPhotograph(128, 96), createOptions(Mode.TRANSFORM, 900).preview(true))
            .length);
  }

  @ParameterizedTest
  @EnumSource
  void encodesWithinTheMinimumThatBudgetExceptionReports(Mode mode) throws IOException {
    for (Picture picture : new Picture[] {createRgb(40, 24), createDisk(32, true)}) {
      EncodeOptions options = createOptions(mode, 20).preview(picture.layout().alpha());
      BudgetException error =
          assertThrows(
              BudgetException.class, () -> SpdiEncoder.encode(picture, null, EXIF, options));
      assertTrue(error.getMessage().contains("at least " + error.minimum()));
      options.maxBytes(error.minimum());
      assertTrue(SpdiEncoder.encode(picture, null, EXIF, options).length() <= error.minimum());
    }
  }

  @Test
  void autoSelectsAtomsForTinyBudget() throws IOException {
    EncodedImage image =
        SpdiEncoder.encode(loadPhotograph(300, 200), createOptions(Mode.AUTO, 115));
    assertEquals(Mode.ATOMS, image.mode());
    assertTrue(image.length() <= 115);
  }

  @Test
  void autoSelectsLosslessWhenItFits() throws IOException {
    byte[] losslessFile = encodePicture(createRgb(40, 24), createLosslessOptions().effort(1));
    assertArrayEquals(
        losslessFile,
        encodePicture(createRgb(40, 24), createOptions(Mode.AUTO, losslessFile.length)));
  }

  @ParameterizedTest
  @EnumSource(names = {"TRANSFORM", "ATOMS"})
  void keepsAlphaLosslessWhenItFits(Mode mode) throws IOException {
    Picture disk = createDisk(48, true);
    Picture decoded = decodePicture(encodePicture(disk, createOptions(mode, 500)));
    assertArrayEquals(copyPlane(disk, 3), copyPlane(decoded, 3));
  }

  @ParameterizedTest
  @EnumSource(names = {"TRANSFORM", "ATOMS"})
  void codesAlphaLossilyWhenItExceedsTheBudget(Mode mode) throws IOException {
    Picture translucent = createWaves(new SampleLayout(64, 48, Colours.GREY, 8, true));
    byte[] file = encodePicture(translucent, createOptions(mode, 400));
    assertTrue(file.length <= 400 && file.length > 300, file.length + " bytes");
    assertEquals(translucent.get(1, 30, 20), decodePicture(file).get(1, 30, 20), 25);
  }
}
