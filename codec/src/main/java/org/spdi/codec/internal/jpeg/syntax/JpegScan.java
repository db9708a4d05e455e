package org.spdi.codec.internal.jpeg.syntax;

import java.util.List;

/**
 * One scan, with the tables and the restart interval that are in effect at its SOS marker.
 *
 * @param restartInterval MCUs between restart markers, or 0 if there are none
 * @param dataStart offset of the entropy-coded data
 * @param dataEnd offset of the marker that follows the data, or the length of the file
 */
public record JpegScan(
    List<ScanComponent> components,
    SpectralBand band,
    int restartInterval,
    int dataStart,
    int dataEnd) {

  /**
   * A component's index in the frame, and its tables. A table that the scan never uses is empty.
   */
  record ScanComponent(int index, HuffmanTable dcTable, HuffmanTable acTable) {}

  /**
   * The coefficients and bits that a scan codes.
   *
   * @param start first zigzag index (Ss)
   * @param end last zigzag index (Se)
   * @param isRefinement whether the scan adds one bit to the coefficients of an earlier scan
   * @param shift the lowest coded bit (Al)
   */
  record SpectralBand(int start, int end, boolean isRefinement, int shift) {
    static final SpectralBand SEQUENTIAL = new SpectralBand(0, 63, false, 0);

    /** Returns whether this is a progressive AC band, the only type that has EOB runs. */
    boolean hasEobRuns() {
      return start > 0;
    }

    /** Returns a mask with a bit for each AC coefficient of the band. */
    long getAcMask() {
      return (-1L << start) & (-1L >>> (63 - end)) & ~1L;
    }
  }
}
