package org.spdi.metrics;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;

/** Rate as a function of score: a monotone cubic (PCHIP) through the logarithms of the rates. */
public final class RateCurve {
  /**
   * One measurement.
   *
   * @param rate the size in any unit, such as bytes or bits per pixel; positive
   * @param score the quality, where higher is better
   */
  public record Sample(double rate, double score) {
    /** Validates the rate. */
    public Sample {
      if (!(rate > 0 && Double.isFinite(rate))) {
        throw new IllegalArgumentException("rate must be finite and > 0, got " + rate);
      }
    }
  }

  private final double[] scores;
  private final double[] logRates;
  private final double[] slopes;

  /**
   * Creates the curve through the Pareto front of {@code samples}, which may be in any order.
   * Samples whose score is not finite are ignored.
   */
  public RateCurve(Collection<Sample> samples) {
    List<Sample> sorted = new ArrayList<>(samples);
    sorted.sort(Comparator.comparingDouble(Sample::rate).thenComparingDouble(s -> -s.score()));
    List<Sample> front = new ArrayList<>();
    for (Sample sample : sorted) {
      if (Double.isFinite(sample.score())
          && (front.isEmpty() || sample.score() > front.get(front.size() - 1).score())) {
        front.add(sample);
      }
    }
    scores = front.stream().mapToDouble(Sample::score).toArray();
    logRates = front.stream().mapToDouble(sample -> Math.log(sample.rate())).toArray();
    slopes = new double[scores.length];
    if (scores.length >= 2) {
      Arrays.setAll(slopes, this::computeSlope);
    }
  }

  /** Returns the scores that the curve spans; empty if it has fewer than two samples. */
  public ScoreRange getRange() {
    return scores.length == 0
        ? new ScoreRange(0, 0)
        : new ScoreRange(scores[0], scores[scores.length - 1]);
  }

  /**
   * Returns the natural logarithm of the rate at a score within {@link #getRange}.
   *
   * @throws IllegalStateException if the range is empty
   */
  public double interpolateLogRate(double score) {
    if (scores.length < 2) {
      throw new IllegalStateException("interpolation needs >= 2 samples, got " + scores.length);
    }
    int index = 0;
    while (index < scores.length - 2 && score > scores[index + 1]) {
      index++;
    }
    double width = getIntervalWidth(index);
    double t = (score - scores[index]) / width;
    return ((1 + 2 * t) * logRates[index] + t * width * slopes[index]) * (1 - t) * (1 - t)
        + ((3 - 2 * t) * logRates[index + 1] + (t - 1) * width * slopes[index + 1]) * t * t;
  }

  // A weighted harmonic mean of the secants in the interior, and a three-point formula at the ends.
  private double computeSlope(int index) {
    int last = scores.length - 1;
    if (last == 1) {
      return computeSecant(0);
    } else if (index == 0 || index == last) {
      int outer = index == 0 ? 0 : last - 1;
      int inner = index == 0 ? 1 : last - 2;
      double weight = getIntervalWidth(outer) / (getIntervalWidth(outer) + getIntervalWidth(inner));
      return Math.max(
          0, computeSecant(outer) + weight * (computeSecant(outer) - computeSecant(inner)));
    }
    double leftWeight = 2 * getIntervalWidth(index) + getIntervalWidth(index - 1);
    double rightWeight = getIntervalWidth(index) + 2 * getIntervalWidth(index - 1);
    return (leftWeight + rightWeight)
        / (leftWeight / computeSecant(index - 1) + rightWeight / computeSecant(index));
  }

  private double getIntervalWidth(int index) {
    return scores[index + 1] - scores[index];
  }

  private double computeSecant(int index) {
    return (logRates[index + 1] - logRates[index]) / getIntervalWidth(index);
  }
}
