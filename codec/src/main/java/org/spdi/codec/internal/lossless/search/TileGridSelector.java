package org.spdi.codec.internal.lossless.search;

import static org.spdi.codec.internal.lossless.syntax.LosslessHeader.ALIGNMENT;
import static org.spdi.codec.internal.lossless.syntax.LosslessHeader.MAX_PIXELS;
import static org.spdi.codec.internal.lossless.syntax.LosslessHeader.MAX_SIDE;
import static org.spdi.codec.internal.lossless.syntax.LosslessHeader.MIN_SIDE;

import java.util.List;
import java.util.stream.Stream;
import org.spdi.codec.picture.SampleLayout;
import org.spdi.codec.picture.SampleSource;
import org.spdi.codec.picture.TileGrid;

/** Selects the tile size of a lossless layer. */
final class TileGridSelector {

  private static final int SMALL_SIDE = 256;
  private static final int PHOTO_SIDE = 768;
  private static final int LARGE_SIDE = 1024;
  private static final int LARGE_PICTURE_PIXELS = 1 << 24;
  private static final int MIN_PARALLEL_PIXELS = 1_900_000;
  private static final int SAMPLED_ROW_COUNT = 32;

  private TileGridSelector() {}

  /** Counts of sampled pixels that differ from their left neighbor: total, top half, left half. */
  private record ChangeCounts(long sampled, long total, long top, long left) {
    static ChangeCounts measureRows(SampleSource source, int planeCount) {
      SampleLayout layout = source.layout();
      int width = layout.width();
      int[][] rows = new int[layout.planes()][width];
      int count = Math.min(SAMPLED_ROW_COUNT, layout.height());
      long total = 0;
      long top = 0;
      long left = 0;
      for (int i = 0; i < count; i++) {
        source.read(0, (int) ((2L * i + 1) * layout.height() / (2L * count)), width, rows);
        for (int x = 1; x < width; x++) {
          int change = 0;
          for (int p = 0; p < planeCount; p++) {
            change |= rows[p][x] ^ rows[p][x - 1];
          }
          if (change != 0) {
            total++;
            top += 2 * i < count ? 1 : 0;
            left += 2 * x < width ? 1 : 0;
          }
        }
      }
      return new ChangeCounts((long) count * width, total, top, left);
    }

    /** Returns whether vertical strips balance the load much better than horizontal ones. */
    boolean prefersColumns() {
      return Math.abs(2 * left - total) + total / 3 < Math.abs(2 * top - total);
    }
  }

  /** Selects the default grid. Screen content gets large tiles, for long match distances. */
  static TileGrid selectGrid(SampleSource source) {
    SampleLayout layout = source.layout();
    if (Math.max(layout.width(), layout.height()) <= PHOTO_SIDE) {
      return createPhotoGrid(layout);
    }
    ChangeCounts changes = ChangeCounts.measureRows(source, layout.planes());
    return 2 * changes.total < changes.sampled
        ? createGraphicsGrid(layout.width(), layout.height(), changes.prefersColumns())
        : createPhotoGrid(layout);
  }

  /** Returns {@code first}, followed by the other grids that the highest effort tries. */
  static List<TileGrid> listCandidates(SampleLayout layout, TileGrid first) {
    int width = layout.width();
    int height = layout.height();
    return Stream.of(
            first,
            createGraphicsGrid(width, height, false),
            createGraphicsGrid(width, height, true),
            TileGrid.ofEvenTiles(width, height, SMALL_SIDE, ALIGNMENT))
        .distinct()
        .toList();
  }

  /** Returns the grid of the smallest tiles that the format allows. */
  static TileGrid createMinGrid(SampleLayout layout) {
    return new TileGrid(layout.width(), layout.height(), MIN_SIDE, MIN_SIDE);
  }

  static TileGrid createOverlayGrid(SampleSource source) {
    SampleLayout layout = source.layout();
    boolean vertical = ChangeCounts.measureRows(source, layout.colours().planes()).prefersColumns();
    return createGraphicsGrid(layout.width(), layout.height(), vertical);
  }

  static TileGrid createPhotoGrid(SampleLayout layout) {
    return TileGrid.ofEvenTiles(layout.width(), layout.height(), PHOTO_SIDE, ALIGNMENT);
  }

  static TileGrid createGraphicsGrid(int width, int height, boolean vertical) {
    long pixelCount = (long) width * height;
    if (pixelCount > LARGE_PICTURE_PIXELS) {
      return TileGrid.ofEvenTiles(width, height, LARGE_SIDE, ALIGNMENT);
    }
    int length = vertical ? height : width;
    int breadth = vertical ? width : height;
    int tileLength = TileGrid.ofEvenTiles(length, 1, MAX_SIDE, ALIGNMENT).tileWidth();
    int maxThickness = Math.min(MAX_SIDE, MAX_PIXELS / tileLength / ALIGNMENT * ALIGNMENT);
    if (pixelCount >= MIN_PARALLEL_PIXELS) {
      // An even number of strips balances the load on two threads.
      int pairs = (breadth - 1) / (2 * maxThickness) + 1;
      maxThickness =
          Math.max(2 * MIN_SIDE, ((breadth - 1) / (2 * pairs * ALIGNMENT) + 1) * ALIGNMENT);
    }
    int thickness = TileGrid.ofEvenTiles(breadth, 1, maxThickness, ALIGNMENT).tileWidth();
    return new TileGrid(
        width, height, vertical ? thickness : tileLength, vertical ? tileLength : thickness);
  }
}
