package org.spdi.codec.internal.encode.segmentation;

import static org.spdi.codec.internal.lossless.search.OverlayCosts.BLOCK_SIZE;

import java.io.IOException;
import java.util.Arrays;
import org.spdi.codec.internal.color.OrthonormalBasis;
import org.spdi.codec.internal.encode.rate.HadamardTransform;
import org.spdi.codec.internal.lossless.search.OverlayCosts;
import org.spdi.codec.internal.task.Workers;
import org.spdi.codec.picture.SampleLayout;
import org.spdi.codec.picture.SampleSource;

/** Estimates the transform layer's cost of each block from its Hadamard coefficients. */
final class TransformCostEstimator implements Workers.Worker {
  /** The RD cost of a coefficient of z steps is this times log2(1 + SPARSITY * z * z) bits. */
  private static final float BITS_PER_DOUBLING = 0.81f;

  private static final float SPARSITY = 2.5f;

  private final SampleSource source;
  private final SampleLayout layout;
  private final float scale;
  private final float[] bits;
  private final int[][][] rows;
  private final float[] block = new float[BLOCK_SIZE * BLOCK_SIZE];
  private final HadamardTransform hadamard = new HadamardTransform();

  private TransformCostEstimator(SampleSource source, float step, float[] bits) {
    this.source = source;
    this.bits = bits;
    layout = source.layout();
    scale = 255f / layout.maxSample() / step / BLOCK_SIZE;
    rows =
        new int[BLOCK_SIZE][layout.planes()][OverlayCosts.countBlocks(layout.width()) * BLOCK_SIZE];
  }

  /** Returns the rate-distortion cost of each block in bits, in raster order. */
  static float[] estimateCosts(
      SampleSource source, float step, int columnCount, int rowCount, Workers workers)
      throws IOException {
    float[] bits = new float[columnCount * rowCount];
    workers.runJobs(rowCount, () -> new TransformCostEstimator(source, step, bits));
    return bits;
  }

  @Override
  public void runJob(int blockRow) {
    int width = layout.width();
    for (int y = 0; y < BLOCK_SIZE; y++) {
      source.read(0, Math.min(layout.height() - 1, blockRow * BLOCK_SIZE + y), width, rows[y]);
      for (int[] row : rows[y]) {
        Arrays.fill(row, width, row.length, row[width - 1]);
      }
    }
    int columnCount = rows[0][0].length / BLOCK_SIZE;
    for (int column = 0; column < columnCount; column++) {
      if (!isFlat(column * BLOCK_SIZE)) {
        for (int axis = 0; axis < layout.colours().planes(); axis++) {
          loadBlock(column * BLOCK_SIZE, axis);
          bits[blockRow * columnCount + column] += estimateBlockBits();
        }
      }
    }
  }

  private boolean isFlat(int left) {
    for (int p = 0; p < layout.colours().planes(); p++) {
      int first = rows[0][p][left];
      for (int[][] row : rows) {
        for (int x = left; x < left + BLOCK_SIZE; x++) {
          if (row[p][x] != first) {
            return false;
          }
        }
      }
    }
    return true;
  }

  private void loadBlock(int left, int axis) {
    int planeCount = layout.colours().planes();
    float gain = OrthonormalBasis.getGain(axis, planeCount);
    Arrays.fill(block, 0);
    for (int p = 0; p < planeCount; p++) {
      float weight = gain * OrthonormalBasis.getWeight(axis, p) * scale;
      for (int y = 0; y < BLOCK_SIZE; y++) {
        int[] row = rows[y][p];
        for (int x = 0; x < BLOCK_SIZE; x++) {
          block[y * BLOCK_SIZE + x] += weight * row[left + x];
        }
      }
    }
  }

  private float estimateBlockBits() {
    hadamard.transformBlock(block);
    // Intra prediction removes most of the DC coefficient.
    block[0] = 0;
    float logSum = 0;
    for (int row = 0; row < block.length; row += BLOCK_SIZE) {
      double product = 1;
      for (int i = row; i < row + BLOCK_SIZE; i++) {
        product *= 1 + SPARSITY * block[i] * block[i];
      }
      // The bit pattern of a double is a piecewise linear approximation of its log2.
      logSum += (Double.doubleToRawLongBits(product) - Double.doubleToRawLongBits(1)) * 0x1p-52f;
    }
    return BITS_PER_DOUBLING * logSum;
  }
}
