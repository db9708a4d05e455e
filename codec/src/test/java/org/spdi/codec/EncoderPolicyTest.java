package org.spdi.codec;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.spdi.codec.TestPictures.assertSamePicture;
import static org.spdi.codec.TestPictures.computePsnr;
import static org.spdi.codec.TestPictures.copyPlane;
import static org.spdi.codec.TestPictures.createDisk;
import static org.spdi.codec.TestPictures.createLosslessOptions;
import static org.spdi.codec.TestPictures.createRgb;
import static org.spdi.codec.TestPictures.createWaves;
import static org.spdi.codec.TestPictures.decodePicture;
import static org.spdi.codec.TestPictures.encodePicture;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CancellationException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.spdi.codec.internal.pixel.ClearedTransparentSource;
import org.spdi.codec.internal.pixel.DirectColorSource;
import org.spdi.codec.internal.pixel.SampleSinks;
import org.spdi.codec.picture.Palette;
import org.spdi.codec.picture.Picture;
import org.spdi.codec.picture.SampleLayout;
import org.spdi.codec.picture.SampleLayout.Colours;
import org.spdi.codec.work.Progress;

class EncoderPolicyTest {
  private static final Metadata ICC_PROFILE = Metadata.NONE.withIcc(new byte[128]);

  private static Picture createCmyk() {
    Picture cmyk = new Picture(new SampleLayout(16, 16, Colours.CMYK, 8, false));
    SampleSinks.fillRegion(cmyk, cmyk.layout().bounds(), 0, 1, 255);
    SampleSinks.fillRegion(cmyk, cmyk.layout().bounds(), 3, 1, 55);
    return cmyk;
  }

  private static EncodeOptions createOptions(Mode mode) {
    return new EncodeOptions().mode(mode).effort(1);
  }

  @ParameterizedTest
  @EnumSource
  void qualityOneIsLossless(Mode mode) throws IOException {
    assertSamePicture(
        createDisk(24, true),
        decodePicture(encodePicture(createDisk(24, true), createOptions(mode).quality(1))));
  }

  @ParameterizedTest
  @EnumSource(names = {"TRANSFORM", "ATOMS"})
  void smallImageHasAtMost16BytesOfOverhead(Mode mode) throws IOException {
    byte[] file = encodePicture(createRgb(300, 20), createOptions(mode));
    int payloadBytes = TestPictures.openContainer(file).getSections().get(0).chunkLengths()[0];
    assertTrue(file.length - payloadBytes <= 16, file.length + " bytes hold " + payloadBytes);
  }

  @ParameterizedTest
  @EnumSource(names = {"AUTO", "TRANSFORM", "ATOMS"})
  void colorUnderTransparencyDoesNotAffectTheFile(Mode mode) throws IOException {
    assertArrayEquals(
        encodePicture(createDisk(64, false), createOptions(mode)),
        encodePicture(createDisk(64, true), createOptions(mode)));
  }

  @ParameterizedTest
  @EnumSource(names = {"AUTO", "TRANSFORM", "ATOMS"})
  void lossyModeKeepsAlphaLosslessAndColorApproximate(Mode mode) throws IOException {
    Picture source = createDisk(64, true);
    Picture decoded = decodePicture(encodePicture(source, createOptions(mode)));
    assertArrayEquals(copyPlane(source, 3), copyPlane(decoded, 3));
    assertTrue(computePsnr(source, decoded) > 18);
  }

  @ParameterizedTest
  @EnumSource(names = {"AUTO", "TRANSFORM", "ATOMS"})
  void opaqueAlphaIsDropped(Mode mode) throws IOException {
    Picture rgb = createRgb(40, 24);
    Picture opaque = new Picture(rgb.layout().withPlanes(Colours.RGB, true));
    SampleSinks.fillRegion(opaque, opaque.layout().bounds(), 3, 1, 255);
    SpdiDecoder.open(encodePicture(rgb, createLosslessOptions()))
        .decode(rgb.layout().bounds(), opaque);
    assertArrayEquals(
        encodePicture(rgb, createOptions(mode)), encodePicture(opaque, createOptions(mode)));
  }

  @Test
  void lossyCodingKeeps16BitPrecision() throws IOException {
    Picture source = createWaves(new SampleLayout(48, 32, Colours.GREY, 16, false));
    Picture decoded =
        decodePicture(encodePicture(source, createOptions(Mode.TRANSFORM).quality(0.99f)));
    assertEquals(source.layout(), decoded.layout());
    assertTrue(computePsnr(source, decoded) > 40);
    assertTrue(Arrays.stream(copyPlane(decoded, 0)).anyMatch(sample -> sample % 257 != 0));
  }

  @Test
  void lossyModeExpandsPaletteToRgb() throws IOException {
    Picture indices = createWaves(new SampleLayout(48, 32, Colours.PALETTE, 8, false));
    int[] colors = new int[256];
    for (int i = 0; i < 256; i++) {
      colors[i * 77 % 256] = 0xff000000 | (i << 16) | (255 - i);
    }
    for (int i = 0; i < 48 * 32; i++) {
      indices.set(0, i % 48, i / 48, indices.get(0, i % 48, i / 48) * 77 % 256);
    }
    Palette palette = new Palette(colors);
    EncodedImage image =
        SpdiEncoder.encode(indices, palette, Metadata.NONE, createOptions(Mode.TRANSFORM));
    Picture expected =
        Picture.copyOf(DirectColorSource.of(indices, palette), indices.layout().bounds());
    assertTrue(computePsnr(expected, decodePicture(image.toByteArray())) > 25);
  }

  @Test
  void convertsCmykToRgbWithoutIccProfile() throws IOException {
    Picture cmyk = createCmyk();
    Picture decoded =
        decodePicture(encodePicture(cmyk, createOptions(Mode.TRANSFORM).quality(0.95f)));
    assertEquals(cmyk.layout().withPlanes(Colours.RGB, false), decoded.layout());
    assertEquals(0, decoded.get(0, 8, 8), 3);
    assertEquals(200, decoded.get(1, 8, 8), 3);
  }

  @Test
  void autoKeepsCmykWithIccProfileLossless() throws IOException {
    EncodedImage image =
        SpdiEncoder.encode(createCmyk(), null, ICC_PROFILE, createOptions(Mode.AUTO));
    assertSamePicture(createCmyk(), decodePicture(image.toByteArray()));
  }

  @Test
  void transformModeRejectsCmykWithIccProfile() {
    assertThrows(
        IOException.class,
        () -> SpdiEncoder.encode(createCmyk(), null, ICC_PROFILE, createOptions(Mode.TRANSFORM)));
  }

  @Test
  void autoIsNeverLargerThanLossless() throws IOException {
    Random random = new Random(2);
    Picture dither = new Picture(new SampleLayout(96, 96, Colours.RGB, 8, false));
    for (int i = 0; i < 96 * 96; i++) {
      dither.set(1, i % 96, i / 96, random.nextInt(2) * 255);
    }
    assertTrue(
        encodePicture(dither, createOptions(Mode.AUTO)).length
            <= encodePicture(dither, createLosslessOptions()).length);
  }

  @Test
  void autoSelectsTransformForContinuousTone() throws IOException {
    assertEquals(
        Mode.TRANSFORM, SpdiEncoder.encode(createRgb(96, 96), createOptions(Mode.AUTO)).mode());
  }

  @Test
  void autoSelectsLosslessOnlyForSmallDitheredPalette() throws IOException {
    Picture photo = TestPictures.loadPhotograph(128, 96);
    for (int paletteSize : new int[] {6, 256}) {
      Random random = new Random(1);
      Picture indices = new Picture(new SampleLayout(128, 96, Colours.PALETTE, 8, false));
      for (int i = 0; i < 128 * 96; i++) {
        int luma = photo.get(1, i % 128, i / 128) * (paletteSize - 1) + random.nextInt(255);
        indices.set(0, i % 128, i / 128, luma / 255);
      }
      int[] grays = new int[paletteSize];
      Arrays.setAll(grays, i -> 0xff000000 | 0x010101 * (255 * i / (paletteSize - 1)));
      assertEquals(
          paletteSize == 6 ? Mode.LOSSLESS : Mode.TRANSFORM,
          SpdiEncoder.encode(indices, new Palette(grays), Metadata.NONE, createOptions(Mode.AUTO))
              .mode());
    }
  }

  @Test
  void detectsColorUnderTransparency() {
    assertTrue(ClearedTransparentSource.hasColorUnderTransparency(createDisk(24, true)));
    assertFalse(ClearedTransparentSource.hasColorUnderTransparency(createDisk(24, false)));
  }

  @ParameterizedTest
  @CsvSource({"true,AUTO", "false,LOSSLESS"})
  void autoReportsLosslessOnlyIfNoSampleChanged(boolean noiseUnderTransparency, Mode expected)
      throws IOException {
    Picture picture = createDisk(24, noiseUnderTransparency);
    byte[] file = encodePicture(picture, createOptions(Mode.AUTO).maxBytes(100_000));
    assertSamePicture(createDisk(24, false), decodePicture(file));
    assertEquals(expected, SpdiDecoder.open(file).info().mode());
  }

  @Test
  void progressIsMonotonicAndEndsAtOne() throws IOException {
    List<Float> fractions = new ArrayList<>();
    Progress recorder =
        new Progress() {
          @Override
          public void advanced(float fraction) {
            fractions.add(fraction);
          }
        };
    encodePicture(createDisk(48, true), createOptions(Mode.AUTO).maxBytes(500).progress(recorder));
    assertEquals(fractions.stream().sorted().toList(), fractions);
    assertEquals(1, fractions.get(fractions.size() - 1));
  }

  @Test
  void abortCancelsEncoding() {
    Progress aborted =
        new Progress() {
          @Override
          public boolean aborted() {
            return true;
          }
        };
    assertThrows(
        CancellationException.class,
        () -> encodePicture(createRgb(8, 8), createOptions(Mode.AUTO).progress(aborted)));
  }
}
