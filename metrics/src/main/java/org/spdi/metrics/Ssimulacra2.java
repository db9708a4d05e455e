package org.spdi.metrics;

import java.util.ArrayList;
import java.util.List;

/**
 * SSIMULACRA 2, version 2.1: Jon Sneyers's perceptual metric, with his published constants. A score
 * of 100 means identical, 90 visually lossless, 70 high, 50 medium and 30 low quality. Scores have
 * no lower bound.
 *
 * <p>The metric's recursive filter accumulates rounding errors, which lower the scores of libjxl's
 * {@code ssimulacra2} program by up to 2 points on large, smooth images. To give comparable scores,
 * this implementation rounds as that program does on a CPU with fused multiply-add.
 */
public final class Ssimulacra2 {
  private static final int MIN_SIDE = 8;
  private static final int MAX_SCALE_COUNT = 6;
  private static final float DARK_BACKGROUND = 0.1f;
  private static final float LIGHT_BACKGROUND = 0.9f;

  /** One row for each channel and scale, in the order that {@link ErrorMapScale} expects. */
  private static final double[][] WEIGHTS = {
    // X
    {0, 0.00073766067, 0, 0, 0.00077934817, 0},
    {0, 0.00043711557, 0, 1.1041726, 0.00066284834, 0.00015231633},
    {0, 0.0016406437, 0, 1.8422456, 11.441173, 0},
    {0.00079891094, 0.00017681644, 0, 1.8787595, 10.949070, 0},
    {0.00072893470, 0.96779371, 0, 0.00014003424, 0.99817670, 0.00031949756},
    {0.00045509921, 0, 0, 0.0013648766, 0, 0},
    // Y
    {0, 0, 0, 7.4668903, 0, 17.445834},
    {0.00062356016, 0, 0, 6.6836781, 0.00037724408, 1.0278899},
    {225.20515, 0, 0, 19.213238, 0.0011401525, 0.0012377556},
    {176.39318, 0, 0, 24.433010, 0.28520803, 0.00044854369},
    {0, 0, 0, 34.779063, 44.835625, 0},
    {0, 0, 0, 0, 0, 0},
    // B
    {0, 0.00086805566, 0, 0, 0, 0},
    {0, 0.00053131919, 0, 0.00016533814, 0, 0},
    {0, 0, 0, 0.00041791718, 0.0017290828, 0},
    {0.0020827006, 0, 0, 8.8269828, 23.192433, 0},
    {95.108050, 0.98639780, 0.98343828, 0.0012286405, 171.26673, 0.98078589},
    {0, 0, 0, 0.00051300646, 0, 0.00010854058},
  };

  private Ssimulacra2() {}

  /**
   * Returns the score of two sRGB images, or NaN for images under 8 pixels on a side. Images with
   * alpha are composited over a dark and a light gray, and the lower score is returned. The metric
   * is not symmetric in its arguments.
   *
   * @throws IllegalArgumentException if the images differ in size, channel count or bit depth
   */
  public static double compute(ImageRows reference, ImageRows distorted) {
    ImageRows.checkSameFormat(reference, distorted);
    if (Math.min(reference.width(), reference.height()) < MIN_SIDE) {
      return Double.NaN;
    }
    double score = computeOverBackground(reference, distorted, DARK_BACKGROUND);
    return reference.hasAlpha()
        ? Math.min(score, computeOverBackground(reference, distorted, LIGHT_BACKGROUND))
        : score;
  }

  private static double computeOverBackground(
      ImageRows reference, ImageRows distorted, float background) {
    List<ErrorMapScale> scales = createScales(reference.width(), reference.height());
    ScalePyramid pyramid = new ScalePyramid(scales, ErrorMapScale.CHANNEL_COUNT);
    LinearRgbReader referenceReader = new LinearRgbReader(reference, background);
    LinearRgbReader distortedReader = new LinearRgbReader(distorted, background);
    for (int y = 0; y < reference.height(); y++) {
      pyramid.addRow(y, referenceReader.readRow(y), distortedReader.readRow(y));
    }
    return mapErrorToScore(scales.stream().mapToDouble(ErrorMapScale::computeWeightedError).sum());
  }

  private static List<ErrorMapScale> createScales(int width, int height) {
    int scaleCount = 1;
    while (scaleCount < MAX_SCALE_COUNT
        && scaleSide(Math.min(width, height), scaleCount - 1) >= MIN_SIDE) {
      scaleCount++;
    }
    List<ErrorMapScale> scales = new ArrayList<>();
    for (int index = 0; index < scaleCount; index++) {
      // With fewer than six scales, libjxl's program still consumes the weight rows consecutively.
      double[][] weights = {
        WEIGHTS[index], WEIGHTS[scaleCount + index], WEIGHTS[2 * scaleCount + index]
      };
      scales.add(new ErrorMapScale(scaleSide(width, index), scaleSide(height, index), weights));
    }
    return scales;
  }

  private static int scaleSide(int side, int scaleIndex) {
    return ((side - 1) >> scaleIndex) + 1;
  }

  private static double mapErrorToScore(double error) {
    double x = 0.95623826 * error;
    double polynomial = x * (2.3267656 + x * (-0.020884521 + x * 6.2484966e-5));
    return 100 - 10 * StrictMath.pow(polynomial, 0.62763365);
  }
}
