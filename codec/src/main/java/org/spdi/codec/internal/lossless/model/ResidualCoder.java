package org.spdi.codec.internal.lossless.model;

import org.spdi.codec.internal.entropy.RangeCoder;

/**
 * Codes the photo model's residuals as tokens and raw bits, with an adaptive CDF for each context.
 * A context consists of a scale bin, a phase and a color history pattern.
 */
final class ResidualCoder {
  /** A phase classifies the prediction: near an integer, near a half, or clamped to 0 or max. */
  static final int PHASE_COUNT = 4;

  static final int PHASE_AT_ZERO = 2;
  static final int PHASE_AT_MAX = 3;

  /** The number of contexts with a scale below 8, which the color history subdivides. */
  static final int LOW_SCALE_CONTEXTS = 14 * PHASE_COUNT;

  private static final int SCALE_COUNT = 40;
  private static final int BASE_CONTEXTS = SCALE_COUNT * PHASE_COUNT;
  private static final int PATTERN_COUNT = 32;
  private static final int MIN_SCALE_BITS = Float.floatToRawIntBits(1f / 16);

  private static final int STRIDE = RangeCoder.LOOKUP_SIZE;
  private static final int LOOKUP_INTERVAL = RangeCoder.PROBABILITY_SCALE / RangeCoder.LOOKUP_SIZE;
  private static final int DIRECT_TOKENS = 16;
  private static final int PRIOR_COUNT = 1024;
  private static final int INCREMENT = 16;
  private static final int MAX_COUNT = 1 << 17;
  private static final int MAX_INTERVAL = 1024;

  private final RangeCoder coder;
  private final boolean encoding;
  private final boolean usesPatterns;
  private final int tokenCount;
  private final char[] cdfs;
  private final byte[] lookupTables;
  private final int[] counts;
  private final int[] untilRebuild;
  private final int[] rebuildIntervals;

  ResidualCoder(RangeCoder coder, int maxSample, boolean usesPatterns, boolean encoding) {
    this.encoding = encoding;
    this.usesPatterns = usesPatterns;
    this.coder = coder;
    int contextCount =
        BASE_CONTEXTS + (usesPatterns ? (PATTERN_COUNT - 1) * LOW_SCALE_CONTEXTS : 0);
    tokenCount = toToken(2 * maxSample) + 1;
    cdfs = new char[contextCount * STRIDE];
    lookupTables = new byte[contextCount * STRIDE];
    counts = new int[contextCount * tokenCount];
    untilRebuild = new int[contextCount];
    rebuildIntervals = new int[contextCount];
  }

  /** Returns whether color history patterns subdivide the contexts. */
  boolean usesPatterns() {
    return usesPatterns;
  }

  /** Maps 0, 1, -1, 2, -2, ... to 0, 1, 2, 3, 4, ... */
  static int encodeZigzag(int value) {
    return (-value << 1) ^ (-value >> 31);
  }

  static int decodeZigzag(int zigzag) {
    return -((zigzag >> 1) ^ -(zigzag & 1));
  }

  /** Returns the context of {@code scale}, in two bins per power of two, and {@code phase}. */
  static int getContext(float scale, int phase) {
    int bin = (Float.floatToRawIntBits(scale) - MIN_SCALE_BITS) >> 22;
    return Math.max(0, Math.min(SCALE_COUNT - 1, bin)) * PHASE_COUNT + phase;
  }

  /** Subdivides a low-scale {@code context} by a 5-bit {@code pattern}; 0 leaves it unchanged. */
  static int applyPattern(int context, int pattern) {
    return context
        + pattern * LOW_SCALE_CONTEXTS
        + ((-pattern >> 31) & (BASE_CONTEXTS - LOW_SCALE_CONTEXTS));
  }

  int codeResidual(int context, int zigzag) {
    if (untilRebuild[context]-- == 0) {
      rebuildCdf(context);
    }
    // In the decoder zigzag is arbitrary, and would cause branch mispredictions in toToken.
    int sourceToken = encoding ? toToken(zigzag) : 0;
    int token = coder.codeSymbolWithLookup(cdfs, lookupTables, context * STRIDE, sourceToken);
    counts[context * tokenCount + token] += INCREMENT;
    if (token < DIRECT_TOKENS) {
      return token;
    }
    int base = getTokenBase(token);
    return base + coder.codeUniform(getTokenBase(token + 1) - base, zigzag - base);
  }

  /** Values from 16 have four tokens per power of two, and values from 256 have two. */
  private static int toToken(int zigzag) {
    if (zigzag < DIRECT_TOKENS) {
      return zigzag;
    }
    int exponent = 31 - Integer.numberOfLeadingZeros(zigzag);
    return exponent < 8
        ? 4 * exponent + ((zigzag >> (exponent - 2)) & 3)
        : 16 + 2 * exponent + ((zigzag >> (exponent - 1)) & 1);
  }

  private static int getTokenBase(int token) {
    return token < 32 ? (4 + token % 4) << (token / 4 - 2) : (2 + token % 2) << (token / 2 - 9);
  }

  private void rebuildCdf(int context) {
    int start = context * tokenCount;
    if (rebuildIntervals[context] == 0) {
      initializeCounts(
          context < BASE_CONTEXTS ? context : (context - BASE_CONTEXTS) % LOW_SCALE_CONTEXTS,
          start);
    }
    int total = 1;
    for (int token = 0; token < tokenCount; token++) {
      total += counts[start + token];
    }
    long scale = ((long) (RangeCoder.PROBABILITY_SCALE - tokenCount) << 24) / total;
    int offset = context * STRIDE;
    int sum = 0;
    int lookupIndex = 0;
    for (int token = 0; token < tokenCount; token++) {
      int count = counts[start + token];
      sum =
          token == tokenCount - 1
              ? RangeCoder.PROBABILITY_SCALE
              : sum + 1 + (int) ((count * scale) >> 24);
      cdfs[offset + token + 1] = (char) sum;
      for (; lookupIndex * LOOKUP_INTERVAL < sum; lookupIndex++) {
        lookupTables[offset + lookupIndex] = (byte) token;
      }
      if (total > MAX_COUNT) {
        counts[start + token] = count - (count >> 2);
      }
    }
    rebuildIntervals[context] = Math.min(MAX_INTERVAL, 2 * rebuildIntervals[context] + 8);
    untilRebuild[context] = rebuildIntervals[context] - 1;
  }

  /** Initializes the counts from Student's t distribution at the center of the scale bin. */
  private void initializeCounts(int context, int start) {
    double scale = Float.intBitsToFloat(MIN_SCALE_BITS + ((context / PHASE_COUNT * 2 + 1) << 21));
    int phase = context % PHASE_COUNT;
    double center = phase < PHASE_AT_ZERO ? (phase + 0.5) / 4 : 0;
    for (int token = 0; token < tokenCount; token++) {
      double mass;
      if (token < DIRECT_TOKENS) {
        double value = decodeZigzag(token) - center;
        mass = computeStudentCdf((value + 0.5) / scale) - computeStudentCdf((value - 0.5) / scale);
      } else {
        mass =
            2
                * (computeStudentCdf(getTokenBase(token + 1) / (2 * scale))
                    - computeStudentCdf(getTokenBase(token) / (2 * scale)));
      }
      counts[start + token] = (int) (PRIOR_COUNT * mass);
    }
  }

  /** Returns the CDF of Student's t distribution with 4 degrees of freedom, minus 1/2. */
  private static double computeStudentCdf(double x) {
    double denominator = 4 + x * x;
    return x / Math.sqrt(denominator) * (0.5 + 1 / denominator);
  }
}
