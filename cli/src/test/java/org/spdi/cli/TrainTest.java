package org.spdi.cli;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.spdi.cli.files.DictionaryOption;

class TrainTest extends CommandFixture {
  @TempDir static Path trainingDirectory;

  private static Path dictionaryFile;
  private static String report;

  /** Trains once for all tests, on two images of one synthetic texture. */
  @BeforeAll
  static void trainDictionary() throws IOException {
    Path input = Files.createDirectory(trainingDirectory.resolve("in"));
    ImageIO.write(createTexture(0), "png", input.resolve("a.png").toFile());
    ImageIO.write(createTexture(5), "png", input.resolve("b.png").toFile());
    Path output = trainingDirectory.resolve("out");
    dictionaryFile = output.resolve("a.spdict");
    report =
        assertSucceeds("train", input, dictionaryFile, "--work", 0.15, "--parts", output).out();
  }

  @Test
  void holdsOutOneOfTwoImages() {
    assertContains("Training on 1 of 2 images", report);
  }

  @Test
  void reportsGainOnHeldOutImage() {

    Matcher gain = Pattern.compile("at equal PSNR: ([\\d.]+)% smaller").matcher(report);
    assertTrue(gain.find(), report);
    // The tolerance allows for changes to the encoder's search, which training runs.
    assertEquals(12, Double.parseDouble(gain.group(1)), 5, report);
  }

  @Test
  void removesCheckpointsAfterTraining() throws IOException {
    assertEquals(List.of("a.spdict", "transform-1.bin"), listFiles(dictionaryFile.getParent()));
  }

  @Test
  void partsOptionWritesTransformModel() throws IOException {
    assertArrayEquals(
        DictionaryOption.readDictionary(dictionaryFile).transformPart(),
        Files.readAllBytes(dictionaryFile.resolveSibling("transform-1.bin")));
  }

  @Test
  void decodingRequiresTrainedDictionary() throws IOException {
    assertSucceeds(
        "convert", writePng("in.png"), resolveFile("a.spdi"), "--dictionary", dictionaryFile);
    String name = DictionaryOption.readDictionary(dictionaryFile).name();
    assertFails(name, "convert", resolveFile("a.spdi"), resolveFile("a.png"));
    assertSucceeds(
        "convert", resolveFile("a.spdi"), resolveFile("a.png"), "--dictionary", dictionaryFile);
  }

  @Test
  void rejectsOutputWithoutDictionarySuffix() throws IOException {
    assertFails("must end in .spdict", "train", writePng("a.png"), writePng("b.png"));
  }

  @Test
  void rejectsHoldOutFromSingleImage() throws IOException {
    assertFails("--hold-out 0", "train", writePng("a.png"), resolveFile("a.spdict"));
  }

  @Test
  void rejectsExistingOutput() throws IOException {
    assertFails("already exists", "train", writePng("a.png"), writeFile("a.spdict", new byte[1]));
  }

  /** Returns diagonal waves, shifted by {@code phase} pixels, which are unlike a photograph. */
  private static BufferedImage createTexture(int phase) {
    BufferedImage image = new BufferedImage(128, 128, BufferedImage.TYPE_BYTE_GRAY);
    for (int y = 0; y < image.getHeight(); y++) {
      for (int x = 0; x < image.getWidth(); x++) {
        double wave = StrictMath.sin(0.9 * (x + y + phase)) + StrictMath.sin(0.7 * (x - 2 * y));
        image.getRaster().setSample(x, y, 0, (int) (128 + 50 * wave));
      }
    }
    return image;
  }
}
