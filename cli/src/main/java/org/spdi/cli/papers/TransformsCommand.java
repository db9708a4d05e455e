package org.spdi.cli.papers;

import static org.spdi.cli.console.Arguments.checkArgument;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.spdi.cli.console.FileException;
import org.spdi.cli.console.ProgressBar;
import org.spdi.cli.console.ThreadsOption;
import org.spdi.cli.files.Input;
import org.spdi.cli.files.Outputs;
import org.spdi.codec.DecodeOptions;
import org.spdi.codec.internal.task.Workers;
import org.spdi.training.paper.LumaPlane;
import org.spdi.training.paper.PatchSet;
import org.spdi.training.paper.TransformLearning;
import org.spdi.training.paper.TransformLearning.UpdateMethod;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code spdi papers transforms}. */
@Command(
    name = "transforms",
    header = "Reproduces Ravishankar and Bresler's learned sparsifying transforms.",
    description = {
      "Learns transforms for an image's 8x8 patches from four initializations and over a range of lambda,"
          + " and for a piecewise-constant image. Prints the results, and writes figures to DIRECTORY."
    },
    footer = "%nExample:%n  spdi papers transforms barbara.png figures")
@SuppressWarnings("NullAway.Init") // picocli sets the fields
final class TransformsCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Parameters(index = "0", paramLabel = "IMAGE", description = "The paper uses Barbara.")
  private Path image;

  @Parameters(
      index = "1",
      paramLabel = "DIRECTORY",
      description = "Output directory of the figures.")
  private Path outputDirectory;

  @Option(
      names = "--sparsity",
      paramLabel = "S",
      description = "Coefficients kept in each patch, 1 to 63 (default: ${DEFAULT-VALUE}).")
  private int sparsity = 11;

  @Option(
      names = "--lambda",
      paramLabel = "L",
      defaultValue = "4e5",
      description = "The weight of both penalties (default: ${DEFAULT-VALUE}).")
  private double lambda;

  @Option(
      names = "--alternations",
      paramLabel = "N",
      description = "Alternations in each run (default: ${DEFAULT-VALUE}).")
  private int alternationCount = 300;

  @Option(
      names = "--conjugate-gradient",
      description =
          "Update by the paper's conjugate gradients, which is slower, instead of the closed form."
              + " One run always uses the other update, for comparison.")
  private boolean conjugateGradient;

  @Option(
      names = "--seed",
      paramLabel = "N",
      description = "Seed of the random initialization (default: 1).")
  private long seed = 1;

  @Mixin private ThreadsOption threads;

  @Option(
      names = {"-f", "--force"},
      description = "Replace figures that exist.")
  private boolean force;

  @Override
  public Integer call() throws IOException {
    checkArgument(
        spec,
        sparsity >= 1 && sparsity < PatchSet.PATCH_AREA,
        "--sparsity must be 1 to 63, got " + sparsity);
    checkArgument(
        spec, alternationCount >= 1, "--alternations must be >= 1, got " + alternationCount);
    checkArgument(spec, lambda >= 1 && lambda <= 1e15, "--lambda must be 1 to 1e15, got " + lambda);
    for (String name : TransformFigures.FILE_NAMES) {
      Outputs.checkWritable(outputDirectory.resolve(name), force);
    }
    UpdateMethod updateMethod =
        conjugateGradient ? UpdateMethod.CONJUGATE_GRADIENT : UpdateMethod.CLOSED_FORM;
    TransformExperiments experiments =
        new TransformExperiments(
            new TransformLearning(readPatches(), sparsity, lambda, updateMethod), seed);
    try (ProgressBar progressBar = new ProgressBar(spec.commandLine().getErr(), "Learning")) {
      experiments.runAll(alternationCount, new Workers(threads.getThreadCount(), progressBar));
    }
    PrintWriter out = spec.commandLine().getOut();
    experiments.printTables(out);
    TransformFigures figures = new TransformFigures(experiments);
    for (String name : TransformFigures.FILE_NAMES) {
      Outputs.writePng(outputDirectory.resolve(name), force, figures.renderFigure(name));
    }
    out.println();
    out.println(
        "Figures in " + outputDirectory + ": " + String.join(", ", TransformFigures.FILE_NAMES));
    return 0;
  }

  private PatchSet readPatches() throws IOException {
    try {
      return new PatchSet(
          LumaPlane.of(Input.of(image).readDisplayImage(new DecodeOptions())), true);
    } catch (IllegalArgumentException e) {
      throw FileException.of(image, e);
    }
  }
}
