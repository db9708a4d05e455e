package org.spdi.imageio.raster;

/** Reads the pixels of one raster as rows of integers, one row for each band. */
interface RasterRowReader {
  /**
   * Copies {@code count} pixels, {@code step} apart from (x, y), to {@code rows} at {@code offset}.
   */
  void readRow(int x, int y, int count, int step, int[][] rows, int offset);
}
