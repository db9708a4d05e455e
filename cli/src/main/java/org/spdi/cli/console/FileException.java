package org.spdi.cli.console;

import java.io.IOException;

/** An error that concerns one file, and whose message starts with that file's name. */
public final class FileException extends IOException {
  private static final long serialVersionUID = 1L;

  /** Creates an error for {@code file}, which is a path or a display name. */
  public FileException(Object file, String reason) {
    super(file + ": " + reason);
  }

  /** Attributes {@code error} to {@code file}, unless it is already a {@code FileException}. */
  public static FileException of(Object file, Throwable error) {
    if (error instanceof FileException attributed) {
      return attributed;
    }
    String reason = Messages.describeError(error);
    String prefix = file + ": ";
    FileException result =
        new FileException(
            file, reason.startsWith(prefix) ? reason.substring(prefix.length()) : reason);
    result.initCause(error);
    return result;
  }
}
