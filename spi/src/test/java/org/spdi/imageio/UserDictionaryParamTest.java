package org.spdi.imageio;

import static java.awt.image.BufferedImage.TYPE_3BYTE_BGR;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.spdi.imageio.AwtTestImages.assertSameSamples;
import static org.spdi.imageio.AwtTestImages.createImage;
import static org.spdi.imageio.ImageIoFixture.assertMessageContains;
import static org.spdi.imageio.ImageIoFixture.createLossyParam;
import static org.spdi.imageio.ImageIoFixture.createReader;
import static org.spdi.imageio.ImageIoFixture.readImage;
import static org.spdi.imageio.ImageIoFixture.roundTrip;
import static org.spdi.imageio.ImageIoFixture.writeImage;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.imageio.IIOException;
import javax.imageio.ImageReadParam;
import javax.imageio.ImageReader;
import javax.imageio.metadata.IIOMetadataNode;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.spdi.codec.Dictionary;
import org.spdi.dictionaries.BundledParts;
import org.w3c.dom.Node;

/** Passing a user dictionary to the writer and the reader. */
class UserDictionaryParamTest {
  private static final BufferedImage IMAGE = createImage(40, 30, TYPE_3BYTE_BGR);

  // Wraps the bundled models in a user dictionary, so that the expected pixels are known.
  private static Dictionary userDictionary;
  private static Dictionary otherDictionary;
  private static BufferedImage expected;

  @BeforeAll
  static void createDictionaries() throws IOException {
    userDictionary = Dictionary.of(BundledParts.read("transform", 1), null);
    otherDictionary =
        Dictionary.of(BundledParts.read("transform", 1), BundledParts.read("atoms", 1));
    expected = roundTrip(IMAGE, createLossyParam(0.75f));
  }

  @Test
  void usesDictionaryFromReadParam() throws IOException {
    ImageReader reader = createReader(writeWithDictionary(false));
    assertSameSamples(expected, reader.read(0, createReadParam(userDictionary)));
    Node root = reader.getImageMetadata(0).getAsTree(SpdiImageMetadata.NATIVE_FORMAT);
    assertEquals(
        userDictionary.name(), ((IIOMetadataNode) root.getFirstChild()).getAttribute("dictionary"));
  }

  @Test
  void usesEmbeddedDictionary() throws IOException {
    assertSameSamples(expected, readImage(writeWithDictionary(true)));
  }

  @Test
  void findsDictionaryOnClassPath(@TempDir Path directory) throws IOException {
    Path resources = Files.createDirectories(directory.resolve("META-INF/spdi"));
    Files.write(resources.resolve(userDictionary.name() + ".spdict"), userDictionary.toBytes());
    Thread thread = Thread.currentThread();
    ClassLoader previousLoader = thread.getContextClassLoader();
    try (URLClassLoader loader =
        new URLClassLoader(new URL[] {directory.toUri().toURL()}, previousLoader)) {
      thread.setContextClassLoader(loader);
      assertSameSamples(expected, readImage(writeWithDictionary(false)));
    } finally {
      thread.setContextClassLoader(previousLoader);
    }
  }

  @Test
  void reportsMissingOrMismatchedDictionaryByName() throws IOException {
    ImageReader reader = createReader(writeWithDictionary(false));
    assertEquals(40, reader.getWidth(0));
    assertMessageContains(
        assertThrows(IIOException.class, () -> reader.read(0)), userDictionary.name());
    assertMessageContains(
        assertThrows(IIOException.class, () -> reader.read(0, createReadParam(otherDictionary))),
        userDictionary.name());
  }

  @Test
  void ignoresDictionaryThatImageDoesNotReference() throws IOException {
    assertSameSamples(
        expected,
        createReader(writeImage(IMAGE, createLossyParam(0.75f)))
            .read(0, createReadParam(otherDictionary)));
  }

  private static byte[] writeWithDictionary(boolean embed) throws IOException {
    SpdiImageWriteParam param = createLossyParam(0.75f);
    param.setDictionary(userDictionary);
    param.setEmbedDictionary(embed);
    return writeImage(IMAGE, param);
  }

  private static ImageReadParam createReadParam(Dictionary dictionary) {
    SpdiImageReadParam param = new SpdiImageReadParam();
    param.setDictionary(dictionary);
    return param;
  }
}
