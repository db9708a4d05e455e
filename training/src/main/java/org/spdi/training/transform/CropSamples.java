package org.spdi.training.transform;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.spdi.codec.internal.transform.model.TuneModel;

/** The training samples from the encoding of one crop. */
@SuppressWarnings("ArrayRecordComponent") // Samples are never compared.
final class CropSamples {
  /** A plane of a block, for fitting its class. */
  static final class BlockSample {
    int classIndex;

    /** The reference samples, source values and dequantized coefficients, all with one weight. */
    final float[] vector;

    /** The inputs of the pruning network. */
    final float[] features;

    /** The gradient direction, in the class's orientation. */
    final float cosine;

    final float sine;

    BlockSample(int classIndex, float[] vector, float[] features, float cosine, float sine) {
      this.classIndex = classIndex;
      this.vector = vector;
      this.features = features;
      this.cosine = cosine;
      this.sine = sine;
    }
  }

  /**
   * A plane with nonzero levels, for fitting their entropy model.
   *
   * @param predictorIndex the index of its magnitude predictor among the shape's
   */
  record LevelSample(int plane, int predictorIndex, float[] features, int[] levels) {}

  /** The samples of one shape. */
  record ShapeSamples(
      List<BlockSample> blocks,
      List<LevelSample> levels,
      List<DecisionExample> entropyExamples,
      List<DecisionExample> pruningExamples) {}

  /** The index of the tune model that coded the crop. */
  final int tuneIndex;

  final List<ShapeSamples> shapes;
  final List<FilterSamples> filters;

  CropSamples(int tuneIndex, int shapeCount) {
    this.tuneIndex = tuneIndex;
    shapes =
        Stream.generate(
                () ->
                    new ShapeSamples(
                        new ArrayList<>(), new ArrayList<>(), new ArrayList<>(), new ArrayList<>()))
            .limit(shapeCount)
            .toList();
    filters = Stream.generate(FilterSamples::new).limit(TuneModel.PLANE_COUNT).toList();
  }

  /** Concatenates the samples that {@code selector} returns for each crop, in order. */
  static <T> List<T> concatenate(List<CropSamples> crops, Function<CropSamples, List<T>> selector) {
    return crops.stream().flatMap(crop -> selector.apply(crop).stream()).toList();
  }
}
