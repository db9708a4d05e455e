package org.spdi.codec.internal.jpeg.syntax;

import org.spdi.codec.internal.bitstream.FieldReader;
import org.spdi.codec.internal.jpeg.frame.CoefficientStrip;
import org.spdi.codec.picture.FormatException;

/** Reproduces the entropy-coded bytes of one strip, scan after scan. */
public final class StripWriter {
  private final CoefficientStrip strip;
  private final FieldReader overrides;

  /** Takes a strip and the {@code overrides} that {@link StripParser} returned for it. */
  public StripWriter(CoefficientStrip strip, byte[] overrides) {
    this.strip = strip;
    this.overrides = new FieldReader(overrides, "a JPEG strip's overrides");
  }

  /** Returns the strip's part of the data of {@code scan}. Call it for each scan in order. */
  public byte[] writeNextScan(JpegScan scan) throws FormatException {
    return new ScanWriter(scan, strip, new OverrideReader(overrides)).writeStrip();
  }
}
