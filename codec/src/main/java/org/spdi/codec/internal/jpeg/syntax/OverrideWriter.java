package org.spdi.codec.internal.jpeg.syntax;

import org.spdi.codec.internal.bitstream.FieldWriter;

/** Collects the overrides of one scan in one strip, as one list for each type. */
final class OverrideWriter {
  private final FieldWriter[] lists = new FieldWriter[ScanOverride.COUNT];
  private final int[] lastBlockNumbers = new int[ScanOverride.COUNT];

  /** Starts an override, and returns the writer for its fields. */
  @SuppressWarnings("EnumOrdinal")
  FieldWriter add(ScanOverride type, int blockNumber) {
    int index = type.ordinal();
    if (lists[index] == null) {
      lists[index] = new FieldWriter();
    }
    lists[index].writeVarint(blockNumber - lastBlockNumbers[index]);
    lastBlockNumbers[index] = blockNumber;
    return lists[index];
  }

  /** Returns a mask of the types that occur, and their lists. */
  byte[] toBytes() {
    int typeMask = 0;
    for (int i = 0; i < lists.length; i++) {
      typeMask |= lists[i] == null ? 0 : 1 << i;
    }
    FieldWriter out = new FieldWriter().writeFixed(1, typeMask);
    for (FieldWriter list : lists) {
      if (list != null) {
        out.writeLengthPrefixed(list.toBytes());
      }
    }
    return out.toBytes();
  }
}
