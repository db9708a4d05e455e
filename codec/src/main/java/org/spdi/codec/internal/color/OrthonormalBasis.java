package org.spdi.codec.internal.color;

/**
 * The orthonormal luma and chroma axes in which the encoder estimates rates. Each axis is a vector
 * of integer weights times a gain. Gray is scaled as the luma of three equal planes.
 */
public final class OrthonormalBasis {
  private static final int[][] WEIGHTS = {{1, 1, 1}, {1, 0, -1}, {1, -2, 1}};
  private static final float[] RGB_GAINS = {0.577f, 0.707f, 0.408f};
  private static final float GRAY_GAIN = 1.732f;

  private OrthonormalBasis() {}

  /** Returns the integer weight of {@code plane} in {@code axis}; axis 0 is luma. */
  public static int getWeight(int axis, int plane) {
    return WEIGHTS[axis][plane];
  }

  /** Returns the factor that normalizes {@code axis}, for a {@code planeCount} of 1 or 3. */
  public static float getGain(int axis, int planeCount) {
    return planeCount == 1 ? GRAY_GAIN : RGB_GAINS[axis];
  }
}
