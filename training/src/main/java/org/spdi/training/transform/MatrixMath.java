package org.spdi.training.transform;

import java.util.List;
import org.ejml.simple.SimpleMatrix;
import org.spdi.codec.internal.transform.model.BlockShape;
import org.spdi.codec.internal.transform.model.VectorMath;

/** Linear algebra between the codec's float rows and EJML's matrices. */
final class MatrixMath {
  /** The number of products that are summed in single precision. */
  private static final int BATCH_SIZE = 128;

  private MatrixMath() {}

  static float[][] toFloatRows(SimpleMatrix matrix) {
    float[][] rows = new float[matrix.getNumRows()][matrix.getNumCols()];
    for (int j = 0; j < rows.length; j++) {
      for (int i = 0; i < rows[j].length; i++) {
        rows[j][i] = (float) matrix.get(j, i);
      }
    }
    return rows;
  }

  /**
   * Returns the low-frequency DCT basis as rows, in the domain of the shape's learned transforms:
   * pixels for small blocks, and otherwise DCT coefficients.
   */
  static SimpleMatrix createDctBasis(BlockShape shape) {
    SimpleMatrix rows = SimpleMatrix.identity(shape.lowFrequencyCount);
    for (int k = 0; shape.skipsDct() && k < shape.lowFrequencyCount; k++) {
      for (int i = 0; i < shape.lowFrequencyCount; i++) {
        double horizontal = evaluateDctBasis(shape.scanU[k], i % shape.width, shape.width);
        double vertical = evaluateDctBasis(shape.scanV[k], i / shape.width, shape.height);
        rows.set(k, i, shape.scales[k] * horizontal * vertical);
      }
    }
    return rows;
  }

  private static double evaluateDctBasis(int frequency, int position, int side) {
    return StrictMath.cos(Math.PI * frequency * (position + 0.5) / side);
  }

  /**
   * Returns the sum of the outer products v vᵀ, over the first {@code size} entries of each vector.
   */
  static SimpleMatrix computeMoments(List<float[]> vectors, int size) {
    double[][] sums = new double[size][size];
    float[] column = new float[BATCH_SIZE];
    float[] partial = new float[size];
    for (int batchStart = 0; batchStart < vectors.size(); batchStart += BATCH_SIZE) {
      float[][] batch =
          vectors
              .subList(batchStart, Math.min(batchStart + BATCH_SIZE, vectors.size()))
              .toArray(float[][]::new);
      for (int j = 0; j < size; j++) {
        for (int n = 0; n < batch.length; n++) {
          column[n] = batch[n][j];
        }
        VectorMath.combineRows(partial, batch, column, batch.length, j + 1);
        for (int i = 0; i <= j; i++) {
          sums[j][i] += partial[i];
        }
      }
    }
    for (int j = 0; j < size; j++) {
      for (int i = 0; i < j; i++) {
        sums[i][j] = sums[j][i];
      }
    }
    return new SimpleMatrix(sums);
  }

  /** Solves A X = B for a positive semidefinite A, with a small ridge term. */
  static SimpleMatrix solveRegularized(SimpleMatrix a, SimpleMatrix b) {
    double ridge = 1e-6 * a.trace() / a.getNumRows() + 1e-9;
    return a.plus(ridge, SimpleMatrix.identity(a.getNumRows())).solve(b);
  }
}
