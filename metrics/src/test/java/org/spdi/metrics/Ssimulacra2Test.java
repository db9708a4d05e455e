package org.spdi.metrics;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class Ssimulacra2Test {
  // The expected values are from the ssimulacra2 program of libjxl 0.11.2, on x86-64 with AVX2.
  @ParameterizedTest
  @CsvSource({
    "256, 256, 3, 8, 1, 96.4924",
    "256, 256, 3, 8, 40, 20.3912",
    "201, 179, 3, 8, 12, 74.9606",
    "201, 179, 1, 8, 3, 92.9978",
    "90, 70, 2, 8, 12, 80.8901",
    "90, 70, 4, 8, 12, 72.7173",
    "90, 70, 3, 16, 5, 87.0540",
    "64, 48, 4, 16, 5, 89.1750",
    "45, 33, 3, 10, 12, 42.7773",
    "8, 8, 3, 8, 40, 83.0415",
    "9, 301, 3, 8, 12, 93.0959"
  })
  void matchesLibjxl(
      int width, int height, int channelCount, int bitDepth, int noise, double expected) {
    ImageRows reference = SyntheticImages.create(width, height, channelCount, bitDepth, 0);
    ImageRows distorted = SyntheticImages.create(width, height, channelCount, bitDepth, noise);
    assertEquals(expected, Ssimulacra2.compute(reference, distorted), 0.002);
  }

  @Test
  void givesIdenticalImagesTheMaximumScore() {
    ImageRows image = SyntheticImages.create(40, 30, 3, 8, 9);
    assertEquals(100, Ssimulacra2.compute(image, image));
  }

  @Test
  void returnsNanBelowTheMinimumSize() {
    ImageRows image = SyntheticImages.create(40, 7, 3, 8, 9);
    assertEquals(Double.NaN, Ssimulacra2.compute(image, image));
  }
}
