package org.spdi.codec.internal.lossless.model;

/** The encoder's near-lossless decisions. A position is an index into a tile's packed pixels. */
public interface PixelTolerance {
  /** Returns whether {@code value} may replace the source {@code pixel} at {@code position}. */
  boolean allowsValue(int value, int pixel, int position);

  /** Returns the precision class of an escape at {@code position}: 0 is lossless, 2 coarsest. */
  int getPrecisionClass(int position);
}
