package org.spdi.codec.internal.transform.reference;

import static java.lang.Math.abs;
import static org.spdi.codec.internal.transform.reference.ReferenceLevelDecoder.getReconstructionPoint;
import static org.spdi.codec.internal.transform.reference.ReferenceMath.addScaled;
import static org.spdi.codec.internal.transform.reference.ReferenceMath.clamp;
import static org.spdi.codec.internal.transform.reference.ReferenceMath.floatToBits;
import static org.spdi.codec.internal.transform.reference.ReferenceMath.log2;
import static org.spdi.codec.internal.transform.reference.ReferenceMath.sum;
import static org.spdi.codec.internal.transform.reference.ReferenceMath.tabulate;
import static org.spdi.codec.internal.transform.reference.ReferenceMath.toInt;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/** Reads and reconstructs one block, as transform-blocks.md specifies. */
final class ReferenceBlock {
  private static final float[] ALPHA_OFFSETS = {
    -0.5f, -0.28f, -0.14f, -0.06f, 0, 0.06f, 0.14f, 0.28f, 0.5f
  };

  private final ReferenceTile tile;
  private final ReferenceContext context;
  private final ReferenceShape shape;
  private final ReferenceNode node;
  private final int deltaQp;
  private final float step;
  private final int mode;
  private final int classIndex;
  private final ReferenceShape.ReferenceClass blockClass;
  private final boolean transposed;
  private final float[] alphas = new float[3];
  private final float[][] predictions = new float[3][];
  private final int[][] levels;

  /** Reads the block's mode. */
  ReferenceBlock(ReferenceTile tile, ReferenceContext context, int deltaQp) {
    this.tile = tile;
    this.context = context;
    this.deltaQp = deltaQp;
    shape = context.shape;
    node = context.node;
    step = tile.header.getStep(deltaQp);
    List<Integer> childCounts = shape.childCounts;
    int treeNode = 0;
    while (childCounts.get(treeNode) > 0) {
      int first = 1 + childCounts.subList(0, treeNode).stream().mapToInt(n -> n).sum();
      treeNode =
          first
              + tile.readDecision(
                  context, shape.getRootOutput() + first, childCounts.get(treeNode));
    }
    mode = shape.leafModes.get(Collections.frequency(childCounts.subList(0, treeNode), 0));
    classIndex = shape.width == shape.height ? mode / 2 : mode;
    blockClass = shape.classes.get(classIndex);
    transposed = shape.width == shape.height ? mode % 2 == 1 : node.isTall();
    levels = new int[3][shape.getCoefficientCount()];
  }

  void readBlock() {
    int codedFlags =
        tile.readDecision(context, shape.getCodedFlagsOutput(mode), 1 << shape.getPlaneCount());
    List<Integer> planes = shape.chroma ? List.of(1, 2) : List.of(0);
    for (int plane : planes) {
      int symbol = shape.chroma ? tile.readDecision(context, 4 + 10 * (plane - 1), 10) : 0;
      alphas[plane] = symbol == 0 ? 0 : context.predictedAlphas[plane] + ALPHA_OFFSETS[symbol - 1];
      predictions[plane] = predictIntra(plane);
      if ((codedFlags >> toInt(plane == 2) & 1) == 1) {
        levels[plane] = readLevels(plane);
      }
    }
    ReferenceBuffer.ReferenceBlockInfo info = createBlockInfo();
    planes.forEach(plane -> reconstructPlane(plane, info));
  }

  private float[] predictIntra(int plane) {
    float[] inputs = context.references.get(plane).getPredictorInputs(transposed);
    if (alphas[plane] != 0) {
      addScaled(inputs, -alphas[plane], context.references.get(0).getPredictorInputs(transposed));
    }
    return tabulate(
        shape.getLowFrequencyCount(),
        i -> sum(inputs.length, j -> inputs[j] * blockClass.predictor()[j][i]));
  }

  private int[] readLevels(int plane) {
    float[][] e =
        context
            .entropyModel
            .magnitudeWeights()
            .get(classIndex * shape.getPlaneCount() + toInt(plane == 2));
    float[] features = computeFeatures(plane);
    int n = features.length;
    float[] expected =
        tabulate(shape.getCoefficientCount(), i -> sum(n, f -> features[f] * e[f][i]));
    float remaining =
        sum(n / 2, f -> features[2 * f] * sum(e[2 * f]))
            + sum(n / 2, f -> features[2 * f + 1] * sum(e[2 * f + 1]));
    return ReferenceLevelDecoder.readLevels(
        tile.decoder,
        tile.tuneModel.planes().get(plane),
        context.entropyModel.feedback(),
        step,
        expected,
        remaining);
  }

  private float[] computeFeatures(int plane) {
    float r = 1 / step;
    float q = tile.header.baseStep * r;
    float[] f = new float[shape.chroma ? 20 : 16];
    f[0] = 1;
    f[1] = 8 * r;
    for (int side = 0; side < 2; side++) {
      for (int k = 0; k < 4; k++) {
        f[2 + 6 * side + k] =
            context.references.get(plane).getSides(transposed).get(side).computeGradient(k) * r;
      }
      for (int k = 0; k < 2; k++) {
        f[6 + 6 * side + k] = 4 * context.sideActivities[side ^ toInt(transposed)][k] * q;
      }
    }
    float[] p = predictions[plane];
    int lowFrequencyCount = shape.getLowFrequencyCount();
    float magnitudeSum = 0;
    float detailSum = 0;
    if (shape.skipsDct()) {
      for (int i = shape.width + 1; i < lowFrequencyCount; i += 2) {
        magnitudeSum += abs(p[i]);
        detailSum += abs(p[i] - p[i - 1]) + abs(p[i] - p[i - shape.width]);
      }
    } else {
      int n = lowFrequencyCount / 4;
      magnitudeSum = sum(n, i -> abs(p[i]));
      detailSum = sum(n, i -> abs(p[n + i]) + abs(p[2 * (n + i)]));
    }
    f[14] = magnitudeSum * r / lowFrequencyCount;
    f[15] = detailSum * r / lowFrequencyCount;
    if (shape.chroma) {
      f[16] = 4 * context.computeLumaActivity() * q;
      f[17] = plane == 1 ? 0 : sum(shape.getCoefficientCount(), i -> 0.5f * abs(levels[1][i])) / 16;
      f[18] = 4 * f[16] * abs(alphas[plane]);
      f[19] = 4 * f[16] * abs(alphas[plane] - context.predictedAlphas[plane]);
    }
    return f;
  }

  private void reconstructPlane(int plane, ReferenceBuffer.ReferenceBlockInfo info) {
    float tilt = tile.header.tilts[toInt(shape.chroma)];
    float[] values = Arrays.copyOf(predictions[plane], shape.getCoefficientCount());
    for (int j = 0; j < values.length; j++) {
      float dequantized =
          getReconstructionPoint(levels[plane][j]) * (step + (step * tilt) * getFrequency(j));
      if (j >= shape.getLowFrequencyCount()) {
        values[j] = dequantized;
      } else if (levels[plane][j] != 0) {
        addScaled(values, dequantized, blockClass.synthesis()[j]);
      }
    }
    float alpha = alphas[plane];
    float mean = context.references.get(plane).mean - alpha * context.references.get(0).mean;
    float[][] pixels = ReferenceInverseDct.computeInverse(shape, values, mean);
    float[][] luma = copyLuma();
    for (int y = 0; y < shape.height; y++) {
      if (alpha != 0) {
        addScaled(pixels[y], alpha, luma[y]);
      }
      for (int x = 0; x < shape.width; x++) {
        tile.buffer.setPixel(plane, toTileX(x, y), toTileY(x, y), pixels[y][x], info);
      }
    }
  }

  private ReferenceBuffer.ReferenceBlockInfo createBlockInfo() {
    float scale = 0.5f * step / (tile.header.baseStep * (shape.width * shape.height));
    int count = shape.getCoefficientCount();
    float first = sum(count, j -> abs(getReconstructionPoint(levels[toInt(shape.chroma)][j])));
    float second =
        shape.chroma
            ? sum(count, j -> abs(getReconstructionPoint(levels[2][j])))
            : 4
                * sum(
                    count,
                    j ->
                        abs(getReconstructionPoint(levels[0][j]))
                            * (getFrequency(j) * getFrequency(j)));
    return new ReferenceBuffer.ReferenceBlockInfo(
        log2(node.width()),
        log2(node.height()),
        deltaQp,
        transposed ? (byte) -blockClass.cosine() : blockClass.cosine(),
        blockClass.sine(),
        quantizeActivity(first * scale),
        quantizeActivity(second * scale));
  }

  private static int quantizeActivity(float activity) {
    return clamp((floatToBits(activity + 0x1p-10f) - 0x3A800000) >> 20, 0, 255);
  }

  private float getFrequency(int j) {
    return j < shape.getLowFrequencyCount()
        ? blockClass.frequencies()[j]
        : shape.scan.get(j).frequency();
  }

  /** Returns the luma under the block, in block coordinates. */
  private float[][] copyLuma() {
    float[][] luma = new float[shape.height][];
    Arrays.setAll(
        luma, y -> tabulate(shape.width, x -> tile.buffer.planes[0][toTileY(x, y)][toTileX(x, y)]));
    return luma;
  }

  private int toTileX(int x, int y) {
    return node.x() + (transposed ? y : x);
  }

  private int toTileY(int x, int y) {
    return node.y() + (transposed ? x : y);
  }
}
