package org.spdi.cli.files;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.spdi.convert.internal.file.SourceAttributes;

/** Writes the outputs of a single input to paths that the user gave. */
public record FileDestination(OverwritePolicy policy) implements Destination {
  @Override
  public boolean needsFile(String path, SourceAttributes source) throws IOException {
    if (policy.keepsOutput(Path.of(path), source)) {
      return false;
    }
    Outputs.checkWritable(Path.of(path), policy != OverwritePolicy.NEVER);
    return true;
  }

  @Override
  public void addFile(String path, byte[] bytes, SourceAttributes source) throws IOException {
    Outputs.writeFile(
        Path.of(path), policy != OverwritePolicy.NEVER, source, List.of(), out -> out.write(bytes));
  }
}
