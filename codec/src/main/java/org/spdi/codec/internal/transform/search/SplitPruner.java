package org.spdi.codec.internal.transform.search;

import static org.spdi.codec.internal.transform.model.NetworkLayout.SPLIT_COUNT;

import org.spdi.codec.internal.transform.block.PartitionNode;
import org.spdi.codec.internal.transform.block.Split;
import org.spdi.codec.internal.transform.block.TileBuffer;
import org.spdi.codec.internal.transform.model.FastMath;
import org.spdi.codec.internal.transform.model.NetworkActivations;
import org.spdi.codec.internal.transform.model.NetworkLayout;

/**
 * Selects the splits that the partition search evaluates, from the pruning network's logits and
 * from the cost of the best candidate so far. A mask has a bit for each split's symbol.
 */
final class SplitPruner {
  static final int LEAF_MASK = 1 << Split.NONE.getSymbol();

  /** Without pruning by cost, the bias of the logit of no split, per bit of block penalty. */
  private static final float LOGIT_PER_PENALTY_BIT = 0.15f;

  /**
   * The minimum probability of a candidate times its path odds, relative to the split threshold.
   */
  private static final float LEAF_PROBABILITY_SCALE = 0.42f;

  private static final float SPLIT_PROBABILITY_SCALE = 0.21f;

  /** Exponents of a split's expected gain per search time, from a Poisson regression. */
  private static final float PROBABILITY_POWER = 1.43f;

  private static final float COST_POWER = 1.71f;

  private static final float AREA_POWER = -0.52f;

  private static final float PATH_ODDS_POWER = 0.83f;

  /** The log2 reduction of the expected gain once another split has beaten the unsplit block. */
  private static final float LATER_SPLIT_PENALTY = 3;

  /** The minimum log2 gain of a searched split, at a split threshold of 1. */
  private static final float LUMA_GAIN_THRESHOLD = 13.5f;

  private static final float CHROMA_GAIN_THRESHOLD = 13;

  private final TransformSearchConfig config;
  private final SearchObserver observer;
  private final AdaptiveQuantization adaptiveQuantization;
  private final HighFrequencyDetector highFrequencyDetector;

  /** For the current node at each depth, the probability of each split. */
  private final float[][] probabilities = new float[PartitionSearch.MAX_DEPTH][SPLIT_COUNT];

  /** The same, divided by the probability of the most probable allowed split. */
  private final float[][] odds = new float[PartitionSearch.MAX_DEPTH][SPLIT_COUNT];

  SplitPruner(
      TileBuffer source,
      TransformSearchConfig config,
      SearchObserver observer,
      AdaptiveQuantization adaptiveQuantization) {
    this.config = config;
    this.observer = observer;
    this.adaptiveQuantization = adaptiveQuantization;
    highFrequencyDetector = new HighFrequencyDetector(source);
  }

  void analyzeSuperblock(PartitionNode root) {
    highFrequencyDetector.analyzeSuperblock(root);
  }

  /**
   * Returns the mask of the candidate splits of a node that allows more than one.
   *
   * @param pathOdds the product of {@link #getOdds} over the splits of the ancestors under search
   */
  int selectCandidates(PartitionNode node, NetworkActivations pruningNetwork, float pathOdds) {
    int allowedMask = node.getAllowedSplits();
    int candidateMask = 1 << computeProbabilities(node, pruningNetwork, allowedMask);
    float[] nodeProbabilities = probabilities[node.depth];
    for (int symbol = 0; symbol < SPLIT_COUNT; symbol++) {
      float scale = symbol == 0 ? LEAF_PROBABILITY_SCALE : SPLIT_PROBABILITY_SCALE;
      float score =
          config.prunesByCost() ? nodeProbabilities[symbol] / scale : getOdds(node, symbol);
      candidateMask |= pathOdds * score > config.splitThreshold() ? 1 << symbol : 0;
    }
    boolean splitRequired = adaptiveQuantization.requiresSplit(node);
    if (splitRequired || highFrequencyDetector.hasTruncatedDetail(node)) {
      // A quad split, or else halving the longer side, leads to blocks without truncated
      // frequencies.
      int symbol = Integer.numberOfTrailingZeros(allowedMask & ~LEAF_MASK);
      nodeProbabilities[symbol] = Math.max(nodeProbabilities[symbol], 0.5f);
      candidateMask = 1 << symbol | (config.comparesSplits() ? candidateMask : 0);
      candidateMask &= splitRequired ? ~LEAF_MASK : ~0;
    }
    return candidateMask & allowedMask;
  }

  /** Returns whether a split is unlikely to reduce {@code bestCost} by enough to be searched. */
  boolean isPruned(
      PartitionNode node, int symbol, float pathOdds, float bestCost, Split bestSplit) {
    if (!config.prunesByCost() || bestCost == Float.MAX_VALUE) {
      return false;
    }
    float logGain =
        PROBABILITY_POWER
                * FastMath.log2(probabilities[node.depth][symbol] / config.splitThreshold())
            + COST_POWER * FastMath.log2(bestCost / config.lambda())
            + AREA_POWER * (node.logWidth + node.logHeight - 8)
            + PATH_ODDS_POWER * FastMath.log2(pathOdds)
            - (bestSplit == Split.NONE ? 0 : LATER_SPLIT_PENALTY);
    return logGain < (node.chroma ? CHROMA_GAIN_THRESHOLD : LUMA_GAIN_THRESHOLD);
  }

  /** Returns a split's probability relative to that of the most probable allowed split. */
  float getOdds(PartitionNode node, int symbol) {
    return odds[node.depth][symbol];
  }

  /** Returns the symbol of the most probable split in {@code mask}. */
  int findMostProbable(PartitionNode node, int mask) {
    float[] nodeOdds = odds[node.depth];
    int best = Integer.numberOfTrailingZeros(mask);
    for (int symbol = best + 1; symbol < SPLIT_COUNT; symbol++) {
      best = (mask >> symbol & 1) == 1 && nodeOdds[symbol] > nodeOdds[best] ? symbol : best;
    }
    return best;
  }

  /** Applies a softmax to the split logits, and returns the most probable allowed symbol. */
  private int computeProbabilities(
      PartitionNode node, NetworkActivations pruningNetwork, int allowedMask) {
    // The array holds logits until they are exponentiated in place.
    float[] values = odds[node.depth];
    pruningNetwork.computeFourOutputs(NetworkLayout.FIRST_SPLIT_OUTPUT, values, 0);
    values[Split.NONE.getSymbol()] +=
        config.prunesByCost() ? 0 : LOGIT_PER_PENALTY_BIT * config.blockPenalty().getBits(node);
    observer.perturbLogits(values, 0, SPLIT_COUNT);
    int mostProbable = findMostProbable(node, allowedMask);
    float maxLogit = values[mostProbable];
    float sum = 0;
    for (int symbol = 0; symbol < SPLIT_COUNT; symbol++) {
      values[symbol] = FastMath.exp2(FastMath.clampMagnitude(values[symbol] - maxLogit, 60));
      sum += (allowedMask >> symbol & 1) * values[symbol];
    }
    for (int symbol = 0; symbol < SPLIT_COUNT; symbol++) {
      probabilities[node.depth][symbol] = values[symbol] / sum;
    }
    return mostProbable;
  }
}
