package org.spdi.codec.internal.lossless.reconstruction;

import org.spdi.codec.picture.Region;
import org.spdi.codec.picture.SampleSink;

/** Converts a group's decoded rows to samples, and writes the requested region to a sink. */
public final class GroupRowWriter {
  private final SampleSink sink;
  private final Region tile;
  private final Region requestedRegion;
  private final int firstPlane;
  private final int[] palette;
  private final int maxIndex;
  private final int[][] samples;

  public GroupRowWriter(
      SampleSink sink,
      Region tile,
      Region requestedRegion,
      int firstPlane,
      int planeCount,
      int[] palette) {
    this.sink = sink;
    this.tile = tile;
    this.requestedRegion = requestedRegion;
    this.firstPlane = firstPlane;
    this.palette = palette;
    this.maxIndex = palette.length - 1;
    this.samples = new int[planeCount][requestedRegion.width()];
  }

  boolean isRowRequested(int y) {
    return tile.y() + y >= requestedRegion.y() && tile.y() + y < requestedRegion.bottom();
  }

  /** Writes columns {@code from} to {@code to} (exclusive) of tile row {@code y}. */
  public void writeRow(int y, int from, int to, int[][] indices) {
    int left = Math.max(from, requestedRegion.x() - tile.x());
    int count = Math.min(to, requestedRegion.right() - tile.x()) - left;
    if (count <= 0 || !isRowRequested(y)) {
      return;
    }
    for (int p = 0; p < samples.length; p++) {
      int[] row = samples[p];
      System.arraycopy(indices[Math.min(p, indices.length - 1)], left, row, 0, count);
      if (palette.length > 0) {
        for (int x = 0; x < count; x++) {
          row[x] = palette[Math.min(row[x], maxIndex)];
        }
      }
    }
    sink.write(tile.x() + left, tile.y() + y, count, firstPlane, samples);
  }
}
