package org.spdi.metrics;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.spdi.metrics.RateCurve.Sample;

class BdRateTest {
  private static final RateCurve ANCHOR =
      new RateCurve(
          List.of(
              new Sample(0.21, 31),
              new Sample(0.45, 52),
              new Sample(0.83, 68),
              new Sample(1.4, 79),
              new Sample(2.9, 88)));
  private static final RateCurve CURVE =
      new RateCurve(
          List.of(
              new Sample(1.5, 84),
              new Sample(0.12, 24),
              new Sample(0.31, 47),
              new Sample(0.77, 71)));

  // The expected values are exact integrals of SciPy's PchipInterpolator.
  @ParameterizedTest
  @CsvSource({"0, 100, -18.59232", "40, 60, -17.32782"})
  void matchesScipy(double low, double high, double expected) {
    BdRate rate = BdRate.compute(CURVE, ANCHOR, new ScoreRange(low, high)).orElseThrow();
    assertEquals(expected, rate.percent(), 1e-4);
  }

  @Test
  void integratesOnlyWhereBothCurvesHaveScores() {
    BdRate rate = BdRate.compute(CURVE, ANCHOR, ScoreRange.ALL).orElseThrow();
    assertEquals(new ScoreRange(31, 84), rate.overlap());
  }

  @Test
  void isEmptyWithoutOverlap() {
    assertEquals(Optional.empty(), BdRate.compute(CURVE, ANCHOR, new ScoreRange(85, 95)));
  }

  @Test
  void ignoresDominatedAndNonFiniteSamples() {
    RateCurve curve =
        new RateCurve(
            List.of(
                new Sample(1, 10),
                new Sample(4, 30),
                new Sample(5, 20),
                new Sample(9, Double.POSITIVE_INFINITY)));
    assertEquals(Math.log(2), curve.interpolateLogRate(20), 1e-12);
  }
}
