package org.spdi.codec.internal.transform.syntax;

import org.spdi.codec.internal.transform.block.BlockCode;
import org.spdi.codec.internal.transform.block.PartitionNode;
import org.spdi.codec.internal.transform.block.ReferenceSamples;
import org.spdi.codec.internal.transform.model.BlockShape;
import org.spdi.codec.internal.transform.model.ShapeEntropyModel;
import org.spdi.codec.internal.transform.model.VectorMath;

/** Predicts the magnitudes of a plane's levels from the block's context, for entropy coding. */
public final class MagnitudePredictor {
  // The indices of the features, as docs/format/transform-blocks.md numbers them.
  private static final int BIAS = 0;
  private static final int INVERSE_STEP = 1;
  private static final int SIDE_GRADIENTS = 2;
  private static final int SIDE_ACTIVITIES = 6;
  private static final int PREDICTION_MAGNITUDE = 14;
  private static final int PREDICTION_DETAIL = 15;
  private static final int LUMA_ACTIVITY = 16;
  private static final int FIRST_CHROMA_MAGNITUDE = 17;
  private static final int CFL_ACTIVITY = 18;
  private static final int CFL_ERROR_ACTIVITY = 19;

  /** The distance between the features of the two sides. */
  private static final int SIDE_STRIDE = 6;

  /** The features of the whole block. None is negative. */
  public final float[] features = new float[ShapeEntropyModel.MAX_FEATURES];

  /** The sum of all expected magnitudes. */
  public float total;

  private float[][] weightRows = new float[0][];
  private int featureCount;

  /** Computes the features of a {@code plane} whose intra prediction is already in {@code code}. */
  public void computeFeatures(PartitionNode node, BlockCode code, int plane) {
    BlockShape shape = node.shape;
    float inverseStep = 1 / node.getStep();
    float activityScale = node.tile.quantizer.baseStep * inverseStep;
    int firstSide = node.isTransposed(code.mode) ? ReferenceSamples.LEFT : ReferenceSamples.TOP;
    float[] gradients = node.references[node.getFirstPlane() + plane].getGradients();
    features[BIAS] = 1;
    features[INVERSE_STEP] = 8 * inverseStep;
    for (int k = 0; k < 2; k++) {
      int side = firstSide ^ k;
      for (int i = 0; i < ReferenceSamples.GRADIENT_COUNT; i++) {
        features[SIDE_GRADIENTS + SIDE_STRIDE * k + i] =
            gradients[side * ReferenceSamples.GRADIENT_COUNT + i] * inverseStep;
      }
      features[SIDE_ACTIVITIES + SIDE_STRIDE * k] =
          4 * node.context.sideActivities[2 * side] * activityScale;
      features[SIDE_ACTIVITIES + SIDE_STRIDE * k + 1] =
          4 * node.context.sideActivities[2 * side + 1] * activityScale;
    }
    computePredictionFeatures(shape, code.predictions[plane], inverseStep);
    if (node.chroma) {
      computeCrossPlaneFeatures(node, code, plane, activityScale);
    }
    int index = node.shapeModel.getMagnitudeWeightsIndex(code.mode, plane);
    var weights = node.entropyModel.magnitudeWeights().get(index);
    setWeights(shape, weights.getRows(), weights.getRowSums());
  }

  /** Selects a class's {@code weights} with their row {@code sums}, and computes {@link #total}. */
  public void setWeights(BlockShape shape, float[][] weights, float[] sums) {
    weightRows = weights;
    featureCount = ShapeEntropyModel.getFeatureCount(shape);

    total = VectorMath.dotProduct(features, sums, 0, featureCount);
  }

  /** Sets {@code expected[from..to)}. */
  public void predictMagnitudes(float[] expected, int from, int to) {
    VectorMath.clearRange(expected, from, to);
    VectorMath.addWeightedRows(expected, weightRows, features, featureCount, from, to);
  }

  /** Computes the magnitude of the intra prediction, and that of its high frequencies. */
  private void computePredictionFeatures(BlockShape shape, float[] prediction, float inverseStep) {
    float magnitudeSum = 0;
    float detailSum = 0;
    if (shape.skipsDct()) {
      for (int i = shape.width + 1; i < shape.lowFrequencyCount; i += 2) {
        magnitudeSum += Math.abs(prediction[i]);
        float difference = prediction[i] - prediction[i - 1];
        detailSum += Math.abs(difference) + Math.abs(prediction[i] - prediction[i - shape.width]);
      }
    } else {
      int quarter = shape.lowFrequencyCount / 4;
      for (int i = 0; i < quarter; i++) {
        magnitudeSum += Math.abs(prediction[i]);
        detailSum += Math.abs(prediction[quarter + i]) + Math.abs(prediction[2 * (quarter + i)]);
      }
    }
    features[PREDICTION_MAGNITUDE] = magnitudeSum * inverseStep / shape.lowFrequencyCount;
    features[PREDICTION_DETAIL] = detailSum * inverseStep / shape.lowFrequencyCount;
  }

  private void computeCrossPlaneFeatures(
      PartitionNode node, BlockCode code, int plane, float activityScale) {
    int count = plane == 0 ? 0 : code.levelCounts[0];
    float sum = 0;
    for (int i = 0; i < count; i++) {
      sum += 0.5f * Math.abs(code.levels[0][i]);
    }
    features[LUMA_ACTIVITY] = 4 * node.context.lumaActivity * activityScale;
    features[FIRST_CHROMA_MAGNITUDE] = sum / 16;
    features[CFL_ACTIVITY] = 4 * features[LUMA_ACTIVITY] * Math.abs(code.getCflAlpha(node, plane));
    features[CFL_ERROR_ACTIVITY] =
        4
            * features[LUMA_ACTIVITY]
            * Math.abs(code.getCflAlpha(node, plane) - node.context.predictedAlphas[plane]);
  }
}
