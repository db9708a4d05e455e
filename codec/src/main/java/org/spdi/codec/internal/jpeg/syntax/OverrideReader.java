package org.spdi.codec.internal.jpeg.syntax;

import org.spdi.codec.internal.bitstream.FieldReader;
import org.spdi.codec.picture.CorruptDataException;
import org.spdi.codec.picture.FormatException;

/** Reads what an {@link OverrideWriter} wrote. */
@SuppressWarnings("EnumOrdinal")
final class OverrideReader {
  private static final long NONE = -1;

  private final FieldReader[] lists = new FieldReader[ScanOverride.COUNT];
  private final long[] nextBlockNumbers = new long[ScanOverride.COUNT];

  OverrideReader(FieldReader in) throws FormatException {
    int typeMask = in.getRemaining() == 0 ? 0 : in.readUnsignedByte();
    if (typeMask >> ScanOverride.COUNT != 0) {
      throw new CorruptDataException("a JPEG scan's override mask must be < 64, got " + typeMask);
    }
    for (int i = 0; i < lists.length; i++) {
      byte[] list = (typeMask >> i & 1) == 0 ? new byte[0] : in.readLengthPrefixed();
      lists[i] = new FieldReader(list, "a JPEG scan's override list");
      advance(i);
    }
  }

  /** Returns whether the next override of a type applies to a block. */
  boolean isDue(ScanOverride type, int blockNumber) {
    return nextBlockNumbers[type.ordinal()] == blockNumber;
  }

  /** Returns the reader for the fields of the override that is due. */
  FieldReader getFields(ScanOverride type) {
    return lists[type.ordinal()];
  }

  /** Moves to the next override of a type, after the fields of the current one are read. */
  void advance(ScanOverride type) throws FormatException {
    advance(type.ordinal());
  }

  private void advance(int index) throws FormatException {
    FieldReader list = lists[index];
    nextBlockNumbers[index] =
        list.getRemaining() == 0 ? NONE : nextBlockNumbers[index] + list.readVarint();
  }

  /** Consumes the due override of a type whose only field is a varint from 0 to {@code max}. */
  int readValue(ScanOverride type, int max) throws FormatException {
    int value = getFields(type).readVarint();
    if (value > max) {
      throw new CorruptDataException(
          "a JPEG scan's " + type + " override must be <= " + max + ", got " + value);
    }
    advance(type);
    return value;
  }
}
