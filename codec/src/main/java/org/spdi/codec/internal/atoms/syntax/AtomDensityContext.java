package org.spdi.codec.internal.atoms.syntax;

import org.jspecify.annotations.Nullable;
import org.spdi.codec.internal.atoms.model.LogitTable;
import org.spdi.codec.picture.FormatException;
import org.spdi.codec.picture.Limits;

/**
 * The context model of atom flags on one level: counts of the atoms coded so far around each block.
 */
final class AtomDensityContext {
  /** A block has a counter for each root, and then one for their total. */
  private static final int COUNTERS_PER_BLOCK = 5;

  private static final int TOTAL_COUNTER = 4;
  private static final byte[] COUNT_BINS = {
    0, 1, 2, 3, 4, 4, 5, 5, 5, 6, 6, 6, 6, 7, 7, 7, 7, 7, 7, 7, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8,
    9
  };

  final int columnCount;
  final int rowCount;
  private final int level;
  private final int width;
  private final int height;
  private final @Nullable AtomDensityContext coarser;
  private final byte[] neighborCounts;
  private final byte[] finerCounts;
  private final long maxAtoms;
  private int atomCount;

  AtomDensityContext(Pyramid pyramid, int level, @Nullable AtomDensityContext coarser) {
    this.level = level;
    this.coarser = coarser;
    width = pyramid.getWidth(level);
    height = pyramid.getHeight(level);
    columnCount = pyramid.getBlockColumnCount(level);
    rowCount = pyramid.getBlockRowCount(level);
    maxAtoms = pyramid.getMaxAtoms(level);
    neighborCounts = new byte[columnCount * rowCount * COUNTERS_PER_BLOCK];
    finerCounts = new byte[columnCount * rowCount * COUNTERS_PER_BLOCK];
  }

  /** Returns a block's width in grid points, which is smaller at the grid's edge. */
  int getBlockWidth(int column) {
    return Math.min(Pyramid.BLOCK_SIDE, width - column * Pyramid.BLOCK_SIDE);
  }

  int getBlockHeight(int row) {
    return Math.min(Pyramid.BLOCK_SIDE, height - row * Pyramid.BLOCK_SIDE);
  }

  /** Counts a new atom. */
  void addAtom(int column, int row, int root) throws FormatException {
    Limits.checkLimit(++atomCount, maxAtoms, "atoms on a level of this size");
    for (int y = Math.max(0, row - 1); y <= Math.min(rowCount - 1, row + 1); y++) {
      for (int x = Math.max(0, column - 1); x <= Math.min(columnCount - 1, column + 1); x++) {
        incrementCounters(
            neighborCounts,
            (y * columnCount + x) * COUNTERS_PER_BLOCK,
            root,
            3 - Math.abs(x - column) - Math.abs(y - row));
      }
    }
    if (coarser != null) {
      incrementCounters(coarser.finerCounts, findCoarserOffset(coarser, column, row), root, 1);
    }
  }

  /**
   * Selects the weights of the flag for one more atom, after {@code count} in this block, root and
   * bit plane.
   */
  LogisticModel selectFlagWeights(
      LogisticModel probabilityModel, int column, int row, int root, int bitPlane, int count) {
    int blockOffset = (row * columnCount + column) * COUNTERS_PER_BLOCK;
    int neighborBin = COUNT_BINS[neighborCounts[blockOffset + TOTAL_COUNTER]];
    int coarserBin = 0;
    int coarserRootBin = 0;
    if (coarser != null) {
      int coarserOffset = findCoarserOffset(coarser, column, row);
      coarserBin = COUNT_BINS[coarser.neighborCounts[coarserOffset + TOTAL_COUNTER]];
      coarserRootBin = COUNT_BINS[coarser.neighborCounts[coarserOffset + root]];
    }
    return probabilityModel
        .selectWeight(
            LogitTable.FLAG_ROOT, (root * 3 + Math.min(count, 2)) * 3 + Math.min(level, 2))
        .selectWeight(LogitTable.FLAG_PLANE, Math.min(level, 7) * 6 + Math.min(bitPlane, 5))
        .selectWeight(LogitTable.FLAG_AREA, getBlockWidth(column) * getBlockHeight(row) / 16)
        .selectWeight(
            LogitTable.FLAG_NEIGHBORS,
            (neighborBin * 2 + Math.min(count, 1)) * 3 + Math.min(bitPlane, 2))
        .selectWeight(
            LogitTable.FLAG_NEIGHBORS_ROOT,
            neighborBin * 10 + COUNT_BINS[neighborCounts[blockOffset + root]])
        .selectWeight(LogitTable.FLAG_COARSER, neighborBin * 10 + coarserBin)
        .selectWeight(LogitTable.FLAG_COARSER_ROOT, coarserBin * 10 + coarserRootBin)
        .selectWeight(
            LogitTable.FLAG_FINER,
            COUNT_BINS[finerCounts[blockOffset + TOTAL_COUNTER]] * 10
                + COUNT_BINS[finerCounts[blockOffset + root]]);
  }

  private int findCoarserOffset(AtomDensityContext coarserContext, int column, int row) {
    int shift = Math.min(level, 1);
    return ((row >> shift) * coarserContext.columnCount + (column >> shift)) * COUNTERS_PER_BLOCK;
  }

  private static void incrementCounters(byte[] counts, int blockOffset, int root, int amount) {
    counts[blockOffset + root] =
        (byte) Math.min(COUNT_BINS.length - 1, counts[blockOffset + root] + amount);
    counts[blockOffset + TOTAL_COUNTER] =
        (byte) Math.min(COUNT_BINS.length - 1, counts[blockOffset + TOTAL_COUNTER] + amount);
  }
}
