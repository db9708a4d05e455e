package org.spdi.codec.internal.transform.search;

import java.util.Arrays;
import org.spdi.codec.internal.transform.block.PartitionNode;
import org.spdi.codec.internal.transform.model.BlockShape;

/**
 * The weights of squared error in steps, by frequency. In the visual tune, the error weight has its
 * own tilt, which differs from the quantizer's. In the PSNR tune every weight is 1.
 */
final class FrequencyWeights {
  /**
   * The largest weight, which keeps the integer costs of {@link TrellisQuantizer} from overflowing.
   */
  private static final float MAX_WEIGHT = 1.75f;

  /** For each plane, the weight at frequency 0. */
  private static final float[] PLANE_WEIGHTS = {0.97f, 1.12f, 1.05f};

  /** For each plane, the growth of the visibility threshold from frequency 0 to 1. */
  private final float[] errorTilts;

  /** For each plane, the extra factor on error outside the coefficients, which is lost texture. */
  private final float[] truncationWeights;

  private final float[] weights = new float[BlockShape.MAX_COEFFICIENTS];

  FrequencyWeights(VisualParameters parameters) {
    errorTilts = new float[] {parameters.lumaErrorTilt, 3.6f, 5};
    truncationWeights = new float[] {parameters.lumaTruncationWeight, 1.5f, 1.5f};
  }

  /** Returns the weight of each coefficient of a plane in a mode. The array is reused. */
  float[] computeWeights(PartitionNode node, int mode, int plane) {
    BlockShape shape = node.shape;
    if (!isVisual(node)) {
      Arrays.fill(weights, 0, shape.coefficientCount, 1);
      return weights;
    }
    fillWeights(
        node,
        plane,
        node.shapeModel.getBlockClass(mode).frequencies.getRows()[0],
        0,
        shape.lowFrequencyCount);
    fillWeights(node, plane, shape.frequencies, shape.lowFrequencyCount, shape.coefficientCount);
    return weights;
  }

  /** Returns the weight of a plane's error outside the coefficients of the node's block. */
  float computeTruncationWeight(PartitionNode node, int plane) {
    if (!isVisual(node)) {
      return 1;
    }
    float tilt = node.tile.quantizer.getTilt(node.chroma);
    return truncationWeights[plane]
        * computeWeight(
            node.shape.truncatedFrequency, tilt, errorTilts[plane], PLANE_WEIGHTS[plane]);
  }

  private void fillWeights(PartitionNode node, int plane, float[] frequencies, int from, int to) {
    float tilt = node.tile.quantizer.getTilt(node.chroma);
    float errorTilt = errorTilts[plane];
    float planeWeight = PLANE_WEIGHTS[plane];
    for (int i = from; i < to; i++) {
      weights[i] = computeWeight(frequencies[i], tilt, errorTilt, planeWeight);
    }
  }

  private static float computeWeight(float frequency, float tilt, float errorTilt, float scale) {
    float ratio = (1 + tilt * frequency) / (1 + errorTilt * frequency);
    float weight = scale * ratio * ratio;
    // The minimum of weight and MAX_WEIGHT, without a branch.
    return 0.5f * (weight + MAX_WEIGHT - Math.abs(weight - MAX_WEIGHT));
  }

  private static boolean isVisual(PartitionNode node) {
    return node.tile.quantizer.deltaQpScale > 0;
  }
}
