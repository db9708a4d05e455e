package org.spdi.codec.internal.atoms.model;

/**
 * One shape of the dictionary, at level 0. It is {@code norm * profile(u) * exp(-u * u - v * v)},
 * where u runs across the shape and v along it.
 *
 * @param scaleAcross the scale of u in pixels, the paper's s<sub>x</sub>
 * @param scaleAlong the scale of v in pixels, the paper's s<sub>y</sub>
 * @param cos the x part of the unit vector along u
 * @param sin its y part, which points down
 * @param log2Strides the base-2 logarithms of the strides between positions, two bits each from the
 *     lowest: x and y at level 0, then x and y at the other levels
 */
public record AtomShape(
    Profile profile,
    float scaleAcross,
    float scaleAlong,
    float cos,
    float sin,
    float norm,
    int log2Strides) {
  /** The minimum of both scales, in pixels. */
  public static final float MIN_SCALE = 0.5f;

  /** The maximum {@code scaleAcross}, in pixels. */
  public static final float MAX_SCALE_ACROSS = 4;

  /** The maximum {@code scaleAlong}, in pixels. */
  public static final float MAX_SCALE_ALONG = 20;

  /** The profile across a shape. */
  public enum Profile {
    /** 1. */
    BLOB,
    /** u, the Gaussian's first derivative. */
    EDGE,
    /** 2 - 4u², its second derivative, which is the paper's atom. */
    RIDGE;

    /** Returns the profile at u. */
    public float evaluate(float u) {
      return this == BLOB ? 1 : this == EDGE ? u : 2 - 4 * u * u;
    }
  }

  /** Returns the horizontal spacing of allowed positions, in grid points of {@code level}. */
  public int getStrideX(int level) {
    return 1 << ((log2Strides >> (level == 0 ? 0 : 4)) & 3);
  }

  /** Returns the vertical spacing of allowed positions, in grid points of {@code level}. */
  public int getStrideY(int level) {
    return 1 << ((log2Strides >> (level == 0 ? 2 : 6)) & 3);
  }

  /** Returns the paper's θ, from -π to π. */
  public double getAngle() {
    return StrictMath.atan2(sin, cos);
  }

  /** Returns whether every number is within the format's limits, which no NaN is. */
  boolean isValid() {
    return scaleAcross >= MIN_SCALE
        && scaleAcross <= MAX_SCALE_ACROSS
        && scaleAlong >= MIN_SCALE
        && scaleAlong <= MAX_SCALE_ALONG
        && Math.abs(cos * cos + sin * sin - 1) <= 1 / 1024f
        && norm >= 1 / 64f
        && norm <= 8;
  }
}
