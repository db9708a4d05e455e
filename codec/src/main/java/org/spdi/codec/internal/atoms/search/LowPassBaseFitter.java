package org.spdi.codec.internal.atoms.search;

import java.util.Arrays;
import org.spdi.codec.internal.atoms.model.LowPassBase;

/** Fits a base to its grid by coordinate descent. */
public final class LowPassBaseFitter {
  private static final int ITERATION_COUNT = 4;

  private final LowPassBase base;
  private final float[][] basisFunctions;
  private final float[][] dequantizedValues;

  /** Prepares to fit a base that so far adds one mean to each channel of its grid. */
  public LowPassBaseFitter(LowPassBase base, int gridWidth, int gridHeight, float[] means) {
    this.base = base;
    int columnCount = base.getColumnCount();
    basisFunctions = new float[columnCount * base.getRowCount()][gridWidth * gridHeight];
    for (int point = 0; point < gridWidth * gridHeight; point++) {
      int row = point / gridWidth;
      float[] columnWeights = base.computeColumnWeights(point % gridWidth + 0.5);
      float[] rowWeights = base.computeRowWeights(row + 0.5);
      for (int i = 0; i < basisFunctions.length; i++) {
        basisFunctions[i][point] = rowWeights[i / columnCount] * columnWeights[i % columnCount];
      }
    }
    dequantizedValues = new float[means.length][basisFunctions.length];
    for (int channel = 0; channel < means.length; channel++) {
      Arrays.fill(dequantizedValues[channel], means[channel]);
    }
  }

  /**
   * Requantizes {@code channel}, and subtracts the change from {@code residual}, in raster order.
   *
   * @param step the quantizer step of the atoms
   */
  public void refitChannel(int channel, float[] residual, float step) {
    float baseStep = step * LowPassBase.STEP_RATIO;
    int[] samples = base.getSamples(channel);
    // Rounding each sample on its own first keeps a flat picture flat.
    for (int i = 0; i < samples.length; i++) {
      quantizeSample(channel, i, dequantizedValues[channel][i], baseStep, residual);
    }
    for (int iteration = 0; iteration < ITERATION_COUNT; iteration++) {
      for (int i = 0; i < samples.length; i++) {
        float dot = 0;
        float energy = 0;
        for (int point = 0; point < residual.length; point++) {
          dot += basisFunctions[i][point] * residual[point];
          energy += basisFunctions[i][point] * basisFunctions[i][point];
        }
        // A bias of 0.1 step towards the prediction saves more rate than it adds distortion.
        float correction = dot / energy;
        float rateBias =
            0.1f * baseStep * Integer.signum(base.predictSample(channel, i) - samples[i]);
        quantizeSample(
            channel, i, dequantizedValues[channel][i] + correction + rateBias, baseStep, residual);
      }
    }
  }

  private void quantizeSample(
      int channel, int index, float targetValue, float baseStep, float[] residual) {
    int sample =
        Math.max(
            -LowPassBase.MAX_SAMPLE,
            Math.min(LowPassBase.MAX_SAMPLE, Math.round(targetValue / baseStep)));
    float change = sample * baseStep - dequantizedValues[channel][index];
    base.getSamples(channel)[index] = sample;
    dequantizedValues[channel][index] = sample * baseStep;
    for (int point = 0; point < residual.length; point++) {
      residual[point] -= change * basisFunctions[index][point];
    }
  }
}
