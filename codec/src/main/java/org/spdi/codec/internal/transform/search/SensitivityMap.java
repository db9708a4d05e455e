package org.spdi.codec.internal.transform.search;

import org.spdi.codec.internal.transform.block.PartitionNode;
import org.spdi.codec.internal.transform.block.TileBuffer;
import org.spdi.codec.internal.transform.model.FastMath;

/** How visible an error is in each 4x4 patch of a tile: the model of visual masking. */
final class SensitivityMap {
  private static final int PATCH_LOG = 2;
  private static final int PATCH_SIDE = 1 << PATCH_LOG;

  /** Exponents of the ideal luma step in statistics of the 3x3 patches around a patch. */
  private static final float MIN_VARIANCE_POWER = 0.035f;

  private static final float MEAN_VARIANCE_POWER = 0.042f;
  private static final float BRIGHTNESS_POWER = 0.09f;

  /** The exponent of the ideal chroma step in luma's variance. */
  private static final float CHROMA_ACTIVITY_POWER = 0.1f;

  /** The log2 step offset at black. It falls linearly to 0 at {@link #DARK_LIMIT}. */
  private static final float BLACK_OFFSET = 0.22f;

  private static final float DARK_LIMIT = 64;

  /** For luma and chroma, the weight of squared error: 1 where the picture's step is ideal. */
  private final float[][] weights;

  /** The estimated number of nonzero levels in 64 pixels around each patch. */
  private final float[] levelCounts;

  private final TileBuffer source;
  private final float step;
  private final VisualParameters parameters;
  private final int stride;
  private final float[] means;
  private final float[] variances;
  private int columnCount;
  private int rowCount;

  SensitivityMap(TileBuffer source, float step, VisualParameters parameters) {
    this.source = source;
    this.step = step;
    this.parameters = parameters;
    stride = TileBuffer.alignToSuperblock(source.width) >> PATCH_LOG;
    int patchCount = stride * (TileBuffer.alignToSuperblock(source.height) >> PATCH_LOG);
    weights = new float[2][patchCount];
    levelCounts = new float[patchCount];
    means = new float[patchCount];
    variances = new float[patchCount];
  }

  /** Analyzes the tile that the source buffer holds. */
  void analyzeTile() {
    columnCount = TileBuffer.alignToSuperblock(source.width) >> PATCH_LOG;
    rowCount = TileBuffer.alignToSuperblock(source.height) >> PATCH_LOG;
    for (int row = 0; row < rowCount; row++) {
      for (int column = 0; column < columnCount; column++) {
        measurePatch(column, row);
      }
    }
    for (int row = 0; row < rowCount; row++) {
      for (int column = 0; column < columnCount; column++) {
        computeWeights(column, row);
      }
    }
  }

  /** Returns the mean error weight of a block, for its own plane type. */
  float getMeanWeight(PartitionNode node) {
    return computeBlockMean(weights[node.getFirstPlane()], node);
  }

  /** Estimates the number of nonzero levels of a luma block. */
  float estimateLevelCount(PartitionNode node) {
    return computeBlockMean(levelCounts, node) * node.shape.area / 64;
  }

  private void measurePatch(int column, int row) {
    float[] pixels = source.planes[0];
    int start = source.getPixelIndex(column << PATCH_LOG, row << PATCH_LOG);
    float first = pixels[start];
    float sum = 0;
    float squareSum = 0;
    for (int y = 0; y < PATCH_SIDE; y++, start += source.stride) {
      for (int i = start; i < start + PATCH_SIDE; i += 2) {
        float a = pixels[i] - first;
        float b = pixels[i + 1] - first;
        sum += a + b;
        squareSum += a * a + b * b;
      }
    }
    float mean = sum / (PATCH_SIDE * PATCH_SIDE);
    variances[row * stride + column] =
        Math.abs(squareSum / (PATCH_SIDE * PATCH_SIDE) - mean * mean);
    means[row * stride + column] = first + mean;
  }

  private void computeWeights(int column, int row) {
    int patch = row * stride + column;
    float varianceSum = 0;
    // Non-negative floats order as their bits do, and an integer minimum needs no branch.
    int minVarianceBits = Integer.MAX_VALUE;
    int left = Math.max(column - 1, 0);
    int right = Math.min(column + 1, columnCount - 1);
    for (int dy = -1; dy <= 1; dy++) {
      int start = FastMath.clamp(row + dy, 0, rowCount - 1) * stride;
      float a = variances[start + left];
      float b = variances[start + column];
      float c = variances[start + right];
      varianceSum += a + b + c;
      minVarianceBits =
          Math.min(
              Math.min(minVarianceBits, Float.floatToRawIntBits(a)),
              Math.min(Float.floatToRawIntBits(b), Float.floatToRawIntBits(c)));
    }
    float meanVariance = varianceSum * (1f / 9);
    float contrast = computeContrast(column, row);
    float activity = meanVariance + 0.5f * contrast;
    // Luma is the gray level less 128, times the square root of 3.
    float brightness = Math.abs(means[patch] * 0.57735f + 128);
    float logBrightness = computeLogRatio(brightness, 60, 110);
    float logSaturation = computeLogRatio(getSaturation(column, row), 20, 20);
    float darkOffset = brightness < DARK_LIMIT ? BLACK_OFFSET * (1 - brightness / DARK_LIMIT) : 0;
    // The minimum variance keeps the weight high beside an edge.
    float lumaOffset =
        MIN_VARIANCE_POWER * computeLogRatio(Float.intBitsToFloat(minVarianceBits), 8, 16)
            + MEAN_VARIANCE_POWER * computeLogRatio(meanVariance, 16, 112)
            + parameters.contrastPower * computeLogRatio(contrast, 60, 240)
            + parameters.lumaSaturationPower * logSaturation
            + BRIGHTNESS_POWER * logBrightness
            + darkOffset;
    float chromaOffset =
        CHROMA_ACTIVITY_POWER * computeLogRatio(activity, 32, 168)
            + parameters.chromaSaturationPower * logSaturation
            + parameters.chromaBrightnessPower * logBrightness
            + darkOffset;
    weights[0][patch] = FastMath.exp2(-2 * lumaOffset);
    weights[1][patch] = FastMath.exp2(-2 * chromaOffset);
    float weightedActivity = activity * weights[0][patch];
    levelCounts[patch] = 1 + 16 * weightedActivity / (weightedActivity + 4 * step * step);
  }

  /** Returns the variance of the means of the 3x3 patches around one. */
  private float computeContrast(int column, int row) {
    float center = means[row * stride + column];
    int left = Math.max(column - 1, 0);
    int right = Math.min(column + 1, columnCount - 1);
    float sum = 0;
    float squareSum = 0;
    for (int dy = -1; dy <= 1; dy++) {
      int start = FastMath.clamp(row + dy, 0, rowCount - 1) * stride;
      float a = means[start + left] - center;
      float b = means[start + column] - center;
      float c = means[start + right] - center;
      sum += a + b + c;
      squareSum += a * a + b * b + c * c;
    }
    return Math.abs(squareSum * (1f / 9) - sum * sum * (1f / 81));
  }

  private float getSaturation(int column, int row) {
    if (source.planes.length == 1) {
      return 0;
    }
    int index = source.getPixelIndex((column << PATCH_LOG) + 1, (row << PATCH_LOG) + 1);
    return Math.abs(source.planes[1][index]) + Math.abs(source.planes[2][index]);
  }

  /**
   * Returns log2 of a statistic relative to its typical value, with {@code floor} added to both.
   */
  private static float computeLogRatio(float value, float floor, float typical) {
    return FastMath.log2((value + floor) * (1 / (typical + floor)));
  }

  private float computeBlockMean(float[] values, PartitionNode node) {
    int width = node.width >> PATCH_LOG;
    int height = node.height >> PATCH_LOG;
    int start = (node.y >> PATCH_LOG) * stride + (node.x >> PATCH_LOG);
    float sum = 0;
    for (int y = 0; y < height; y++, start += stride) {
      for (int x = 0; x < width; x++) {
        sum += values[start + x];
      }
    }
    return sum / (width * height);
  }
}
