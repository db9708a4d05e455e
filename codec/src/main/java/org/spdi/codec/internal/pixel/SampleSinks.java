package org.spdi.codec.internal.pixel;

import java.util.Arrays;
import org.spdi.codec.picture.Region;
import org.spdi.codec.picture.SampleSink;

/** Small adapters between what a layer writes and what a caller's sink takes. */
public final class SampleSinks {
  private SampleSinks() {}

  /** Returns a sink that takes gray and alpha, and passes on RGB and alpha. */
  public static SampleSink expandGrayToRgb(SampleSink sink) {
    return new SampleSink() {
      @Override
      public void write(int x, int y, int count, int firstPlane, int[][] rows) {
        if (firstPlane > 0) {
          sink.write(x, y, count, 3, rows);
        } else if (rows.length == 1) {
          sink.write(x, y, count, 0, new int[][] {rows[0], rows[0], rows[0]});
        } else {
          sink.write(x, y, count, 0, new int[][] {rows[0], rows[0], rows[0], rows[1]});
        }
      }
    };
  }

  /** Returns a sink that adds to the column, row and plane of all that it passes on. */
  public static SampleSink withOffset(SampleSink sink, int offsetX, int offsetY, int planes) {
    return new SampleSink() {
      @Override
      public void write(int x, int y, int count, int firstPlane, int[][] rows) {
        sink.write(x + offsetX, y + offsetY, count, firstPlane + planes, rows);
      }
    };
  }

  /** Returns a sink that takes whole pixels, and passes on only a run of their planes. */
  public static SampleSink selectPlanes(SampleSink sink, int from, int to) {
    return (x, y, count, firstPlane, rows) ->
        sink.write(x, y, count, from, Arrays.copyOfRange(rows, from, to));
  }

  /** Sets a run of planes to one sample throughout a region. */
  public static void fillRegion(
      SampleSink sink, Region region, int firstPlane, int planes, int sample) {
    int[][] rows = new int[planes][region.width()];
    for (int[] row : rows) {
      Arrays.fill(row, sample);
    }
    for (int y = region.y(); y < region.bottom(); y++) {
      sink.write(region.x(), y, region.width(), firstPlane, rows);
    }
  }
}
