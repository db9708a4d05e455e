package org.spdi.codec;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.spdi.codec.TestPictures.assertSamePicture;
import static org.spdi.codec.TestPictures.decodePicture;
import static org.spdi.codec.TestPictures.encodePicture;
import static org.spdi.codec.TestPictures.openContainer;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.spdi.codec.internal.bitstream.FieldWriter;
import org.spdi.codec.internal.container.SampleFormat;
import org.spdi.codec.internal.container.Section;
import org.spdi.codec.internal.container.SectionType;
import org.spdi.codec.internal.encode.ImageCandidate;
import org.spdi.codec.internal.lossless.search.LosslessEncoder;
import org.spdi.codec.internal.pixel.SampleSinks;
import org.spdi.codec.internal.task.Workers;
import org.spdi.codec.picture.Picture;
import org.spdi.codec.picture.Region;
import org.spdi.codec.picture.SampleLayout;
import org.spdi.codec.picture.SampleLayout.Colours;

class SampleMappingTest {
  private static final int SIDE = 96;
  private static final int OFFSET = 20_000;
  private static final int SPAN = 4095;
  private static final SampleLayout GRAY = new SampleLayout(SIDE, SIDE, Colours.GREY, 16, false);

  @ParameterizedTest
  @CsvSource({"0,255", "0,4095", "31744,4095", "49152,16383"})
  void narrowRangeHasTheRelativeErrorOfFullRange(int offset, int span) throws IOException {
    double expected = measureRoundTripError(createImage(GRAY, 0, 65535)) / 65535;
    double actual = measureRoundTripError(createImage(GRAY, offset, span)) / span;
    assertEquals(expected, actual, 0.25 * expected);
  }

  @Test
  void eachPlaneHasItsOwnOffset() throws IOException {
    Picture image = createImage(GRAY.withPlanes(Colours.RGB, false), 0, SPAN);
    for (int i = 0; i < SIDE * SIDE; i++) {
      image.set(1, i % SIDE, i / SIDE, image.get(1, i % SIDE, i / SIDE) + 50_000);
    }
    assertTrue(measureRoundTripError(image) < 0.03 * SPAN);
  }

  @ParameterizedTest
  @CsvSource({"TRANSFORM,4", "TRANSFORM,200", "ATOMS,4", "AUTO,200"})
  void deadAndHotPixelsAreLossless(Mode mode, int outlierCount) throws IOException {
    Picture image = createImageWithOutliers(outlierCount);
    Picture decoded = decodePicture(encodePicture(image, new EncodeOptions().mode(mode)));
    for (int i = 0; i < SIDE * SIDE; i++) {
      int expected = image.get(0, i % SIDE, i / SIDE);
      if (expected == 0 || expected > 2 * OFFSET) {
        assertEquals(expected, decoded.get(0, i % SIDE, i / SIDE));
      }
    }
    assertTrue(measureError(image, decoded) < (mode == Mode.ATOMS ? 0.15 : 0.03) * SPAN);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 65535})
  void constantBorderDoesNotWidenTheRange(int sample) throws IOException {
    Picture image = createImage(GRAY, OFFSET, SPAN);
    SampleSinks.fillRegion(image, new Region(0, 0, 60, SIDE), 0, 1, sample);
    assertTrue(measureRoundTripError(image) < 0.02 * SPAN);
  }

  @Test
  void manyDistinctHotPixelsCostFewBytesEach() throws IOException {
    Picture image = createImage(GRAY.withSize(512, 100), OFFSET, SPAN);
    EncodeOptions options = new EncodeOptions().mode(Mode.TRANSFORM).effort(1);
    int baseLength = encodePicture(image, options).length;
    for (int x = 0; x < 512; x++) {
      image.set(0, x, x * 37 % 100, 40_000 + 40 * x);
    }
    byte[] file = encodePicture(image, options);
    assertTrue(file.length < baseLength + 8 * 512);
    assertEquals(40_000 + 40 * 500, decodePicture(file).get(0, 500, 0));
  }

  @Test
  void separatedClustersBothKeepTheirDetail() throws IOException {
    Picture image = createImage(GRAY, 0, SPAN);
    for (int i = 0; i < SIDE * SIDE / 3; i++) {
      image.set(0, i % SIDE, i / SIDE, image.get(0, i % SIDE, i / SIDE) + 60_000);
    }
    assertTrue(measureRoundTripError(image) < 0.03 * SPAN);
  }

  @Test
  void transparentSamplesDoNotAffectTheMapping() throws IOException {
    SampleLayout layout = GRAY.withPlanes(Colours.GREY, true);
    Picture image = createImage(layout, OFFSET, SPAN);
    Region transparent = new Region(0, 0, SIDE, 60);
    SampleSinks.fillRegion(image, layout.bounds(), 1, 1, 65535);
    SampleSinks.fillRegion(image, transparent, 1, 1, 0);
    EncodeOptions options = new EncodeOptions().mode(Mode.TRANSFORM);
    byte[] expected = encodePicture(image, options);
    Random random = new Random(1);
    for (int i = 0; i < transparent.pixels(); i++) {
      image.set(0, i % SIDE, i / SIDE, random.nextInt(65536));
    }
    assertArrayEquals(expected, encodePicture(image, options));
  }

  @ParameterizedTest
  @CsvSource({"8,0,60", "16,0,65535", "16,0,30000"})
  void ordinaryImageHasNoMapping(int depth, int offset, int span) throws IOException {
    SampleLayout layout = new SampleLayout(SIDE, SIDE, Colours.RGB, depth, false);
    byte[] file = encodePicture(createImage(layout, offset, span), new EncodeOptions());
    assertNull(openContainer(file).findSection(SectionType.MAPPING));
  }

  @ParameterizedTest
  @ValueSource(ints = {8, 16})
  void linearLightKeepsItsShadows(int depth) throws IOException {
    SampleLayout layout = new SampleLayout(SIDE, SIDE, Colours.GREY, depth, false);
    Picture image = createImage(layout, 0, layout.maxSample() / 8);
    Metadata linear = Metadata.NONE.withGamma(new Metadata.Gamma(Metadata.Gamma.SCALE, List.of()));
    EncodeOptions options = new EncodeOptions().mode(Mode.TRANSFORM);
    byte[] file = SpdiEncoder.encode(image, null, linear, options).toByteArray();
    assertTrue(measureError(image, decodePicture(file)) < 0.05 * layout.maxSample() / 8);
  }

  @ParameterizedTest
  @ValueSource(ints = {120, 500, 2000})
  void budgetHoldsWhetherOrNotOutliersFit(int budget) throws IOException {
    byte[] file = encodePicture(createImageWithOutliers(200), new EncodeOptions().maxBytes(budget));
    assertTrue(file.length <= budget);
    assertEquals(
        budget == 2000, openContainer(file).findSection(SectionType.MAPPING).getChunkCount() > 0);
  }

  @ParameterizedTest
  @EnumSource(names = {"TRANSFORM", "ATOMS"})
  void regionEqualsTheCropOfTheFullImage(Mode mode) throws IOException {
    byte[] file = encodePicture(createImageWithOutliers(200), new EncodeOptions().mode(mode));
    Region region = new Region(13, 21, 50, 40);
    Picture actual = new Picture(GRAY);
    SpdiDecoder.open(file).decode(region, actual);
    assertSamePicture(Picture.copyOf(decodePicture(file), region), Picture.copyOf(actual, region));
  }

  @ParameterizedTest
  @CsvSource({"TRANSFORM,0", "TRANSFORM,4", "ATOMS,0", "ATOMS,4"})
  void scaledRenderKeepsTheMean(Mode mode, int outlierCount) throws IOException {
    Picture image = createImageWithOutliers(outlierCount);
    Picture scaled = new Picture(GRAY.withSize(40, 40));
    SpdiDecoder.open(encodePicture(image, new EncodeOptions().mode(mode)))
        .render(40, 40, scaled.layout().bounds(), scaled);
    assertEquals(computeMean(image), computeMean(scaled), 0.02 * SPAN);
  }

  @ParameterizedTest
  @EnumSource(names = {"TRANSFORM", "LOSSLESS"})
  void previewKeepsScaleAndDetail(Mode mode) throws IOException {
    Picture image = createImage(GRAY, OFFSET, SPAN);
    byte[] file = encodePicture(image, new EncodeOptions().mode(mode).preview(true));
    assertTrue(measureError(image, SpdiDecoder.open(file).decodePreview()) < 0.12 * SPAN);
  }

  @Test
  void partialReadWithoutOutlierTilesKeepsTheInliers() throws IOException {
    Picture image = createImage(GRAY.withSize(256, 256), OFFSET, SPAN);
    image.set(0, 5, 5, 65535);
    byte[] file = encodePicture(image, new EncodeOptions().mode(Mode.TRANSFORM).quality(0.98f));
    Picture expected = decodePicture(file);
    byte[] truncated = Arrays.copyOf(file, file.length - 6);
    Picture actual =
        TestPictures.openDecoder(truncated, new DecodeOptions().allowPartial(true)).decode();
    assertFalse(actual.get(0, 5, 5) > OFFSET + SPAN);
    actual.set(0, 5, 5, 65535);
    assertSamePicture(expected, actual);
  }

  /** Compares the decoder with the formula of docs/format/mapping.md, at every coded sample. */
  @ParameterizedTest
  @CsvSource({"1,1", "3,20", "8,16", "12,7", "16,1", "16,4096"})
  void decoderMatchesTheSpecification(int depth, int segmentCount) throws IOException {
    int max = (1 << depth) - 1;
    Picture coded = new Picture(new SampleLayout(256, max / 256 + 1, Colours.GREY, depth, false));
    int[] knots = new Random(depth).ints(segmentCount + 1, 0, max + 1).sorted().toArray();
    FieldWriter header = new FieldWriter().writeVarint(1).writeVarint(segmentCount);
    for (int i = 0; i <= segmentCount; i++) {
      header.writeVarint(knots[i] - (i == 0 ? 0 : knots[i - 1]));
    }
    for (int sample = 0; sample <= max; sample++) {
      coded.set(0, sample % 256, sample / 256, sample);
    }
    Section section =
        Section.ofHeader(SectionType.MAPPING, header.writeLengthPrefixed(new byte[0]).toBytes());
    ImageCandidate candidate =
        new ImageCandidate(new SampleFormat(coded.layout(), false, false), List.of(section))
            .withSection(SectionType.COLOUR, new LosslessEncoder(coded).encode(Workers.SERIAL));
    Picture decoded = decodePicture(candidate.toContainer().toByteArray());
    for (int sample = 0; sample <= max; sample++) {
      int i = Math.min(sample * segmentCount / max, segmentCount - 1);
      long remainder = (long) sample * segmentCount - (long) i * max;
      long expected = (knots[i] * (max - remainder) + knots[i + 1] * remainder + max / 2) / max;
      assertEquals(expected, decoded.get(0, sample % 256, sample / 256));
    }
  }

  private static Picture createImage(SampleLayout layout, int offset, int span) {
    Picture image = new Picture(layout);
    Random random = new Random(1);
    for (int y = 0; y < layout.height(); y++) {
      for (int x = 0; x < layout.width(); x++) {
        for (int plane = 0; plane < layout.colours().planes(); plane++) {
          double wave = Math.sin(x / 13.0 + plane) * Math.cos(y / 17.0);
          double value = 0.48 + 0.48 * wave + 0.04 * random.nextDouble();
          image.set(plane, x, y, offset + (int) (span * value));
        }
      }
    }
    return image;
  }

  private static Picture createImageWithOutliers(int outlierCount) {
    Picture image = createImage(GRAY, OFFSET, SPAN);
    Random random = new Random(2);
    for (int i = 0; i < outlierCount; i++) {
      int sample = i % 2 == 0 ? 0 : 65535 - random.nextInt(OFFSET);
      image.set(0, random.nextInt(SIDE), random.nextInt(SIDE), sample);
    }
    return image;
  }

  private static double computeMean(Picture image) {
    return Arrays.stream(TestPictures.copyPlane(image, 0)).average().orElseThrow();
  }

  private static double measureRoundTripError(Picture image) throws IOException {
    return measureError(
        image, decodePicture(encodePicture(image, new EncodeOptions().mode(Mode.TRANSFORM))));
  }

  /** Returns the root mean square error. */
  private static double measureError(Picture expected, Picture actual) {
    return expected.layout().maxSample()
        / Math.pow(10, TestPictures.computePsnr(expected, actual) / 20);
  }
}
