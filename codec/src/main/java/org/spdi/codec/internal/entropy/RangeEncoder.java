package org.spdi.codec.internal.entropy;

import java.util.Arrays;

/** Writes a range-coded stream. */
public final class RangeEncoder extends RangeCoder {
  private byte[] bytes = new byte[256];
  private int length;
  private long low;
  private long range = FULL_RANGE;

  @Override
  public int codeBit(int zeroProbability, int value) {
    long split = (range >>> PROBABILITY_BITS) * zeroProbability;
    narrowInterval(value == 0 ? 0 : split, value == 0 ? split : range - split);
    return value;
  }

  @Override
  public int codeSymbol(char[] cdf, int offset, int value) {
    long unit = range >>> PROBABILITY_BITS;
    int start = cdf[offset + value];
    narrowInterval(unit * start, unit * (cdf[offset + value + 1] - start));
    return value;
  }

  @Override
  public int codeSymbolWithLookup(char[] cdf, byte[] lookupTable, int offset, int value) {
    return codeSymbol(cdf, offset, value);
  }

  @Override
  public int codeSign(int value) {
    long half = range >>> 1;
    narrowInterval(half * value, half + (range & value));
    return value;
  }

  @Override
  public int codeUniform(int count, int value) {
    long unit = range / count;
    narrowInterval(unit * value, unit);
    return value;
  }

  /** Returns the length of the stream so far, in whole bits. */
  public long getBitCount() {
    return 8L * length + Long.numberOfLeadingZeros(range) - 7;
  }

  /** Ends the stream with the fewest bytes that decode correctly when followed by zeros. */
  public byte[] finish() {
    long mask = FULL_RANGE - 1;
    while ((-low & mask) >= range) {
      mask >>>= 8;
    }
    low += -low & mask;
    flushBytes();
    flushBytes();
    while (length > 0 && bytes[length - 1] == 0) {
      length--;
    }
    return Arrays.copyOf(bytes, length);
  }

  private void narrowInterval(long start, long size) {
    low += start;
    range = size;
    if (size < MIN_RANGE) {
      flushBytes();
      range = size << 32;
    }
  }

  private void flushBytes() {
    if (low >= FULL_RANGE) {
      int i = length - 1;
      while (++bytes[i] == 0) {
        // The mask stops C2 from unrolling the loop, so that callers are small enough to inline.
        i = (i - 1) & Integer.MAX_VALUE;
      }
    }
    if (length + 4 > bytes.length) {
      bytes = Arrays.copyOf(bytes, 2 * bytes.length);
    }
    for (int bit = 48; bit >= 24; bit -= 8) {
      bytes[length++] = (byte) (low >>> bit);
    }
    low = (low & (MIN_RANGE - 1)) << 32;
  }
}
