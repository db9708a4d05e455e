package org.spdi.codec.internal.encode.segmentation;

import static org.spdi.codec.internal.lossless.search.OverlayCosts.BLOCK_SIZE;

import java.util.Arrays;
import java.util.BitSet;
import org.spdi.codec.internal.lossless.search.OverlayCosts;
import org.spdi.codec.picture.Picture;
import org.spdi.codec.picture.Region;
import org.spdi.codec.picture.SampleSource;

/**
 * Computes the overlay's masked pixels, where the transform layer is visible. Photographs are
 * rarely aligned to blocks, so constant rows and columns of boundary blocks stay in the overlay.
 */
final class OverlayMask {
  private OverlayMask() {}

  /** Returns the masked pixels of each row, given the blocks assigned to the overlay. */
  static BitSet[] of(SampleSource source, boolean[] inOverlay) {
    int columnCount = OverlayCosts.countBlocks(source.layout().width());
    Region bounds = source.layout().bounds();
    BitSet[] mask = new BitSet[bounds.height()];
    Arrays.setAll(mask, y -> new BitSet());
    for (int block = 0; block < inOverlay.length; block++) {
      if (inOverlay[block]) {
        continue;
      }
      int column = block % columnCount;
      Region masked =
          new Region(column * BLOCK_SIZE, block / columnCount * BLOCK_SIZE, BLOCK_SIZE, BLOCK_SIZE)
              .intersect(bounds);
      boolean left = column > 0 && inOverlay[block - 1];
      boolean right = column + 1 < columnCount && inOverlay[block + 1];
      boolean top = block >= columnCount && inOverlay[block - columnCount];
      boolean bottom = block + columnCount < inOverlay.length && inOverlay[block + columnCount];
      if (left || right || top || bottom) {
        masked = trimFlatLines(Picture.copyOf(source, masked), masked, left, right, top, bottom);
      }
      for (int y = masked.y(); y < masked.bottom(); y++) {
        mask[y].set(masked.x(), masked.right());
      }
    }
    return mask;
  }

  private static Region trimFlatLines(
      Picture pixels, Region masked, boolean left, boolean right, boolean top, boolean bottom) {
    int x0 = 0;
    int x1 = masked.width();
    int y0 = 0;
    int y1 = masked.height();
    // At a corner, rows become constant only after columns are trimmed, and vice versa.
    for (int pass = 0; pass < 2; pass++) {
      while (left && x0 < x1 && isConstant(pixels, x0, x0 + 1, y0, y1)) {
        x0++;
      }
      while (right && x0 < x1 && isConstant(pixels, x1 - 1, x1, y0, y1)) {
        x1--;
      }
      while (top && y0 < y1 && isConstant(pixels, x0, x1, y0, y0 + 1)) {
        y0++;
      }
      while (bottom && y0 < y1 && isConstant(pixels, x0, x1, y1 - 1, y1)) {
        y1--;
      }
    }
    return new Region(masked.x() + x0, masked.y() + y0, x1 - x0, y1 - y0);
  }

  private static boolean isConstant(Picture pixels, int x0, int x1, int y0, int y1) {
    for (int p = 0; p < pixels.layout().colours().planes(); p++) {
      for (int y = y0; y < y1; y++) {
        for (int x = x0; x < x1; x++) {
          if (pixels.get(p, x, y) != pixels.get(p, x0, y0)) {
            return false;
          }
        }
      }
    }
    return true;
  }
}
