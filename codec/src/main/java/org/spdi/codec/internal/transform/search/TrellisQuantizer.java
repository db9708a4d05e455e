package org.spdi.codec.internal.transform.search;

import java.util.Arrays;
import org.spdi.codec.internal.entropy.RangeCoder;
import org.spdi.codec.internal.transform.model.BlockShape;
import org.spdi.codec.internal.transform.model.LevelTables;
import org.spdi.codec.internal.transform.model.QuantizedMatrix;
import org.spdi.codec.internal.transform.reconstruction.BlockReconstructor;
import org.spdi.codec.internal.transform.syntax.LevelCoder;
import org.spdi.codec.internal.transform.syntax.MagnitudePredictor;

/**
 * Rate-distortion optimized trellis-coded quantization (dependent quantization in VVC): a Viterbi
 * search over eight states for the levels of one plane. All paths share contexts that come from
 * estimated magnitudes, so each coefficient has only four branch costs.
 */
final class TrellisQuantizer {
  /**
   * The fixed-point scale of costs. They are integers so that minima need no branches, and are
   * shifted left by three bits, which hold a state.
   */
  private static final float COST_SCALE = 128;

  /** The fraction bits of a fixed-point magnitude. */
  private static final int MAGNITUDE_FRACTION_BITS = 6;

  /** The extra fraction bits that distortion and rate terms have before they become a cost. */
  private static final int COST_SHIFT = 10;

  /** The integer that stands for an error weight of 1. */
  private static final int UNIT_WEIGHT =
      ((int) COST_SCALE << COST_SHIFT) >> (2 * MAGNITUDE_FRACTION_BITS);

  /** The distortion of zeroing a coefficient saturates here, so that sums cannot overflow. */
  private static final int MAX_ZEROED_MAGNITUDE = 80 << MAGNITUDE_FRACTION_BITS;

  /** How far above 1 the decoder reconstructs a level of 1. */
  private static final int LEVEL_ONE_OFFSET =
      Math.round(
          (BlockReconstructor.getReconstructionPoint(1) - 1) * (1 << MAGNITUDE_FRACTION_BITS));

  private static final float MAX_LAMBDA = 32;
  private static final int STATE_MASK = 7;
  private static final int UNREACHABLE_COST = 1 << 28;

  /** For each state, the even one of its two predecessors. */
  private static final int[] EVEN_PREDECESSORS = {0, 2, 4, 6, 0, 2, 4, 6};

  /** The number of levels up to and including the last nonzero one. */
  int levelCount;

  /** The weighted distortion if all levels are zero. */
  float uncodedDistortion;

  private final LevelContexts contexts = new LevelContexts();
  private final float[] magnitudes = new float[BlockShape.MAX_COEFFICIENTS];
  private final float[] tailDistortions = new float[BlockShape.MAX_COEFFICIENTS + 1];
  private final int[] survivorBits = new int[BlockShape.MAX_COEFFICIENTS];

  /** For each coefficient, the bits that a unit of its level adds to later levels' contexts. */
  private final int[] contextBits = new int[BlockShape.MAX_COEFFICIENTS];

  /** For each coefficient, the best quantization index for each quantizer and parity. */
  private final int[] bestIndices = new int[4 * BlockShape.MAX_COEFFICIENTS];

  private float[] coefficients = new float[0];
  private float[] errorWeights = new float[0];
  private char[] bitCosts = new char[0];
  private int scaledLambda;
  private int searchLength;
  private int evenCost;
  private int oddCost;
  private int nonzeroCost;

  /**
   * Loads coefficients in steps and the weights of their squared errors, and returns whether any
   * coefficient reaches {@code minMagnitude}.
   */
  boolean loadCoefficients(
      float[] newCoefficients, float[] weights, int count, float minMagnitude) {
    errorWeights = weights;
    coefficients = newCoefficients;
    float tailDistortion = 0;
    int i = count;
    for (; i > 0 && Math.abs(newCoefficients[i - 1]) < minMagnitude; i--) {
      tailDistortion += newCoefficients[i - 1] * newCoefficients[i - 1] * weights[i - 1];
    }
    searchLength = i;
    for (; i > 0; i--) {
      tailDistortions[i] = tailDistortion;
      float magnitude = Math.abs(newCoefficients[i - 1]);
      tailDistortion += magnitude * magnitude * weights[i - 1];
      // The estimate is 0 up to 0.9, and rises linearly to half the magnitude at 1.8.
      float ramp = magnitude - 0.9f;
      float excess = magnitude - 1.8f;
      magnitudes[i - 1] = 0.5f * (ramp + Math.abs(ramp)) - 0.25f * (excess + Math.abs(excess));
    }
    uncodedDistortion = tailDistortion;
    return searchLength > 0;
  }

  /**
   * Stores the best {@code levels}, at least one of them nonzero, and returns their cost.
   *
   * @param refines whether to include each level's effect on later contexts, and to return the
   *     exact cost under the contexts of the chosen levels
   */
  float quantize(
      MagnitudePredictor magnitudePredictor,
      QuantizedMatrix feedback,
      LevelTables tables,
      float lambda,
      boolean refines,
      int[] levels) {
    bitCosts = tables.getBitCosts();
    scaledLambda =
        Math.round(Math.min(lambda, MAX_LAMBDA) * COST_SCALE * (1 << COST_SHIFT) / LevelTables.BIT);
    contexts.computeContexts(
        magnitudePredictor, feedback.getRows(), feedback.getRowSums(), magnitudes, searchLength);
    if (!refines) {
      Arrays.fill(contextBits, 0, searchLength, 0);
      return runViterbi(levels);
    }
    contexts.estimateFeedbackBits(feedback.getRows(), magnitudes, searchLength, contextBits);
    runViterbi(levels);
    for (int i = 0; i < levelCount; i++) {
      magnitudes[i] = 0.5f * Math.abs(levels[i]);
    }
    contexts.computeContexts(
        magnitudePredictor, feedback.getRows(), feedback.getRowSums(), magnitudes, levelCount);
    return computeExactCost(levels, lambda);
  }

  private float computeExactCost(int[] levels, float lambda) {
    float distortion = tailDistortions[levelCount];
    int rate = 0;
    int state = 0;
    for (int i = 0; i < levelCount; i++) {
      int quantizer = LevelCoder.getQuantizer(state);
      int index = LevelCoder.toIndex(levels[i], quantizer);
      int offset = (contexts.contextIndices[i] + quantizer) * LevelTables.STRIDE;
      rate += getIndexBits(offset, LevelTables.getRawBitCount(contexts.magnitudeBins[i]), index);
      if (index > 0) {
        int endFlag = i + 1 == levelCount ? 1 : 0;
        rate += LevelTables.BIT + bitCosts[LevelTables.getEndOffset(contexts.endBins[i]) + endFlag];
      }
      float error = coefficients[i] - BlockReconstructor.getReconstructionPoint(levels[i]);
      distortion += error * error * errorWeights[i];
      state = LevelCoder.getNextState(state, index);
    }
    return distortion + lambda * rate / LevelTables.BIT;
  }

  private float runViterbi(int[] levels) {
    int s0 = 0;
    int s1 = UNREACHABLE_COST + 1;
    int s2 = UNREACHABLE_COST + 2;
    int s3 = UNREACHABLE_COST + 3;
    int s4 = UNREACHABLE_COST + 4;
    int s5 = UNREACHABLE_COST + 5;
    int s6 = UNREACHABLE_COST + 6;
    int s7 = UNREACHABLE_COST + 7;
    float bestCost = Float.MAX_VALUE;
    int lastState = 0;
    for (int i = 0; i < searchLength; i++) {
      int endOffset = LevelTables.getEndOffset(contexts.endBins[i]);
      int flagBits = LevelTables.BIT + bitCosts[endOffset];
      int magnitude = getFixedMagnitude(i);
      computeBranchCosts(i, magnitude, 0, flagBits);
      int evenCost0 = evenCost;
      int oddCost0 = oddCost;
      int endCost = Math.min(Math.min(s0, s1), Math.min(s4, s5)) + nonzeroCost;
      computeBranchCosts(i, magnitude, 1, flagBits);
      int evenCost1 = evenCost;
      int oddCost1 = oddCost;
      endCost = Math.min(endCost, Math.min(Math.min(s2, s3), Math.min(s6, s7)) + nonzeroCost);
      float totalCost =
          ((endCost + computeCost(0, 0, bitCosts[endOffset + 1] - bitCosts[endOffset])) >> 3)
                  * (1 / COST_SCALE)
              + tailDistortions[i + 1];
      if (totalCost < bestCost) {
        bestCost = totalCost;
        levelCount = i + 1;
        lastState = endCost & STATE_MASK;
      }
      int n0 = Math.min(s0 + evenCost0, s1 + oddCost0);
      int n4 = Math.min(s0 + oddCost0, s1 + evenCost0);
      int n1 = Math.min(s2 + evenCost1, s3 + oddCost1);
      int n5 = Math.min(s2 + oddCost1, s3 + evenCost1);
      int n6 = Math.min(s4 + evenCost0, s5 + oddCost0);
      int n2 = Math.min(s4 + oddCost0, s5 + evenCost0);
      int n7 = Math.min(s6 + evenCost1, s7 + oddCost1);
      int n3 = Math.min(s6 + oddCost1, s7 + evenCost1);
      survivorBits[i] =
          (n0 & 1)
              | (n1 & 1) << 1
              | (n2 & 1) << 2
              | (n3 & 1) << 3
              | (n4 & 1) << 4
              | (n5 & 1) << 5
              | (n6 & 1) << 6
              | (n7 & 1) << 7;
      s0 = n0 & ~STATE_MASK;
      s1 = (n1 & ~STATE_MASK) | 1;
      s2 = (n2 & ~STATE_MASK) | 2;
      s3 = (n3 & ~STATE_MASK) | 3;
      s4 = (n4 & ~STATE_MASK) | 4;
      s5 = (n5 & ~STATE_MASK) | 5;
      s6 = (n6 & ~STATE_MASK) | 6;
      s7 = (n7 & ~STATE_MASK) | 7;
    }
    traceBack(lastState, levels);
    return bestCost;
  }

  private int getFixedMagnitude(int i) {
    return (int) (Math.abs(coefficients[i]) * (1 << MAGNITUDE_FRACTION_BITS) + 0.5f);
  }

  /**
   * Computes the costs of the best even, odd and nonzero index of coefficient {@code i}, and
   * returns the best nonzero index.
   */
  private int computeBranchCosts(int i, int magnitude, int quantizer, int flagBits) {
    int offset = (contexts.contextIndices[i] + quantizer) * LevelTables.STRIDE;
    int rawBits = LevelTables.getRawBitCount(contexts.magnitudeBins[i]);
    int weight = (int) (errorWeights[i] * UNIT_WEIGHT + 0.5f);
    int shifted = magnitude + (quantizer << MAGNITUDE_FRACTION_BITS);
    int lowerIndex = Math.max(1, shifted >> (MAGNITUDE_FRACTION_BITS + 1));
    int oddIndex = lowerIndex | 1;
    int evenIndex = (lowerIndex + 1) & ~1;
    // Only differences between the branches matter, so large levels count from just below them.
    int baseLevel = Math.max(0, 2 * lowerIndex - 4) + quantizer;
    int oddRate =
        flagBits
            + contextBits[i] * (2 * oddIndex - baseLevel)
            + getIndexBits(offset, rawBits, oddIndex);
    int evenRate =
        flagBits
            + contextBits[i] * (2 * evenIndex - baseLevel)
            + getIndexBits(offset, rawBits, evenIndex);
    int pointOffset = (LEVEL_ONE_OFFSET * quantizer) & ((oddIndex - 2) >> 31);
    oddCost =
        computeCost(
            weight, shifted - (oddIndex << (MAGNITUDE_FRACTION_BITS + 1)) - pointOffset, oddRate);
    int evenNonzeroCost =
        computeCost(weight, shifted - (evenIndex << (MAGNITUDE_FRACTION_BITS + 1)), evenRate);
    // Zeros lower the contexts of later blocks, and lose texture: 1/16 more weight measured best.
    int zeroCost =
        computeCost(
            weight + (weight >> 4),
            Math.min(magnitude, MAX_ZEROED_MAGNITUDE),
            getIndexBits(offset, rawBits, 0));
    evenCost = Math.min(evenNonzeroCost, zeroCost);
    nonzeroCost = Math.min(evenNonzeroCost, oddCost);
    // Bit masks replace unpredictable branches.
    bestIndices[4 * i + 2 * quantizer] = evenIndex & (evenNonzeroCost - zeroCost) >> 31;
    bestIndices[4 * i + 2 * quantizer + 1] = oddIndex;
    return oddIndex + ((evenIndex - oddIndex) & (evenNonzeroCost - oddCost) >> 31);
  }

  private int computeCost(int weight, int error, int rate) {
    return (error * error * weight + scaledLambda * rate) >> COST_SHIFT << 3;
  }

  private int getIndexBits(int offset, int rawBits, int index) {
    int token = index >> rawBits;
    if (token < LevelTables.ESCAPE) {
      return bitCosts[offset + token] + rawBits * LevelTables.BIT;
    }
    int escapeBits = RangeCoder.countExpGolombBits(token - LevelTables.ESCAPE);
    return bitCosts[offset + LevelTables.ESCAPE] + (rawBits + escapeBits) * LevelTables.BIT;
  }

  private void traceBack(int lastState, int[] levels) {
    int state = lastState;
    int index =
        computeBranchCosts(
            levelCount - 1, getFixedMagnitude(levelCount - 1), LevelCoder.getQuantizer(state), 0);
    for (int i = levelCount - 1; ; ) {
      int level = LevelCoder.toMagnitude(index, LevelCoder.getQuantizer(state));
      int signMask = Float.floatToRawIntBits(coefficients[i]) >> 31;
      levels[i] = (level ^ signMask) - signMask;
      if (--i < 0) {
        return;
      }
      int nextState = state;
      state = EVEN_PREDECESSORS[nextState] + (survivorBits[i] >> nextState & 1);
      int parity = (LevelCoder.getNextState(state, 0) ^ nextState) >> 2;
      index = bestIndices[4 * i + 2 * LevelCoder.getQuantizer(state) + parity];
    }
  }
}
