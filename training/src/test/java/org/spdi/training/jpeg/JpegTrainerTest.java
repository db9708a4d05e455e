package org.spdi.training.jpeg;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ShortBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.spdi.codec.internal.jpeg.frame.CoefficientStrip;
import org.spdi.codec.internal.jpeg.model.BlockPlane;
import org.spdi.codec.internal.jpeg.model.CoefficientCoder;
import org.spdi.codec.internal.jpeg.model.JpegModel;
import org.spdi.codec.internal.jpeg.model.LinearModel;
import org.spdi.codec.internal.jpeg.model.SlotWeights;
import org.spdi.codec.internal.jpeg.syntax.JpegStructure;
import org.spdi.codec.internal.jpeg.syntax.StripParser;
import org.spdi.training.jpeg.JpegTrainer.TrainingBudget;

class JpegTrainerTest {
  @TempDir static Path directory;
  private static List<BlockPlane[]> samples;

  @BeforeAll
  static void createSamples() throws IOException {
    ImageIO.write(createImage(256, 1), "png", directory.resolve("training.png").toFile());
    ImageIO.write(createImage(256, 2), "jpeg", directory.resolve("small.jpg").toFile());
    samples = SampleLoader.synthesizeSamples(directory, new Random(1));
  }

  private static BufferedImage createImage(int size, int seed) {
    BufferedImage image = new BufferedImage(size, size, BufferedImage.TYPE_INT_RGB);
    Graphics2D graphics = image.createGraphics();
    Random random = new Random(seed);
    for (int i = 0; i < size; i++) {
      graphics.setColor(new Color(random.nextInt(), true));
      graphics.fillOval(random.nextInt(size) - 40, random.nextInt(size) - 40, 80, 60);
    }
    graphics.dispose();
    return image;
  }

  private static int getCodedLength(byte[] model) throws IOException {
    byte[] file = Files.readAllBytes(directory.resolve("small.jpg"));
    JpegStructure structure = JpegStructure.parse(file);
    CoefficientStrip strip =
        new CoefficientStrip(structure.frame(), structure.frame().getMcuRowCount());
    new StripParser(file, structure).parseNextStrip(strip);
    return CoefficientCoder.encodeStrip(strip, new JpegModel(model)).length;
  }

  @Test
  void linearTrainingShrinksAnotherImageByATwentieth() throws IOException {
    int before =
        getCodedLength(JpegTrainer.trainModels(samples, new TrainingBudget(0, 0, 0, 0))[0]);
    int after =
        getCodedLength(JpegTrainer.trainModels(samples, new TrainingBudget(80, 0, 0, 0))[0]);
    assertTrue(after < 0.95 * before, after + " bytes against " + before);
  }

  @Test
  void networkTrainingShrinksAnotherImageByATwentieth() throws IOException {
    int before =
        getCodedLength(JpegTrainer.trainModels(samples, new TrainingBudget(0, 0, 0, 0))[1]);
    int after =
        getCodedLength(JpegTrainer.trainModels(samples, new TrainingBudget(0, 80, 40, 0))[1]);
    assertTrue(after < 0.95 * before, after + " bytes against " + before);
  }

  @Test
  void endFlagsHaveNoWeightsInTheGainLanes() throws IOException {
    ShortBuffer weights =
        ByteBuffer.wrap(LinearTrainer.trainWeights(samples, 0, 60, new Random(1))).asShortBuffer();
    for (int slot = 64; slot < LinearModel.SLOT_COUNT; slot++) {
      for (int i = 0; i < 84; i++) {
        int weight = weights.get(slot * SlotWeights.BYTE_COUNT / 2 + i);
        assertEquals(0, i % SlotWeights.LANE_COUNT == 0 ? 0 : weight, "slot " + slot);
      }
    }
  }

  @Test
  void sameSamplesGiveTheSameModels() throws IOException {
    TrainingBudget budget = new TrainingBudget(3, 3, 3, 2);
    assertArrayEquals(
        JpegTrainer.trainModels(samples, budget), JpegTrainer.trainModels(samples, budget));
  }

  @Test
  void cropsOnlyLargeJpegFiles() throws IOException {
    ImageIO.write(createImage(1024, 3), "jpeg", directory.resolve("large.jpg").toFile());
    assertEquals(24, SampleLoader.cropSamples(directory, new Random(1)).size());
  }

  @Test
  void rejectsAnEmptySampleList() {
    assertThrows(
        IllegalArgumentException.class,
        () -> JpegTrainer.trainModels(List.of(), new TrainingBudget(1, 1, 1, 1)));
  }
}
