package org.spdi.conformance.vectors;

import java.awt.image.BufferedImage;
import java.io.IOException;
import javax.imageio.ImageIO;
import org.spdi.codec.picture.Picture;
import org.spdi.codec.picture.SampleLayout;
import org.spdi.codec.picture.SampleLayout.Colours;

/** The source pictures of the vectors. */
final class VectorPictures {
  private final BufferedImage photo;

  VectorPictures() throws IOException {
    photo = ImageIO.read(Vectors.DIRECTORY.resolve("../../samples/coffee.png").toFile());
  }

  Picture createRgb(int width, int height) {
    return cropCenter(new SampleLayout(width, height, Colours.RGB, 8, false));
  }

  Picture createRgba(int width, int height) {
    return cropCenter(new SampleLayout(width, height, Colours.RGB, 8, true));
  }

  /** Returns the center of a photograph. Alpha, if any, is a diamond with a noisy edge. */
  Picture cropCenter(SampleLayout layout) {
    Picture picture = new Picture(layout);
    int left = (photo.getWidth() - layout.width()) / 2;
    int top = (photo.getHeight() - layout.height()) / 2;
    for (int y = 0; y < layout.height(); y++) {
      for (int x = 0; x < layout.width(); x++) {
        int rgb = photo.getRGB(left + x, top + y);
        int distance = Math.abs(2 * x - layout.width()) + Math.abs(2 * y - layout.height());
        int alpha = Math.max(0, Math.min(255, 380 - 6 * distance + x * y * 7 % 23));
        for (int p = 0; p < layout.planes(); p++) {
          int sample = p == layout.colours().planes() ? alpha : rgb >> (16 - 8 * p) & 255;
          picture.set(p, x, y, sample * layout.maxSample() / 255);
        }
      }
    }
    return picture;
  }

  /** Returns RGB with three equal planes. */
  Picture createGrayAsRgb(int width, int height) {
    Picture picture = createRgb(width, height);
    for (int i = 0; i < 3 * width * height; i++) {
      int x = i / 3 % width;
      int y = i / 3 / width;
      picture.set(i % 3, x, y, picture.get(1, x, y));
    }
    return picture;
  }

  /** Returns a photograph with saturated squares in its left half, whose ringing needs clamping. */
  Picture createSaturatedSquares(int width, int height) {
    Picture picture = createRgb(width, height);
    for (int y = 0; y < height; y++) {
      for (int x = 0; x < width / 2; x++) {
        for (int p = 0; p < 3; p++) {
          picture.set(p, x, y, 255 * ((x / 5 + 3 * (y / 7)) >> p & 1));
        }
      }
    }
    return picture;
  }
}
