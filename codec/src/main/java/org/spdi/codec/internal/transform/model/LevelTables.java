package org.spdi.codec.internal.transform.model;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;
import org.spdi.codec.internal.entropy.RangeCoder;

/**
 * The distributions of one plane's quantized levels. The context is a level's expected magnitude
 * and the sum of the remaining expected magnitudes.
 */
public final class LevelTables {
  /** The escape token, which an Exp-Golomb code follows. */
  public static final int ESCAPE = 15;

  public static final int TOKEN_COUNT = ESCAPE + 1;

  /** The entries of one context in {@link #getCdfs()} and {@link #getBitCosts()}. */
  public static final int STRIDE = TOKEN_COUNT + 1;

  public static final int BIN_COUNT = 64;
  public static final int SUM_BIN_COUNT = 8;

  /** The number of contexts. They come in pairs, one for each quantizer. */
  public static final int CONTEXT_COUNT = SUM_BIN_COUNT * BIN_COUNT * 2;

  /** The cost of one bit in {@link #getBitCosts()}. */
  public static final int BIT = 256;

  /** The first bin with one raw low bit. Each doubling of the magnitude adds another. */
  private static final int FIRST_RAW_BIN = 40;

  /** The relative frequency of each token, in a row for each context. */
  public final QuantizedMatrix tokens;

  /** The relative frequencies of the end-of-block flag's 0 and 1, in a row for each bin. */
  public final QuantizedMatrix ends;

  private volatile char @Nullable [] cdfs;
  private volatile char @Nullable [] bitCosts;

  public LevelTables(QuantizedMatrix tokens, QuantizedMatrix ends) {
    this.tokens = tokens;
    this.ends = ends;
  }

  static LevelTables read(ByteBuffer in) {
    return new LevelTables(
        QuantizedMatrix.readPositive(in, CONTEXT_COUNT, TOKEN_COUNT),
        QuantizedMatrix.readPositive(in, BIN_COUNT, 2));
  }

  void write(ByteArrayOutputStream out) {
    tokens.write(out);
    ends.write(out);
  }

  /** Returns the bin of an expected magnitude or sum: about 4 log2(256 {@code expected}). */
  public static int getBin(float expected) {
    return FastMath.clamp((Float.floatToRawIntBits(expected) >> 21) - (119 << 2), 0, BIN_COUNT - 1);
  }

  /** Returns the context for quantizer 0. The context for quantizer 1 follows it. */
  public static int getContext(int bin, float sum) {
    int sumBin = FastMath.clamp((Float.floatToRawIntBits(sum) >> 23) - 124, 0, SUM_BIN_COUNT - 1);
    return (sumBin * BIN_COUNT + bin) * 2;
  }

  /** Returns how many low bits of a level are sent raw. */
  public static int getRawBitCount(int bin) {
    return Math.max(0, (bin - FIRST_RAW_BIN + 4) >> 2);
  }

  /** Returns the offset of the end-of-block flag's CDF, for the {@code bin} of a sum. */
  public static int getEndOffset(int bin) {
    return CONTEXT_COUNT * STRIDE + 3 * bin;
  }

  /** Returns the CDF of each context's tokens, followed by those of the end-of-block flags. */
  public char[] getCdfs() {
    char[] table = cdfs;
    if (table == null) {
      table = new char[getEndOffset(BIN_COUNT)];
      float[][] rows = tokens.copyRows();
      for (int context = 0; context < CONTEXT_COUNT; context++) {
        buildCdf(rows[context], TOKEN_COUNT, table, context * STRIDE);
      }
      for (int bin = 0; bin < BIN_COUNT; bin++) {
        buildCdf(ends.getRows()[bin], 2, table, getEndOffset(bin));
      }
      cdfs = table;
    }
    return table;
  }

  /** Returns each symbol's cost in units of {@link #BIT}, at its offset in {@link #getCdfs()}. */
  public char[] getBitCosts() {
    char[] costs = bitCosts;
    if (costs == null) {
      char[] table = getCdfs();
      costs = new char[table.length];
      for (int i = 0; i + 1 < table.length; i++) {
        costs[i] = (char) (BIT * computeSymbolBits(table, i) + 0.5f);
      }
      bitCosts = costs;
    }
    return costs;
  }

  /** Returns the bits of the symbol whose interval starts at {@code cdf[entry]}. */
  public static float computeSymbolBits(char[] cdf, int entry) {
    return RangeCoder.PROBABILITY_BITS
        - FastMath.log2((float) Math.max(1, cdf[entry + 1] - cdf[entry]));
  }

  /** Converts relative frequencies to a CDF in which every symbol has a nonzero probability. */
  public static void buildCdf(float[] frequencies, int count, char[] cdf, int offset) {
    float total = 1e-9f;
    for (int i = 0; i < count; i++) {
      total += frequencies[i];
    }
    float scale = (RangeCoder.PROBABILITY_SCALE - count) / total;
    float sum = 0;
    cdf[offset] = 0;
    for (int i = 1; i < count; i++) {
      sum += frequencies[i - 1];
      cdf[offset + i] = (char) ((int) (sum * scale) + i);
    }
    cdf[offset + count] = RangeCoder.PROBABILITY_SCALE;
  }
}
