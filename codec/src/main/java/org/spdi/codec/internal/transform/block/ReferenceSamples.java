package org.spdi.codec.internal.transform.block;

import org.spdi.codec.internal.transform.model.BlockShape;
import org.spdi.codec.internal.transform.model.FastMath;

/**
 * The reference samples for intra prediction in one plane: two rows above a block, and two columns
 * to its left.
 */
public final class ReferenceSamples {
  public static final int TOP = 0;
  public static final int LEFT = 1;

  /** The number of gradients along and across each side. */
  public static final int GRADIENT_COUNT = 4;

  /** The clamp that keeps the predictions of a corrupt stream from growing until they overflow. */
  private static final float MAX_MAGNITUDE = 2048;

  private static final int MAX_LENGTH = BlockShape.getReferenceLength(BlockShape.MAX_SIDE);

  /** For each side, reference line 0, which is adjacent to the block. */
  public final float[][] line0 = new float[2][MAX_LENGTH];

  /** For each side, reference line 1. */
  final float[][] line1 = new float[2][MAX_LENGTH];

  /** The mean of the pixels adjacent to the block, which is the DC prediction. */
  public float mean;

  private final float[] corner = new float[4];
  private final int[] sideLengths = new int[2];
  private final int[] subsamplings = new int[2];
  private final float[][] samples = new float[2][BlockShape.MAX_REFERENCES];
  private final float[] gradients = new float[2 * GRADIENT_COUNT];
  private int validInputMask;
  private boolean gradientsValid;

  /** Loads a node's reference samples. Without any neighbor, all equal {@code base}. */
  void loadSamples(TileBuffer buffer, int plane, PartitionNode node, float base) {
    float[] pixels = buffer.planes[plane];
    int offset = buffer.getPixelIndex(node.x, node.y);
    int stride = buffer.stride;
    subsamplings[TOP] = node.shape.getSubsampling(node.width);
    subsamplings[LEFT] = node.shape.getSubsampling(node.height);
    sideLengths[TOP] = node.width;
    sideLengths[LEFT] = node.height;
    int topAvailable = Math.min(node.width + node.availableRight, buffer.width - node.x);
    int leftAvailable = Math.min(node.height + node.availableBelow, buffer.height - node.y);
    if (node.y > 0) {
      readSide(TOP, pixels, offset - stride, 1, stride, topAvailable);
    }
    if (node.x > 0) {
      readSide(LEFT, pixels, offset - 1, stride, 1, leftAvailable);
    }
    if (node.y == 0) {
      float substitute = node.x > 0 ? line0[LEFT][0] : base;
      padSide(TOP, 0, substitute, substitute);
    }
    if (node.x == 0) {
      padSide(LEFT, 0, line0[TOP][0], line0[TOP][0]);
    }
    for (int k = 0; k < 4; k++) {
      corner[k] =
          node.x > 0 && node.y > 0
              ? pixels[offset - (1 + (k >> 1)) * stride - 1 - (k & 1)]
              : line0[TOP][0];
    }
    float sum = sumLine(line0[TOP], 0, node.width) + sumLine(line0[LEFT], 0, node.height);
    mean = FastMath.clampMagnitude(sum / (node.width + node.height), MAX_MAGNITUDE);
    validInputMask = 0;
    gradientsValid = false;
  }

  /**
   * Returns the intra predictor's inputs: the samples minus their mean, left side first if {@code
   * transposed}.
   */
  public float[] getPredictorInputs(boolean transposed) {
    int first = transposed ? LEFT : TOP;
    float[] out = samples[first];
    if ((validInputMask & 1 << first) == 0) {
      validInputMask |= 1 << first;
      int offset = 0;
      for (int k = 0; k < 2; k++) {
        int side = first ^ k;
        offset = subsampleLine(line0[side], side, out, offset);
        offset = subsampleLine(line1[side], side, out, offset);
      }
      for (int k = 0; k < 4; k++) {
        int mirrored = transposed && (k == 1 || k == 2) ? 3 - k : k;
        out[offset + k] = FastMath.clampMagnitude(corner[mirrored] - mean, MAX_MAGNITUDE);
      }
    }
    return out;
  }

  /** Returns for each side the mean differences at three distances along it, and across it. */
  public float[] getGradients() {
    if (!gradientsValid) {
      gradientsValid = true;
      for (int side = TOP; side <= LEFT; side++) {
        int n = sideLengths[side];
        for (int k = 0; k < GRADIENT_COUNT - 1; k++) {
          int distance = Math.min(subsamplings[side] << k, n - 1);
          gradients[side * GRADIENT_COUNT + k] =
              computeMeanDifference(line0[side], line0[side], distance, n);
        }
        gradients[side * GRADIENT_COUNT + GRADIENT_COUNT - 1] =
            computeMeanDifference(line0[side], line1[side], 0, n);
      }
    }
    return gradients;
  }

  private void readSide(
      int side, float[] pixels, int start, int sampleStride, int lineStride, int available) {
    float[] first = line0[side];
    float[] second = line1[side];
    int count = Math.min(available, BlockShape.getReferenceLength(sideLengths[side]));
    for (int i = 0, offset = start; i < count; i++, offset += sampleStride) {
      first[i] = pixels[offset];
      second[i] = pixels[offset - lineStride];
    }
    padSide(side, count, first[count - 1], second[count - 1]);
  }

  private void padSide(int side, int from, float value0, float value1) {
    float[] first = line0[side];
    float[] second = line1[side];
    for (int i = from, end = BlockShape.getReferenceLength(sideLengths[side]); i < end; i++) {
      first[i] = value0;
      second[i] = value1;
    }
  }

  private int subsampleLine(float[] line, int side, float[] out, int offset) {
    int subsampling = subsamplings[side];
    int count = BlockShape.getReferenceLength(sideLengths[side]) / subsampling;
    float dc = mean;
    if (subsampling == 1) {
      for (int i = 0; i < count; i++) {
        out[offset + i] = FastMath.clampMagnitude(line[i] - dc, MAX_MAGNITUDE);
      }
    } else if (subsampling == 2) {
      for (int i = 0; i < count; i++) {
        out[offset + i] =
            FastMath.clampMagnitude((line[2 * i] + line[2 * i + 1]) * 0.5f - dc, MAX_MAGNITUDE);
      }
    } else {
      for (int i = 0; i < count; i++) {
        out[offset + i] =
            FastMath.clampMagnitude(
                sumLine(line, i * subsampling, subsampling) / subsampling - dc, MAX_MAGNITUDE);
      }
    }
    return offset + count;
  }

  private static float sumLine(float[] line, int from, int count) {
    float sum = 0;
    for (int i = from; i < from + count; i += 4) {
      sum += (line[i] + line[i + 1]) + (line[i + 2] + line[i + 3]);
    }
    return sum;
  }

  private static float computeMeanDifference(float[] a, float[] b, int distance, int count) {
    float sum = 0;
    for (int i = distance; i < count; i++) {
      sum += Math.abs(a[i] - b[i - distance]);
    }
    return sum / (count - distance);
  }
}
