package org.spdi.codec.internal.container;

/** How an image's color planes are coded, as opposed to the mode that a caller requested. */
public enum CodingMode {
  TRANSFORM,

  /** Transform coding under a near-lossless overlay, or the near-lossless layer alone. */
  MIXED,

  ATOMS,
  LOSSLESS;

  /** Returns the mode of an image with this color layer, and with or without an overlay. */
  public static CodingMode of(LayerDescriptor color, boolean hasOverlay) {
    if (hasOverlay || color.isApproximate()) {
      return MIXED;
    }
    LayerType layer = color.layer();
    return layer == LayerType.TRANSFORM ? TRANSFORM : layer == LayerType.ATOMS ? ATOMS : LOSSLESS;
  }
}
