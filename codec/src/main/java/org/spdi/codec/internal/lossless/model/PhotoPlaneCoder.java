package org.spdi.codec.internal.lossless.model;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Codes one plane of the photo model, one row at a time. A normalized least-mean-squares (NLMS)
 * filter for each column corrects the tile's linear prediction. Terms that do not depend on the
 * current row are computed first, in vectorizable loops.
 */
final class PhotoPlaneCoder {
  // Indices of the NLMS features: four neighbors minus the linear prediction, then residuals.
  private static final int WEST = 0;
  private static final int NORTH = 1;
  private static final int NORTH_WEST = 2;
  private static final int NORTH_EAST = 3;
  private static final int WEST_RESIDUAL = 4;
  private static final int NORTH_RESIDUAL = 5;
  private static final int PREVIOUS_PLANE_RESIDUAL = 6;

  private static final float LEARNING_RATE = 0.5f;
  private static final float ENERGY_FLOOR = 1.5f;
  private static final float SCALE_ENERGY = 16;
  private static final float LEAK = 127f / 256;
  private static final float HISTORY_GAIN = 0.25f;
  private static final float HISTORY_LEAK = 0.375f;

  /** The weights of neighboring residual magnitudes in the estimate of the residual scale. */
  private record ScaleWeights(
      float floor,
      float west,
      float westWest,
      float north,
      float diagonals,
      float history,
      float previousPlane,
      float previousPlaneAhead,
      float firstPlane) {}

  private static final ScaleWeights FIRST_PLANE_WEIGHTS =
      new ScaleWeights(0.25f, 0.25f, 0.12f, 0.12f, 0.12f, 0.22f, 0, 0, 0);
  private static final ScaleWeights LATER_PLANE_WEIGHTS =
      new ScaleWeights(0.1f, 0.17f, 0.09f, 0.04f, 0.07f, 0.23f, 0.04f, 0.025f, 0.02f);

  /** Entries 0 to 31 map five bits to themselves, and entries 32 to 63 reverse them. */
  private static final byte[] MIRRORED = new byte[64];

  static {
    for (int bits = 0; bits < 32; bits++) {
      MIRRORED[bits] = (byte) bits;
      MIRRORED[32 + bits] = (byte) (Integer.reverse(bits) >>> 27);
    }
  }

  private final LinearPredictor predictor;
  private final ResidualCoder residualCoder;
  private final ScaleWeights scaleWeights;
  private final int maxSample;

  /** Indexed by plane distance: 0 is the current plane. */
  private final RowRingBuffer[] values;

  private final RowRingBuffer[] residuals;

  /** For each (red, green) pair, a bit set of the blue values seen with it, modulo 32. */
  private final int @Nullable [] colorHistory;

  private final float[][] columnWeights;
  private final float[][] features;
  private final float[][] differences;
  private final float[] magnitudeHistory;
  private final float[] linearPrediction;
  private final float[] linearWeight;
  private final float[] correction;
  private final float[] scale;
  private final float[] scratch;

  PhotoPlaneCoder(
      LinearPredictor predictor,
      ResidualCoder residualCoder,
      @Nullable PhotoPlaneCoder previous,
      int width,
      int height,
      int maxSample) {
    this.predictor = predictor;
    this.residualCoder = residualCoder;
    this.maxSample = maxSample;
    int previousCount = previous == null ? 0 : Math.min(2, previous.values.length);
    values = new RowRingBuffer[1 + previousCount];
    residuals = new RowRingBuffer[1 + previousCount];
    values[0] = new RowRingBuffer(width, height, 3);
    residuals[0] = new RowRingBuffer(width, height, 1);
    if (previous != null) {
      System.arraycopy(previous.values, 0, values, 1, previousCount);
      System.arraycopy(previous.residuals, 0, residuals, 1, previousCount);
    }
    scaleWeights = previous == null ? FIRST_PLANE_WEIGHTS : LATER_PLANE_WEIGHTS;
    colorHistory = residualCoder.usesPatterns() ? new int[1 << 16] : null;
    columnWeights = new float[PREVIOUS_PLANE_RESIDUAL + previousCount][width];
    features = new float[columnWeights.length][];
    differences = new float[WEST_RESIDUAL][width];
    magnitudeHistory = new float[width];
    linearPrediction = new float[width];
    linearWeight = new float[width];
    correction = new float[width];
    scale = new float[width];
    scratch = new float[width];
  }

  /**
   * Codes row {@code y}. The encoder reads {@code samples}, and the decoder writes it.
   *
   * @param base subtracted from each sample before prediction
   * @param red plane 0 of the row, which indexes the color history
   * @param knownSamples the screen model's samples, with -1 where masked; null if there are none
   */
  void codeRow(int y, int[] samples, int[] base, int[] red, int @Nullable [] knownSamples) {
    Arrays.fill(correction, 0);
    Arrays.fill(linearWeight, 1);
    Arrays.fill(scale, scaleWeights.floor);
    if (y > 0) {
      predictor.predictRow(values, y, linearPrediction);
      prepareCorrection(y);
      prepareScale(y);
    }
    codeSamples(y, samples, base, red, knownSamples);
    values[0].finishRow(y);
    residuals[0].finishRow(y);
    RowKernels.diffuseRow(magnitudeHistory, HISTORY_LEAK, y, scratch);
    RowKernels.addMagnitudes(magnitudeHistory, HISTORY_GAIN, residuals[0].getRow(0, y), 0, scratch);
    if (y > 0) {
      updateWeights(y);
    }
  }

  /** Records a row that the screen model coded entirely. */
  void skipRow(int y, int[] samples, int[] base) {
    float[] row = values[0].getRow(0, y);
    for (int x = 0; x < row.length; x++) {
      row[x] = samples[x] - base[x];
    }
    Arrays.fill(residuals[0].getRow(0, y), 0);
    values[0].finishRow(y);
    residuals[0].finishRow(y);
  }

  private void prepareCorrection(int y) {
    features[NORTH] = values[0].getRow(0, y - 1);
    features[NORTH_WEST] = values[0].getRow(-1, y - 1);
    features[NORTH_EAST] = values[0].getRow(1, y - 1);
    features[NORTH_RESIDUAL] = residuals[0].getRow(0, y - 1);
    for (int distance = 1; distance < residuals.length; distance++) {
      features[PREVIOUS_PLANE_RESIDUAL + distance - 1] = residuals[distance].getRow(0, y);
    }
    for (int feature = 0; feature < features.length; feature++) {
      if (feature < WEST_RESIDUAL) {
        RowKernels.subtractRows(linearWeight, linearWeight, columnWeights[feature]);
      }
      if (feature != WEST && feature != WEST_RESIDUAL) {
        RowKernels.addProduct(correction, columnWeights[feature], features[feature]);
      }
    }
  }

  private void prepareScale(int y) {
    ScaleWeights w = scaleWeights;
    RowRingBuffer current = residuals[0];
    RowKernels.addMagnitudes(scale, w.north, current.getRow(0, y - 1), w.history, magnitudeHistory);
    RowKernels.addMagnitudes(
        scale, w.diagonals, current.getRow(-1, y - 1), w.diagonals, current.getRow(1, y - 1));
    if (residuals.length > 1) {
      RowRingBuffer previous = residuals[1];
      RowRingBuffer first = residuals[residuals.length - 1];
      RowKernels.addMagnitudes(
          scale, w.previousPlane, previous.getRow(0, y), w.firstPlane, first.getRow(0, y));
      RowKernels.addMagnitudes(
          scale,
          w.previousPlaneAhead,
          previous.getRow(1, y),
          w.previousPlaneAhead,
          previous.getRow(0, y + 1));
    }
  }

  private void codeSamples(
      int y, int[] samples, int[] base, int[] red, int @Nullable [] knownSamples) {
    float[] valueRow = values[0].getRow(0, y);
    float[] residualRow = residuals[0].getRow(0, y);
    float[] westWeights = columnWeights[WEST];
    float[] residualWeights = columnWeights[WEST_RESIDUAL];
    int[] history = colorHistory;
    int max = maxSample;
    boolean isFirstRow = y == 0;
    float westTap = isFirstRow ? 1 : predictor.getWeight(LinearPredictor.WEST);
    float westWestTap = isFirstRow ? 0 : predictor.getWeight(LinearPredictor.WEST_WEST);
    float westScale = isFirstRow ? 0.5f : scaleWeights.west;
    float westWestScale = isFirstRow ? 0.5f : scaleWeights.westWest;
    float west = isFirstRow ? 0 : values[0].getRow(0, y - 1)[0];
    float westWest = west;
    float westResidual = isFirstRow ? 0 : residuals[0].getRow(0, y - 1)[0];
    float westWestResidual = westResidual;
    for (int x = 0; x < samples.length; x++) {
      float linear = linearPrediction[x] + westWestTap * westWest + westTap * west;
      float prediction =
          correction[x]
              + westWeights[x] * west
              + residualWeights[x] * westResidual
              + linearWeight[x] * linear;
      float expected =
          scale[x]
              + westWestScale * Math.abs(westWestResidual)
              + westScale * Math.abs(westResidual);
      linearPrediction[x] = linear;
      scale[x] = expected;

      int offset = base[x];
      int quarters = (int) (4 * prediction + (4 * offset + 2));
      int nearest = quarters >> 2;
      // -1 if the prediction was rounded up, so that the more probable sign is ordered first.
      int mirror = ((quarters & 2) - 2) >> 1;
      int phase = (quarters ^ mirror) & 1;
      if (nearest <= 0) {
        nearest = 0;
        mirror = 0;
        phase = ResidualCoder.PHASE_AT_ZERO;
        prediction = -offset;
      } else if (nearest >= max) {
        nearest = max;
        mirror = -1;
        phase = ResidualCoder.PHASE_AT_MAX;
        prediction = max - offset;
      }

      int sample;
      if (knownSamples != null && knownSamples[x] >= 0) {
        sample = knownSamples[x];
      } else {
        int context = ResidualCoder.getContext(expected, phase);
        int color = ((red[x] - offset) & 0xff) << 8 | offset;
        if (history != null && context < ResidualCoder.LOW_SCALE_CONTEXTS) {
          int pattern = Integer.rotateRight(history[color], nearest - 2) & 31;
          context = ResidualCoder.applyPattern(context, MIRRORED[pattern | (mirror & 32)]);
        }
        int zigzag =
            residualCoder.codeResidual(
                context, ResidualCoder.encodeZigzag(((samples[x] - nearest) ^ mirror) - mirror));
        sample = nearest + ((ResidualCoder.decodeZigzag(zigzag) ^ mirror) - mirror);
        if (sample < 0 || sample > max) {
          sample = nearest;
        }
        if (history != null) {
          history[color] |= 1 << sample;
        }
      }
      samples[x] = sample;
      westWest = west;
      west = sample - offset;
      westWestResidual = westResidual;
      westResidual = west - prediction;
      valueRow[x] = west;
      residualRow[x] = westResidual;
    }
  }

  /** Applies an NLMS update in each column, and averages the weights with an adjacent column. */
  private void updateWeights(int y) {
    features[WEST] = values[0].getRow(-1, y);
    features[WEST_RESIDUAL] = residuals[0].getRow(-1, y);
    float[] gain = correction;
    RowKernels.computeScaledSquares(gain, ENERGY_FLOOR, SCALE_ENERGY, scale);
    for (int feature = 0; feature < features.length; feature++) {
      if (feature < WEST_RESIDUAL) {
        RowKernels.subtractRows(differences[feature], features[feature], linearPrediction);
        features[feature] = differences[feature];
      }
      RowKernels.addProduct(gain, features[feature], features[feature]);
    }
    RowKernels.divideInto(gain, LEARNING_RATE, residuals[0].getRow(0, y));
    for (int feature = 0; feature < features.length; feature++) {
      RowKernels.addProduct(columnWeights[feature], gain, features[feature]);
      RowKernels.diffuseRow(columnWeights[feature], LEAK, y, scratch);
    }
  }
}
