package org.spdi.codec.internal.atoms;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CancellationException;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.spdi.codec.internal.atoms.model.AtomsModel;
import org.spdi.codec.internal.atoms.search.AtomRateControl;
import org.spdi.codec.internal.atoms.search.AtomSearchConfig;
import org.spdi.codec.internal.atoms.search.AtomsEncoder;
import org.spdi.codec.internal.atoms.search.MatchingPursuit;
import org.spdi.codec.internal.atoms.syntax.Atom;
import org.spdi.codec.internal.atoms.syntax.AtomComposition;
import org.spdi.codec.internal.atoms.syntax.AtomsSyntax;
import org.spdi.codec.internal.atoms.syntax.LogisticModel;
import org.spdi.codec.internal.atoms.syntax.Pyramid;
import org.spdi.codec.internal.task.Workers;
import org.spdi.codec.picture.FormatException;
import org.spdi.codec.picture.Picture;
import org.spdi.codec.picture.Region;
import org.spdi.codec.picture.SampleLayout;
import org.spdi.codec.picture.SampleLayout.Colours;
import org.spdi.codec.work.Progress;
import org.spdi.dictionaries.BundledParts;

class AtomsLayerTest {
  private static final int[] BUDGETS = {8, 20, 50, 120, 300, 800};

  private static AtomsModel model;

  @BeforeAll
  static void loadModel() throws IOException {
    model = AtomsModel.parse(BundledParts.read("atoms", 1));
  }

  @Test
  void decoderMatchesReferenceDecoder() throws IOException {
    Random random = new Random(1);
    for (int i = 0; i < 16; i++) {
      boolean reduced = i == 0;
      int width = reduced ? 411 : 1 + random.nextInt(70);
      int height = reduced ? 203 : 1 + random.nextInt(70);
      Picture picture = createScene(width, height, i % 3 == 2 ? Colours.GREY : Colours.RGB, 16);
      byte[] bytes = encodeAtoms(picture, reduced ? 40 : 8 + random.nextInt(300), 1);
      ReferenceAtomParser stream = new ReferenceAtomParser(model, picture.layout(), bytes);
      assertEquals(reduced ? 1 : 0, stream.reduction);
      assertEquals(
          0,
          computeMse(
              new ReferenceAtomRenderer(stream, stream.bitPlaneCount, width, height)
                  .renderPicture(),
              decodeAtoms(picture, bytes)));
      int pass = random.nextInt(stream.bitPlaneCount + 1);
      int renderWidth = 1 + random.nextInt(150);
      int renderHeight = 1 + random.nextInt(150);
      assertEquals(
          0,
          computeMse(
              new ReferenceAtomRenderer(stream, pass, renderWidth, renderHeight).renderPicture(),
              renderAtoms(picture, bytes, true, pass, renderWidth, renderHeight)));
    }
  }

  @Test
  void encoderResidualEqualsDecoderError() throws IOException {
    Picture picture = createScene(83, 45, Colours.GREY, 16);
    MatchingPursuit pursuit =
        new AtomRateControl(model, picture, AtomSearchConfig.of(2), 200, Workers.SERIAL)
            .runPursuit(new Pyramid(picture.layout(), 0));
    Picture decoded =
        decodeAtoms(
            picture,
            AtomsSyntax.writeStream(model, new LogisticModel(model), pursuit.getComposition()));
    float[][] residual = pursuit.copyResiduals()[0][0].rows;
    for (int y = 0; y < 45; y++) {
      for (int x = 0; x < 83; x++) {
        assertEquals((picture.get(0, x, y) - decoded.get(0, x, y)) / 257f, residual[y][x], 0.02);
      }
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 3})
  void fillsBudgetToWithinOneAtom(int effort) throws IOException {
    Picture picture = createScene(96, 64, Colours.RGB, 8);
    for (int maxBytes : BUDGETS) {
      int length = encodeAtoms(picture, maxBytes, effort).length;
      // An atom takes at most 4 bytes.
      assertTrue(length <= maxBytes && length > maxBytes - 4, length + " of " + maxBytes);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 3})
  void errorDecreasesWithBudget(int effort) throws IOException {
    Picture picture = createScene(96, 64, Colours.RGB, 8);
    double previousMse = Double.MAX_VALUE;
    for (int maxBytes : BUDGETS) {
      double mse =
          computeMse(picture, decodeAtoms(picture, encodeAtoms(picture, maxBytes, effort)));
      assertTrue(mse < previousMse, maxBytes + " bytes");
      previousMse = mse;
    }
    assertTrue(previousMse < 40, "mean squared error " + previousMse);
  }

  @Test
  void treeSearchErrorIsCloseToFullSearch() throws IOException {
    Picture picture = createScene(64, 48, Colours.RGB, 8);
    byte[] fullSearchStream =
        new AtomsEncoder(model, picture, AtomSearchConfig.of(3).withFullSearch())
            .encode(200, Workers.SERIAL);
    double treeSearchMse = computeMse(picture, decodeAtoms(picture, encodeAtoms(picture, 200, 3)));
    assertEquals(
        1, treeSearchMse / computeMse(picture, decodeAtoms(picture, fullSearchStream)), 0.15);
  }

  @Test
  void constantColorRoundTripsWithinOneLevel() throws IOException {
    for (int[] size : new int[][] {{1, 1}, {3, 2}, {33, 7}, {130, 67}, {2000, 1}}) {
      for (int[] color : new int[][] {{0, 0, 0}, {255, 255, 255}, {77, 77, 77}, {250, 3, 99}}) {
        Picture picture = new Picture(new SampleLayout(size[0], size[1], Colours.RGB, 8, false));
        for (int i = 0; i < 3 * size[0] * size[1]; i++) {
          picture.set(i % 3, i / 3 % size[0], i / 3 / size[0], color[i % 3]);
        }
        byte[] bytes =
            encodeAtoms(picture, AtomsEncoder.computeByteBudget(0.75f, picture.layout()), 3);
        double mse = computeMse(picture, decodeAtoms(picture, bytes));
        assertTrue(
            mse <= (color[0] == color[1] ? 0 : 1),
            Arrays.toString(size) + " " + color[0] + ": " + mse);
      }
    }
  }

  @Test
  void everyPrefixDecodesTheLeadingAtoms() throws IOException {
    Picture picture = createScene(64, 48, Colours.RGB, 8);
    byte[] bytes = encodeAtoms(picture, 300, 2);
    List<AtomOutline> allAtoms = new AtomsDecoder(model, picture.layout(), bytes, true).listAtoms();
    int atomCount = 0;
    for (int length = 0; length <= bytes.length; length++) {
      byte[] prefix = Arrays.copyOf(bytes, length);
      List<AtomOutline> atoms =
          new AtomsDecoder(model, picture.layout(), prefix, false).listAtoms();
      assertTrue(atoms.size() >= atomCount);
      atomCount = atoms.size();
      for (int i = 0; i < atomCount; i++) {
        assertEquals(getGeometry(allAtoms.get(i)), getGeometry(atoms.get(i)));
      }
    }
    assertTrue(atomCount >= allAtoms.size() - 2);
  }

  @Test
  void completePassOfPrefixEqualsThatOfFullStream() throws IOException {
    Picture picture = createScene(64, 48, Colours.RGB, 8);
    byte[] bytes = encodeAtoms(picture, 300, 2);
    for (int length = 0; length <= bytes.length; length++) {
      byte[] prefix = Arrays.copyOf(bytes, length);
      int pass =
          new AtomsDecoder(model, picture.layout(), prefix, false).getCompletePassCount() - 1;
      if (pass >= 0) {
        Picture expected = renderAtoms(picture, bytes, true, pass, 8, 6);
        assertEquals(0, computeMse(expected, renderAtoms(picture, prefix, false, pass, 8, 6)));
      }
    }
  }

  @Test
  void errorDecreasesWithPrefixLength() throws IOException {
    Picture picture = createScene(64, 48, Colours.RGB, 8);
    byte[] bytes = encodeAtoms(picture, 300, 2);
    double previousMse = Double.MAX_VALUE;
    for (int length = 0; length <= bytes.length; length += 50) {
      byte[] prefix = Arrays.copyOf(bytes, length);
      int lastPass = new AtomsDecoder(model, picture.layout(), prefix, false).getPassCount() - 1;
      double mse = computeMse(picture, renderAtoms(picture, prefix, false, lastPass, 64, 48));
      assertTrue(mse < previousMse, length + " bytes");
      previousMse = mse;
    }
  }

  private static List<Double> getGeometry(AtomOutline atom) {
    return List.of(atom.x(), atom.y(), atom.scaleAcross(), atom.angle());
  }

  @Test
  void streamIsIndependentOfThreadCount() throws IOException {
    Picture picture = createScene(230, 140, Colours.RGB, 8);
    byte[] actual = new AtomsEncoder(model, picture, 1).encode(400, new Workers(3, Progress.NONE));
    assertArrayEquals(encodeAtoms(picture, 400, 1), actual);
  }

  @Test
  void regionEqualsCropOfFullRender() throws IOException {
    Picture picture = createScene(230, 140, Colours.RGB, 8);
    byte[] bytes = encodeAtoms(picture, 400, 1);
    Workers threeWorkers = new Workers(3, Progress.NONE);

    AtomsDecoder decoder = new AtomsDecoder(model, picture.layout(), bytes, true);
    Picture fullRender = renderAtoms(picture, bytes, true, decoder.getPassCount() - 1, 1100, 300);
    Random random = new Random(2);
    for (int i = 0; i < 10; i++) {
      Region region =
          new Region(
                  random.nextInt(1100),
                  random.nextInt(300),
                  1 + random.nextInt(400),
                  1 + random.nextInt(200))
              .intersect(fullRender.layout().bounds());
      Picture regionRender = new Picture(fullRender.layout());
      decoder.render(decoder.getPassCount() - 1, 1100, 300, region, regionRender, threeWorkers);
      assertEquals(
          0, computeMse(Picture.copyOf(fullRender, region), Picture.copyOf(regionRender, region)));
    }
  }

  @Test
  void scaledRenderApproximatesBoxDownsampling() throws IOException {
    Picture picture = createScene(128, 96, Colours.GREY, 8);
    byte[] bytes = encodeAtoms(picture, 400, 1);
    Picture full = decodeAtoms(picture, bytes);
    int lastPass = new AtomsDecoder(model, picture.layout(), bytes, true).getPassCount() - 1;
    Picture actual = renderAtoms(picture, bytes, true, lastPass, 32, 24);
    Picture expected = new Picture(actual.layout());
    for (int i = 0; i < 32 * 24; i++) {
      int sum = 8;
      for (int j = 0; j < 16; j++) {
        sum += full.get(0, i % 32 * 4 + j % 4, i / 32 * 4 + j / 4);
      }
      expected.set(0, i % 32, i / 32, sum / 16);
    }
    assertTrue(computeMse(expected, actual) < 4, "" + computeMse(expected, actual));
  }

  @Test
  void randomStreamDecodesOrExceedsLimit() throws IOException {
    Random random = new Random(3);
    int renderedCount = 0;
    for (int i = 0; i < 300; i++) {
      byte[] bytes = new byte[random.nextInt(40)];
      random.nextBytes(bytes);
      int width = 1 << random.nextInt(i % 10 == 0 ? 21 : 8);
      SampleLayout layout =
          new SampleLayout(width, 1 + random.nextInt(width / 64 + 50), Colours.RGB, 8, false);
      try {
        AtomsDecoder decoder = new AtomsDecoder(model, layout, bytes, i % 2 == 0);
        Picture output = new Picture(new SampleLayout(9, 7, Colours.RGB, 8, false));
        decoder.render(
            decoder.getPassCount() - 1, 9, 7, output.layout().bounds(), output, Workers.SERIAL);
        renderedCount++;
      } catch (FormatException e) {
        assertTrue(e.getMessage().contains("more than the limit"), e.getMessage());
      }
    }
    assertTrue(renderedCount > 150);
  }

  @Test
  void limitsLevelToFourAtomsPerGridPoint() throws IOException {
    SampleLayout layout = new SampleLayout(3, 2, Colours.GREY, 8, false);
    Pyramid pyramid = new Pyramid(layout, 0);
    Atom atom = new Atom(1, 0, 0, 0);
    atom.coefficients[0] = 1;
    AtomComposition atLimit =
        new AtomComposition(
            pyramid, 0, AtomComposition.createEmptyBase(pyramid), Collections.nCopies(24, atom));
    byte[] bytes = AtomsSyntax.writeStream(model, new LogisticModel(model), atLimit);
    assertEquals(24, new AtomsDecoder(model, layout, bytes, true).listAtoms().size());
    // The encoder and the decoder share AtomsSyntax, so this covers both.
    AtomComposition aboveLimit = atLimit.withAtoms(Collections.nCopies(25, atom));
    assertEquals(
        "25 atoms on a level of this size are more than the limit of 24",
        assertThrows(
                FormatException.class,
                () -> AtomsSyntax.writeStream(model, new LogisticModel(model), aboveLimit))
            .getMessage());
  }

  @Test
  void modelRoundTrips() throws IOException {
    assertArrayEquals(BundledParts.read("atoms", 1), model.toBytes());
  }

  @Test
  void rejectsModelOfWrongLength() {
    byte[] bytes = model.toBytes();
    for (int length : new int[] {0, 1, 100, 1000, bytes.length - 1, bytes.length + 1}) {
      assertThrows(FormatException.class, () -> AtomsModel.parse(Arrays.copyOf(bytes, length)));
    }
  }

  @Test
  void rejectsShapeParameterOutOfRange() {
    byte[] bytes = model.toBytes();
    int firstLeafOffset = 2 + model.getTree().getNodeCount();
    for (int field = 0; field < 5; field++) {
      for (float value : new float[] {Float.NaN, 100, -100}) {
        byte[] corrupt = bytes.clone();
        ByteBuffer.wrap(corrupt).putFloat(firstLeafOffset + 1 + 4 * field, value);
        assertThrows(FormatException.class, () -> AtomsModel.parse(corrupt));
      }
    }
  }

  @Test
  void abortCancelsEncoding() {
    Progress abortingProgress =
        new Progress() {
          private boolean halfWay;

          @Override
          public void advanced(float fraction) {
            halfWay = fraction > 0.3;
          }

          @Override
          public boolean aborted() {
            return halfWay;
          }
        };
    AtomsEncoder encoder = new AtomsEncoder(model, createScene(64, 48, Colours.RGB, 8), 3);
    assertThrows(
        CancellationException.class, () -> encoder.encode(200, new Workers(1, abortingProgress)));
  }

  /** Returns disks of random colors on a gradient, far from the limits of the sample range. */
  private static Picture createScene(int width, int height, Colours colors, int depth) {
    Picture picture = new Picture(new SampleLayout(width, height, colors, depth, false));
    Random random = new Random(width);
    int[][] disks = new int[14][];
    Arrays.setAll(disks, i -> random.ints(6, 0, 100).toArray());
    for (int y = 0; y < height; y++) {
      for (int x = 0; x < width; x++) {
        for (int plane = 0; plane < colors.planes(); plane++) {
          int value = 60 + 100 * (x + plane * y) / (width + 2 * height);
          for (int[] disk : disks) {
            if (Math.hypot(100 * x / (double) width - disk[0], 100 * y / (double) height - disk[1])
                < disk[2] / 4.0) {
              value = 50 + disk[3] + disk[3 + plane] / 2;
            }
          }
          picture.set(plane, x, y, value * picture.layout().maxSample() / 255);
        }
      }
    }
    return picture;
  }

  private static byte[] encodeAtoms(Picture picture, int maxBytes, int effort) throws IOException {
    return new AtomsEncoder(model, picture, effort).encode(maxBytes, Workers.SERIAL);
  }

  private static Picture decodeAtoms(Picture original, byte[] bytes) throws IOException {
    SampleLayout layout = original.layout();
    int lastPass = new AtomsDecoder(model, layout, bytes, true).getPassCount() - 1;
    return renderAtoms(original, bytes, true, lastPass, layout.width(), layout.height());
  }

  private static Picture renderAtoms(
      Picture original, byte[] bytes, boolean complete, int pass, int width, int height)
      throws IOException {
    SampleLayout layout = original.layout();
    Picture output =
        new Picture(new SampleLayout(width, height, layout.colours(), layout.depth(), false));
    new AtomsDecoder(model, layout, bytes, complete)
        .render(pass, width, height, output.layout().bounds(), output, Workers.SERIAL);
    return output;
  }

  private static double computeMse(Picture expected, Picture actual) {
    SampleLayout layout = expected.layout();
    assertEquals(layout, actual.layout());
    double sum = 0;
    for (int plane = 0; plane < layout.planes(); plane++) {
      for (int y = 0; y < layout.height(); y++) {
        for (int x = 0; x < layout.width(); x++) {
          sum += Math.pow(expected.get(plane, x, y) - actual.get(plane, x, y), 2);
        }
      }
    }
    return sum / layout.planes() / layout.width() / layout.height();
  }
}
