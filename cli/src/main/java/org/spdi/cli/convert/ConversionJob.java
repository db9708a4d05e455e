package org.spdi.cli.convert;

import java.io.IOException;
import org.spdi.cli.console.FileException;
import org.spdi.cli.files.Destination;
import org.spdi.cli.files.Input;
import org.spdi.codec.work.Progress;
import org.spdi.convert.internal.format.Format;
import org.spdi.convert.internal.pipeline.Conversion;
import org.spdi.convert.internal.pipeline.Conversion.OutputFile;
import org.spdi.convert.internal.pipeline.FileConverter;

/** One input, and the path and format of its output within {@code destination}. */
record ConversionJob(Input input, String outputPath, Format format, Destination destination) {
  /** Converts the input in memory, except for the outputs that the destination does not need. */
  Conversion convertInput(FileConverter converter, int threadCount, Progress progress)
      throws FileException {
    try {
      // The paths of split pages depend on the page count, which is known only after parsing.
      boolean splitsPages = converter.splitsPages();
      if (!splitsPages && !destination.needsFile(outputPath, input.attributes())) {
        return new Conversion();
      }
      return converter.convertFile(
          input.relativePath(),
          input.content().readBytes(),
          format,
          (index, count) ->
              !splitsPages || destination.needsFile(getPagePath(index, count), input.attributes()),
          threadCount,
          progress);
    } catch (IOException | RuntimeException | OutOfMemoryError e) {
      throw FileException.of(input.name(), e);
    }
  }

  void writeFile(OutputFile file) throws IOException {
    destination.addFile(getPagePath(file.index(), file.count()), file.bytes(), input.attributes());
  }

  /** Returns the output path, with a zero-padded page number if {@code count > 1}. */
  String getPagePath(int index, int count) {
    if (count == 1) {
      return outputPath;
    }
    String suffix = Format.getFileSuffix(outputPath);
    int stemLength = outputPath.length() - (suffix.isEmpty() ? 0 : suffix.length() + 1);
    String number = String.valueOf(index + 1);
    String padding = "0".repeat(String.valueOf(count).length() - number.length());
    return outputPath.substring(0, stemLength)
        + "-"
        + padding
        + number
        + outputPath.substring(stemLength);
  }
}
