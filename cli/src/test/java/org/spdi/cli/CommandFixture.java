package org.spdi.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.io.TempDir;
import org.spdi.cli.files.Input;
import org.spdi.codec.DecodeOptions;
import org.spdi.convert.internal.page.Page;

/** Runs commands on files in a temporary directory. */
abstract class CommandFixture {
  static final Path ROOT = Path.of("..").toAbsolutePath().normalize();

  private static BufferedImage coffee;

  @TempDir Path directory;

  record CommandResult(int exitCode, String out, String err) {}

  static CommandResult runCommand(Object... arguments) {
    String[] args = Arrays.stream(arguments).map(String::valueOf).toArray(String[]::new);
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    int code =
        Spdi.createCommandLine(args)
            .setOut(new PrintWriter(out))
            .setErr(new PrintWriter(err))
            .execute(args);
    return new CommandResult(code, out.toString(), err.toString());
  }

  static CommandResult assertSucceeds(Object... arguments) {
    CommandResult outcome = runCommand(arguments);
    assertEquals(0, outcome.exitCode(), outcome.err());
    return outcome;
  }

  /** Asserts that a command fails with one line, which has some text. */
  static void assertFails(String expectedMessage, Object... arguments) {
    CommandResult outcome = runCommand(arguments);
    assertTrue(outcome.exitCode() != 0, "succeeded: " + Arrays.toString(arguments));
    assertEquals(1, outcome.err().lines().count(), outcome.err());
    assertContains(expectedMessage, outcome.err());
  }

  static void assertContains(String expected, String actual) {
    assertTrue(actual.contains(expected), () -> "no '" + expected + "' in: " + actual);
  }

  static Path getSharedPath(String name) {
    Path path = Path.of(System.getProperty("spdi.shared", "absent"), name);
    assumeTrue(Files.exists(path), "needs the shared test files");
    return path;
  }

  /** Returns a part of a photograph; each number gives another. */
  static synchronized BufferedImage cropPhoto(int index, int width, int height) throws IOException {
    if (coffee == null) {
      coffee = ImageIO.read(ROOT.resolve("samples/coffee.png").toFile());
    }
    BufferedImage crop = new BufferedImage(width, height, BufferedImage.TYPE_3BYTE_BGR);
    crop.setRGB(
        0,
        0,
        width,
        height,
        getArgb(coffee.getSubimage(200 + 20 * index, 180, width, height)),
        0,
        width);
    return crop;
  }

  static int[] getArgb(BufferedImage image) {
    return image.getRGB(0, 0, image.getWidth(), image.getHeight(), null, 0, image.getWidth());
  }

  static int[] getArgb(Path file) throws IOException {
    return getArgb(ImageIO.read(file.toFile()));
  }

  static Page readPage(Path file) throws IOException {
    return Input.of(file).readFirstPage(new DecodeOptions());
  }

  static List<String> listFiles(Path root) throws IOException {
    try (Stream<Path> files = Files.walk(root)) {
      return files
          .filter(Files::isRegularFile)
          .map(f -> root.relativize(f).toString())
          .sorted()
          .toList();
    }
  }

  Path resolveFile(String name) {
    return directory.resolve(name);
  }

  Path writeFile(String name, byte[] bytes) throws IOException {
    Files.createDirectories(resolveFile(name).getParent());
    return Files.write(resolveFile(name), bytes);
  }

  Path writePng(String name, BufferedImage image) throws IOException {
    ImageIO.write(image, "png", writeFile(name, new byte[0]).toFile());
    return resolveFile(name);
  }

  Path writePng(String name) throws IOException {
    return writePng(name, cropPhoto(0, 40, 24));
  }
}
