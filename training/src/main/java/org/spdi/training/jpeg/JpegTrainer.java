package org.spdi.training.jpeg;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.spdi.codec.internal.jpeg.model.BlockPlane;
import org.spdi.codec.internal.jpeg.model.JpegModel;
import org.spdi.codec.internal.jpeg.model.PlaneModel;

/** Trains the bundled models of JPEG coefficients. The same files give the same bytes. */
public final class JpegTrainer {
  /** The amount of training: gradient steps, and samples whose symbols are counted. */
  record TrainingBudget(
      int linearSteps, int lumaNetworkSteps, int chromaNetworkSteps, int priorSamples) {}

  private static final TrainingBudget BUNDLED_BUDGET = new TrainingBudget(4000, 20000, 12000, 2400);
  private static final long SEED = 1;

  private JpegTrainer() {}

  /** Takes OUTPUT_DIRECTORY PNG_DIRECTORY [JPEG_DIRECTORY...], and writes both models. */
  public static void main(String[] arguments) throws IOException {
    if (arguments.length < 2) {
      System.err.println("usage: JpegTrainer OUTPUT_DIRECTORY PNG_DIRECTORY [JPEG_DIRECTORY...]");
      System.exit(2);
    }
    Path outputDirectory = Files.createDirectories(Path.of(arguments[0]));
    Random random = new Random(SEED);
    List<BlockPlane[]> samples = SampleLoader.synthesizeSamples(Path.of(arguments[1]), random);
    for (int i = 2; i < arguments.length; i++) {
      samples.addAll(SampleLoader.cropSamples(Path.of(arguments[i]), random));
    }
    System.out.println("training on " + samples.size() + " samples");
    byte[][] models = trainModels(samples, BUNDLED_BUDGET);
    Files.write(outputDirectory.resolve("jpeg-" + JpegModel.FAST + ".bin"), models[0]);
    Files.write(outputDirectory.resolve("jpeg-" + JpegModel.STRONG + ".bin"), models[1]);
  }

  /** Returns the bytes of the fast model and of the strong one, which shares its linear weights. */
  static byte[][] trainModels(List<BlockPlane[]> samples, TrainingBudget budget)
      throws IOException {
    if (samples.isEmpty()) {
      throw new IllegalArgumentException(
          "samples must not be empty: the directories hold no usable image");
    }
    Random random = new Random(SEED);
    List<BlockPlane[]> shuffled = new ArrayList<>(samples);
    Collections.shuffle(shuffled, random);
    List<BlockPlane[]> priorSamples =
        shuffled.subList(0, Math.min(samples.size(), budget.priorSamples()));
    ByteArrayOutputStream fast = new ByteArrayOutputStream();
    ByteArrayOutputStream strong = new ByteArrayOutputStream();
    for (int type = 0; type < 2; type++) {
      byte[] linear = LinearTrainer.trainWeights(shuffled, type, budget.linearSteps(), random);
      byte[] fastPlane = fitPriors(linear, new byte[0], priorSamples, type);
      fast.write(fastPlane);
      int stepCount = type == 0 ? budget.lumaNetworkSteps() : budget.chromaNetworkSteps();
      byte[] network =
          CorrectorTrainer.trainWeights(
              new PlaneModel(ByteBuffer.wrap(fastPlane)), shuffled, type, stepCount, random);
      // The strong model's distributions adapt, and its samples take longer to count.
      strong.write(
          fitPriors(linear, network, priorSamples.subList(0, (priorSamples.size() + 3) / 4), type));
    }
    return new byte[][] {fast.toByteArray(), strong.toByteArray()};
  }

  /** Returns the stored model of a plane type, with priors that fit its weights. */
  static byte[] fitPriors(byte[] linear, byte[] network, List<BlockPlane[]> samples, int type) {
    PriorTrainer trainer = new PriorTrainer();
    PlaneModel model =
        new PlaneModel(ByteBuffer.wrap(joinSections(linear, trainer.encodePriors(), network)));
    // The adaptive scale biases depend on the priors, so a short pass improves those first.
    int split = samples.size() / 16;
    trainer.countSymbols(model, samples.subList(0, split), type);
    trainer.countSymbols(model, samples.subList(split, samples.size()), type);
    return joinSections(linear, trainer.encodePriors(), network);
  }

  private static byte[] joinSections(byte[] linear, byte[] priors, byte[] network) {
    return ByteBuffer.allocate(linear.length + priors.length + 1 + network.length)
        .put(linear)
        .put(priors)
        .put((byte) (network.length > 0 ? 1 : 0))
        .put(network)
        .array();
  }
}
