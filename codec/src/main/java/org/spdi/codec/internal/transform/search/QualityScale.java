package org.spdi.codec.internal.transform.search;

import org.spdi.codec.internal.transform.model.FastMath;
import org.spdi.codec.picture.SampleSource;
import org.spdi.codec.picture.Tune;

/** Maps the quality setting to a quantizer step. */
public final class QualityScale {
  /**
   * Pairs of a quality and the step that visually matches the JDK's JPEG encoder at that quality.
   */
  private static final float[] QUALITY_STEP_PAIRS = {
    0,
    160,
    0.1f,
    52,
    0.2f,
    27,
    0.3f,
    18.2f,
    0.5f,
    11.6f,
    0.75f,
    7.2f,
    0.85f,
    5.15f,
    0.9f,
    3.9f,
    0.95f,
    2.55f,
    0.99f,
    0.9f,
    1,
    TransformEncoder.MIN_STEP
  };

  /**
   * For each effort, the factor on the step that compensates for a faster search's higher
   * distortion.
   */
  private static final float[] EFFORT_STEP_SCALES = {0.86f, 0.89f, 0.92f, 0.95f, 0.96f};

  /** The ratio of the PSNR tune's step to the visual tune's, at equal quality. */
  private static final float PSNR_STEP_SCALE = 1.6f;

  /**
   * The decrease of log2(step) per unit of noise level, since noisy pictures look worse at equal
   * steps.
   */
  private static final float NOISE_POWER = 0.2f;

  private static final float MAX_NOISE_DEVIATION = 1.2f;

  private QualityScale() {}

  /**
   * Returns the step for a {@code quality} from 0 to 1. The PSNR tune ignores {@code source}, since
   * a single step minimizes the squared error of a collection.
   */
  public static float computeStep(float quality, Tune tune, int effortLevel, SampleSource source) {
    float step = computeStep(quality, tune) * EFFORT_STEP_SCALES[effortLevel - 1];
    if (tune == Tune.PSNR) {
      return step;
    }
    float noiseDeviation =
        FastMath.clampMagnitude(
            SourceStatistics.estimateNoiseLevel(source) - SourceStatistics.TYPICAL_NOISE_LEVEL,
            MAX_NOISE_DEVIATION);
    return step * FastMath.exp2(-NOISE_POWER * noiseDeviation);
  }

  /**
   * Returns the step for a {@code quality} from 0 to 1, without the effort and noise adjustments.
   */
  public static float computeStep(float quality, Tune tune) {
    int i = 0;
    while (i + 4 < QUALITY_STEP_PAIRS.length && QUALITY_STEP_PAIRS[i + 2] < quality) {
      i += 2;
    }
    double fraction =
        (quality - QUALITY_STEP_PAIRS[i]) / (QUALITY_STEP_PAIRS[i + 2] - QUALITY_STEP_PAIRS[i]);
    double step =
        QUALITY_STEP_PAIRS[i + 1]
            * StrictMath.pow(QUALITY_STEP_PAIRS[i + 3] / QUALITY_STEP_PAIRS[i + 1], fraction);
    return (float) step * getStepScale(tune);
  }

  static float getStepScale(Tune tune) {
    return tune == Tune.PSNR ? PSNR_STEP_SCALE : 1;
  }
}
