package org.spdi.codec.internal.jpeg.model;

import org.spdi.codec.internal.entropy.RangeCoder;

/** Converts the logit of a binary decision to a probability for the range coder. */
final class JpegLogitTable {
  /** The probability of a 0 for each 32nd of a logit from -12 to 12. */
  private static final char[] ZERO_PROBABILITIES = new char[768];

  static {
    // A recurrence, because interpreted calls of StrictMath.exp would slow a cold start.
    double ratio = 6.241e-6;
    for (int i = 0; i < ZERO_PROBABILITIES.length; i++, ratio *= 1.0317434) {
      int probability = (int) (RangeCoder.PROBABILITY_SCALE / (1 + ratio) + 0.5);
      ZERO_PROBABILITIES[i] =
          (char) Math.max(1, Math.min(RangeCoder.PROBABILITY_SCALE - 1, probability));
    }
  }

  private JpegLogitTable() {}

  /** Returns the probability of a 0, given the logit of a 1 in 2048ths. */
  static int getZeroProbability(int logit) {
    return ZERO_PROBABILITIES[Math.max(0, Math.min(767, (logit >> 6) + 384))];
  }
}
