package org.spdi.codec.internal.jpeg.lz;

import java.util.Arrays;
import org.spdi.codec.internal.entropy.RangeCoder;

/** The adaptive syntax of LZ77 tokens, in either direction. Each method returns the coded value. */
public final class LzTokenCoder {
  public static final int LITERAL = 0;
  public static final int MATCH = 1;

  /** A match at the distance of the previous one. */
  public static final int REPEAT = 2;

  public static final int MIN_MATCH_LENGTH = 2;

  private static final int MAX_COUNT = 30;
  private static final int MANTISSA_BITS = 2;

  // Offsets in states: type flags, then three integer codes, then the literal trees.
  private static final int INTEGER_STATES = 32 + (32 << MANTISSA_BITS);
  private static final int MATCH_LENGTHS = 32;
  private static final int REPEAT_LENGTHS = MATCH_LENGTHS + INTEGER_STATES;
  private static final int DISTANCES = REPEAT_LENGTHS + INTEGER_STATES;
  private static final int ORDER0 = DISTANCES + INTEGER_STATES;
  private static final int ORDER1 = ORDER0 + 256;

  /** For each binary context, the 16-bit probability of a 0, above an 8-bit count of updates. */
  private final int[] states = new int[ORDER1 + 256 * 256];

  /** The last two token types, two bits each. */
  private int typeHistory;

  /** Starts with even probabilities. */
  public LzTokenCoder() {
    Arrays.fill(states, 0x8000 << 8);
  }

  /** Codes {@link #LITERAL}, {@link #MATCH} or {@link #REPEAT}. */
  public int codeType(RangeCoder coder, int type) {
    int coded = codeBit(coder, typeHistory, type == LITERAL ? 0 : 1);
    if (coded != LITERAL) {
      coded += codeBit(coder, 16 + typeHistory, type == REPEAT ? 1 : 0);
    }
    typeHistory = (typeHistory << 2 | coded) & 15;
    return coded;
  }

  /** Codes a byte. The order-1 probability gains weight over the order-0 one with its count. */
  public int codeLiteral(RangeCoder coder, byte previous, int value) {
    int order1 = ORDER1 + 256 * (previous & 0xff);
    int node = 1;
    for (int shift = 7; shift >= 0; shift--) {
      int state1 = states[order1 + node];
      int weight = Math.min(14, 3 * (state1 & 0xff));
      int probability =
          ((state1 >> 8) * weight + (states[ORDER0 + node] >> 8) * (16 - weight)) >> 4;
      int bit = coder.codeBit(probability >> 1, value >> shift & 1);
      updateState(order1 + node, bit);
      updateState(ORDER0 + node, bit);
      node = 2 * node + bit;
    }
    return node & 0xff;
  }

  /** Codes the length of a match of the given type. Corrupt data gives any int. */
  public int codeLength(RangeCoder coder, int type, int length) {
    int base = type == REPEAT ? REPEAT_LENGTHS : MATCH_LENGTHS;
    return codePositive(coder, base, length - MIN_MATCH_LENGTH + 1) + MIN_MATCH_LENGTH - 1;
  }

  /** Codes a distance. Corrupt data gives any int. */
  public int codeDistance(RangeCoder coder, int distance) {
    return codePositive(coder, DISTANCES, distance);
  }

  private int codePositive(RangeCoder coder, int base, int value) {
    int exponent = codeTree(coder, base, 5, 31 - Integer.numberOfLeadingZeros(value));
    int modeledBits = Math.min(exponent, MANTISSA_BITS);
    int rawBits = exponent - modeledBits;
    int mantissaBase = base + 32 + (exponent << MANTISSA_BITS);
    int high = codeTree(coder, mantissaBase, modeledBits, value >> rawBits);
    return 1 << exponent | high << rawBits | coder.codeBits(rawBits, value & ((1 << rawBits) - 1));
  }

  private int codeTree(RangeCoder coder, int base, int bitCount, int value) {
    int node = 1;
    for (int shift = bitCount - 1; shift >= 0; shift--) {
      node = 2 * node + codeBit(coder, base + node, value >> shift & 1);
    }
    return node - (1 << bitCount);
  }

  private int codeBit(RangeCoder coder, int context, int value) {
    int bit = coder.codeBit(states[context] >> 9, value);
    updateState(context, bit);
    return bit;
  }

  private void updateState(int context, int bit) {
    int probability = states[context] >> 8;
    int count = states[context] & 0xff;
    int shift = 31 - Integer.numberOfLeadingZeros(count + 3);
    probability += ((bit == 0 ? 0xffc0 : 0x40) - probability) >> shift;
    states[context] = probability << 8 | Math.min(count + 1, MAX_COUNT);
  }
}
