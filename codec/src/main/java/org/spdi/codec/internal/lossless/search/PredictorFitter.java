package org.spdi.codec.internal.lossless.search;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.spdi.codec.internal.lossless.model.LinearPredictor;
import org.spdi.codec.internal.lossless.model.PhotoModel;
import org.spdi.codec.internal.lossless.model.RowKernels;
import org.spdi.codec.internal.lossless.reconstruction.PackedPixels;

/** Fits predictor weights by iteratively reweighted least squares on a subset of the pixels. */
final class PredictorFitter {
  /**
   * The parameters of a fit.
   *
   * @param sampleCount the approximate number of pixels sampled
   * @param iterationCount the number of reweighted fits on all samples
   * @param errorFloor added to a sample's error in its weight
   */
  record FitSettings(int sampleCount, int iterationCount, float errorFloor) {
    static final FitSettings DEFAULT = new FitSettings(12_000, 1, 2);
  }

  private static final int MARGIN = 3;
  private static final int BATCH_SIZE = 4;

  private final SourcePlanes planes;
  private final FitSettings settings;
  private final int[] positions;

  /** Samples pixels whose taps are inside the tile; with {@code knownPixels}, only masked ones. */
  PredictorFitter(SourcePlanes planes, @Nullable PackedPixels knownPixels, FitSettings settings) {
    this.planes = planes;
    this.settings = settings;
    int innerWidth = Math.max(0, planes.width - 2 * MARGIN);
    int innerArea = innerWidth * Math.max(0, planes.height - MARGIN - 1);
    int step =
        Math.max(
            1,
            (knownPixels == null ? innerArea : knownPixels.countMasked()) / settings.sampleCount);
    int[] found = new int[innerArea / step];
    int count = 0;
    int random = 1;
    for (int i = 0; i < found.length; i++) {
      random = random * 1664525 + 1013904223;
      int index = i * step + (random >>> 8) % step;
      int x = MARGIN + index % innerWidth;
      int y = MARGIN + index / innerWidth;
      if (knownPixels == null
          || knownPixels.values[knownPixels.getRowOffset(y) + x] == PackedPixels.MASKED) {
        found[count++] = y * planes.width + x;
      }
    }
    positions = Arrays.copyOf(found, count);
  }

  /** Returns the quantized weights of the plane at {@code codingIndex}. */
  private int[] fitWeights(int codingIndex) {
    int tapCount = LinearPredictor.getTapCount(codingIndex);
    float[][] samples = gatherSamples(codingIndex, tapCount);
    float[] weights = new float[tapCount];
    // A first fit on a quarter of the samples provides the errors for reweighting.
    solveEquations(buildNormalEquations(samples, weights, 4), weights);
    for (int i = 0; i < settings.iterationCount; i++) {
      solveEquations(buildNormalEquations(samples, weights, 1), weights);
    }
    int[] quantizedWeights = new int[tapCount];
    for (int tap = 0; tap < tapCount; tap++) {
      int weight = Math.round(weights[tap] * LinearPredictor.UNIT);
      quantizedWeights[tap] =
          Math.max(-LinearPredictor.MAX_WEIGHT, Math.min(LinearPredictor.MAX_WEIGHT, weight));
    }
    return quantizedWeights;
  }

  /** Returns, for each sample, its taps minus their anchors, followed by the target value. */
  private float[][] gatherSamples(int codingIndex, int tapCount) {
    char[][] tapPlanes = new char[tapCount + 1][];
    int[] baseMask = new int[tapCount + 1];
    int[] offsets = new int[tapCount + 1];
    int[] anchors = new int[tapCount + 1];
    for (int tap = 0; tap <= tapCount; tap++) {
      int from =
          tap == tapCount ? codingIndex : codingIndex - LinearPredictor.getPlaneDistance(tap);
      tapPlanes[tap] = planes.samples[PhotoModel.getPlaneIndex(from, planes.getPlaneCount())];
      baseMask[tap] = PhotoModel.hasBase(from) ? -1 : 0;
      offsets[tap] =
          tap == tapCount
              ? 0
              : LinearPredictor.getDy(tap) * planes.width + LinearPredictor.getDx(tap);
      anchors[tap] = tap == tapCount ? LinearPredictor.NORTH : LinearPredictor.getAnchorTap(tap);
    }
    char[] base = planes.samples[PhotoModel.getPlaneIndex(0, planes.getPlaneCount())];
    float[][] samples = new float[positions.length][tapCount + 1];
    int[] values = new int[tapCount + 1];
    for (int s = 0; s < samples.length; s++) {
      for (int tap = 0; tap <= tapCount; tap++) {
        int position = positions[s] + offsets[tap];
        values[tap] = tapPlanes[tap][position] - (base[position] & baseMask[tap]);
      }
      for (int tap = 0; tap <= tapCount; tap++) {
        samples[s][tap] = values[tap] - values[anchors[tap]];
      }
    }
    return samples;
  }

  /** Returns the weighted covariance matrix of the samples, including the target. */
  private float[][] buildNormalEquations(float[][] samples, float[] weights, int step) {
    int size = weights.length + 1;
    float[][] products = new float[size][size];
    float[][] batch = new float[BATCH_SIZE][size];
    float[] factors = new float[BATCH_SIZE];
    for (int s = 0; s + BATCH_SIZE * step <= samples.length; s += BATCH_SIZE * step) {
      for (int b = 0; b < BATCH_SIZE; b++) {
        weightSample(samples[s + b * step], weights, batch[b]);
      }
      for (int i = 0; i < size; i++) {
        for (int b = 0; b < BATCH_SIZE; b++) {
          factors[b] = batch[b][i];
        }
        RowKernels.addWeighted(products[i], batch, factors, 0);
      }
    }
    return products;
  }

  /** Weights a sample by its inverse error, so that least squares approximates minimum rate. */
  private void weightSample(float[] sample, float[] weights, float[] weighted) {
    float error = sample[weights.length];
    for (int tap = 0; tap < weights.length; tap++) {
      error -= weights[tap] * sample[tap];
    }
    float activity = 1 + Math.abs(sample[LinearPredictor.WEST] - sample[3]);
    activity += Math.abs(sample[3]) + Math.abs(sample[4]) + Math.abs(sample[5]);
    float scale = 1 / (float) Math.sqrt(activity * (settings.errorFloor + Math.abs(error)));
    for (int i = 0; i < sample.length; i++) {
      weighted[i] = scale * sample[i];
    }
  }

  /** Solves the normal equations by Gaussian elimination, with ridge regularization. */
  private static void solveEquations(float[][] products, float[] weights) {
    int size = weights.length;
    double[][] rows = new double[size][size + 1];
    for (int i = 0; i < size; i++) {
      for (int j = 0; j <= size; j++) {
        rows[i][j] = products[Math.max(i, j)][Math.min(i, j)];
      }
      rows[i][i] += 1 + 1e-4 * rows[i][i];
    }
    for (int i = 0; i < size; i++) {
      for (int j = i + 1; j < size; j++) {
        double factor = rows[j][i] / rows[i][i];
        for (int k = i; k <= size; k++) {
          rows[j][k] -= factor * rows[i][k];
        }
      }
    }
    for (int i = size - 1; i >= 0; i--) {
      double remainder = rows[i][size];
      for (int j = i + 1; j < size; j++) {
        remainder -= rows[i][j] * weights[j];
      }
      weights[i] = (float) (remainder / rows[i][i]);
    }
  }

  /** Returns the quantized predictor weights of each plane, in coding order. */
  int[][] fitAllPlanes() {
    int[][] weights = new int[planes.getPlaneCount()][];
    for (int codingIndex = 0; codingIndex < weights.length; codingIndex++) {
      weights[codingIndex] = fitWeights(codingIndex);
    }
    return weights;
  }
}
