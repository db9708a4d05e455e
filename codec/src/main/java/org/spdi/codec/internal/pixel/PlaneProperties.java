package org.spdi.codec.internal.pixel;

import java.util.Arrays;
import org.spdi.codec.picture.SampleLayout;
import org.spdi.codec.picture.SampleLayout.Colours;
import org.spdi.codec.picture.SampleSource;

/**
 * Properties of all pixels of a picture. For a color photograph, the first row decides them.
 *
 * @param grayAsRgb whether the picture is RGB with three equal planes
 * @param opaque whether it has alpha that is at its maximum everywhere
 * @param hasTransparentPixels whether any pixel is fully transparent
 */
public record PlaneProperties(boolean grayAsRgb, boolean opaque, boolean hasTransparentPixels) {
  /** Reads rows until every property is decided. */
  public static PlaneProperties analyzeSource(SampleSource source) {
    SampleLayout layout = source.layout();
    int width = layout.width();
    int[][] rows = new int[layout.planes()][width];
    boolean grayAsRgb = layout.colours() == Colours.RGB;
    int minAlpha = layout.alpha() ? layout.maxSample() : 0;
    for (int y = 0; y < layout.height() && (grayAsRgb || minAlpha > 0); y++) {
      source.read(0, y, width, rows);
      grayAsRgb = grayAsRgb && areEqual(rows[0], rows[1], rows[2]);
      if (minAlpha > 0) {
        for (int alpha : rows[rows.length - 1]) {
          minAlpha = Math.min(minAlpha, alpha);
        }
      }
    }
    return new PlaneProperties(
        grayAsRgb, minAlpha == layout.maxSample(), layout.alpha() && minAlpha == 0);
  }

  private static boolean areEqual(int[] red, int[] green, int[] blue) {
    return Arrays.equals(red, green) && Arrays.equals(red, blue);
  }
}
