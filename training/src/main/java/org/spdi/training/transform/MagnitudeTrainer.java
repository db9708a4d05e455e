package org.spdi.training.transform;

import java.util.Arrays;
import java.util.List;
import org.spdi.codec.internal.transform.model.BlockShape;
import org.spdi.codec.internal.transform.model.QuantizedMatrix;
import org.spdi.codec.internal.transform.model.ShapeEntropyModel;
import org.spdi.codec.internal.transform.model.VectorMath;
import org.spdi.codec.internal.transform.search.LevelContexts;
import org.spdi.codec.internal.transform.syntax.MagnitudePredictor;
import org.spdi.training.transform.CropSamples.LevelSample;

/**
 * Fits the weights of one shape's magnitude predictors. Multiplicative updates increase a geometric
 * likelihood, and keep every weight positive.
 */
final class MagnitudeTrainer {
  private static final int ITERATION_COUNT = 4;

  /** The weight, in planes, of the prior that is pooled over all classes. */
  private static final float POOLED_PRIOR_COUNT = 200;

  /** A multiplicative update cannot change a weight of 0. */
  private static final float MIN_WEIGHT = 1e-7f;

  /** Smaller weights are stored as 0, which compresses better and does not increase the rate. */
  private static final float MIN_STORED_WEIGHT = 2e-5f;

  private final BlockShape shape;
  private final int featureCount;
  private final boolean usesPooledPrior;

  /** The feedback matrix, followed by the feature weights of each class and plane. */
  private final WeightMatrix[] matrices;

  private final MagnitudePredictor magnitudePredictor = new MagnitudePredictor();
  private final LevelContexts contexts = new LevelContexts();
  private final float[] magnitudes = new float[BlockShape.MAX_COEFFICIENTS];
  private final float[] numerators = new float[BlockShape.MAX_COEFFICIENTS];
  private final float[] denominators = new float[BlockShape.MAX_COEFFICIENTS];

  /** A weight matrix, with the numerators and denominators of its multiplicative update. */
  private static final class WeightMatrix {
    final float[][] weights;
    final float[][] previousWeights;
    final float[][] numerators;
    final float[][] denominators;
    final float[] rowSums;

    /** For each row, the number of planes that used it in this epoch. */
    final float[] counts;

    /** The decayed counts of earlier epochs. */
    final float[] previousCounts;

    WeightMatrix(QuantizedMatrix initial, float priorWeight) {
      weights = initial.copyRows();
      previousWeights = initial.copyRows();
      numerators = new float[initial.getHeight()][initial.getWidth()];
      denominators = new float[initial.getHeight()][initial.getWidth()];
      rowSums = initial.getRowSums().clone();
      counts = new float[initial.getHeight()];
      previousCounts = new float[initial.getHeight()];
      Arrays.fill(previousCounts, priorWeight);
    }

    void accumulateRow(
        int row, float factor, float[] numeratorTerms, float[] denominatorTerms, int from) {
      VectorMath.addScaled(numerators[row], numeratorTerms, factor, from, numerators[row].length);
      VectorMath.addScaled(
          denominators[row], denominatorTerms, factor, from, denominators[row].length);
      counts[row]++;
    }
  }

  /** Gives each matrix of {@code initial} the weight of {@code priorWeight} planes. */
  MagnitudeTrainer(BlockShape shape, ShapeEntropyModel initial, float priorWeight) {
    this.shape = shape;
    featureCount = ShapeEntropyModel.getFeatureCount(shape);
    usesPooledPrior = priorWeight == 0;
    matrices = new WeightMatrix[1 + initial.magnitudeWeights().size()];
    Arrays.setAll(
        matrices,
        i ->
            new WeightMatrix(
                i == 0 ? initial.feedback() : initial.magnitudeWeights().get(i - 1), priorWeight));
  }

  /** Refits the weights. The counts of earlier epochs decay by the factor {@code retention}. */
  void trainWeights(List<LevelSample> samples, float retention) {
    for (int iteration = 0; iteration < ITERATION_COUNT; iteration++) {
      for (WeightMatrix matrix : matrices) {
        Arrays.fill(matrix.counts, 0);
        for (int row = 0; row < matrix.weights.length; row++) {
          Arrays.fill(matrix.numerators[row], 0);
          Arrays.fill(matrix.denominators[row], 0);
        }
      }
      samples.forEach(this::accumulateGradients);
      updateWeights(matrices[0], matrices[0].previousWeights);
      for (int plane = 0; plane < shape.getPlaneCount(); plane++) {
        float[][] pooled = computePooledWeights(plane);
        for (int i = 1 + plane; i < matrices.length; i += shape.getPlaneCount()) {
          updateWeights(matrices[i], usesPooledPrior ? pooled : matrices[i].previousWeights);
        }
      }
    }
    for (WeightMatrix matrix : matrices) {
      blendWithHistory(matrix, retention);
    }
  }

  /** Returns the contexts of a sample's levels. The next call overwrites them. */
  LevelContexts computeContexts(LevelSample sample, int count) {
    System.arraycopy(sample.features(), 0, magnitudePredictor.features, 0, featureCount);
    int[] levels = sample.levels();
    for (int i = 0; i < count; i++) {
      magnitudes[i] = i < levels.length ? 0.5f * Math.abs(levels[i]) : 0;
    }
    WeightMatrix matrix = matrices[1 + sample.predictorIndex()];
    magnitudePredictor.setWeights(shape, matrix.weights, matrix.rowSums);
    contexts.computeContexts(
        magnitudePredictor, matrices[0].weights, matrices[0].rowSums, magnitudes, count);
    return contexts;
  }

  QuantizedMatrix getFeedbackWeights() {
    return quantizeWeights(matrices[0]);
  }

  List<QuantizedMatrix> getFeatureWeights() {
    return Arrays.stream(matrices).skip(1).map(MagnitudeTrainer::quantizeWeights).toList();
  }

  private void accumulateGradients(LevelSample sample) {
    float[] expected = computeContexts(sample, shape.coefficientCount).expectedMagnitudes;
    for (int i = 0; i < shape.coefficientCount; i++) {
      denominators[i] = 1 / (1 + expected[i]);
      numerators[i] = denominators[i] * magnitudes[i] / (expected[i] + 1e-4f);
    }
    for (int j = 0; j < sample.levels().length; j++) {
      if (magnitudes[j] > 0) {
        matrices[0].accumulateRow(j, magnitudes[j], numerators, denominators, j + 1);
      }
    }
    WeightMatrix matrix = matrices[1 + sample.predictorIndex()];
    for (int feature = 0; feature < featureCount; feature++) {
      matrix.accumulateRow(feature, sample.features()[feature], numerators, denominators, 0);
    }
  }

  private float[][] computePooledWeights(int plane) {
    float[][] pooled = new float[matrices[1].weights.length][shape.coefficientCount];
    for (int row = 0; row < pooled.length; row++) {
      for (int i = 0; i < shape.coefficientCount; i++) {
        float numerator = MIN_WEIGHT * matrices[1 + plane].weights[row][i];
        float denominator = MIN_WEIGHT;
        for (int k = 1 + plane; k < matrices.length; k += shape.getPlaneCount()) {
          numerator += matrices[k].weights[row][i] * matrices[k].numerators[row][i];
          denominator += matrices[k].denominators[row][i];
        }
        pooled[row][i] = numerator / denominator;
      }
    }
    return pooled;
  }

  private static void updateWeights(WeightMatrix matrix, float[][] prior) {
    for (int row = 0; row < matrix.weights.length; row++) {
      float[] weights = matrix.weights[row];
      float fraction = matrix.counts[row] / (matrix.counts[row] + POOLED_PRIOR_COUNT);
      matrix.rowSums[row] = 0;
      for (int i = 0; i < weights.length; i++) {
        float denominator = matrix.denominators[row][i];
        if (denominator > 0) {
          float updated =
              Math.max(weights[i], MIN_WEIGHT)
                  * Math.min(matrix.numerators[row][i] / denominator, 16);
          weights[i] = fraction * updated + (1 - fraction) * prior[row][i];
        }
        matrix.rowSums[row] += weights[i];
      }
    }
  }

  private static void blendWithHistory(WeightMatrix matrix, float retention) {
    for (int row = 0; row < matrix.weights.length; row++) {
      float[] weights = matrix.weights[row];
      float fraction =
          matrix.counts[row] / (matrix.counts[row] + matrix.previousCounts[row] + MIN_WEIGHT);
      matrix.previousCounts[row] = retention * (matrix.previousCounts[row] + matrix.counts[row]);
      matrix.rowSums[row] = 0;
      for (int i = 0; i < weights.length; i++) {
        weights[i] = fraction * weights[i] + (1 - fraction) * matrix.previousWeights[row][i];
        matrix.previousWeights[row][i] = weights[i];
        matrix.rowSums[row] += weights[i];
      }
    }
  }

  private static QuantizedMatrix quantizeWeights(WeightMatrix matrix) {
    float[][] rows = new float[matrix.weights.length][];
    for (int row = 0; row < rows.length; row++) {
      rows[row] = matrix.weights[row].clone();
      for (int i = 0; i < rows[row].length; i++) {
        rows[row][i] = rows[row][i] < MIN_STORED_WEIGHT ? 0 : rows[row][i];
      }
    }
    return QuantizedMatrix.quantizePositive(rows, 4);
  }
}
