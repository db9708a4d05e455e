package org.spdi.imageio;

import static java.awt.image.BufferedImage.TYPE_BYTE_GRAY;
import static java.awt.image.BufferedImage.TYPE_INT_ARGB;
import static java.awt.image.BufferedImage.TYPE_INT_RGB;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.spdi.imageio.AwtTestImages.createImage;
import static org.spdi.imageio.ImageIoFixture.assertMessageContains;
import static org.spdi.imageio.ImageIoFixture.createLosslessParam;
import static org.spdi.imageio.ImageIoFixture.createReader;
import static org.spdi.imageio.ImageIoFixture.createWriteParam;
import static org.spdi.imageio.ImageIoFixture.readImage;
import static org.spdi.imageio.ImageIoFixture.writeImage;

import java.awt.Dimension;
import java.awt.Rectangle;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.util.Arrays;
import javax.imageio.IIOException;
import javax.imageio.ImageReadParam;
import javax.imageio.ImageReader;
import javax.imageio.metadata.IIOMetadata;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.spdi.codec.Metadata;

/** Reading corrupt, truncated and oversized input. */
class InvalidInputTest {
  @ParameterizedTest
  @ValueSource(strings = {"Transform", "Atoms", "Lossless"})
  void rejectsEveryTruncationAndBitFlip(String type) throws IOException {
    IIOMetadata metadata = new SpdiImageMetadata(Metadata.NONE.withXmp(new byte[5]));
    byte[] file = writeImage(createImage(20, 14, TYPE_INT_ARGB), metadata, createWriteParam(type));
    for (int i = 0; i < file.length; i++) {
      ImageReader truncated = createReader(Arrays.copyOf(file, i));
      assertMessageContains(assertThrows(IIOException.class, () -> truncated.read(0)), "truncated");
      byte[] corrupted = file.clone();
      corrupted[i] ^= (byte) (1 << (i % 8));
      assertThrows(IIOException.class, () -> createReader(corrupted).read(0));
    }
  }

  @Test
  void verifiesChecksumsAfterHeaderQuery() throws IOException {
    byte[] file = writeImage(createImage(20, 14, TYPE_INT_RGB), null);
    ImageReader reader = createReader(Arrays.copyOf(file, file.length - 1));
    assertEquals(20, reader.getWidth(0));
    assertThrows(IIOException.class, () -> reader.getImageMetadata(0));
    assertThrows(IIOException.class, () -> reader.read(0));
  }

  @Test
  void reportsUnsupportedVersion() throws IOException {
    byte[] file = writeImage(createImage(4, 4, TYPE_INT_RGB), null);
    file[2] = (byte) 0xc9;
    assertMessageContains(assertThrows(IIOException.class, () -> readImage(file)), "version 9");
  }

  @Test
  void appliesMaxPixelsToSourceRegion() throws IOException {
    byte[] file = writeImage(new BufferedImage(2000, 1500, TYPE_BYTE_GRAY), createLosslessParam());
    assertTrue(file.length < 1500, file.length + " bytes");
    assertEquals(2000, readImage(file).getWidth());
    SpdiImageReadParam param = new SpdiImageReadParam();
    param.setMaxPixels(2_999_999);
    assertMessageContains(
        assertThrows(IIOException.class, () -> createReader(file).read(0, param)), "limit");
    param.setSourceSubsampling(100, 100, 0, 0);
    param.setMaxPixels(1_000_000);
    assertMessageContains(
        assertThrows(IIOException.class, () -> createReader(file).read(0, param)), "limit");
    param.setSourceRegion(new Rectangle(10, 10, 300, 200));
    assertEquals(3, createReader(file).read(0, param).getWidth());
  }

  @ParameterizedTest
  @CsvSource({"30000, 20000, limit", "1000000, 1000000, array size limit", "2000000000, 1, limit"})
  void rejectsHugeRenderSizeBeforeAllocating(int width, int height, String expectedMessage)
      throws IOException {
    ImageReader reader =
        createReader(writeImage(createImage(4, 4, TYPE_INT_RGB), createLosslessParam()));
    ImageReadParam param = reader.getDefaultReadParam();
    param.setSourceRenderSize(new Dimension(width, height));
    assertMessageContains(
        assertThrows(IIOException.class, () -> reader.read(0, param)), expectedMessage);
  }
}
