package org.spdi.training.transform;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.spdi.codec.internal.transform.model.BlockClass;
import org.spdi.codec.internal.transform.model.BlockShape;
import org.spdi.codec.internal.transform.model.FilterModel;
import org.spdi.codec.internal.transform.model.FilterModel.Tap;
import org.spdi.codec.internal.transform.model.LevelTables;
import org.spdi.codec.internal.transform.model.NetworkLayout;
import org.spdi.codec.internal.transform.model.NeuralNetwork;
import org.spdi.codec.internal.transform.model.QuantizedMatrix;
import org.spdi.codec.internal.transform.model.ShapeEntropyModel;
import org.spdi.codec.internal.transform.model.ShapeModel;
import org.spdi.codec.internal.transform.model.TransformModel;
import org.spdi.codec.internal.transform.model.TuneModel;
import org.spdi.codec.picture.FormatException;

/** The untrained model, from which training from scratch starts. It fixes all dimensions. */
final class InitialModel {
  /** For each shape, log2 of its width, log2 of its height, and its class count. */
  private static final int[][] LUMA_SHAPES = {
    {2, 2, 16}, {3, 2, 48}, {3, 3, 48}, {4, 2, 32}, {4, 3, 48},
    {4, 4, 32}, {5, 3, 16}, {5, 4, 32}, {5, 5, 12}, {6, 6, 2}
  };

  private static final int[][] CHROMA_SHAPES = {
    {3, 3, 4}, {4, 3, 8}, {4, 4, 6}, {5, 4, 8}, {5, 5, 4}, {6, 5, 2}, {6, 6, 1}
  };

  /** For each restoration tap, dx, dy and the clipping threshold. A filter uses a prefix. */
  private static final int[][] LUMA_TAPS = {
    {1, 0, 12}, {0, 1, 12}, {1, 1, 12}, {-1, 1, 12}, {2, 0, 10}, {0, 2, 10}, {1, 0, 64}, {0, 1, 64},
    {2, 1, 8}, {1, 2, 8}, {-1, 2, 8}, {-2, 1, 8}, {3, 0, 8}, {0, 3, 8}, {2, 2, 8}, {-2, 2, 8},
    {1, 1, 64}, {-1, 1, 64}, {1, 0, 3}, {0, 1, 3}, {3, 1, 6}, {1, 3, 6}, {-1, 3, 6}, {-3, 1, 6}
  };

  private static final int[][] CHROMA_TAPS = {
    {1, 0, 10},
    {0, 1, 10},
    {2, 2, 6},
    {-2, 2, 6},
    {1, 1, 10},
    {-1, 1, 10},
    {3, 0, 6},
    {0, 3, 6},
    {1, 0, 48},
    {0, 1, 48}
  };

  /** Filters gain much more in PSNR than visually, so the visual tune has smaller, faster ones. */
  private static final List<NetworkSizes> TUNE_SIZES =
      List.of(new NetworkSizes(48, 64, 24, 48, 10, 24), new NetworkSizes(32, 48, 8, 12, 2, 4));

  private static final int MAX_BINARY_SPLITS = 2;

  /** The hidden unit counts of a tune's networks, and the tap counts of its restoration filters. */
  private record NetworkSizes(
      int entropyUnits,
      int pruningUnits,
      int lumaTaps,
      int lumaUnits,
      int chromaTaps,
      int chromaUnits) {}

  private InitialModel() {}

  static TransformModel createModel(Random random) throws FormatException {
    List<ShapeModel> shapes = new ArrayList<>();
    for (int[] row : LUMA_SHAPES) {
      shapes.add(createShapeModel(new BlockShape(false, row[0], row[1]), row[2]));
    }
    for (int[] row : CHROMA_SHAPES) {
      shapes.add(createShapeModel(new BlockShape(true, row[0], row[1]), row[2]));
    }
    List<TuneModel> tuneModels = new ArrayList<>();
    for (NetworkSizes sizes : TUNE_SIZES) {
      FilterModel chroma = createFilterModel(1, sizes.chromaTaps(), sizes.chromaUnits(), random);
      tuneModels.add(
          new TuneModel(
              shapes.stream().map(shape -> createEntropyModel(shape, sizes, random)).toList(),
              Collections.nCopies(TuneModel.PLANE_COUNT, createLevelTables()),
              List.of(
                  createFilterModel(0, sizes.lumaTaps(), sizes.lumaUnits(), random),
                  chroma,
                  chroma)));
    }
    return new TransformModel(shapes, MAX_BINARY_SPLITS, tuneModels);
  }

  private static ShapeModel createShapeModel(BlockShape shape, int classCount)
      throws FormatException {
    BlockClass dctClass =
        BlockClassTrainer.createBlockClass(
            shape,
            new float[shape.referenceCount][shape.lowFrequencyCount],
            MatrixMath.toFloatRows(MatrixMath.createDctBasis(shape)),
            0,
            0);
    int modeCount = shape.isSquare() ? 2 * classCount : classCount;
    return ModeTreeBuilder.buildShapeModel(
        shape, Collections.nCopies(classCount, dctClass), new float[modeCount][1]);
  }

  private static ShapeEntropyModel createEntropyModel(
      ShapeModel model, NetworkSizes sizes, Random random) {
    BlockShape shape = model.shape;
    float[][] feedback = new float[shape.coefficientCount][shape.coefficientCount];
    float[][] magnitudeWeights =
        new float[ShapeEntropyModel.getFeatureCount(shape)][shape.coefficientCount];
    for (int i = 0; i < shape.coefficientCount; i++) {
      for (int j = 0; j < i; j++) {
        feedback[j][i] = 0.6f / ((i - j + 2) * (float) StrictMath.log(i + 3));
      }
      for (float[] row : magnitudeWeights) {
        row[i] = 0.1f / (1 + i * i / 16f);
      }
    }
    return new ShapeEntropyModel(
        createNetwork(
            NetworkLayout.getEntropyInputCount(shape),
            sizes.entropyUnits(),
            NetworkLayout.getEntropyOutputCount(model),
            random),
        createNetwork(
            NetworkLayout.getPruningInputCount(shape),
            sizes.pruningUnits(),
            NetworkLayout.getPruningOutputCount(model),
            random),
        QuantizedMatrix.quantizePositive(feedback, 1),
        Collections.nCopies(
            model.classes.size() * shape.getPlaneCount(),
            QuantizedMatrix.quantizePositive(magnitudeWeights, 1)));
  }

  /** Returns geometric distributions, each with the mean magnitude of its bin. */
  private static LevelTables createLevelTables() {
    float[][] tokens = new float[LevelTables.CONTEXT_COUNT][LevelTables.TOKEN_COUNT];
    float[][] ends = new float[LevelTables.BIN_COUNT][];
    for (int context = 0; context < tokens.length; context++) {
      int bin = context / 2 % LevelTables.BIN_COUNT;
      double expected = StrictMath.pow(2, (bin + 0.5) / 4 - 8);
      double mean = (expected + 0.02) / (1 << LevelTables.getRawBitCount(bin));
      for (int token = 0; token < LevelTables.TOKEN_COUNT; token++) {
        double scale = token == LevelTables.ESCAPE ? 1 : 1 / (1 + mean);
        tokens[context][token] = (float) (scale * StrictMath.pow(mean / (1 + mean), token));
      }
      float endProbability = (float) (1 / ((1 + expected) * (1 + expected)));
      ends[bin] = new float[] {1 - endProbability, endProbability};
    }
    return new LevelTables(
        QuantizedMatrix.quantizePositive(tokens, 1), QuantizedMatrix.quantizePositive(ends, 1));
  }

  private static FilterModel createFilterModel(
      int plane, int tapCount, int unitCount, Random random) {
    List<Tap> taps = new ArrayList<>();
    for (int[] tap : Arrays.copyOf(plane == 0 ? LUMA_TAPS : CHROMA_TAPS, tapCount)) {
      taps.add(new Tap(tap[0], tap[1], tap[2]));
    }

    return new FilterModel(
        QuantizedMatrix.quantizeSigned(
            new float[FilterModel.EDGE_CLASS_COUNT * FilterModel.EDGE_TERM_COUNT]
                [FilterModel.MAX_DEBLOCKING_LENGTH]),
        taps,
        createNetwork(
            FilterModel.getInputCount(plane),
            unitCount,
            FilterModel.getOutputCount(plane, taps.size()),
            random));
  }

  private static NeuralNetwork createNetwork(
      int inputCount, int unitCount, int outputCount, Random random) {
    float[][] hidden = new float[inputCount + 1][unitCount];
    for (float[] row : hidden) {
      for (int unit = 0; unit < unitCount; unit++) {
        row[unit] = (float) (random.nextGaussian() / Math.sqrt(inputCount));
      }
    }
    return new NeuralNetwork(
        QuantizedMatrix.quantizeSigned(hidden),
        QuantizedMatrix.quantizeSigned(new float[unitCount + 1][outputCount]));
  }
}
