package org.spdi.codec.internal.transform;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.spdi.codec.internal.dictionary.BundledModels;
import org.spdi.codec.internal.entropy.PathTree;
import org.spdi.codec.internal.entropy.RangeDecoder;
import org.spdi.codec.internal.task.Workers;
import org.spdi.codec.internal.transform.block.TileState;
import org.spdi.codec.internal.transform.model.BlockClass;
import org.spdi.codec.internal.transform.model.BlockShape;
import org.spdi.codec.internal.transform.model.QuantizedMatrix;
import org.spdi.codec.internal.transform.model.ShapeModel;
import org.spdi.codec.internal.transform.model.TransformModel;
import org.spdi.codec.internal.transform.search.QualityScale;
import org.spdi.codec.internal.transform.search.SearchObserver;
import org.spdi.codec.internal.transform.search.TransformEncoder;
import org.spdi.codec.internal.transform.search.TransformSearchConfig;
import org.spdi.codec.internal.transform.search.TransformStream;
import org.spdi.codec.internal.transform.search.TransformTileEncoder;
import org.spdi.codec.internal.transform.syntax.CodingDecisions;
import org.spdi.codec.internal.transform.syntax.TileCoder;
import org.spdi.codec.picture.FormatException;
import org.spdi.codec.picture.Picture;
import org.spdi.codec.picture.SampleLayout;
import org.spdi.codec.picture.SampleLayout.Colours;
import org.spdi.codec.picture.Tune;
import org.spdi.dictionaries.BundledParts;

class TransformLayerTest {
  @Test
  void decoderMatchesEncoderReconstruction() throws IOException {
    Random random = new Random(1);
    for (int iteration = 0; iteration < 40; iteration++) {
      SampleLayout layout = SyntheticScenes.createRandomLayout(random, iteration < 8 ? 5 : 150);
      Picture source = SyntheticScenes.createScene(layout, random);
      int stepIndex = random.nextInt(1024);
      CodingParameters parameters =
          iteration % 2 == 0
              ? CodingParameters.createVisual().withAllFilters()
              : CodingParameters.createOrthonormal(iteration % 32);
      TransformHeader header = new TransformHeader(parameters, stepIndex, 4);
      TransformSearchConfig baseConfig = TransformSearchConfig.of(1 + iteration % 5);
      // Fitting the restoration filter would deblock the encoder's buffer, so it is disabled.
      TransformSearchConfig config =
          new TransformSearchConfig(
              baseConfig.splitThreshold(),
              baseConfig.blockPenalty(),
              baseConfig.partitionLimits(),
              TransformSearchConfig.of(1 + iteration / 8).finalLimits(),
              false,
              TransformSearchConfig.DEFAULT_LAMBDA);
      TileState encoded = header.createTileState(SyntheticScenes.loadModel(), layout);
      byte[] bytes =
          new TransformTileEncoder(encoded, config, SearchObserver.NONE)
              .encodeTile(source, parameters.colorMatrix(), layout.bounds(), Workers.SERIAL);
      TileState decoded = header.createTileState(SyntheticScenes.loadModel(), layout);
      decoded.buffer.setSize(layout.width(), layout.height());
      new TileCoder(decoded)
          .codeBlocks(new RangeDecoder(bytes), CodingDecisions.NONE, false, Workers.SERIAL);
      assertArrayEquals(
          encoded.buffer.planes, decoded.buffer.planes, layout + " at " + header.getStep());
    }
  }

  @Test
  void rmseIsBoundedByStep() throws IOException {
    Random random = new Random(2);
    for (int iteration = 0; iteration < 30; iteration++) {
      SampleLayout layout = SyntheticScenes.createRandomLayout(random, 120);
      Picture source = SyntheticScenes.createScene(layout, random);
      float step = (float) Math.pow(2, random.nextDouble(-5, 6));
      double error =
          SyntheticScenes.computeRmse(
              source, roundTrip(source, Tune.PSNR, 1 + iteration % 5, step));
      assertTrue(
          error < 0.75 * step + (layout.depth() == 8 ? 0.3 : 0),
          layout + " at " + step + ": " + error);
    }
  }

  @Test
  void preservesNyquistPatternsAtEveryEffort() throws IOException {
    int[][] periods = {{2, 2}, {2, 1}, {1, 2}, {3, 1}, {3, 3}};
    int[][] amplitudes = {{40, 40, 40}, {60, -30, 0}, {0, -10, 60}};
    for (int iteration = 0; iteration < 30; iteration++) {
      int[] period = periods[iteration / 6];
      Picture source = new Picture(new SampleLayout(128, 64, Colours.RGB, 8, false));
      for (int plane = 0; plane < 3; plane++) {
        for (int y = 0; y < 64; y++) {
          for (int x = 0; x < 128; x++) {
            double wave = Math.cos(2 * Math.PI * (x / (double) period[0] + y / (double) period[1]));
            source.set(plane, x, y, (int) (128 + amplitudes[iteration % 3][plane] * wave));
          }
        }
      }
      Tune tune = iteration % 2 == 0 ? Tune.VISUAL : Tune.PSNR;
      double error =
          SyntheticScenes.computeRmse(source, roundTrip(source, tune, 1 + iteration % 5, 3));
      assertTrue(error < 6, "round " + iteration + ": " + error);
    }
  }

  @Test
  void flatColorRoundTripsExactly() throws IOException {
    Random random = new Random(3);
    for (int iteration = 0; iteration < 24; iteration++) {
      SampleLayout layout =
          new SampleLayout(1 + random.nextInt(200), 1 + random.nextInt(200), Colours.RGB, 8, false);
      Picture source = new Picture(layout);
      for (int plane = 0; plane < 3; plane++) {
        fillPlane(source, plane, 0, iteration < 4 ? iteration / 2 * 255 : random.nextInt(256));
      }
      Tune tune = iteration % 2 == 0 ? Tune.VISUAL : Tune.PSNR;
      float step = QualityScale.computeStep(random.nextFloat(), tune);
      assertEquals(
          0,
          SyntheticScenes.computeRmse(source, roundTrip(source, tune, 3, step)),
          "round " + iteration);
    }
  }

  @Test
  void whiteAndBlackBackgroundsStayExact() throws IOException {
    SampleLayout layout = new SampleLayout(260, 150, Colours.RGB, 8, false);
    for (int background : new int[] {0, 255}) {
      Picture source = SyntheticScenes.createScene(layout, new Random(4));
      for (int plane = 0; plane < 3; plane++) {
        fillPlane(source, plane, 90, background);
      }
      Picture decoded =
          roundTrip(source, Tune.VISUAL, 3, QualityScale.computeStep(0.75f, Tune.VISUAL));
      for (int plane = 0; plane < 3; plane++) {
        for (int y = 0; y < layout.height(); y++) {
          for (int x = 140; x < layout.width(); x++) {
            assertEquals(background, decoded.get(plane, x, y), x + ", " + y);
          }
        }
      }
    }
  }

  @Test
  void grayStoredAsRgbStaysGray() throws IOException {
    Picture gray =
        SyntheticScenes.createScene(
            new SampleLayout(90, 70, Colours.GREY, 8, false), new Random(5));
    Picture source = new Picture(new SampleLayout(90, 70, Colours.RGB, 8, false));
    int[][] row = new int[3][90];
    for (int y = 0; y < 70; y++) {
      gray.read(0, y, 90, row);
      source.write(0, y, 90, 0, new int[][] {row[0], row[0], row[0]});
    }
    for (Tune tune : Tune.values()) {
      Picture decoded = roundTrip(source, tune, 5, 30);
      for (int y = 0; y < 70; y++) {
        decoded.read(0, y, 90, row);
        assertArrayEquals(row[0], row[1]);
        assertArrayEquals(row[0], row[2]);
      }
    }
  }

  @Test
  void stepDecreasesWithQuality() {
    for (Tune tune : Tune.values()) {
      float previous = TransformEncoder.MAX_STEP;
      for (int percent = 0; percent <= 100; percent++) {
        float step = QualityScale.computeStep(percent / 100f, tune);
        assertTrue(step < previous && step >= TransformEncoder.MIN_STEP, "quality " + percent);
        previous = step;
      }
    }
  }

  @Test
  void customParametersDecodeLikeEqualPreset() throws IOException {
    CodingParameters preset = CodingParameters.createVisual().withAllFilters();
    CodingParameters custom =
        new CodingParameters(
            CodingParameters.CUSTOM_PRESET,
            preset.colorMatrix(),
            preset.tuneIndex(),
            preset.quantization(),
            preset.filters());
    Picture source =
        SyntheticScenes.createScene(new SampleLayout(70, 50, Colours.RGB, 8, false), new Random(6));
    Picture[] decoded = new Picture[2];
    for (int i = 0; i < 2; i++) {
      TransformHeader header = new TransformHeader(i == 0 ? preset : custom, 512, 1);
      TransformStream stream =
          TransformEncoder.encodeLayer(
              SyntheticScenes.loadModel(),
              source,
              header,
              TransformSearchConfig.of(2),
              Workers.SERIAL);
      assertEquals(i == 0 ? 3 : 28, stream.header().length);
      decoded[i] = SyntheticScenes.decode(stream, source.layout(), Workers.SERIAL);
    }
    assertEquals(0, SyntheticScenes.computeRmse(decoded[0], decoded[1]));
  }

  @Test
  void randomBytesDecodeToFinitePlanes() throws IOException {
    Random random = new Random(7);
    for (int iteration = 0; iteration < 60; iteration++) {
      SampleLayout layout = SyntheticScenes.createRandomLayout(random, 100);
      byte[] bytes = new byte[random.nextInt(4000)];
      random.nextBytes(bytes);
      Arrays.fill(bytes, 0, iteration % 3 == 0 ? bytes.length : 0, (byte) 0xff);
      TileState tile =
          new TransformHeader(
                  CodingParameters.createVisual().withAllFilters(), random.nextInt(1024), 2)
              .createTileState(SyntheticScenes.loadModel(), layout);
      new TileCoder(tile)
          .codeBlocks(new RangeDecoder(bytes), CodingDecisions.NONE, false, Workers.SERIAL);
      for (float[] plane : tile.buffer.planes) {
        for (float pixel : plane) {
          assertTrue(Math.abs(pixel) < 1e12f);
        }
      }
    }
  }

  @Test
  void modelSerializationRoundTrips() throws IOException {
    byte[] bytes = BundledParts.read("transform", BundledModels.LATEST_MODEL_NUMBER);
    assertArrayEquals(bytes, TransformModel.parse(bytes).toBytes());
  }

  @Test
  void rejectsModelOfWrongLength() throws IOException {
    byte[] bytes = BundledParts.read("transform", BundledModels.LATEST_MODEL_NUMBER);
    assertThrows(
        FormatException.class, () -> TransformModel.parse(Arrays.copyOf(bytes, bytes.length - 1)));
    assertThrows(
        FormatException.class, () -> TransformModel.parse(Arrays.copyOf(bytes, bytes.length + 1)));
  }

  @Test
  void rejectsExcessiveAspectRatio() throws IOException {
    for (byte logWidth = 5; logWidth <= 6; logWidth++) {
      byte[] modelBytes = {0, 1, logWidth, 2, 1};
      FormatException e =
          assertThrows(FormatException.class, () -> TransformModel.parse(modelBytes));
      assertEquals(
          "transform dictionary block aspect ratio must be <= 4, got " + (1 << (logWidth - 2)),
          e.getMessage());
    }
  }

  @Test
  void rejects4x4ChromaShape() throws IOException {
    TransformModel model = SyntheticScenes.loadModel();
    ShapeModel luma = model.shapes.get(0);
    ShapeModel chroma =
        new ShapeModel(
            new BlockShape(true, 2, 2),
            luma.classes.subList(0, 1),
            new PathTree(new byte[] {2, 0, 0}),
            new byte[] {0, 1});
    byte[] modelBytes = new TransformModel(List.of(luma, chroma), 0, List.of()).toBytes();
    FormatException e = assertThrows(FormatException.class, () -> TransformModel.parse(modelBytes));
    assertEquals("transform dictionary log2 block width must be 3 to 6, got 2", e.getMessage());
  }

  @Test
  void rejectsSingularTransformWhenEncoding() throws IOException {
    TransformModel model = SyntheticScenes.loadModel();
    List<ShapeModel> shapes = new ArrayList<>();
    for (ShapeModel shape : model.shapes) {
      BlockClass first = shape.classes.get(0);
      QuantizedMatrix zero =
          QuantizedMatrix.quantizeSigned(
              new float[shape.shape.lowFrequencyCount][shape.shape.lowFrequencyCount]);
      BlockClass singular =
          new BlockClass(first.predictor, zero, first.frequencies, (byte) 0, (byte) 0);
      shapes.add(shape.withClasses(Collections.nCopies(shape.classes.size(), singular)));
    }
    Picture source = new Picture(new SampleLayout(9, 9, Colours.GREY, 8, false));
    TransformEncoder encoder =
        new TransformEncoder(new TransformModel(shapes, 2, model.tuneModels), source, Tune.PSNR, 1);
    assertThrows(FormatException.class, () -> encoder.encodeLayer(10, Workers.SERIAL));
  }

  private static void fillPlane(Picture picture, int plane, int left, int value) {
    for (int y = 0; y < picture.layout().height(); y++) {
      for (int x = left; x < picture.layout().width(); x++) {
        picture.set(plane, x, y, value);
      }
    }
  }

  private static Picture roundTrip(Picture source, Tune tune, int effort, float step)
      throws IOException {
    TransformStream stream =
        new TransformEncoder(SyntheticScenes.loadModel(), source, tune, effort)
            .encodeLayer(step, Workers.SERIAL);
    return SyntheticScenes.decode(stream, source.layout(), Workers.SERIAL);
  }
}
