package org.spdi.codec.internal.jpeg.model;

import static org.spdi.codec.internal.jpeg.model.SlotPredictor.getLog;

import org.jspecify.annotations.Nullable;

/**
 * Computes the features from which the linear model predicts the mean and scale of each coefficient
 * of a plane. The predictions of a diagonal depend only on earlier diagonals, so they stay out of
 * the range decoder's dependency chain.
 */
final class BlockPredictor {
  /** Keeps decaying averages away from subnormal numbers, which are slow. */
  static final float EPSILON = 0x1p-20f;

  /** The zigzag indices of the AC coefficients with v = 0, and with u = 0. */
  private static final long FIRST_ROW_MASK = 0x1800C062L;

  private static final long FIRST_COLUMN_MASK = 0x80030060CL;

  private static final int[] COUNT_LOGS = new int[128];

  static {
    for (int count = 0; count < COUNT_LOGS.length; count++) {
      COUNT_LOGS[count] = getLog(count + 1);
    }
  }

  final BlockPlane plane;
  final @Nullable CrossPredictor cross;
  final BlockEdges edges;
  final CoefficientSlot[] slots = new CoefficientSlot[64];
  private final SlotPredictor[] predictors = new SlotPredictor[LinearModel.SLOT_COUNT];

  /** For each column, the running mean magnitudes at its last block. Index 0 is DC's residual. */
  private final float[][] columnAverages;

  private final float[] columnAverageSums;

  float[] averages;
  int block;
  private int column;

  /** Bit 0 is set in the first row, and bit 1 in the first column. */
  int borders;

  int aboveBlock;
  int leftBlock;
  long aboveMask;
  long leftMask;
  float averageSum;
  float verticalCorrelation;
  float horizontalCorrelation;

  private long mask;
  private float expectedSum;
  private int magnitudeSum;
  private int earlierMagnitudeSum;
  private float energy;
  private float verticalProduct;
  private float horizontalProduct;

  BlockPredictor(BlockPlane[] planes, int component, LinearModel model) {
    plane = planes[component];
    cross = component > 0 ? new CrossPredictor(planes, component, slots) : null;
    edges = new BlockEdges(plane.columnCount);
    for (int slot = 0; slot < predictors.length; slot++) {
      predictors[slot] =
          model.createPredictor(slot, plane.steps, getStaticFeatures(component, slot));
    }
    for (int k = 0; k < 64; k++) {
      slots[k] =
          new CoefficientSlot(k, plane.steps[k], predictors[k], slots, edges.top, edges.left);
    }
    columnAverages = new float[plane.columnCount][64];
    columnAverageSums = new float[plane.columnCount];
    averages = columnAverages[0];
  }

  int[] getStaticFeatures(int component, int slot) {
    int[] steps = plane.steps;
    int logStep = getLog(steps[LinearModel.getZigzagIndex(slot)]);
    return new int[] {
      logStep - getLog(8),
      logStep - getLog(steps[1] + steps[2]) + 8,
      component > 1 ? 8 : 0,
      cross == null ? 0 : 4 * Math.min(cross.getLumaBlockCount(), 4) - 8
    };
  }

  /** Starts a block. Blocks come in raster order, from column 0 of row 0. */
  void startBlock(int column, int row) {
    this.column = column;
    block = row * plane.columnCount + column;
    if (column < 2) {
      setBorders((row == 0 ? 1 : 0) + (column == 0 ? 2 : 0));
    }
    // A missing neighbor is replaced by the other one.
    int leftColumn = Math.max(column - 1, 0);
    int aboveColumn = row > 0 ? column : leftColumn;
    int rightColumn = row > 0 ? Math.min(column + 1, plane.columnCount - 1) : leftColumn;
    aboveBlock = row > 0 ? block - plane.columnCount : leftColumn;
    leftBlock = column > 0 ? block - 1 : aboveBlock;
    aboveMask = block > 0 ? plane.nonzeroMasks[aboveBlock] : 0;
    leftMask = block > 0 ? plane.nonzeroMasks[leftBlock] : 0;
    averages = columnAverages[column];
    mixAverages(
        averages,
        columnAverages[leftColumn],
        columnAverages[aboveColumn],
        columnAverages[rightColumn]);
    averageSum =
        mixAverage(
            columnAverageSums[leftColumn],
            columnAverageSums[aboveColumn],
            columnAverageSums[rightColumn]);
    edges.startBlock(column, borders);
    mask = 0;
    expectedSum = 0;
    magnitudeSum = 0;
    earlierMagnitudeSum = 0;
    energy = 0;
    verticalCorrelation = 0;
    horizontalCorrelation = 0;
    verticalProduct = 0;
    horizontalProduct = 0;
    if (cross != null) {
      cross.startBlock(column, row, borders);
    }
  }

  private void setBorders(int borders) {
    this.borders = borders;
    for (SlotPredictor predictor : predictors) {
      predictor.setBorders(borders);
    }
  }

  private static void mixAverages(float[] target, float[] left, float[] above, float[] aboveRight) {
    for (int k = 0; k < 64; k++) {
      target[k] = mixAverage(left[k], above[k], aboveRight[k]);
    }
  }

  private static float mixAverage(float left, float above, float aboveRight) {
    return 0.3125f * left + 0.21875f * (above + aboveRight) + EPSILON;
  }

  /** Returns whether an end flag precedes {@code diagonal}: no diagonal of zeros ends a block. */
  boolean hasEndFlag(int diagonal) {
    return diagonal == 1 || magnitudeSum != earlierMagnitudeSum;
  }

  /** Returns the logit, in 2048ths, that {@code diagonal} and all later ones are zero. */
  int predictEnd(int diagonal) {
    CoefficientSlot slot = slots[BlockGeometry.getDiagonalStart(diagonal)];
    float first;
    float second;
    if (cross == null) {
      first =
          (BlockEdges.sumMagnitudes(edges.top) + BlockEdges.sumMagnitudes(edges.left))
              * slot.inverseStep;
      second = edges.topCorner.magnitude * slot.inverseStep;
    } else {
      int lumaStart =
          cross.subsampled ? BlockGeometry.getDiagonalStart((diagonal + 1) / 2) : slot.k;
      first = Long.bitCount(cross.lumaMask >>> lumaStart);
      second = Long.bitCount(cross.previousMask >>> slot.k);
    }
    return (int)
        predictors[63 + diagonal].weighMagnitudes(
            Math.abs(averageSum - expectedSum),
            Long.bitCount(aboveMask >>> slot.k) + Long.bitCount(leftMask >>> slot.k),
            magnitudeSum - earlierMagnitudeSum,
            magnitudeSum,
            expectedSum,
            Long.bitCount(mask),
            first,
            second);
  }

  /** Returns the log ratio of the magnitudes so far to those that the neighbors predicted. */
  private int getSurprise() {
    return getLog(magnitudeSum + 1) - getLog(expectedSum + 1);
  }

  /** Compares the nonzero counts on and off a line, in this block and a neighbor. */
  private int getAnisotropy(long neighborMask, long lineMask) {
    int lineCount = Long.bitCount(mask & lineMask) + Long.bitCount(neighborMask & lineMask);
    int totalCount = Long.bitCount(mask) + Long.bitCount(neighborMask);
    return COUNT_LOGS[lineCount & 127] - COUNT_LOGS[(totalCount - lineCount) & 127];
  }

  /** Predicts the AC coefficients of {@code diagonal}, and returns the first. */
  CoefficientSlot predictDiagonal(int diagonal) {
    CoefficientSlot first = slots[BlockGeometry.getDiagonalStart(diagonal)];
    // Adjacent frequencies correlate when a block's energy lies toward one side of it.
    float inverseEnergy = 1 / (energy + 2);
    verticalCorrelation = verticalProduct * inverseEnergy;
    horizontalCorrelation = horizontalProduct * inverseEnergy;
    if (cross != null) {
      cross.loadReferences(BlockGeometry.getDiagonalStart(diagonal + 1));
      cross.solveSlopes();
      for (CoefficientSlot slot = first; slot != null; slot = slot.next) {
        slot.term = cross.predictAmplitude(slot);
      }
    }
    predictSlots(first);
    earlierMagnitudeSum = magnitudeSum;
    energy *= 0.75f;
    verticalProduct *= 0.75f;
    horizontalProduct *= 0.75f;
    return first;
  }

  private void predictSlots(CoefficientSlot first) {
    CrossPredictor cross = this.cross;
    long surprise = getSurprise();
    long topAnisotropy = getAnisotropy(aboveMask, FIRST_ROW_MASK);
    long leftAnisotropy = getAnisotropy(leftMask, FIRST_COLUMN_MASK);
    long vertical = (long) (32 * verticalCorrelation);
    long horizontal = (long) (32 * horizontalCorrelation);
    float cornerCorrelation = verticalCorrelation * horizontalCorrelation;
    for (CoefficientSlot slot = first; slot != null; slot = slot.next) {
      float seventh;
      float eighth;
      if (cross == null) {
        slot.term = cornerCorrelation * slot.corner.amplitude;
        seventh = slot.secondVertical.magnitude + slot.secondHorizontal.magnitude;
        eighth = slot.corner.magnitude;
      } else {
        seventh = 0.25f * Math.abs(slot.lumaValue) + Math.abs(slot.previousValue);
        eighth = Math.abs(slot.term);
      }
      long sum =
          slot.predictor.weighMagnitudes(
                  averages[slot.k],
                  slot.vertical.magnitude + slot.horizontal.magnitude,
                  slot.top.magnitude,
                  slot.left.magnitude,
                  slot.lowerTop.magnitude + slot.higherTop.magnitude,
                  slot.lowerLeft.magnitude + slot.higherLeft.magnitude,
                  seventh,
                  eighth)
              + slot.predictor.weighContext(
                  surprise, topAnisotropy, leftAnisotropy, vertical, horizontal);
      slot.logScale = (short) sum;
      slot.mean =
          slot.predictor.weighTerms(
              sum,
              slot.top.mismatch,
              slot.left.mismatch,
              verticalCorrelation * slot.vertical.amplitude,
              horizontalCorrelation * slot.horizontal.amplitude,
              slot.term);
    }
  }

  /** Records the value of an AC coefficient. The slots of a diagonal come in zigzag order. */
  void acceptValue(CoefficientSlot slot) {
    int magnitude = Math.abs(slot.value);
    mask |= slot.maskBit & (-magnitude >> 31);
    magnitudeSum += magnitude;
    float value = slot.value;
    float average = averages[slot.k];
    averages[slot.k] = average + 0.25f * Math.abs(value);
    expectedSum += average;
    energy += value * value;
    float scaled = value * slot.inverseStep;
    verticalProduct += scaled * slot.vertical.amplitude;
    horizontalProduct += scaled * slot.horizontal.amplitude;
    slot.setAmplitude(value * slot.step);
  }

  /** Ends {@code diagonal}, after all of its values are accepted. */
  void finishDiagonal(int diagonal) {
    int start = BlockGeometry.getDiagonalStart(diagonal);
    if (cross != null) {
      cross.addSamples(slots[start]);
    }
    if (diagonal < 8) {
      // An odd diagonal runs from the first row to the first column, and an even one back.
      int offset = diagonal & -(diagonal & 1);
      CoefficientSlot firstColumn = slots[start + offset];
      CoefficientSlot firstRow = slots[start + diagonal - offset];
      edges.updateMeans(
          firstColumn.amplitude * firstColumn.topWeight, firstRow.amplitude * firstRow.leftWeight);
    } else {
      edges.updateMeans(0, 0);
    }
  }

  /** Predicts DC, after all AC coefficients of the block. */
  CoefficientSlot predictDc() {
    CoefficientSlot slot = slots[0];
    short[] coefficients = plane.coefficients;
    // The factor is the inverse of the edge weight of DC.
    float edgeMean = edges.getMeanMismatch() * 2.8125f;
    float neighborSum =
        block > 0 ? coefficients[64 * aboveBlock] + coefficients[64 * leftBlock] : 0;
    float neighborMean = 0.5f * neighborSum * slot.step - edgeMean;
    float planar =
        borders == 0
            ? (neighborSum - coefficients[64 * (aboveBlock - 1)]) * slot.step - edgeMean
            : 0;
    float term = 0;
    if (cross != null) {
      cross.solveSlopes();
      term = cross.predictAmplitude(slot);
    }
    float corner = edges.topCorner.mismatch;
    long sum =
        slot.predictor.weighMagnitudes(
                averages[0],
                magnitudeSum * slot.step,
                Math.abs(corner),
                Math.abs(neighborMean),
                BlockEdges.sumMagnitudes(edges.top),
                BlockEdges.sumMagnitudes(edges.left),
                Math.abs(planar),
                Math.abs(term))
            + slot.predictor.weighContext(
                getSurprise(),
                getAnisotropy(aboveMask, FIRST_ROW_MASK),
                getAnisotropy(leftMask, FIRST_COLUMN_MASK),
                0,
                0);
    slot.term = term;
    slot.logScale = (short) sum;
    slot.mean =
        edgeMean * slot.inverseStep
            + slot.predictor.weighTerms(sum, corner, -corner, neighborMean, planar, term);
    return slot;
  }

  /** Records DC and ends the block. */
  void finishBlock() {
    CoefficientSlot slot = slots[0];
    int value = slot.value;
    averages[0] += 0.25f * Math.abs(value - slot.mean);
    edges.finishBlock(column, value * slot.step * slot.topWeight);
    columnAverageSums[column] = averageSum + 0.25f * magnitudeSum;
    plane.nonzeroMasks[block] = mask;
  }
}
