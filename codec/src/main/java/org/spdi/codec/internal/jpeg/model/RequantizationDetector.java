package org.spdi.codec.internal.jpeg.model;

import org.jspecify.annotations.Nullable;

/**
 * Finds the steps of an earlier, coarser quantization in a plane that was saved twice. The
 * histogram of a coefficient's magnitudes normally only falls, but in such a plane it has a peak at
 * each multiple of the earlier step.
 */
public final class RequantizationDetector {
  private static final int PROBED_BLOCKS = 2048;
  private static final int MAX_MAGNITUDE = 511;

  /** A plane qualifies if a third of the AC coefficients below this zigzag index show peaks. */
  private static final int PROBE_END = 21;

  private RequantizationDetector() {}

  /** Returns the earlier step of each zigzag index, or null if the plane shows none. */
  public static int @Nullable [] detectSteps(BlockPlane plane) {
    int[] earlierSteps = plane.steps.clone();
    int detectedCount = 0;
    int coarseCount = 0;
    int[][] histograms = countMagnitudes(plane, PROBE_END, PROBED_BLOCKS);
    for (int k = 1; k < PROBE_END; k++) {
      int step = findStep(histograms[k], plane.steps[k]);
      detectedCount += step > plane.steps[k] ? 1 : 0;
      coarseCount += step >= 2 * plane.steps[k] ? 1 : 0;
    }
    if (detectedCount < PROBE_END / 3) {
      return null;
    }
    histograms = countMagnitudes(plane, 64, 8 * PROBED_BLOCKS);
    for (int k = 0; k < 64; k++) {
      earlierSteps[k] = findStep(histograms[k], plane.steps[k]);
      // Where the earlier quantization left only zeros, all that remains is rounding noise.
      boolean isNoise = 2 * coarseCount > detectedCount && histograms[k][1] >= 4 * histograms[k][3];
      if (k > 0 && earlierSteps[k] == plane.steps[k] && isNoise) {
        earlierSteps[k] = Math.min(BlockPlane.MAX_STEP, 16 * plane.steps[k]);
      }
    }
    return earlierSteps;
  }

  private static int[][] countMagnitudes(BlockPlane plane, int end, int minSampleCount) {
    int[][] histograms = new int[end][MAX_MAGNITUDE + 1];
    int blockCount = plane.columnCount * plane.rowCount;
    for (int block = 0; block < blockCount; block += Math.max(1, blockCount / minSampleCount)) {
      for (int k = 0; k < end; k++) {
        histograms[k][Math.min(MAX_MAGNITUDE, Math.abs(plane.coefficients[64 * block + k]))]++;
      }
    }
    return histograms;
  }

  /** Returns the step whose multiples stand highest above the troughs before them. */
  private static int findStep(int[] histogram, int fileStep) {
    int limit = MAX_MAGNITUDE - 1;
    while (limit > 0 && histogram[limit] == 0) {
      limit--;
    }
    int bestStep = fileStep;
    int bestExcess = 0;
    for (int step = fileStep + 1;
        step <= BlockPlane.MAX_STEP && step <= (limit + 1) * fileStep;
        step++) {
      int peakSum = 0;
      int troughSum = 0;
      for (int multiple = 1, previous = 0; ; multiple++) {
        int peak = RemainderCoder.rescale(multiple, step, fileStep);
        if (peak > limit) {
          break;
        }
        if (peak - previous > 1) {
          peakSum += histogram[peak];
          troughSum += histogram[(previous + peak + 1) / 2];
        }
        previous = peak;
      }
      int excess = peakSum - troughSum;
      boolean isSignificant =
          4 * excess > troughSum && excess * excess > 16 * (peakSum + troughSum);
      if (isSignificant && excess >= bestExcess) {
        bestExcess = excess;
        bestStep = step;
      }
    }
    return bestStep;
  }
}
