package org.spdi.conformance.hosts;

import static javax.imageio.ImageWriteParam.MODE_DISABLED;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.awt.image.BufferedImage;
import java.awt.image.IndexColorModel;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import javax.imageio.ImageWriteParam;
import javax.imageio.ImageWriter;
import javax.imageio.stream.ImageInputStream;
import javax.imageio.stream.MemoryCacheImageInputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.spdi.codec.Metadata;
import org.spdi.codec.SpdiDecoder;

/** Real-world files, decoded by each installed reader, round-trip losslessly. */
class OrdinaryFilesIT {
  @ParameterizedTest
  @ValueSource(strings = {"pngsuite", "ordinary"})
  void losslessRoundTripPreservesEverySample(String name) throws IOException {
    Path directory = Path.of(System.getProperty("spdi.shared"), "images", name);
    assumeTrue(Files.isDirectory(directory), "the shared images are absent");
    int imageCount = 0;
    try (Stream<Path> files = Files.list(directory)) {
      for (Path file : files.sorted().toList()) {
        // The large orientation files differ only in their Exif orientation.
        if (file.getFileName().toString().matches("exif-orientation-[^6].*")) {
          continue;
        }
        for (IIOImage image : readAll(file)) {
          assertLosslessRoundTrip(file.getFileName().toString(), image);
          imageCount++;
        }
      }
    }
    assertTrue(imageCount > 25, imageCount + " images");
  }

  private static void assertLosslessRoundTrip(String name, IIOImage imageWithMetadata)
      throws IOException {
    BufferedImage image = (BufferedImage) imageWithMetadata.getRenderedImage();
    ImageWriter writer = ImageIO.getImageWritersByFormatName("spdi").next();
    ImageWriteParam param = writer.getDefaultWriteParam();
    param.setCompressionMode(MODE_DISABLED);
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    writer.setOutput(new MemoryCacheImageOutputStream(file));
    writer.write(null, imageWithMetadata, param);
    BufferedImage decoded = ImageIO.read(new ByteArrayInputStream(file.toByteArray()));

    int width = image.getWidth();
    int height = image.getHeight();
    assertEquals(image.getRaster().getBounds(), decoded.getRaster().getBounds(), name);
    assertArrayEquals(
        image.getRaster().getPixels(0, 0, width, height, (int[]) null),
        decoded.getRaster().getPixels(0, 0, width, height, (int[]) null),
        name);
    assertEquals(
        image.getColorModel() instanceof IndexColorModel,
        decoded.getColorModel() instanceof IndexColorModel,
        name);
    // The JDK's PNG reader ignores gAMA and cHRM, and the plugin applies them.
    Metadata stored = SpdiDecoder.open(file.toByteArray()).metadata();
    if (stored.gamma() != null) {
      return;
    }
    int rowCount = Math.min(height, 32);
    int[] expected = image.getRGB(0, 0, width, rowCount, null, 0, width);
    int[] actual = decoded.getRGB(0, 0, width, rowCount, null, 0, width);
    // Conversion through a color space in floating point may round differently, by 1.
    for (int i = 0; i < 4 * expected.length; i++) {
      int shift = 8 * (i % 4);
      assertTrue(
          Math.abs((expected[i / 4] >> shift & 0xff) - (actual[i / 4] >> shift & 0xff)) <= 1, name);
    }
  }

  // Both directories contain files that some or all of the readers reject.
  private static List<IIOImage> readAll(Path file) throws IOException {
    List<IIOImage> images = new ArrayList<>();
    byte[] bytes = Files.readAllBytes(file);
    Iterator<ImageReader> readers = ImageIO.getImageReaders(createInputStream(bytes));
    while (readers.hasNext()) {
      ImageReader reader = readers.next();
      reader.setInput(createInputStream(bytes));
      try {
        for (int i = 0; i < reader.getNumImages(true); i++) {
          images.add(reader.readAll(i, null));
        }
      } catch (IOException | RuntimeException e) {
        reader.dispose();
      }
    }
    return images;
  }

  private static ImageInputStream createInputStream(byte[] bytes) {
    return new MemoryCacheImageInputStream(new ByteArrayInputStream(bytes));
  }
}
