package org.spdi.codec.internal.jpeg.reconstruction;

import java.util.Arrays;
import org.spdi.codec.internal.jpeg.frame.CoefficientStrip;
import org.spdi.codec.internal.jpeg.frame.JpegComponent;
import org.spdi.codec.internal.jpeg.frame.JpegFrame;
import org.spdi.codec.picture.Region;

/**
 * The samples of one component that a region needs, and their upsampling. Rows exist only while
 * they are needed. Threads may work on different strips at once.
 */
final class ComponentPlane {
  private final int index;
  private final JpegComponent component;
  private final Region region;
  private final int maxHorizontalFactor;
  private final int maxVerticalFactor;
  private final int sampleWidth;
  private final int sampleHeight;

  /** Whether libjpeg's triangle filter ("fancy upsampling") applies in each direction. */
  private final boolean filtersHorizontally;

  private final boolean filtersVertically;

  private final int firstBlockColumn;
  private final int endBlockColumn;
  private final byte[][] rows;

  ComponentPlane(JpegFrame frame, int index, Region region) {
    this.index = index;
    this.region = region;
    component = frame.components().get(index);
    maxHorizontalFactor = frame.getMaxHorizontalFactor();
    maxVerticalFactor = frame.getMaxVerticalFactor();
    sampleWidth = frame.getSampleWidth(index);
    sampleHeight = frame.getSampleHeight(index);
    boolean isFullWidth = component.horizontalFactor() == maxHorizontalFactor;
    boolean isFullHeight = component.verticalFactor() == maxVerticalFactor;
    boolean isHalfWidth = 2 * component.horizontalFactor() == maxHorizontalFactor;
    boolean isHalfHeight = 2 * component.verticalFactor() == maxVerticalFactor;
    filtersHorizontally = isHalfWidth && sampleWidth > 2 && (isFullHeight || isHalfHeight);
    filtersVertically = isHalfHeight && (isFullWidth || filtersHorizontally);
    firstBlockColumn = Math.max(0, toSampleColumn(region.x()) - 1) / 8;
    endBlockColumn = Math.min(sampleWidth - 1, toSampleColumn(region.right() - 1) + 1) / 8 + 1;
    rows = new byte[8 * frame.getMcuRowCount() * component.verticalFactor()][];
  }

  boolean filtersVertically() {
    return filtersVertically;
  }

  private int toSampleColumn(int x) {
    return x * component.horizontalFactor() / maxHorizontalFactor;
  }

  private int toSampleRow(int y) {
    return y * component.verticalFactor() / maxVerticalFactor;
  }

  /** Computes the samples of one MCU row, whose index is relative to the strip. */
  void reconstructMcuRow(CoefficientStrip strip, int mcuRow, JpegIdct idct) {
    short[] coefficients = strip.getCoefficients(index);
    long[] masks = strip.getNonzeroMasks(index);
    int[] steps = component.quantizationSteps();
    int factor = component.verticalFactor();
    for (int blockRow = mcuRow * factor; blockRow < (mcuRow + 1) * factor; blockRow++) {
      int y = 8 * (strip.getFirstMcuRow() * factor + blockRow);
      for (int i = 0; i < 8; i++) {
        rows[y + i] = new byte[8 * (endBlockColumn - firstBlockColumn)];
      }
      int block = blockRow * strip.getBlockColumnCount(index) + firstBlockColumn;
      for (int x = 0; x < rows[y].length; x += 8, block++) {
        idct.reconstructBlock(coefficients, 64 * block, masks[block], steps, rows, x, y);
      }
    }
  }

  /** Frees a strip's rows, except the first and the last, which adjacent strips need. */
  void releaseInnerRows(CoefficientStrip strip) {
    int start = 8 * strip.getFirstMcuRow() * component.verticalFactor();
    Arrays.fill(rows, start + 1, start + 8 * strip.getBlockRowCount(index) - 1, null);
  }

  /** Writes the region's part of pixel row {@code y}, at full resolution, to {@code out}. */
  void upsampleRow(int y, int[] out) {
    int sampleRow = toSampleRow(y);
    byte[] near = rows[sampleRow];
    int farRow = Math.max(0, Math.min(sampleHeight - 1, sampleRow + 2 * (y & 1) - 1));
    byte[] far = filtersVertically ? rows[farRow] : near;
    int origin = 8 * firstBlockColumn;
    int offset = region.x() - origin;
    if (filtersHorizontally) {
      filterHorizontally(near, far, out);
    } else if (filtersVertically) {
      int bias = 1 + (y & 1);
      for (int i = 0; i < out.length; i++) {
        out[i] = (sumVertically(near, far, offset + i) + bias) >> 2;
      }
    } else if (component.horizontalFactor() == maxHorizontalFactor) {
      for (int i = 0; i < out.length; i++) {
        out[i] = near[offset + i] & 0xff;
      }
    } else {
      for (int i = 0; i < out.length; i++) {
        out[i] = near[toSampleColumn(region.x() + i) - origin] & 0xff;
      }
    }
  }

  private void filterHorizontally(byte[] near, byte[] far, int[] out) {
    int evenBias = filtersVertically ? 8 : 4;
    int oddBias = filtersVertically ? 7 : 8;
    int origin = 8 * firstBlockColumn;
    int lastColumn = sampleWidth - 1 - origin;
    int column = region.x() / 2 - origin;
    int previous = sumVertically(near, far, Math.max(0, column - 1));
    int current = sumVertically(near, far, column);
    for (int i = -(region.x() & 1); i < out.length; i += 2) {
      int next = sumVertically(near, far, Math.min(lastColumn, ++column));
      if (i >= 0) {
        out[i] = (3 * current + previous + evenBias) >> 4;
      }
      if (i + 1 < out.length) {
        out[i + 1] = (3 * current + next + oddBias) >> 4;
      }
      previous = current;
      current = next;
    }
  }

  private static int sumVertically(byte[] near, byte[] far, int column) {
    return 3 * (near[column] & 0xff) + (far[column] & 0xff);
  }
}
