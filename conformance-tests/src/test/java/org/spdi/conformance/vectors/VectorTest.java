package org.spdi.conformance.vectors;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.spdi.codec.Dictionary;
import org.spdi.codec.Metadata;
import org.spdi.conformance.Jdks;
import org.spdi.conformance.fuzz.ChecksumRepair;
import org.spdi.dictionaries.BundledParts;

class VectorTest {
  private static final String FROZEN_MESSAGE =
      "Released vectors are never regenerated: users' files depend on these results, so undo the"
          + " change to the decoder or the bundled dictionary. See docs/conformance.md.";

  private static final Path CURRENT_JDK = Path.of(System.getProperty("java.home"));

  /** Enough rounds for the optimizing JIT to compile the kernels. */
  private static final String WARM_UP_ROUNDS = "2";

  static List<Path> listValidFiles() throws IOException {
    return Vectors.listFiles("valid");
  }

  static List<Path> listInvalidFiles() throws IOException {
    return Vectors.listFiles("invalid");
  }

  static List<String> listBundledModels() throws IOException {
    return Vectors.readManifest("bundled.txt");
  }

  private static List<String> readManifestLines(Path file, String manifest) throws IOException {
    return Vectors.filterLines(file, Vectors.readManifest(manifest));
  }

  @ParameterizedTest
  @MethodSource("listValidFiles")
  void decodesToExpectedSamples(Path file) throws IOException {
    assertEquals(
        readManifestLines(file, "valid.txt"),
        assertDoesNotThrow(() -> Vectors.describeFile(file), FROZEN_MESSAGE),
        FROZEN_MESSAGE);
  }

  @ParameterizedTest
  @MethodSource("listValidFiles")
  void checksumsMatchSpecification(Path file) throws IOException {
    byte[] bytes = Files.readAllBytes(file);
    assertArrayEquals(
        bytes, ChecksumRepair.repairImage(bytes), "checksum offsets must match the specification");
  }

  @ParameterizedTest
  @MethodSource("listInvalidFiles")
  void rejectsInvalidVectorWithExpectedMessage(Path file) throws IOException {
    byte[] bytes = Files.readAllBytes(file);
    IOException exception =
        assertThrows(
            IOException.class,
            file.toString().endsWith(Dictionary.SUFFIX)
                ? () -> Dictionary.read(new ByteArrayInputStream(bytes))
                : () -> Vectors.describeFile(file),
            FROZEN_MESSAGE);
    String expectedFragment = readManifestLines(file, "invalid.txt").get(0).split(" ", 2)[1];
    assertTrue(exception.getMessage().contains(expectedFragment), exception.getMessage());
  }

  @Test
  void parsesMetadata() throws IOException {
    Metadata metadata =
        Vectors.openImage(Files.readAllBytes(Vectors.DIRECTORY.resolve("valid/metadata.spdi")), 0)
            .metadata();
    assertEquals(new Metadata.Cicp(12, 13), metadata.cicp(), FROZEN_MESSAGE);
    assertEquals(new Metadata.Density(72, 300.5f, true), metadata.density(), FROZEN_MESSAGE);
    assertEquals("profile", new String(metadata.icc(), US_ASCII), FROZEN_MESSAGE);
    assertEquals("exif", new String(metadata.exif(), US_ASCII), FROZEN_MESSAGE);
    assertEquals("xmp", new String(metadata.xmp(), US_ASCII), FROZEN_MESSAGE);
    assertEquals(
        List.of(new Metadata.Text("Title", "Café", "fr"), new Metadata.Text("Comment", "", "")),
        metadata.text(),
        FROZEN_MESSAGE);
  }

  @ParameterizedTest(allowZeroInvocations = true)
  @MethodSource("listBundledModels")
  void bundledModelMatchesHash(String line) throws IOException {
    String[] fields = line.split(" ", -1);
    int modelNumber = Integer.parseInt(fields[1]);
    assertEquals(
        fields[2],
        Vectors.computeSha256(BundledParts.read(fields[0], modelNumber)),
        FROZEN_MESSAGE);
  }

  @ParameterizedTest(allowZeroInvocations = true)
  @MethodSource("listBundledModels")
  void vectorsUseEveryBlockShape(String line) throws IOException {
    String[] fields = line.split(" ", -1);
    int modelNumber = Integer.parseInt(fields[1]);
    if (fields[0].equals("transform")) {
      Set<String> used = new TreeSet<>();
      for (Path file : listValidFiles()) {
        used.addAll(BlockShapeCoverage.listUsedShapes(Files.readAllBytes(file), modelNumber));
      }
      assertEquals(BlockShapeCoverage.listModelShapes(modelNumber), used);
    }
  }

  @Test
  void allListedFilesExist() throws IOException {
    for (String directory : List.of("valid", "invalid")) {
      for (String line : Vectors.readManifest(directory + ".txt")) {
        assertTrue(
            Files.exists(Vectors.DIRECTORY.resolve(directory).resolve(line.split(" ", 2)[0])),
            line);
      }
    }
  }

  @Test
  void interpreterProducesSameHashes() throws Exception {
    assertHashesMatch(CURRENT_JDK, "-Xint", "0");
  }

  @Test
  void jitWithoutAvxProducesSameHashes() throws Exception {
    assertHashesMatch(CURRENT_JDK, "-XX:UseAVX=0", WARM_UP_ROUNDS);
  }

  @Test
  void otherJdkProducesSameHashes() throws Exception {
    assertHashesMatch(Jdks.other(), "-Xmixed", WARM_UP_ROUNDS);
  }

  private static void assertHashesMatch(Path jdk, String option, String rounds) throws Exception {
    Process process =
        new ProcessBuilder(
                jdk.resolve("bin/java").toString(),
                "-XX:+IgnoreUnrecognizedVMOptions",
                option,
                "-cp",
                System.getProperty("java.class.path"),
                Vectors.class.getName(),
                rounds)
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    assertEquals(
        Vectors.readManifest("valid.txt"),
        process.inputReader(US_ASCII).lines().toList(),
        FROZEN_MESSAGE);
    assertEquals(0, process.waitFor());
  }
}
