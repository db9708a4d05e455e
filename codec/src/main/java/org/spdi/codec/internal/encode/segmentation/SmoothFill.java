package org.spdi.codec.internal.encode.segmentation;

import org.spdi.codec.picture.SampleLayout;
import org.spdi.codec.picture.SampleSource;

/** A view whose masked pixels are interpolated from the others, to minimize their rate. */
final class SmoothFill implements SampleSource {
  /** Selects the pixels to replace. */
  interface FillMask {
    /** Returns whether pixel (x, y), at index {@code i} of {@code rows}, is masked. */
    boolean isMasked(int x, int y, int[][] rows, int i);
  }

  private static final int MAX_GRID_SIZE = 1 << 19;

  private final SampleSource source;
  private final FillMask mask;
  private final int blockLog;
  private final MeanGrid means;

  SmoothFill(SampleSource source, FillMask mask) {
    this.source = source;
    this.mask = mask;
    SampleLayout layout = source.layout();
    int width = layout.width();
    int log = 0;
    while (layout.bounds().pixels() >> (2 * log) > MAX_GRID_SIZE) {
      log++;
    }
    blockLog = log;
    means =
        new MeanGrid(
            ((width - 1) >> blockLog) + 1,
            ((layout.height() - 1) >> blockLog) + 1,
            layout.colours().planes());
    int[][] rows = new int[layout.planes()][width];
    for (int y = 0; y < layout.height(); y++) {
      source.read(0, y, width, rows);
      for (int x = 0; x < width; x++) {
        if (!mask.isMasked(x, y, rows, x)) {
          means.addPixel(x >> blockLog, y >> blockLog, rows, x);
        }
      }
    }
    means.computeMeans();
  }

  @Override
  public SampleLayout layout() {
    return source.layout();
  }

  @Override
  public void read(int x, int y, int count, int[][] rows) {
    source.read(x, y, count, rows);
    int planeCount = layout().colours().planes();
    float scale = 1f / (1 << blockLog);
    float v = (y + 0.5f) * scale;
    for (int i = 0; i < count; i++) {
      if (mask.isMasked(x + i, y, rows, i)) {
        for (int p = 0; p < planeCount; p++) {
          rows[p][i] = (int) (means.interpolate(p, (x + i + 0.5f) * scale, v) + 0.5f);
        }
      }
    }
  }

  @Override
  public boolean isHidden(int left, int top, int width, int height) {
    int right = Math.min(left + width, layout().width());
    int bottom = Math.min(top + height, layout().height());
    for (int y = top >> blockLog; y <= (bottom - 1) >> blockLog; y++) {
      for (int x = left >> blockLog; x <= (right - 1) >> blockLog; x++) {
        if (means.hasSamples(x, y)) {
          return false;
        }
      }
    }
    return true;
  }
}
