package org.spdi.codec.internal.transform.search;

import org.spdi.codec.internal.transform.model.FastMath;

/**
 * The parameters of the visual tune that depend on the quantizer step. Each is interpolated in the
 * step's logarithm, between its best values at about quality 0.2 and 0.9. Those come from a
 * regression of SSIMULACRA 2 and Butteraugli on random perturbations, over training photographs.
 */
final class VisualParameters {
  private static final float COARSE_STEP = 22;
  private static final float LOG2_STEP_RANGE = 2.6f;

  /** 0 at {@link #COARSE_STEP} and above, and 1 at the fine end of the range and below. */
  private final float position;

  /** The scales of the red and the blue chroma plane. A smaller one quantizes more coarsely. */
  final float redScale;

  final float blueScale;

  /** The growth of the quantizer step from frequency 0 to 1, in sixteenths. */
  final int lumaTilt;

  final int chromaTilt;

  /** The tilt of luma's error weights, which differs from the quantizer's. */
  final float lumaErrorTilt;

  /** The factor on luma's error outside a block's coefficients, which is lost texture. */
  final float lumaTruncationWeight;

  /** Exponents of the ideal luma step in a patch's statistics. */
  final float contrastPower;

  final float lumaSaturationPower;

  /** Exponents of the ideal chroma step. */
  final float chromaBrightnessPower;

  final float chromaSaturationPower;

  /** The exponent of chroma's error weight in the block's area. */
  final float chromaAreaPower;

  /**
   * The fraction of the ideal step offset that delta QP follows; the error weight does the rest.
   */
  final float deltaQpStrength;

  /** Takes the picture's quantizer step. */
  VisualParameters(float step) {
    position = Math.max(0, Math.min(FastMath.log2(COARSE_STEP / step) / LOG2_STEP_RANGE, 1));
    redScale = interpolate(0.63f, 0.61f);
    blueScale = interpolate(0.84f, 0.82f);
    lumaTilt = Math.round(interpolate(56, 50));
    chromaTilt = Math.round(interpolate(58, 84));
    lumaErrorTilt = interpolate(2.05f, 2.65f);
    lumaTruncationWeight = interpolate(1.85f, 1.6f);
    contrastPower = interpolate(0.09f, 0.115f);
    lumaSaturationPower = interpolate(-0.02f, -0.05f);
    chromaBrightnessPower = interpolate(0.03f, 0.33f);
    chromaSaturationPower = interpolate(-0.12f, 0.08f);
    chromaAreaPower = interpolate(0.005f, 0.045f);
    deltaQpStrength = interpolate(0.8f, 0.88f);
  }

  private float interpolate(float coarseValue, float fineValue) {
    return coarseValue + (fineValue - coarseValue) * position;
  }
}
