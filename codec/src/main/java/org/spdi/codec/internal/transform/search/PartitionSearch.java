package org.spdi.codec.internal.transform.search;

import java.util.Arrays;
import java.util.function.Predicate;
import org.spdi.codec.internal.transform.block.BlockCode;
import org.spdi.codec.internal.transform.block.PartitionNode;
import org.spdi.codec.internal.transform.block.Split;
import org.spdi.codec.internal.transform.block.TileBuffer;
import org.spdi.codec.internal.transform.block.TileState;
import org.spdi.codec.internal.transform.model.BlockShape;
import org.spdi.codec.internal.transform.model.NetworkActivations;
import org.spdi.codec.internal.transform.model.NetworkLayout;
import org.spdi.codec.internal.transform.model.ShapeModel;
import org.spdi.codec.internal.transform.reconstruction.BlockReconstructor;
import org.spdi.codec.internal.transform.search.AdaptiveQuantization.DeltaQp;
import org.spdi.codec.internal.transform.syntax.CodingDecisions;

/**
 * The rate-distortion search of the partition tree, which supplies the tile coder's decisions. If
 * pruning leaves one split, it is taken directly. Otherwise each candidate is reconstructed in the
 * tile buffer, and the best subtree is recorded as a plan for the coder to follow.
 */
final class PartitionSearch implements CodingDecisions {

  static final int MAX_DEPTH = 2 * (BlockShape.MAX_LOG - BlockShape.MIN_LOG) + 1;

  private static final int MIN_MASKED_AREA = 256;

  /** No split can beat a block that costs fewer bits than this. */
  private static final float MIN_SPLIT_BITS = 8;

  /** A node that costs this much more than its bound is not worth a retry. */
  private static final float RETRY_MARGIN = 1.05f;

  private final TileState tile;
  private final TransformSearchConfig config;
  private final float lambda;
  private final SearchObserver observer;
  private final BlockReconstructor reconstructor = new BlockReconstructor();
  private final ModeSearch modeSearch;
  private final ModeShortlist shortlist = new ModeShortlist();
  private final SplitPruner splitPruner;
  private final SourceFeatures sourceFeatures;
  private final AdaptiveQuantization adaptiveQuantization;
  private final NetworkActivations pruningNetwork = new NetworkActivations();
  private final float[] pruningLogits =
      new float[NetworkLayout.FIRST_MODE_OUTPUT + 2 * ShapeModel.MAX_CLASSES];
  private final DepthState[] depthStates = new DepthState[MAX_DEPTH];

  private final PartitionPlan plan = new PartitionPlan();
  private Predicate<PartitionNode> maskedTest = node -> false;
  private boolean followsPlan;
  private int selectedDeltaQp;

  /** The state of the search at one depth, which must survive the search of its children. */
  private final class DepthState {
    final BlockCode leafCode = new BlockCode();
    final float[] splitBits = new float[NetworkLayout.SPLIT_COUNT];
    final TileBuffer savedPixels =
        new TileBuffer(tile.buffer.planes.length, BlockShape.MAX_SIDE, BlockShape.MAX_SIDE);
    int deltaQp;
    float deltaQpBits;
  }

  PartitionSearch(
      TileState tile, TileBuffer source, TransformSearchConfig config, SearchObserver observer) {
    this.tile = tile;
    this.config = config;
    lambda = config.lambda();
    this.observer = observer;
    VisualParameters parameters = new VisualParameters(tile.quantizer.baseStep);
    modeSearch = new ModeSearch(source, reconstructor, new FrequencyWeights(parameters));
    sourceFeatures = new SourceFeatures(source);

    adaptiveQuantization = new AdaptiveQuantization(source, tile.quantizer, parameters);
    splitPruner = new SplitPruner(source, config, observer, adaptiveQuantization);
  }

  /**
   * Begins the tile in the source buffer. {@code isMasked} tests whether a node is wholly
   * invisible.
   */
  void beginTile(Predicate<PartitionNode> isMasked) {
    maskedTest = isMasked;
    adaptiveQuantization.analyzeTile();
    modeSearch.resetRandom();
    plan.clear();
  }

  @Override
  public Split selectSplit(PartitionNode node) {
    if (node.depth == 0) {
      sourceFeatures.analyzeSuperblock(node);
      splitPruner.analyzeSuperblock(node);
    }
    Split split = Split.NONE;
    followsPlan = !plan.isFinished();
    if (!followsPlan) {
      int candidateMask = selectSplitCandidates(node, 1);
      split = Split.of(Integer.numberOfTrailingZeros(candidateMask));
      selectedDeltaQp = getDepthState(node).deltaQp;
      followsPlan = Integer.bitCount(candidateMask) > 1;
      if (followsPlan) {
        plan.clear();
        searchSplits(node, candidateMask, 1, Float.MAX_VALUE);
      }
    }
    if (followsPlan) {
      split = plan.readSplit();
      selectedDeltaQp = plan.readDeltaQp();
    }
    observer.onSplitCoded(node, split, selectedDeltaQp);
    return split;
  }

  @Override
  public int selectDeltaQp(PartitionNode node) {
    return selectedDeltaQp;
  }

  @Override
  public BlockCode selectBlockCode(PartitionNode node, BlockCode code) {
    if (!followsPlan) {
      searchLeaf(node, -1, config.finalLimits(), false, code);
      return code;
    }
    plan.readBlock(code, node.shape.getPlaneCount());
    // The node object has been reused since this block was planned, so its features are stale.
    if (config.repeatsModeSearch() || observer != SearchObserver.NONE) {
      loadPruningNetwork(node);
    }
    if (config.repeatsModeSearch()) {
      searchLeaf(node, code.mode, config.finalLimits(), false, code);
    }
    return code;
  }

  @Override
  public void onBlockCoded(PartitionNode node, BlockCode code) {
    observer.onBlockCoded(node, code);
  }

  private DepthState getDepthState(PartitionNode node) {
    if (depthStates[node.depth] == null) {
      depthStates[node.depth] = new DepthState();
    }
    return depthStates[node.depth];
  }

  private void chooseDeltaQp(PartitionNode node) {
    DepthState state = getDepthState(node);

    boolean signaled = node.signalsDeltaQp(Split.NONE) && !isMasked(node);
    DeltaQp deltaQp =
        signaled
            ? adaptiveQuantization.selectDeltaQp(node)
            : new DeltaQp(node.context.predictedDeltaQp, 0);
    state.deltaQp = deltaQp.value();
    state.deltaQpBits = deltaQp.bits();
    node.setDeltaQp(state.deltaQp);
  }

  private boolean isMasked(PartitionNode node) {
    return node.shape.area >= MIN_MASKED_AREA && maskedTest.test(node);
  }

  private void loadPruningNetwork(PartitionNode node) {
    sourceFeatures.computeFeatures(node);
    pruningNetwork.evaluateHiddenLayer(node.entropyModel.pruningNetwork(), node.context.features);
  }

  /** Selects a node's delta QP, and returns a bit for each split that is worth evaluating. */
  private int selectSplitCandidates(PartitionNode node, float pathOdds) {
    chooseDeltaQp(node);
    loadPruningNetwork(node);
    return node.getAllowedSplits() == SplitPruner.LEAF_MASK || isMasked(node)
        ? SplitPruner.LEAF_MASK
        : splitPruner.selectCandidates(node, pruningNetwork, pathOdds);
  }

  /**
   * Searches the splits in {@code candidateMask}, appends the best to the plan, and leaves its
   * reconstruction in the tile buffer. Returns its cost, or at least {@code costBound} after an
   * early exit.
   */
  private float searchSplits(
      PartitionNode node, int candidateMask, float pathOdds, float costBound) {
    DepthState state = getDepthState(node);
    int allowedMask = node.getAllowedSplits();
    Arrays.fill(state.splitBits, 0);
    if (allowedMask > 1) {
      node.decisionCoder.computeBitCosts(
          NetworkLayout.FIRST_SPLIT_OUTPUT,
          NetworkLayout.SPLIT_COUNT,
          allowedMask,
          state.splitBits,
          0);
    }
    int planStart = plan.length;
    float minCost = Float.MAX_VALUE;
    Split bestSplit = Split.NONE;
    if ((candidateMask & SplitPruner.LEAF_MASK) != 0) {
      minCost = searchLeaf(node, -1, config.partitionLimits(), true, state.leafCode);
      minCost +=
          lambda * (state.splitBits[0] + state.deltaQpBits + config.blockPenalty().getBits(node));
      observer.onBlockSearched(node, state.leafCode);
      plan.appendSplit(Split.NONE, state.deltaQp);
      plan.appendBlock(state.leafCode, node.shape.getPlaneCount());
    }
    boolean bestIsInBuffer = false;
    int searchedMask = candidateMask;
    // A block's second-best mode may predict its siblings better, which retries find by chance.
    int retryCount = modeSearch.isPerturbed() ? 0 : config.partitionLimits().retryCount();
    for (int remainingMask = candidateMask & ~SplitPruner.LEAF_MASK;
        minCost > lambda * MIN_SPLIT_BITS; ) {
      boolean retry = remainingMask == 0;
      if (retry
          && (retryCount-- == 0 || bestSplit == Split.NONE || minCost > RETRY_MARGIN * costBound)) {
        break;
      }
      int symbol =
          retry ? bestSplit.getSymbol() : splitPruner.findMostProbable(node, remainingMask);
      remainingMask &= ~(1 << symbol);
      if (retry) {
        modeSearch.setPerturbed(true);
      } else if (splitPruner.isPruned(node, symbol, pathOdds, minCost, bestSplit)) {
        searchedMask &= ~(1 << symbol);
        continue;
      }
      if (bestIsInBuffer) {
        tile.buffer.copyTo(
            node.getFirstPlane(), node.x, node.y, node.width, node.height, state.savedPixels, 0, 0);
      }
      int planEnd = plan.length;
      Split split = Split.of(symbol);
      float splitBound = Math.min(minCost, costBound);
      float cost =
          searchChildren(node, split, pathOdds * splitPruner.getOdds(node, symbol), splitBound);
      if (retry) {
        modeSearch.setPerturbed(false);
      }
      bestIsInBuffer = cost < splitBound;
      if (bestIsInBuffer) {
        minCost = cost;
        bestSplit = split;
        plan.removeRange(planStart, planEnd);
      } else {
        plan.length = planEnd;
      }
    }
    if (minCost < costBound) {
      if (Integer.bitCount(searchedMask) > 1) {
        observer.onSplitsCompared(node, searchedMask, bestSplit);
      }
      commitBestSplit(node, bestSplit, bestIsInBuffer);
    }
    return minCost;
  }

  private float searchChildren(PartitionNode node, Split split, float pathOdds, float costBound) {
    DepthState state = getDepthState(node);
    plan.appendSplit(split, state.deltaQp);
    boolean signaled = node.signalsDeltaQp(split);
    node.setDeltaQp(signaled ? state.deltaQp : node.context.predictedDeltaQp);
    float cost = lambda * (state.splitBits[split.getSymbol()] + (signaled ? state.deltaQpBits : 0));
    for (int childIndex = 0; childIndex < split.childCount && cost < costBound; childIndex++) {
      PartitionNode child = node.enterChild(split, childIndex);
      if (child != null) {
        float remainingCost = costBound - cost;
        float childCost =
            searchSplits(child, selectSplitCandidates(child, pathOdds), pathOdds, remainingCost);
        cost = childCost < remainingCost ? cost + childCost : Float.MAX_VALUE;
      }
    }
    return cost;
  }

  private void commitBestSplit(PartitionNode node, Split bestSplit, boolean bestIsInBuffer) {
    DepthState state = getDepthState(node);
    node.setDeltaQp(state.deltaQp);
    if (bestSplit == Split.NONE) {
      observer.onLeafSelected(node, state.leafCode);
      reconstructor.reconstructBlock(node, state.leafCode);
    } else if (!bestIsInBuffer) {
      state.savedPixels.copyTo(
          node.getFirstPlane(), 0, 0, node.width, node.height, tile.buffer, node.x, node.y);
    }
  }

  private float searchLeaf(
      PartitionNode node,
      int requiredMode,
      ModeSearchLimits limits,
      boolean needsFullCost,
      BlockCode code) {
    if (isMasked(node)) {
      return lambda * modeSearch.selectMinRateMode(node, code);
    }
    pruningNetwork.computeOutputs(pruningLogits);
    observer.perturbLogits(
        pruningLogits,
        NetworkLayout.FIRST_MODE_OUTPUT,
        NetworkLayout.getPruningOutputCount(node.shapeModel));
    shortlist.selectModes(pruningLogits, node.shapeModel.modeCount, requiredMode, limits);
    float weight = adaptiveQuantization.computeWeight(node);
    return weight
        * modeSearch.searchModes(node, shortlist, limits, lambda / weight, needsFullCost, code);
  }
}
