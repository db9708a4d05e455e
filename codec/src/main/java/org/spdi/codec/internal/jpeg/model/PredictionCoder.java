package org.spdi.codec.internal.jpeg.model;

/** Codes syntax elements with their predictions. The trainers learn from them instead. */
public interface PredictionCoder {
  /** Codes the end flag before {@code diagonal}, whose predicted logit is in 2048ths. */
  boolean codeEndFlag(int diagonal, int logit, boolean sourceValue);

  /** Codes the coefficient of {@code slot}. A decoder ignores {@code sourceValue}. */
  int codeValue(CoefficientSlot slot, int sourceValue);
}
