package org.spdi.cli.convert;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.spdi.cli.files.Input;
import org.spdi.convert.internal.format.Format;

/**
 * Selects the path and format of each output of a batch.
 *
 * @param format the format of every output, or null for each input's default
 * @param nestedOutput the output directory, if it is an input directory or is inside one
 * @param isInPlace whether the output directory is an input directory
 */
record OutputNaming(
    @Nullable Format format, boolean keepSuffix, @Nullable Path nestedOutput, boolean isInPlace) {

  static OutputNaming of(
      @Nullable Format format, boolean keepSuffix, List<Path> inputs, Path output)
      throws IOException {
    Path directory = Files.isDirectory(output) ? output.toRealPath() : null;
    for (Path input : inputs) {
      if (directory != null
          && Files.isDirectory(input)
          && directory.startsWith(input.toRealPath())) {
        return new OutputNaming(
            format, keepSuffix, directory, directory.equals(input.toRealPath()));
      }
    }
    return new OutputNaming(format, keepSuffix, null, false);
  }

  static Format getDefaultFormat(Input input) {
    return Format.getDefaultOutput(input.isSpdi());
  }

  Format selectFormat(Input input) {
    return format != null ? format : getDefaultFormat(input);
  }

  String getOutputPath(Input input) {
    return (keepSuffix ? input.relativePath() : input.getStem())
        + "."
        + selectFormat(input).getDefaultSuffix();
  }

  /** Returns whether an earlier run of the same command could have written {@code input}. */
  boolean isEarlierOutput(Input input) {
    Path file = input.file();
    if (nestedOutput == null || file == null) {
      return false;
    } else if (isInPlace) {
      return Format.findByName(Format.getFileSuffix(input.relativePath()))
          == (format == null ? Format.SPDI : format);
    }
    try {
      return file.toRealPath().startsWith(nestedOutput);
    } catch (IOException e) {
      // Reading the file will report the error.
      return false;
    }
  }
}
