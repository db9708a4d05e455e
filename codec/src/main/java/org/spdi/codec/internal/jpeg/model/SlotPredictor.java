package org.spdi.codec.internal.jpeg.model;

/**
 * The linear model of one slot (a coefficient or an end flag), bound to the steps of a plane. A
 * weight packs four outputs in 16-bit lanes, so that one multiplication serves them all: log2 of
 * the scale and the logits of three gains, in 2048ths. Weights are fields and not arrays, to avoid
 * bounds checks. The trainer overrides the methods to record their inputs.
 */
public class SlotPredictor {
  /** Maps the top 9 bits of a lane to a gain between 0 and 2. */
  private static final float[] GAINS = new float[512];

  static {
    for (int i = -256; i < 256; i++) {
      GAINS[i & 511] = 1 + (2 * i + 1) / (float) (32 + Math.abs(2 * i + 1));
    }
  }

  private final long[] borderBiases = new long[4];
  private long bias;
  private final long magnitudeWeight0;
  private final long magnitudeWeight1;
  private final long magnitudeWeight2;
  private final long magnitudeWeight3;
  private final long magnitudeWeight4;
  private final long magnitudeWeight5;
  private final long magnitudeWeight6;
  private final long magnitudeWeight7;
  private final float offset0;
  private final float offset1;
  private final float offset2;
  private final float offset3;
  private final float offset4;
  private final float offset5;
  private final float offset6;
  private final float offset7;
  private final long contextWeight0;
  private final long contextWeight1;
  private final long contextWeight2;
  private final long contextWeight3;
  private final long contextWeight4;
  private final float termWeight0;
  private final float termWeight1;
  private final float termWeight2;
  private final float termWeight3;
  private final float termWeight4;

  /** {@code staticFeatures} are the inputs that are constant in the plane. */
  public SlotPredictor(SlotWeights weights, int slot, int[] steps, int[] staticFeatures) {
    float unit = slot < 64 ? steps[slot] : 1;
    float inverseStep = 1 / unit;
    magnitudeWeight0 = weights.magnitudeWeights[0];
    magnitudeWeight1 = weights.magnitudeWeights[1];
    magnitudeWeight2 = weights.magnitudeWeights[2];
    magnitudeWeight3 = weights.magnitudeWeights[3];
    magnitudeWeight4 = weights.magnitudeWeights[4];
    magnitudeWeight5 = weights.magnitudeWeights[5];
    magnitudeWeight6 = weights.magnitudeWeights[6];
    magnitudeWeight7 = weights.magnitudeWeights[7];
    offset0 = weights.offsets[0];
    offset1 = weights.offsets[1] * unit;
    offset2 = weights.offsets[2] * unit;
    offset3 = weights.offsets[3] * unit;
    offset4 = weights.offsets[4] * unit;
    offset5 = weights.offsets[5] * unit;
    offset6 = weights.offsets[6] * unit;
    offset7 = weights.offsets[7] * unit;
    contextWeight0 = weights.contextWeights[0];
    contextWeight1 = weights.contextWeights[1];
    contextWeight2 = weights.contextWeights[2];
    contextWeight3 = weights.contextWeights[3];
    contextWeight4 = weights.contextWeights[4];
    termWeight0 = weights.termWeights[0] * inverseStep;
    termWeight1 = weights.termWeights[1] * inverseStep;
    termWeight2 = weights.termWeights[2] * inverseStep;
    termWeight3 = weights.termWeights[3] * inverseStep;
    termWeight4 = weights.termWeights[4] * inverseStep;
    // Subtracting the logarithms of the offsets here saves dividing each magnitude by the step.
    long sum = -sumMagnitudes(0, 0, 0, 0, 0, 0, 0, 0);
    for (int i = 0; i < staticFeatures.length; i++) {
      sum += weights.staticWeights[i] * staticFeatures[i];
    }
    for (int borders = 0; borders < 4; borders++) {
      borderBiases[borders] = sum + 8 * weights.borderBiases[borders];
    }
  }

  /** Returns about 8 * log2(x) + 1016, from the exponent and three mantissa bits. */
  public static int getLog(float x) {
    return Float.floatToRawIntBits(x) >> 20;
  }

  /** Selects the bias: bit 0 is set in the first row, and bit 1 in the first column. */
  protected void setBorders(int borders) {
    bias = borderBiases[borders];
  }

  private long sumMagnitudes(
      float m0, float m1, float m2, float m3, float m4, float m5, float m6, float m7) {
    return (magnitudeWeight0 * getLog(offset0 + m0) + magnitudeWeight1 * getLog(offset1 + m1))
        + (magnitudeWeight2 * getLog(offset2 + m2) + magnitudeWeight3 * getLog(offset3 + m3))
        + (magnitudeWeight4 * getLog(offset4 + m4) + magnitudeWeight5 * getLog(offset5 + m5))
        + (magnitudeWeight6 * getLog(offset6 + m6) + magnitudeWeight7 * getLog(offset7 + m7));
  }

  /** Returns the bias plus the weighted logarithms of eight magnitudes. */
  protected long weighMagnitudes(
      float m0, float m1, float m2, float m3, float m4, float m5, float m6, float m7) {
    return bias + sumMagnitudes(m0, m1, m2, m3, m4, m5, m6, m7);
  }

  /** Returns the weighted sum of the five features that a diagonal shares. */
  protected long weighContext(long c0, long c1, long c2, long c3, long c4) {
    return contextWeight0 * c0
        + contextWeight1 * c1
        + contextWeight2 * c2
        + contextWeight3 * c3
        + contextWeight4 * c4;
  }

  /** Returns the mean, in steps, from five dequantized terms and the gains in {@code sum}. */
  protected float weighTerms(long sum, float t0, float t1, float t2, float t3, float t4) {
    return GAINS[(int) (sum >>> 23) & 511] * (termWeight0 * t0)
        + GAINS[(int) (sum >>> 39) & 511] * (termWeight1 * t1)
        + GAINS[(int) (sum >>> 55) & 511]
            * (termWeight2 * t2 + termWeight3 * t3 + termWeight4 * t4);
  }
}
