package org.spdi.conformance.fuzz;

import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.spdi.codec.ImageInfo;
import org.spdi.codec.SpdiDecoder;
import org.spdi.conformance.vectors.Vectors;

/** A short, seeded run of the fuzz targets. The timeout only detects a hang. */
@Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class MutationTest {
  private static final int MUTANT_COUNT = 40;
  private static final int HEADER_BYTES = 24;

  static List<Path> listValidFiles() throws IOException {
    return Vectors.listFiles("valid");
  }

  @ParameterizedTest
  @MethodSource("listValidFiles")
  void rejectsChangedOrTruncatedFile(Path path) throws IOException {
    byte[] sequence = Files.readAllBytes(path);
    byte[] file = Arrays.copyOf(sequence, (int) SpdiDecoder.open(sequence).info().length());
    Random random = new Random(file.length);
    for (int i = 0; i < MUTANT_COUNT; i++) {
      int offset = selectOffset(random, file);
      byte[] changed = file.clone();
      changed[offset] ^= (byte) (1 + random.nextInt(255));
      assertTrue(isRejected(changed), "byte " + offset + " changed");
      assertTrue(isRejected(Arrays.copyOf(file, offset)), "truncated at " + offset);
    }
  }

  @ParameterizedTest
  @MethodSource("listValidFiles")
  void mutantWithValidChecksumsDecodesOrThrowsIoException(Path path) throws IOException {
    byte[] file = Files.readAllBytes(path);
    Random random = new Random(file.length);
    for (int i = 0; i < MUTANT_COUNT; i++) {
      byte[] mutant = file.clone();
      mutant[0] = (byte) random.nextInt();
      mutant[1] = (byte) random.nextInt();
      for (int edits = 1 + random.nextInt(3); edits > 0; edits--) {
        mutant[selectOffset(random, file)] = (byte) random.nextInt();
      }
      assertDoesNotThrow(() -> ImageFuzzer.fuzzerTestOneInput(mutant), "mutant " + i);
    }
  }

  @ParameterizedTest
  @MethodSource("listValidFiles")
  void pluginReadsIntactFileIntoEveryImageType(Path path) throws IOException {
    byte[] file = Files.readAllBytes(path);
    ImageInfo info = SpdiDecoder.open(file).info();
    boolean readable =
        !path.getFileName().toString().startsWith("user-")
            && info.layout().bounds().pixels() <= PluginExerciser.MAX_PIXELS;
    for (int type = 0; type < 14; type++) {
      assertEquals(readable, PluginExerciser.readImage(file, false, type), "type " + type);
    }
  }

  @Test
  void mutantDictionaryIsRejectedOrDecodesInRange() {
    Random random = new Random(1);
    int acceptedCount = 0;
    for (int i = 0; i < 200; i++) {
      byte[] edits = new byte[1 + 5 * random.nextInt(1, 8)];
      random.nextBytes(edits);
      acceptedCount +=
          assertDoesNotThrow(() -> DictionaryFuzzer.readDictionary(edits), "mutant " + i) ? 1 : 0;
    }
    assertTrue(acceptedCount > 0, "no mutant reached a decoder");
  }

  private static boolean isRejected(byte[] file) {
    try {
      SpdiDecoder decoder = Vectors.openImage(file, 0);
      decoder.metadata();
      decoder.palette();
      decoder.decode();
      return false;
    } catch (IOException rejected) {
      return true;
    }
  }

  /** Biases the offset toward the header, where one byte affects the most code. */
  private static int selectOffset(Random random, byte[] file) {
    return random.nextInt(random.nextBoolean() ? Math.min(HEADER_BYTES, file.length) : file.length);
  }
}
