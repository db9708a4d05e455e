package org.spdi.codec.internal.atoms.model;

/**
 * The low-pass base: quantized samples spread evenly over the top level's grid, one for every two
 * grid points on each axis, and interpolated with normalized Gaussian weights.
 */
public final class LowPassBase {
  /** The largest magnitude of a sample. */
  public static final int MAX_SAMPLE = (1 << 22) - 1;

  /** The base's quantizer step divided by that of the atoms. */
  public static final float STEP_RATIO = 0.7f;

  private final int gridWidth;
  private final int gridHeight;
  private final int[][] samples;

  /** Makes a base of zeros for a grid. */
  public LowPassBase(int gridWidth, int gridHeight, int channelCount) {
    this.gridWidth = gridWidth;
    this.gridHeight = gridHeight;
    samples = new int[channelCount][getColumnCount() * getRowCount()];
  }

  public int getColumnCount() {
    return (gridWidth + 1) / 2;
  }

  public int getRowCount() {
    return (gridHeight + 1) / 2;
  }

  /** Returns the live sample array of {@code channel}, in raster order. */
  public int[] getSamples(int channel) {
    return samples[channel];
  }

  /** Predicts a sample from the one to its left and the one above it. */
  public int predictSample(int channel, int index) {
    int[] channelSamples = samples[channel];
    int columnCount = getColumnCount();
    if (index < columnCount) {
      return index == 0 ? 0 : channelSamples[index - 1];
    }
    int above = channelSamples[index - columnCount];
    return index % columnCount == 0 ? above : (above + channelSamples[index - 1]) >> 1;
  }

  /** Returns the weight of each column at a distance from the grid's left edge, in grid points. */
  public float[] computeColumnWeights(double x) {
    return computeWeights(x, gridWidth, getColumnCount());
  }

  /** Returns the weight of each row at a distance from the grid's top edge, in grid points. */
  public float[] computeRowWeights(double y) {
    return computeWeights(y, gridHeight, getRowCount());
  }

  /** Interpolates {@code channel} with separable weights, in quantizer steps. */
  public float interpolateValue(int channel, float[] columnWeights, float[] rowWeights) {
    float sum = 0;
    int index = 0;
    for (float rowWeight : rowWeights) {
      for (float columnWeight : columnWeights) {
        sum += rowWeight * columnWeight * (float) samples[channel][index++];
      }
    }
    return sum;
  }

  private static float[] computeWeights(double position, int pointCount, int sampleCount) {
    float samplePosition =
        (float) (Math.min(position, pointCount) * sampleCount / pointCount - 0.5);
    float[] weights = new float[sampleCount];
    float sum = 0;
    for (int i = 0; i < sampleCount; i++) {
      float distance = samplePosition - i;
      weights[i] = GaussianTable.evaluateGaussian(2 * distance * distance);
      sum += weights[i];
    }
    for (int i = 0; i < sampleCount; i++) {
      weights[i] /= sum;
    }
    return weights;
  }
}
