package org.spdi.conformance.hosts.programs;

import static java.awt.image.BufferedImage.TYPE_INT_RGB;

import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Random;
import javax.imageio.ImageIO;

/** An application that references SPDI only by its format name. */
public final class RoundTrip {
  private RoundTrip() {}

  /** Round-trips each named format, and prints the decoded size or the exception. */
  public static void main(String[] formats) {
    for (String format : formats) {
      try {
        BufferedImage decoded = roundTripImage(format);
        System.out.println(format + " " + decoded.getWidth() + "x" + decoded.getHeight());
      } catch (IOException | LinkageError e) {
        System.out.println(format + " failed: " + e);
      }
    }
  }

  static BufferedImage roundTripImage(String format) throws IOException {
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    if (!ImageIO.write(createNoisyGradient(32, 24, TYPE_INT_RGB), format, file)) {
      throw new IOException("no writer");
    }
    return ImageIO.read(new ByteArrayInputStream(file.toByteArray()));
  }

  /** Returns gradients with noise, which only a lossy mode compresses well. */
  static BufferedImage createNoisyGradient(int width, int height, int type) {
    BufferedImage image = new BufferedImage(width, height, type);
    Random random = new Random(1);
    for (int y = 0; y < height; y++) {
      for (int x = 0; x < width; x++) {
        int gradient = (x * 3 % 200) << 16 | (y * 5 % 200) << 8 | ((x + y) % 200);
        image.setRGB(x, y, (255 - x % 100) << 24 | (gradient + (random.nextInt() & 0x0f0f0f)));
      }
    }
    return image;
  }
}
