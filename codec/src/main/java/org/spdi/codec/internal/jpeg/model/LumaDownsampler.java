package org.spdi.codec.internal.jpeg.model;

import org.jspecify.annotations.Nullable;
import org.spdi.codec.internal.jpeg.frame.JpegZigzag;

/**
 * Computes single DCT coefficients of the first component, box-downsampled to the resolution of
 * another, as short filters over its coefficients. Most chroma blocks end after a few coefficients,
 * so whole blocks are never computed.
 */
final class LumaDownsampler {
  /** Weights are in 4096ths, and smaller ones than this are dropped. */
  private static final int MIN_WEIGHT = 160;

  /** A linked list, because the setup of an unrolled array loop costs more than a few taps. */
  private record FilterTap(int offset, float weight, @Nullable FilterTap next) {}

  private final short[] coefficients;
  private final long[] nonzeroMasks;
  private final int[] blockOffsets;
  private final @Nullable FilterTap[] filters = new FilterTap[64];

  LumaDownsampler(BlockPlane luma, int horizontalRatio, int verticalRatio) {
    coefficients = luma.coefficients;
    nonzeroMasks = luma.nonzeroMasks;
    blockOffsets = new int[horizontalRatio * verticalRatio];
    for (int i = 0; i < blockOffsets.length; i++) {
      blockOffsets[i] = i / horizontalRatio * luma.columnCount + i % horizontalRatio;
    }
    int[][] horizontal = createMatrix(horizontalRatio);
    int[][] vertical = createMatrix(verticalRatio);
    for (int k = 0; k < 64; k++) {
      int rasterIndex = JpegZigzag.toRasterIndex(k);
      filters[k] = createFilter(luma, horizontal[rasterIndex & 7], vertical[rasterIndex >> 3]);
    }
  }

  /** Returns, in 64ths, the weight of [8 * source block + source frequency] in each frequency. */
  private static int[][] createMatrix(int ratio) {
    int[][] matrix = new int[8][8 * ratio];
    for (int frequency = 0; frequency < 8; frequency++) {
      for (int source = 0; source < 8 * ratio; source++) {
        double sum = 0;
        for (int x = 0; x < 8; x++) {
          sum +=
              BlockGeometry.getBasis(source & 7, x)
                  * BlockGeometry.getBasis(frequency, ((source & ~7) + x) / ratio);
        }
        matrix[frequency][source] = (int) Math.round(64 * sum / ratio);
      }
    }
    return matrix;
  }

  private static @Nullable FilterTap createFilter(
      BlockPlane luma, int[] horizontal, int[] vertical) {
    FilterTap first = null;
    for (int y = vertical.length - 1; y >= 0; y--) {
      for (int x = horizontal.length - 1; x >= 0 && vertical[y] != 0; x--) {
        int weight = horizontal[x] * vertical[y];
        if (Math.abs(weight) >= MIN_WEIGHT) {
          int k = BlockGeometry.getZigzagIndex(x & 7, y & 7);
          int offset = 64 * ((y >> 3) * luma.columnCount + (x >> 3)) + k;
          first = new FilterTap(offset, weight * luma.steps[k] * 0x1p-12f, first);
        }
      }
    }
    return first;
  }

  /** Returns the union of the nonzero masks of the area that starts at {@code firstBlock}. */
  long mergeMasks(int firstBlock) {
    long mask = 0;
    for (int offset : blockOffsets) {
      mask |= nonzeroMasks[firstBlock + offset];
    }
    return mask;
  }

  /**
   * Returns dequantized coefficient {@code k} of the area whose first block is at {@code offset}.
   */
  float computeCoefficient(int offset, int k) {
    float sum = 0;
    for (FilterTap tap = filters[k]; tap != null; tap = tap.next) {
      sum += tap.weight * coefficients[offset + tap.offset];
    }
    return sum;
  }
}
