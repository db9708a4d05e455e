package org.spdi.cli.inspect;

import static org.spdi.cli.console.Arguments.checkArgument;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import java.awt.image.BufferedImage;
import java.io.EOFException;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import javax.imageio.ImageIO;
import org.jspecify.annotations.Nullable;
import org.spdi.cli.console.FileException;
import org.spdi.cli.console.Messages;
import org.spdi.cli.files.DictionaryOption;
import org.spdi.cli.files.Input;
import org.spdi.cli.files.Inputs;
import org.spdi.cli.files.Outputs;
import org.spdi.codec.SpdiDecoder;
import org.spdi.convert.internal.file.SourceAttributes;
import org.spdi.convert.internal.format.Format;
import org.spdi.convert.internal.format.SpdiFile;
import org.spdi.convert.internal.page.Page;
import org.spdi.convert.internal.page.PixelConversions;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code spdi info}. */
@Command(
    name = "info",
    header = "Shows the contents of SPDI files, and draws their block partitions or atoms.",
    customSynopsis = "spdi info [OPTIONS] FILE...",
    description = "Prints each image's header, its metadata and the bytes of each section.%n",
    footer = {
      "%nExamples:",
      "  spdi info photo.spdi --json",
      "  spdi info photo.spdi --draw partition --output blocks.png"
    })
@SuppressWarnings("NullAway.Init") // picocli sets the fields
public final class InfoCommand implements Callable<Integer>, Inputs.Visitor {
  @Spec private CommandSpec spec;

  @Parameters(
      arity = "1..*",
      paramLabel = "FILE",
      description = "SPDI files, directories or archives.")
  private Set<Path> files;

  @Option(names = "--json", description = "Print an object for one file, or an array for more.")
  private boolean json;

  @Option(names = "--check", description = "Also decode every image, to verify its checksums.")
  private boolean check;

  @Option(
      names = "--draw",
      paramLabel = "WHAT",
      description = "Draw the first image's partition, classes or atoms over it, in --output.")
  private Overlay.@Nullable OverlayType overlayType;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "PNG",
      description = "The file to write the drawing to.")
  private @Nullable Path output;

  @Option(
      names = {"-f", "--force"},
      description = "Replace the drawing if it exists.")
  private boolean force;

  @Mixin private DictionaryOption dictionary;

  private final JsonArray jsonFiles = new JsonArray();
  private boolean isCollection;
  private int printedCount;
  private int failedCount;

  @Override
  public Integer call() throws IOException {
    checkArgument(
        spec,
        (overlayType == null) == (output == null),
        "--draw and --output must be given together");
    Inputs inputs = new Inputs(List.copyOf(files));
    isCollection = inputs.isCollection();
    if (overlayType != null && output != null) {
      checkArgument(
          spec,
          Format.getFileSuffix(output.toString()).equals("png"),
          "--output must be a .png file, got " + output);
      Outputs.checkWritable(output, force);
      Input input = inputs.getOnlyImage();
      BufferedImage drawing = drawOverlay(input, overlayType);
      Outputs.writeFile(
          output,
          force,
          SourceAttributes.NONE,
          input.attributes().listAccessLimits(),
          out -> ImageIO.write(drawing, "png", out));
    }
    inputs.visitAll(this);
    if (printedCount + failedCount == 0) {
      throw inputs.createNoImagesError();
    } else if (json && (isCollection || printedCount > 0)) {
      JsonOutput.printJson(
          isCollection ? jsonFiles : jsonFiles.get(0), spec.commandLine().getOut());
    }
    return failedCount == 0 ? 0 : 1;
  }

  @Override
  public void visitImage(Input input, float progress) {
    boolean isExplicit = input.file() != null && files.contains(input.file());
    if (isCollection
        && !isExplicit
        && !input.isSpdi()
        && !Format.getFileSuffix(input.relativePath()).equals("spdi")) {
      return;
    }
    try {
      byte[] bytes = input.content().readBytes();
      List<ImageDescription> images = new ArrayList<>();
      for (SpdiDecoder image : openImages(bytes)) {
        images.add(new ImageDescription(image));
        if (check) {
          image.decode();
          if (image.info().preview() != null) {
            image.decodePreview();
          }
        }
      }
      printFile(input.name(), bytes.length, images);
    } catch (IOException e) {
      visitError(FileException.of(input.name(), e));
    }
  }

  @Override
  public void visitError(FileException error) {
    failedCount++;
    Messages.printMessage(spec.commandLine().getErr(), Messages.describeError(error));
  }

  private List<SpdiDecoder> openImages(byte[] bytes) throws IOException {
    Format format = Format.ofContent(bytes);
    if (format != Format.SPDI) {
      throw new IOException("not an SPDI file" + (format == null ? "" : ", but " + format));
    }
    List<SpdiDecoder> images = SpdiFile.openImages(bytes, dictionary.createDecodeOptions());
    if (images.stream().mapToLong(image -> image.info().length()).sum() > bytes.length) {
      throw new EOFException();
    }
    return images;
  }

  private void printFile(String name, long bytes, List<ImageDescription> images) {
    if (json) {
      JsonObject file = new JsonObject();
      file.addProperty("file", name);
      file.addProperty("bytes", bytes);
      JsonArray array = new JsonArray();
      images.forEach(image -> array.add(image.toJson()));
      file.add("images", array);
      jsonFiles.add(file);
    }
    PrintWriter out = spec.commandLine().getOut();
    for (int i = 0; !json && i < images.size(); i++) {
      if (printedCount + i > 0) {
        out.println();
      }
      String page = images.size() == 1 ? "" : ", image " + (i + 1) + " of " + images.size();
      out.println(Messages.sanitizeText(name) + page);
      images.get(i).printText(out);
    }
    printedCount++;
  }

  private BufferedImage drawOverlay(Input input, Overlay.OverlayType type) throws FileException {
    try {
      byte[] bytes = input.content().readBytes();
      SpdiDecoder image = openImages(bytes).get(0);
      Page page = new Page(image.decode(), image.palette(), image.metadata());
      return new Overlay(image).drawOver(type, PixelConversions.renderOnWhite(page));
    } catch (IOException e) {
      throw FileException.of(input.name(), e);
    }
  }
}
