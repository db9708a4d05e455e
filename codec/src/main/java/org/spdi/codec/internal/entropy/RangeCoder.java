package org.spdi.codec.internal.entropy;

/**
 * The range coder of every layer, in either direction. Each call takes a value and returns it: the
 * encoder writes the value, and the decoder ignores it and returns what it read. So a layer states
 * its syntax once.
 */
public abstract sealed class RangeCoder permits RangeEncoder, RangeDecoder {
  /** The precision of probabilities and cumulative frequencies. */
  public static final int PROBABILITY_BITS = 15;

  /** The integer that stands for probability 1. Frequencies sum to it, and none may be 0. */
  public static final int PROBABILITY_SCALE = 1 << PROBABILITY_BITS;

  /** The number of equal intervals of the CDF for which a lookup table gives the first symbol. */
  public static final int LOOKUP_SIZE = 64;

  static final long FULL_RANGE = 1L << 56;
  static final long MIN_RANGE = 1L << 24;

  /**
   * Codes 0 or 1, where a 0 has the probability {@code zeroProbability}, from 1 to {@code TOTAL -
   * 1}.
   */
  public abstract int codeBit(int zeroProbability, int value);

  /**
   * Codes a symbol that spans {@code cdf[offset + symbol]} up to the next entry. The entries rise
   * from 0 at {@code offset} to {@link #PROBABILITY_SCALE}.
   */
  public abstract int codeSymbol(char[] cdf, int offset, int value);

  /**
   * Codes the same as {@link #codeSymbol}, and decodes faster when many symbols are likely. From
   * {@code offset}, {@code lookupTable} holds the symbol at the start of each of {@link
   * #LOOKUP_SIZE} parts.
   */
  public abstract int codeSymbolWithLookup(char[] cdf, byte[] lookupTable, int offset, int value);

  /** Codes 0 or 1, which are equally likely. */
  public abstract int codeSign(int value);

  /** Codes one of {@code count} equally likely values, at most 65,536. */
  public abstract int codeUniform(int count, int value);

  /** Codes a value of {@code count} raw bits, at most 31. */
  public final int codeBits(int count, int value) {
    if (count <= 16) {
      return codeUniform(1 << count, value);
    }
    return codeUniform(1 << (count - 16), value >>> 16) << 16
        | codeUniform(1 << 16, value & 0xffff);
  }

  /** Returns the number of bits that {@link #codeExpGolomb} takes for a value. */
  public static int countExpGolombBits(int value) {
    return 63 - 2 * Integer.numberOfLeadingZeros(value + 1);
  }

  /** Codes a value below 2<sup>31</sup> - 1 as an Exp-Golomb code of raw bits. */
  public final int codeExpGolomb(int value) {
    int length = 31 - Integer.numberOfLeadingZeros(value + 1);
    int prefixLength = 0;
    while (prefixLength < 30
        && codeBit(PROBABILITY_SCALE / 2, prefixLength < length ? 1 : 0) == 1) {
      prefixLength++;
    }
    return (1 << prefixLength) - 1 + codeBits(prefixLength, value + 1 - (1 << prefixLength));
  }
}
