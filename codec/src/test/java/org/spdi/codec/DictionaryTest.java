package org.spdi.codec;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.spdi.codec.TestPictures.assertSamePicture;
import static org.spdi.codec.TestPictures.createRgb;
import static org.spdi.codec.TestPictures.decodePicture;
import static org.spdi.codec.TestPictures.encodePicture;
import static org.spdi.codec.TestPictures.openDecoder;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;
import org.spdi.codec.picture.FormatException;
import org.spdi.codec.picture.Picture;
import org.spdi.codec.picture.SampleLayout;
import org.spdi.codec.picture.SampleLayout.Colours;
import org.spdi.dictionaries.BundledParts;

class DictionaryTest {
  private static Dictionary atomsDictionary;
  private static Dictionary transformDictionary;
  private static byte[] file;
  private static Picture expected;

  @BeforeAll
  static void encodeWithCopyOfBundledModel() throws IOException {
    atomsDictionary = Dictionary.of(null, BundledParts.read("atoms", 1));
    transformDictionary = Dictionary.of(BundledParts.read("transform", 1), null);
    file = encodePicture(createRgb(32, 32), createOptions().dictionary(atomsDictionary));
    expected = decodePicture(encodePicture(createRgb(32, 32), createOptions()));
  }

  private static EncodeOptions createOptions() {
    return new EncodeOptions().mode(Mode.ATOMS).effort(1);
  }

  private static void assertErrorNamesMissingDictionary(DecodeOptions options) {
    String message =
        assertThrows(IOException.class, () -> openDecoder(file, options).decode()).getMessage();
    assertTrue(message.contains(atomsDictionary.name()), message);
  }

  @Test
  void infoNamesTheRequiredDictionary() throws IOException {
    assertEquals(atomsDictionary.name(), SpdiDecoder.open(file).info().dictionary());
  }

  @Test
  void decodesWithSuppliedDictionary() throws IOException {
    assertSamePicture(
        expected, openDecoder(file, new DecodeOptions().dictionary(atomsDictionary)).decode());
  }

  @Test
  void reportsMissingDictionaryByName() {
    assertErrorNamesMissingDictionary(new DecodeOptions());
  }

  @Test
  void ignoresSuppliedDictionaryWithDifferentHash() {
    assertErrorNamesMissingDictionary(new DecodeOptions().dictionary(transformDictionary));
  }

  @Test
  void decodesWithEmbeddedDictionary() throws IOException {
    EncodeOptions options = createOptions().dictionary(atomsDictionary).embedDictionary(true);
    assertSamePicture(expected, decodePicture(encodePicture(createRgb(32, 32), options)));
  }

  @Test
  void usesBundledModelWhenDictionaryLacksTheLayer() throws IOException {
    byte[] actual =
        encodePicture(
            createRgb(32, 32),
            createOptions().dictionary(transformDictionary).embedDictionary(true));
    assertNull(SpdiDecoder.open(actual).info().dictionary());
    assertArrayEquals(encodePicture(createRgb(32, 32), createOptions()), actual);
  }

  @Test
  void lossyAlphaOverLosslessColorRequiresNoDictionary() throws IOException {
    Random random = new Random(1);
    Picture page = new Picture(new SampleLayout(96, 64, Colours.GREY, 8, true));
    for (int i = 0; i < 96 * 64; i++) {
      int x = i % 96;
      int y = i / 96;
      page.set(0, x, y, x % 12 < 5 && y % 8 < 5 && (x % 12 * 3 + y % 8) % 4 < 2 ? 0 : 255);
      page.set(1, x, y, 100 + random.nextInt(100));
    }
    byte[] encoded =
        encodePicture(
            page, new EncodeOptions().effort(1).maxBytes(800).dictionary(transformDictionary));
    assertEquals(Mode.AUTO, SpdiDecoder.open(encoded).info().mode());
    assertNull(SpdiDecoder.open(encoded).info().dictionary());
    assertEquals(255, decodePicture(encoded).get(0, 7, 7));
  }

  @Test
  void findsDictionaryOnClassPath(@TempDir Path directory) throws Throwable {
    runWithClassPathResource(
        directory, atomsDictionary, () -> assertSamePicture(expected, decodePicture(file)));
  }

  @Test
  void ignoresClassPathDictionaryWithDifferentHash(@TempDir Path directory) throws Throwable {
    runWithClassPathResource(
        directory,
        transformDictionary,
        () -> assertErrorNamesMissingDictionary(new DecodeOptions()));
  }

  /**
   * Runs {@code test} with {@code content} on the class path, under the name that the file needs.
   */
  private static void runWithClassPathResource(Path directory, Dictionary content, Executable test)
      throws Throwable {
    Path resource = directory.resolve("META-INF/spdi/" + atomsDictionary.name() + ".spdict");
    Files.createDirectories(resource.getParent());
    Files.write(resource, content.toBytes());
    Thread thread = Thread.currentThread();
    ClassLoader previousLoader = thread.getContextClassLoader();
    try (URLClassLoader loader = new URLClassLoader(new URL[] {directory.toUri().toURL()}, null)) {
      thread.setContextClassLoader(loader);
      test.execute();
    } finally {
      thread.setContextClassLoader(previousLoader);
    }
  }

  @Test
  void dictionaryFileRoundTrips() throws IOException {
    byte[] bytes = atomsDictionary.toBytes();
    assertEquals(atomsDictionary.name(), Dictionary.read(new ByteArrayInputStream(bytes)).name());
  }

  @Test
  void rejectsCorruptOrTruncatedDictionaryFile() {
    byte[] bytes = atomsDictionary.toBytes();
    for (int offset : new int[] {0, 4, 6, bytes.length / 2, bytes.length - 1}) {
      byte[] corrupt = bytes.clone();
      corrupt[offset] ^= 2;
      for (byte[] invalid : new byte[][] {corrupt, Arrays.copyOf(bytes, offset)}) {
        assertThrows(
            FormatException.class, () -> Dictionary.read(new ByteArrayInputStream(invalid)));
      }
    }
  }
}
