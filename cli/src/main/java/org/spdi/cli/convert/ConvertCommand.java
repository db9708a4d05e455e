package org.spdi.cli.convert;

import static org.spdi.cli.console.Arguments.checkArgument;
import static org.spdi.cli.console.NumberFormats.formatCount;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.spdi.cli.console.FileException;
import org.spdi.cli.console.ProgressBar;
import org.spdi.cli.console.ThreadsOption;
import org.spdi.cli.files.ArchiveDestination;
import org.spdi.cli.files.ArchiveKind;
import org.spdi.cli.files.Destination;
import org.spdi.cli.files.DictionaryOption;
import org.spdi.cli.files.DirectoryDestination;
import org.spdi.cli.files.FileDestination;
import org.spdi.cli.files.Input;
import org.spdi.cli.files.Inputs;
import org.spdi.cli.files.Outputs;
import org.spdi.cli.files.OverwritePolicy;
import org.spdi.convert.ConvertOptions;
import org.spdi.convert.internal.file.Permissions;
import org.spdi.convert.internal.file.SourceAttributes;
import org.spdi.convert.internal.format.Format;
import org.spdi.convert.internal.pipeline.Conversion;
import org.spdi.convert.internal.pipeline.FileConverter;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code spdi convert}. */
@Command(
    name = "convert",
    header = "Converts images, directories and archives to and from SPDI.",
    customSynopsis = "spdi convert [OPTIONS] INPUT... OUTPUT",
    description = {
      "Reads SPDI, PNG, JPEG, TIFF, BMP, GIF, PNM and WebP, whatever their suffixes, and writes all"
          + " but WebP. Orientation is applied; profiles, Exif and XMP are preserved.%n"
    },
    footer = {
      "%nExamples:",
      "  spdi convert photo.jpg photo.spdi",
      "  spdi convert photo.spdi photo.png",
      "  spdi convert photos small --quality 85 --resume",
      "  spdi convert scans.zip scans.tar --mode lossless"
    })
@SuppressWarnings("NullAway.Init") // picocli sets the fields
public final class ConvertCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Parameters(
      paramLabel = "INPUT... OUTPUT",
      hideParamSyntax = true,
      description =
          "Each is an image, a directory, an archive (.zip, .tar, .tar.gz, .tar.bz2, .tar.xz), or -"
              + " for a standard stream.")
  private List<String> paths = new ArrayList<>();

  @Option(
      names = {"-t", "--to"},
      paramLabel = "FORMAT",
      completionCandidates = FormatNames.class,
      description =
          "${COMPLETION-CANDIDATES}. The default is OUTPUT's suffix, or else"
              + " PNG for SPDI files and SPDI for all others.")
  private @Nullable String formatName;

  @Mixin private EncoderOptions encoderOptions;
  @Mixin private ContentOptions contentOptions;
  @Mixin private DictionaryOption dictionary;

  @Option(
      names = "--allow-partial",
      description = "Decode the intact part of a truncated or corrupt SPDI file.")
  private boolean allowPartial;

  @Option(names = "--keep-suffix", description = "In a batch, turn a.jpg into a.jpg.spdi.")
  private boolean keepSuffix;

  @Option(names = "--resume", description = "Skip inputs whose outputs exist and are up to date.")
  private boolean resume;

  @Option(
      names = {"-f", "--force"},
      description = "Replace outputs that exist.")
  private boolean force;

  @Option(names = "--versus-jpeg", description = "Also report JPEG's size at the same quality.")
  private boolean versusJpeg;

  @Option(names = "--quiet", description = "Print no summary.")
  private boolean quiet;

  @Mixin private ThreadsOption threads;

  @Override
  public Integer call() throws IOException {
    checkArgument(spec, paths.size() >= 2, "give an INPUT and an OUTPUT");
    checkArgument(spec, !paths.contains(""), "a file name is empty");
    checkArgument(spec, !(resume && force), "give --resume or --force, not both");
    contentOptions.validateOptions(spec);
    String outputName = paths.get(paths.size() - 1);
    Path output = Path.of(outputName);
    boolean isStreamed = Outputs.isStandardOutput(output);
    List<Path> inputPaths = paths.subList(0, paths.size() - 1).stream().map(Path::of).toList();
    Format format = formatName == null ? null : parseOutputFormat(formatName);
    Inputs inputs = new Inputs(inputPaths);
    boolean isDirectory = outputName.endsWith("/") || (!isStreamed && Files.isDirectory(output));
    Summary summary;
    String subject;
    try (ProgressBar bar = new ProgressBar(spec.commandLine().getErr(), "Converting")) {
      if (inputs.isCollection() || isDirectory || ArchiveKind.ofName(outputName) != null) {
        OutputNaming naming = OutputNaming.of(format, keepSuffix, inputPaths, output);
        summary = convertBatch(inputs, naming, output, isDirectory, bar);
        subject = formatCount(summary.convertedCount, "image");
      } else {
        Input input = inputs.getOnlyImage();
        summary =
            convertSingle(input, output, format != null ? format : inferFormat(output, input), bar);
        subject = input.name() + " -> " + (isStreamed ? "standard output" : outputName);
      }
    }
    if (!quiet) {
      // The summary must not be mixed into a streamed image.
      PrintWriter out = isStreamed ? spec.commandLine().getErr() : spec.commandLine().getOut();
      summary.printReport(out, subject, encoderOptions.getQuality());
    }
    return summary.failedCount == 0 ? 0 : 1;
  }

  private Summary convertSingle(Input input, Path output, Format format, ProgressBar bar)
      throws IOException {
    checkArgument(
        spec,
        !contentOptions.splitsPages() || !Outputs.isStandardOutput(output),
        "--split-pages needs a file or a directory as OUTPUT");
    ConversionJob job =
        new ConversionJob(
            input, output.toString(), format, new FileDestination(getOverwritePolicy()));
    Conversion conversion =
        job.convertInput(createConverter(format), threads.getThreadCount(), bar);
    for (Conversion.OutputFile file : conversion.getFiles()) {
      job.writeFile(file);
    }
    Summary summary = new Summary(false);
    summary.addConversion(job, conversion, bar);
    return summary;
  }

  private Summary convertBatch(
      Inputs inputs, OutputNaming naming, Path output, boolean isDirectory, ProgressBar bar)
      throws IOException {
    FileConverter converter =
        createConverter(
            naming.format() == null && inputs.areAllSpdi() ? Format.PNG : naming.format());
    int threadCount = threads.getThreadCount();
    Summary summary = new Summary(true);
    ArchiveKind kind =
        Outputs.isStandardOutput(output) ? ArchiveKind.TAR : ArchiveKind.ofName(output.toString());
    if (isDirectory || kind == null) {
      checkArgument(
          spec,
          isDirectory || !(Format.isImageName(output.toString()) || Files.exists(output)),
          "several images need a directory or an archive as OUTPUT, not " + output);
      Destination directory = new DirectoryDestination(output, getOverwritePolicy());
      new Batch(converter, naming, directory, threadCount, bar, summary).convertAll(inputs);
      return summary;
    }
    checkArgument(spec, !resume, "--resume needs a directory as OUTPUT, not an archive");
    Set<Permissions> accessLimits = new LinkedHashSet<>();
    Outputs.writeFile(
        output,
        force,
        SourceAttributes.NONE,
        accessLimits,
        out -> {
          try (ArchiveDestination archive = new ArchiveDestination(kind, out, accessLimits)) {
            new Batch(converter, naming, archive, threadCount, bar, summary).convertAll(inputs);
          }
          // An incomplete archive must not replace a complete one.
          if (summary.failedCount > 0
              && (summary.convertedCount == 0 || Files.isRegularFile(output))) {
            throw new FileException(output, "not written, because of the errors above");
          }
        });
    return summary;
  }

  private OverwritePolicy getOverwritePolicy() {
    return force
        ? OverwritePolicy.ALWAYS
        : resume ? OverwritePolicy.IF_SOURCE_CHANGED : OverwritePolicy.NEVER;
  }

  private FileConverter createConverter(@Nullable Format format) throws IOException {
    encoderOptions.checkOptions(spec, format);
    ConvertOptions options =
        contentOptions
            .applyTo(encoderOptions.toConvertOptions())
            .withDictionary(dictionary.getDictionary())
            .withAllowPartial(allowPartial);
    return new FileConverter(options, contentOptions.splitsPages(), versusJpeg);
  }

  private Format inferFormat(Path output, Input input) {
    if (Outputs.isStandardOutput(output)) {
      return OutputNaming.getDefaultFormat(input);
    }
    String suffix = Format.getFileSuffix(output.toString());
    checkArgument(
        spec,
        !suffix.isEmpty(),
        output + " has no suffix: add one, give --to FORMAT, or end a directory name with /");
    return parseOutputFormat(suffix);
  }

  private Format parseOutputFormat(String name) {
    Format format = Format.findByName(name);
    if (format == null || format == Format.WEBP) {
      throw new ParameterException(
          spec.commandLine(),
          "cannot write '" + name + "': choose from " + String.join(", ", new FormatNames()));
    }
    return format;
  }

  static final class FormatNames implements Iterable<String> {
    @Override
    public Iterator<String> iterator() {
      return List.of("spdi", "png", "jpeg", "tiff", "bmp", "gif", "pnm", "pam").iterator();
    }
  }
}
