package org.spdi.cli.files;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.spdi.cli.console.FileException;
import org.spdi.convert.internal.file.OutputMarker;
import org.spdi.convert.internal.file.SourceAttributes;

/** What a conversion does with an output that already exists. */
public enum OverwritePolicy {
  /** Reports an error. */
  NEVER,
  /** Skips the input, unless it has changed: {@code --resume}. */
  IF_SOURCE_CHANGED,
  /** Replaces the output: {@code --force}. */
  ALWAYS;

  /**
   * Returns whether {@code output} exists and is kept as the result for {@code source}.
   *
   * @throws FileException if it is out of date, but may be an original or an edited output
   */
  public boolean keepsOutput(Path output, SourceAttributes source) throws IOException {
    if (this != IF_SOURCE_CHANGED || !Files.isRegularFile(output)) {
      return false;
    } else if (!source.hasChangedSince(output)) {
      return true;
    } else if (!OutputMarker.isMarked(output)) {
      throw new FileException(
          output,
          "is older than its input, but is not known to be an unedited output; --force replaces it");
    }
    return false;
  }
}
