package org.spdi.codec.internal.transform;

import static org.spdi.codec.internal.transform.block.TileBuffer.MARGIN;

import java.io.InterruptedIOException;
import org.jspecify.annotations.Nullable;
import org.spdi.codec.internal.task.Interrupts;
import org.spdi.codec.internal.transform.block.TileBuffer;
import org.spdi.codec.picture.Region;

/**
 * Passes each tile's unfiltered right and bottom borders to its neighbors, whose filters read them.
 * Tiles start in raster order and publish before they wait, so there is no deadlock.
 */
final class TileBorderExchange {
  /** A tile's borders; {@code present} is false if the tile is missing from a partial read. */
  private static final class TileBorders {
    final TileBuffer right;
    final TileBuffer bottom;
    final boolean present;
    int remainingReaders;

    TileBorders(TileBuffer right, TileBuffer bottom, boolean present, int remainingReaders) {
      this.right = right;
      this.bottom = bottom;
      this.present = present;
      this.remainingReaders = remainingReaders;
    }
  }

  private final int columnCount;
  private final int rowCount;
  private final @Nullable TileBorders[] borders;
  private boolean aborted;

  /** Creates an exchange for the decoded rectangle of tiles, which jobs index in raster order. */
  TileBorderExchange(int columnCount, int rowCount) {
    this.columnCount = columnCount;
    this.rowCount = rowCount;
    borders = new TileBorders[columnCount * rowCount];
  }

  void publishBorders(int job, TileBuffer buffer, boolean present) {
    int hasRight = job % columnCount + 1 < columnCount ? 1 : 0;
    int hasBelow = job / columnCount + 1 < rowCount ? 1 : 0;
    if (hasRight + hasBelow == 0) {
      return;
    }
    int planeCount = buffer.planes.length;
    // The borders are stored in the margins of buffers of zero width or height.
    TileBuffer right = new TileBuffer(planeCount, 0, hasRight * buffer.height);
    TileBuffer bottom = new TileBuffer(planeCount, hasBelow * buffer.width, 0);
    if (hasRight == 1) {
      copyBorder(
          buffer, new Region(buffer.width - MARGIN, 0, MARGIN, buffer.height), right, -MARGIN, 0);
    }
    if (hasBelow == 1) {
      copyBorder(
          buffer, new Region(0, buffer.height - MARGIN, buffer.width, MARGIN), bottom, 0, -MARGIN);
    }
    synchronized (this) {
      borders[job] =
          new TileBorders(right, bottom, present, hasRight + hasBelow + hasRight * hasBelow);
      notifyAll();
    }
  }

  /** Wakes all waiting threads after a tile has failed. */
  synchronized void abortWaiters() {
    aborted = true;
    notifyAll();
  }

  /**
   * Fills the margin of {@code buffer}, and stores in {@code present} whether the above-left, above
   * and left tiles are present. Returns false if another tile has failed.
   */
  boolean receiveBorders(int job, TileBuffer buffer, boolean[] present)
      throws InterruptedIOException {
    for (int neighbor = 0; neighbor < 3; neighbor++) {
      boolean left = neighbor != 1;
      boolean up = neighbor != 2;
      present[neighbor] = false;
      if ((left && job % columnCount == 0) || (up && job < columnCount)) {
        continue;
      }
      TileBorders from = awaitBorders(job - (left ? 1 : 0) - (up ? columnCount : 0));
      if (from == null) {
        return false;
      }
      present[neighbor] = from.present;
      if (!up) {
        copyBorder(from.right, new Region(-MARGIN, 0, MARGIN, buffer.height), buffer, -MARGIN, 0);
      } else if (!left) {
        copyBorder(from.bottom, new Region(0, -MARGIN, buffer.width, MARGIN), buffer, 0, -MARGIN);
      } else {
        int x = from.bottom.width - MARGIN;
        copyBorder(from.bottom, new Region(x, -MARGIN, MARGIN, MARGIN), buffer, -MARGIN, -MARGIN);
      }
    }
    return true;
  }

  private synchronized @Nullable TileBorders awaitBorders(int job) throws InterruptedIOException {
    while (borders[job] == null && !aborted) {
      try {
        wait();
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw Interrupts.createException();
      }
    }
    TileBorders found = borders[job];
    if (found != null && --found.remainingReaders == 0) {
      borders[job] = null;
    }
    return found;
  }

  /** Copies whole superblocks along the border, since filters read just past the picture's edge. */
  private static void copyBorder(TileBuffer from, Region border, TileBuffer to, int toX, int toY) {
    int width =
        border.x() < 0 || toX < 0 ? border.width() : TileBuffer.alignToSuperblock(border.width());
    int height =
        border.y() < 0 || toY < 0 ? border.height() : TileBuffer.alignToSuperblock(border.height());
    for (int planeType = 0; planeType < from.blockInfos.length; planeType++) {
      from.copyTo(planeType, border.x(), border.y(), width, height, to, toX, toY);
    }
  }
}
