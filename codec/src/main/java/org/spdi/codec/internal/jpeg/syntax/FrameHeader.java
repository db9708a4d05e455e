package org.spdi.codec.internal.jpeg.syntax;

import static org.spdi.codec.internal.jpeg.syntax.MarkerParser.createError;
import static org.spdi.codec.internal.jpeg.syntax.MarkerParser.require;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.spdi.codec.internal.jpeg.frame.JpegColorSpace;
import org.spdi.codec.internal.jpeg.frame.JpegComponent;
import org.spdi.codec.internal.jpeg.frame.JpegFrame;
import org.spdi.codec.internal.jpeg.syntax.JpegScan.SpectralBand;
import org.spdi.codec.picture.UnsupportedFormatException;

/** An SOF segment, and the bits of each component that the scans so far have coded. */
final class FrameHeader {
  static final int NO_ADOBE_SEGMENT = -1;
  private static final int NOT_CODED = -1;
  private static final int MAX_SHIFT = 13;

  private final boolean isProgressive;
  private final int width;
  private final int height;
  private final int[] ids;
  private final int[] tableIndices;
  private final List<JpegComponent> components = new ArrayList<>();

  /** For each component and coefficient, the lowest coded bit. */
  private final int[][] shifts;

  private JpegColorSpace colorSpace = JpegColorSpace.GRAY;

  FrameHeader(MarkerParser in, boolean isProgressive) throws UnsupportedFormatException {
    this.isProgressive = isProgressive;
    int precision = in.readU8();
    if (precision != 8) {
      throw createError("sample precision must be 8, got " + precision);
    }
    height = in.readU16();
    width = in.readU16();
    require(width > 0 && height > 0, "the frame header has a width or height of 0");
    int count = in.readU8();
    if (count < 1 || count > 4) {
      throw createError("component count must be 1 to 4, got " + count);
    }
    ids = new int[count];
    tableIndices = new int[count];
    shifts = new int[count][64];
    for (int c = 0; c < count; c++) {
      ids[c] = in.readU8();
      int factors = in.readU8();
      require(((factors - 0x11) & ~0x33) == 0, "a sampling factor is not 1 to 4");
      tableIndices[c] = in.readU8();
      Arrays.fill(shifts[c], NOT_CODED);
      // A single component is never interleaved, so its factors have no effect.
      factors = count == 1 ? 0x11 : factors;
      components.add(new JpegComponent(factors >> 4, factors & 15, new int[64]));
    }
  }

  /** Returns the index of the first component with {@code id} that is not in {@code usedMask}. */
  int findComponent(int id, int usedMask) throws UnsupportedFormatException {
    for (int c = 0; c < ids.length; c++) {
      if (ids[c] == id && (usedMask >> c & 1) == 0) {
        return c;
      }
    }
    throw createError("a scan has the undefined component " + id);
  }

  /** Parses the last three bytes of a scan header, which sequential frames ignore. */
  SpectralBand parseBand(MarkerParser in, int componentCount) throws UnsupportedFormatException {
    int start = in.readU8();
    int end = in.readU8();
    int bits = in.readU8();
    if (!isProgressive) {
      return SpectralBand.SEQUENTIAL;
    }
    int shift = bits & 15;
    boolean isRefinement = bits > 15;
    require(
        start == 0 ? end == 0 : start <= end && end < 64 && componentCount == 1,
        "a scan has an invalid spectral selection");
    require(
        shift <= MAX_SHIFT && (!isRefinement || bits >> 4 == shift + 1),
        "a scan has an invalid successive approximation");
    return new SpectralBand(start, end, isRefinement, shift);
  }

  /** Records a scan. A component keeps the quantization table in effect at its first scan. */
  void addScan(int[] indices, SpectralBand band, int[][] quantizationTables)
      throws UnsupportedFormatException {
    int expectedShift = band.isRefinement() ? band.shift() + 1 : NOT_CODED;
    for (int c : indices) {
      require(
          tableIndices[c] < 4 && quantizationTables[tableIndices[c]] != null,
          "a quantization table is undefined");
      require(band.start() == 0 || shifts[c][0] != NOT_CODED, "an AC scan precedes the DC scan");
      for (int k = band.start(); k <= band.end(); k++) {
        require(shifts[c][k] == expectedShift, "a scan repeats or skips coefficient bits");
      }
    }
    for (int c : indices) {
      if (shifts[c][0] == NOT_CODED) {
        int[] steps = components.get(c).quantizationSteps();
        System.arraycopy(quantizationTables[tableIndices[c]], 0, steps, 0, 64);
      }
      Arrays.fill(shifts[c], band.start(), band.end() + 1, band.shift());
    }
  }

  /** Returns whether every bit of every coefficient is coded. */
  boolean isComplete() {
    for (int[] componentShifts : shifts) {
      for (int shift : componentShifts) {
        if (shift != 0) {
          return false;
        }
      }
    }
    return true;
  }

  /** Selects the color space by libjpeg's rules. */
  void selectColorSpace(boolean hasJfifSegment, int adobeTransform) {
    if (ids.length == 4) {
      colorSpace = adobeTransform > 0 ? JpegColorSpace.YCCK : JpegColorSpace.CMYK;
    } else if (ids.length == 3) {
      boolean isRgb =
          adobeTransform == NO_ADOBE_SEGMENT
              ? Arrays.equals(ids, new int[] {'R', 'G', 'B'})
              : adobeTransform == 0;
      colorSpace = isRgb && !hasJfifSegment ? JpegColorSpace.RGB : JpegColorSpace.YCBCR;
    }
  }

  JpegFrame createFrame() {
    return new JpegFrame(width, height, colorSpace, List.copyOf(components));
  }
}
