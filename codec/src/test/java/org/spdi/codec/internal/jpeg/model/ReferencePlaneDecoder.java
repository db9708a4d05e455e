package org.spdi.codec.internal.jpeg.model;

import static java.lang.Math.abs;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.spdi.codec.internal.entropy.RangeDecoder;
import org.spdi.codec.internal.jpeg.frame.CoefficientStrip;
import org.spdi.codec.internal.jpeg.frame.JpegZigzag;

/** A slow decoder of a strip, written from docs/format/jpeg-model.md. */
final class ReferencePlaneDecoder {
  private static final int[] EDGE_WEIGHTS = {91, 128, 129, 126, 118, 101, 74, 39};

  final ReferenceJpegModel model;
  final int component;
  final int columnCount;
  final int[] steps;
  final ReferenceJpegBlock[] blocks;
  ReferenceJpegBlock block;
  ReferenceJpegBlock above;
  ReferenceJpegBlock left;
  int borders;

  private final List<ReferencePlaneDecoder> earlier;
  private final ReferenceValueDecoder values;
  private final int rowCount;

  /** The weights w(r, f, i) each way; empty without a luma reference. */
  private int[][] horizontalWeights = new int[8][0];

  private int[][] verticalWeights = new int[8][0];
  private ReferenceJpegNetwork network;
  private int index;

  /** Returns the coefficients of each component of a strip with the geometry of {@code strip}. */
  static short[][] decodeStrip(byte[] bytes, CoefficientStrip strip, byte[] modelFile) {
    ByteBuffer input = ByteBuffer.wrap(modelFile);
    ReferenceJpegModel[] halves = {new ReferenceJpegModel(input), new ReferenceJpegModel(input)};
    RangeDecoder decoder = new RangeDecoder(bytes);
    List<ReferencePlaneDecoder> planes = new ArrayList<>();
    short[][] result = new short[strip.getFrame().components().size()][];
    for (int c = 0; c < result.length; c++) {
      int[] fileSteps =
          Arrays.stream(strip.getFrame().components().get(c).quantizationSteps())
              .map(step -> ReferenceValueDecoder.clamp(step, 1, 255))
              .toArray();
      int[] steps = fileSteps.clone();
      boolean isSplit = decoder.codeBit(30720, 0) == 1;
      for (int k = 0; isSplit && k < 64; k++) {
        steps[k] += decoder.codeUniform(256 - steps[k], 0);
      }
      ReferencePlaneDecoder plane =
          new ReferencePlaneDecoder(decoder, halves[Math.min(c, 1)], strip, steps, planes);
      result[c] = plane.decodePlane();
      if (isSplit) {
        result[c] = plane.values.decodeRemainders(plane, fileSteps);
      }
      planes.add(plane);
    }
    return result;
  }

  private ReferencePlaneDecoder(
      RangeDecoder decoder,
      ReferenceJpegModel model,
      CoefficientStrip strip,
      int[] steps,
      List<ReferencePlaneDecoder> earlier) {
    this.model = model;
    this.steps = steps;
    this.earlier = earlier;
    component = earlier.size();
    columnCount = strip.getBlockColumnCount(component);
    rowCount = strip.getBlockRowCount(component);
    blocks = new ReferenceJpegBlock[columnCount * rowCount];
    values = new ReferenceValueDecoder(decoder, model);
    if (component > 0
        && earlier.get(0).columnCount % columnCount == 0
        && earlier.get(0).rowCount % rowCount == 0) {
      horizontalWeights = computeWeights(earlier.get(0).columnCount / columnCount);
      verticalWeights = computeWeights(earlier.get(0).rowCount / rowCount);
    }
  }

  private static double getBasis(int frequency, int x) {
    return Math.sqrt(frequency == 0 ? 0.125 : 0.25)
        * Math.cos((2 * x + 1) * frequency * Math.PI / 16);
  }

  private static int[][] computeWeights(int ratio) {
    int[][] weights = new int[8][8 * ratio];
    for (int frequency = 0; frequency < 8; frequency++) {
      for (int i = 0; i < 8 * ratio; i++) {
        double sum = 0;
        for (int x = 0; x < 8; x++) {
          sum += getBasis(i % 8, x) * getBasis(frequency, (8 * (i / 8) + x) / ratio);
        }
        weights[frequency][i] = (int) Math.round(64.0 / ratio * sum);
      }
    }
    return weights;
  }

  static int getU(int k) {
    return JpegZigzag.toRasterIndex(k) % 8;
  }

  static int getV(int k) {
    return JpegZigzag.toRasterIndex(k) / 8;
  }

  private static int[] listDiagonal(int diagonal) {
    return IntStream.range(0, 64).filter(k -> getU(k) + getV(k) == diagonal).toArray();
  }

  private static int getLog(float x) {
    return Float.floatToRawIntBits(x) >> 20;
  }

  private static float getEdge(int frequency, boolean isFar) {
    return (isFar && frequency % 2 == 1 ? -1 : 1) * EDGE_WEIGHTS[frequency] / 256f;
  }

  float getInverse(int k) {
    return 1f / steps[k];
  }

  private int getLumaBlockCount() {
    return horizontalWeights[0].length * verticalWeights[0].length / 64;
  }

  private short[] decodePlane() {
    short[] result = new short[64 * blocks.length];
    for (index = 0; index < blocks.length; index++) {
      beginBlock();
      int lastSum = 0;
      for (int diagonal = 1; diagonal <= 14; diagonal++) {
        if ((diagonal == 1 || lastSum > 0) && decodeEndFlag(diagonal, lastSum)) {
          break;
        }
        int earlierSum = block.sum;
        decodeDiagonal(diagonal);
        acceptDiagonal(diagonal);
        lastSum = block.sum - earlierSum;
      }
      decodeDc();
      for (int k = 0; k < 64; k++) {
        result[64 * index + k] = (short) block.values[k];
      }
    }
    return result;
  }

  private void beginBlock() {
    int column = index % columnCount;
    boolean isFirstRow = index < columnCount;
    ReferenceJpegBlock zeros = new ReferenceJpegBlock();
    borders = (isFirstRow ? 1 : 0) + (column == 0 ? 2 : 0);
    above = index == 0 ? zeros : blocks[isFirstRow ? index - 1 : index - columnCount];
    left = column == 0 ? above : blocks[index - 1];
    ReferenceJpegBlock right =
        isFirstRow || column + 1 == columnCount ? above : blocks[index - columnCount + 1];
    block = new ReferenceJpegBlock();
    blocks[index] = block;
    for (int k = 0; k < 64; k++) {
      block.means[k] =
          0.3125f * left.means[k] + 0.21875f * (above.means[k] + right.means[k]) + 0x1p-20f;
    }
    block.meanSum = 0.3125f * left.meanSum + 0.21875f * (above.meanSum + right.meanSum) + 0x1p-20f;
    System.arraycopy(above.bottomEdge, 0, block.top, 0, 8);
    System.arraycopy(left.rightEdge, 0, block.left, 0, 8);
    block.topMean = block.top[0];
    block.leftMean = block.left[0];
    settleEdges();
    for (int i = 0; i < 5; i++) {
      block.moments[i] =
          0.25f * left.moments[i]
              + 0.1875f * (isFirstRow ? 0 : above.moments[i] + right.moments[i])
              + 0x1p-20f;
    }
    loadReferences(column, index / columnCount);
    network = model.hasNetwork ? new ReferenceJpegNetwork(this) : null;
  }

  private void settleEdges() {
    block.top[0] = borders != 0 ? 0 : block.topMean - block.leftMean;
    block.left[0] = borders != 0 ? 0 : block.leftMean - block.topMean;
    if (borders % 2 == 1) {
      Arrays.fill(block.top, 0);
    }
    if (borders >= 2) {
      Arrays.fill(block.left, 0);
    }
  }

  private float averageSides(float top, float side) {
    return new float[] {0.5f * (top + side), side, top, 0}[borders];
  }

  private void loadReferences(int column, int row) {
    int width = horizontalWeights[0].length;
    int height = verticalWeights[0].length;
    for (int j = 0; j < height; j++) {
      for (int i = 0; i < width; i++) {
        ReferencePlaneDecoder luma = earlier.get(0);
        ReferenceJpegBlock source =
            luma.blocks[(row * height + j) / 8 * luma.columnCount + (column * width + i) / 8];
        block.lumaMask |= source.mask;
        int sourceIndex = 0;
        while (getU(sourceIndex) != i % 8 || getV(sourceIndex) != j % 8) {
          sourceIndex++;
        }
        for (int k = 0; k < 64; k++) {
          int weight = horizontalWeights[getU(k)][i] * verticalWeights[getV(k)][j];
          if (abs(weight) >= 160) {
            block.references[0][k] +=
                (float) (weight * luma.steps[sourceIndex]) * 0x1p-12f * source.values[sourceIndex];
          }
        }
      }
    }
    ReferencePlaneDecoder previous = component >= 2 ? earlier.get(component - 1) : null;
    if (previous != null && previous.columnCount == columnCount && previous.rowCount == rowCount) {
      block.previousMask = previous.blocks[index].mask;
      for (int k = 0; k < 64; k++) {
        block.references[1][k] = previous.blocks[index].values[k] * previous.steps[k];
      }
    }
    for (int i = 0; i < 2; i++) {
      float[] reference = block.references[i];
      block.referenceBottoms[i] = reference[0] - 1.5f * reference[2];
      block.referenceRights[i] = reference[0] - 1.5f * reference[1];
      reference[0] =
          averageSides(
              reference[0] + 1.5f * reference[2] - above.referenceBottoms[i],
              reference[0] + 1.5f * reference[1] - left.referenceRights[i]);
    }
  }

  float predictCross(int k) {
    float[] m = block.moments;
    float luma = m[0] + 4 * steps[1] * steps[1];
    float previous = m[2] + steps[1] * steps[1];
    float inverse = 1 / (luma * previous * 1.03125f - m[1] * m[1]);
    return component == 0
        ? 0
        : (m[3] * previous - m[4] * m[1]) * inverse * block.references[0][k]
            + (m[4] * luma - m[3] * m[1]) * inverse * block.references[1][k];
  }

  int[] getStaticFeatures(int k) {
    return new int[] {
      getLog(steps[k]) - getLog(8),
      getLog(steps[k]) - getLog(steps[1] + steps[2]) + 8,
      component >= 2 ? 8 : 0,
      component == 0 ? 0 : 4 * Math.min(getLumaBlockCount(), 4) - 8
    };
  }

  private long evaluateLinear(int slot, int k, float[] magnitudes, int... context) {
    long[] weights = model.weights[slot];
    long sum = 8 * weights[17 + borders];
    for (int i = 0; i < 8; i++) {
      float offset = model.offsets[slot][i] * (i > 0 && slot < 64 ? steps[k] : 1);
      sum += weights[i] * (getLog(offset + magnitudes[i]) - getLog(offset));
    }
    for (int i = 0; i < context.length; i++) {
      sum += weights[8 + i] * context[i];
    }
    for (int i = 0; i < 4; i++) {
      sum += weights[13 + i] * getStaticFeatures(k)[i];
    }
    return sum;
  }

  private static float getGain(long outputs, int lane) {
    float n = 2 * ((short) (outputs >> (16 * lane)) >> 7) + 1;
    return 1 + n / (32 + abs(n));
  }

  private float computeMean(int k, long outputs, float... terms) {
    float[] products = new float[5];
    for (int i = 0; i < 5; i++) {
      products[i] = model.termWeights[k][i] * getInverse(k) * terms[i];
    }
    return getGain(outputs, 1) * products[0]
        + getGain(outputs, 2) * products[1]
        + getGain(outputs, 3) * (products[2] + products[3] + products[4]);
  }

  private int getSurprise() {
    return getLog(block.sum + 1) - getLog(block.expected + 1);
  }

  private int compareLines(boolean isTop) {
    long neighborMask = (isTop ? above : left).mask;
    long line = 0;
    for (int k = 0; k < 64; k++) {
      line |= (isTop ? getV(k) : getU(k)) == 0 ? 1L << k : 0;
    }
    int count = Long.bitCount(block.mask & line) + Long.bitCount(neighborMask & line);
    return getLog(count + 1)
        - getLog(Long.bitCount(block.mask) + Long.bitCount(neighborMask) - count + 1);
  }

  private boolean decodeEndFlag(int diagonal, int lastSum) {
    int k = listDiagonal(diagonal)[0];
    int lumaStart = getLumaBlockCount() > 1 ? listDiagonal((diagonal + 1) / 2)[0] : k;
    float[] magnitudes = {
      abs(block.meanSum - block.expected),
      Long.bitCount(above.mask >>> k) + Long.bitCount(left.mask >>> k),
      lastSum,
      block.sum,
      block.expected,
      Long.bitCount(block.mask),
      component == 0
          ? (ReferenceJpegBlock.sumLowFrequencies(block.top)
                  + ReferenceJpegBlock.sumLowFrequencies(block.left))
              * getInverse(k)
          : Long.bitCount(block.lumaMask >>> lumaStart),
      component == 0 ? abs(block.top[0]) * getInverse(k) : Long.bitCount(block.previousMask >>> k)
    };
    int logit = (int) evaluateLinear(63 + diagonal, k, magnitudes);
    return values.decodeEndFlag(
        diagonal, network == null ? logit : network.correctEnd(diagonal, k, logit));
  }

  int decodeValue(int k, float mean, int logScale) {
    block.values[k] = values.decodeValue(index, k, mean, logScale);
    return block.values[k];
  }

  /** Decodes coefficient {@code k}, and returns its final mean. */
  private float decodeCoefficient(int k, float mean, long outputs) {
    if (network != null) {
      return network.decodeCoefficient(k, mean, (short) outputs);
    }
    decodeValue(k, mean, (short) outputs);
    return mean;
  }

  private void decodeDiagonal(int diagonal) {
    float vertical = block.verticalProduct * (1 / (block.energy + 2));
    float horizontal = block.horizontalProduct * (1 / (block.energy + 2));
    block.verticalCorrelation = vertical;
    block.horizontalCorrelation = horizontal;
    for (int k : listDiagonal(diagonal)) {
      int u = getU(k);
      int v = getV(k);
      float[] magnitudes = {
        block.means[k],
        abs(block.getAmplitude(u, v - 1)) + abs(block.getAmplitude(u - 1, v)),
        abs(block.top[u]),
        abs(block.left[v]),
        ReferenceJpegBlock.sumAdjacent(block.top, u),
        ReferenceJpegBlock.sumAdjacent(block.left, v),
        component == 0
            ? abs(block.getAmplitude(u, v - 2)) + abs(block.getAmplitude(u - 2, v))
            : 0.25f * abs(block.references[0][k]) + abs(block.references[1][k]),
        abs(component == 0 ? block.getAmplitude(u - 1, v - 1) : predictCross(k))
      };
      long outputs =
          evaluateLinear(
              k,
              k,
              magnitudes,
              getSurprise(),
              compareLines(true),
              compareLines(false),
              (int) (32 * vertical),
              (int) (32 * horizontal));
      float mean =
          computeMean(
              k,
              outputs,
              block.top[u],
              block.left[v],
              vertical * block.getAmplitude(u, v - 1),
              horizontal * block.getAmplitude(u - 1, v),
              component == 0
                  ? vertical * horizontal * block.getAmplitude(u - 1, v - 1)
                  : predictCross(k));
      decodeCoefficient(k, mean, outputs);
    }
  }

  private void acceptDiagonal(int diagonal) {
    block.energy *= 0.75f;
    block.verticalProduct *= 0.75f;
    block.horizontalProduct *= 0.75f;
    for (int k : listDiagonal(diagonal)) {
      int u = getU(k);
      int v = getV(k);
      float value = block.values[k];
      block.sum += abs(block.values[k]);
      block.mask |= value != 0 ? 1L << k : 0;
      block.expected += block.means[k];
      block.means[k] += 0.25f * abs(value);
      block.energy += value * value;
      block.verticalProduct += value * getInverse(k) * block.getAmplitude(u, v - 1);
      block.horizontalProduct += value * getInverse(k) * block.getAmplitude(u - 1, v);
      float amplitude = value * steps[k];
      block.amplitudes[u][v] = amplitude;
      block.top[u] -= amplitude * getEdge(v, false);
      block.bottomEdge[u] += amplitude * getEdge(v, true);
      block.left[v] -= amplitude * getEdge(u, false);
      block.rightEdge[v] += amplitude * getEdge(u, true);
      float luma = block.references[0][k];
      float previous = block.references[1][k];
      float[] products = {
        luma * luma, luma * previous, previous * previous, luma * amplitude, previous * amplitude
      };
      for (int i = 0; i < 5; i++) {
        block.moments[i] += products[i];
      }
    }
    if (diagonal < 8) {
      block.topMean -= block.getAmplitude(0, diagonal) * getEdge(diagonal, false);
      block.leftMean -= block.getAmplitude(diagonal, 0) * getEdge(diagonal, false);
    }
    settleEdges();
  }

  private void decodeDc() {
    float edge = averageSides(block.topMean, block.leftMean) * 2.8125f;
    float pair = above.values[0] + left.values[0];
    float near = 0.5f * pair * steps[0] - edge;
    float planar =
        borders != 0 ? 0 : (pair - blocks[index - columnCount - 1].values[0]) * steps[0] - edge;
    float[] magnitudes = {
      block.means[0],
      (float) block.sum * steps[0],
      abs(block.top[0]),
      abs(near),
      ReferenceJpegBlock.sumLowFrequencies(block.top),
      ReferenceJpegBlock.sumLowFrequencies(block.left),
      abs(planar),
      abs(predictCross(0))
    };
    long outputs =
        evaluateLinear(0, 0, magnitudes, getSurprise(), compareLines(true), compareLines(false));
    float mean =
        decodeCoefficient(
            0,
            edge * getInverse(0)
                + computeMean(
                    0, outputs, block.top[0], -block.top[0], near, planar, predictCross(0)),
            outputs);
    float value = block.values[0];
    block.means[0] += 0.25f * abs(value - mean);
    block.meanSum += 0.25f * block.sum;
    block.bottomEdge[0] += value * steps[0] * getEdge(0, false);
    block.rightEdge[0] += value * steps[0] * getEdge(0, false);
  }
}
