package org.spdi.codec.internal.jpeg.model;

import org.jspecify.annotations.Nullable;

/** The syntax of a plane's blocks: the AC diagonals, each after any end flag, and then DC. */
public final class PlaneCoder {
  private final BlockPlane plane;
  private final BlockPredictor predictor;
  private final @Nullable NetworkCorrector corrector;
  private final PredictionCoder coder;
  private final boolean decoding;

  /** If {@code decoding}, the coefficients of {@code planes[component]} must start as zeros. */
  public PlaneCoder(
      BlockPlane[] planes,
      int component,
      LinearModel model,
      @Nullable NetworkEvaluator network,
      PredictionCoder coder,
      boolean decoding) {
    plane = planes[component];
    predictor = new BlockPredictor(planes, component, model);
    corrector = network == null ? null : new NetworkCorrector(predictor, network, component);
    this.coder = coder;
    this.decoding = decoding;
  }

  public void codePlane() {
    for (int row = 0; row < plane.rowCount; row++) {
      for (int column = 0; column < plane.columnCount; column++) {
        codeBlock(column, row);
      }
    }
  }

  /** Codes one block. Blocks come in raster order. */
  public void codeBlock(int column, int row) {
    int block = row * plane.columnCount + column;
    int lastNonzero = decoding ? 0 : plane.findLastNonzero(block);
    predictor.startBlock(column, row);
    if (corrector != null) {
      corrector.startBlock();
    }
    for (int diagonal = 1; diagonal < BlockGeometry.DIAGONAL_COUNT; diagonal++) {
      if (predictor.hasEndFlag(diagonal) && codeEndFlag(diagonal, lastNonzero)) {
        break;
      }
      codeSlots(64 * block, predictor.predictDiagonal(diagonal));
      predictor.finishDiagonal(diagonal);
    }
    codeSlots(64 * block, predictor.predictDc());
    predictor.finishBlock();
  }

  private boolean codeEndFlag(int diagonal, int lastNonzero) {
    int logit = predictor.predictEnd(diagonal);
    if (corrector != null) {
      logit = corrector.correctEnd(diagonal, logit);
    }
    return coder.codeEndFlag(
        diagonal, logit, lastNonzero < BlockGeometry.getDiagonalStart(diagonal));
  }

  /** Codes and accepts an AC diagonal, or codes DC. */
  private void codeSlots(int offset, CoefficientSlot first) {
    if (corrector != null) {
      codeCorrectedSlots(offset, first, corrector);
    } else if (coder instanceof CoefficientValueCoder valueCoder && !valueCoder.isCounting()) {
      if (decoding) {
        decodeUncountedSlots(offset, first, valueCoder);
      } else {
        encodeUncountedSlots(offset, first, valueCoder);
      }
    } else {
      for (CoefficientSlot slot = first; slot != null; slot = slot.next) {
        codeSlot(offset, slot);
        acceptValue(slot);
      }
    }
  }

  private void encodeUncountedSlots(
      int offset, CoefficientSlot first, CoefficientValueCoder valueCoder) {
    for (CoefficientSlot slot = first; slot != null; slot = slot.next) {
      slot.value = plane.coefficients[offset + slot.k];
      valueCoder.encodeUncounted(slot, slot.value);
      acceptValue(slot);
    }
  }

  /** Accepting each value in this loop overlaps the latency of decoding the next symbol. */
  private void decodeUncountedSlots(
      int offset, CoefficientSlot first, CoefficientValueCoder valueCoder) {
    for (CoefficientSlot slot = first; slot != null; slot = slot.next) {
      slot.value = valueCoder.decodeUncounted(slot);
      plane.coefficients[offset + slot.k] = (short) slot.value;
      acceptValue(slot);
    }
  }

  private void acceptValue(CoefficientSlot slot) {
    if (slot.k > 0) {
      predictor.acceptValue(slot);
    }
  }

  private void codeCorrectedSlots(int offset, CoefficientSlot first, NetworkCorrector corrector) {
    for (CoefficientSlot slot = first; slot != null; slot = slot.next) {
      corrector.correctSlot(slot);
      codeSlot(offset, slot);
      corrector.acceptSlot(slot);
    }
    // The network reads the edges as they were before the diagonal.
    for (CoefficientSlot slot = first; slot != null; slot = slot.next) {
      acceptValue(slot);
    }
  }

  private void codeSlot(int offset, CoefficientSlot slot) {
    slot.value = coder.codeValue(slot, decoding ? 0 : plane.coefficients[offset + slot.k]);
    if (decoding) {
      plane.coefficients[offset + slot.k] = (short) slot.value;
    }
  }
}
