package org.spdi.codec.internal.transform.block;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.spdi.codec.internal.entropy.PathTree;
import org.spdi.codec.internal.entropy.RangeCoder;
import org.spdi.codec.internal.transform.model.FastMath;
import org.spdi.codec.internal.transform.model.LevelTables;
import org.spdi.codec.internal.transform.model.NetworkActivations;
import org.spdi.codec.internal.transform.model.NetworkLayout;
import org.spdi.codec.internal.transform.model.NeuralNetwork;
import org.spdi.codec.internal.transform.model.ShapeModel;

/**
 * Codes a partition node's decisions, or computes their bit costs, from its entropy network's
 * logits.
 */
public final class DecisionCoder implements PathTree.BranchCoder {
  private static final int MAX_ALTERNATIVES = 12;
  private static final float ADAPTATION_RATE = 1f / 32;
  private static final float LOGIT_LIMIT = 60;

  private final NetworkActivations activations = new NetworkActivations();
  private final float[] frequencies = new float[MAX_ALTERNATIVES];
  private final int[] logits = new int[MAX_ALTERNATIVES];
  private final char[] cdf = new char[MAX_ALTERNATIVES + 1];
  private float[] logitBiases = new float[0];
  private @Nullable ShapeModel model;

  void evaluateNetwork(
      ShapeModel shapeModel, NeuralNetwork network, float[] features, float[] tileBiases) {
    model = shapeModel;
    logitBiases = tileBiases;
    activations.evaluateHiddenLayer(network, features);
  }

  /** Codes one of {@code count} alternatives whose outputs start at {@code firstOutput}. */
  public int codeDecision(RangeCoder coder, int firstOutput, int count, int value) {
    return codeDecision(coder, firstOutput, count, -1, value);
  }

  /** Codes one of the alternatives that have a bit in {@code mask}. */
  public int codeDecision(RangeCoder coder, int firstOutput, int count, int mask, int value) {
    int allowedCount = buildCdf(firstOutput, count, mask);
    int symbol = coder.codeSymbol(cdf, 0, Integer.bitCount(mask & ((1 << value) - 1)));
    int chosen = 0;
    for (int i = 0, k = 0; k < allowedCount; i++) {
      if ((mask >> i & 1) == 1) {
        logitBiases[firstOutput + i] -=
            (cdf[k + 1] - cdf[k]) * (ADAPTATION_RATE / RangeCoder.PROBABILITY_SCALE);
        chosen = k++ == symbol ? i : chosen;
      }
    }
    logitBiases[firstOutput + chosen] += ADAPTATION_RATE;
    return chosen;
  }

  @Override
  public int codeBranch(RangeCoder coder, int node, int child) {
    ShapeModel shape = Objects.requireNonNull(model);
    return codeDecision(
        coder, NetworkLayout.getBranchOutput(shape, node), shape.tree.getChildCount(node), child);
  }

  /** Stores the bits of each alternative in {@code mask}, from {@code bits[offset]} onward. */
  public void computeBitCosts(int firstOutput, int count, int mask, float[] bits, int offset) {
    buildCdf(firstOutput, count, mask);
    for (int i = 0, k = 0; i < count; i++) {
      if ((mask >> i & 1) == 1) {
        bits[offset + i] = LevelTables.computeSymbolBits(cdf, k++);
      }
    }
  }

  /** Builds the CDF of the alternatives in {@code mask} by a softmax, and returns their number. */
  private int buildCdf(int firstOutput, int count, int mask) {
    for (int i = 0; i < count; i += 4) {
      activations.computeFourOutputs(firstOutput + i, frequencies, i);
    }
    int allowedCount = 0;
    int maxLogit = Integer.MIN_VALUE;
    for (int i = 0; i < count; i++) {
      if ((mask >> i & 1) == 1) {
        int logit =
            (int)
                (FastMath.clampMagnitude(frequencies[i] + logitBiases[firstOutput + i], LOGIT_LIMIT)
                    * FastMath.FIXED_ONE);
        logits[allowedCount++] = logit;
        maxLogit = Math.max(maxLogit, logit);
      }
    }
    for (int k = 0; k < allowedCount; k++) {
      frequencies[k] = FastMath.fixedExp2(logits[k] - maxLogit);
    }
    LevelTables.buildCdf(frequencies, allowedCount, cdf, 0);
    return allowedCount;
  }
}
