package org.spdi.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PapersTest extends CommandFixture {
  @Test
  void transformsCommandReducesSparsificationErrorAndWritesFigures() throws IOException {
    Path image = writePng("a.png", cropPhoto(0, 96, 96));
    String out =
        assertSucceeds("papers", "transforms", image, resolveFile("f"), "--alternations", 2).out();
    assertTrue(
        parseTableValue(out, "DCT, by CG", 0) < parseTableValue(out, "DCT, not learned", 0), out);
    assertEquals(
        List.of("convergence.png", "lambda.png", "piecewise-constant.png", "rows.png"),
        listFiles(resolveFile("f")));
  }

  @Test
  void atomsCommandImprovesPsnrAndWritesFigures() throws IOException {
    Path image = writePng("a.png", cropPhoto(0, 150, 128));
    String out =
        assertSucceeds("papers", "atoms", image, resolveFile("f"), "--atoms", 600, "--searched", 4)
            .out();
    assertTrue(
        parseTableValue(out, "32x32 tree", 4) > parseTableValue(out, "32x32 tree", 1) + 3, out);
    assertEquals(
        List.of(
            "atoms-histograms.png", "atoms-pursuit.png", "atoms-tree-16.png", "atoms-tree-32.png"),
        listFiles(resolveFile("f")));
  }

  @Test
  void rejectsExistingFigure() throws IOException {
    writePng("f/convergence.png");
    assertFails("convergence.png", "papers", "transforms", writePng("a.png"), resolveFile("f"));
  }

  @ParameterizedTest
  @CsvSource({
    "transforms, flat.png: the image must have a non-constant 8x8 patch",
    "atoms, flat.png: the images must have enough detail"
  })
  void rejectsConstantImage(String command, String expectedMessage) throws IOException {
    Path flat = writePng("flat.png", new BufferedImage(128, 128, BufferedImage.TYPE_BYTE_GRAY));
    assertFails(expectedMessage, "papers", command, flat, resolveFile("f"));
  }

  @Test
  void atomsCommandRejectsSmallImage() throws IOException {
    assertFails(
        "at least 128x128, got 40x24", "papers", "atoms", writePng("small.png"), resolveFile("f"));
  }

  /** Returns the number in a {@code column} of the table row that starts with {@code rowName}. */
  private static double parseTableValue(String out, String rowName, int column) {
    String row = out.lines().filter(line -> line.startsWith(rowName)).findFirst().orElseThrow();
    return Double.parseDouble(row.substring(rowName.length()).strip().split("[% ]+", -1)[column]);
  }
}
