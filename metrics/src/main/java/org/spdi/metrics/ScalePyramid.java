package org.spdi.metrics;

import java.util.Arrays;
import java.util.List;

/**
 * Passes the rows of two images to a sequence of scales, each downsampled 2:1 from the previous one
 * with a box filter. It buffers one row for each scale.
 */
final class ScalePyramid {
  /** The consumer of one scale. Rows are indexed by channel and x, and must not be modified. */
  interface Scale {
    int getWidth();

    int getHeight();

    void addRow(float[][] reference, float[][] distorted);
  }

  private final List<? extends Scale> scales;
  private final float[][][] referenceRows;
  private final float[][][] distortedRows;

  /** Where a scale's size is rounded up, the last column or row of its source is repeated. */
  ScalePyramid(List<? extends Scale> scales, int channelCount) {
    this.scales = scales;
    referenceRows = new float[scales.size()][][];
    distortedRows = new float[scales.size()][][];
    for (int index = 1; index < scales.size(); index++) {
      referenceRows[index] = new float[channelCount][scales.get(index).getWidth()];
      distortedRows[index] = new float[channelCount][scales.get(index).getWidth()];
    }
  }

  /** Adds row {@code y} at full resolution. Rows must arrive in order. */
  void addRow(int y, float[][] reference, float[][] distorted) {
    addRowToScale(0, y, reference, distorted);
  }

  private void addRowToScale(int index, int y, float[][] reference, float[][] distorted) {
    scales.get(index).addRow(reference, distorted);
    int next = index + 1;
    if (next == scales.size() || y / 2 == scales.get(next).getHeight()) {
      return;
    }
    boolean isLastRow = y == scales.get(index).getHeight() - 1;
    // A last row with an even index serves as both rows of its pair.
    int lastParity = isLastRow ? 1 : y % 2;
    for (int parity = y % 2; parity <= lastParity; parity++) {
      for (int channel = 0; channel < reference.length; channel++) {
        accumulateRow(reference[channel], parity, referenceRows[next][channel]);
        accumulateRow(distorted[channel], parity, distortedRows[next][channel]);
      }
    }
    if (lastParity == 1) {
      addRowToScale(next, y / 2, referenceRows[next], distortedRows[next]);
    }
  }

  private static void accumulateRow(float[] row, int parity, float[] output) {
    if (parity == 0) {
      Arrays.fill(output, 0);
    }
    for (int x = 0; x < output.length; x++) {
      output[x] = output[x] + 0.25f * row[2 * x] + 0.25f * row[Math.min(2 * x + 1, row.length - 1)];
    }
  }
}
