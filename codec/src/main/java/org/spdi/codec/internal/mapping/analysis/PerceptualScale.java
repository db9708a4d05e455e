package org.spdi.codec.internal.mapping.analysis;

import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;
import org.jspecify.annotations.Nullable;

/** A strictly increasing function from normalized samples to their sRGB encoding, 0 to 1. */
final class PerceptualScale {
  /** The scale of samples that are perceptually uniform already. */
  static final PerceptualScale IDENTITY = new PerceptualScale(new double[] {0, 1});

  /** Gamma 1.8 to 2.6, BT.709 and L* deviate from sRGB by less, and are coded unmapped. */
  private static final double MIN_DEVIATION = 0.1;

  /** Keeps precision where a profile clips or compresses samples. */
  private static final double MIN_SLOPE = 0.25;

  private static final int PROBE_INTERVAL_COUNT = 16;
  private static final int INTERVAL_COUNT = 4096;

  private final double[] values;

  private PerceptualScale(double[] values) {
    this.values = values;
  }

  /** Returns the scale of a function from samples to linear light; null stands for sRGB. */
  static PerceptualScale of(@Nullable DoubleUnaryOperator toLinear) {
    if (toLinear == null || !isFarFromSrgb(toLinear)) {
      return IDENTITY;
    }
    double[] encoded = tabulateSrgb(toLinear, INTERVAL_COUNT);
    double[] values = new double[encoded.length];
    for (int i = 1; i < values.length; i++) {
      double increment = encoded[i] - encoded[i - 1];
      double minIncrement = MIN_SLOPE / INTERVAL_COUNT;
      values[i] = values[i - 1] + (increment > minIncrement ? increment : minIncrement);
    }
    for (int i = 0; i < values.length; i++) {
      values[i] /= values[INTERVAL_COUNT];
    }
    return new PerceptualScale(values);
  }

  private static boolean isFarFromSrgb(DoubleUnaryOperator toLinear) {
    double[] encoded = tabulateSrgb(toLinear, PROBE_INTERVAL_COUNT);
    double span = encoded[PROBE_INTERVAL_COUNT] - encoded[0];
    for (int i = 1; span > 0 && i < PROBE_INTERVAL_COUNT; i++) {
      double expected = (double) i / PROBE_INTERVAL_COUNT;
      if (Math.abs((encoded[i] - encoded[0]) / span - expected) > MIN_DEVIATION) {
        return true;
      }
    }
    return false;
  }

  private static double[] tabulateSrgb(DoubleUnaryOperator toLinear, int intervalCount) {
    double[] encoded = new double[intervalCount + 1];
    for (int i = 0; i <= intervalCount; i++) {
      double linear = Math.max(0, Math.min(1, toLinear.applyAsDouble((double) i / intervalCount)));
      encoded[i] =
          linear <= 0.0031308 ? 12.92 * linear : 1.055 * StrictMath.pow(linear, 1 / 2.4) - 0.055;
    }
    return encoded;
  }

  boolean isIdentity() {
    return values.length == 2;
  }

  double toPerceptual(double sample) {
    double position = sample * (values.length - 1);
    int index = Math.min((int) position, values.length - 2);
    return values[index] + (position - index) * (values[index + 1] - values[index]);
  }

  double toSample(double perceptual) {
    int found = Arrays.binarySearch(values, perceptual);
    int index = Math.max(0, Math.min(found >= 0 ? found : -found - 2, values.length - 2));
    double fraction = (perceptual - values[index]) / (values[index + 1] - values[index]);
    return (index + fraction) / (values.length - 1);
  }
}
