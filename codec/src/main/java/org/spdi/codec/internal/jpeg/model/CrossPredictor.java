package org.spdi.codec.internal.jpeg.model;

/**
 * Predicts a component from two references, the first component (luma) and the preceding one, by a
 * ridge regression over the coefficients coded nearby. A reference that is absent counts as zeros.
 */
final class CrossPredictor {
  /** The weight of a first-order coefficient in the mean of a block's edge, relative to DC. */
  private static final float EDGE_WEIGHT = 1.5f;

  /** What a block passes on: its decayed moments, and the far edge means of both references. */
  private static final class CrossState {
    float lumaEnergy;
    float previousEnergy;
    float covariance;
    float lumaProduct;
    float previousProduct;
    float lumaBottom;
    float lumaRight;
    float previousBottom;
    float previousRight;
  }

  /** The union of the nonzero masks of the luma blocks that cover this block. */
  long lumaMask;

  long previousMask;
  final boolean subsampled;

  private final CoefficientSlot[] slots;
  private final BlockPlane luma;
  private final BlockPlane previous;
  private final boolean hasLuma;
  private final boolean hasPrevious;
  private final int horizontalRatio;
  private final int verticalRatio;
  private final LumaDownsampler downsampler;
  private final float ridge;
  private final CrossState[] columnStates;
  private CrossState state;
  private float lumaSlope;
  private float previousSlope;
  private int lumaOffset;
  private int previousOffset;
  private int loadedCount;

  /** The caller fills {@code slots} before the first block. */
  CrossPredictor(BlockPlane[] planes, int component, CoefficientSlot[] slots) {
    BlockPlane plane = planes[component];
    this.slots = slots;
    luma = planes[0];
    previous = planes[component - 1];
    hasLuma = luma.columnCount % plane.columnCount == 0 && luma.rowCount % plane.rowCount == 0;
    hasPrevious =
        component > 1
            && previous.columnCount == plane.columnCount
            && previous.rowCount == plane.rowCount;
    horizontalRatio = hasLuma ? luma.columnCount / plane.columnCount : 1;
    verticalRatio = hasLuma ? luma.rowCount / plane.rowCount : 1;
    subsampled = horizontalRatio * verticalRatio > 1;
    downsampler = new LumaDownsampler(luma, horizontalRatio, verticalRatio);
    ridge = plane.steps[1] * plane.steps[1];
    columnStates = new CrossState[plane.columnCount];
    for (int column = 0; column < plane.columnCount; column++) {
      columnStates[column] = new CrossState();
    }
    state = columnStates[0];
  }

  /** Returns the number of luma blocks that cover one block, or 0 without a luma reference. */
  int getLumaBlockCount() {
    return hasLuma ? horizontalRatio * verticalRatio : 0;
  }

  /** Starts a block, and sets DC's references to the mismatches of their edge means. */
  void startBlock(int column, int row, int borders) {
    CrossState left = columnStates[Math.max(column - 1, 0)];
    CrossState right = columnStates[Math.min(column + 1, columnStates.length - 1)];
    CrossState state = columnStates[column];
    this.state = state;
    state.lumaEnergy = mixMoment(left.lumaEnergy, state.lumaEnergy, right.lumaEnergy);
    state.previousEnergy =
        mixMoment(left.previousEnergy, state.previousEnergy, right.previousEnergy);
    state.covariance = mixMoment(left.covariance, state.covariance, right.covariance);
    state.lumaProduct = mixMoment(left.lumaProduct, state.lumaProduct, right.lumaProduct);
    state.previousProduct =
        mixMoment(left.previousProduct, state.previousProduct, right.previousProduct);
    locateReferences(column, row);
    loadReferences(3);
    float dc = slots[0].lumaValue;
    float horizontal = EDGE_WEIGHT * slots[1].lumaValue;
    float vertical = EDGE_WEIGHT * slots[2].lumaValue;
    slots[0].lumaValue =
        BlockEdges.averageSides(
            borders, dc + vertical - state.lumaBottom, dc + horizontal - left.lumaRight);
    state.lumaBottom = dc - vertical;
    state.lumaRight = dc - horizontal;
    dc = slots[0].previousValue;
    horizontal = EDGE_WEIGHT * slots[1].previousValue;
    vertical = EDGE_WEIGHT * slots[2].previousValue;
    slots[0].previousValue =
        BlockEdges.averageSides(
            borders, dc + vertical - state.previousBottom, dc + horizontal - left.previousRight);
    state.previousBottom = dc - vertical;
    state.previousRight = dc - horizontal;
  }

  private static float mixMoment(float left, float above, float aboveRight) {
    return 0.25f * left + 0.1875f * (above + aboveRight) + BlockPredictor.EPSILON;
  }

  private void locateReferences(int column, int row) {
    loadedCount = 0;
    if (hasLuma) {
      int first = row * verticalRatio * luma.columnCount + column * horizontalRatio;
      lumaOffset = 64 * first;
      lumaMask = downsampler.mergeMasks(first);
    }
    if (hasPrevious) {
      previousOffset = 64 * (row * previous.columnCount + column);
      previousMask = previous.nonzeroMasks[previousOffset >> 6];
    }
  }

  /** Makes the references available below zigzag index {@code end}. */
  void loadReferences(int end) {
    for (; loadedCount < end; loadedCount++) {
      int k = loadedCount;
      slots[k].lumaValue = hasLuma ? downsampler.computeCoefficient(lumaOffset, k) : 0;
      slots[k].previousValue =
          hasPrevious ? previous.coefficients[previousOffset + k] * previous.steps[k] : 0;
    }
  }

  void solveSlopes() {
    CrossState state = this.state;
    float lumaEnergy = state.lumaEnergy + 4 * ridge;
    float previousEnergy = state.previousEnergy + ridge;
    float covariance = state.covariance;
    // The factor keeps the determinant positive when the references are proportional.
    float inverse = 1 / (lumaEnergy * previousEnergy * 1.03125f - covariance * covariance);
    lumaSlope = (state.lumaProduct * previousEnergy - state.previousProduct * covariance) * inverse;
    previousSlope = (state.previousProduct * lumaEnergy - state.lumaProduct * covariance) * inverse;
  }

  float predictAmplitude(CoefficientSlot slot) {
    return lumaSlope * slot.lumaValue + previousSlope * slot.previousValue;
  }

  /** Adds the coded diagonal that starts at {@code first} to the regression. */
  void addSamples(CoefficientSlot first) {
    CrossState state = this.state;
    for (CoefficientSlot slot = first; slot != null; slot = slot.next) {
      state.lumaEnergy += slot.lumaValue * slot.lumaValue;
      state.covariance += slot.lumaValue * slot.previousValue;
      state.previousEnergy += slot.previousValue * slot.previousValue;
      state.lumaProduct += slot.lumaValue * slot.amplitude;
      state.previousProduct += slot.previousValue * slot.amplitude;
    }
  }
}
