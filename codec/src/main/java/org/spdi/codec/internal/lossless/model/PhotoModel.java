package org.spdi.codec.internal.lossless.model;

import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import org.spdi.codec.internal.entropy.RangeCoder;
import org.spdi.codec.internal.lossless.reconstruction.GroupRowWriter;
import org.spdi.codec.internal.lossless.reconstruction.PackedPixels;
import org.spdi.codec.internal.task.Interrupts;

/**
 * Codes photographic content by linear prediction. The planes are interleaved by row, each one row
 * behind the previous, so that it can predict from that plane's next row with few rows buffered.
 */
public final class PhotoModel {
  private static final int MIN_COLOR_HISTORY_PIXELS = 128 * 128;

  private final RangeCoder coder;
  private final int width;
  private final int height;
  private final int maxSample;
  private final @Nullable PackedPixels knownPixels;
  private final PhotoPlaneCoder[] planeCoders;

  /** A ring buffer of samples, indexed by row, plane and x. */
  private final int[][][] rows;

  private final int[] zeros;
  private final int[] knownRow;

  /** Codes the masked pixels of {@code knownPixels}, or every pixel if that is null. */
  public PhotoModel(
      RangeCoder coder,
      int width,
      int height,
      int planeCount,
      int maxSample,
      @Nullable PackedPixels knownPixels) {
    this.coder = coder;
    this.width = width;
    this.height = height;
    this.maxSample = maxSample;
    this.knownPixels = knownPixels;
    this.planeCoders = new PhotoPlaneCoder[planeCount];
    this.rows = new int[planeCount][planeCount][width];
    this.zeros = new int[width];
    this.knownRow = new int[width];
  }

  /** Returns the plane coded at {@code codingIndex}: green precedes red. */
  public static int getPlaneIndex(int codingIndex, int planeCount) {
    return planeCount >= 3 && codingIndex < 2 ? 1 - codingIndex : codingIndex;
  }

  /** Returns whether the plane at {@code codingIndex} is coded as a difference from the first. */
  public static boolean hasBase(int codingIndex) {
    return codingIndex == 1 || codingIndex == 2;
  }

  /**
   * Encodes the tile, and stops after any row at which {@code shouldAbort} returns true.
   *
   * @param planes the samples of each plane, in raster order
   * @param weights the quantized predictor weights of each plane, in coding order
   */
  public void encode(char[][] planes, int[][] weights, BooleanSupplier shouldAbort) {
    for (int codingIndex = 0; codingIndex < planeCoders.length; codingIndex++) {
      initializePlane(codingIndex, weights[codingIndex], true);
    }
    for (int step = 0;
        step < height + planeCoders.length - 1 && !shouldAbort.getAsBoolean();
        step++) {
      for (int plane = 0; step < height && plane < planeCoders.length; plane++) {
        copyRow(planes[plane], step * width, getRow(step)[plane]);
      }
      codeStep(step);
    }
  }

  /** Decodes the first {@code rowCount} rows. */
  public void decode(int rowCount, GroupRowWriter output) {
    for (int codingIndex = 0; codingIndex < planeCoders.length; codingIndex++) {
      initializePlane(codingIndex, new int[LinearPredictor.getTapCount(codingIndex)], false);
    }
    int lag = planeCoders.length - 1;
    for (int step = 0; step < rowCount + lag; step++) {
      codeStep(step);
      if (step >= lag) {
        output.writeRow(step - lag, 0, width, getRow(step - lag));
      }
    }
  }

  private void initializePlane(int codingIndex, int[] weights, boolean encoding) {
    boolean usesColorHistory =
        codingIndex == 2 && maxSample <= 0xff && width * height >= MIN_COLOR_HISTORY_PIXELS;
    planeCoders[codingIndex] =
        new PhotoPlaneCoder(
            new LinearPredictor(coder, weights),
            new ResidualCoder(coder, maxSample, usesColorHistory, encoding),
            codingIndex == 0 ? null : planeCoders[codingIndex - 1],
            width,
            height,
            maxSample);
  }

  private void codeStep(int step) {
    Interrupts.checkInterrupted();
    for (int codingIndex = Math.max(0, step - height + 1);
        codingIndex < planeCoders.length && codingIndex <= step;
        codingIndex++) {
      int y = step - codingIndex;
      int[][] row = getRow(y);
      int plane = getPlaneIndex(codingIndex, planeCoders.length);
      int[] base = hasBase(codingIndex) ? row[getPlaneIndex(0, planeCoders.length)] : zeros;
      if (knownPixels == null) {
        planeCoders[codingIndex].codeRow(y, row[plane], base, row[0], null);
      } else if (knownPixels.unpackRow(plane, y, knownRow)) {
        planeCoders[codingIndex].codeRow(y, row[plane], base, row[0], knownRow);
      } else {
        System.arraycopy(knownRow, 0, row[plane], 0, width);
        planeCoders[codingIndex].skipRow(y, row[plane], base);
      }
    }
  }

  private int[][] getRow(int y) {
    return rows[y % rows.length];
  }

  private static void copyRow(char[] plane, int offset, int[] row) {
    for (int x = 0; x < row.length; x++) {
      row[x] = plane[offset + x];
    }
  }
}
