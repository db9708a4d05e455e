package org.spdi.codec.internal.jpeg.model;

import org.spdi.codec.internal.entropy.RangeCoder;
import org.spdi.codec.internal.entropy.RangeDecoder;
import org.spdi.codec.internal.entropy.RangeEncoder;

/**
 * The distribution of the symbols in each context: a pretrained prior plus the counts so far. A
 * context's CDF is rebuilt at growing intervals, so that adaptation costs two increments for each
 * symbol.
 */
public class SymbolDistributions {
  public static final int SYMBOL_COUNT = 31;

  /** One byte for each context and symbol. See {@link #decodePrior}. */
  public static final int PRIOR_COUNT = CoefficientValueCoder.CONTEXT_COUNT * SYMBOL_COUNT;

  /** The number of symbols that weigh as much as the prior. */
  private static final int PRIOR_WEIGHT = 384;

  private static final int MIN_INTERVAL = 48;
  private static final int MAX_TOTAL = 4096;

  /** A context's row holds its CDF, its counts, and the symbols left until the next rebuild. */
  private static final int STRIDE = RangeCoder.LOOKUP_SIZE;

  private static final int COUNTS = SYMBOL_COUNT + 1;
  private static final int REMAINING = COUNTS + SYMBOL_COUNT;

  private final byte[] priors;
  private final char[] rows;
  private final byte[] lookupTables;

  /** Builds the initial distributions. */
  public SymbolDistributions(byte[] priors) {
    this.priors = priors;
    rows = new char[CoefficientValueCoder.CONTEXT_COUNT * STRIDE];
    lookupTables = new byte[CoefficientValueCoder.CONTEXT_COUNT * STRIDE];
    for (int context = 0; context < CoefficientValueCoder.CONTEXT_COUNT; context++) {
      if (CoefficientValueCoder.isReachable(context)) {
        buildCdf(context);
      }
    }
  }

  /** Copies {@code source}. */
  protected SymbolDistributions(SymbolDistributions source) {
    priors = source.priors;
    rows = source.rows.clone();
    lookupTables = source.lookupTables.clone();
  }

  /** Returns the relative frequency that a byte with 4 exponent and 4 mantissa bits stands for. */
  public static int decodePrior(int code) {
    return (16 + (code & 15)) << (code >> 4 & 15);
  }

  /** Codes a symbol without counting it. */
  final int codeSymbol(RangeCoder coder, int context, int sourceValue) {
    return coder.codeSymbolWithLookup(rows, lookupTables, context * STRIDE, sourceValue);
  }

  /** Is {@link #codeSymbol} without a virtual call. */
  final int encodeSymbol(RangeEncoder encoder, int context, int symbol) {
    return encoder.codeSymbol(rows, context * STRIDE, symbol);
  }

  /** Is {@link #codeSymbol} without a virtual call. */
  final int decodeSymbol(RangeDecoder decoder, int context) {
    return decoder.codeSymbolWithLookup(rows, lookupTables, context * STRIDE, 0);
  }

  /** Codes and counts a symbol. The trainer overrides this to collect statistics. */
  protected int codeAndCountSymbol(RangeCoder coder, int context, int sourceValue) {
    int row = context * STRIDE;
    if (rows[row + REMAINING] == 0) {
      buildCdf(context);
    }
    rows[row + REMAINING]--;
    int symbol = codeSymbol(coder, context, sourceValue);
    rows[row + COUNTS + symbol]++;
    return symbol;
  }

  /** Returns the middle of a symbol's interval less one half, in 65536ths. Its mean is 0. */
  final int getCenteredRank(int context, int symbol) {
    int index = context * STRIDE + symbol;
    return rows[index] + rows[index + 1] - RangeCoder.PROBABILITY_SCALE;
  }

  private void buildCdf(int context) {
    int row = context * STRIDE;
    long priorTotal = 0;
    int total = 0;
    for (int symbol = 0; symbol < SYMBOL_COUNT; symbol++) {
      priorTotal += decodePrior(priors[context * SYMBOL_COUNT + symbol]);
      total += rows[row + COUNTS + symbol];
    }
    double factor =
        (RangeCoder.PROBABILITY_SCALE - SYMBOL_COUNT + 0.5) / (priorTotal * (PRIOR_WEIGHT + total));
    long sum = 0;
    int filled = 0;
    for (int symbol = 0; symbol < SYMBOL_COUNT; symbol++) {
      sum +=
          (long) PRIOR_WEIGHT * decodePrior(priors[context * SYMBOL_COUNT + symbol])
              + priorTotal * rows[row + COUNTS + symbol];
      int end = symbol + 1 + (int) (sum * factor);
      rows[row + symbol + 1] = (char) end;
      for (; filled * (RangeCoder.PROBABILITY_SCALE / RangeCoder.LOOKUP_SIZE) < end; filled++) {
        lookupTables[row + filled] = (byte) symbol;
      }
      if (total > MAX_TOTAL) {
        rows[row + COUNTS + symbol] = (char) (rows[row + COUNTS + symbol] / 2);
      }
    }
    rows[row + REMAINING] = (char) (MIN_INTERVAL + Math.min(total, MAX_TOTAL / 2));
  }
}
