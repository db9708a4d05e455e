package org.spdi.codec.internal.transform.block;

/**
 * The quantizer steps of a layer. A block's delta QP scales its step, and the tilt increases it
 * with frequency.
 */
public final class Quantizer {
  public static final int MIN_DELTA_QP = -8;
  public static final int MAX_DELTA_QP = 7;

  /** The step at a delta QP of 0. */
  public final float baseStep;

  /** Log2 of the step ratio per unit of delta QP, in 1/16. With 0, no delta QP is coded. */
  public final int deltaQpScale;

  private final float[] steps = new float[MAX_DELTA_QP - MIN_DELTA_QP + 1];
  private final float lumaTilt;
  private final float chromaTilt;

  public Quantizer(float baseStep, QuantizerSettings settings) {
    this.baseStep = baseStep;
    deltaQpScale = settings.deltaQpScale();
    lumaTilt = settings.lumaTilt() / 16f;
    chromaTilt = settings.chromaTilt() / 16f;
    for (int deltaQp = MIN_DELTA_QP; deltaQp <= MAX_DELTA_QP; deltaQp++) {
      steps[deltaQp - MIN_DELTA_QP] =
          baseStep * (float) StrictMath.pow(2, deltaQp * deltaQpScale / 16.0);
    }
  }

  public float getStep(int deltaQp) {
    return steps[deltaQp - MIN_DELTA_QP];
  }

  public float getTilt(boolean chroma) {
    return chroma ? chromaTilt : lumaTilt;
  }
}
