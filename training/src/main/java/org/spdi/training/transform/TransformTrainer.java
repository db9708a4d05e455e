package org.spdi.training.transform;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;
import org.spdi.codec.internal.task.Workers;
import org.spdi.codec.internal.transform.TransformHeader;
import org.spdi.codec.internal.transform.model.BlockClass;
import org.spdi.codec.internal.transform.model.NetworkLayout;
import org.spdi.codec.internal.transform.model.ShapeModel;
import org.spdi.codec.internal.transform.model.TransformModel;
import org.spdi.codec.internal.transform.model.TuneModel;
import org.spdi.codec.internal.transform.model.VectorMath;
import org.spdi.codec.internal.transform.search.TransformEncoder;
import org.spdi.codec.picture.FormatException;
import org.spdi.codec.picture.Picture;
import org.spdi.codec.picture.Tune;

/**
 * Trains a transform model. Each epoch encodes random crops with the real encoder, in both tunes,
 * and refits every component to the encoder's decisions. The result depends on the pictures, the
 * seed and the epoch count, but not on the thread count. A checkpoint holds only the model and no
 * optimizer state, so a resumed run gives a slightly different result.
 */
public final class TransformTrainer {
  /** The epoch count of the bundled model. */
  private static final int EPOCHS_FROM_SCRATCH = 160;

  /** Adaptation runs one epoch per this many pixels, since more would overfit a small set. */
  private static final int PIXELS_PER_EPOCH = 100_000;

  private static final int MIN_EPOCHS = 12;
  private static final int MAX_EPOCHS = 120;

  private static final int CROPS_PER_EPOCH = 80;

  /** An epoch over a small set samples each pixel about this often at most. */
  private static final int MAX_REPEATS = 3;

  /** The weight of a pretrained model, in samples, for the smallest training sets. */
  private static final float PRIOR_WEIGHT = 1000;

  private final CropSampler cropSampler;
  private final @Nullable TransformModel initial;
  private final long seed;
  private final int epochCount;
  private final int defaultEpochCount;

  /**
   * Prepares training on gray or RGB pictures.
   *
   * @param initial the model to adapt, or null to train from scratch
   * @param epochCount the number of epochs, each of which encodes up to 8 megapixels
   */
  public TransformTrainer(
      List<Picture> pictures, @Nullable TransformModel initial, long seed, int epochCount) {
    if (pictures.isEmpty()) {
      throw new IllegalArgumentException("pictures must not be empty");
    }
    if (epochCount < 1) {
      throw new IllegalArgumentException("epochCount must be >= 1, got " + epochCount);
    }
    this.cropSampler = new CropSampler(pictures, initial == null);
    this.initial = initial;
    this.seed = seed;
    this.epochCount = epochCount;
    defaultEpochCount = getDefaultEpochCount(pictures, false);
  }

  /** Returns the default epoch count for {@code pictures}. */
  public static int getDefaultEpochCount(List<Picture> pictures, boolean fromScratch) {
    long pixelCount =
        pictures.stream().mapToLong(picture -> picture.layout().bounds().pixels()).sum();
    return fromScratch
        ? EPOCHS_FROM_SCRATCH
        : (int) Math.max(MIN_EPOCHS, Math.min(pixelCount / PIXELS_PER_EPOCH, MAX_EPOCHS));
  }

  /**
   * Trains the model, and reports progress after each epoch.
   *
   * @param checkpointDirectory where the model is saved after each epoch, or null. Training resumes
   *     from the latest checkpoint there.
   */
  public TransformModel trainModel(@Nullable Path checkpointDirectory, Workers workers)
      throws IOException {
    TransformModel model = initial != null ? initial : InitialModel.createModel(new Random(seed));
    TransformModel priorModel = model;
    CheckpointStore checkpoints =
        checkpointDirectory == null
            ? null
            : new CheckpointStore(checkpointDirectory, seed, epochCount);
    int firstEpoch = checkpoints == null ? 0 : checkpoints.findCompletedEpochs();
    if (checkpoints != null && firstEpoch > 0) {
      model = checkpoints.loadModel(firstEpoch);
    }
    // Epochs revisit a small set, which inflates its sample counts, so its prior is stronger.
    float priorWeight = initial != null ? PRIOR_WEIGHT * MIN_EPOCHS / defaultEpochCount : 0;
    List<BlockClassTrainer> classTrainers =
        priorModel.shapes.stream().map(shape -> new BlockClassTrainer(shape, priorWeight)).toList();
    List<TuneModelTrainer> tuneTrainers = new ArrayList<>();
    for (TuneModel tuneModel : model.tuneModels) {
      tuneTrainers.add(new TuneModelTrainer(model.shapes, tuneModel, priorWeight));
    }
    Workers silentWorkers = workers.withoutProgress();
    for (int index = firstEpoch; index < epochCount; index++) {
      EpochSchedule epoch = new EpochSchedule(index, epochCount, initial == null);
      model =
          refitModel(
              model,
              encodeCrops(model, epoch, silentWorkers),
              epoch,
              classTrainers,
              tuneTrainers,
              silentWorkers);
      if (checkpoints != null) {
        checkpoints.saveModel(model, index + 1);
      }
      workers.progress().advanced((index + 1f) / epochCount);
    }
    return model;
  }

  private List<CropSamples> encodeCrops(TransformModel model, EpochSchedule epoch, Workers workers)
      throws IOException {
    long maxCropCount =
        2
            + MAX_REPEATS
                * cropSampler.getTotalWeight()
                / (CropSampler.CROP_SIDE * CropSampler.CROP_SIDE);
    CropSamples[] samples =
        new CropSamples
            [(int) Math.min(CROPS_PER_EPOCH / (epoch.relabelsBlocks() ? 2 : 1), maxCropCount)];
    workers.runJobs(
        samples.length,
        () ->
            job -> {
              Random random = createRandom(epoch, job);
              Picture crop = cropSampler.sampleCrop(random);
              Tune tune = job % 2 == 0 || model.tuneModels.size() == 1 ? Tune.PSNR : Tune.VISUAL;
              float step = selectStep((job + random.nextDouble()) / samples.length, tune);
              TransformHeader header =
                  new TransformHeader(
                      TransformEncoder.selectPreset(crop, tune).withAllFilters(),
                      TransformHeader.toStepIndex(step),
                      TransformHeader.MAX_SUPERBLOCKS);
              samples[job] = SampleCollector.collectSamples(model, header, crop, epoch, random);
            });
    return List.of(samples);
  }

  /**
   * Maps {@code quantile} to a step from 1 to 170, with the highest density at typical qualities.
   */
  private static float selectStep(double quantile, Tune tune) {
    double centered = 2 * quantile - 1;
    double logOffset = 2 * centered + 1.4 * StrictMath.pow(centered, 7);
    return (float) ((tune == Tune.PSNR ? 16 : 9) * StrictMath.pow(2, logOffset));
  }

  private TransformModel refitModel(
      TransformModel model,
      List<CropSamples> samples,
      EpochSchedule epoch,
      List<BlockClassTrainer> classTrainers,
      List<TuneModelTrainer> tuneTrainers,
      Workers workers)
      throws IOException {
    ShapeModel[] shapes = new ShapeModel[model.shapes.size()];
    workers.runJobs(
        shapes.length,
        () ->
            i -> {
              ShapeModel shape = model.shapes.get(i);
              List<CropSamples.BlockSample> blocks =
                  CropSamples.concatenate(samples, crop -> crop.shapes.get(i).blocks());
              if (epoch.reseedsClasses()) {
                List<DecisionExample> pruningExamples =
                    CropSamples.concatenate(samples, crop -> crop.shapes.get(i).pruningExamples());
                UnusedClassReseeder.reseedClasses(shape, blocks, pruningExamples)
                    .forEach(classTrainers.get(i)::resetClass);
              }
              List<BlockClass> fitted =
                  classTrainers.get(i).trainClasses(shape.classes, blocks, epoch);
              shapes[i] =
                  epoch.rebuildsModeTrees()
                      ? rebuildModeTree(
                          shape,
                          fitted,
                          CropSamples.concatenate(
                              samples, crop -> crop.shapes.get(i).entropyExamples()))
                      : shape.withClasses(fitted);
            });
    TuneModel[] tuneModels = new TuneModel[tuneTrainers.size()];
    workers.runJobs(
        tuneModels.length,
        () ->
            tuneIndex -> {
              List<CropSamples> tuneSamples =
                  samples.stream().filter(crop -> crop.tuneIndex == tuneIndex).toList();
              tuneModels[tuneIndex] =
                  tuneTrainers
                      .get(tuneIndex)
                      .trainTuneModel(
                          List.of(shapes), tuneSamples, epoch, createRandom(epoch, -1 - tuneIndex));
            });
    return new TransformModel(List.of(shapes), model.maxBinaryDepth, List.of(tuneModels));
  }

  private static ShapeModel rebuildModeTree(
      ShapeModel shape, List<BlockClass> classes, List<DecisionExample> examples)
      throws FormatException {
    int inputCount = NetworkLayout.getEntropyInputCount(shape.shape);
    float[][] meanFeatures = new float[shape.modeCount][inputCount];
    int[] counts = new int[shape.modeCount];
    for (DecisionExample example : examples) {
      if (example.mode >= 0) {
        float fraction = 1f / ++counts[example.mode];
        VectorMath.addScaled(
            meanFeatures[example.mode], meanFeatures[example.mode], -fraction, 0, inputCount);
        VectorMath.addScaled(meanFeatures[example.mode], example.inputs(), fraction, 0, inputCount);
      }
    }
    return ModeTreeBuilder.buildShapeModel(shape.shape, classes, meanFeatures);
  }

  private Random createRandom(EpochSchedule epoch, int job) {
    // Consecutive seeds would give Random nearly equal first outputs.
    return new Random(
        new SplittableRandom(seed * 1_000_003 + epoch.index() * 1024L + job).nextLong());
  }
}
