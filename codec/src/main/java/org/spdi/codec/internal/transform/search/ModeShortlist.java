package org.spdi.codec.internal.transform.search;

import static org.spdi.codec.internal.transform.model.NetworkLayout.FIRST_MODE_OUTPUT;

import org.spdi.codec.internal.transform.model.ShapeModel;

/** The modes of a block that the pruning network rates highest, in descending order. */
final class ModeShortlist {
  private final int[] modes = new int[2 * ShapeModel.MAX_CLASSES + 1];
  private int count;

  /**
   * Selects among {@code modeCount} modes.
   *
   * @param outputs all outputs of the pruning network
   * @param requiredMode a mode to include whatever its logit, or -1
   */
  void selectModes(float[] outputs, int modeCount, int requiredMode, ModeSearchLimits limits) {
    int size = 0;
    float minLogit = -Float.MAX_VALUE;
    for (int mode = 0; mode < modeCount; mode++) {
      float logit = outputs[FIRST_MODE_OUTPUT + mode];
      if (logit > minLogit) {
        int index = size;
        for (; index > 0 && outputs[FIRST_MODE_OUTPUT + modes[index - 1]] < logit; index--) {
          modes[index] = modes[index - 1];
        }
        modes[index] = mode;
        size = Math.min(size + 1, limits.maxTransformedModes());
        minLogit = outputs[FIRST_MODE_OUTPUT + modes[0]] - limits.maxLogitGap();
        if (size == limits.maxTransformedModes()) {
          minLogit = Math.max(minLogit, outputs[FIRST_MODE_OUTPUT + modes[size - 1]]);
        }
      }
    }
    while (size > 1 && outputs[FIRST_MODE_OUTPUT + modes[size - 1]] < minLogit) {
      size--;
    }
    // The appended mode is also the sentinel of the search for a duplicate.
    modes[size] = requiredMode;
    int index = 0;
    while (modes[index] != requiredMode) {
      index++;
    }
    count = requiredMode >= 0 && index == size ? size + 1 : size;
  }

  int getCount() {
    return count;
  }

  int getMode(int index) {
    return modes[index];
  }
}
