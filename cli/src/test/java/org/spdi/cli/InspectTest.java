package org.spdi.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.spdi.codec.Dictionary;
import org.spdi.codec.internal.dictionary.BundledModels;

class InspectTest extends CommandFixture {
  @Test
  void sectionSizesSumToFileSize() throws IOException {
    Path spdi = resolveFile("a \"b\".spdi");
    assertSucceeds("convert", writePng("a.png"), spdi, "--mode", "transform");
    JsonObject json = runJsonCommand("info", spdi, "--json");
    assertEquals(spdi.toString(), json.get("file").getAsString());
    JsonObject image = json.getAsJsonArray("images").get(0).getAsJsonObject();
    assertEquals(40, image.get("width").getAsInt());
    assertEquals("transform", image.get("mode").getAsString());
    long sum = 0;
    for (JsonElement section : image.getAsJsonArray("sections")) {
      sum += section.getAsJsonObject().get("bytes").getAsLong();
    }
    assertEquals(Files.size(spdi), sum);

    assertFails("but PNG", "info", resolveFile("a.png"));
    assertFails(
        "truncated",
        "info",
        writeFile("cut.spdi", Arrays.copyOf(Files.readAllBytes(spdi), (int) sum - 1)));
    assertFails(
        "holds transform codes", "info", spdi, "--draw", "atoms", "--output", resolveFile("b.png"));
  }

  @Test
  void drawFindsDictionaryOnClassPath() throws IOException {
    Dictionary dictionary =
        Dictionary.of(
            BundledModels.getTransformModel(BundledModels.LATEST_MODEL_NUMBER).toBytes(), null);
    Path resource =
        writeFile("classes/META-INF/spdi/" + dictionary.name() + ".spdict", dictionary.toBytes());
    assertSucceeds(
        "convert",
        writePng("a.png"),
        resolveFile("a.spdi"),
        "--mode",
        "transform",
        "--dictionary",
        resource);
    Thread thread = Thread.currentThread();
    ClassLoader original = thread.getContextClassLoader();
    try (URLClassLoader loader =
        new URLClassLoader(new URL[] {resolveFile("classes").toUri().toURL()}, original)) {
      thread.setContextClassLoader(loader);
      assertSucceeds(
          "info", resolveFile("a.spdi"), "--draw", "partition", "--output", resolveFile("b.png"));
    } finally {
      thread.setContextClassLoader(original);
    }
    assertEquals(1200, ImageIO.read(resolveFile("b.png").toFile()).getWidth());
  }

  @Test
  void checkDetectsCorruptPreview() throws IOException {
    Path spdi = resolveFile("a.spdi");
    assertSucceeds(
        "convert",
        writePng("a.png", cropPhoto(0, 160, 160)),
        spdi,
        "-q",
        100,
        "-e",
        1,
        "--preview");
    assertSucceeds("info", spdi, "--check");
    // Above 16 KB the preview has a checksum of its own, and it lies in the first bytes.
    assertTrue(Files.size(spdi) > 1 << 14);
    for (int offset = 10; offset < 200; offset += 20) {
      byte[] corrupted = Files.readAllBytes(spdi);
      corrupted[offset] ^= 1;
      assertFails("b.spdi: ", "info", writeFile("b.spdi", corrupted), "--check");
    }
  }

  @Test
  void compareMatchesAnalyticScores() throws IOException {
    Path dark = writeFile("a.pgm", ("P2 16 16 255" + " 100".repeat(256)).getBytes(UTF_8));
    Path light = writeFile("b.pgm", ("P2 16 16 255" + " 110".repeat(256)).getBytes(UTF_8));
    JsonObject scores = runJsonCommand("compare", dark, light, "--json");
    assertEquals(20 * Math.log10(25.5), scores.get("psnr_rgb").getAsDouble(), 1e-9);
    double brightness = (2 * 100 * 110 + 2.55 * 2.55) / (100 * 100 + 110 * 110 + 2.55 * 2.55);
    assertEquals(brightness, scores.get("ms_ssim").getAsDouble(), 1e-5);
    assertTrue(runJsonCommand("compare", dark, dark, "--json").get("identical").getAsBoolean());
    assertFails("is 40 x 24", "compare", dark, writePng("c.png"));
  }

  @Test
  void compareIgnoresColorOfTransparentPixels() throws IOException {
    assertFalse(areIdentical(0xffffffff, 0x00ffffff));
    assertTrue(areIdentical(0x00123456, 0x00ffffff));
  }

  private boolean areIdentical(int first, int second) throws IOException {
    BufferedImage image = new BufferedImage(1, 1, BufferedImage.TYPE_INT_ARGB);
    image.setRGB(0, 0, first);
    writePng("a.png", image);
    image.setRGB(0, 0, second);
    return runJsonCommand("compare", resolveFile("a.png"), writePng("b.png", image), "--json")
        .get("identical")
        .getAsBoolean();
  }

  private static JsonObject runJsonCommand(Object... arguments) {
    return JsonParser.parseString(assertSucceeds(arguments).out()).getAsJsonObject();
  }
}
