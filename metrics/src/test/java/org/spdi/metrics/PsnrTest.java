package org.spdi.metrics;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import org.junit.jupiter.api.Test;

class PsnrTest {
  private static final int[] PIXELS = {0xff102030, 0x80405060};
  private static final int[] DISTORTED_PIXELS = {0xff132030, 0x8a40505c};

  @Test
  void averagesSquaredErrorOverColorChannels() {
    Psnr psnr =
        Psnr.compute(ImageRows.ofRgb(2, 1, PIXELS), ImageRows.ofRgb(2, 1, DISTORTED_PIXELS));
    assertEquals(10 * Math.log10(255.0 * 255 * 6 / (3 * 3 + 4 * 4)), psnr.decibels(), 1e-12);
  }

  @Test
  void includesAlphaInMaxError() {
    Psnr psnr =
        Psnr.compute(ImageRows.ofArgb(1, 2, PIXELS), ImageRows.ofArgb(1, 2, DISTORTED_PIXELS));
    assertEquals(10, psnr.maxError());
  }

  @Test
  void isInfiniteForIdenticalImages() {
    ImageRows image = ImageRows.ofRgb(2, 1, PIXELS);
    assertEquals(new Psnr(Double.POSITIVE_INFINITY, 0), Psnr.compute(image, image));
  }

  @Test
  void rejectsImagesOfDifferentSizes() {
    ImageRows wide = ImageRows.ofRgb(2, 1, PIXELS);
    ImageRows tall = ImageRows.ofRgb(1, 2, PIXELS);
    assertThrows(IllegalArgumentException.class, () -> Psnr.compute(wide, tall));
  }
}
