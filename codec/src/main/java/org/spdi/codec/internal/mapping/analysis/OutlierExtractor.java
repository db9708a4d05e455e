package org.spdi.codec.internal.mapping.analysis;

import org.spdi.codec.internal.mapping.SampleMapping;
import org.spdi.codec.picture.SampleLayout;
import org.spdi.codec.picture.SampleSource;

/** Finds the pixels outside a mapping's range, which the outlier layer stores. */
public final class OutlierExtractor {
  private OutlierExtractor() {}

  /** Returns the number of outliers in {@code source}. */
  public static long countOutliers(SampleSource source, SampleMapping mapping) {
    SampleLayout layout = source.layout();
    int[][] rows = new int[layout.planes()][layout.width()];
    long outlierCount = 0;
    for (int y = 0; y < layout.height(); y++) {
      source.read(0, y, layout.width(), rows);
      for (int x = 0; x < layout.width(); x++) {
        outlierCount += mapping.isOutlier(layout, rows, x) ? 1 : 0;
      }
    }
    return outlierCount;
  }

  /** Returns a view of {@code source} in which every pixel but the outliers is masked. */
  public static SampleSource maskInliers(SampleSource source, SampleMapping mapping) {
    SampleLayout layout = source.layout();
    return new SampleSource() {
      @Override
      public SampleLayout layout() {
        return layout;
      }

      @Override
      public void read(int x, int y, int count, int[][] rows) {
        source.read(x, y, count, rows);
        for (int i = 0; i < count; i++) {
          if (!mapping.isOutlier(layout, rows, i)) {
            for (int plane = 0; plane < layout.colours().planes(); plane++) {
              rows[plane][i] = mapping.getCurve(plane).getMin();
            }
          }
        }
      }
    };
  }
}
