package org.spdi.codec.internal.transform.search;

import java.util.Arrays;
import org.spdi.codec.internal.transform.block.PartitionNode;
import org.spdi.codec.internal.transform.block.TileBuffer;
import org.spdi.codec.internal.transform.model.BlockShape;

/**
 * Detects detail near the Nyquist frequency, such as dithering. Large blocks have no coefficients
 * for it, and the pruning network's features miss some of it.
 */
final class HighFrequencyDetector {
  private static final int PATCH_LOG = 4;
  private static final int PATCH_SIDE = 1 << PATCH_LOG;
  private static final int PATCHES_PER_ROW = BlockShape.MAX_SIDE >> PATCH_LOG;

  /** The mean square, in squared steps of the highest frequency, from which a split may gain. */
  private static final float MIN_MEAN_SQUARE = 0.4f;

  private final TileBuffer source;

  /** For each 16x16 patch of the superblock, the energy after subtracting 2x2 means. */
  private final float[] energies = new float[PATCHES_PER_ROW * PATCHES_PER_ROW];

  HighFrequencyDetector(TileBuffer source) {
    this.source = source;
  }

  void analyzeSuperblock(PartitionNode node) {
    Arrays.fill(energies, 0);
    for (int plane = node.getFirstPlane(); plane <= 2 * node.getFirstPlane(); plane++) {
      for (int y = 0; y < BlockShape.MAX_SIDE; y += 2) {
        for (int column = 0; column < PATCHES_PER_ROW; column++) {
          int offset = source.getPixelIndex(node.x + (column << PATCH_LOG), node.y + y);
          energies[(y >> PATCH_LOG) * PATCHES_PER_ROW + column] +=
              computeRowEnergy(source.planes[plane], offset);
        }
      }
    }
  }

  /** Returns whether the unsplit block would truncate detail that smaller blocks could code. */
  boolean hasTruncatedDetail(PartitionNode node) {
    if (node.shape.area == node.shape.coefficientCount) {
      return false;
    }
    int left = (node.x % BlockShape.MAX_SIDE) >> PATCH_LOG;
    int top = (node.y % BlockShape.MAX_SIDE) >> PATCH_LOG;
    float energy = 0;
    for (int row = top; row < top + Math.max(1, node.height >> PATCH_LOG); row++) {
      for (int column = left; column < left + Math.max(1, node.width >> PATCH_LOG); column++) {
        energy += energies[row * PATCHES_PER_ROW + column];
      }
    }
    float step = node.getStep() + node.getFrequencySlope();
    // The coded coefficients hold a part of this energy, in proportion to their number.
    float truncatedFraction = 1 - node.shape.coefficientCount / (float) node.shape.area;
    return energy * truncatedFraction > MIN_MEAN_SQUARE * node.shape.area * step * step;
  }

  private float computeRowEnergy(float[] pixels, int offset) {
    int stride = source.stride;
    float sum = 0;
    for (int i = offset; i < offset + PATCH_SIDE; i += 2) {
      float diagonal = pixels[i] - pixels[i + stride + 1];
      float antidiagonal = pixels[i + 1] - pixels[i + stride];
      float checkerboard =
          (pixels[i] + pixels[i + stride + 1]) - (pixels[i + 1] + pixels[i + stride]);
      sum += diagonal * diagonal + antidiagonal * antidiagonal + 0.5f * checkerboard * checkerboard;
    }
    return 0.5f * sum;
  }
}
