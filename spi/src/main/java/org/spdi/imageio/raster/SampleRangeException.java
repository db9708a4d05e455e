package org.spdi.imageio.raster;

/** Thrown by a row read for a sample that no unsigned integer of at most 16 bits represents. */
public final class SampleRangeException extends IllegalArgumentException {
  private static final long serialVersionUID = 1;

  SampleRangeException(int band, int x, int y, String range, Object value) {
    super(
        "the sample of band "
            + band
            + " at ("
            + x
            + ", "
            + y
            + ") must be "
            + range
            + ", got "
            + value
            + "; SPDI stores unsigned integers of up to 16 bits, so rescale the image first");
  }
}
