package org.spdi.codec;

import org.spdi.codec.internal.container.CodingMode;

/** How a picture's colors are coded. */
public enum Mode {
  /**
   * Selects the coding from the content, and never a lossy file that is larger than the lossless
   * one. As a file's mode: transform coding under a near-lossless overlay, or lossless coding of
   * changed samples, as when the color under transparent pixels is cleared.
   */
  AUTO,
  /** Learned transforms, for photographs at ordinary sizes. */
  TRANSFORM,
  /** Matching-pursuit atoms, for tiny files, progressive loading and rendering at any size. */
  ATOMS,
  /** Every sample unchanged. */
  LOSSLESS;

  /** Returns the mode that describes a file with this coding. */
  static Mode of(CodingMode mode) {
    // A switch would load another class at every cold start.
    return mode == CodingMode.MIXED ? AUTO : valueOf(mode.name());
  }
}
