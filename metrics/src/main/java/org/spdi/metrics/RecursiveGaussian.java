package org.spdi.metrics;

import static org.spdi.metrics.FloatMath.multiplyAdd;

import java.util.Arrays;

/**
 * Charalampidis's recursive Gaussian filter (2016) for sigma 1.5, applied row by row to a plane
 * that is zero outside its bounds. The kernel is a sum of three truncated cosines, each generated
 * by a second-order resonator.
 *
 * <p>The order of operations is significant; see {@link Ssimulacra2}. The horizontal pass advances
 * four samples at a time in the interior of a row, and one at a time near its ends.
 */
final class RecursiveGaussian {
  /** The number of rows by which the output lags the input. */
  static final int DELAY = 4;

  /** A resonator's input is the sum of two samples this far apart. */
  private static final int SPAN = 10;

  private static final int STEP = 4;
  private static final int FIRST_INTERIOR_INDEX = 3 * STEP;

  /** The amplitudes of the cosines of frequency pi/10, 3 pi/10 and 5 pi/10. */
  private static final double[] AMPLITUDES = {
    0.17893914164149127, 0.07272614473619018, 0.012955819110517063
  };

  /** For each resonator, the response of the next STEP outputs to an input sample. */
  private static final float[][] INPUT_GAINS = new float[AMPLITUDES.length][STEP];

  /** For each resonator, the response of the next STEP outputs to its last output. */
  private static final float[][] FEEDBACK_GAINS = new float[AMPLITUDES.length][STEP];

  static {
    for (int resonator = 0; resonator < AMPLITUDES.length; resonator++) {
      double frequency = (2 * resonator + 1) * Math.PI / SPAN;
      double gain = AMPLITUDES[resonator] * StrictMath.cos(DELAY * frequency);
      double sine = StrictMath.sin(frequency);
      for (int lag = 0; lag < STEP; lag++) {
        INPUT_GAINS[resonator][lag] = (float) (gain * StrictMath.sin((lag + 1) * frequency) / sine);
        FEEDBACK_GAINS[resonator][lag] = (float) (StrictMath.sin((lag + 2) * frequency) / sine);
      }
    }
  }

  private final int width;
  private final float[] paddedRow;
  private final float[] pairSums;
  private final float[] paddedOutput;

  /** A ring of the last SPAN + 1 horizontally filtered rows. */
  private final float[][] filteredRows;

  /** The vertical resonators' outputs, by row parity, resonator and x. */
  private final float[][][] states;

  private final float[] output;
  private int rowCount;

  RecursiveGaussian(int width) {
    this.width = width;
    int paddedWidth = width + DELAY;
    paddedRow = new float[SPAN + paddedWidth];
    pairSums = new float[paddedWidth];
    paddedOutput = new float[paddedWidth];
    filteredRows = new float[SPAN + 1][width];
    states = new float[2][AMPLITUDES.length][width];
    output = new float[width];
  }

  /** Appends a row, and returns the filtered row DELAY above it, until the next call. */
  float[] filterRow(float[] row) {
    float[] newest = filteredRows[rowCount % filteredRows.length];
    float[] oldest = filteredRows[(rowCount + 1) % filteredRows.length];
    filterHorizontally(row, newest);
    float[][] current = states[rowCount % 2];
    float[][] previous = states[(rowCount + 1) % 2];
    for (int resonator = 0; resonator < AMPLITUDES.length; resonator++) {
      stepVertically(resonator, oldest, newest, previous[resonator], current[resonator]);
    }
    addRows(current[0], current[1], current[2], output);
    rowCount++;
    return output;
  }

  private void filterHorizontally(float[] row, float[] filtered) {
    System.arraycopy(row, 0, paddedRow, SPAN, width);
    System.arraycopy(paddedRow, SPAN, pairSums, 0, pairSums.length);
    for (int x = 0; x < pairSums.length; x++) {
      pairSums[x] += paddedRow[x];
    }
    Arrays.fill(paddedOutput, 0);
    for (int resonator = AMPLITUDES.length - 1; resonator >= 0; resonator--) {
      addResonatorOutput(INPUT_GAINS[resonator], FEEDBACK_GAINS[resonator], pairSums, paddedOutput);
    }
    System.arraycopy(paddedOutput, DELAY, filtered, 0, width);
  }

  private static void addResonatorOutput(float[] g, float[] f, float[] input, float[] output) {
    float last = 0;
    float secondLast = 0;
    int x = 0;
    while (x < input.length) {
      float y0 = multiplyAdd(f[0], last, g[0] * input[x] - secondLast);
      output[x] += y0;
      if (x < FIRST_INTERIOR_INDEX || x + STEP + DELAY > input.length) {
        secondLast = last;
        last = y0;
        x++;
        continue;
      }
      float a = input[x];
      float b = input[x + 1];
      float c = input[x + 2];
      float y1 = multiplyAdd(g[0], b, g[1] * a);
      float y2 = multiplyAdd(g[0], c, multiplyAdd(g[1], b, g[2] * a));
      float y3 = multiplyAdd(g[1], c, multiplyAdd(g[2], b, g[3] * a));
      y3 = multiplyAdd(g[0], input[x + 3], y3);
      y1 = multiplyAdd(f[1], last, multiplyAdd(-f[0], secondLast, y1));
      y2 = multiplyAdd(f[2], last, multiplyAdd(-f[1], secondLast, y2));
      y3 = multiplyAdd(f[3], last, multiplyAdd(-f[2], secondLast, y3));
      output[x + 1] += y1;
      output[x + 2] += y2;
      output[x + 3] += y3;
      secondLast = y2;
      last = y3;
      x += STEP;
    }
  }

  /** Replaces {@code state}, the output two rows above, by the output for this row. */
  private static void stepVertically(
      int resonator, float[] oldest, float[] newest, float[] previous, float[] state) {
    float gain = INPUT_GAINS[resonator][0];
    float feedback = FEEDBACK_GAINS[resonator][0];
    for (int x = 0; x < state.length; x++) {
      state[x] =
          multiplyAdd(gain, oldest[x] + newest[x], multiplyAdd(feedback, previous[x], -state[x]));
    }
  }

  private static void addRows(float[] a, float[] b, float[] c, float[] output) {
    for (int x = 0; x < output.length; x++) {
      output[x] = a[x] + (b[x] + c[x]);
    }
  }
}
