package org.spdi.codec.internal.jpeg.syntax;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.spdi.codec.internal.bitstream.FieldWriter;
import org.spdi.codec.internal.jpeg.frame.CoefficientStrip;
import org.spdi.codec.picture.FormatException;

/**
 * Decodes the coefficients of a JPEG file from top to bottom. It keeps a position in each scan, so
 * that even a progressive file needs the coefficients of only one strip in memory.
 */
public final class StripParser {
  private final List<ScanParser> scanParsers = new ArrayList<>();
  private int nextStripIndex;

  /** Starts at the first strip of the file {@code bytes}, which has that {@code structure}. */
  public StripParser(byte[] bytes, JpegStructure structure) {
    for (JpegScan scan : structure.scans()) {
      scanParsers.add(new ScanParser(bytes, structure.frame(), scan));
    }
  }

  /**
   * Resets {@code strip} to the next strip and fills it. Any thread may call this.
   *
   * @return the overrides that {@link StripWriter} needs to reproduce the strip's bytes
   */
  public synchronized byte[] parseNextStrip(CoefficientStrip strip) throws FormatException {
    strip.reset(nextStripIndex++);
    FieldWriter out = new FieldWriter();
    int length = 0;
    int usedLength = 0;
    for (ScanParser parser : scanParsers) {
      byte[] overrides = parser.parseStrip(strip);
      out.writeBytes(overrides);
      length += overrides.length;
      usedLength = overrides.length > 1 ? length : usedLength;
    }
    // The scans after the last one with overrides are omitted.
    return Arrays.copyOf(out.toBytes(), usedLength);
  }
}
