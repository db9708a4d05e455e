package org.spdi.codec.internal.encode.rate;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.spdi.codec.picture.SampleSource;
import org.spdi.codec.picture.Tune;

/**
 * Rate control: finds the quantizer step at which a file just fits a byte budget, by a bracketed
 * secant method. {@link SizeEstimator} gives the first step and the first slope, so the second
 * trial usually converges. Steps and sizes are held as natural logarithms, in which the curve is
 * nearly linear.
 */
public final class StepSearch {
  /** The fraction of the budget by which an accepted file may fall short of it. */
  public static final double SIZE_TOLERANCE = 0.03;

  /** The size of a small file is not monotonic in the step, so it gets more trials. */
  private static final int MAX_TRIALS = 40;

  private static final int MIN_TRIALS = 10;
  private static final long TRIAL_PIXEL_BUDGET = 1 << 22;

  /** The spacing of the steps that a header can represent, as a natural logarithm. */
  private static final double LOG_STEP_RESOLUTION = 0.0108;

  /** The secant of two closer measurements is dominated by noise. */
  private static final double MIN_SECANT_WIDTH = 4 * LOG_STEP_RESOLUTION;

  private static final double MAX_LOG_STEP_CHANGE = 2;

  /** The encoded size as a function of the quantizer step. */
  public interface SizeFunction {
    /** Encodes the picture, and returns its size without the step-independent bytes. */
    double measureBytes(float step) throws IOException;
  }

  private record SizeMeasurement(double logStep, double logSize) {}

  private final SizeEstimator estimator;
  private final double minLogStep;
  private final double maxLogStep;
  private final double availableBytes;
  private final double toleranceBytes;
  private final double targetLogSize;
  private final int maxTrialCount;
  private final List<SizeMeasurement> measurements = new ArrayList<>();
  private double logStep;

  /**
   * Prepares a search between {@code minStep} and {@code maxStep}.
   *
   * @param fixedBytes the part of {@code budgetBytes} that does not depend on the step
   */
  public StepSearch(
      SampleSource source,
      Tune tune,
      float minStep,
      float maxStep,
      long budgetBytes,
      long fixedBytes) {
    estimator = new SizeEstimator(source, tune);
    minLogStep = StrictMath.log(minStep);
    maxLogStep = StrictMath.log(maxStep);
    availableBytes = (double) (budgetBytes - fixedBytes);
    toleranceBytes = Math.floor(SIZE_TOLERANCE * budgetBytes);
    targetLogSize = toLogSize(availableBytes - Math.min(toleranceBytes, availableBytes / 4) / 2);
    logStep = estimator.findLogStep(targetLogSize, minLogStep, maxLogStep);
    long affordableTrials = TRIAL_PIXEL_BUDGET / source.layout().bounds().pixels();
    maxTrialCount = (int) Math.max(MIN_TRIALS, Math.min(affordableTrials, MAX_TRIALS));
  }

  /**
   * Corrects the initial step with one call of {@code fastEstimate}, which is cheaper than a trial.
   */
  public void refineInitialStep(SizeFunction fastEstimate) throws IOException {
    if (availableBytes > 0) {
      logStep =
          predictFromEstimator(
              new SizeMeasurement(
                  logStep, toLogSize(fastEstimate.measureBytes((float) StrictMath.exp(logStep)))));
    }
  }

  /**
   * Runs trials until a size is within the tolerance, the minimum step fits, or the maximum step
   * does not fit. The caller keeps the largest result that fits.
   */
  public void runTrials(SizeFunction trial) throws IOException {
    boolean anyFits = false;
    for (int remaining = maxTrialCount; remaining > 0; remaining--) {
      if (remaining == 1 && !anyFits) {
        logStep = maxLogStep;
      }
      double bytes = trial.measureBytes((float) StrictMath.exp(logStep));
      boolean fits = bytes <= availableBytes;
      if (fits
          ? bytes >= availableBytes - toleranceBytes || logStep == minLogStep
          : logStep == maxLogStep && !anyFits) {
        return;
      }
      anyFits |= fits;
      measurements.add(new SizeMeasurement(logStep, toLogSize(bytes)));
      logStep = findUntriedLogStep(selectNextLogStep());
    }
  }

  private double selectNextLogStep() {
    measurements.sort(
        Comparator.comparingDouble(measurement -> Math.abs(measurement.logSize - targetLogSize)));
    double lowerBound = Double.NEGATIVE_INFINITY;
    double upperBound = Double.POSITIVE_INFINITY;
    for (SizeMeasurement measurement : measurements) {
      if (measurement.logSize > targetLogSize) {
        lowerBound = Math.max(lowerBound, measurement.logStep);
      } else {
        upperBound = Math.min(upperBound, measurement.logStep);
      }
    }
    double predicted = predictLogStep();
    if (predicted > lowerBound && predicted < upperBound) {
      return predicted;
    } else if (Double.isFinite(upperBound - lowerBound)) {
      return (lowerBound + upperBound) / 2;
    }
    return predicted <= lowerBound
        ? lowerBound + MAX_LOG_STEP_CHANGE / 4
        : upperBound - MAX_LOG_STEP_CHANGE / 4;
  }

  /**
   * Extrapolates the secant through the measurements nearest the target, or falls back to the
   * estimator if all measurements are too close together.
   */
  private double predictLogStep() {
    SizeMeasurement nearest = measurements.get(0);
    for (SizeMeasurement other : measurements) {
      if (Math.abs(other.logStep - nearest.logStep) >= MIN_SECANT_WIDTH) {
        double slope =
            Math.min((other.logSize - nearest.logSize) / (other.logStep - nearest.logStep), -0.05);
        double change = (targetLogSize - nearest.logSize) / slope;
        return nearest.logStep
            + Math.max(-MAX_LOG_STEP_CHANGE, Math.min(change, MAX_LOG_STEP_CHANGE));
      }
    }
    return predictFromEstimator(nearest);
  }

  private double predictFromEstimator(SizeMeasurement measurement) {
    return estimator.findLogStep(
        targetLogSize - measurement.logSize + estimator.estimateLogSize(measurement.logStep),
        minLogStep,
        maxLogStep);
  }

  /**
   * Returns the untried step nearest to {@code preferredLogStep}. Sizes of small files are noisy,
   * so the neighbor of a failed step may still succeed.
   */
  private double findUntriedLogStep(double preferredLogStep) {
    double center = clampLogStep(preferredLogStep);
    for (int offset = 0; ; offset = offset > 0 ? -offset : 1 - offset) {
      double candidate = clampLogStep(center + offset * LOG_STEP_RESOLUTION);
      boolean atLimit = candidate == minLogStep || candidate == maxLogStep;
      double minDistance = atLimit ? Double.MIN_VALUE : 0.6 * LOG_STEP_RESOLUTION;
      if (measurements.stream()
          .allMatch(measurement -> Math.abs(measurement.logStep - candidate) >= minDistance)) {
        return candidate;
      }
    }
  }

  private double clampLogStep(double value) {
    return Math.max(minLogStep, Math.min(value, maxLogStep));
  }

  private static double toLogSize(double bytes) {
    return StrictMath.log(Math.max(bytes, 0.5));
  }
}
