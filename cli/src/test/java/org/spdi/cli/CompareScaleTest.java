package org.spdi.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Path;
import java.util.function.IntUnaryOperator;
import org.junit.jupiter.api.Test;

class CompareScaleTest extends CommandFixture {

  @Test
  void psnrIsRelativeToTheOccupiedRange() throws IOException {
    Path original = writeImage("a.pgm", i -> 1000 + i % 256);
    Path other = writeImage("b.pgm", i -> 1000 + (i % 256 ^ 1));
    assertEquals(
        20 * Math.log10(255), compareImages(original, other).get("psnr_rgb").getAsDouble(), 1e-6);
    assertTrue(assertSucceeds("compare", original, other).out().contains("range, 1000 to 1255"));
  }

  @Test
  void lostOutlierIsReported() throws IOException {
    Path original = writeImage("a.pgm", i -> i == 100 ? 60_255 : i % 256);
    Path other = writeImage("b.pgm", i -> i == 100 ? 255 : i % 256);
    assertEquals(
        60_000, compareImages(original, other).get("largest_outlier_difference").getAsInt());
  }

  private Path writeImage(String name, IntUnaryOperator samples) throws IOException {
    StringBuilder text = new StringBuilder("P2 32 32 65535");
    for (int i = 0; i < 32 * 32; i++) {
      text.append(' ').append(samples.applyAsInt(i));
    }
    return writeFile(name, text.toString().getBytes(UTF_8));
  }

  private static JsonObject compareImages(Path original, Path other) {
    return JsonParser.parseString(assertSucceeds("compare", original, other, "--json").out())
        .getAsJsonObject();
  }
}
