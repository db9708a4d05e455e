package org.spdi.codec.internal.encode.segmentation;

import static org.spdi.codec.internal.lossless.search.OverlayCosts.BLOCK_SIZE;

import java.util.Arrays;
import java.util.function.IntPredicate;
import org.spdi.codec.internal.lossless.search.OverlayCosts;
import org.spdi.codec.picture.SampleSource;

/**
 * Extends the overlay into adjacent flat blocks of the same color. The segmentation may give them
 * to the transform layer to shorten a boundary, which would leave a visible seam in the background.
 */
final class FlatRegionFill {
  private FlatRegionFill() {}

  /** Flood-fills {@code inOverlay} through flat blocks that match their neighbor's color. */
  static void extendOverlay(SampleSource source, boolean[] inOverlay, IntPredicate isFlat) {
    int columnCount = OverlayCosts.countBlocks(source.layout().width());
    int[] pending = new int[inOverlay.length];
    int count = 0;
    for (int block = 0; block < inOverlay.length; block++) {
      if (inOverlay[block]) {
        pending[count++] = block;
      }
    }
    while (count > 0) {
      int block = pending[--count];
      for (int side = 0; side < BinarySegmentation.SIDE_COUNT; side++) {
        int neighbor = BinarySegmentation.getNeighbor(block, side, columnCount, inOverlay.length);
        if (!inOverlay[neighbor]
            && isFlat.test(neighbor)
            && shareEdgeColor(source, block, neighbor, columnCount)) {
          inOverlay[neighbor] = true;
          pending[count++] = neighbor;
        }
      }
    }
  }

  /** Compares the top left pixel of the later block with the adjacent pixel of the earlier one. */
  private static boolean shareEdgeColor(SampleSource source, int a, int b, int columnCount) {
    int x = Math.max(a, b) % columnCount * BLOCK_SIZE;
    int y = Math.max(a, b) / columnCount * BLOCK_SIZE;
    boolean horizontal = a / columnCount == b / columnCount;
    int[][] later = new int[source.layout().planes()][1];
    int[][] earlier = new int[later.length][1];
    source.read(x, y, 1, later);
    source.read(horizontal ? x - 1 : x, horizontal ? y : y - 1, 1, earlier);
    return Arrays.deepEquals(earlier, later);
  }
}
