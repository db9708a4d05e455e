package org.spdi.codec.internal.lossless.model;

import java.util.Arrays;
import org.spdi.codec.internal.entropy.RangeCoder;

/**
 * Context mixing for the screen model: codes each bit with a logistic mix of five adaptive
 * counters. A counter packs a 22-bit probability of 1, offset by -1/2, above a 10-bit use count, so
 * that 0 is its initial state.
 */
public final class LogisticMixer {
  /** An odd multiplier that spreads a hash's low bits to its high ones. */
  public static final int HASH_MULTIPLIER = 0x9e3779b1;

  private static final int INPUT_COUNT = 5;
  private static final int CONFIDENCE_COUNT = 4;
  private static final int MAX_USES = 1023;
  private static final int MAX_MIXED_USES = 127;
  private static final int INITIAL_WEIGHT = 20_000;
  private static final int MAX_LOGIT = 2815;

  /** The probability of 1, in the range coder's units, for each logit in units of 1/256. */
  private static final char[] SQUASH = new char[2 * MAX_LOGIT + 1];

  /** The logit of each 12-bit probability. */
  private static final short[] STRETCH = new short[4096];

  private static final int[] ADAPTATION_RATES = new int[MAX_USES + 1];
  private static final byte[] CONFIDENCE = new byte[MAX_USES + 1];

  static {
    double odds = 1;
    for (int logit = 0; logit <= MAX_LOGIT; logit++) {
      int below = Math.max(1, (int) (RangeCoder.PROBABILITY_SCALE / (1 + odds) + 0.5));
      SQUASH[MAX_LOGIT - logit] = (char) below;
      SQUASH[MAX_LOGIT + logit] = (char) (RangeCoder.PROBABILITY_SCALE - below);
      odds *= 1.0039138893383475; // e^(1/256)
    }
    for (int i = 2048, logit = 0; i < 4096; i++) {
      while (SQUASH[MAX_LOGIT + logit] < 8 * i + 4) {
        logit++;
      }
      STRETCH[i] = (short) logit;
      STRETCH[4095 - i] = (short) -logit;
    }
    for (int uses = 0; uses <= MAX_USES; uses++) {
      ADAPTATION_RATES[uses] = (1 << 17) / (2 * uses + 3);
      CONFIDENCE[uses] = (byte) (uses < 2 ? 0 : uses < 4 ? 1 : uses < 16 ? 2 : 3);
    }
  }

  private final RangeCoder coder;
  private final int hashBits;
  private final int[] counters;
  private final int[] weights;

  /**
   * Allocates hashed counters, {@code directCount} direct ones and {@code setCount} weight sets.
   */
  LogisticMixer(RangeCoder coder, int hashBits, int directCount, int setCount) {
    this.coder = coder;
    this.hashBits = hashBits;
    this.counters = new int[(1 << hashBits) + directCount];
    this.weights = new int[setCount * INPUT_COUNT * CONFIDENCE_COUNT];
    Arrays.fill(weights, INITIAL_WEIGHT);
  }

  int getFirstDirectIndex() {
    return 1 << hashBits;
  }

  /** Returns the index of the counter for {@code hash}. */
  int getHashedIndex(int hash) {
    return ((hash ^ (hash >>> 15)) * HASH_MULTIPLIER) >>> (32 - hashBits);
  }

  /** Codes a bit with the counter at {@code index}, without mixing. */
  boolean codeBit(boolean value, int index) {
    int counter = counters[index];
    int oneProbability = Math.max(1, (counter >> 17) + RangeCoder.PROBABILITY_SCALE / 2);
    int bit = coder.codeBit(RangeCoder.PROBABILITY_SCALE - oneProbability, value ? 1 : 0);
    counters[index] = updateCounter(counter, bit, MAX_USES);
    return bit != 0;
  }

  /** Codes a bit with five counters. {@code weightSet} and their use counts select the weights. */
  boolean codeMixedBit(boolean value, int weightSet, int i0, int i1, int i2, int i3, int i4) {
    int[] table = counters;
    int[] w = weights;
    int c0 = table[i0];
    int c1 = table[i1];
    int c2 = table[i2];
    int c3 = table[i3];
    int c4 = table[i4];
    int w0 = getWeightIndex(weightSet, 0, c0);
    int w1 = getWeightIndex(weightSet, 1, c1);
    int w2 = getWeightIndex(weightSet, 2, c2);
    int w3 = getWeightIndex(weightSet, 3, c3);
    int w4 = getWeightIndex(weightSet, 4, c4);
    int s0 = stretch(c0);
    int s1 = stretch(c1);
    int s2 = stretch(c2);
    int s3 = stretch(c3);
    int s4 = stretch(c4);
    long sum = (long) w[w0] * s0 + (long) w[w1] * s1 + (long) w[w2] * s2;
    int logit = (int) ((sum + (long) w[w3] * s3 + (long) w[w4] * s4) >> 16);
    int oneProbability = SQUASH[MAX_LOGIT + Math.max(-MAX_LOGIT, Math.min(MAX_LOGIT, logit))];
    int bit = coder.codeBit(RangeCoder.PROBABILITY_SCALE - oneProbability, value ? 1 : 0);
    int error = (bit << RangeCoder.PROBABILITY_BITS) - oneProbability;
    w[w0] += (error * s0 + 8192) >> 14;
    w[w1] += (error * s1 + 8192) >> 14;
    w[w2] += (error * s2 + 8192) >> 14;
    w[w3] += (error * s3 + 8192) >> 14;
    w[w4] += (error * s4 + 8192) >> 14;
    table[i0] = updateCounter(c0, bit, MAX_MIXED_USES);
    table[i1] = updateCounter(c1, bit, MAX_MIXED_USES);
    table[i2] = updateCounter(c2, bit, MAX_MIXED_USES);
    table[i3] = updateCounter(c3, bit, MAX_MIXED_USES);
    table[i4] = updateCounter(c4, bit, MAX_MIXED_USES);
    return bit != 0;
  }

  private static int getWeightIndex(int weightSet, int input, int counter) {
    return (weightSet * INPUT_COUNT + input) * CONFIDENCE_COUNT + CONFIDENCE[counter & MAX_USES];
  }

  private static int stretch(int counter) {
    return STRETCH[(counter >> 20) + 2048];
  }

  private static int updateCounter(int counter, int bit, int maxUses) {
    int uses = counter & MAX_USES;
    int probability = counter >> 10;
    int target = (bit << 22) - bit - (1 << 21);
    probability += (int) (((long) (target - probability) * ADAPTATION_RATES[uses]) >> 16);
    return probability << 10 | Math.min(uses + 1, maxUses);
  }
}
