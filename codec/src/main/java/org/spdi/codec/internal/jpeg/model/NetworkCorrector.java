package org.spdi.codec.internal.jpeg.model;

/** Feeds the network, and adds its corrections to the predictions of the linear model. */
final class NetworkCorrector {
  /** Neighbors and references feed the state only below this zigzag index. */
  private static final int CONTEXT_END = 21;

  // The rows of the state. A signed value of zigzag index k has row 2 * k, plus 1 if negative.
  private static final int EDGE_ROWS = 8;
  private static final int ABOVE_ROWS = EDGE_ROWS + 16;
  private static final int LEFT_ROWS = ABOVE_ROWS + 2 * CONTEXT_END;
  private static final int LUMA_ROWS = LEFT_ROWS + 2 * CONTEXT_END;
  private static final int PREVIOUS_ROWS = LUMA_ROWS + 2 * CONTEXT_END;
  private static final int VALUE_ROWS = PREVIOUS_ROWS + 2 * CONTEXT_END;
  private static final int RESIDUAL_ROWS = VALUE_ROWS + 128;
  static final int STATE_ROW_COUNT = RESIDUAL_ROWS + 128;

  private final BlockPredictor predictor;
  private final NetworkEvaluator network;
  private final int[] staticFeatures;

  /** How much larger than predicted the latest residuals were, in log2 units. */
  private float recentSurprise;

  private float previousAmplitude;

  NetworkCorrector(BlockPredictor predictor, NetworkEvaluator network, int component) {
    this.predictor = predictor;
    this.network = network;
    staticFeatures = predictor.getStaticFeatures(component, 4);
  }

  /** Returns about log2(1 + x) / 2, from the bits of a float. */
  private static float compress(float x) {
    return (Float.floatToRawIntBits(1 + x) - 0x3f800000) * 0x1p-24f;
  }

  /** Returns about 2 to the power of the log2 scale, from the bits of a float. */
  private static float getScale(CoefficientSlot slot) {
    return Float.intBitsToFloat(0x3f800000 + (slot.logScale << 12));
  }

  private void addSigned(int firstRow, int index, float value) {
    network.addToState(firstRow + 2 * index + (value < 0 ? 1 : 0), compress(Math.abs(value)));
  }

  void startBlock() {
    network.clearState();
    for (int i = 0; i < 4; i++) {
      network.addToState(i, 0.0625f * staticFeatures[i]);
    }
    network.addToState(4, predictor.borders & 1);
    network.addToState(5, predictor.borders >> 1);
    network.addToState(6, compress(predictor.averageSum) - 1);
    network.addToState(7, compress(4 * predictor.averages[0]) - 1);
    CoefficientSlot[] slots = predictor.slots;
    for (int i = 0; i < 4; i++) {
      addSigned(EDGE_ROWS, i, predictor.edges.top[i + 1].mismatch * slots[1].inverseStep);
      addSigned(EDGE_ROWS, 4 + i, predictor.edges.left[i + 1].mismatch * slots[1].inverseStep);
    }
    addNeighbor(ABOVE_ROWS, predictor.aboveBlock, predictor.aboveMask);
    addNeighbor(LEFT_ROWS, predictor.leftBlock, predictor.leftMask);
    if (predictor.cross != null) {
      predictor.cross.loadReferences(CONTEXT_END);
      for (int k = 0; k < CONTEXT_END; k++) {
        addReference(LUMA_ROWS, k, 0.5f * slots[k].lumaValue * slots[k].inverseStep);
        addReference(PREVIOUS_ROWS, k, slots[k].previousValue * slots[k].inverseStep);
      }
    }
    recentSurprise = 0;
    previousAmplitude = 0;
  }

  private void addNeighbor(int firstRow, int block, long nonzeroMask) {
    for (long mask = nonzeroMask & ((1L << CONTEXT_END) - 1); mask != 0; mask &= mask - 1) {
      int k = Long.numberOfTrailingZeros(mask);
      addSigned(firstRow, k, predictor.plane.coefficients[64 * block + k]);
    }
  }

  private void addReference(int firstRow, int k, float value) {
    if (Math.abs(value) >= 0.25f) {
      addSigned(firstRow, k, value);
    }
  }

  /** Returns the corrected {@code logit} of the end flag before {@code diagonal}. */
  int correctEnd(int diagonal, int logit) {
    float[] inputs = network.inputs;
    inputs[0] = 1;
    inputs[1] = logit * 0x1p-13f;
    inputs[2] = recentSurprise;
    inputs[3] =
        compress(
            Math.abs(previousAmplitude)
                * predictor.slots[BlockGeometry.getDiagonalStart(diagonal)].inverseStep);
    network.evaluateSlot(63 + diagonal, 4);
    return logit + toFixedPoint(network.logCorrection);
  }

  private static int toFixedPoint(float correction) {
    return Math.max(-16384, Math.min(16384, (int) (2048 * correction)));
  }

  /** Corrects the mean and scale of the next coefficient. */
  void correctSlot(CoefficientSlot slot) {
    setTerms(slot);
    float[] terms = network.terms;
    float[] inputs = network.inputs;
    float inverseStep = slot.inverseStep;
    inputs[0] = 1;
    inputs[1] = slot.logScale * 0x1p-12f;
    inputs[2] = recentSurprise;
    inputs[3] = compress(Math.abs(previousAmplitude) * inverseStep);
    inputs[4] = compress(4 * Math.abs(terms[1]));
    inputs[5] = compress(4 * Math.abs(terms[2]));
    inputs[6] = compress(4 * Math.abs(terms[3]));
    inputs[7] = compress(4 * predictor.averages[slot.k]);
    inputs[8] = compress(2 * Math.abs(terms[4]));
    inputs[9] = compress(2 * Math.abs(terms[5]));
    inputs[10] = compress(2 * Math.abs(terms[6]));
    inputs[11] = compress(2 * Math.abs(terms[7]));
    inputs[12] = compress((slot.lowerTop.magnitude + slot.higherTop.magnitude) * inverseStep);
    inputs[13] = compress((slot.lowerLeft.magnitude + slot.higherLeft.magnitude) * inverseStep);
    if (predictor.cross == null) {
      inputs[14] = predictor.verticalCorrelation;
      inputs[15] = predictor.horizontalCorrelation;
    } else {
      inputs[14] = compress(8 * Math.abs(terms[9]));
      inputs[15] = compress(4 * (Math.abs(terms[10]) + Math.abs(terms[11])));
    }
    network.evaluateSlot(slot.k, NetworkWeights.SLOT_INPUT_COUNT);
    slot.logScale += toFixedPoint(network.logCorrection);
    slot.mean += network.meanCorrection;
  }

  private void setTerms(CoefficientSlot slot) {
    float[] terms = network.terms;
    short[] coefficients = predictor.plane.coefficients;
    float inverseStep = slot.inverseStep;
    float halfInverse = 0.5f * inverseStep;
    // DC is absolute, so its terms are differences from the linear prediction.
    float origin = slot.k == 0 ? slot.mean : 0;
    boolean hasNeighbor = predictor.block > 0;
    terms[1] = slot.mean - origin;
    terms[2] = slot.top.mismatch * inverseStep;
    terms[3] = slot.left.mismatch * inverseStep;
    terms[4] = hasNeighbor ? 0.5f * (coefficients[64 * predictor.aboveBlock + slot.k] - origin) : 0;
    terms[5] = hasNeighbor ? 0.5f * (coefficients[64 * predictor.leftBlock + slot.k] - origin) : 0;
    terms[6] = slot.vertical.amplitude * halfInverse;
    terms[7] = slot.horizontal.amplitude * halfInverse;
    terms[8] = previousAmplitude * halfInverse;
    if (predictor.cross == null) {
      terms[9] = slot.corner.amplitude * halfInverse;
      terms[10] = slot.secondVertical.amplitude * halfInverse;
      terms[11] = slot.secondHorizontal.amplitude * halfInverse;
    } else {
      terms[9] = slot.term * inverseStep;
      terms[10] = 0.25f * slot.lumaValue * halfInverse;
      terms[11] = slot.previousValue * halfInverse;
    }
  }

  /** Records the value of the slot that was corrected last. */
  void acceptSlot(CoefficientSlot slot) {
    float residual = slot.value - slot.mean;
    recentSurprise =
        0.75f * recentSurprise + (compress(Math.abs(residual)) - compress(getScale(slot)));
    previousAmplitude = slot.value * slot.step;
    if (slot.value != 0) {
      addSigned(VALUE_ROWS, slot.k, slot.value);
      addSigned(RESIDUAL_ROWS, slot.k, residual);
    }
  }
}
