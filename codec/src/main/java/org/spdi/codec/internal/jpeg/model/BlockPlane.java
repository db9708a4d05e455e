package org.spdi.codec.internal.jpeg.model;

import org.spdi.codec.internal.jpeg.frame.CoefficientStrip;

/** The blocks of one component in one strip, in raster order. */
public final class BlockPlane {
  /** Larger steps are clamped, which keeps every sum of the model finite. */
  static final int MAX_STEP = 255;

  /** 64 quantized coefficients for each block, in zigzag order, with absolute DC. */
  public final short[] coefficients;

  /** For each block, bit k is set if AC coefficient k is nonzero. */
  public final long[] nonzeroMasks;

  /** The quantization steps in zigzag order, clamped to 1..255. */
  public final int[] steps = new int[64];

  public final int columnCount;
  public final int rowCount;

  public BlockPlane(short[] coefficients, int columnCount, int rowCount, int[] steps) {
    this(coefficients, new long[columnCount * rowCount], columnCount, rowCount, steps);
  }

  private BlockPlane(
      short[] coefficients, long[] nonzeroMasks, int columnCount, int rowCount, int[] steps) {
    this.coefficients = coefficients;
    this.columnCount = columnCount;
    this.rowCount = rowCount;
    this.nonzeroMasks = nonzeroMasks;
    for (int k = 0; k < 64; k++) {
      this.steps[k] = Math.max(1, Math.min(MAX_STEP, steps[k]));
    }
  }

  /** Returns one plane for each component, which shares the arrays of {@code strip}. */
  public static BlockPlane[] wrapStrip(CoefficientStrip strip) {
    BlockPlane[] planes = new BlockPlane[strip.getFrame().components().size()];
    for (int c = 0; c < planes.length; c++) {
      planes[c] =
          new BlockPlane(
              strip.getCoefficients(c),
              strip.getNonzeroMasks(c),
              strip.getBlockColumnCount(c),
              strip.getBlockRowCount(c),
              strip.getFrame().components().get(c).quantizationSteps());
    }
    return planes;
  }

  /** Fills {@link #nonzeroMasks} without coding the plane. */
  public void computeMasks() {
    for (int block = 0; block < columnCount * rowCount; block++) {
      long mask = 0;
      for (int k = 1; k < 64; k++) {
        mask |= (long) (-Math.abs(coefficients[64 * block + k]) >>> 31) << k;
      }
      nonzeroMasks[block] = mask;
    }
  }

  /** Returns the zigzag index of the last nonzero AC coefficient of {@code block}, or 0. */
  public int findLastNonzero(int block) {
    return 63 - Long.numberOfLeadingZeros(nonzeroMasks[block] | 1);
  }
}
