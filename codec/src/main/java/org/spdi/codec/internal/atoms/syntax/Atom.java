package org.spdi.codec.internal.atoms.syntax;

/**
 * A leaf of the dictionary at a grid position of one level, with a quantized coefficient per
 * channel.
 */
public final class Atom {
  /** The most bit planes that a coefficient has. */
  public static final int MAX_BIT_PLANES = 15;

  public final int level;
  public final int leaf;
  public final int x;
  public final int y;

  /** The signed coefficients, in quantizer steps. Those of absent channels are 0. */
  public final int[] coefficients = new int[3];

  /** The number of low bit planes that have not been decoded. */
  int missingPlaneCount;

  /** Makes an atom whose coefficients are 0. */
  public Atom(int level, int leaf, int x, int y) {
    this.level = level;
    this.leaf = leaf;
    this.x = x;
    this.y = y;
  }

  /**
   * Returns the reconstruction point of {@code coefficient}, in steps, without its lowest {@code
   * missingPlaneCount} bits.
   */
  public static float dequantize(int coefficient, int missingPlaneCount) {
    int knownBits = Math.abs(coefficient) >> missingPlaneCount << missingPlaneCount;
    float magnitude =
        knownBits == 0
            ? 0
            : (float) knownBits + 0.5f + 0.4f * (float) ((1 << missingPlaneCount) - 1);
    return coefficient < 0 ? -magnitude : magnitude;
  }

  /**
   * Returns the reconstruction point of {@code channel} from the decoded planes down to {@code
   * bitPlane}.
   */
  public float dequantizeToPlane(int bitPlane, int channel) {
    return dequantize(coefficients[channel], Math.max(bitPlane, missingPlaneCount));
  }

  /** Returns the highest bit plane with a set bit, in which the atom becomes significant. */
  int getSignificancePlane() {
    int bits = Math.abs(coefficients[0]) | Math.abs(coefficients[1]) | Math.abs(coefficients[2]);
    return 31 - Integer.numberOfLeadingZeros(bits);
  }
}
