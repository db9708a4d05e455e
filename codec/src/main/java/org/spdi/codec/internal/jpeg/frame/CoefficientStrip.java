package org.spdi.codec.internal.jpeg.frame;

import java.util.Arrays;

/**
 * The quantized coefficients of consecutive MCU rows. Each component's blocks are in raster order,
 * including MCU padding. One instance is reused for many strips, so its arrays may be longer than
 * the current strip.
 */
public final class CoefficientStrip {
  private final JpegFrame frame;
  private final int rowsPerStrip;
  private final short[][] coefficients;
  private final long[][] nonzeroMasks;
  private int firstMcuRow;
  private boolean isUsed;

  /** Allocates the first strip, zeroed, of a frame divided into strips of so many MCU rows. */
  public CoefficientStrip(JpegFrame frame, int rowsPerStrip) {
    this.frame = frame;
    this.rowsPerStrip = rowsPerStrip;
    int componentCount = frame.components().size();
    coefficients = new short[componentCount][];
    nonzeroMasks = new long[componentCount][];
    for (int c = 0; c < componentCount; c++) {
      int blockCount = getBlockColumnCount(c) * getBlockRowCount(c);
      coefficients[c] = new short[64 * blockCount];
      nonzeroMasks[c] = new long[blockCount];
    }
  }

  /** Makes this the strip with index {@code stripIndex}, with all coefficients zero. */
  public void reset(int stripIndex) {
    firstMcuRow = stripIndex * rowsPerStrip;
    for (int c = 0; isUsed && c < coefficients.length; c++) {
      Arrays.fill(coefficients[c], (short) 0);
      Arrays.fill(nonzeroMasks[c], 0);
    }
    isUsed = true;
  }

  /** Returns the frame that this strip is part of. */
  public JpegFrame getFrame() {
    return frame;
  }

  /** Returns the index of this strip in the frame. */
  public int getIndex() {
    return firstMcuRow / rowsPerStrip;
  }

  /** Returns the index in the frame of the first MCU row. */
  public int getFirstMcuRow() {
    return firstMcuRow;
  }

  /** Returns the number of MCU rows. */
  public int getMcuRowCount() {
    return Math.min(rowsPerStrip, frame.getMcuRowCount() - firstMcuRow);
  }

  /** Returns the number of blocks in one row of a component. */
  public int getBlockColumnCount(int componentIndex) {
    return frame.getMcuColumnCount() * frame.components().get(componentIndex).horizontalFactor();
  }

  /** Returns the number of block rows of a component. */
  public int getBlockRowCount(int componentIndex) {
    return getMcuRowCount() * frame.components().get(componentIndex).verticalFactor();
  }

  /** Returns 64 coefficients for each block, in zigzag order. DC is absolute, not a difference. */
  public short[] getCoefficients(int componentIndex) {
    return coefficients[componentIndex];
  }

  /**
   * Returns a mask for each block, whose bit k is set if AC coefficient k is nonzero. Bit 0 is
   * clear. Code that writes coefficients also writes their masks.
   */
  public long[] getNonzeroMasks(int componentIndex) {
    return nonzeroMasks[componentIndex];
  }
}
