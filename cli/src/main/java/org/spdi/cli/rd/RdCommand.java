package org.spdi.cli.rd;

import static org.spdi.cli.console.Arguments.checkArgument;
import static org.spdi.cli.console.Arguments.isOptionSet;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.spdi.cli.console.FileException;
import org.spdi.cli.console.Messages;
import org.spdi.cli.console.ProgressBar;
import org.spdi.cli.console.Table;
import org.spdi.cli.console.ThreadsOption;
import org.spdi.cli.figures.FigureLayout.Panel;
import org.spdi.cli.files.DictionaryOption;
import org.spdi.cli.files.FileNames;
import org.spdi.cli.files.Input;
import org.spdi.cli.files.Inputs;
import org.spdi.cli.files.Outputs;
import org.spdi.cli.metrics.Metric;
import org.spdi.cli.rd.codecs.Codec;
import org.spdi.cli.rd.report.Report;
import org.spdi.cli.rd.results.Comparison;
import org.spdi.cli.rd.results.ComparisonTables;
import org.spdi.cli.rd.results.Measurement;
import org.spdi.cli.rd.results.ResultsFile;
import org.spdi.codec.picture.Picture;
import org.spdi.convert.internal.file.Permissions;
import org.spdi.convert.internal.file.SourceAttributes;
import org.spdi.convert.internal.format.Format;
import org.spdi.convert.internal.page.MeasurementScale;
import org.spdi.convert.internal.page.Page;
import org.spdi.convert.internal.page.PixelConversions;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code spdi rd}. */
@Command(
    name = "rd",
    header = "Measures rate and distortion against other codecs.",
    customSynopsis = "spdi rd [OPTIONS] INPUT...",
    description = {
      "Codes images with SPDI, with every ImageIO writer, and with avifenc, cjxl, cwebp and"
          + " opj_compress if they are on the PATH. Prints BD-rates, and writes results.csv,"
          + " report.html and the report's figures. Lists are separated by commas.%n"
    },
    footer = {
      "%nExamples:",
      "  spdi rd photos",
      "  spdi rd photos --effort 1,5 --peers avif-s6-iq --anchor avif-s6-iq",
      "  spdi rd ours.csv theirs.csv --range ssimulacra2=30,85 --output report"
    })
@SuppressWarnings("NullAway.Init") // picocli sets the fields
public final class RdCommand implements Callable<Integer> {
  private static final String RESULTS_FILE_NAME = "results.csv";
  private static final Set<String> TEXT_SUFFIXES = Set.of("csv", "tsv", "txt");

  @Spec private CommandSpec spec;

  @Parameters(
      arity = "1..*",
      paramLabel = "INPUT",
      description = "Images, directories or archives to measure, and CSV files of further curves.")
  private List<Path> inputs;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "DIRECTORY",
      description = "The output directory (default: rd-results, or none if no image is given).")
  private Path outputDirectory = Path.of("rd-results");

  @Mixin private CodecOptions codecOptions;
  @Mixin private DictionaryOption dictionary;
  @Mixin private ComparisonOptions comparisonOptions;
  @Mixin private CropOptions cropOptions;

  @Option(names = "--crops-only", description = "Make the crops, and measure nothing.")
  private boolean cropsOnly;

  @Option(
      names = "--warm-up",
      paramLabel = "SECONDS",
      description = "The maximum warm-up time of each Java codec (default: 2).")
  private double warmUpSeconds = 2;

  @Option(
      names = "--resume",
      description = "Keep DIRECTORY's results, and measure only what is new.")
  private boolean resume;

  @Option(
      names = {"-f", "--force"},
      description = "Replace DIRECTORY's results and report.")
  private boolean force;

  @Mixin private ThreadsOption threads;

  private boolean hasErrors;

  @Override
  public Integer call() throws IOException {
    checkArgument(spec, !(resume && force), "give --resume or --force, not both");
    List<Measurement> imported = new ArrayList<>();
    List<Path> imagePaths = new ArrayList<>();
    for (Path input : inputs) {
      if (TEXT_SUFFIXES.contains(Format.getFileSuffix(input.toString()))
          && !Files.isDirectory(input)) {
        imported.addAll(ResultsFile.readMeasurements(input));
      } else {
        imagePaths.add(input);
      }
    }
    Map<String, Input> images =
        imagePaths.isEmpty() ? Map.of() : indexByName(new Inputs(imagePaths).listAllImages());
    boolean runsSweep = !images.isEmpty() && !cropsOnly;
    boolean writesReport = !images.isEmpty() || isOptionSet(spec, "--output");
    cropOptions.checkOptions(spec, images);
    if (writesReport) {
      checkOutputsWritable(runsSweep);
    }
    Path results = outputDirectory.resolve(RESULTS_FILE_NAME);
    List<Measurement> measurements =
        resume && Files.exists(results) ? ResultsFile.readMeasurements(results) : List.of();
    Set<Metric> metrics = comparisonOptions.parseRanges(spec).keySet();
    List<Codec> codecs;
    try (ProgressBar bar = new ProgressBar(spec.commandLine().getErr(), "Measuring")) {
      codecs =
          images.isEmpty()
              ? List.of()
              : codecOptions.createCodecs(spec, dictionary.getDictionary(), bar::printMessage);
      Stream<String> known =
          Stream.concat(measurements.stream(), imported.stream()).map(Measurement::codec);
      comparisonOptions.checkCodecs(
          Stream.concat(codecs.stream().map(Codec::name), known).distinct().toList(), imported);
      if (runsSweep) {
        measurements =
            measureImages(
                images,
                new Sweep(
                    codecs, metrics, measurements, threads.getThreadCount(), warmUpSeconds, bar),
                bar);
      }
    }
    measurements = mergeMeasurements(measurements, imported);
    Comparison comparison =
        measurements.isEmpty() && cropsOnly
            ? null
            : comparisonOptions.createComparison(spec, measurements);
    if (comparison != null) {
      printComparison(comparison);
    }
    if (writesReport) {
      Map<String, byte[]> files = Report.buildFiles(comparison, drawCrops(images, codecs));
      // The report contains crops, so it must be as private as the images.
      List<Permissions> accessLimits =
          images.values().stream()
              .flatMap(image -> image.attributes().listAccessLimits().stream())
              .toList();
      for (String name : Report.listFileNames()) {
        byte[] bytes = files.get(name);
        if (bytes != null) {
          Outputs.writeFile(
              outputDirectory.resolve(name),
              force || resume,
              SourceAttributes.NONE,
              accessLimits,
              out -> out.write(bytes));
        }
      }
      spec.commandLine()
          .getOut()
          .println("Report: " + outputDirectory.resolve(Report.listFileNames().get(0)));
    }
    return hasErrors ? 1 : 0;
  }

  private void checkOutputsWritable(boolean runsSweep) throws IOException {
    if (runsSweep
        && !resume
        && !force
        && Files.exists(outputDirectory.resolve(RESULTS_FILE_NAME))) {
      throw new FileException(
          outputDirectory.resolve(RESULTS_FILE_NAME),
          "already exists; --resume adds to it, and --force replaces it");
    }
    for (String name : Report.listFileNames()) {
      Outputs.checkWritable(outputDirectory.resolve(name), force || resume);
    }
  }

  private List<Measurement> measureImages(Map<String, Input> images, Sweep sweep, ProgressBar bar)
      throws IOException {
    float span = 1f / images.size();
    int completedCount = 0;
    List<String> unreadable = new ArrayList<>();
    for (Map.Entry<String, Input> image : images.entrySet()) {
      try {
        Page page = image.getValue().readFirstPage(dictionary.createDecodeOptions());
        MeasurementScale scale = MeasurementScale.of(page);
        if (scale != null) {
          bar.printMessage(image.getKey() + " is measured " + scale.describeScale());
        }
        Picture picture = PixelConversions.renderOnWhite(page);
        sweep.measureImage(image.getKey(), picture, completedCount++ * span, span);
      } catch (FileException e) {
        bar.printMessage(Messages.describeError(e));
        unreadable.add(image.getKey());
        continue;
      }
      // The file is also the checkpoint of a long sweep.
      Outputs.writeFile(
          outputDirectory.resolve(RESULTS_FILE_NAME),
          true,
          out -> ResultsFile.writeMeasurements(sweep.getMeasurements(), out));
    }
    unreadable.forEach(images::remove);
    hasErrors = sweep.hasErrors() || !unreadable.isEmpty();
    return sweep.getMeasurements();
  }

  private List<List<Panel>> drawCrops(Map<String, Input> images, List<Codec> codecs)
      throws IOException {
    List<Codec> reportedCodecs =
        codecs.stream().filter(codec -> comparisonOptions.isReported(codec.name())).toList();
    try (ProgressBar bar = new ProgressBar(spec.commandLine().getErr(), "Cropping")) {
      return cropOptions.drawPanels(
          images, dictionary.createDecodeOptions(), reportedCodecs, threads.getThreadCount(), bar);
    }
  }

  private void printComparison(Comparison comparison) {
    PrintWriter out = spec.commandLine().getOut();
    ComparisonTables tables = new ComparisonTables(comparison);
    for (Metric metric : comparison.listMetrics()) {
      printTable(out, tables.formatTitle(metric), tables.buildRateTable(metric));
    }
    if (comparison.listMetrics().isEmpty()) {
      out.println(
          Messages.sanitizeText(
              "No BD-rates: " + comparison.getAnchor() + " has no curve by these metrics."));
    }
    printTable(out, "Speed on one thread, and codecs with one setting", tables.buildSpeedTable());
  }

  private static void printTable(PrintWriter out, String title, Table table) {
    if (table.getRows().size() > 1) {
      out.println(Messages.sanitizeText(title));
      table.printTable(out);
      out.println();
    }
  }

  // A codec's new results for an image replace the imported ones.
  private static List<Measurement> mergeMeasurements(
      List<Measurement> measured, List<Measurement> imported) {
    Set<List<String>> measuredKeys = new HashSet<>();
    measured.forEach(
        measurement -> measuredKeys.add(List.of(measurement.codec(), measurement.getImageKey())));
    Stream<Measurement> others =
        imported.stream()
            .filter(
                measurement ->
                    !measuredKeys.contains(
                        List.of(measurement.codec(), measurement.getImageKey())));
    return Stream.concat(measured.stream(), others).toList();
  }

  // Names have no suffix, as in published results, unless that is the only difference between two.
  private static Map<String, Input> indexByName(List<Input> inputs) throws FileException {
    Map<String, Long> stemCounts =
        inputs.stream().collect(Collectors.groupingBy(Input::getStem, Collectors.counting()));
    Map<String, Input> inputsByName = new LinkedHashMap<>();
    for (Input input : inputs) {
      Input previous =
          inputsByName.put(
              FileNames.toDisplayName(
                  stemCounts.getOrDefault(input.getStem(), 0L) > 1
                      ? input.relativePath()
                      : input.getStem()),
              input);
      if (previous != null) {
        throw new FileException(input.name(), "has the same name as " + previous.name());
      }
    }
    return inputsByName;
  }
}
