package org.spdi.codec.internal.pixel;

import org.spdi.codec.picture.SampleLayout;
import org.spdi.codec.picture.SampleSource;

/**
 * A picture with color 0 under fully transparent pixels, which the lossless layer codes in no bits.
 */
public record ClearedTransparentSource(SampleSource source) implements SampleSource {
  /** Returns whether a picture with alpha has any color but 0 under a transparent pixel. */
  public static boolean hasColorUnderTransparency(SampleSource source) {
    SampleLayout layout = source.layout();
    int colorPlaneCount = layout.colours().planes();
    int[][] rows = new int[layout.planes()][layout.width()];
    for (int y = 0; y < layout.height(); y++) {
      source.read(0, y, layout.width(), rows);
      for (int p = 0; p < colorPlaneCount; p++) {
        for (int x = 0; x < layout.width(); x++) {
          if (rows[colorPlaneCount][x] == 0 && rows[p][x] != 0) {
            return true;
          }
        }
      }
    }
    return false;
  }

  @Override
  public SampleLayout layout() {
    return source.layout();
  }

  @Override
  public void read(int x, int y, int count, int[][] rows) {
    source.read(x, y, count, rows);
    int colorPlaneCount = layout().colours().planes();
    int[] alpha = rows[colorPlaneCount];
    for (int p = 0; p < colorPlaneCount; p++) {
      int[] row = rows[p];
      for (int i = 0; i < count; i++) {
        row[i] = alpha[i] == 0 ? 0 : row[i];
      }
    }
  }
}
