package org.spdi.codec.internal.lossless.search;

import org.spdi.codec.picture.SampleLayout;

/** The overlay's rate and distortion in each block of a picture, in raster order. */
public final class OverlayCosts {
  /** The width and height of a block, in pixels. */
  public static final int BLOCK_SIZE = 8;

  /** The number of block columns. */
  public final int columnCount;

  /** The number of block rows. */
  public final int rowCount;

  /** The rate of each block in bits; infinite for a masked block. */
  public final float[] bits;

  /** Each block's sum of squared errors, in 8-bit units, taking each pixel's largest error. */
  public final float[] errors;

  /** Allocates zero costs for the blocks of {@code layout}. */
  public OverlayCosts(SampleLayout layout) {
    columnCount = countBlocks(layout.width());
    rowCount = countBlocks(layout.height());
    bits = new float[columnCount * rowCount];
    errors = new float[columnCount * rowCount];
  }

  /** Returns the number of blocks that cover {@code length} pixels. */
  public static int countBlocks(int length) {
    return (length + BLOCK_SIZE - 1) / BLOCK_SIZE;
  }

  /** Returns whether any block was masked as photographic. */
  public boolean hasMaskedBlocks() {
    for (float blockBits : bits) {
      if (Float.isInfinite(blockBits)) {
        return true;
      }
    }
    return false;
  }
}
