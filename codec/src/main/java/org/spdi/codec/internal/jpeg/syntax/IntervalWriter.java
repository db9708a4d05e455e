package org.spdi.codec.internal.jpeg.syntax;

import java.io.ByteArrayOutputStream;
import org.spdi.codec.internal.entropy.BigEndianBytes;

/**
 * Writes the bits of restart intervals. Byte stuffing is a separate pass, so bits need no branch.
 */
final class IntervalWriter {
  /** Exceeds the bytes of any block: 64 symbols of 32 bits, with ZRL symbols and an EOB run. */
  static final int MAX_BLOCK_BYTES = 512;

  private static final int FLUSH_BYTES = 1 << 12;

  private final byte[] bytes = new byte[FLUSH_BYTES + 2 * MAX_BLOCK_BYTES];
  private final ByteArrayOutputStream out;
  private int length;
  private long accumulator;
  private int bitCount;

  IntervalWriter(ByteArrayOutputStream out) {
    this.out = out;
  }

  /** Appends 0 to 56 bits. {@code bits} has no higher bit set. */
  void writeBits(long bits, int count) {
    long pending = accumulator << count | bits;
    int pendingCount = bitCount + count;
    BigEndianBytes.putLong(bytes, length, pending << -pendingCount);
    length += pendingCount >> 3;
    accumulator = pending;
    bitCount = pendingCount & 7;
  }

  /**
   * Appends the AC symbols of the coefficients at {@code positions}, with the state in locals.
   *
   * @param codes the encoding table
   * @param offset the index of the block in {@code values}
   * @return the zigzag index after the last coefficient, or {@code start} if there is none
   */
  int writeCoefficients(
      int[] codes, short[] values, int offset, long positions, int start, int shift) {
    long pending = accumulator;
    int pendingCount = bitCount;
    int end = length;
    int next = start;
    for (long mask = positions; mask != 0; ) {
      int k = Long.numberOfTrailingZeros(mask);
      int entry;
      int size = 0;
      int bits = 0;
      if (k - next > 15) {
        entry = codes[ScanCoder.ZRL];
        next += 16;
      } else {
        int value = values[offset + k];
        int magnitude = Math.abs(value) >> shift;
        size = 32 - Integer.numberOfLeadingZeros(magnitude);
        bits = (magnitude ^ (value >> 31)) & ((1 << size) - 1);
        entry = codes[((k - next) << 4 | size) & 0xff];
        next = k + 1;
        mask &= mask - 1;
      }
      int count = (entry & 31) + size;
      pending = pending << count | ((long) (entry >>> 8) << size | bits);
      pendingCount += count;
      BigEndianBytes.putLong(bytes, end, pending << -pendingCount);
      end += pendingCount >> 3;
      pendingCount &= 7;
    }
    accumulator = pending;
    bitCount = pendingCount;
    length = end;
    return next;
  }

  /** Ensures capacity for {@link #MAX_BLOCK_BYTES}. */
  void reserveBlock() {
    if (length >= FLUSH_BYTES) {
      flushBytes();
    }
  }

  /** Completes the last byte with the low bits of {@code paddingBits}, then appends {@code gap}. */
  void finishInterval(int paddingBits, byte[] gap) {
    int count = -bitCount & 7;
    writeBits(paddingBits & ((1 << count) - 1), count);
    flushBytes();
    out.writeBytes(gap);
  }

  /** Outputs all complete bytes, with a zero after each 0xFF. */
  void flushBytes() {
    int start = 0;
    for (int end; (end = MarkerParser.findMarkerPrefix(bytes, start, length)) < length; ) {
      out.write(bytes, start, end + 1 - start);
      out.write(0);
      start = end + 1;
    }
    out.write(bytes, start, length - start);
    length = 0;
  }
}
