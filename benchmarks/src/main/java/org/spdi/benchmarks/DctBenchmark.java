package org.spdi.benchmarks;

import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.spdi.codec.internal.transform.model.BlockShape;
import org.spdi.codec.internal.transform.reconstruction.Dct;

/** The forward and inverse DCT of one square block. */
@State(Scope.Thread)
public class DctBenchmark extends KernelBenchmark {
  @Param({"4", "5", "6"})
  public int log2Size;

  private final Dct dct = new Dct();
  private final float[] pixels = createNoise(BlockShape.MAX_SIDE * BlockShape.MAX_SIDE);
  private final float[] coefficients = createNoise(BlockShape.MAX_COEFFICIENTS);
  private BlockShape shape = new BlockShape(false, 4, 4);

  @Setup
  public void createShape() {
    shape = new BlockShape(false, log2Size, log2Size);
  }

  @Benchmark
  public float[] forwardDct() {
    dct.computeForward(
        shape, pixels, 0, 1, BlockShape.MAX_SIDE, 0, coefficients, shape.coefficientCount);
    return coefficients;
  }

  @Benchmark
  public float[] inverseDct() {
    dct.computeInverse(
        shape, coefficients, shape.coefficientCount, 0, pixels, 0, 1, BlockShape.MAX_SIDE);
    return pixels;
  }
}
