package org.spdi.codec.internal.transform.model;

/** Fast scalar functions whose results are identical on every JVM. */
public final class FastMath {
  /** The fixed-point value of 1 for {@link #fixedExp2}. */
  public static final int FIXED_ONE = 1 << 23;

  private static final int FLOAT_ONE_BITS = 0x3f800000;
  private static final float MANTISSA_SCALE = 1f / (1 << 23);

  private FastMath() {}

  /** Returns log2 of a positive {@code value}, linearly interpolated between powers of two. */
  public static float linearLog2(float value) {
    return (Float.floatToRawIntBits(value) - FLOAT_ONE_BITS) * MANTISSA_SCALE;
  }

  /** Returns the base-2 logarithm of a positive number, within 0.01. */
  public static float log2(float value) {
    float fraction = (Float.floatToRawIntBits(value) & 0x7fffff) * MANTISSA_SCALE;
    return linearLog2(value) + 0.3466f * fraction * (1 - fraction);
  }

  /** Returns 2 to a power between -126 and 127, within 0.3%. */
  public static float exp2(float power) {
    return fixedExp2((int) (power * FIXED_ONE));
  }

  /** As {@link #exp2}, for a power in which {@link #FIXED_ONE} stands for 1. */
  public static float fixedExp2(int power) {
    int bits = power + FLOAT_ONE_BITS;
    float fraction = (bits & 0x7fffff) * MANTISSA_SCALE;
    return Float.intBitsToFloat(bits & 0x7f800000)
        * (1 + fraction * (0.6602f + 0.3398f * fraction));
  }

  public static int clamp(int value, int low, int high) {
    return Math.max(low, Math.min(value, high));
  }

  /**
   * Clamps {@code value} to ±{@code bound}. It branches, so it suits a bound that is rarely
   * reached.
   */
  public static float clampMagnitude(float value, float bound) {
    return Math.abs(value) <= bound ? value : Math.copySign(bound, value);
  }

  /** Returns twice {@code value} clamped to ±{@code bound}, without a branch. */
  public static float clipDoubled(float value, float bound) {
    return Math.abs(value + bound) - Math.abs(value - bound);
  }

  public static float sqrt(float value) {
    return (float) Math.sqrt(value);
  }
}
