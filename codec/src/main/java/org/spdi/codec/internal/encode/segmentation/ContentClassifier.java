package org.spdi.codec.internal.encode.segmentation;

import java.util.Arrays;
import org.spdi.codec.picture.SampleLayout;
import org.spdi.codec.picture.SampleSource;

/** Content analysis of a subset of the rows, which decides what coding modes to try. */
public final class ContentClassifier {
  private static final int ROW_SPACING = 32;
  private static final int MIN_ROWS = 16;

  /** The minimum sample difference of an edge, in 8-bit units. */
  private static final int MIN_EDGE_CONTRAST = 24;

  private static final int MAX_TEXTURED_PIXELS_PER_EDGE = 500;
  private static final int MAX_PIXELS_PER_FLAT_PIXEL = 10;
  private static final int MAX_GRAPHICS_COLORS = 256;
  private static final int MAX_GRAPHICS_GRAYS = 64;
  private static final int COLOR_HASH_BITS = 12;

  /** A synthetic gradient has at most one nonplanar pixel in this many. */
  private static final int MIN_PIXELS_PER_NONPLANAR_PIXEL = 20;

  /** Empirical lower bound of the lossless size, as a fraction of {@link #residualBits}. */
  private static final double MIN_RESIDUAL_FRACTION = 1.0 / 3;

  /** The bound for small pictures, whose estimate has a larger variance. */
  private static final double MIN_SMALL_RESIDUAL_FRACTION = 1.0 / 4;

  private static final int MAX_SMALL_PIXELS = 64 * 64;

  /** Marks a fully transparent pixel, which is excluded. Packed colors are nonnegative. */
  private static final long TRANSPARENT = -1;

  private final SampleLayout layout;
  private final int planeCount;
  private final int edgeThreshold;

  /** The bit depth minus 8. These low bits may be padding, so they are ignored. */
  private final int extraBits;

  private final boolean[] colorSeen = new boolean[1 << COLOR_HASH_BITS];
  private int colorCount;
  private boolean gray = true;
  private long sampledCount;
  private long visibleCount;
  private long nonplanarCount;
  private long flatCount;
  private long sharpEdgeCount;
  private long residualBits;

  private ContentClassifier(SampleLayout layout) {
    this.layout = layout;
    this.planeCount = layout.colours().planes();
    this.extraBits = Math.max(0, layout.depth() - 8);
    this.edgeThreshold = Math.max(1, MIN_EDGE_CONTRAST * layout.maxSample() / 255);
  }

  /** Analyzes two adjacent rows in every {@link #ROW_SPACING}. */
  public static ContentClassifier analyzeRows(SampleSource source) {
    SampleLayout layout = source.layout();
    ContentClassifier classifier = new ContentClassifier(layout);
    int width = layout.width();
    int height = layout.height();
    int[][] above = new int[layout.planes()][width];
    int[][] row = new int[layout.planes()][width];
    long[] pixelsAbove = new long[width];
    long[] pixels = new long[width];
    int count = Math.min(height, Math.max(MIN_ROWS, height / ROW_SPACING));
    for (int i = 0; i < count; i++) {
      // Jitter prevents aliasing with the line spacing of text.
      int y = (int) ((16L * i + 7 * i % 16) * height / (16L * count));
      source.read(0, Math.max(0, y - 1), width, above);
      source.read(0, y, width, row);
      classifier.packRow(above, pixelsAbove);
      classifier.packRow(row, pixels);
      classifier.accumulateRow(above, row, pixelsAbove, pixels);
    }
    return classifier;
  }

  /** Returns whether flat runs end in sharp edges, which indicates screen content. */
  public boolean hasGraphics() {
    return flatCount * MAX_PIXELS_PER_FLAT_PIXEL >= visibleCount
        && sharpEdgeCount >= (visibleCount - flatCount) / MAX_TEXTURED_PIXELS_PER_EDGE;
  }

  /** Returns false only if a lossless file is almost certainly larger than {@code byteCount}. */
  public boolean mayLosslessBeSmaller(long byteCount) {
    long pixels = layout.bounds().pixels();
    boolean fewColors = colorCount <= (gray ? MAX_GRAPHICS_GRAYS : MAX_GRAPHICS_COLORS);
    boolean gradient = nonplanarCount * MIN_PIXELS_PER_NONPLANAR_PIXEL <= visibleCount;
    if (hasGraphics() || fewColors || gradient) {
      return true;
    }
    double fraction =
        pixels <= MAX_SMALL_PIXELS ? MIN_SMALL_RESIDUAL_FRACTION : MIN_RESIDUAL_FRACTION;
    return 8.0 * byteCount * sampledCount >= fraction * residualBits * pixels;
  }

  private void packRow(int[][] rows, long[] pixels) {
    Arrays.fill(pixels, 0);
    for (int p = 0; p < planeCount; p++) {
      for (int x = 0; x < pixels.length; x++) {
        pixels[x] = pixels[x] << 16 | rows[p][x];
      }
    }
    for (int x = 0; layout.alpha() && x < pixels.length; x++) {
      pixels[x] = rows[planeCount][x] == 0 ? TRANSPARENT : pixels[x];
    }
  }

  private void accumulateRow(int[][] above, int[][] row, long[] pixelsAbove, long[] pixels) {
    int run = 0;
    for (int x = 1; x < pixels.length; x++) {
      if (pixels[x] == TRANSPARENT
          || pixels[x - 1] == TRANSPARENT
          || pixelsAbove[x] == TRANSPARENT) {
        run = 0;
        continue;
      }
      visibleCount++;
      if (pixels[x] == pixels[x - 1] && pixels[x] == pixelsAbove[x]) {
        run++;
        flatCount++;
        continue;
      }
      if (run >= 3 && isEdge(row, x)) {
        sharpEdgeCount++;
      }
      run = 0;
      int slot = (int) ((pixels[x] * 0x9e3779b97f4a7c15L) >>> (64 - COLOR_HASH_BITS));
      colorCount += colorSeen[slot] ? 0 : 1;
      colorSeen[slot] = true;
      gray &= row[0][x] == row[planeCount / 2][x] && row[0][x] == row[planeCount - 1][x];
      nonplanarCount += isNonplanar(above, row, x) ? 1 : 0;
      if (pixels[x] == pixels[x - 1] || pixels[x] == pixelsAbove[x]) {
        continue;
      }
      int previousResidual = 0;
      for (int p = 0; p < planeCount; p++) {
        int residual = 2 * row[p][x] - row[p][x - 1] - above[p][x];
        residualBits +=
            32 - Integer.numberOfLeadingZeros(Math.abs(residual - previousResidual) >> extraBits);
        previousResidual = residual;
      }
    }
    sampledCount += pixels.length - 1;
  }

  /** Tests against planar prediction, allowing the error of 1 that rounding causes. */
  private boolean isNonplanar(int[][] above, int[][] row, int x) {
    for (int p = 0; p < planeCount; p++) {
      int deviation = row[p][x] - row[p][x - 1] - above[p][x] + above[p][x - 1];
      if (Math.abs(deviation) >> extraBits > 1) {
        return true;
      }
    }
    return false;
  }

  /** Also tests the sample at {@code x + 1}, because antialiasing spreads an edge. */
  private boolean isEdge(int[][] row, int x) {
    for (int p = 0; p < planeCount; p++) {
      int previous = row[p][x - 1];
      int neighbor = row[p][Math.min(x + 1, row[p].length - 1)];
      if (Math.abs(row[p][x] - previous) >= edgeThreshold
          || Math.abs(neighbor - previous) >= 2 * edgeThreshold) {
        return true;
      }
    }
    return false;
  }
}
