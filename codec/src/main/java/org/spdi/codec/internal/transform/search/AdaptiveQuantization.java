package org.spdi.codec.internal.transform.search;

import org.jspecify.annotations.Nullable;
import org.spdi.codec.internal.transform.block.PartitionNode;
import org.spdi.codec.internal.transform.block.Quantizer;
import org.spdi.codec.internal.transform.block.TileBuffer;
import org.spdi.codec.internal.transform.model.FastMath;
import org.spdi.codec.internal.transform.model.NetworkLayout;

/**
 * Adaptive quantization: derives each block's error weight and delta QP from visual masking and
 * from the small details that must be preserved. In the PSNR tune, which has no delta QP, every
 * weight is 1.
 */
final class AdaptiveQuantization {
  /** A larger block with a detail is split, so only blocks up to this area take its weight. */
  private static final int MAX_DETAIL_AREA = 256;

  /** The bits that a nonzero level loses when its step is half or twice the ideal. */
  private static final float STEP_ERROR_BITS = 4;

  /** The exponent of luma's error weight in the block's area. Large blocks blur more visibly. */
  private static final float LUMA_AREA_POWER = 0.04f;

  private static final int REFERENCE_LOG_AREA = 7;

  /** A block's delta QP, and the bits that it takes to send. */
  record DeltaQp(int value, float bits) {}

  private final Quantizer quantizer;
  private final VisualParameters parameters;
  private final @Nullable SensitivityMap sensitivity;
  private final @Nullable DetailDetector details;
  private final float[] symbolBits = new float[NetworkLayout.DELTA_QP_COUNT];

  AdaptiveQuantization(TileBuffer source, Quantizer quantizer, VisualParameters parameters) {
    this.quantizer = quantizer;
    this.parameters = parameters;
    boolean visual = quantizer.deltaQpScale > 0;
    sensitivity = visual ? new SensitivityMap(source, quantizer.baseStep, parameters) : null;
    details =
        visual && DetailDetector.isActive(quantizer.baseStep)
            ? new DetailDetector(source, quantizer.baseStep)
            : null;
  }

  /** Analyzes the tile that the source buffer holds. */
  void analyzeTile() {
    if (sensitivity != null) {
      sensitivity.analyzeTile();
    }
    if (details != null) {
      details.analyzeTile();
    }
  }

  /** Returns the weight of squared error that is measured in the block's own quantizer steps. */
  float computeWeight(PartitionNode node) {
    if (sensitivity == null) {
      return 1;
    }
    float areaPower = node.chroma ? parameters.chromaAreaPower : LUMA_AREA_POWER;
    float weight =
        sensitivity.getMeanWeight(node)
            * FastMath.exp2(areaPower * (node.logWidth + node.logHeight - REFERENCE_LOG_AREA));
    float stepRatio = node.getStep() / quantizer.baseStep;
    return Math.max(weight, getDetailWeight(node, node.getFirstPlane())) * stepRatio * stepRatio;
  }

  /** Returns whether a block is too large to keep a detail that it holds. */
  boolean requiresSplit(PartitionNode node) {
    if (details == null) {
      return false;
    }
    // Luma is split around chroma's details too, since it carries their delta QP.
    return node.shape.area > MAX_DETAIL_AREA
        ? details.getMaxWeight(node, 1) > 0 || (!node.chroma && details.getMaxWeight(node, 0) > 0)
        : details.containsPoint(node);
  }

  /** Returns the delta QP that best trades its bits against its distance from the ideal step. */
  DeltaQp selectDeltaQp(PartitionNode node) {
    if (sensitivity == null) {
      return new DeltaQp(node.context.predictedDeltaQp, 0);
    }
    node.decisionCoder.computeBitCosts(
        NetworkLayout.FIRST_DELTA_QP_OUTPUT, NetworkLayout.DELTA_QP_COUNT, -1, symbolBits, 0);
    float idealOffset =
        -0.5f * parameters.deltaQpStrength * FastMath.log2(sensitivity.getMeanWeight(node));
    // Chroma takes luma's delta QP, so its details count here too.
    float detailWeight = Math.max(getDetailWeight(node, 0), getDetailWeight(node, 1));
    if (detailWeight > 0) {
      idealOffset = Math.min(idealOffset, -0.5f * FastMath.log2(detailWeight));
    }
    float errorBits = STEP_ERROR_BITS * sensitivity.estimateLevelCount(node);
    int firstValue = node.context.predictedDeltaQp - NetworkLayout.DELTA_QP_COUNT / 2;
    int bestSymbol = NetworkLayout.DELTA_QP_COUNT / 2;
    float minCost = Float.MAX_VALUE;
    for (int symbol = 0; symbol < NetworkLayout.DELTA_QP_COUNT; symbol++) {
      int value = firstValue + symbol;
      float error = value * quantizer.deltaQpScale / 16f - idealOffset;
      float cost = symbolBits[symbol] + errorBits * error * error;
      if (cost < minCost && value >= Quantizer.MIN_DELTA_QP && value <= Quantizer.MAX_DELTA_QP) {
        minCost = cost;
        bestSymbol = symbol;
      }
    }
    return new DeltaQp(firstValue + bestSymbol, symbolBits[bestSymbol]);
  }

  private float getDetailWeight(PartitionNode node, int planeType) {
    return details != null && node.shape.area <= MAX_DETAIL_AREA
        ? details.getMaxWeight(node, planeType)
        : 0;
  }
}
