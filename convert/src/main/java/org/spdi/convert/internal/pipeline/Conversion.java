package org.spdi.convert.internal.pipeline;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The result of converting one input. It has no files if every output was skipped. */
public final class Conversion {
  /** The file at {@code index}, of the {@code count} files that the input is split into. */
  @SuppressWarnings("ArrayRecordComponent") // never compared
  public record OutputFile(int index, int count, byte[] bytes) {}

  final List<OutputFile> files = new ArrayList<>();
  final Set<String> warnings = new LinkedHashSet<>();
  long inputBytes;
  long pixelCount;
  long jpegBytes;
  boolean isLossy;

  /** Returns the encoded files. */
  public List<OutputFile> getFiles() {
    return files;
  }

  /** Returns a message for each loss. */
  public Set<String> getWarnings() {
    return warnings;
  }

  /** Returns the size of the input. */
  public long getInputBytes() {
    return inputBytes;
  }

  /** Returns the pixel count of the encoded pages. */
  public long getPixelCount() {
    return pixelCount;
  }

  /** Returns the size of the same pages as JPEG, or 0 if that was not measured. */
  public long getJpegBytes() {
    return jpegBytes;
  }

  /** Returns whether lossy coding, or a reduction of depth or colors, has changed the samples. */
  public boolean isLossy() {
    return isLossy;
  }

  /** Returns the total size of the encoded files. */
  public long getOutputBytes() {
    long total = 0;
    for (OutputFile file : files) {
      total += file.bytes().length;
    }
    return total;
  }
}
