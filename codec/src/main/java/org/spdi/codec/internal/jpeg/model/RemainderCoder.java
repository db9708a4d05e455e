package org.spdi.codec.internal.jpeg.model;

import org.spdi.codec.internal.entropy.RangeCoder;

/**
 * Splits each coefficient of a plane that was saved twice into a multiple of the earlier step,
 * which the model codes, and a remainder, which this class codes with adaptive logits.
 */
final class RemainderCoder {
  /** Nonzero; negative; then, for each magnitude from 1, larger than that. */
  private static final int DECISION_COUNT = 16;

  private static final int ESCAPE_MAGNITUDE = DECISION_COUNT - 1;

  /** A multiple of 0, or one of four fractions by which the rescaled multiple was rounded. */
  private static final int MULTIPLE_CLASSES = 5;

  private static final int BLOCK_CLASSES = 16;
  private static final int ACTIVITY_BINS = 16;

  private final RangeCoder coder;
  private final BlockPlane plane;
  private final BlockPlane multiples;
  private final int[] positionLogits = new int[(64 * MULTIPLE_CLASSES + 1) * DECISION_COUNT];
  private final int[] activityLogits =
      new int[(2 * ACTIVITY_BINS + 1) * BLOCK_CLASSES * DECISION_COUNT];

  /** For each column, the number of nonzero remainders in its last block. */
  private final int[] columnCounts;

  RemainderCoder(RangeCoder coder, BlockPlane plane, BlockPlane multiples) {
    this.coder = coder;
    this.plane = plane;
    this.multiples = multiples;
    columnCounts = new int[plane.columnCount];
  }

  /** Returns {@code value * numerator / denominator}, with halves rounded away from zero. */
  static int rescale(int value, int numerator, int denominator) {
    return value == 0
        ? 0
        : Integer.signum(value)
            * ((2 * Math.abs(value) * numerator + denominator) / (2 * denominator));
  }

  /** Returns the nearest multiples of {@code earlierSteps}, which are all 0 for a decoder. */
  static BlockPlane createMultiples(BlockPlane plane, int[] earlierSteps) {
    short[] values = new short[64 * plane.columnCount * plane.rowCount];
    for (int i = 0; i < values.length; i++) {
      values[i] = (short) rescale(plane.coefficients[i], plane.steps[i & 63], earlierSteps[i & 63]);
    }
    BlockPlane multiples = new BlockPlane(values, plane.columnCount, plane.rowCount, earlierSteps);
    multiples.computeMasks();
    return multiples;
  }

  /** Codes the remainders. If {@code decoding}, fills the plane's coefficients and masks. */
  void codeRemainders(boolean decoding) {
    int[] centers = new int[64];
    for (int block = 0; block < plane.columnCount * plane.rowCount; block++) {
      boolean hasRemainder = false;
      for (int k = 0; k < 64; k++) {
        centers[k] =
            rescale(multiples.coefficients[64 * block + k], multiples.steps[k], plane.steps[k]);
        hasRemainder |= centers[k] != plane.coefficients[64 * block + k];
      }
      int column = block % plane.columnCount;
      int neighborCount = columnCounts[column] + columnCounts[Math.max(column - 1, 0)];
      int multipleCount = Long.bitCount(multiples.nonzeroMasks[block]);
      int blockClass =
          4 * Math.min(3, (multipleCount + 1) / 2) + Math.min(3, (neighborCount + 19) / 20);
      int flagIndex = (2 * ACTIVITY_BINS * BLOCK_CLASSES + blockClass) * DECISION_COUNT;
      hasRemainder = codeDecision(64 * MULTIPLE_CLASSES * DECISION_COUNT, flagIndex, hasRemainder);
      columnCounts[column] = hasRemainder ? codeBlock(block, blockClass, centers) : 0;
      for (int k = 0; decoding && k < 64; k++) {
        plane.coefficients[64 * block + k] = (short) centers[k];
      }
    }
    if (decoding) {
      plane.computeMasks();
    }
  }

  /** Adds the remainders to {@code centers}, and returns how many are nonzero. */
  private int codeBlock(int block, int blockClass, int[] centers) {
    int activity = 96;
    int nonzeroCount = 0;
    for (int k = 0; k < 64; k++) {
      int step = plane.steps[k];
      if (multiples.steps[k] == step) {
        continue;
      }
      int multiple = multiples.coefficients[64 * block + k];
      int sign = multiple < 0 ? -1 : 1;
      int multipleClass =
          multiple == 0 ? 0 : 1 + 4 * (sign * multiple * multiples.steps[k] % step) / step;
      int activityBin =
          (multiple == 0 ? 0 : ACTIVITY_BINS) + Math.min(ACTIVITY_BINS - 1, activity / 24);
      int remainder =
          codeRemainder(
              (k * MULTIPLE_CLASSES + multipleClass) * DECISION_COUNT,
              (activityBin * BLOCK_CLASSES + blockClass) * DECISION_COUNT,
              sign * (plane.coefficients[64 * block + k] - centers[k]));
      centers[k] += sign * remainder;
      nonzeroCount += remainder != 0 ? 1 : 0;
      activity += (256 * Math.min(3, Math.abs(remainder)) - activity) >> 3;
    }
    return nonzeroCount;
  }

  private int codeRemainder(int positionIndex, int activityIndex, int sourceValue) {
    if (!codeDecision(positionIndex, activityIndex, sourceValue != 0)) {
      return 0;
    }
    boolean negative = codeDecision(positionIndex + 1, activityIndex + 1, sourceValue < 0);
    int sourceMagnitude = Math.abs(sourceValue);
    int magnitude = 1;
    while (magnitude < ESCAPE_MAGNITUDE
        && codeDecision(
            positionIndex + 1 + magnitude,
            activityIndex + 1 + magnitude,
            sourceMagnitude > magnitude)) {
      magnitude++;
    }
    if (magnitude == ESCAPE_MAGNITUDE) {
      // A remainder is at most half of a step of 255.
      magnitude += coder.codeUniform(128, (sourceMagnitude - magnitude) & 127);
    }
    return negative ? -magnitude : magnitude;
  }

  private boolean codeDecision(int positionIndex, int activityIndex, boolean sourceValue) {
    int probability =
        JpegLogitTable.getZeroProbability(
            (positionLogits[positionIndex] + activityLogits[activityIndex]) >> 9);
    int bit = coder.codeBit(probability, sourceValue ? 1 : 0);
    int error = probability + (bit - 1) * RangeCoder.PROBABILITY_SCALE;
    positionLogits[positionIndex] += error;
    activityLogits[activityIndex] += error;
    return bit != 0;
  }
}
