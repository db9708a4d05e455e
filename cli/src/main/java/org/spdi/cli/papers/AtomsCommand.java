package org.spdi.cli.papers;

import static org.spdi.cli.console.Arguments.checkArgument;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import org.spdi.cli.console.FileException;
import org.spdi.cli.console.ProgressBar;
import org.spdi.cli.console.ThreadsOption;
import org.spdi.cli.figures.AtomTreeFigure;
import org.spdi.cli.files.Input;
import org.spdi.cli.files.Inputs;
import org.spdi.cli.files.Outputs;
import org.spdi.codec.DecodeOptions;
import org.spdi.codec.internal.task.Workers;
import org.spdi.codec.picture.Picture;
import org.spdi.training.atoms.AtomLearning;
import org.spdi.training.atoms.AtomTree;
import org.spdi.training.atoms.ShapeParameters;
import org.spdi.training.paper.LumaPlane;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code spdi papers atoms}. */
@Command(
    name = "atoms",
    header = "Reproduces Monaci and Vandergheynst's learned, tree-structured atoms.",
    description = {
      "Fits atoms to whitened 16x16 and 32x32 patches of the photographs, clusters them into"
          + " trees, and approximates IMAGE at 128x128 by tree search and by full search. Prints"
          + " the results, and writes figures to DIRECTORY."
    },
    footer = "%nExample:%n  spdi papers atoms barbara.png figures --photographs photos")
@SuppressWarnings("NullAway.Init") // picocli sets the fields
final class AtomsCommand implements Callable<Integer> {
  private static final List<String> FIGURE_NAMES =
      List.of(
          "atoms-histograms.png", "atoms-tree-16.png", "atoms-tree-32.png", "atoms-pursuit.png");

  @Spec private CommandSpec spec;

  @Parameters(index = "0", paramLabel = "IMAGE", description = "The paper uses Lena and Barbara.")
  private Path image;

  @Parameters(
      index = "1",
      paramLabel = "DIRECTORY",
      description = "Output directory of the figures.")
  private Path outputDirectory;

  @Option(
      names = "--photographs",
      paramLabel = "PATH",
      description = "A directory or archive to learn from (default: IMAGE alone).")
  private Path photographs;

  @Option(
      names = "--atoms",
      paramLabel = "N",
      description =
          "Atoms to learn for each patch size, 600 to 300000, which is the paper's number"
              + " (default: ${DEFAULT-VALUE}).")
  private int atomCount = 12_000;

  @Option(
      names = "--searched",
      paramLabel = "N",
      description = "Leaves of the smaller tree for full search (default: ${DEFAULT-VALUE}).")
  private int fullSearchLeafCount = 512;

  @Option(names = "--seed", paramLabel = "N", description = "Random seed (default: 1).")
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
        atomCount >= 600 && atomCount <= 300_000,
        "--atoms must be 600 to 300000, got " + atomCount);
    checkArgument(
        spec, fullSearchLeafCount >= 2, "--searched must be >= 2, got " + fullSearchLeafCount);
    for (String name : FIGURE_NAMES) {
      Outputs.checkWritable(outputDirectory.resolve(name), force);
    }
    PursuitComparison comparison = createComparison();
    Path source = photographs != null ? photographs : image;
    List<Picture> pictures = new ArrayList<>();
    for (Input input : new Inputs(List.of(source)).listAllImages()) {
      pictures.add(input.readDisplayImage(new DecodeOptions()));
    }
    AtomStatistics statistics =
        new AtomStatistics(
            learnAtoms(source, pictures, AtomLearning.PatchSize.SMALL),
            learnAtoms(source, pictures, AtomLearning.PatchSize.LARGE));
    PrintWriter out = spec.commandLine().getOut();
    statistics.printTable(out);
    Outputs.writePng(
        outputDirectory.resolve(FIGURE_NAMES.get(0)), force, statistics.renderHistograms());
    try (ProgressBar progressBar =
        new ProgressBar(spec.commandLine().getErr(), "Matching pursuit")) {
      evaluateTree("16x16 tree", statistics.small(), FIGURE_NAMES.get(1), comparison);
      progressBar.advanced(0.2f);
      evaluateTree("32x32 tree", statistics.large(), FIGURE_NAMES.get(2), comparison);
      progressBar.advanced(0.4f);
      List<ShapeParameters> shapes = new ArrayList<>(statistics.small().shapes());
      Collections.shuffle(shapes, new Random(seed));
      AtomTree smallTree =
          AtomTree.clusterShapes(
              shapes.subList(0, Math.min(fullSearchLeafCount, shapes.size())), seed);
      comparison.runPursuit("16x16 tree", smallTree, false);
      comparison.runPursuit("full search", smallTree, true);
    }
    out.println();
    comparison.printTable(out);
    Outputs.writePng(
        outputDirectory.resolve(FIGURE_NAMES.get(3)), force, comparison.renderFigure());
    out.println();
    out.println("Figures in " + outputDirectory + ": " + String.join(", ", FIGURE_NAMES));
    return 0;
  }

  private PursuitComparison createComparison() throws IOException {
    try {
      return new PursuitComparison(
          LumaPlane.of(Input.of(image).readDisplayImage(new DecodeOptions())));
    } catch (IllegalArgumentException e) {
      throw FileException.of(image, e);
    }
  }

  private AtomLearning learnAtoms(Path source, List<Picture> pictures, AtomLearning.PatchSize size)
      throws IOException {
    String label = "Learning from " + size.side + "x" + size.side + " patches";
    try (ProgressBar progressBar = new ProgressBar(spec.commandLine().getErr(), label)) {
      Workers workers = new Workers(threads.getThreadCount(), progressBar);
      AtomLearning learning =
          AtomLearning.learnAtoms(pictures, size, atomCount / size.atomCount, seed, workers);
      if (learning.shapes().size() < 2) {
        throw new FileException(
            source,
            "the images must have enough detail to learn 2 atoms, got " + learning.shapes().size());
      }
      return learning;
    }
  }

  private void evaluateTree(
      String name, AtomLearning learning, String figureName, PursuitComparison comparison)
      throws IOException {
    AtomTree tree = AtomTree.clusterShapes(learning.shapes(), seed);
    Outputs.writePng(outputDirectory.resolve(figureName), force, AtomTreeFigure.renderTree(tree));
    comparison.runPursuit(name, tree, false);
  }
}
