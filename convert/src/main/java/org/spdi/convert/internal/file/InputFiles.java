package org.spdi.convert.internal.file;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.spdi.codec.picture.Limits;

/** Reads an input into memory, within the size limit of an array. */
public final class InputFiles {
  private static final int MAX_FILE_BYTES = Integer.MAX_VALUE - 8;

  private InputFiles() {}

  /** Returns the content of a file. */
  public static byte[] readBytes(Path file) throws IOException {
    Limits.checkLimit(Files.size(file), MAX_FILE_BYTES, "bytes in a file");
    return Files.readAllBytes(file);
  }

  /** Returns the rest of a stream, and leaves it open. */
  public static byte[] readBytes(InputStream in) throws IOException {
    byte[] bytes = in.readNBytes(MAX_FILE_BYTES);
    if (bytes.length == MAX_FILE_BYTES && in.read() >= 0) {
      Limits.checkLimit(bytes.length + 1L, MAX_FILE_BYTES, "bytes in a file");
    }
    return bytes;
  }
}
