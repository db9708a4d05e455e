package org.spdi.codec.internal.jpeg.model;

/** One frequency of the 1-D spectra along a block's top and bottom, or left and right, edges. */
final class EdgeFrequency {
  /**
   * The neighbor's edge, less the near edge of the coefficients coded so far. Frequency 0 holds the
   * difference of the top and left mismatches, in which the unknown DC cancels.
   */
  float mismatch;

  float magnitude;

  /** The far edge of the coefficients coded so far. */
  float farEdge;

  void setMismatch(float value) {
    mismatch = value;
    magnitude = Math.abs(value);
  }
}
