package org.spdi.codec.internal.transform.search;

import java.util.Arrays;
import org.spdi.codec.internal.entropy.PathTree;
import org.spdi.codec.internal.transform.block.BlockCode;
import org.spdi.codec.internal.transform.block.PartitionNode;
import org.spdi.codec.internal.transform.block.TileBuffer;
import org.spdi.codec.internal.transform.model.BlockShape;
import org.spdi.codec.internal.transform.model.FastMath;
import org.spdi.codec.internal.transform.model.NetworkLayout;
import org.spdi.codec.internal.transform.model.ShapeModel;
import org.spdi.codec.internal.transform.model.VectorMath;
import org.spdi.codec.internal.transform.reconstruction.BlockReconstructor;
import org.spdi.codec.internal.transform.syntax.MagnitudePredictor;

/**
 * The rate-distortion search of one block: its intra prediction mode, chroma-from-luma (CfL) alphas
 * and quantized levels. The shortlisted modes are transformed and ranked by an estimated cost, and
 * the best of them are trellis-quantized.
 */
final class ModeSearch {
  private static final int MAX_MODES = 2 * ShapeModel.MAX_CLASSES;
  private static final int MAX_QUANTIZED_MODES = 16;
  private static final float FULL_THRESHOLD_LAMBDA = 0.3f;

  /** The range of the random offsets to the costs of modes, in squared steps. */
  private static final float PERTURBATION = 1.5f;

  private final TileBuffer source;
  private final BlockReconstructor reconstructor;
  private final CoefficientCache[] coefficientCaches = new CoefficientCache[3];
  private final TrellisQuantizer trellis = new TrellisQuantizer();
  private final FrequencyWeights frequencyWeights;
  private final MagnitudePredictor magnitudePredictor = new MagnitudePredictor();

  /** The best candidates by ascending estimated cost, followed by one scratch entry. */
  private final ModeCandidate[] rankedCandidates = new ModeCandidate[MAX_QUANTIZED_MODES + 1];

  private final BlockCode trialCode = new BlockCode();
  private final float[] branchBits = new float[2 * MAX_MODES];
  private final boolean[] branchBitsValid = new boolean[2 * MAX_MODES];
  private final float[][] cflBits = new float[2][NetworkLayout.CFL_SYMBOL_COUNT];
  private final float[] codedFlagBits = new float[4];
  private final float[] lumaPrediction = new float[BlockShape.MAX_LOW_FREQUENCY];
  private float lambda;
  private boolean perturbed;
  private int randomState;

  ModeSearch(
      TileBuffer source, BlockReconstructor reconstructor, FrequencyWeights frequencyWeights) {
    this.frequencyWeights = frequencyWeights;
    this.source = source;
    this.reconstructor = reconstructor;
    ForwardTransform forwardTransform = new ForwardTransform();
    Arrays.setAll(coefficientCaches, plane -> new CoefficientCache(forwardTransform));
    Arrays.setAll(rankedCandidates, i -> new ModeCandidate());
  }

  /**
   * Stores the best code in {@code bestCode}, and returns its cost: the distortion in squared steps
   * plus {@code blockLambda} times the bits.
   *
   * @param needsFullCost whether the cost must include the terms that do not affect the choice of
   *     mode, as a comparison of partitions requires
   */
  float searchModes(
      PartitionNode node,
      ModeShortlist shortlist,
      ModeSearchLimits limits,
      float blockLambda,
      boolean needsFullCost,
      BlockCode bestCode) {
    lambda = blockLambda;
    loadBlock(node);
    int modeCount = shortlist.getCount();
    int rankedCount = 0;
    for (int i = 0; i < modeCount; i++) {
      ModeCandidate candidate = rankedCandidates[rankedCount];
      candidate.sideInfoBits =
          needsFullCost || modeCount > 1 ? computeModeBits(node, shortlist.getMode(i)) : 0;
      analyzeMode(node, shortlist.getMode(i), candidate, modeCount > limits.maxQuantizedModes());
      int index = rankedCount;
      for (;
          index > 0 && rankedCandidates[index - 1].estimatedCost > candidate.estimatedCost;
          index--) {
        rankedCandidates[index] = rankedCandidates[index - 1];
      }
      rankedCandidates[index] = candidate;
      rankedCount = Math.min(rankedCount + 1, limits.maxQuantizedModes());
    }
    float minMagnitude = limits.minLastMagnitude() * computeThresholdScale();
    float bestCost = Float.MAX_VALUE;
    float minNoisyCost = Float.MAX_VALUE;
    for (int i = 0; i < rankedCount; i++) {
      float cost = quantizeCandidate(node, rankedCandidates[i], minMagnitude, limits.refines());
      float noisyCost = cost + (perturbed ? PERTURBATION * nextRandom() : 0);
      if (noisyCost < minNoisyCost) {
        minNoisyCost = noisyCost;
        bestCost = cost;
        bestCode.copyFrom(trialCode, node.shape);
      }
    }
    // At the smallest steps, rounding can make the truncation error negative.
    return needsFullCost
        ? bestCost + Math.max(0, computeTruncationError(node, bestCode))
        : bestCost;
  }

  /**
   * Stores the code with the fewest bits for a masked block, whose distortion does not matter, and
   * returns an estimate of those bits.
   */
  float selectMinRateMode(PartitionNode node, BlockCode code) {
    loadBlock(node);
    float minBits = Float.MAX_VALUE;
    for (int mode = 0; mode < node.shapeModel.modeCount; mode++) {
      node.decisionCoder.computeBitCosts(
          NetworkLayout.getCodedFlagsOutput(node.shapeModel, mode),
          1 << node.shape.getPlaneCount(),
          -1,
          codedFlagBits,
          0);
      float bits = computeModeBits(node, mode) + codedFlagBits[0];
      if (bits < minBits) {
        minBits = bits;
        code.mode = mode;
      }
    }
    for (int plane = 0; plane < node.shape.getPlaneCount(); plane++) {
      code.cflSymbols[plane] = 0;
      code.levelCounts[plane] = 0;
      reconstructor.predictIntra(node, code, plane);
    }
    return minBits;
  }

  /** Restarts the perturbations, so that a tile's bytes do not depend on the tiles before it. */
  void resetRandom() {
    randomState = 0;
  }

  /** Sets whether the choice among modes of nearly equal cost is random. */
  void setPerturbed(boolean enabled) {
    perturbed = enabled;
  }

  boolean isPerturbed() {
    return perturbed;
  }

  private float nextRandom() {
    randomState = randomState * 1103515245 + 12345;
    return (randomState >>> 8) * 0x1p-24f;
  }

  /** Lowers the threshold of the last coefficient where a high error weight lowers lambda. */
  private float computeThresholdScale() {
    return lambda >= FULL_THRESHOLD_LAMBDA
        ? 1
        : Math.max(0.5f, FastMath.exp2(0.4f * FastMath.log2(lambda / FULL_THRESHOLD_LAMBDA)));
  }

  private void loadBlock(PartitionNode node) {
    Arrays.fill(branchBitsValid, 0, node.shapeModel.tree.getNodeCount(), false);
    coefficientCaches[0].loadPlane(node.chroma ? node.tile.buffer.planes[0] : source.planes[0], 0);
    for (int plane = 0; node.chroma && plane < 2; plane++) {
      coefficientCaches[1 + plane].loadPlane(source.planes[1 + plane], 1 + plane);
      node.decisionCoder.computeBitCosts(
          NetworkLayout.getCflOutput(plane), NetworkLayout.CFL_SYMBOL_COUNT, -1, cflBits[plane], 0);
    }
  }

  private void analyzeMode(
      PartitionNode node, int mode, ModeCandidate candidate, boolean needsEstimate) {
    BlockShape shape = node.shape;
    candidate.mode = mode;

    if (node.chroma) {
      coefficientCaches[0].transformResidual(
          node, mode, lumaPrediction, candidate.lumaCoefficients);
    }
    float estimatedCost = 0;
    for (int plane = 0; plane < shape.getPlaneCount(); plane++) {
      float[] coefficients = candidate.coefficients[plane];
      coefficientCaches[node.getFirstPlane() + plane].transformResidual(
          node, mode, candidate.predictions[plane], coefficients);
      if (node.chroma) {
        selectCflAlpha(node, candidate, plane);
      }
      // Luma's high-frequency coefficients are equal in all modes, so they cannot affect the rank.
      estimatedCost +=
          needsEstimate
              ? ModeCandidate.estimateCost(
                  coefficients, node.chroma ? shape.coefficientCount : shape.lowFrequencyCount)
              : 0;
    }
    candidate.estimatedCost = estimatedCost + lambda * candidate.sideInfoBits;
  }

  /**
   * Selects the CfL alpha of a chroma plane, and subtracts the luma term. The cost is approximated
   * by a parabola around the alpha that the reference samples predict.
   */
  private void selectCflAlpha(PartitionNode node, ModeCandidate candidate, int plane) {
    float[] coefficients = candidate.coefficients[plane];
    float[] luma = candidate.lumaCoefficients;
    float predictedAlpha = node.context.predictedAlphas[plane];
    float gradient = 0;
    float curvature = 0;
    for (int i = 0; i < node.shape.coefficientCount; i++) {
      float residual = coefficients[i] - predictedAlpha * luma[i];
      float weighted = luma[i] / (0.6f + residual * residual);
      gradient += weighted * residual;
      curvature += weighted * luma[i];
    }
    float minCost = Float.MAX_VALUE;
    for (int symbol = 0; symbol < NetworkLayout.CFL_SYMBOL_COUNT; symbol++) {
      float alphaDelta = BlockCode.getCflAlpha(node, plane, symbol) - predictedAlpha;
      float cost =
          0.6f * alphaDelta * (curvature * alphaDelta - 2 * gradient)
              + lambda * cflBits[plane][symbol];
      if (cost < minCost) {
        minCost = cost;
        candidate.cflSymbols[plane] = symbol;
      }
    }
    float alpha = BlockCode.getCflAlpha(node, plane, candidate.cflSymbols[plane]);
    candidate.sideInfoBits += cflBits[plane][candidate.cflSymbols[plane]];
    VectorMath.addScaled(coefficients, luma, -alpha, 0, node.shape.coefficientCount);
    VectorMath.addScaled(
        candidate.predictions[plane], lumaPrediction, -alpha, 0, node.shape.lowFrequencyCount);
  }

  private float computeModeBits(PartitionNode node, int mode) {
    ShapeModel model = node.shapeModel;
    PathTree tree = model.tree;
    float bits = 0;
    for (int treeNode = tree.getLeafNode(model.getLeaf(mode));
        treeNode > 0;
        treeNode = tree.getParent(treeNode)) {
      int parent = tree.getParent(treeNode);
      if (!branchBitsValid[parent]) {
        branchBitsValid[parent] = true;
        int firstOutput = NetworkLayout.getBranchOutput(model, parent);
        node.decisionCoder.computeBitCosts(
            firstOutput, tree.getChildCount(parent), -1, branchBits, tree.getFirstChild(parent));
      }
      bits += branchBits[treeNode];
    }
    return bits;
  }

  private float quantizeCandidate(
      PartitionNode node, ModeCandidate candidate, float minMagnitude, boolean refines) {
    BlockShape shape = node.shape;
    trialCode.mode = candidate.mode;
    node.decisionCoder.computeBitCosts(
        NetworkLayout.getCodedFlagsOutput(node.shapeModel, trialCode.mode),
        1 << shape.getPlaneCount(),
        -1,
        codedFlagBits,
        0);

    float cost = 0;
    int codedMask = 0;
    for (int plane = 0; plane < shape.getPlaneCount(); plane++) {
      trialCode.cflSymbols[plane] = candidate.cflSymbols[plane];
      trialCode.levelCounts[plane] = 0;
      System.arraycopy(
          candidate.predictions[plane],
          0,
          trialCode.predictions[plane],
          0,
          shape.lowFrequencyCount);
      float[] weights =
          frequencyWeights.computeWeights(node, trialCode.mode, node.getFirstPlane() + plane);
      if (trellis.loadCoefficients(
          candidate.coefficients[plane], weights, shape.coefficientCount, minMagnitude)) {
        magnitudePredictor.computeFeatures(node, trialCode, plane);
        float codedCost =
            trellis.quantize(
                magnitudePredictor,
                node.entropyModel.feedback(),
                node.tile.tuneModel.levelTables().get(node.getFirstPlane() + plane),
                lambda,
                refines,
                trialCode.levels[plane]);
        if (codedCost + lambda * (codedFlagBits[codedMask | 1 << plane] - codedFlagBits[codedMask])
            < trellis.uncodedDistortion) {
          trialCode.levelCounts[plane] = trellis.levelCount;
          codedMask |= 1 << plane;
          cost += codedCost;
          continue;
        }
      }
      cost += trellis.uncodedDistortion;
    }
    return cost + lambda * (candidate.sideInfoBits + codedFlagBits[codedMask]);
  }

  private float computeTruncationError(PartitionNode node, BlockCode code) {
    CoefficientCache luma = coefficientCaches[0];
    float lumaEnergy = luma.computeTruncatedProduct(node, code.mode, luma);
    if (!node.chroma) {
      return frequencyWeights.computeTruncationWeight(node, 0) * lumaEnergy;
    }
    float energy = 0;
    for (int plane = 0; plane < 2; plane++) {
      CoefficientCache chroma = coefficientCaches[1 + plane];
      float alpha = code.getCflAlpha(node, plane);
      float weight = frequencyWeights.computeTruncationWeight(node, 1 + plane);
      energy += weight * chroma.computeTruncatedProduct(node, code.mode, chroma);
      energy +=
          weight
              * alpha
              * (alpha * lumaEnergy - 2 * chroma.computeTruncatedProduct(node, code.mode, luma));
    }
    return energy;
  }
}
