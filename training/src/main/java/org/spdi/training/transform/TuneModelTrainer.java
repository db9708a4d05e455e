package org.spdi.training.transform;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.spdi.codec.internal.entropy.PathTree;
import org.spdi.codec.internal.transform.model.FilterModel;
import org.spdi.codec.internal.transform.model.LevelTables;
import org.spdi.codec.internal.transform.model.NetworkLayout;
import org.spdi.codec.internal.transform.model.ShapeEntropyModel;
import org.spdi.codec.internal.transform.model.ShapeModel;
import org.spdi.codec.internal.transform.model.TuneModel;

/** Trains one tune's entropy models, pruning networks and filters on the crops of that tune. */
final class TuneModelTrainer {
  private final List<NetworkTrainer> entropyTrainers = new ArrayList<>();
  private final List<NetworkTrainer> pruningTrainers = new ArrayList<>();
  private final List<MagnitudeTrainer> magnitudeTrainers = new ArrayList<>();
  private final List<LevelTableTrainer> tableTrainers = new ArrayList<>();
  private final List<FilterTrainer> filterTrainers = new ArrayList<>();

  /** Gives each component of {@code initial} the weight of {@code priorWeight} samples. */
  TuneModelTrainer(List<ShapeModel> shapes, TuneModel initial, float priorWeight) {
    for (int i = 0; i < shapes.size(); i++) {
      ShapeEntropyModel shape = initial.shapes().get(i);
      entropyTrainers.add(new NetworkTrainer(shape.entropyNetwork()));
      pruningTrainers.add(new NetworkTrainer(shape.pruningNetwork()));
      magnitudeTrainers.add(new MagnitudeTrainer(shapes.get(i).shape, shape, priorWeight));
    }
    for (int plane = 0; plane < TuneModel.PLANE_COUNT; plane++) {
      tableTrainers.add(new LevelTableTrainer(initial.levelTables().get(plane), priorWeight));
      filterTrainers.add(new FilterTrainer(initial.filters().get(plane), priorWeight));
    }
  }

  TuneModel trainTuneModel(
      List<ShapeModel> shapes, List<CropSamples> crops, EpochSchedule epoch, Random random) {
    List<ShapeEntropyModel> entropyModels = new ArrayList<>();
    for (int i = 0; i < shapes.size(); i++) {
      entropyModels.add(trainShape(i, shapes.get(i), crops, epoch, random));
    }
    List<LevelTables> levelTables = new ArrayList<>();
    List<FilterModel> filterModels = new ArrayList<>();
    for (int plane = 0; plane < TuneModel.PLANE_COUNT; plane++) {
      int index = plane;
      List<FilterSamples> samples = crops.stream().map(crop -> crop.filters.get(index)).toList();
      levelTables.add(tableTrainers.get(plane).buildTables(epoch.getRetention()));
      filterModels.add(
          filterTrainers
              .get(plane)
              .trainFilters(samples, epoch.getRetention(), epoch.getLearningRate(), random));
    }
    return new TuneModel(entropyModels, levelTables, filterModels);
  }

  private ShapeEntropyModel trainShape(
      int shapeIndex,
      ShapeModel model,
      List<CropSamples> crops,
      EpochSchedule epoch,
      Random random) {
    List<DecisionExample> entropyExamples =
        CropSamples.concatenate(crops, crop -> crop.shapes.get(shapeIndex).entropyExamples());
    entropyExamples.forEach(example -> addModePath(model, example));
    List<DecisionExample> pruningExamples =
        CropSamples.concatenate(crops, crop -> crop.shapes.get(shapeIndex).pruningExamples());
    for (DecisionExample example : pruningExamples) {
      if (example.mode >= 0) {
        example.addDecision(NetworkLayout.FIRST_MODE_OUTPUT, model.modeCount, -1, example.mode);
      }
    }
    if (epoch.reseedsClasses()) {
      pruningTrainers.get(shapeIndex).clearReplayBuffer();
    }
    if (epoch.rebuildsModeTrees()) {
      entropyTrainers.get(shapeIndex).clearReplayBuffer();
    }
    MagnitudeTrainer magnitudeTrainer = magnitudeTrainers.get(shapeIndex);
    List<CropSamples.LevelSample> levelSamples =
        CropSamples.concatenate(crops, crop -> crop.shapes.get(shapeIndex).levels());
    magnitudeTrainer.trainWeights(levelSamples, epoch.getRetention());
    for (CropSamples.LevelSample sample : levelSamples) {
      tableTrainers
          .get(sample.plane())
          .countLevels(
              sample.levels(),
              model.shape.coefficientCount,
              magnitudeTrainer.computeContexts(sample, sample.levels().length));
    }
    return new ShapeEntropyModel(
        entropyTrainers
            .get(shapeIndex)
            .trainNetwork(entropyExamples, epoch.getLearningRate(), random),
        pruningTrainers
            .get(shapeIndex)
            .trainNetwork(pruningExamples, epoch.getLearningRate(), random),
        magnitudeTrainer.getFeedbackWeights(),
        magnitudeTrainer.getFeatureWeights());
  }

  private static void addModePath(ShapeModel model, DecisionExample example) {
    PathTree tree = model.tree;
    int node = example.pathMode < 0 ? 0 : tree.getLeafNode(model.getLeaf(example.pathMode));
    for (; node > 0; node = tree.getParent(node)) {
      int parent = tree.getParent(node);
      example.addDecision(
          NetworkLayout.getBranchOutput(model, parent),
          tree.getChildCount(parent),
          -1,
          node - tree.getFirstChild(parent));
    }
  }
}
