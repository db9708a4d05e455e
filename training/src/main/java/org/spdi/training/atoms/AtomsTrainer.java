package org.spdi.training.atoms;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.jspecify.annotations.Nullable;
import org.spdi.codec.internal.atoms.model.AtomShape;
import org.spdi.codec.internal.atoms.model.AtomsModel;
import org.spdi.codec.internal.atoms.search.AtomRateControl;
import org.spdi.codec.internal.atoms.search.AtomSearchConfig;
import org.spdi.codec.internal.atoms.search.MatchingPursuit;
import org.spdi.codec.internal.atoms.syntax.AtomComposition;
import org.spdi.codec.internal.atoms.syntax.Pyramid;
import org.spdi.codec.internal.task.TaskContext;
import org.spdi.codec.internal.task.Workers;
import org.spdi.codec.picture.Picture;

/**
 * Trains the atoms model of a dictionary. From scratch it learns the paper's atoms, reduces them to
 * leaves and clusters those into a tree. Then, or from a given model, it encodes views of the
 * pictures round after round, and fits the shapes and the probabilities to what the encoder chose.
 * The result depends on the pictures, the seed and the work, and not on the threads.
 */
public final class AtomsTrainer {
  private static final int SMALL_PATCH_COUNT = 300;
  private static final int LARGE_PATCH_COUNT = 100;
  private static final int ROUND_COUNT = 8;
  private static final int SAMPLES_PER_ROUND = 160;
  private static final int EFFORT = 2;

  /** The probability model is fitted to this many of the latest rounds. */
  private static final int HISTORY_ROUNDS = 4;

  private final List<Picture> pictures;
  private final long seed;
  private final @Nullable AtomsModel initialModel;
  private final double workScale;

  /**
   * Takes gray or RGB pictures.
   *
   * @param initialModel the model to adapt, or null to train from scratch
   * @param workScale 1 for as much as the bundled dictionary had, which takes a few minutes on one
   *     core
   */
  public AtomsTrainer(
      List<Picture> pictures, long seed, @Nullable AtomsModel initialModel, double workScale) {
    if (pictures.isEmpty() || !(workScale > 0)) {
      throw new IllegalArgumentException(
          "pictures must not be empty and workScale must be > 0, got "
              + pictures.size()
              + " pictures and "
              + workScale);
    }
    this.pictures = List.copyOf(pictures);
    this.seed = seed;
    this.initialModel = initialModel;
    this.workScale = workScale;
  }

  /** Trains, and reports its progress through the workers. */
  public AtomsModel trainModel(Workers workers) throws IOException {
    Random random = new Random(seed);
    TaskContext stages = new TaskContext(workers.threads(), workers.progress());
    AtomsModel model =
        initialModel != null ? initialModel : learnInitialModel(stages.createSubtask(0.1f));
    int roundCount = Math.min(ROUND_COUNT, scaleByWork(4 * ROUND_COUNT));
    int sampleCount = scaleByWork(SAMPLES_PER_ROUND * ROUND_COUNT) / roundCount + 1;
    List<AtomComposition> history = new ArrayList<>();
    List<Picture> shuffledPictures = new ArrayList<>();
    for (int round = 0; round < roundCount; round++) {
      List<AtomTrainingSample> samples = new ArrayList<>();
      while (samples.size() < sampleCount) {
        if (shuffledPictures.isEmpty()) {
          shuffledPictures.addAll(pictures);
          Collections.shuffle(shuffledPictures, random);
        }
        samples.add(
            AtomTrainingSample.drawRandom(
                shuffledPictures.remove(shuffledPictures.size() - 1), random));
      }
      List<AtomShape> shapes =
          encodeSamples(model, samples, history, stages.createWorkers(1f / (roundCount - round)));
      history.subList(0, Math.max(0, history.size() - HISTORY_ROUNDS * sampleCount)).clear();
      model = LogisticModelTrainer.fitWeights(model, history, random);
      model =
          new AtomsModel(
              model.getTree(), shapes, model.getAdaptationRates(), model.getInitialWeights());
    }
    return model;
  }

  private AtomsModel learnInitialModel(TaskContext stages) throws IOException {
    List<ShapeParameters> learned = new ArrayList<>();
    for (AtomLearning.PatchSize size : AtomLearning.PatchSize.values()) {
      boolean small = size == AtomLearning.PatchSize.SMALL;
      int patchCount = scaleByWork(small ? SMALL_PATCH_COUNT : LARGE_PATCH_COUNT);
      Workers stageWorkers = stages.createWorkers(small ? 0.5f : 1);
      learned.addAll(
          AtomLearning.learnAtoms(pictures, size, patchCount, seed, stageWorkers).shapes());
    }
    return LogisticModelTrainer.createUntrainedModel(
        AtomTree.clusterShapes(ShapeLattice.reduceShapes(learned), seed));
  }

  /** Appends each sample's composition to {@code compositions}, and returns the updated shapes. */
  private static List<AtomShape> encodeSamples(
      AtomsModel model,
      List<AtomTrainingSample> samples,
      List<AtomComposition> compositions,
      Workers workers)
      throws IOException {
    ShapeFitter fitter = new ShapeFitter(model.getShapes());
    AtomComposition[] encoded = new AtomComposition[samples.size()];
    double[][][] measurements = new double[samples.size()][][];
    workers.runJobs(
        samples.size(),
        () ->
            job -> {
              Picture view = samples.get(job).view();
              MatchingPursuit pursuit =
                  new AtomRateControl(
                          model,
                          view,
                          AtomSearchConfig.of(EFFORT),
                          samples.get(job).maxBytes(),
                          Workers.SERIAL)
                      .runPursuit(new Pyramid(view.layout(), 0));
              encoded[job] = pursuit.getComposition();
              measurements[job] = fitter.measureGradients(encoded[job], pursuit.copyResiduals());
            });
    Collections.addAll(compositions, encoded);
    return fitter.updateShapes(Arrays.asList(measurements));
  }

  private int scaleByWork(int amount) {
    return (int) Math.ceil(amount * workScale);
  }
}
