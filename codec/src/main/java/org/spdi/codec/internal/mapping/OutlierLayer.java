package org.spdi.codec.internal.mapping;

import java.util.Arrays;
import org.spdi.codec.picture.SampleSink;

/** The color planes that store outliers. Every other pixel has each curve's minimum. */
public final class OutlierLayer {
  private OutlierLayer() {}

  /** Returns a sink that writes only the layer's unmasked pixels to {@code sink}. */
  public static SampleSink skipMaskedPixels(SampleMapping mapping, SampleSink sink) {
    return (x, y, count, firstPlane, rows) -> {
      for (int start = 0; start < count; start++) {
        int end = start;
        while (end < count && !isMasked(mapping, rows, end)) {
          end++;
        }
        if (end > start) {
          int[][] run = new int[rows.length][];
          for (int plane = 0; plane < rows.length; plane++) {
            run[plane] = Arrays.copyOfRange(rows[plane], start, end);
          }
          sink.write(x + start, y, end - start, firstPlane, run);
          start = end;
        }
      }
    };
  }

  private static boolean isMasked(SampleMapping mapping, int[][] rows, int index) {
    for (int plane = 0; plane < rows.length; plane++) {
      if (rows[plane][index] != mapping.getCurve(plane).getMin()) {
        return false;
      }
    }
    return true;
  }
}
