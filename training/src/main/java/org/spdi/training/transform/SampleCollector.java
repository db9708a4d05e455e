package org.spdi.training.transform;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.spdi.codec.internal.task.Workers;
import org.spdi.codec.internal.transform.TransformHeader;
import org.spdi.codec.internal.transform.block.BlockCode;
import org.spdi.codec.internal.transform.block.PartitionNode;
import org.spdi.codec.internal.transform.block.Split;
import org.spdi.codec.internal.transform.block.TileBuffer;
import org.spdi.codec.internal.transform.block.TileState;
import org.spdi.codec.internal.transform.filter.RestorationFilter;
import org.spdi.codec.internal.transform.model.BlockShape;
import org.spdi.codec.internal.transform.model.FastMath;
import org.spdi.codec.internal.transform.model.NetworkLayout;
import org.spdi.codec.internal.transform.model.TransformModel;
import org.spdi.codec.internal.transform.model.VectorMath;
import org.spdi.codec.internal.transform.reconstruction.BlockReconstructor;
import org.spdi.codec.internal.transform.search.ForwardTransform;
import org.spdi.codec.internal.transform.search.SearchObserver;
import org.spdi.codec.internal.transform.search.TransformTileEncoder;
import org.spdi.codec.internal.transform.syntax.MagnitudePredictor;
import org.spdi.codec.picture.Picture;
import org.spdi.codec.picture.Region;

/**
 * Encodes one crop with the real encoder, and records training samples for every part of the model.
 */
final class SampleCollector implements SearchObserver {

  private final EpochSchedule epoch;
  private final Random random;
  private final TileState tile;
  private final TransformTileEncoder encoder;
  private final CropSamples samples;
  private final BlockReconstructor reconstructor = new BlockReconstructor();
  private final MagnitudePredictor magnitudePredictor = new MagnitudePredictor();
  private final ForwardTransform forwardTransform = new ForwardTransform();
  private final BlockCode relabeledCode = new BlockCode();
  private final float[] values = new float[BlockShape.MAX_COEFFICIENTS];
  private final float[] lumaValues = new float[BlockShape.MAX_COEFFICIENTS];

  private SampleCollector(
      TransformModel model,
      TransformHeader header,
      Picture crop,
      EpochSchedule epoch,
      Random random) {
    this.epoch = epoch;
    this.random = random;
    tile = header.createTileState(model, crop.layout());
    samples = new CropSamples(header.parameters().tuneIndex(), model.shapes.size());
    encoder = new TransformTileEncoder(tile, epoch.getSearchConfig(), this);
  }

  static CropSamples collectSamples(
      TransformModel model,
      TransformHeader header,
      Picture crop,
      EpochSchedule epoch,
      Random random) {
    SampleCollector collector = new SampleCollector(model, header, crop, epoch, random);
    Region bounds = crop.layout().bounds();
    collector.encoder.encodeTile(crop, header.parameters().colorMatrix(), bounds, Workers.SERIAL);

    collector.recordFilterSamples(bounds);
    return collector.samples;
  }

  /** Adds Gumbel noise, so that choices with low logits are still explored. */
  @Override
  public void perturbLogits(float[] logits, int from, int to) {
    for (int i = from; i < to; i++) {
      logits[i] -=
          epoch.getLogitNoise()
              * FastMath.log2(1e-4f - FastMath.log2(random.nextFloat() + 1e-6f) + 0.01f);
    }
  }

  @Override
  public void onBlockSearched(PartitionNode node, BlockCode code) {
    if (epoch.relabelsBlocks()) {
      relabeledCode.copyFrom(code, node.shape);
      relabeledCode.mode = DirectionClassifier.classifyByDirection(node);
      for (int plane = 0; plane < node.shape.getPlaneCount(); plane++) {
        reconstructor.predictIntra(node, relabeledCode, plane);
      }
      recordMode(node, relabeledCode.mode);
      recordBlock(node, relabeledCode);
    }
  }

  @Override
  public void onLeafSelected(PartitionNode node, BlockCode code) {
    if (epoch.getUniformLabelRate() > 0 && !epoch.relabelsBlocks()) {
      recordBlock(node, code);
    }
  }

  @Override
  public void onSplitsCompared(PartitionNode node, int splitMask, Split bestSplit) {
    if (epoch.relabelsBlocks()) {
      return;
    }
    getShapeSamples(node)
        .pruningExamples()
        .add(
            new DecisionExample(copyPruningInputs(node))
                .addDecision(
                    NetworkLayout.FIRST_SPLIT_OUTPUT,
                    NetworkLayout.SPLIT_COUNT,
                    splitMask,
                    bestSplit.getSymbol()));
  }

  @Override
  public void onSplitCoded(PartitionNode node, Split split, int deltaQp) {
    DecisionExample example =
        new DecisionExample(
            Arrays.copyOf(node.context.features, NetworkLayout.getEntropyInputCount(node.shape)));
    if (node.getAllowedSplits() > 1) {
      example.addDecision(
          NetworkLayout.FIRST_SPLIT_OUTPUT,
          NetworkLayout.SPLIT_COUNT,
          node.getAllowedSplits(),
          drawsUniformLabel() ? drawSplitSymbol(node.getAllowedSplits()) : split.getSymbol());
    }
    if (node.signalsDeltaQp(split)) {
      example.addDecision(
          NetworkLayout.FIRST_DELTA_QP_OUTPUT,
          NetworkLayout.DELTA_QP_COUNT,
          -1,
          deltaQp - node.context.predictedDeltaQp + NetworkLayout.DELTA_QP_COUNT / 2);
    }
    getShapeSamples(node).entropyExamples().add(example);
  }

  @Override
  public void onBlockCoded(PartitionNode node, BlockCode code) {
    List<DecisionExample> examples = getShapeSamples(node).entropyExamples();
    DecisionExample example = examples.get(examples.size() - 1);
    example.mode =
        epoch.relabelsBlocks() ? DirectionClassifier.classifyByDirection(node) : code.mode;
    example.pathMode =
        drawsUniformLabel() ? random.nextInt(node.shapeModel.modeCount) : example.mode;
    int planeCount = node.shape.getPlaneCount();
    example.addDecision(
        NetworkLayout.getCodedFlagsOutput(node.shapeModel, example.mode),
        1 << planeCount,
        -1,
        code.getCodedFlags(node));
    for (int plane = 0; plane < planeCount; plane++) {
      if (node.chroma) {
        example.addDecision(
            NetworkLayout.getCflOutput(plane),
            NetworkLayout.CFL_SYMBOL_COUNT,
            -1,
            code.cflSymbols[plane]);
      }
      if (code.levelCounts[plane] > 0) {
        recordLevels(node, code, plane);
      }
    }
    if (epoch.relabelsBlocks()) {
      onBlockSearched(node, code);
    } else {
      recordMode(node, code.mode);
      recordBlock(node, code);
    }
  }

  private boolean drawsUniformLabel() {
    return random.nextFloat() < epoch.getUniformLabelRate();
  }

  private int drawSplitSymbol(int splitMask) {
    int symbol = random.nextInt(NetworkLayout.SPLIT_COUNT);
    return (splitMask >> symbol & 1) == 1 ? symbol : drawSplitSymbol(splitMask);
  }

  private CropSamples.ShapeSamples getShapeSamples(PartitionNode node) {
    return samples.shapes.get(node.shapeIndex);
  }

  private static float[] copyPruningInputs(PartitionNode node) {
    return Arrays.copyOf(node.context.features, NetworkLayout.getPruningInputCount(node.shape));
  }

  private void recordMode(PartitionNode node, int mode) {
    DecisionExample example = new DecisionExample(copyPruningInputs(node));
    example.mode = mode;
    getShapeSamples(node).pruningExamples().add(example);
  }

  private void recordLevels(PartitionNode node, BlockCode code, int plane) {
    magnitudePredictor.computeFeatures(node, code, plane);
    getShapeSamples(node)
        .levels()
        .add(
            new CropSamples.LevelSample(
                node.getFirstPlane() + plane,
                node.shapeModel.getMagnitudeWeightsIndex(code.mode, plane),
                magnitudePredictor.features.clone(),
                Arrays.copyOf(code.levels[plane], code.levelCounts[plane])));
  }

  private void recordBlock(PartitionNode node, BlockCode code) {
    BlockShape shape = node.shape;

    boolean transposed = node.isTransposed(code.mode);
    float cosine =
        DirectionClassifier.getDirectionComponent(node, 0)
            * (shape.isSquare() && transposed ? -1 : 1);
    if (node.chroma) {
      forwardTransform.transformBlock(
          node, tile.buffer.planes[0], 0, transposed, lumaValues, shape.lowFrequencyCount);
    }
    for (int plane = 0; plane < shape.getPlaneCount(); plane++) {
      int planeIndex = node.getFirstPlane() + plane;
      forwardTransform.transformBlock(
          node,
          encoder.source.planes[planeIndex],
          planeIndex,
          transposed,
          values,
          shape.lowFrequencyCount);
      VectorMath.addScaled(
          values, lumaValues, -code.getCflAlpha(node, plane), 0, shape.lowFrequencyCount);
      int classIndex = node.shapeModel.getClassIndex(code.mode);
      getShapeSamples(node)
          .blocks()
          .add(
              new CropSamples.BlockSample(
                  classIndex,
                  buildTrainingVector(node, code, plane),
                  copyPruningInputs(node),
                  cosine,
                  DirectionClassifier.getDirectionComponent(node, 1)));
    }
  }

  /**
   * Returns the reference samples, the source values and the dequantized coefficients. The weight
   * falls with the residual energy, since the rate is logarithmic in it.
   */
  private float[] buildTrainingVector(PartitionNode node, BlockCode code, int plane) {
    BlockShape shape = node.shape;
    float step = node.getStep();
    float energy = 0;
    for (int i = 0; i < shape.lowFrequencyCount; i++) {
      float residual = (values[i] - code.predictions[plane][i]) / step;
      energy += residual * residual;
    }
    float[] vector =
        Arrays.copyOf(
            reconstructor.getPredictorInputs(node, code, plane),
            shape.referenceCount + 2 * shape.lowFrequencyCount);
    System.arraycopy(values, 0, vector, shape.referenceCount, shape.lowFrequencyCount);
    float[] frequencies = node.shapeModel.getBlockClass(code.mode).frequencies.getRows()[0];
    for (int i = 0; i < shape.lowFrequencyCount; i++) {
      float level = i < code.levelCounts[plane] ? code.levels[plane][i] : 0;
      vector[shape.referenceCount + shape.lowFrequencyCount + i] =
          level * step * (1 + tile.quantizer.getTilt(node.chroma) * frequencies[i]);
    }
    float scale = (float) StrictMath.pow(6 + 0.1 * shape.lowFrequencyCount + energy, -0.4) / step;
    for (int i = 0; i < vector.length; i++) {
      vector[i] *= scale;
    }
    return vector;
  }

  private void recordFilterSamples(Region bounds) {
    TileBuffer source = encoder.source;
    int planeCount = source.planes.length;
    for (int plane = 0; plane < planeCount; plane++) {
      samples.filters.get(plane).sampleDeblocking(tile, source, plane, bounds);
    }
    RestorationFilter filter = new RestorationFilter(tile);
    for (int y = 0; y < bounds.height(); ) {
      Region strip = filter.getStrip(bounds, y);
      for (int plane = 0; plane < tile.getRestoredPlaneCount(); plane++) {
        filter.filterStrip(plane, bounds, strip);
        samples.filters.get(plane).sampleRestoration(tile, source, plane, filter, strip);
      }
      y = strip.bottom();
    }
  }
}
