package org.spdi.imageio;

import java.awt.Rectangle;
import java.awt.image.BufferedImage;
import java.awt.image.ColorModel;
import java.awt.image.Raster;
import java.awt.image.RenderedImage;
import java.awt.image.SampleModel;
import java.awt.image.WritableRaster;
import java.util.Vector;

/** An image with lazily created tiles, and a nonzero origin and tile grid offset. */
record TiledImage(BufferedImage source, int minX, int minY, int tileSize) implements RenderedImage {
  @Override
  public Raster getTile(int tileX, int tileY) {
    int x = tileX * tileSize + getTileGridXOffset();
    return getData(new Rectangle(x, tileY * tileSize + getTileGridYOffset(), tileSize, tileSize));
  }

  @Override
  public Raster getData() {
    return copyData(null);
  }

  @Override
  public Raster getData(Rectangle area) {
    return copyData(source.getRaster().createCompatibleWritableRaster(area));
  }

  @Override
  public WritableRaster copyData(WritableRaster destination) {
    if (destination == null) {
      return (WritableRaster) getData(new Rectangle(minX, minY, getWidth(), getHeight()));
    }
    Rectangle area =
        destination.getBounds().intersection(new Rectangle(minX, minY, getWidth(), getHeight()));
    int[] pixels =
        source
            .getRaster()
            .getPixels(area.x - minX, area.y - minY, area.width, area.height, (int[]) null);
    destination.setPixels(area.x, area.y, area.width, area.height, pixels);
    return destination;
  }

  @Override
  @SuppressWarnings("JdkObsolete")
  public Vector<RenderedImage> getSources() {
    return null;
  }

  @Override
  public Object getProperty(String name) {
    return source.getProperty(name);
  }

  @Override
  public String[] getPropertyNames() {
    return null;
  }

  @Override
  public ColorModel getColorModel() {
    return source.getColorModel();
  }

  @Override
  public SampleModel getSampleModel() {
    return source.getSampleModel().createCompatibleSampleModel(tileSize, tileSize);
  }

  @Override
  public int getWidth() {
    return source.getWidth();
  }

  @Override
  public int getHeight() {
    return source.getHeight();
  }

  @Override
  public int getMinX() {
    return minX;
  }

  @Override
  public int getMinY() {
    return minY;
  }

  @Override
  public int getTileWidth() {
    return tileSize;
  }

  @Override
  public int getTileHeight() {
    return tileSize;
  }

  @Override
  public int getTileGridXOffset() {
    return 3;
  }

  @Override
  public int getTileGridYOffset() {
    return -2;
  }

  @Override
  public int getMinTileX() {
    return Math.floorDiv(minX - getTileGridXOffset(), tileSize);
  }

  @Override
  public int getMinTileY() {
    return Math.floorDiv(minY - getTileGridYOffset(), tileSize);
  }

  @Override
  public int getNumXTiles() {
    return Math.floorDiv(minX + getWidth() - 1 - getTileGridXOffset(), tileSize)
        - getMinTileX()
        + 1;
  }

  @Override
  public int getNumYTiles() {
    return Math.floorDiv(minY + getHeight() - 1 - getTileGridYOffset(), tileSize)
        - getMinTileY()
        + 1;
  }
}
