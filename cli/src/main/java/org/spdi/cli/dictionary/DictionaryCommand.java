package org.spdi.cli.dictionary;

import static org.spdi.cli.console.NumberFormats.formatCount;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.spdi.cli.console.Table;
import org.spdi.cli.figures.AtomTreeFigure;
import org.spdi.cli.files.DictionaryOption;
import org.spdi.cli.files.Outputs;
import org.spdi.codec.Dictionary;
import org.spdi.codec.internal.atoms.model.AtomsModel;
import org.spdi.codec.internal.transform.model.ShapeModel;
import org.spdi.codec.internal.transform.model.TransformModel;
import org.spdi.training.atoms.AtomTree;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code spdi dictionary}. */
@Command(
    name = "dictionary",
    header = "Describes a dictionary, and renders its trees, atoms and transforms.",
    customSynopsis = "spdi dictionary [OPTIONS] [FILE]%n",
    footer = {
      "%nExamples:",
      "  spdi dictionary --output figures",
      "  spdi dictionary aerial.spdict"
    })
@SuppressWarnings("NullAway.Init") // picocli sets the fields
public final class DictionaryCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Parameters(
      arity = "0..1",
      paramLabel = "FILE",
      description = "A dictionary from 'spdi train' (default: the bundled one).")
  private @Nullable Path file;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "DIRECTORY",
      description = "Write the figures there, as PNG files.")
  private @Nullable Path outputDirectory;

  @Option(
      names = {"-f", "--force"},
      description = "Replace figures that exist.")
  private boolean force;

  private final Map<String, Supplier<BufferedImage>> figures = new LinkedHashMap<>();

  @Override
  public Integer call() throws IOException {
    Dictionary userDictionary = file == null ? null : DictionaryOption.readDictionary(file);
    PrintWriter out = spec.commandLine().getOut();
    out.println(
        userDictionary == null ? "The bundled dictionary" : "Dictionary " + userDictionary.name());
    if (userDictionary == null || userDictionary.transformPart() != null) {
      describeModel(DictionaryModels.of(userDictionary).loadTransformModel(), out);
    }
    if (userDictionary == null || userDictionary.atomsPart() != null) {
      describeModel(DictionaryModels.of(userDictionary).loadAtomsModel(), out);
    }
    out.println();
    if (outputDirectory == null) {
      out.println("Use --output DIRECTORY to render its figures.");
      return 0;
    }
    for (String name : figures.keySet()) {
      Outputs.checkWritable(outputDirectory.resolve(name), force);
    }
    for (Map.Entry<String, Supplier<BufferedImage>> figure : figures.entrySet()) {
      Outputs.writePng(outputDirectory.resolve(figure.getKey()), force, figure.getValue().get());
    }
    out.println(formatCount(figures.size(), "figure") + " in " + outputDirectory);
    return 0;
  }

  private void describeModel(TransformModel model, PrintWriter out) {
    out.println();
    out.println("Transforms: " + formatCount(model.toBytes().length, "byte"));
    Table table = new Table("  block", "classes", "leaves", "learned rows");
    for (ShapeModel shape : model.shapes) {
      table.addRow(
          "  " + shape.shape,
          formatCount(shape.classes.size()),
          formatCount(shape.modeCount),
          formatCount(shape.shape.lowFrequencyCount));
      figures.put(
          shape.shape.toString().replace(' ', '-') + ".png",
          () -> DictionaryFigures.renderTransforms(shape));
    }
    table.printTable(out);
  }

  private void describeModel(AtomsModel model, PrintWriter out) {
    out.println();
    out.println("Atoms: " + formatCount(model.toBytes().length, "byte"));
    out.println(
        "  "
            + formatCount(model.getTree().getLeafCount(), "atom")
            + " in a tree of "
            + formatCount(model.getTree().getNodeCount(), "node"));
    figures.put("atoms.png", () -> DictionaryFigures.renderAtoms(model));
    figures.put("atom-spectra.png", () -> AtomTreeFigure.renderTree(AtomTree.of(model)));
    figures.put("atom-tree.png", () -> DictionaryFigures.renderAtomTree(model));
  }
}
