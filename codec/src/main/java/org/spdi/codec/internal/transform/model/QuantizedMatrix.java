package org.spdi.codec.internal.transform.model;

import java.io.ByteArrayOutputStream;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A matrix with one byte per weight. It is dequantized on first use, so that a small picture spends
 * time only on the classes that it uses.
 */
public final class QuantizedMatrix {
  private static final int UNIT_EXPONENT = 200;
  private static final int MAX_CODE = 127;

  /** The value of each exponent code: 0, followed by powers of 2^(1/8). */
  private static final float[] POWERS = new float[256];

  static {
    for (int i = 1; i < POWERS.length; i++) {
      POWERS[i] = i > 8 ? 2 * POWERS[i - 8] : (float) StrictMath.pow(2, (i - UNIT_EXPONENT) / 8.0);
    }
  }

  private final byte[] bytes;
  private final int offset;
  private final int height;
  private final int width;
  private final boolean signed;
  private volatile float @Nullable [][] rows;
  private volatile float @Nullable [] rowSums;
  private volatile float @Nullable [] flatWeights;
  private volatile int @Nullable [] nonzeroRows;

  private QuantizedMatrix(byte[] bytes, int offset, int height, int width, boolean signed) {
    this.bytes = bytes;
    this.offset = offset;
    this.height = height;
    this.width = width;
    this.signed = signed;
  }

  /** Quantizes each row to a scale, and each weight to a signed square root on that scale. */
  public static QuantizedMatrix quantizeSigned(float[][] rows) {
    return quantizeSigned(rows, 0);
  }

  /**
   * As {@link #quantizeSigned(float[][])}, but adds the fraction {@code errorDiffusion} of each
   * row's error to the next nonzero row. That cancels most of it if the rows multiply similar
   * inputs.
   */
  public static QuantizedMatrix quantizeSigned(float[][] rows, float errorDiffusion) {
    int width = rows[0].length;
    byte[] bytes = new byte[rows.length * (width + 1)];
    float[] target = new float[width];
    int position = 0;
    for (float[] row : rows) {
      if (isZero(row)) {
        position += width + 1;
        continue;
      }
      float peak = 0;
      for (int i = 0; i < width; i++) {
        target[i] = errorDiffusion * target[i] + row[i];
        peak = Math.max(peak, Math.abs(target[i]));
      }
      int exponent = FastMath.clamp(toExponent(peak) + 1, 1, 255);
      bytes[position++] = (byte) exponent;
      float scale = POWERS[exponent] / (MAX_CODE * MAX_CODE);
      for (int i = 0; i < width; i++) {
        int root = Math.min(MAX_CODE, Math.round(FastMath.sqrt(Math.abs(target[i]) / scale)));
        int code = target[i] < 0 ? -root : root;
        bytes[position++] = (byte) code;
        target[i] -= scale * (code * root);
      }
    }
    return new QuantizedMatrix(bytes, 0, rows.length, width, true);
  }

  /** Quantizes nonnegative weights logarithmically, to powers of 2^({@code exponentStep} / 8). */
  public static QuantizedMatrix quantizePositive(float[][] rows, int exponentStep) {
    int width = rows[0].length;
    byte[] bytes = new byte[rows.length * width];
    for (int i = 0; i < bytes.length; i++) {
      int exponent =
          Math.round(toExponent(rows[i / width][i % width]) / (float) exponentStep) * exponentStep;
      bytes[i] = (byte) FastMath.clamp(exponent, 0, 255);
    }
    return new QuantizedMatrix(bytes, 0, rows.length, width, false);
  }

  static QuantizedMatrix readSigned(ByteBuffer in, int height, int width) {
    return read(in, height, width, true);
  }

  static QuantizedMatrix readPositive(ByteBuffer in, int height, int width) {
    return read(in, height, width, false);
  }

  void write(ByteArrayOutputStream out) {
    out.write(bytes, offset, getByteCount());
  }

  public int getHeight() {
    return height;
  }

  public int getWidth() {
    return width;
  }

  /** Returns the cached rows, which must not be modified. */
  public float[][] getRows() {
    float[][] expanded = rows;
    if (expanded == null) {
      expanded = copyRows();
      rows = expanded;
    }
    return expanded;
  }

  /** Returns the weights in row-major order. The array must not be modified. */
  public float[] getFlatWeights() {
    float[] joined = flatWeights;
    if (joined == null) {
      joined = new float[width * height];
      float[][] expanded = copyRows();
      for (int j = 0; j < height; j++) {
        System.arraycopy(expanded[j], 0, joined, j * width, width);
      }
      flatWeights = joined;
    }
    return joined;
  }

  /** Returns the indices of the rows that are not all 0. */
  public int[] getNonzeroRows() {
    int[] indices = nonzeroRows;
    if (indices == null) {
      indices = new int[height];
      int count = 0;
      for (int j = 0; j < height; j++) {
        indices[count] = j;
        count += isZero(getRows()[j]) ? 0 : 1;
      }
      indices = Arrays.copyOf(indices, count);
      nonzeroRows = indices;
    }
    return indices;
  }

  /** Returns the sum of each row, added from left to right. */
  public float[] getRowSums() {
    float[] totals = rowSums;
    if (totals == null) {
      totals = new float[height];
      for (int j = 0; j < height; j++) {
        totals[j] = sumRow(getRows()[j]);
      }
      rowSums = totals;
    }
    return totals;
  }

  /**
   * Returns the number of columns up to the last nonzero one, in {@code count} rows from {@code
   * firstRow}.
   */
  public int countUsedColumns(int firstRow, int count) {
    int columnCount = 0;
    for (int j = firstRow; j < firstRow + count; j++) {
      for (int i = columnCount; i < width; i++) {
        columnCount = getRows()[j][i] == 0 ? columnCount : i + 1;
      }
    }
    return columnCount;
  }

  /** Returns the weights in new arrays. */
  public float[][] copyRows() {
    float[][] expanded = new float[height][];
    for (int j = 0; j < height; j++) {
      expanded[j] =
          signed
              ? decodeSignedRow(offset + j * (width + 1))
              : decodePositiveRow(offset + j * width);
    }
    return expanded;
  }

  private float[] decodeSignedRow(int start) {
    float[] row = new float[width];
    float scale = POWERS[bytes[start] & 0xff] / (MAX_CODE * MAX_CODE);
    for (int i = 0; i < row.length; i++) {
      int code = bytes[start + 1 + i];
      row[i] = scale * (code * Math.abs(code));
    }
    return row;
  }

  private float[] decodePositiveRow(int start) {
    float[] row = new float[width];
    for (int i = 0; i < row.length; i++) {
      row[i] = POWERS[bytes[start + i] & 0xff];
    }
    return row;
  }

  private int getByteCount() {
    return height * (signed ? width + 1 : width);
  }

  private static boolean isZero(float[] row) {
    int i = 0;
    while (i < row.length && row[i] == 0) {
      i++;
    }
    return i == row.length;
  }

  private static float sumRow(float[] row) {
    float total = 0;
    for (float weight : row) {
      total += weight;
    }
    return total;
  }

  private static int toExponent(float weight) {
    return Math.round(8 * FastMath.log2(weight)) + UNIT_EXPONENT;
  }

  // The buffer wraps a whole array.
  @SuppressWarnings("ByteBufferBackingArray")
  private static QuantizedMatrix read(ByteBuffer in, int height, int width, boolean signed) {
    QuantizedMatrix weights = new QuantizedMatrix(in.array(), in.position(), height, width, signed);
    if (weights.getByteCount() > in.remaining()) {
      throw new BufferUnderflowException();
    }
    in.position(in.position() + weights.getByteCount());
    return weights;
  }
}
