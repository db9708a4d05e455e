package org.spdi.codec.internal.transform.search;

import java.util.Arrays;
import org.spdi.codec.internal.transform.block.PartitionNode;
import org.spdi.codec.internal.transform.block.TileBuffer;

/** The statistics of a tile's 4x4 patches that {@link DetailDetector} reads, in quantizer steps. */
final class DetailStatistics {
  private static final int PATCH_LOG = 2;
  private static final int PATCH_SIDE = 1 << PATCH_LOG;

  /** The distance of the filters' taps, in pixels. They pass details up to this wide. */
  private static final int TAP_DISTANCE = 2;

  /** The radius of a patch's neighborhood, in patches. */
  private static final int RADIUS = 2;

  /**
   * What differs in one direction from the pixels on both sides of it.
   *
   * @param energy the sum of squares, along the axis where it is larger
   * @param peak the highest product of the horizontal and the vertical difference
   */
  record Ridge(float energy, float peak) {}

  /** The distance between rows of patches. */
  final int stride;

  /** The high-pass energy of each patch, summed over all planes. */
  final float[] energies;

  int columnCount;
  int rowCount;

  private final TileBuffer source;
  private final float inverseStep;
  private final float[] lumaMeans;
  private int firstNeighbor;
  private int neighborColumns;
  private int neighborRows;

  DetailStatistics(TileBuffer source, float step) {
    this.source = source;
    inverseStep = 1 / step;
    stride = TileBuffer.alignToSuperblock(source.width) >> PATCH_LOG;
    energies = new float[stride * (TileBuffer.alignToSuperblock(source.height) >> PATCH_LOG)];
    lumaMeans = new float[energies.length];
  }

  /** Measures the tile that the source buffer holds. */
  void measureTile() {
    columnCount = TileBuffer.alignToSuperblock(source.width) >> PATCH_LOG;
    rowCount = TileBuffer.alignToSuperblock(source.height) >> PATCH_LOG;
    Arrays.fill(energies, 0);
    Arrays.fill(lumaMeans, 0);
    for (int y = 0; y < rowCount << PATCH_LOG; y++) {
      for (float[] plane : source.planes) {
        accumulateEnergies(plane, y);
      }
      accumulateLumaMeans(y);
    }
  }

  /** Selects the patches around one, itself included, for the methods that name neighbors. */
  void selectNeighborhood(int column, int row) {
    int left = Math.max(0, column - RADIUS);
    int top = Math.max(0, row - RADIUS);
    firstNeighbor = top * stride + left;
    neighborColumns = Math.min(column + RADIUS + 1, columnCount) - left;
    neighborRows = Math.min(row + RADIUS + 1, rowCount) - top;
  }

  int countNeighbors() {
    return neighborColumns * neighborRows;
  }

  int countNeighborsBelow(float energy) {
    int count = 0;
    for (int y = 0, start = firstNeighbor; y < neighborRows; y++, start += stride) {
      for (int x = 0; x < neighborColumns; x++) {
        // The sign bit replaces a branch that could not be predicted.
        count += Float.floatToRawIntBits(energies[start + x] - energy) >>> 31;
      }
    }
    return count;
  }

  /** Returns the range of the neighbors' mean luma. */
  float computeMeanRange() {
    float min = lumaMeans[firstNeighbor];
    float max = min;
    for (int y = 0, start = firstNeighbor; y < neighborRows; y++, start += stride) {
      for (int x = 0; x < neighborColumns; x++) {
        min = Math.min(min, lumaMeans[start + x]);
        max = Math.max(max, lumaMeans[start + x]);
      }
    }
    return max - min;
  }

  /** Returns the maximum over a block's patches of {@code values}, which are not negative. */
  float findMaxInBlock(float[] values, PartitionNode node) {
    // Non-negative floats order as their bits do, and an integer maximum needs no branch.
    int maxBits = 0;
    int start = (node.y >> PATCH_LOG) * stride + (node.x >> PATCH_LOG);
    for (int y = 0; y < node.height >> PATCH_LOG; y++, start += stride) {
      for (int x = 0; x < node.width >> PATCH_LOG; x++) {
        maxBits = Math.max(maxBits, Float.floatToRawIntBits(values[start + x]));
      }
    }
    return Float.intBitsToFloat(maxBits);
  }

  /** Measures a patch of luma ({@code planeType} 0) or of both chroma planes (1). */
  Ridge measureRidge(int planeType, int column, int row) {
    float energy = 0;
    float peak = 0;
    for (int plane = planeType;
        plane < Math.min(2 * planeType + 1, source.planes.length);
        plane++) {
      float[] pixels = source.planes[plane];
      for (int i = 0; i < PATCH_SIDE * PATCH_SIDE; i++) {
        int x = (column << PATCH_LOG) + i % PATCH_SIDE;
        int y = (row << PATCH_LOG) + i / PATCH_SIDE;
        int index = source.getPixelIndex(x, y);
        float horizontal = computeRidge(pixels, index, x, columnCount, 1);
        float vertical = computeRidge(pixels, index, y, rowCount, source.stride);
        energy += Math.max(horizontal * horizontal, vertical * vertical);
        peak = Math.max(peak, horizontal * vertical);
      }
    }
    return new Ridge(energy, peak);
  }

  /** Returns the smaller difference from the two taps along an axis, or 0 if their signs differ. */
  private float computeRidge(float[] pixels, int index, int position, int patchCount, int step) {
    float before = pixels[index] - pixels[index + getTapBefore(position) * step];
    float after = pixels[index] - pixels[index + getTapAfter(position, patchCount) * step];
    return Math.max(0, Math.abs(before + after) - Math.abs(before - after)) * 0.5f * inverseStep;
  }

  /** Returns a tap's offset along an axis. One that would lie outside the tile is mirrored. */
  private static int getTapBefore(int position) {
    return position < TAP_DISTANCE ? TAP_DISTANCE : -TAP_DISTANCE;
  }

  private static int getTapAfter(int position, int patchCount) {
    return position + TAP_DISTANCE < patchCount << PATCH_LOG ? TAP_DISTANCE : -TAP_DISTANCE;
  }

  private void accumulateEnergies(float[] pixels, int y) {
    int up = getTapBefore(y) * source.stride;
    int down = getTapAfter(y, rowCount) * source.stride;
    int firstPatch = (y >> PATCH_LOG) * stride;
    float scale = inverseStep * inverseStep;
    int index = source.getPixelIndex(0, y);
    for (int column = 0; column < columnCount; column++, index += PATCH_SIDE) {
      float p0 = pixels[index];
      float p1 = pixels[index + 1];
      float p2 = pixels[index + 2];
      float p3 = pixels[index + 3];
      int left = column == 0 ? index + TAP_DISTANCE : index - TAP_DISTANCE;
      int right = column == columnCount - 1 ? index : index + PATCH_SIDE;
      int above = index + up;
      int below = index + down;
      float a = p0 - 0.25f * ((pixels[left] + p2) + (pixels[above] + pixels[below]));
      float b = p1 - 0.25f * ((pixels[left + 1] + p3) + (pixels[above + 1] + pixels[below + 1]));
      float c = p2 - 0.25f * ((pixels[right] + p0) + (pixels[above + 2] + pixels[below + 2]));
      float d = p3 - 0.25f * ((pixels[right + 1] + p1) + (pixels[above + 3] + pixels[below + 3]));
      energies[firstPatch + column] += scale * ((a * a + b * b) + (c * c + d * d));
    }
  }

  private void accumulateLumaMeans(int y) {
    float[] luma = source.planes[0];
    int firstPatch = (y >> PATCH_LOG) * stride;
    float scale = inverseStep / (PATCH_SIDE * PATCH_SIDE);
    int index = source.getPixelIndex(0, y);
    for (int column = 0; column < columnCount; column++, index += PATCH_SIDE) {
      float sum = (luma[index] + luma[index + 1]) + (luma[index + 2] + luma[index + 3]);
      lumaMeans[firstPatch + column] += scale * sum;
    }
  }
}
