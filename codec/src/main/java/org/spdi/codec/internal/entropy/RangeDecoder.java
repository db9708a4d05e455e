package org.spdi.codec.internal.entropy;

/** Reads a range-coded stream, as if zeros followed it. Any bytes decode to values within range. */
public final class RangeDecoder extends RangeCoder {
  private final byte[] bytes;

  private int position;
  private int paddingCount;
  private long code;
  private long range = FULL_RANGE;

  public RangeDecoder(byte[] bytes) {
    this.bytes = bytes;
    loadBytes(7);
  }

  @Override
  public int codeBit(int zeroProbability, int ignored) {
    long split = (range >>> PROBABILITY_BITS) * zeroProbability;
    if (code < split) {
      narrowInterval(0, split);
      return 0;
    }
    narrowInterval(split, range - split);
    return 1;
  }

  @Override
  public int codeSymbol(char[] cdf, int offset, int ignored) {
    long unit = range >>> PROBABILITY_BITS;
    // Rounding leaves an unused interval past the last symbol, which only corrupt data reaches.
    code = Math.min(code, (unit << PROBABILITY_BITS) - 1);
    int i = offset + 1;
    long start = 0;
    long end = unit * cdf[i];
    while (end <= code) {
      start = end;
      end = unit * cdf[++i];
    }
    narrowInterval(start, end - start);
    return i - offset - 1;
  }

  @Override
  public int codeSymbolWithLookup(char[] cdf, byte[] lookupTable, int offset, int ignored) {
    long unit = range >>> PROBABILITY_BITS;
    if (code >= unit << PROBABILITY_BITS) {
      code = (unit << PROBABILITY_BITS) - 1;
    }
    int target = (int) (code / unit);
    int i = offset + lookupTable[offset + ((target * LOOKUP_SIZE) >>> PROBABILITY_BITS)];
    int start = cdf[i];
    int end = cdf[i + 1];
    while (end <= target) {
      start = end;
      // The mask stops C2 from unrolling a loop that rarely runs.
      i = (i + 1) & Integer.MAX_VALUE;
      end = cdf[i + 1];
    }
    narrowInterval(unit * start, unit * (end - start));
    return i - offset;
  }

  @Override
  public int codeSign(int ignored) {
    long half = range >>> 1;
    // A mask replaces a branch that could not be predicted.
    long upperMask = (half - 1 - code) >> 63;
    narrowInterval(half & upperMask, half + (range & 1 & upperMask));
    return (int) upperMask & 1;
  }

  @Override
  public int codeUniform(int count, int ignored) {
    long unit = range / count;
    code = Math.min(code, unit * count - 1);
    int value = (int) (code / unit);
    narrowInterval(unit * value, unit);
    return value;
  }

  /**
   * Returns whether every value so far would be the same whatever bytes followed the stream. A
   * reader of a truncated stream keeps what it decoded while this held.
   */
  public boolean isCertain() {
    return paddingCount < 7 && code + (1L << (8 * paddingCount)) <= range;
  }

  private void narrowInterval(long start, long size) {
    code -= start;
    range = size;
    if (size < MIN_RANGE) {
      range = size << 32;
      loadWord();
    }
  }

  /** Has no loop before the end of the stream, so that its callers are small enough to inline. */
  private void loadWord() {
    int offset = position;
    if (offset > bytes.length - Integer.BYTES) {
      loadBytes(Integer.BYTES);
      return;
    }
    int word =
        bytes[offset] << 24
            | (bytes[offset + 1] & 0xff) << 16
            | (bytes[offset + 2] & 0xff) << 8
            | (bytes[offset + 3] & 0xff);
    code = code << 32 | Integer.toUnsignedLong(word);
    position = offset + Integer.BYTES;
  }

  private void loadBytes(int count) {
    for (int i = 0; i < count; i++) {
      code <<= 8;
      if (position < bytes.length) {
        code |= bytes[position++] & 0xff;
      } else if (paddingCount < 7) {
        paddingCount++;
      }
    }
  }
}
