package org.spdi.imageio.raster;

import java.awt.image.BufferedImage;
import java.awt.image.ColorModel;
import java.awt.image.Raster;
import java.awt.image.RenderedImage;
import java.lang.ref.SoftReference;
import java.util.HashMap;
import java.util.Map;
import javax.imageio.IIOImage;
import org.jspecify.annotations.Nullable;

/** Reads rows across the tiles of any image. */
final class TiledRowReader implements RasterRowReader {
  private final RenderedImage image;
  private final @Nullable ColorModel model;

  // An image may recompute a tile for each request, and need not be thread-safe.
  private final Map<Long, SoftReference<RasterRowReader>> tiles = new HashMap<>();

  private TiledRowReader(RenderedImage image, @Nullable ColorModel model) {
    this.image = image;
    this.model = model;
  }

  /** Returns a reader of an image's bands as they are, or through a color model if given one. */
  static RasterRowReader of(IIOImage image, @Nullable ColorModel model) {
    if (image.hasRaster()) {
      return createReader(image.getRaster(), model);
    }
    return image.getRenderedImage() instanceof BufferedImage buffered
        ? createReader(buffered.getRaster(), model)
        : new TiledRowReader(image.getRenderedImage(), model);
  }

  private static RasterRowReader createReader(Raster raster, @Nullable ColorModel model) {
    return model == null ? new RasterAccessor(raster) : new ColorModelRowReader(raster, model);
  }

  @Override
  public void readRow(int x, int y, int count, int step, int[][] rows, int offset) {
    int width = image.getTileWidth();
    int tileY = Math.floorDiv(y - image.getTileGridYOffset(), image.getTileHeight());
    int copiedCount = 0;
    while (copiedCount < count) {
      int start = x + copiedCount * step;
      int gridX = start - image.getTileGridXOffset();
      int runLength =
          Math.min(count - copiedCount, (width - 1 - Math.floorMod(gridX, width)) / step + 1);
      getTileReader(Math.floorDiv(gridX, width), tileY)
          .readRow(start, y, runLength, step, rows, offset + copiedCount);
      copiedCount += runLength;
    }
  }

  private synchronized RasterRowReader getTileReader(int tileX, int tileY) {
    long key = (long) tileY * image.getNumXTiles() + tileX;
    SoftReference<RasterRowReader> cached = tiles.get(key);
    RasterRowReader tile = cached == null ? null : cached.get();
    if (tile == null) {
      tile = createReader(image.getTile(tileX, tileY), model);
      tiles.put(key, new SoftReference<>(tile));
    }
    return tile;
  }
}
