package org.spdi.codec.internal.jpeg.model;

import org.spdi.codec.internal.entropy.RangeCoder;
import org.spdi.codec.internal.entropy.RangeDecoder;
import org.spdi.codec.internal.entropy.RangeEncoder;

/**
 * Codes end flags and coefficients, given their predictions. A coefficient is one symbol, whose
 * context is its quantized scale and mean. Each slot has an adaptive bias, which follows an image's
 * spectrum and its encoder's dead zone.
 */
public final class CoefficientValueCoder implements PredictionCoder {
  public static final int BINS_PER_LOG2 = 6;

  /** Scales from 2^-4 to 2^1.5. Larger ones are halved until they fit, for raw low bits. */
  public static final int DIRECT_SCALE_BINS = 33;

  public static final int SCALE_BINS = DIRECT_SCALE_BINS + BINS_PER_LOG2;
  public static final int MEAN_BINS = 24;

  /** Contexts by (AC or DC, scale bin, mean bin). */
  public static final int CONTEXT_COUNT = 2 * SCALE_BINS * MEAN_BINS;

  private static final int ESCAPE = SymbolDistributions.SYMBOL_COUNT - 1;

  /** A scale bias has this many more fraction bits than a prediction; an end bias has one fewer. */
  private static final int BIAS_SHIFT = 10;

  /**
   * Maps a log2 scale in 32nds, modulo 1024, to its first context, mean mask and shift, from bits
   * 16, 8 and 0. The second half of the table selects only every third scale bin.
   */
  private static final int[] SCALE_CONTEXTS = new int[2048];

  /** Maps the magnitude of a mean in 16ths, modulo 256, to its bin. */
  private static final byte[] MEAN_CONTEXTS = new byte[256];

  static {
    for (int i = -512; i < 512; i++) {
      int bin = Math.max(0, ((i * BINS_PER_LOG2) >> 5) + 4 * BINS_PER_LOG2);
      int shift = Math.max(0, Math.floorDiv(bin - DIRECT_SCALE_BINS, BINS_PER_LOG2) + 1);
      bin -= BINS_PER_LOG2 * Math.max(0, shift - 1);
      int maskAndShift = getMeanMask(bin) << 8 | shift;
      SCALE_CONTEXTS[i & 1023] = (bin * MEAN_BINS) << 16 | maskAndShift;
      SCALE_CONTEXTS[1024 + (i & 1023)] = ((bin / 3 * 3 + 1) * MEAN_BINS) << 16 | maskAndShift;
    }
    for (int i = 0; i < 256; i++) {
      MEAN_CONTEXTS[i] = (byte) (i < 8 ? i : (i < 24 ? 8 : 16) + (i + 8) % 16 / 2);
    }
  }

  private final RangeCoder coder;
  private final SymbolDistributions distributions;
  private final int[] endBiases = new int[BlockGeometry.DIAGONAL_COUNT];

  private final boolean precise;
  private final int tableOffset;
  private boolean counting;
  private int blockIndex;

  /**
   * Unless {@code precise}, uses a third of the contexts, so that they fit the CPU's first cache,
   * and counts symbols in only 64 of every 1,024 blocks.
   */
  public CoefficientValueCoder(
      RangeCoder coder, SymbolDistributions distributions, boolean precise) {
    this.precise = precise;
    tableOffset = precise ? 0 : 1024;
    this.coder = coder;
    this.distributions = distributions;
  }

  /** Returns the bits of the mean's bin that count: a wide distribution needs fewer contexts. */
  private static int getMeanMask(int scaleBin) {
    return scaleBin < 18 ? 31 : scaleBin < 27 ? 30 : scaleBin < DIRECT_SCALE_BINS ? 28 : 24;
  }

  /** Returns whether the mask of its scale bin can select {@code context}. */
  public static boolean isReachable(int context) {
    return (context % MEAN_BINS & ~getMeanMask(context / MEAN_BINS % SCALE_BINS)) == 0;
  }

  @Override
  public boolean codeEndFlag(int diagonal, int logit, boolean sourceValue) {
    if (diagonal == 1) {
      counting = precise || (blockIndex++ & 1023) < 64;
    }
    int probability =
        JpegLogitTable.getZeroProbability(logit + (endBiases[diagonal] >> (BIAS_SHIFT - 1)));
    int bit = coder.codeBit(probability, sourceValue ? 1 : 0);
    endBiases[diagonal] += probability + (bit - 1) * RangeCoder.PROBABILITY_SCALE;
    return bit != 0;
  }

  /** Codes a coefficient as a residual from its rounded mean. */
  @Override
  public int codeValue(CoefficientSlot slot, int sourceValue) {
    selectContext(slot);
    int folded = foldValue(slot, sourceValue);
    int symbol = Math.min(folded, ESCAPE);
    symbol =
        counting
            ? distributions.codeAndCountSymbol(coder, slot.context, symbol)
            : distributions.codeSymbol(coder, slot.context, symbol);
    adaptScale(slot, symbol);
    return codeSuffix(slot, symbol, sourceValue);
  }

  /** Returns whether the current block counts its symbols. Its first end flag decides this. */
  boolean isCounting() {
    return counting;
  }

  /** Is {@link #codeValue} for an encoder in an uncounted block, and small enough to inline. */
  void encodeUncounted(CoefficientSlot slot, int value) {
    selectContext(slot);
    int symbol = Math.min(foldValue(slot, value), ESCAPE);
    adaptScale(slot, distributions.encodeSymbol((RangeEncoder) coder, slot.context, symbol));
    if (hasSuffix(slot, symbol)) {
      codeSuffix(slot, symbol, value);
    }
  }

  /** Is {@link #codeValue} for a decoder in an uncounted block, and small enough to inline. */
  int decodeUncounted(CoefficientSlot slot) {
    selectContext(slot);
    int symbol = distributions.decodeSymbol((RangeDecoder) coder, slot.context);
    adaptScale(slot, symbol);
    return hasSuffix(slot, symbol)
        ? codeSuffix(slot, symbol, 0)
        : restoreValue(slot, unfoldSymbol(symbol));
  }

  private void selectContext(CoefficientSlot slot) {
    // After the addition, the low bits of the float are the magnitude in 16ths.
    int sixteenths = Float.floatToRawIntBits(Math.abs(slot.mean) + 0x1p19f) & 0x7ffff;
    int scaleIndex = ((slot.logScale + (slot.scaleBias >> BIAS_SHIFT)) >> 6) & 1023;
    int scale = SCALE_CONTEXTS[(tableOffset + scaleIndex) & 2047];
    slot.shift = scale & 15;
    slot.context =
        slot.firstContext
            + (scale >> 16)
            + (MEAN_CONTEXTS[(sixteenths >> slot.shift) & 255] & (scale >> 8));
    slot.origin = (sixteenths + 8) >> 4;
  }

  private static int getDirection(CoefficientSlot slot) {
    return (Float.floatToRawIntBits(slot.mean) >> 31) | 1;
  }

  /** Returns the residual of {@code value}, plus half the unit of the symbol. */
  private static int getRoundedResidual(CoefficientSlot slot, int value) {
    return value * getDirection(slot) - slot.origin + (1 << slot.shift >> 1);
  }

  private static int foldValue(CoefficientSlot slot, int value) {
    int high = getRoundedResidual(slot, value) >> slot.shift;
    return (high << 1) ^ (high >> 31);
  }

  private static int unfoldSymbol(int symbol) {
    return (symbol >>> 1) ^ -(symbol & 1);
  }

  private static int restoreValue(CoefficientSlot slot, int residual) {
    return (short) (getDirection(slot) * (slot.origin + residual));
  }

  private void adaptScale(CoefficientSlot slot, int symbol) {
    slot.scaleBias += distributions.getCenteredRank(slot.context, symbol) - (slot.scaleBias >> 13);
  }

  private static boolean hasSuffix(CoefficientSlot slot, int symbol) {
    return slot.shift != 0 || symbol == ESCAPE;
  }

  /** Codes any escape and raw low bits after {@code symbol}, and returns the coefficient. */
  private int codeSuffix(CoefficientSlot slot, int symbol, int sourceValue) {
    int folded = symbol;
    if (symbol == ESCAPE) {
      folded += coder.codeExpGolomb(Math.max(0, foldValue(slot, sourceValue) - ESCAPE));
    }
    int residual = unfoldSymbol(folded) << slot.shift;
    if (slot.shift != 0) {
      int count = 1 << slot.shift;
      residual +=
          coder.codeUniform(count, getRoundedResidual(slot, sourceValue) & (count - 1))
              - (count >> 1);
    }
    return restoreValue(slot, residual);
  }
}
