package org.spdi.codec.internal.transform.model;

import java.io.ByteArrayOutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;
import org.spdi.codec.picture.DictionaryException;

/**
 * A learned intra predictor and a learned sparsifying transform. In a block of over 64 pixels they
 * apply to the low-frequency DCT coefficients, like a secondary transform.
 */
public final class BlockClass {
  /** The stored value of a direction component of 1. */
  public static final float DIRECTION_UNIT = 127;

  /** The intra prediction matrix, with a row for each reference sample. */
  public final QuantizedMatrix predictor;

  /** The inverse transform, with a basis function in each row. */
  public final QuantizedMatrix synthesis;

  /** One row, with the mean frequency of each row of the synthesis. */
  public final QuantizedMatrix frequencies;

  /** The cosine of twice the typical gradient angle, scaled by its coherence. */
  public final byte cosine;

  /** The corresponding sine. */
  public final byte sine;

  private volatile float @Nullable [][] analysis;

  public BlockClass(
      QuantizedMatrix predictor,
      QuantizedMatrix synthesis,
      QuantizedMatrix frequencies,
      byte cosine,
      byte sine) {
    this.predictor = predictor;
    this.synthesis = synthesis;
    this.frequencies = frequencies;
    this.cosine = cosine;
    this.sine = sine;
  }

  static BlockClass read(ByteBuffer in, BlockShape shape) {
    return new BlockClass(
        QuantizedMatrix.readSigned(in, shape.referenceCount, shape.lowFrequencyCount),
        QuantizedMatrix.readSigned(in, shape.lowFrequencyCount, shape.lowFrequencyCount),
        QuantizedMatrix.readPositive(in, 1, shape.lowFrequencyCount),
        in.get(),
        in.get());
  }

  void write(ByteArrayOutputStream out) {
    predictor.write(out);
    synthesis.write(out);
    frequencies.write(out);
    out.write(cosine);
    out.write(sine);
  }

  /** Returns the forward transform: the inverse of {@link #synthesis}, computed on first use. */
  public float[][] getAnalysis() {
    float[][] rows = analysis;
    if (rows == null) {
      rows = invertMatrix(synthesis.getRows());
      analysis = rows;
    }
    return rows;
  }

  /** Inverts {@code matrix} by Gauss-Jordan elimination with partial pivoting. */
  private static float[][] invertMatrix(float[][] matrix) {
    int n = matrix.length;
    float[][] augmented = new float[n][2 * n];
    for (int j = 0; j < n; j++) {
      System.arraycopy(matrix[j], 0, augmented[j], 0, n);
      augmented[j][n + j] = 1;
    }
    for (int i = 0; i < n; i++) {
      eliminateColumn(augmented, i);
    }
    float[][] inverse = new float[n][n];
    for (int j = 0; j < n; j++) {
      for (int i = 0; i < n; i++) {
        inverse[j][i] = augmented[j][n + i] / augmented[j][j];
      }
    }
    return inverse;
  }

  private static void eliminateColumn(float[][] augmented, int column) {
    int pivotRow = column;
    for (int j = column + 1; j < augmented.length; j++) {
      if (Math.abs(augmented[j][column]) > Math.abs(augmented[pivotRow][column])) {
        pivotRow = j;
      }
    }
    float[] pivot = augmented[pivotRow];
    if (Math.abs(pivot[column]) < 1e-3f) {
      throw new UncheckedIOException(
          new DictionaryException(
              "the dictionary's transforms must be invertible, got a pivot of " + pivot[column]));
    }
    augmented[pivotRow] = augmented[column];
    augmented[column] = pivot;
    for (int j = 0; j < augmented.length; j++) {
      if (j != column) {
        VectorMath.addScaled(
            augmented[j], pivot, -augmented[j][column] / pivot[column], column, pivot.length);
      }
    }
  }
}
