package org.spdi.codec.internal.transform.filter;

import static org.spdi.codec.internal.transform.model.FastMath.clipDoubled;
import static org.spdi.codec.internal.transform.model.FilterModel.EDGE_TERM_COUNT;
import static org.spdi.codec.internal.transform.model.FilterModel.MAX_DEBLOCKING_LENGTH;

import org.spdi.codec.internal.transform.block.BlockInfo;
import org.spdi.codec.internal.transform.block.TileBuffer;
import org.spdi.codec.internal.transform.block.TileState;
import org.spdi.codec.internal.transform.model.FilterModel;
import org.spdi.codec.internal.transform.model.QuantizedMatrix;
import org.spdi.codec.picture.Region;

/**
 * The deblocking filter, which smooths each block edge with learned weights. An edge reads and
 * modifies at most half of a block, so edges of one direction are independent.
 */
public class DeblockingFilter {
  private static final float TIGHT_CLIP = 0.35f;
  private static final float LOOSE_CLIP = 1.2f;

  /** The log activity from which a block is in the highest activity class. */
  private static final int MIN_HIGH_ACTIVITY = 52;

  /** The terms of each of the four lines that cross an edge segment. */
  protected final float[] terms = new float[BlockInfo.UNIT_SIDE * EDGE_TERM_COUNT];

  private final TileState tile;
  private final int plane;
  private final float[] pixels;
  private final long[] blockInfos;
  private final float[] weights;

  /** For each class, the number of nonzero weights, which is usually well below half a block. */
  private final int[] filterLengths = new int[FilterModel.EDGE_CLASS_COUNT];

  private Region bounds = new Region(0, 0, 0, 0);

  /** The y coordinates of the next vertical and the next horizontal edges to filter. */
  private int nextVerticalY;

  private int nextHorizontalY;

  public DeblockingFilter(TileState tile, int plane) {
    this.tile = tile;
    this.plane = plane;
    pixels = tile.buffer.planes[plane];
    blockInfos = tile.buffer.getBlockInfos(plane);
    QuantizedMatrix deblockingWeights = tile.tuneModel.filters().get(plane).deblockingWeights();
    weights = deblockingWeights.getFlatWeights();
    for (int k = 0; k < filterLengths.length; k++) {
      filterLengths[k] = deblockingWeights.countUsedColumns(k * EDGE_TERM_COUNT, EDGE_TERM_COUNT);
    }
  }

  /** Begins a {@code region} whose left and top are multiples of 4. */
  public final DeblockingFilter beginRegion(Region region) {
    bounds = region;
    nextVerticalY = region.y();
    nextHorizontalY = region.y() + BlockInfo.UNIT_SIDE;
    return this;
  }

  /**
   * Completes the rows above {@code bottom}. Small increments keep them in the cache for the
   * restoration filter.
   */
  public final void filterUntil(int bottom) {
    int end = Math.min(bottom + 2 * MAX_DEBLOCKING_LENGTH, bounds.bottom());
    for (; nextVerticalY < end; nextVerticalY += BlockInfo.UNIT_SIDE) {
      for (int x = findBlockEnd(bounds.x(), nextVerticalY);
          x < bounds.right();
          x = findBlockEnd(x, nextVerticalY)) {
        filterEdge(x, nextVerticalY, true);
      }
    }
    for (end = Math.min(bottom + MAX_DEBLOCKING_LENGTH, bounds.bottom());
        nextHorizontalY < end;
        nextHorizontalY += BlockInfo.UNIT_SIDE) {
      for (int x = bounds.x(); x < bounds.right(); ) {
        long info = blockInfos[tile.buffer.getInfoIndex(x, nextHorizontalY)];
        boolean isTopEdge = (nextHorizontalY & ((1 << BlockInfo.getLogHeight(info)) - 1)) == 0;
        int right = Math.min(findBlockEnd(x, nextHorizontalY), bounds.right());
        for (; isTopEdge && x < right; x += BlockInfo.UNIT_SIDE) {
          filterEdge(x, nextHorizontalY, false);
        }
        x = right;
      }
    }
  }

  /**
   * Filters one side of an edge segment.
   *
   * @param row the first weight row of this side's class
   * @param offset the index of the first line's pixel next to the edge
   * @param normalStride the distance to the next pixel in a line
   * @param edgeStride the distance to the next line
   */
  protected void filterSide(int row, int maxLength, int offset, int normalStride, int edgeStride) {
    float[] t = terms;
    int w = row * MAX_DEBLOCKING_LENGTH;
    for (int end = w + Math.min(maxLength, filterLengths[row / EDGE_TERM_COUNT]);
        w < end;
        w++, offset += normalStride) {
      float a = weights[w];
      float d = weights[w + 3 * MAX_DEBLOCKING_LENGTH];
      float b = weights[w + MAX_DEBLOCKING_LENGTH];
      float c = weights[w + 2 * MAX_DEBLOCKING_LENGTH];
      pixels[offset] += a * t[0] + b * t[1] + c * t[2] + d * t[3];
      pixels[offset + edgeStride] += a * t[4] + b * t[5] + c * t[6] + d * t[7];
      pixels[offset + 2 * edgeStride] += a * t[8] + b * t[9] + c * t[10] + d * t[11];
      pixels[offset + 3 * edgeStride] += a * t[12] + b * t[13] + c * t[14] + d * t[15];
    }
  }

  /** Returns the right edge of the block that contains the pixel at ({@code x}, {@code y}). */
  private int findBlockEnd(int x, int y) {
    int width = 1 << BlockInfo.getLogWidth(blockInfos[tile.buffer.getInfoIndex(x, y)]);
    return (x + width) & -width;
  }

  /** Filters the left edge of a 4x4 unit if {@code vertical}, and otherwise its top edge. */
  private void filterEdge(int x, int y, boolean vertical) {
    TileBuffer buffer = tile.buffer;
    int normalStride = vertical ? 1 : buffer.stride;
    int edgeStride = vertical ? buffer.stride : 1;
    int index = buffer.getInfoIndex(x, y);
    long after = blockInfos[index];
    long before = blockInfos[index - (vertical ? 1 : buffer.infoStride)];
    int logAfter = BlockInfo.getLogSide(after, vertical);
    int logBefore = BlockInfo.getLogSide(before, vertical);
    int classBefore = classifySide(logBefore, BlockInfo.getLogActivity(before, plane >> 1));
    int classAfter = classifySide(logAfter, BlockInfo.getLogActivity(after, plane >> 1));
    int offset = buffer.getPixelIndex(x, y);
    computeTerms(
        offset, normalStride, edgeStride, tile.quantizer.getStep(BlockInfo.getDeltaQp(after)));
    // An edge near the margin's outer boundary must not modify pixels beyond it.
    int maxLength = Math.min(getMaxLength(logBefore), vertical ? x - bounds.x() : y - bounds.y());
    filterSide(
        getWeightRow(classBefore, classAfter),
        maxLength,
        offset - normalStride,
        -normalStride,
        edgeStride);
    mirrorTerms();
    filterSide(
        getWeightRow(classAfter, classBefore),
        getMaxLength(logAfter),
        offset,
        normalStride,
        edgeStride);
  }

  private void computeTerms(int offset, int normalStride, int edgeStride, float step) {
    float tight = TIGHT_CLIP * step;
    float loose = LOOSE_CLIP * step;
    for (int k = 0; k < terms.length; k += EDGE_TERM_COUNT, offset += edgeStride) {
      float slopeBefore = pixels[offset - normalStride] - pixels[offset - 2 * normalStride];
      float slopeAfter = pixels[offset + normalStride] - pixels[offset];
      float edgeDifference = pixels[offset] - pixels[offset - normalStride];
      terms[k] = clipDoubled(edgeDifference - 0.5f * (slopeBefore + slopeAfter), tight);
      terms[k + 1] = clipDoubled(edgeDifference, loose);
      terms[k + 2] = clipDoubled(slopeBefore, loose);
      terms[k + 3] = clipDoubled(slopeAfter, loose);
    }
  }

  /** Converts the terms to those of the opposite side. */
  private void mirrorTerms() {
    for (int k = 0; k < terms.length; k += EDGE_TERM_COUNT) {
      float slopeBefore = terms[k + 2];
      terms[k] = -terms[k];
      terms[k + 1] = -terms[k + 1];
      terms[k + 2] = -terms[k + 3];
      terms[k + 3] = -slopeBefore;
    }
  }

  private static int classifySide(int logSide, int logActivity) {
    return 3 * Math.min(logSide - BlockInfo.UNIT_LOG, 3)
        + Math.min(logActivity, 1)
        + ((MIN_HIGH_ACTIVITY - 1 - logActivity) >>> 31);
  }

  private static int getWeightRow(int ownClass, int otherClass) {
    return (12 * ownClass + otherClass) * EDGE_TERM_COUNT;
  }

  private static int getMaxLength(int logSide) {
    return Math.min(1 << (logSide - 1), MAX_DEBLOCKING_LENGTH);
  }
}
