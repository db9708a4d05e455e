package org.spdi.codec.picture;

/** A picture cut into tiles, numbered in raster order. The last column and row may be smaller. */
public record TileGrid(int width, int height, int tileWidth, int tileHeight) {
  /**
   * Cuts a picture into the fewest tiles of nearly equal size, so that threads finish together.
   *
   * @param maxSide the longest side of a tile, a multiple of {@code unit}
   * @param unit what the tiles' sides are multiples of
   * @hidden
   */
  public static TileGrid ofEvenTiles(int width, int height, int maxSide, int unit) {
    return new TileGrid(
        width,
        height,
        ceilDiv(width, ceilDiv(width, maxSide) * unit) * unit,
        ceilDiv(height, ceilDiv(height, maxSide) * unit) * unit);
  }

  /** Returns the number of tiles across. */
  public int columns() {
    return ceilDiv(width, tileWidth);
  }

  /** Returns the number of tiles down. */
  public int rows() {
    return ceilDiv(height, tileHeight);
  }

  /** Returns the number of tiles. */
  public int count() {
    return columns() * rows();
  }

  /** Returns the whole picture. */
  public Region bounds() {
    return new Region(0, 0, width, height);
  }

  /** Returns the pixels of one tile. */
  public Region tile(int index) {
    if (index < 0 || index >= count()) {
      throw new IllegalArgumentException("index must be 0 to " + (count() - 1) + ", got " + index);
    }
    int x = index % columns() * tileWidth;
    int y = index / columns() * tileHeight;
    return new Region(x, y, tileWidth, tileHeight).intersect(bounds());
  }

  /**
   * Returns the tiles that hold part of a region of the picture, in raster order.
   *
   * @hidden
   */
  public int[] listCoveringTiles(Region region) {
    int left = region.x() / tileWidth;
    int top = region.y() / tileHeight;
    int columnCount = ceilDiv(region.right(), tileWidth) - left;
    int[] tiles = new int[columnCount * (ceilDiv(region.bottom(), tileHeight) - top)];
    for (int i = 0; i < tiles.length; i++) {
      tiles[i] = (top + i / columnCount) * columns() + left + i % columnCount;
    }
    return tiles;
  }

  /**
   * Returns the pixels of the tiles that hold part of a region of the picture.
   *
   * @hidden
   */
  public Region alignToTiles(Region region) {
    int x = region.x() / tileWidth * tileWidth;
    int y = region.y() / tileHeight * tileHeight;
    int right = ceilDiv(region.right(), tileWidth) * tileWidth;
    int bottom = ceilDiv(region.bottom(), tileHeight) * tileHeight;
    return new Region(x, y, right - x, bottom - y).intersect(bounds());
  }

  private static int ceilDiv(int a, int b) {
    return (a + b - 1) / b;
  }
}
