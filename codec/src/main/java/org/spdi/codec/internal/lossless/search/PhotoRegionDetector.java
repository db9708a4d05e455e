package org.spdi.codec.internal.lossless.search;

import org.spdi.codec.internal.lossless.reconstruction.PackedPixels;

/** Detects photographic regions in screen content: areas of blocks without a flat pixel. */
final class PhotoRegionDetector {
  private static final int BLOCK_SIZE = OverlayCosts.BLOCK_SIZE;

  private PhotoRegionDetector() {}

  /** Masks the photographic blocks of {@code tile}, if there are at least {@code minBlocks}. */
  static void maskPhotoRegions(PackedPixels tile, int minBlocks) {
    int columnCount = OverlayCosts.countBlocks(tile.width);
    int rowCount = OverlayCosts.countBlocks(tile.height);
    boolean[] flat = new boolean[columnCount * rowCount];
    for (int block = 0; block < flat.length; block++) {
      flat[block] =
          hasFlatPixel(tile, block % columnCount * BLOCK_SIZE, block / columnCount * BLOCK_SIZE);
    }
    // Morphological closing removes small gaps between flat blocks.
    boolean[] graphics = dilateValue(dilateValue(flat, columnCount, true), columnCount, false);
    int count = 0;
    for (boolean block : graphics) {
      count += block ? 0 : 1;
    }
    for (int block = 0; count >= minBlocks && block < flat.length; block++) {
      if (!graphics[block]) {
        int x = block % columnCount * BLOCK_SIZE;
        int top = block / columnCount * BLOCK_SIZE;
        for (int y = top; y < Math.min(tile.height, top + BLOCK_SIZE); y++) {
          tile.maskRun(y, x, Math.min(tile.width, x + BLOCK_SIZE));
        }
      }
    }
  }

  /** Returns whether a block has a pixel equal to both its left and upper neighbors. */
  private static boolean hasFlatPixel(PackedPixels tile, int left, int top) {
    int[] pixels = tile.values;
    for (int y = top; y < Math.min(tile.height, top + BLOCK_SIZE); y++) {
      int end = tile.getRowOffset(y) + Math.min(tile.width, left + BLOCK_SIZE);
      for (int position = tile.getRowOffset(y) + left; position < end; position++) {
        if (pixels[position] == pixels[position - 1]
            && pixels[position] == pixels[position - tile.stride]) {
          return true;
        }
      }
    }
    return false;
  }

  /** Returns {@code blocks} with {@code value} dilated by a 3x3 structuring element. */
  private static boolean[] dilateValue(boolean[] blocks, int columnCount, boolean value) {
    boolean[] dilated = blocks.clone();
    int rowCount = blocks.length / columnCount;
    for (int block = 0; block < blocks.length; block++) {
      if (blocks[block] == value) {
        int column = block % columnCount;
        int row = block / columnCount;
        for (int y = Math.max(0, row - 1); y <= Math.min(rowCount - 1, row + 1); y++) {
          for (int x = Math.max(0, column - 1); x <= Math.min(columnCount - 1, column + 1); x++) {
            dilated[y * columnCount + x] = value;
          }
        }
      }
    }
    return dilated;
  }
}
