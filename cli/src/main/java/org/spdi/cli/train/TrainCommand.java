package org.spdi.cli.train;

import static org.spdi.cli.console.Arguments.checkArgument;
import static org.spdi.cli.console.Arguments.isOptionSet;
import static org.spdi.cli.console.NumberFormats.formatCount;
import static org.spdi.cli.console.NumberFormats.formatFixed;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.apache.commons.io.file.PathUtils;
import org.jspecify.annotations.Nullable;
import org.spdi.cli.console.ProgressBar;
import org.spdi.cli.console.ThreadsOption;
import org.spdi.cli.dictionary.DictionaryModels;
import org.spdi.cli.files.DictionaryOption;
import org.spdi.cli.files.Inputs;
import org.spdi.cli.files.Outputs;
import org.spdi.codec.DecodeOptions;
import org.spdi.codec.Dictionary;
import org.spdi.codec.internal.dictionary.BundledModels;
import org.spdi.codec.internal.task.Workers;
import org.spdi.codec.picture.Picture;
import org.spdi.convert.internal.format.Format;
import org.spdi.training.atoms.AtomsTrainer;
import org.spdi.training.transform.TransformTrainer;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code spdi train}. */
@Command(
    name = "train",
    header = "Trains a dictionary for a collection of similar images.",
    customSynopsis = "spdi train [OPTIONS] INPUT... OUTPUT.spdict",
    description = {
      "Adapts the bundled dictionary to the images, and reports the gain on some that it held out."
          + " It takes from a minute to half an hour. After an interruption, the same command resumes from its last"
          + " checkpoint.%n"
    },
    footer = {
      "%nExample:",
      "  spdi train tiles aerial.spdict",
      "  spdi convert tiles small --dictionary aerial.spdict"
    })
@SuppressWarnings("NullAway.Init") // picocli sets the fields
public final class TrainCommand implements Callable<Integer> {
  enum TrainedLayer {
    TRANSFORM,
    ATOMS
  }

  @Spec private CommandSpec spec;

  @Parameters(
      paramLabel = "INPUT... OUTPUT",
      hideParamSyntax = true,
      description = "Directories, archives or images, and then the dictionary file to write.")
  private List<Path> paths = new ArrayList<>();

  @Option(
      names = "--layers",
      split = ",",
      paramLabel = "LAYER",
      description = "transform (default), atoms, or transform,atoms.")
  private List<TrainedLayer> layers = List.of(TrainedLayer.TRANSFORM);

  @Option(
      names = "--hold-out",
      paramLabel = "PERCENT",
      description =
          "Percentage of images to hold out for evaluation, up to 16 images (default: 15).")
  private int holdOutPercent = 15;

  @Option(
      names = "--work",
      paramLabel = "FACTOR",
      description = "Scale the training time, such as by 2 or 0.25 (default: 1).")
  private double workFactor = 1;

  @Option(names = "--seed", paramLabel = "N", description = "Random seed (default: 1).")
  private long seed = 1;

  @Option(
      names = "--start",
      paramLabel = "FILE",
      description = "Adapt this dictionary in place of the bundled one.")
  private @Nullable Path initialFile;

  @Option(
      names = "--from-scratch",
      description =
          "Start from an untrained model, as the bundled dictionary did. It needs hundreds of images.")
  private boolean fromScratch;

  @Option(
      names = "--parts",
      paramLabel = "DIRECTORY",
      description = "Also write each layer's model there, as the build bundles it.")
  private @Nullable Path modelDirectory;

  @Option(
      names = {"-f", "--force"},
      description = "Replace outputs that exist.")
  private boolean force;

  @Mixin private ThreadsOption threads;

  @Override
  public Integer call() throws IOException {
    Path output = validateArguments();
    Dictionary initial = initialFile == null ? null : DictionaryOption.readDictionary(initialFile);
    PrintWriter out = spec.commandLine().getOut();
    TrainingSet trainingSet;
    try (ProgressBar progressBar = createProgressBar("Reading")) {
      trainingSet = new TrainingSet(seed, new DecodeOptions().dictionary(initial), progressBar);
      trainingSet.loadImages(new Inputs(paths.subList(0, paths.size() - 1)), holdOutPercent);
    }
    long pixelCount =
        trainingSet.trainingPictures.stream().mapToLong(p -> p.layout().bounds().pixels()).sum();
    out.println(
        "Training on "
            + formatCount(trainingSet.trainingImageCount)
            + " of "
            + formatCount(trainingSet.foundCount, "image")
            + " ("
            + formatFixed(pixelCount / 1e6, 1)
            + " megapixels), with "
            + trainingSet.heldOutImageCount
            + " held out.");
    // The name includes the pictures' checksum and the initial model, so other runs never match.
    String initialName = fromScratch ? "scratch" : initial == null ? "bundled" : initial.name();
    Path checkpointDirectory =
        Path.of(
            output
                + "."
                + Long.toHexString(trainingSet.computeChecksum())
                + "-"
                + initialName
                + ".checkpoints");
    Dictionary trained =
        trainDictionary(trainingSet.trainingPictures, initial, checkpointDirectory);
    writeOutputs(trained, output);
    if (Files.isDirectory(checkpointDirectory)) {
      PathUtils.deleteDirectory(checkpointDirectory);
    }
    out.println(
        output
            + ": dictionary "
            + trained.name()
            + ", "
            + formatCount(trained.toBytes().length, "byte")
            + ".");
    reportGain(trained, trainingSet, out);
    return trainingSet.errorCount == 0 ? 0 : 1;
  }

  private Path validateArguments() throws IOException {
    checkArgument(
        spec, paths.size() >= 2, "expected at least one INPUT and an OUTPUT, got " + paths);
    Path output = paths.get(paths.size() - 1);
    checkArgument(
        spec,
        Format.getFileSuffix(output.toString()).equals(Dictionary.SUFFIX),
        "OUTPUT must end in ." + Dictionary.SUFFIX + ", got " + output);
    checkArgument(
        spec,
        holdOutPercent >= 0 && holdOutPercent <= 50,
        "--hold-out must be 0 to 50, got " + holdOutPercent);
    checkArgument(
        spec,
        workFactor > 0 && workFactor <= 100,
        "--work must be > 0 and <= 100, got " + workFactor);
    checkArgument(
        spec,
        !fromScratch || !isOptionSet(spec, "--start"),
        "--start and --from-scratch are mutually exclusive");
    Outputs.checkWritable(output, force);
    for (TrainedLayer layer : layers) {
      if (modelDirectory != null) {
        Outputs.checkWritable(modelDirectory.resolve(getModelFileName(layer)), force);
      }
    }
    return output;
  }

  /** Trains the selected layers. The initial dictionary's other model is copied unchanged. */
  private Dictionary trainDictionary(
      List<Picture> pictures, @Nullable Dictionary initial, Path checkpointDirectory)
      throws IOException {
    byte[] transformBytes = initial == null ? null : initial.transformPart();
    byte[] atomsBytes = initial == null ? null : initial.atomsPart();
    DictionaryModels models = DictionaryModels.of(initial);
    if (layers.contains(TrainedLayer.TRANSFORM)) {
      int defaultEpochCount = TransformTrainer.getDefaultEpochCount(pictures, fromScratch);
      int epochCount = (int) Math.max(1, Math.round(workFactor * defaultEpochCount));
      try (ProgressBar progressBar = createProgressBar("Training transforms")) {
        transformBytes =
            new TransformTrainer(
                    pictures, fromScratch ? null : models.loadTransformModel(), seed, epochCount)
                .trainModel(checkpointDirectory, new Workers(threads.getThreadCount(), progressBar))
                .toBytes();
      }
    }
    if (layers.contains(TrainedLayer.ATOMS)) {
      try (ProgressBar progressBar = createProgressBar("Training atoms")) {
        atomsBytes =
            new AtomsTrainer(
                    pictures, seed, fromScratch ? null : models.loadAtomsModel(), workFactor)
                .trainModel(new Workers(threads.getThreadCount(), progressBar))
                .toBytes();
      }
    }
    return Dictionary.of(transformBytes, atomsBytes);
  }

  private void writeOutputs(Dictionary trained, Path output) throws IOException {
    Outputs.writeFile(output, force, file -> file.write(trained.toBytes()));
    for (TrainedLayer layer : layers) {
      byte[] bytes = layer == TrainedLayer.ATOMS ? trained.atomsPart() : trained.transformPart();
      if (modelDirectory != null && bytes != null) {
        Outputs.writeFile(
            modelDirectory.resolve(getModelFileName(layer)), force, file -> file.write(bytes));
      }
    }
  }

  private void reportGain(Dictionary trained, TrainingSet trainingSet, PrintWriter out)
      throws IOException {
    if (trainingSet.heldOutPictures.isEmpty()) {
      out.println("No image was held out, so the gain is not known.");
      return;
    }
    GainReport report = new GainReport(trained);
    try (ProgressBar progressBar = createProgressBar("Measuring the gain")) {
      report.measureBdRates(trainingSet.heldOutPictures, threads.getThreadCount(), progressBar);
    }
    out.println(
        "Files of the "
            + formatCount(trainingSet.heldOutImageCount, "held-out image")
            + ", against the bundled dictionary:");
    report.printReport(out);
  }

  private ProgressBar createProgressBar(String label) {
    return new ProgressBar(spec.commandLine().getErr(), label);
  }

  private static String getModelFileName(TrainedLayer layer) {
    return layer.name().toLowerCase(Locale.ROOT) + "-" + BundledModels.LATEST_MODEL_NUMBER + ".bin";
  }
}
