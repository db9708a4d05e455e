package org.spdi.codec.internal.transform.block;

import java.util.Arrays;
import org.spdi.codec.internal.transform.model.BlockShape;

/**
 * The planes and block infos of one tile, padded to whole superblocks. A margin above and to the
 * left holds the borders of neighboring tiles, for the filters.
 */
public final class TileBuffer {
  public static final int MARGIN = 32;

  public final float[][] planes;

  /** The {@link BlockInfo} of each 4x4 unit, for luma and for chroma. */
  public final long[][] blockInfos;

  public final int stride;
  public final int infoStride;

  /** The size of the current tile. Only {@link #setSize} changes it. */
  public int width;

  public int height;

  public TileBuffer(int planeCount, int maxWidth, int maxHeight) {
    stride = MARGIN + alignToSuperblock(maxWidth);
    infoStride = stride >> BlockInfo.UNIT_LOG;
    int rowCount = MARGIN + alignToSuperblock(maxHeight);
    planes = new float[planeCount][stride * rowCount];
    blockInfos = new long[planeCount == 1 ? 1 : 2][infoStride * (rowCount >> BlockInfo.UNIT_LOG)];
    width = maxWidth;
    height = maxHeight;
  }

  /** Sets the size of the current tile, which must not exceed the constructor's maximum. */
  public void setSize(int tileWidth, int tileHeight) {
    width = tileWidth;
    height = tileHeight;
  }

  /** Rounds a side up to whole superblocks. */
  public static int alignToSuperblock(int side) {
    return (side + BlockShape.MAX_SIDE - 1) & -BlockShape.MAX_SIDE;
  }

  public int getPixelIndex(int x, int y) {
    return (y + MARGIN) * stride + x + MARGIN;
  }

  /** Returns the index of the block info of the pixel at ({@code x}, {@code y}). */
  public int getInfoIndex(int x, int y) {
    return ((y + MARGIN) >> BlockInfo.UNIT_LOG) * infoStride + ((x + MARGIN) >> BlockInfo.UNIT_LOG);
  }

  public long[] getBlockInfos(int plane) {
    return blockInfos[Math.min(plane, 1)];
  }

  /**
   * Returns the block info at ({@code x}, {@code y}), clamped to the tile's right and bottom edges.
   */
  public long getBlockInfo(int plane, int x, int y) {
    return getBlockInfos(plane)[getInfoIndex(Math.min(x, width - 1), Math.min(y, height - 1))];
  }

  /** Repeats a plane's last column and row out to whole superblocks. */
  public void padToSuperblocks(int plane) {
    float[] pixels = planes[plane];
    int columnCount = alignToSuperblock(width);
    for (int y = 0; y < height && columnCount > width; y++) {
      Arrays.fill(
          pixels,
          getPixelIndex(width, y),
          getPixelIndex(columnCount, y),
          pixels[getPixelIndex(width - 1, y)]);
    }
    for (int y = height; y < alignToSuperblock(height); y++) {
      System.arraycopy(
          pixels, getPixelIndex(0, height - 1), pixels, getPixelIndex(0, y), columnCount);
    }
  }

  /**
   * Copies the pixels and block infos of a rectangle to another buffer.
   *
   * @param planeType 0 for luma, or 1 for both chroma planes
   */
  public void copyTo(int planeType, int x, int y, int w, int h, TileBuffer to, int toX, int toY) {
    for (int plane = planeType; plane <= 2 * planeType; plane++) {
      copyRows(
          planes[plane],
          getPixelIndex(x, y),
          stride,
          to.planes[plane],
          to.getPixelIndex(toX, toY),
          to.stride,
          w,
          h);
    }
    int columnCount = (w + BlockInfo.UNIT_SIDE - 1) >> BlockInfo.UNIT_LOG;
    int rowCount = (h + BlockInfo.UNIT_SIDE - 1) >> BlockInfo.UNIT_LOG;
    int start = to.getInfoIndex(toX, toY);
    copyRows(
        blockInfos[planeType],
        getInfoIndex(x, y),
        infoStride,
        to.blockInfos[planeType],
        start,
        to.infoStride,
        columnCount,
        rowCount);
  }

  private static void copyRows(
      Object from,
      int offset,
      int stride,
      Object to,
      int toOffset,
      int toStride,
      int columnCount,
      int rowCount) {
    for (int j = 0; j < rowCount; j++) {
      System.arraycopy(from, offset + j * stride, to, toOffset + j * toStride, columnCount);
    }
  }
}
