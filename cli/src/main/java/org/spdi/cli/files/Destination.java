package org.spdi.cli.files;

import java.io.IOException;
import org.spdi.cli.console.FileException;
import org.spdi.convert.internal.file.SourceAttributes;

/** A receiver of output files, each identified by a slash-separated path. */
public interface Destination {
  /**
   * Returns whether the output at {@code path} must be written. Thread-safe.
   *
   * @throws FileException if it is needed but must not be written
   */
  default boolean needsFile(String path, SourceAttributes source) throws IOException {
    return true;
  }

  /** Adds a file. A {@link FileException} concerns this file alone; other errors are fatal. */
  void addFile(String path, byte[] bytes, SourceAttributes source) throws IOException;

  /** Allows a file that this run has added to be added again, in a newer version. */
  default void allowUpdate(String path) throws IOException {}
}
