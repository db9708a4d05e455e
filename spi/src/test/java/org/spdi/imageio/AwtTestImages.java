package org.spdi.imageio;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.twelvemonkeys.imageio.color.ColorSpaces;
import java.awt.Rectangle;
import java.awt.Transparency;
import java.awt.color.ColorSpace;
import java.awt.color.ICC_ColorSpace;
import java.awt.image.BufferedImage;
import java.awt.image.ColorModel;
import java.awt.image.ComponentColorModel;
import java.awt.image.DataBuffer;
import java.awt.image.IndexColorModel;
import java.awt.image.WritableRaster;
import java.util.Arrays;
import java.util.Random;

/** Creates and compares test images. */
final class AwtTestImages {
  private AwtTestImages() {}

  /** Returns sinusoids, a diagonal edge and weak noise in a standard image type. */
  static BufferedImage createImage(int width, int height, int type) {
    return fillTestPattern(new BufferedImage(width, height, type));
  }

  /** Returns the same pattern with interleaved samples in any color space. */
  static BufferedImage createImage(
      int width, int height, ColorSpace space, int depth, boolean alpha) {
    int[] depths = new int[space.getNumComponents() + (alpha ? 1 : 0)];
    Arrays.fill(depths, depth);
    int transparency = alpha ? Transparency.TRANSLUCENT : Transparency.OPAQUE;
    int type = depth > 8 ? DataBuffer.TYPE_USHORT : DataBuffer.TYPE_BYTE;
    return fillTestPattern(
        createBlankImage(
            new ComponentColorModel(space, depths, alpha, false, transparency, type),
            width,
            height));
  }

  static BufferedImage createBlankImage(ColorModel model, int width, int height) {
    WritableRaster raster = model.createCompatibleWritableRaster(width, height);
    return new BufferedImage(model, raster, model.isAlphaPremultiplied(), null);
  }

  static BufferedImage fillTestPattern(BufferedImage image) {
    Random random = new Random(1);
    WritableRaster raster = image.getRaster();
    ColorModel model = image.getColorModel();
    for (int b = 0; b < raster.getNumBands(); b++) {
      int max =
          model instanceof IndexColorModel indexed
              ? indexed.getMapSize() - 1
              : (1 << model.getComponentSize(b)) - 1;
      for (int y = 0; y < image.getHeight(); y++) {
        for (int x = 0; x < image.getWidth(); x++) {
          double wave = StrictMath.sin(x / 9.0 + b) * StrictMath.cos(y / 13.0 + b / 2.0);
          double fraction = 0.42 + 0.3 * wave + (x > y ? 0.15 : 0) + 0.04 * random.nextDouble();
          raster.setSample(x, y, b, (int) Math.round(fraction * max));
        }
      }
    }
    if (model.isAlphaPremultiplied()) {
      // coerceData returns the non-premultiplied model, which then premultiplies the samples.
      model.coerceData(raster.createCompatibleWritableRaster(1, 1), false).coerceData(raster, true);
    }
    return image;
  }

  /** Returns a copy with a raster of its own. */
  static BufferedImage copyImage(BufferedImage image) {
    BufferedImage copy =
        createBlankImage(image.getColorModel(), image.getWidth(), image.getHeight());
    copy.getRaster().setPixels(0, 0, image.getWidth(), image.getHeight(), getSamples(image));
    return copy;
  }

  /** Returns {@code region} subsampled by {@code stepX} and {@code stepY}. */
  static BufferedImage subsampleRegion(
      BufferedImage image, Rectangle region, int stepX, int stepY) {
    int width = (region.width + stepX - 1) / stepX;
    BufferedImage subsampled =
        createBlankImage(image.getColorModel(), width, (region.height + stepY - 1) / stepY);
    for (int y = 0; y < subsampled.getHeight(); y++) {
      for (int x = 0; x < width; x++) {
        int[] pixel =
            image.getRaster().getPixel(region.x + x * stepX, region.y + y * stepY, (int[]) null);
        subsampled.getRaster().setPixel(x, y, pixel);
      }
    }
    return subsampled;
  }

  static ColorSpace getSrgb() {
    return ColorSpace.getInstance(ColorSpace.CS_sRGB);
  }

  static ColorSpace getGray() {
    return ColorSpace.getInstance(ColorSpace.CS_GRAY);
  }

  static ICC_ColorSpace getAdobeRgb() {
    return (ICC_ColorSpace) ColorSpaces.getColorSpace(ColorSpaces.CS_ADOBE_RGB_1998);
  }

  static int[] getSamples(BufferedImage image) {
    return image.getRaster().getPixels(0, 0, image.getWidth(), image.getHeight(), (int[]) null);
  }

  static int[] getBand(BufferedImage image, int band) {
    return image
        .getRaster()
        .getSamples(0, 0, image.getWidth(), image.getHeight(), band, (int[]) null);
  }

  static int[] getArgb(BufferedImage image) {
    return image.getRGB(0, 0, image.getWidth(), image.getHeight(), null, 0, image.getWidth());
  }

  static void assertSameSamples(BufferedImage expected, BufferedImage actual) {
    assertEquals(expected.getRaster().getBounds(), actual.getRaster().getBounds());
    assertArrayEquals(getSamples(expected), getSamples(actual));
  }

  /** Returns the root mean squared difference of the sRGB colors and alpha, in 8-bit units. */
  static double computeRmse(BufferedImage expected, BufferedImage actual) {
    assertEquals(expected.getRaster().getBounds(), actual.getRaster().getBounds());
    int[] a = getArgb(expected);
    int[] b = getArgb(actual);
    double sum = 0;
    for (int i = 0; i < a.length; i++) {
      for (int shift = 0; shift < 32; shift += 8) {
        int difference = (a[i] >> shift & 0xff) - (b[i] >> shift & 0xff);
        sum += difference * difference;
      }
    }
    return Math.sqrt(sum / (3.0 * a.length));
  }

  static void assertRmseAtMost(BufferedImage expected, BufferedImage actual, double maxRmse) {
    double rmse = computeRmse(expected, actual);
    assertTrue(rmse <= maxRmse, "RMSE must be <= " + maxRmse + ", got " + rmse);
  }
}
