package org.spdi.metrics;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MsSsimTest {
  // The expected values are from the paper's formulas, evaluated in double precision with SciPy.
  @ParameterizedTest
  @CsvSource({
    "256, 256, 3, 8, 1, 0.999878",
    "256, 256, 3, 8, 40, 0.949819",
    "201, 179, 3, 8, 12, 0.993448",
    "201, 179, 1, 8, 3, 0.999625",
    "90, 70, 2, 8, 12, 0.991213",
    "90, 70, 4, 8, 12, 0.988883",
    "90, 70, 3, 16, 5, 0.998391"
  })
  void matchesDoublePrecisionReference(
      int width, int height, int channelCount, int bitDepth, int noise, double expected) {
    ImageRows reference = SyntheticImages.create(width, height, channelCount, bitDepth, 0);
    ImageRows distorted = SyntheticImages.create(width, height, channelCount, bitDepth, noise);
    assertEquals(expected, MsSsim.compute(reference, distorted), 1e-5);
  }

  @Test
  void givesIdenticalImagesTheMaximumScore() {
    ImageRows image = SyntheticImages.create(40, 30, 3, 8, 9);
    assertEquals(1, MsSsim.compute(image, image));
  }

  @Test
  void returnsNanBelowTheMinimumSize() {
    ImageRows image = SyntheticImages.create(40, 10, 3, 8, 9);
    assertEquals(Double.NaN, MsSsim.compute(image, image));
  }
}
