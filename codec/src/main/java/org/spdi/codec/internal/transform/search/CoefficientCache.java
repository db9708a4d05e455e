package org.spdi.codec.internal.transform.search;

import org.spdi.codec.internal.transform.block.PartitionNode;
import org.spdi.codec.internal.transform.block.TileBuffer;
import org.spdi.codec.internal.transform.model.BlockClass;
import org.spdi.codec.internal.transform.model.BlockShape;
import org.spdi.codec.internal.transform.model.VectorMath;
import org.spdi.codec.internal.transform.reconstruction.BlockReconstructor;

/**
 * The transform coefficients of one plane of a block in each mode. The forward DCT is shared
 * between modes, so it is computed once for each orientation.
 */
final class CoefficientCache {
  private final ForwardTransform forwardTransform;

  /**
   * The block's pixels or DCT coefficients, untransposed and transposed. Entries beyond the learned
   * transform's range are already divided by their quantizer steps.
   */
  private final float[][] blockValues = new float[2][BlockShape.MAX_COEFFICIENTS];

  private final float[] residual = new float[BlockShape.MAX_LOW_FREQUENCY];
  private float[] pixels = new float[0];
  private int plane;

  /** A bit for each entry of {@link #blockValues} that belongs to the loaded block. */
  private int validMask;

  CoefficientCache(ForwardTransform forwardTransform) {
    this.forwardTransform = forwardTransform;
  }

  void loadPlane(float[] planePixels, int planeIndex) {
    pixels = planePixels;
    plane = planeIndex;
    validMask = 0;
  }

  /**
   * Runs intra prediction and the forward transform for {@code mode}.
   *
   * @param prediction receives the predicted values
   * @param coefficients receives the residual's coefficients, in quantizer steps
   */
  void transformResidual(PartitionNode node, int mode, float[] prediction, float[] coefficients) {
    BlockShape shape = node.shape;
    boolean transposed = node.isTransposed(mode);
    float[] block = getBlockValues(node, transposed);
    BlockReconstructor.predictIntra(
        node, mode, node.references[plane].getPredictorInputs(transposed), prediction);
    for (int i = 0; i < shape.lowFrequencyCount; i++) {
      residual[i] = block[i] - prediction[i];
    }
    BlockClass blockClass = node.shapeModel.getBlockClass(mode);
    VectorMath.combineRows(
        coefficients,
        blockClass.getAnalysis(),
        residual,
        shape.lowFrequencyCount,
        shape.lowFrequencyCount);
    divideBySteps(
        node, coefficients, blockClass.frequencies.getRows()[0], 0, shape.lowFrequencyCount);
    System.arraycopy(
        block,
        shape.lowFrequencyCount,
        coefficients,
        shape.lowFrequencyCount,
        shape.coefficientCount - shape.lowFrequencyCount);
  }

  /**
   * Returns the inner product of this plane and {@code other} over the truncated frequencies, which
   * have no coefficient, in squared steps. A plane's product with itself is distortion that no
   * quantized level can remove.
   */
  float computeTruncatedProduct(PartitionNode node, int mode, CoefficientCache other) {
    BlockShape shape = node.shape;
    if (shape.area == shape.coefficientCount) {
      return 0;
    }
    int orientation = node.isTransposed(mode) ? 1 : 0;
    float[] a = getBlockValues(node, orientation == 1);
    float[] b = other.getBlockValues(node, orientation == 1);
    float step = node.getStep();
    float frequencySlope = node.getFrequencySlope();
    double codedProduct = 0;
    for (int i = 0; i < shape.coefficientCount; i++) {
      float coefficientStep =
          i < shape.lowFrequencyCount ? 1 : step + frequencySlope * shape.frequencies[i];
      codedProduct += (double) (a[i] * coefficientStep) * (b[i] * coefficientStep);
    }
    float truncatedStep = step + frequencySlope * shape.truncatedFrequency;
    return (float) (computePixelProduct(node, other) - codedProduct)
        / (truncatedStep * truncatedStep);
  }

  private double computePixelProduct(PartitionNode node, CoefficientCache other) {
    TileBuffer buffer = node.tile.buffer;
    float mean = node.references[plane].mean;
    float otherMean = node.references[other.plane].mean;
    float[] otherPixels = other.pixels;
    double sum = 0;
    for (int y = 0; y < node.height; y++) {
      float even = 0;
      float odd = 0;
      for (int i = buffer.getPixelIndex(node.x, node.y + y), end = i + node.width;
          i < end;
          i += 2) {
        even += (pixels[i] - mean) * (otherPixels[i] - otherMean);
        odd += (pixels[i + 1] - mean) * (otherPixels[i + 1] - otherMean);
      }
      sum += even + odd;
    }
    return sum;
  }

  private float[] getBlockValues(PartitionNode node, boolean transposed) {
    int orientation = transposed ? 1 : 0;
    if ((validMask & 1 << orientation) == 0) {
      validMask |= 1 << orientation;
      BlockShape shape = node.shape;
      forwardTransform.transformBlock(
          node, pixels, plane, transposed, blockValues[orientation], shape.coefficientCount);
      divideBySteps(
          node,
          blockValues[orientation],
          shape.frequencies,
          shape.lowFrequencyCount,
          shape.coefficientCount);
    }
    return blockValues[orientation];
  }

  private static void divideBySteps(
      PartitionNode node, float[] values, float[] frequencies, int from, int to) {
    float step = node.getStep();
    float frequencySlope = node.getFrequencySlope();
    for (int i = from; i < to; i++) {
      values[i] = values[i] / (step + frequencySlope * frequencies[i]);
    }
  }
}
