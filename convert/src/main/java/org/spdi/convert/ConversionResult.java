package org.spdi.convert;

import java.util.List;
import org.spdi.convert.internal.pipeline.Conversion;

/** The output of a conversion, and what it lost. Immutable. */
public final class ConversionResult {
  private final OutputFormat format;
  private final byte[] bytes;
  private final boolean lossy;
  private final List<String> losses;

  ConversionResult(OutputFormat format, Conversion conversion) {
    this.format = format;
    bytes = conversion.getFiles().get(0).bytes();
    lossy = conversion.isLossy();
    losses = List.copyOf(conversion.getWarnings());
  }

  /** Returns the format of the output. */
  public OutputFormat getFormat() {
    return format;
  }

  /** Returns a copy of the output file's content. */
  public byte[] toByteArray() {
    return bytes.clone();
  }

  /** Returns the size of the output in bytes. */
  public long getByteCount() {
    return bytes.length;
  }

  /** Returns whether lossy coding, or a reduction of depth or colors, has changed the samples. */
  public boolean isLossy() {
    return lossy;
  }

  /**
   * Returns a message for each loss that the options did not request, such as metadata that the
   * format cannot store, and for each decoder warning. The wording may change between releases.
   */
  public List<String> getLosses() {
    return losses;
  }

  byte[] getBytes() {
    return bytes;
  }
}
