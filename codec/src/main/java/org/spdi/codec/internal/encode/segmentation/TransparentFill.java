package org.spdi.codec.internal.encode.segmentation;

import org.spdi.codec.picture.SampleLayout;
import org.spdi.codec.picture.SampleSource;

/** Replaces the color of fully transparent or masked pixels before lossy coding. */
public final class TransparentFill {
  /** Selects pixels by their samples. */
  public interface PixelMask {
    /** Returns whether the pixel at {@code index} in {@code rows} is masked. */
    boolean isMasked(int[][] rows, int index);
  }

  private TransparentFill() {}

  /**
   * Returns a view in which the color of fully transparent pixels is interpolated from the visible
   * ones, which lowers the rate and prevents fringes. Returns {@code source} if it has none.
   */
  public static SampleSource fillTransparent(SampleSource source) {
    int alpha = source.layout().planes() - 1;
    return hasTransparentPixel(source)
        ? new SmoothFill(source, (x, y, rows, i) -> rows[alpha][i] == 0)
        : source;
  }

  /** Returns a view that also fills the pixels that {@code mask} selects. */
  public static SampleSource fillMasked(SampleSource source, PixelMask mask) {
    SampleLayout layout = source.layout();
    int alpha = layout.planes() - 1;
    return new SmoothFill(
        source,
        (x, y, rows, i) -> mask.isMasked(rows, i) || (layout.alpha() && rows[alpha][i] == 0));
  }

  private static boolean hasTransparentPixel(SampleSource source) {
    SampleLayout layout = source.layout();
    if (!layout.alpha()) {
      return false;
    }
    int[][] rows = new int[layout.planes()][layout.width()];
    for (int y = 0; y < layout.height(); y++) {
      source.read(0, y, layout.width(), rows);
      for (int alpha : rows[rows.length - 1]) {
        if (alpha == 0) {
          return true;
        }
      }
    }
    return false;
  }
}
