package org.spdi.imageio;

import static java.awt.image.BufferedImage.TYPE_3BYTE_BGR;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InterruptedIOException;
import javax.imageio.IIOException;
import javax.imageio.ImageIO;
import javax.imageio.stream.MemoryCacheImageOutputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.spdi.codec.picture.LimitExceededException;

class ServerUseTest {
  private static final String MAX_PIXELS = "org.spdi.maxPixels";

  private final BufferedImage image = AwtTestImages.createImage(40, 25, TYPE_3BYTE_BGR);

  @AfterEach
  void restoreGlobalState() {
    System.clearProperty(MAX_PIXELS);
    Thread.interrupted();
  }

  private BufferedImage roundTripWithLimit(String maxPixels) throws IOException {
    System.setProperty(MAX_PIXELS, maxPixels);
    return ImageIO.read(
        new ByteArrayInputStream(
            ImageIoFixture.writeImage(image, ImageIoFixture.createLosslessParam())));
  }

  @Test
  void acceptsImageAtMaxPixelsProperty() throws IOException {
    assertArrayEquals(
        AwtTestImages.getSamples(image), AwtTestImages.getSamples(roundTripWithLimit("1000")));
  }

  @Test
  void rejectsImageOverMaxPixelsProperty() {
    IIOException exception = assertThrows(IIOException.class, () -> roundTripWithLimit("999"));
    assertInstanceOf(LimitExceededException.class, exception.getCause());
  }

  @Test
  void setMaxPixelsOverridesTheProperty() throws IOException {
    System.setProperty(MAX_PIXELS, "1");
    SpdiImageReadParam param = new SpdiImageReadParam();
    param.setMaxPixels(1000);
    assertEquals(
        40,
        ImageIoFixture.createReader(
                ImageIoFixture.writeImage(image, ImageIoFixture.createLosslessParam()))
            .read(0, param)
            .getWidth());
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "0", "-1", "50M", "1e6"})
  void rejectsInvalidMaxPixelsProperty(String value) {
    ImageIoFixture.assertMessageContains(
        assertThrows(IllegalArgumentException.class, () -> roundTripWithLimit(value)), MAX_PIXELS);
  }

  @Test
  void interruptedReadThrows() throws IOException {
    byte[] file = ImageIoFixture.writeImage(image, ImageIoFixture.createLosslessParam());
    Thread.currentThread().interrupt();
    IIOException exception = assertThrows(IIOException.class, () -> ImageIoFixture.readImage(file));
    assertInstanceOf(InterruptedIOException.class, exception.getCause());
  }

  @Test
  void interruptedWriteThrowsAndEmitsNoBytes() {
    ByteArrayOutputStream output = new ByteArrayOutputStream();
    MemoryCacheImageOutputStream stream = new MemoryCacheImageOutputStream(output);
    Thread.currentThread().interrupt();
    IIOException exception =
        assertThrows(IIOException.class, () -> ImageIO.write(image, "spdi", stream));
    assertInstanceOf(InterruptedIOException.class, exception.getCause());
    assertEquals(0, output.size());
  }
}
