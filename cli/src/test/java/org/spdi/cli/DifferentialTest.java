package org.spdi.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assertions.fail;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.spdi.cli.DifferentialMatrix.Case;
import org.spdi.cli.files.Input;
import org.spdi.codec.DecodeOptions;
import org.spdi.codec.picture.Picture;
import org.spdi.codec.picture.SampleLayout;
import org.spdi.codec.picture.SampleLayout.Colours;
import org.spdi.convert.internal.page.Page;

/**
 * Converts files from other programs to lossless SPDI, and compares each with an independent
 * decoder's pixels. Run it with {@code mvn -Pdifferential test}; {@code -Dspdi.seed=N} selects
 * other images and options, and {@code -Dspdi.format=TIFF} one format.
 */
@EnabledIfSystemProperty(named = "spdi.differential", matches = "true")
class DifferentialTest {
  private static final long SEED = Long.getLong("spdi.seed", 1);
  private static final int MAX_16_BIT = 0xffff;
  private static final Map<String, Integer> OUTCOME_COUNTS = new TreeMap<>();

  @TestFactory
  Stream<DynamicTest> matchesIndependentDecoder(@TempDir Path root) {
    String format = System.getProperty("spdi.format");
    return DifferentialMatrix.createCases(SEED).stream()
        .filter(testCase -> format == null || testCase.format().equalsIgnoreCase(format))
        .map(testCase -> DynamicTest.dynamicTest(testCase.writer(), () -> runCase(testCase, root)));
  }

  @AfterAll
  static void printOutcomeCounts() {
    System.out.println("Seed " + SEED + ": " + OUTCOME_COUNTS);
  }

  private static void runCase(Case testCase, Path root) throws IOException, InterruptedException {
    String outcome = "failed";
    try {
      outcome = checkCase(testCase, Files.createTempDirectory(root, "case"));
    } catch (AssertionError e) {
      throw new AssertionError(testCase.writer() + ": " + e.getMessage(), e);
    } finally {
      OUTCOME_COUNTS.merge(testCase.format() + " " + outcome, 1, Integer::sum);
    }
  }

  private static String checkCase(Case testCase, Path directory)
      throws IOException, InterruptedException {
    writeSource(directory.resolve("source.pam"), new Random(SEED + testCase.writer().hashCode()));
    runShell(testCase.writer() + " && " + testCase.decoder(), directory);

    Path output = directory.resolve("output.spdi");
    List<String> arguments = new ArrayList<>(List.of("convert", "--mode", "lossless"));
    arguments.addAll(testCase.options());
    arguments.addAll(List.of(directory.resolve("input").toString(), output.toString()));
    String[] argumentArray = arguments.toArray(String[]::new);
    StringWriter messages = new StringWriter();
    int exitCode =
        Spdi.createCommandLine(argumentArray)
            .setOut(new PrintWriter(new StringWriter()))
            .setErr(new PrintWriter(messages))
            .execute(argumentArray);
    if (exitCode != 0) {
      assertNotEquals("", testCase.rejection(), messages.toString());
      assertTrue(messages.toString().contains(testCase.rejection()), messages.toString());
      return "rejected by name";
    }
    Page actual = Input.of(output).readFirstPage(new DecodeOptions());
    comparePixels(readPam(directory.resolve("expected.pam")), actual, testCase.tolerance());
    return "matched";
  }

  private static void runShell(String command, Path directory)
      throws IOException, InterruptedException {
    ProcessBuilder builder = new ProcessBuilder("sh", "-c", command);
    builder.environment().put("MAGICK_THREAD_LIMIT", "1");
    Process process = builder.directory(directory.toFile()).redirectErrorStream(true).start();
    String log = new String(process.getInputStream().readAllBytes(), ISO_8859_1);
    assertEquals(0, process.waitFor(), log);
  }

  // Gradients with noise and a flat region, in a size that is rarely a multiple of a block's.
  private static void writeSource(Path file, Random random) throws IOException {
    int width = 17 + random.nextInt(60);
    int height = 17 + random.nextInt(40);
    String header = "P7\nWIDTH %d\nHEIGHT %d\nDEPTH 4\nMAXVAL 65535\nTUPLTYPE RGB_ALPHA\nENDHDR\n";
    byte[] headerBytes = header.formatted(width, height).getBytes(ISO_8859_1);
    byte[] bytes = new byte[headerBytes.length + 8 * width * height];
    ByteBuffer buffer = ByteBuffer.wrap(bytes).put(headerBytes);
    double[] phases = random.doubles(4, 0, 2 * Math.PI).toArray();
    for (int y = 0; y < height; y++) {
      for (int x = 0; x < width; x++) {
        for (int plane = 0; plane < 4; plane++) {
          double wave = Math.sin(phases[plane] + x * (plane + 1) / 12.0 + y * (4 - plane) / 10.0);
          double value = x < 9 && y < 9 ? plane / 3.0 : 0.4 + 0.55 * wave + random.nextDouble() / 5;
          buffer.putChar((char) (MAX_16_BIT * Math.max(0, Math.min(1, value))));
        }
      }
    }
    Files.write(file, bytes);
  }

  private static Page readPam(Path file) throws IOException {
    byte[] bytes = Files.readAllBytes(file);
    Matcher header =
        Pattern.compile(
                "WIDTH (\\d+)\nHEIGHT (\\d+)\nDEPTH (\\d)\nMAXVAL (\\d+)\nTUPLTYPE (\\w+)\nENDHDR\n")
            .matcher(new String(bytes, ISO_8859_1));
    assertTrue(header.find(), "expected.pam has no PAM header");
    int width = Integer.parseInt(header.group(1));
    int height = Integer.parseInt(header.group(2));
    int planeCount = Integer.parseInt(header.group(3));
    int depth = Integer.bitCount(Integer.parseInt(header.group(4)));
    Colours colors =
        header.group(5).startsWith("CMYK")
            ? Colours.CMYK
            : planeCount < 3 ? Colours.GREY : Colours.RGB;
    Picture picture =
        new Picture(new SampleLayout(width, height, colors, depth, planeCount > colors.planes()));
    ByteBuffer samples = ByteBuffer.wrap(bytes).position(header.end());
    for (int i = 0; i < width * height * planeCount; i++) {
      int value = depth > 8 ? samples.getChar() : samples.get() & 0xff;
      picture.set(i % planeCount, i / planeCount % width, i / planeCount / width, value);
    }
    return Page.of(picture);
  }

  private static void comparePixels(Page expected, Page actual, double tolerance) {
    assertEquals(expected.layout().bounds(), actual.layout().bounds());
    for (int y = 0; y < expected.layout().height(); y++) {
      double[][] expectedRow = readNormalizedRow(expected, y);
      double[][] actualRow = readNormalizedRow(actual, y);
      assertEquals(expectedRow.length, actualRow.length, "plane count");
      int alphaPlane = expectedRow.length - 1;
      for (int x = 0; x < expected.layout().width(); x++) {
        // The color of a fully transparent pixel is unspecified.
        for (int p = expectedRow[alphaPlane][x] == 0 ? alphaPlane : 0; p <= alphaPlane; p++) {
          if (Math.abs(expectedRow[p][x] - actualRow[p][x]) > tolerance + 1e-9) {
            fail(
                "plane %d at (%d, %d): expected %.3f, got %.3f"
                    .formatted(p, x, y, expectedRow[p][x], actualRow[p][x]));
          }
        }
      }
    }
  }

  /** Returns a row as RGBA or CMYKA planes, scaled to the range 0 to 255. */
  private static double[][] readNormalizedRow(Page page, int y) {
    SampleLayout layout = page.layout();
    int[][] stored = new int[layout.planes()][layout.width()];
    page.samples().read(0, y, layout.width(), stored);
    int colorPlanes = layout.colours().planes();
    double[][] row = new double[Math.max(3, colorPlanes) + 1][layout.width()];
    for (int p = 0; p < row.length; p++) {
      boolean alpha = p == row.length - 1;
      for (int x = 0; x < layout.width(); x++) {
        if (page.palette() != null) {
          row[p][x] = (page.palette().argb(stored[0][x]) >>> (alpha ? 24 : 16 - 8 * p)) & 0xff;
        } else if (alpha && !layout.alpha()) {
          row[p][x] = 255;
        } else {
          row[p][x] = stored[alpha ? colorPlanes : p % colorPlanes][x] * 255.0 / layout.maxSample();
        }
      }
    }
    return row;
  }
}
