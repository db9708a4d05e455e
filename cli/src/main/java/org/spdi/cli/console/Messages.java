package org.spdi.cli.console;

import java.io.EOFException;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import org.spdi.convert.OptionRequiredException;

/** Formats and prints errors and warnings. */
public final class Messages {
  private Messages() {}

  /** Returns a one-line message for any exception or error. */
  public static String describeError(Throwable error) {
    if (error instanceof FileException) {
      return String.valueOf(error.getMessage());
    } else if (error instanceof OptionRequiredException e) {
      return e.getProblem() + "; " + describeRemedy(e.getOption());
    } else if (error instanceof NoSuchFileException e) {
      return e.getFile() + ": no such file or directory";
    } else if (error instanceof AccessDeniedException e) {
      return e.getFile() + ": permission denied";
    } else if (error instanceof NotDirectoryException e) {
      return e.getFile() + ": not a directory";
    } else if (error instanceof FileAlreadyExistsException e) {
      return e.getFile() + ": a file with this name already exists";
    } else if (error instanceof OutOfMemoryError || error.getCause() instanceof OutOfMemoryError) {
      return "out of memory: use fewer --threads, or a larger heap (SPDI_JAVA_OPTS=-Xmx8g)";
    } else if (error instanceof EOFException || error.getCause() instanceof EOFException) {
      return "the file is truncated";
    } else if (error instanceof UncheckedIOException && error.getCause() != null) {
      return describeError(error.getCause());
    }
    boolean isUserError = error instanceof IOException || error instanceof IllegalArgumentException;
    return isUserError && error.getMessage() != null ? error.getMessage() : error.toString();
  }

  private static String describeRemedy(OptionRequiredException.Option option) {
    return switch (option) {
      case FRAME -> "choose one with --frame N";
      case PAGE -> "use --split-pages or --page N";
      case BACKGROUND -> "choose a color with --background white";
      case STRIP -> "--strip removes its metadata";
    };
  }

  /** Prints {@code message} as one line, prefixed with the program name. */
  public static void printMessage(PrintWriter err, String message) {
    err.println("spdi: " + sanitizeText(message));
    err.flush();
  }

  /** Replaces control characters, which a terminal would interpret, with question marks. */
  public static String sanitizeText(String text) {
    StringBuilder sanitized = new StringBuilder(text);
    for (int index = 0; index < sanitized.length(); index++) {
      if (Character.isISOControl(sanitized.charAt(index))) {
        sanitized.setCharAt(index, '?');
      }
    }
    return sanitized.toString();
  }
}
