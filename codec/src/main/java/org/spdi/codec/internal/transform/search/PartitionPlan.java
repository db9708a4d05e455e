package org.spdi.codec.internal.transform.search;

import org.spdi.codec.internal.transform.block.BlockCode;
import org.spdi.codec.internal.transform.block.Split;
import org.spdi.codec.internal.transform.model.BlockShape;

/**
 * The decisions for a subtree in bitstream order: each node's split and delta QP, and each leaf's
 * code.
 */
final class PartitionPlan {
  /** Each depth holds its best plan and one candidate, and has at most half its parent's area. */
  private final int[] entries = new int[12 * BlockShape.MAX_SIDE * BlockShape.MAX_SIDE];

  /** The number of entries. Reducing it discards the last nodes. */
  int length;

  private int readPosition;

  void clear() {
    length = 0;
    readPosition = 0;
  }

  boolean isFinished() {
    return readPosition == length;
  }

  void appendSplit(Split split, int deltaQp) {
    entries[length++] = split.getSymbol();
    entries[length++] = deltaQp;
  }

  void appendBlock(BlockCode code, int planeCount) {
    entries[length++] = code.mode;
    for (int plane = 0; plane < planeCount; plane++) {
      entries[length++] = code.cflSymbols[plane];
      entries[length++] = code.levelCounts[plane];
      System.arraycopy(code.levels[plane], 0, entries, length, code.levelCounts[plane]);
      length += code.levelCounts[plane];
    }
  }

  /** Removes the entries in [{@code start}, {@code end}), which a better candidate replaces. */
  void removeRange(int start, int end) {
    System.arraycopy(entries, end, entries, start, length - end);
    length -= end - start;
  }

  Split readSplit() {
    return Split.of(entries[readPosition++]);
  }

  int readDeltaQp() {
    return entries[readPosition++];
  }

  void readBlock(BlockCode code, int planeCount) {
    code.mode = entries[readPosition++];
    for (int plane = 0; plane < planeCount; plane++) {
      code.cflSymbols[plane] = entries[readPosition++];
      code.levelCounts[plane] = entries[readPosition++];
      System.arraycopy(entries, readPosition, code.levels[plane], 0, code.levelCounts[plane]);
      readPosition += code.levelCounts[plane];
    }
  }
}
