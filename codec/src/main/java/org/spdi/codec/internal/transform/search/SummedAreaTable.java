package org.spdi.codec.internal.transform.search;

import org.spdi.codec.internal.transform.block.PartitionNode;
import org.spdi.codec.internal.transform.block.TileBuffer;
import org.spdi.codec.internal.transform.model.BlockShape;

/**
 * The summed-area table of a superblock's source gradients and samples. Coordinates are in units of
 * 2x2 pixels for luma, and 4x4 for chroma.
 */
final class SummedAreaTable {
  // The channels: three terms of the structure tensor, and the moments of the units' means.
  static final int COSINE = 0;
  static final int SINE = 1;
  static final int ENERGY = 2;
  static final int SUM = 3;
  static final int SECOND_SUM = 4;
  static final int SQUARE_SUM = 5;
  private static final int CHANNEL_COUNT = 6;

  private static final int ROW_STRIDE = (BlockShape.MAX_SIDE / 2 + 1) * CHANNEL_COUNT;

  private final TileBuffer source;

  private final double[] summedAreas = new double[(BlockShape.MAX_SIDE / 2 + 1) * ROW_STRIDE];
  private int unitLog;

  SummedAreaTable(TileBuffer source) {
    this.source = source;
  }

  void analyzeSuperblock(PartitionNode node) {
    unitLog = node.chroma ? 2 : 1;
    int unitsPerRow = BlockShape.MAX_SIDE >> unitLog;
    for (int row = 0; row < unitsPerRow; row++) {
      int pixelIndex = source.getPixelIndex(node.x, node.y + (row << unitLog));
      if (node.chroma) {
        accumulateChromaRow(pixelIndex, (row + 1) * ROW_STRIDE, unitsPerRow);
      } else {
        accumulateLumaRow(pixelIndex, (row + 1) * ROW_STRIDE, unitsPerRow);
      }
    }
  }

  /** Returns log2 of a unit's side in the current superblock. */
  int getUnitLog() {
    return unitLog;
  }

  /** Returns the sum of a channel over a rectangle of units. */
  double sumBox(int channel, int x, int y, int width, int height) {
    int corner = y * ROW_STRIDE + x * CHANNEL_COUNT + channel;
    int below = corner + height * ROW_STRIDE;
    int right = width * CHANNEL_COUNT;
    return summedAreas[below + right]
        - summedAreas[below]
        - summedAreas[corner + right]
        + summedAreas[corner];
  }

  /**
   * Sums the gradients along both diagonals, at the center and the top-left corner of each unit.
   */
  private void accumulateLumaRow(int pixelIndex, int tableIndex, int count) {
    float[] pixels = source.planes[0];
    int stride = source.stride;
    double cosine = 0;
    double sine = 0;
    double energy = 0;
    double sum = 0;
    double squareSum = 0;
    for (int i = 0; i < count; i++, pixelIndex += 2) {
      float p = pixels[pixelIndex];
      float q = pixels[pixelIndex + 1];
      float r = pixels[pixelIndex + stride];
      float s = pixels[pixelIndex + stride + 1];
      float a = s - p;
      float b = q - r;
      float c = p - pixels[pixelIndex - stride - 1];
      float d = pixels[pixelIndex - stride] - pixels[pixelIndex - 1];
      float diagonal = a * a + c * c;
      float antidiagonal = b * b + d * d;
      float mean = 0.25f * ((p + q) + (r + s));
      cosine += a * b + c * d;
      sine += diagonal - antidiagonal;
      energy += diagonal + antidiagonal;
      sum += mean;
      squareSum += (double) mean * mean;
      tableIndex += CHANNEL_COUNT;
      storeSums(tableIndex, cosine, sine, energy, sum, 0, squareSum);
    }
  }

  private void accumulateChromaRow(int pixelIndex, int tableIndex, int count) {
    float[] firstPlane = source.planes[1];
    float[] secondPlane = source.planes[2];
    int lastRowOffset = 3 * source.stride;
    double cosine = 0;
    double sine = 0;
    double energy = 0;
    double sum = 0;
    double secondSum = 0;
    double squareSum = 0;
    for (int i = 0; i < count; i++, pixelIndex += 4) {
      float a = firstPlane[pixelIndex + lastRowOffset + 3] - firstPlane[pixelIndex];
      float b = firstPlane[pixelIndex + 3] - firstPlane[pixelIndex + lastRowOffset];
      float c = secondPlane[pixelIndex + lastRowOffset + 3] - secondPlane[pixelIndex];
      float d = secondPlane[pixelIndex + 3] - secondPlane[pixelIndex + lastRowOffset];
      float diagonal = a * a + c * c;
      float antidiagonal = b * b + d * d;
      float mean =
          0.5f * (firstPlane[pixelIndex] + firstPlane[pixelIndex + lastRowOffset])
              + 0.25f * (a + b);
      float secondMean =
          0.5f * (secondPlane[pixelIndex] + secondPlane[pixelIndex + lastRowOffset])
              + 0.25f * (c + d);
      cosine += a * b + c * d;
      sine += diagonal - antidiagonal;
      energy += diagonal + antidiagonal;
      sum += mean;
      secondSum += secondMean;
      squareSum += (double) mean * mean + (double) secondMean * secondMean;
      tableIndex += CHANNEL_COUNT;
      storeSums(tableIndex, cosine, sine, energy, sum, secondSum, squareSum);
    }
  }

  private void storeSums(
      int index,
      double cosine,
      double sine,
      double energy,
      double sum,
      double secondSum,
      double squareSum) {
    summedAreas[index + COSINE] = summedAreas[index - ROW_STRIDE + COSINE] + cosine;
    summedAreas[index + SINE] = summedAreas[index - ROW_STRIDE + SINE] + sine;
    summedAreas[index + ENERGY] = summedAreas[index - ROW_STRIDE + ENERGY] + energy;
    summedAreas[index + SUM] = summedAreas[index - ROW_STRIDE + SUM] + sum;
    summedAreas[index + SECOND_SUM] = summedAreas[index - ROW_STRIDE + SECOND_SUM] + secondSum;
    summedAreas[index + SQUARE_SUM] = summedAreas[index - ROW_STRIDE + SQUARE_SUM] + squareSum;
  }
}
