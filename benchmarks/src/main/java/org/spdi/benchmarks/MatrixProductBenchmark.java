package org.spdi.benchmarks;

import java.util.Arrays;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.spdi.codec.internal.transform.model.VectorMath;

/** The product of a vector and a matrix, which is several times slower if it is not vectorized. */
@State(Scope.Thread)
public class MatrixProductBenchmark extends KernelBenchmark {
  private static final int ROW_COUNT = 96;

  @Param({"16", "64", "256"})
  public int rowLength;

  private final float[][] rows = new float[ROW_COUNT][];
  private final float[] weights = createNoise(ROW_COUNT);
  private final float[] sum = new float[256];

  @Setup
  public void fillMatrix() {
    Arrays.setAll(rows, row -> createNoise(rowLength));
  }

  @Benchmark
  @OperationsPerInvocation(ROW_COUNT)
  public float[] addRow() {
    VectorMath.combineRows(sum, rows, weights, ROW_COUNT, rowLength);
    return sum;
  }
}
