package org.spdi.metrics;

/**
 * A closed interval of a metric's scores.
 *
 * @param low the lower bound
 * @param high the upper bound
 */
public record ScoreRange(double low, double high) {
  /** The unbounded range. */
  public static final ScoreRange ALL =
      new ScoreRange(Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);

  /** Returns the scores that are in both ranges. */
  public ScoreRange intersect(ScoreRange other) {
    return new ScoreRange(Math.max(low, other.low), Math.min(high, other.high));
  }

  /** Returns whether {@code low >= high}. */
  public boolean isEmpty() {
    return low >= high;
  }

  /** Returns {@code low + fraction * (high - low)}. */
  public double interpolate(double fraction) {
    return low + fraction * (high - low);
  }
}
