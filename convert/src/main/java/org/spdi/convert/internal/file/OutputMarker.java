package org.spdi.convert.internal.file;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/**
 * An extended attribute that identifies an unedited output of a conversion. Times alone cannot
 * distinguish a stale output from an original that is older than the file converted from it.
 */
public final class OutputMarker {
  private static final String ATTRIBUTE = "user:spdi.output";

  private OutputMarker() {}

  /** Marks {@code file}, which already has its final content and modification time. */
  static void markFile(Path file) throws IOException {
    try {
      Files.setAttribute(file, ATTRIBUTE, computeValue(file));
    } catch (FileSystemException | UnsupportedOperationException e) {
      // Without extended attributes, --resume asks for --force before it replaces this file.
    }
  }

  /** Returns whether {@code file} is marked, and has not been modified since. */
  public static boolean isMarked(Path file) throws IOException {
    try {
      return Arrays.equals(computeValue(file), (byte[]) Files.getAttribute(file, ATTRIBUTE));
    } catch (FileSystemException | UnsupportedOperationException | IllegalArgumentException e) {
      return false;
    }
  }

  private static byte[] computeValue(Path file) throws IOException {
    return (Files.size(file) + " " + Files.getLastModifiedTime(file).toMillis()).getBytes(US_ASCII);
  }
}
