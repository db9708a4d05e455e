package org.spdi.codec.internal.transform.reconstruction;

import static org.spdi.codec.internal.transform.model.BlockShape.MAX_DCT_LENGTH;
import static org.spdi.codec.internal.transform.model.BlockShape.MAX_SIDE;

import java.util.Arrays;
import org.spdi.codec.internal.transform.model.BlockShape;

/**
 * The forward and inverse 2-D DCT between a block and its lowest coefficients in scan order. For a
 * shape that skips the DCT, the values are the pixels themselves.
 */
public final class Dct {
  private final Dct1d dct1d = new Dct1d();
  private final ColumnDct columnDct = new ColumnDct();
  private final float[] spectrum = new float[MAX_DCT_LENGTH * MAX_DCT_LENGTH];

  /** The intermediate result, with a row for each vertical frequency. */
  private final float[] rows = new float[MAX_DCT_LENGTH * MAX_SIDE];

  /**
   * Computes the first {@code count} values of a block minus {@code mean}. The block starts at
   * {@code pixels[offset]}, and its shape's axes have the strides {@code dx} and {@code dy}.
   */
  public void computeForward(
      BlockShape shape,
      float[] pixels,
      int offset,
      int dx,
      int dy,
      float mean,
      float[] values,
      int count) {
    int width = shape.width;
    if (shape.skipsDct()) {
      for (int i = 0; i < count; i++) {
        values[i] = pixels[offset + (i >> shape.logWidth) * dy + (i & (width - 1)) * dx] - mean;
      }
      return;
    }

    int rowCount = shape.rowCounts[count];
    if (shape.logHeight > DctButterflies.MAX_LOG) {
      columnDct.computeForward(shape.logHeight, rowCount, pixels, offset, dx, dy, width, rows);
    } else {
      for (int x = 0; x < width; x++) {
        dct1d.computeForward(
            shape.logHeight, rowCount, pixels, offset + x * dx, dy, rows, x, MAX_SIDE);
      }
    }
    for (int v = 0; v < rowCount; v++) {
      dct1d.computeForward(
          shape.logWidth,
          shape.getRowLength(v, count),
          rows,
          v * MAX_SIDE,
          1,
          spectrum,
          v * MAX_DCT_LENGTH,
          1);
    }
    spectrum[0] -= mean * shape.area;
    for (int i = 0; i < count; i++) {
      values[i] = spectrum[shape.scanOffsets[i]] * shape.scales[i];
    }
  }

  /** Writes the inverse transform of the first {@code count} values, plus {@code mean}. */
  public void computeInverse(
      BlockShape shape,
      float[] values,
      int count,
      float mean,
      float[] pixels,
      int offset,
      int dx,
      int dy) {
    int width = shape.width;
    if (shape.skipsDct()) {
      for (int i = 0; i < count; i++) {
        pixels[offset + (i >> shape.logWidth) * dy + (i & (width - 1)) * dx] = values[i] + mean;
      }
      return;
    }
    int rowCount = shape.rowCounts[count];
    Arrays.fill(spectrum, 0, rowCount * MAX_DCT_LENGTH, 0);
    for (int i = 0; i < count; i++) {
      spectrum[shape.scanOffsets[i]] = values[i] * shape.scales[i];
    }
    spectrum[0] += mean;
    Arrays.fill(
        rows, rowCount * MAX_SIDE, Dct1d.getPaddedCount(shape.logHeight, rowCount) * MAX_SIDE, 0);
    for (int v = 0; v < rowCount; v++) {
      dct1d.computeInverse(
          shape.logWidth,
          shape.getRowLength(v, count),
          spectrum,
          v * MAX_DCT_LENGTH,
          1,
          rows,
          v * MAX_SIDE,
          1);
    }
    if (shape.logHeight > DctButterflies.MAX_LOG) {
      columnDct.computeInverse(shape.logHeight, rowCount, rows, width, pixels, offset, dx, dy);
      return;
    }
    for (int x = 0; x < width; x++) {
      dct1d.computeInverse(
          shape.logHeight, rowCount, rows, x, MAX_SIDE, pixels, offset + x * dx, dy);
    }
  }
}
