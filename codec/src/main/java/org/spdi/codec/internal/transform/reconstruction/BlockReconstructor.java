package org.spdi.codec.internal.transform.reconstruction;

import java.util.Arrays;
import org.spdi.codec.internal.transform.block.BlockCode;
import org.spdi.codec.internal.transform.block.BlockInfo;
import org.spdi.codec.internal.transform.block.PartitionNode;
import org.spdi.codec.internal.transform.block.TileBuffer;
import org.spdi.codec.internal.transform.model.BlockClass;
import org.spdi.codec.internal.transform.model.BlockShape;
import org.spdi.codec.internal.transform.model.QuantizedMatrix;
import org.spdi.codec.internal.transform.model.VectorMath;

/**
 * Intra prediction, dequantization and the inverse transform of a block. The decoder and the
 * encoder's search share it.
 */
public final class BlockReconstructor {
  /** Up to this level, a table lookup is faster than an int-to-float conversion. */
  private static final int MAX_TABULATED_LEVEL = 127;

  private static final float[] RECONSTRUCTION_POINTS = new float[2 * MAX_TABULATED_LEVEL + 1];

  static {
    for (int level = 1; level <= MAX_TABULATED_LEVEL; level++) {
      // The centroids of levels 1 and 2 are offset under trellis quantization.
      float point = level == 1 ? 1.125f : level == 2 ? 1.96875f : level;
      RECONSTRUCTION_POINTS[MAX_TABULATED_LEVEL + level] = point;
      RECONSTRUCTION_POINTS[MAX_TABULATED_LEVEL - level] = -point;
    }
  }

  private final Dct dct = new Dct();
  private final float[] inputs = new float[BlockShape.MAX_REFERENCES];
  private final float[] values = new float[BlockShape.MAX_COEFFICIENTS];

  private final int[] nonzeroIndices = new int[BlockShape.MAX_LOW_FREQUENCY + 1];
  private final float[] dequantized = new float[BlockShape.MAX_LOW_FREQUENCY];
  private final float[] activities = new float[2];

  /** Returns the inputs of the predictor for one of the block's planes. */
  public float[] getPredictorInputs(PartitionNode node, BlockCode code, int plane) {
    boolean transposed = node.isTransposed(code.mode);
    float[] samples = node.references[node.getFirstPlane() + plane].getPredictorInputs(transposed);
    float alpha = code.getCflAlpha(node, plane);
    if (alpha == 0) {
      return samples;
    }
    System.arraycopy(samples, 0, inputs, 0, node.shape.referenceCount);
    VectorMath.addScaled(
        inputs,
        node.references[0].getPredictorInputs(transposed),
        -alpha,
        0,
        node.shape.referenceCount);
    return inputs;
  }

  /** Stores the intra prediction of one of the block's planes in {@code code}. */
  public void predictIntra(PartitionNode node, BlockCode code, int plane) {
    predictIntra(node, code.mode, getPredictorInputs(node, code, plane), code.predictions[plane]);
  }

  public static void predictIntra(
      PartitionNode node, int mode, float[] inputs, float[] prediction) {
    QuantizedMatrix predictor = node.shapeModel.getBlockClass(mode).predictor;
    int[] nonzeroRows = predictor.getNonzeroRows();
    VectorMath.clearRange(prediction, 0, node.shape.lowFrequencyCount);
    VectorMath.addSelectedRows(
        prediction,
        predictor.getRows(),
        nonzeroRows,
        inputs,
        nonzeroRows.length,
        0,
        node.shape.lowFrequencyCount);
  }

  /** Writes the pixels and the block info of a block whose predictions are in {@code code}. */
  public void reconstructBlock(PartitionNode node, BlockCode code) {
    TileBuffer buffer = node.tile.buffer;
    boolean transposed = node.isTransposed(code.mode);
    int offset = buffer.getPixelIndex(node.x, node.y);
    int dx = transposed ? buffer.stride : 1;
    int dy = transposed ? 1 : buffer.stride;
    activities[0] = 0;
    activities[1] = 0;
    for (int plane = 0; plane < node.shape.getPlaneCount(); plane++) {
      int count = dequantizeAndSynthesize(node, code, plane);
      float alpha = code.getCflAlpha(node, plane);
      float mean =
          node.references[node.getFirstPlane() + plane].mean - alpha * node.references[0].mean;
      float[] pixels = buffer.planes[node.getFirstPlane() + plane];
      dct.computeInverse(node.shape, values, count, mean, pixels, offset, dx, dy);
      for (int y = 0, row = offset; alpha != 0 && y < node.height; y++, row += buffer.stride) {
        VectorMath.addScaled(pixels, buffer.planes[0], alpha, row, row + node.width);
      }
    }
    storeBlockInfo(node, node.shapeModel.getBlockClass(code.mode), transposed);
  }

  /** Computes a plane's input to the inverse DCT in {@link #values}, and returns its length. */
  private int dequantizeAndSynthesize(PartitionNode node, BlockCode code, int plane) {
    BlockShape shape = node.shape;
    BlockClass blockClass = node.shapeModel.getBlockClass(code.mode);
    int[] levels = code.levels[plane];
    int count = code.levelCounts[plane];
    System.arraycopy(code.predictions[plane], 0, values, 0, shape.lowFrequencyCount);
    if (count == 0) {
      return shape.lowFrequencyCount;
    }
    float step = node.getStep();
    float frequencySlope = node.getFrequencySlope();
    float[] frequencies = blockClass.frequencies.getRows()[0];
    int lowFrequencyCount = Math.min(count, shape.lowFrequencyCount);
    int nonzeroCount = 0;
    for (int i = 0; i < lowFrequencyCount; i++) {
      nonzeroIndices[nonzeroCount] = i;
      nonzeroCount += (levels[i] | -levels[i]) >>> 31;
    }
    float sum = 0;
    float highFrequencySum = 0;
    for (int j = 0; j < nonzeroCount; j++) {
      int i = nonzeroIndices[j];
      float point = getReconstructionPoint(levels[i]);
      dequantized[i] = point * (step + frequencySlope * frequencies[i]);
      sum += Math.abs(point);
      highFrequencySum += Math.abs(point) * (frequencies[i] * frequencies[i]);
    }
    VectorMath.addSelectedRows(
        values,
        blockClass.synthesis.getRows(),
        nonzeroIndices,
        dequantized,
        nonzeroCount,
        0,
        shape.lowFrequencyCount);
    frequencies = shape.frequencies;
    for (int i = lowFrequencyCount; i < count; i++) {
      float point = getReconstructionPoint(levels[i]);
      values[i] = point * (step + frequencySlope * frequencies[i]);
      sum += Math.abs(point);
      highFrequencySum += Math.abs(point) * (frequencies[i] * frequencies[i]);
    }
    float scale = 0.5f * step / (node.tile.quantizer.baseStep * shape.area);
    activities[plane] = sum * scale;
    if (!node.chroma) {
      activities[1] = 4 * highFrequencySum * scale;
    }
    return Math.max(count, shape.lowFrequencyCount);
  }

  /** Returns the reconstruction point of a level, in quantizer steps. */
  public static float getReconstructionPoint(int level) {
    return Math.abs(level) <= MAX_TABULATED_LEVEL
        ? RECONSTRUCTION_POINTS[level + MAX_TABULATED_LEVEL]
        : level;
  }

  private void storeBlockInfo(PartitionNode node, BlockClass blockClass, boolean transposed) {
    TileBuffer buffer = node.tile.buffer;
    int cosine = transposed ? -blockClass.cosine : blockClass.cosine;
    long info =
        BlockInfo.of(node.logWidth, node.logHeight, node.getDeltaQp(), cosine, blockClass.sine);
    info = BlockInfo.withActivities(info, activities[0], activities[1]);
    long[] infos = buffer.getBlockInfos(node.getFirstPlane());
    int row = buffer.getInfoIndex(node.x, node.y);
    for (int y = 0; y < node.height; y += BlockInfo.UNIT_SIDE, row += buffer.infoStride) {
      Arrays.fill(infos, row, row + (node.width >> BlockInfo.UNIT_LOG), info);
    }
  }
}
