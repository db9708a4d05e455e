package org.spdi.metrics;

import java.util.Optional;

/**
 * The Bjontegaard delta rate: the mean rate difference between two curves at equal score.
 *
 * @param percent the difference; -20 means 20% smaller than the anchor
 * @param overlap the scores that were integrated over; nothing is extrapolated
 */
public record BdRate(double percent, ScoreRange overlap) {
  private static final int INTEGRATION_STEPS = 2000;

  /**
   * Compares {@code curve} with {@code anchor} over the part of {@code range} that both span.
   *
   * @return the result, or empty if that part is empty
   */
  public static Optional<BdRate> compute(RateCurve curve, RateCurve anchor, ScoreRange range) {
    ScoreRange overlap = range.intersect(curve.getRange()).intersect(anchor.getRange());
    if (overlap.isEmpty()) {
      return Optional.empty();
    }
    double sum = 0;
    for (int step = 0; step < INTEGRATION_STEPS; step++) {
      double score = overlap.interpolate((step + 0.5) / INTEGRATION_STEPS);
      sum += curve.interpolateLogRate(score) - anchor.interpolateLogRate(score);
    }
    return Optional.of(new BdRate(100 * Math.expm1(sum / INTEGRATION_STEPS), overlap));
  }
}
