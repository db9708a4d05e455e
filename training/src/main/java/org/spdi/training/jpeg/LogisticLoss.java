package org.spdi.training.jpeg;

/** The gradients of the code length under a discretized logistic distribution, by tables. */
final class LogisticLoss {
  private static final int MIN_LOG_SCALE = -4;
  private static final float[] SIGMOIDS = new float[6144];
  private static final float[] WIDTHS = new float[1024];
  private static final float[] WIDTH_TERMS = new float[1024];

  static {
    for (int i = 0; i < SIGMOIDS.length; i++) {
      SIGMOIDS[i] = (float) (1 / (1 + StrictMath.exp((3071.5 - i) / 256)));
    }
    for (int i = 0; i < WIDTHS.length; i++) {
      double width = StrictMath.pow(2, -MIN_LOG_SCALE - (i + 0.5) / 64);
      WIDTHS[i] = (float) width;
      WIDTH_TERMS[i] = (float) (width / StrictMath.expm1(width));
    }
  }

  /** The derivatives, in nats, by the mean and by log2 of the scale. */
  float meanGradient;

  float scaleGradient;

  static float getSigmoid(float logit) {
    return SIGMOIDS[Math.max(0, Math.min(SIGMOIDS.length - 1, (int) (logit * 256 + 3072)))];
  }

  /** Limits the effect of outliers, which the coder's tables make cheaper than this loss does. */
  static float clipGradient(float gradient, float limit) {
    return gradient > limit ? limit : gradient < -limit ? -limit : gradient;
  }

  void computeGradients(float residual, float logScale) {
    int index = Math.max(0, Math.min(WIDTHS.length - 1, (int) ((logScale - MIN_LOG_SCALE) * 64)));
    float width = WIDTHS[index];
    float upper = (residual + 0.5f) * width;
    float lower = upper - width;
    float upperTail = getSigmoid(-upper);
    float lowerTail = getSigmoid(lower);
    meanGradient = (upperTail - lowerTail) * width;
    scaleGradient =
        0.693f * clipGradient(upper * upperTail - lower * lowerTail + WIDTH_TERMS[index], 8);
    if (index == 0 && scaleGradient > 0) {
      scaleGradient = 0;
    }
  }
}
