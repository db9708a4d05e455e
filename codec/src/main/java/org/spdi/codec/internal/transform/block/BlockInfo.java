package org.spdi.codec.internal.transform.block;

import org.spdi.codec.internal.transform.model.BlockClass;
import org.spdi.codec.internal.transform.model.FastMath;

/**
 * The block information that each 4x4 unit stores for contexts and filters, packed in a {@code
 * long}.
 */
public final class BlockInfo {
  public static final int UNIT_LOG = 2;
  public static final int UNIT_SIDE = 1 << UNIT_LOG;

  private static final float MIN_ACTIVITY = 1f / 1024;
  private static final int MIN_ACTIVITY_BITS = Float.floatToRawIntBits(MIN_ACTIVITY);

  private BlockInfo() {}

  /** Packs a block's size, delta QP and direction, with activities of 0. */
  public static long of(int logWidth, int logHeight, int deltaQp, int cosine, int sine) {
    return logWidth
        | logHeight << 8
        | (deltaQp & 0xffL) << 16
        | (cosine & 0xffL) << 24
        | (sine & 0xffL) << 32;
  }

  /**
   * Adds activities to the result of {@link #of}. An activity is the sum of level magnitudes per
   * pixel, in base steps. Luma has one for all levels and one that is weighted by frequency; chroma
   * has one for each plane.
   */
  public static long withActivities(long info, float firstActivity, float secondActivity) {
    return info | quantizeActivity(firstActivity) << 40 | quantizeActivity(secondActivity) << 48;
  }

  public static int getLogWidth(long info) {
    return (int) info & 0xff;
  }

  public static int getLogHeight(long info) {
    return (int) info >> 8 & 0xff;
  }

  /** Returns log2 of the block's width if {@code horizontal}, and otherwise of its height. */
  public static int getLogSide(long info, boolean horizontal) {
    return horizontal ? getLogWidth(info) : getLogHeight(info);
  }

  public static int getDeltaQp(long info) {
    return (byte) (info >> 16);
  }

  public static float getCosine(long info) {
    return (byte) (info >> 24) * (1 / BlockClass.DIRECTION_UNIT);
  }

  public static float getSine(long info) {
    return (byte) (info >> 32) * (1 / BlockClass.DIRECTION_UNIT);
  }

  /** Returns activity 0 or 1 as about 8 log2(activity / minimum), which is 0 without levels. */
  public static int getLogActivity(long info, int index) {
    return (int) (info >> (40 + 8 * index)) & 0xff;
  }

  public static float getActivity(long info, int index) {
    return Float.intBitsToFloat(MIN_ACTIVITY_BITS + (getLogActivity(info, index) << 20));
  }

  private static long quantizeActivity(float activity) {
    int bits = Float.floatToRawIntBits(activity + MIN_ACTIVITY);
    return FastMath.clamp((bits - MIN_ACTIVITY_BITS) >> 20, 0, 255);
  }
}
