package org.spdi.metrics;

import static org.spdi.metrics.FloatMath.evaluatePolynomial;

/**
 * Converts rows of sRGB or gray samples to linear RGB, compositing alpha over a gray background.
 */
final class LinearRgbReader {
  // JPEG XL's rational approximation of the power segment of the sRGB transfer function.
  private static final float[] NUMERATOR = {
    0.8210153f, 0.7961565f, 0.16248204f, 0.010436376f, 0.00022002483f
  };
  private static final float[] DENOMINATOR = {
    0.006521209f, -0.055124983f, 0.49875283f, 1.0769765f, 0.2631847f
  };

  private final ImageRows image;
  private final float background;
  private final float sampleScale;
  private final int[][] samples;
  private final float[][] linearRow;
  private final float[] linearTable;

  /** Creates a reader whose {@code background} is an sRGB-encoded value from 0 to 1. */
  LinearRgbReader(ImageRows image, float background) {
    this.image = image;
    this.background = background;
    sampleScale = 1f / image.getMaxSample();
    samples = image.allocateRow();
    linearRow = new float[3][image.width()];
    linearTable = new float[image.getMaxSample() + 1];
    for (int sample = 0; sample < linearTable.length; sample++) {
      linearTable[sample] = toLinear(sample * sampleScale);
    }
  }

  /** Returns row {@code y} by channel and x, in a buffer that the next call overwrites. */
  float[][] readRow(int y) {
    image.reader().readRow(y, samples);
    for (int channel = 0; channel < 3; channel++) {
      if (channel > 0 && samples.length < 3) {
        System.arraycopy(linearRow[0], 0, linearRow[channel], 0, image.width());
      } else if (image.hasAlpha()) {
        compositeAndLinearize(samples[channel], samples[samples.length - 1], linearRow[channel]);
      } else {
        linearize(samples[channel], linearRow[channel]);
      }
    }
    return linearRow;
  }

  private void linearize(int[] color, float[] output) {
    for (int x = 0; x < output.length; x++) {
      output[x] = linearTable[color[x]];
    }
  }

  private void compositeAndLinearize(int[] color, int[] alpha, float[] output) {
    for (int x = 0; x < output.length; x++) {
      float opacity = alpha[x] * sampleScale;
      output[x] =
          opacity == 1
              ? linearTable[color[x]]
              : toLinear(opacity * (color[x] * sampleScale) + (1 - opacity) * background);
    }
  }

  private static float toLinear(float encoded) {
    return encoded > 0.04045f
        ? evaluatePolynomial(NUMERATOR, encoded) / evaluatePolynomial(DENOMINATOR, encoded)
        : encoded * (1 / 12.92f);
  }
}
