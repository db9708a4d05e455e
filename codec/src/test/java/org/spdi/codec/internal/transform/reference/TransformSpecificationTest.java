package org.spdi.codec.internal.transform.reference;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.spdi.codec.internal.color.ColorMatrix;
import org.spdi.codec.internal.dictionary.BundledModels;
import org.spdi.codec.internal.task.Workers;
import org.spdi.codec.internal.transform.CodingParameters;
import org.spdi.codec.internal.transform.SyntheticScenes;
import org.spdi.codec.internal.transform.TransformHeader;
import org.spdi.codec.internal.transform.block.FilterSettings;
import org.spdi.codec.internal.transform.block.QuantizerSettings;
import org.spdi.codec.internal.transform.search.TransformEncoder;
import org.spdi.codec.internal.transform.search.TransformSearchConfig;
import org.spdi.codec.internal.transform.search.TransformStream;
import org.spdi.codec.picture.Picture;
import org.spdi.codec.picture.SampleLayout;
import org.spdi.codec.picture.SampleLayout.Colours;
import org.spdi.dictionaries.BundledParts;

/** Compares the decoder with a reference decoder that follows docs/format/transform.md. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class TransformSpecificationTest {
  private final ReferenceModel dictionary;

  TransformSpecificationTest() throws IOException {
    dictionary =
        new ReferenceModel(BundledParts.read("transform", BundledModels.LATEST_MODEL_NUMBER));
  }

  @Test
  void presetsMatchWithEveryFilterCombination() throws IOException {
    Random random = new Random(1);
    for (int iteration = 0; iteration < 16; iteration++) {
      CodingParameters preset =
          iteration % 2 == 0
              ? CodingParameters.createVisual()
              : CodingParameters.createOrthonormal(random.nextInt(32));
      CodingParameters parameters = preset.withFilters((iteration & 2) != 0, (iteration & 4) != 0);
      SampleLayout layout =
          iteration < 8
              ? create16BitLayout(37 + iteration, 51 - iteration)
              : SyntheticScenes.createRandomLayout(random, 80);
      assertDecodersAgree(
          layout,
          encode(layout, new TransformHeader(parameters, 400 + random.nextInt(300), 2), 1, random));
    }
  }

  @Test
  void customParametersMatch() throws IOException {
    Random random = new Random(2);
    for (int iteration = 0; iteration < 4; iteration++) {
      SampleLayout layout = create16BitLayout(45, 30);
      assertDecodersAgree(
          layout,
          encode(
              layout,
              new TransformHeader(createCustomParameters(iteration, random), 500, 1),
              1,
              random));
    }
  }

  @Test
  void tilesWithFittedCorrectionsMatch() throws IOException {
    SampleLayout layout = create16BitLayout(197, 131);
    TransformHeader header =
        new TransformHeader(CodingParameters.createOrthonormal(5).withFilters(true, true), 520, 2);
    ReferenceTransformDecoder reference =
        assertDecodersAgree(layout, encode(layout, header, 4, new Random(3)));
    assertTrue(
        reference.tiles.stream()
            .flatMapToInt(tile -> Arrays.stream(tile.corrections[0]))
            .anyMatch(c -> c != 0));
  }

  @Test
  void randomBytesMatch() throws IOException {
    Random random = new Random(4);
    for (int iteration = 0; iteration < 40; iteration++) {
      SampleLayout layout =
          SyntheticScenes.createRandomLayout(random, iteration % 4 == 0 ? 9 : 140);
      CodingParameters parameters =
          switch (iteration % 3) {
            case 0 -> CodingParameters.createVisual().withFilters(true, true);
            case 1 ->
                CodingParameters.createOrthonormal(random.nextInt(32)).withFilters(true, true);
            default -> createCustomParameters(iteration, random);
          };
      TransformHeader header =
          new TransformHeader(parameters, random.nextInt(1024), 1 + random.nextInt(2));
      List<byte[]> chunks = new ArrayList<>();
      for (int tile = 0; tile < header.createTileGrid(layout).count(); tile++) {
        byte[] chunk = new byte[random.nextInt(3000)];
        random.nextBytes(chunk);
        // A run of ones leads to the rarest symbols, and so to the limits on large values.
        Arrays.fill(chunk, 0, iteration % 5 == 0 ? chunk.length / 8 : 0, (byte) 0xff);
        chunks.add(chunk);
      }
      assertDecodersAgree(layout, new TransformStream(header.toBytes(), chunks));
    }
  }

  /** A depth of 16 bits exposes rounding differences that 8 bits would hide. */
  private static SampleLayout create16BitLayout(int width, int height) {
    return new SampleLayout(width, height, Colours.RGB, 16, false);
  }

  /** The two low bits of {@code iteration} select which restoration strengths are 0. */
  private CodingParameters createCustomParameters(int iteration, Random random) {
    return new CodingParameters(
        CodingParameters.CUSTOM_PRESET,
        ColorMatrix.createOrthonormal(random.nextDouble()),
        random.nextInt(dictionary.tuneModels.size()),
        new QuantizerSettings(random.nextInt(9), random.nextInt(256), random.nextInt(256)),
        new FilterSettings(
            random.nextBoolean(),
            (iteration & 1) == 0 ? 1 + random.nextInt(40) : 0,
            (iteration & 2) == 0 ? 1 + random.nextInt(40) : 0));
  }

  private static TransformStream encode(
      SampleLayout layout, TransformHeader header, int effort, Random random) throws IOException {
    return TransformEncoder.encodeLayer(
        SyntheticScenes.loadModel(),
        SyntheticScenes.createScene(layout, random),
        header,
        TransformSearchConfig.of(effort),
        Workers.SERIAL);
  }

  private ReferenceTransformDecoder assertDecodersAgree(SampleLayout layout, TransformStream stream)
      throws IOException {
    Picture actualPicture = SyntheticScenes.decode(stream, layout, Workers.SERIAL);
    ReferenceTransformDecoder reference =
        new ReferenceTransformDecoder(dictionary, layout, stream.header());
    Picture expectedPicture = reference.decode(stream.tiles());
    String name = layout + " with header " + Arrays.toString(stream.header());
    int[][] expected = new int[layout.planes()][layout.width()];
    int[][] actual = new int[layout.planes()][layout.width()];
    for (int y = 0; y < layout.height(); y++) {
      expectedPicture.read(0, y, layout.width(), expected);
      actualPicture.read(0, y, layout.width(), actual);
      assertArrayEquals(expected, actual, "row " + y + " of " + name);
    }
    return reference;
  }
}
