package org.spdi.imageio.raster;

import java.awt.Rectangle;
import java.awt.image.RenderedImage;
import javax.imageio.IIOImage;
import javax.imageio.IIOParam;
import org.spdi.codec.picture.Region;

/** A grid of width by height pixels that starts at (x, y), with a step in each direction. */
public record SubsampledRegion(int x, int y, int width, int height, int stepX, int stepY) {
  /** Selects every pixel of a region. */
  public static SubsampledRegion of(Region region) {
    return new SubsampledRegion(region.x(), region.y(), region.width(), region.height(), 1, 1);
  }

  /** Selects the pixels of an image by the source region and subsampling of {@code param}. */
  static SubsampledRegion of(IIOImage source, IIOParam param) {
    RenderedImage image = source.getRenderedImage();
    Rectangle area =
        source.hasRaster()
            ? source.getRaster().getBounds()
            : new Rectangle(image.getMinX(), image.getMinY(), image.getWidth(), image.getHeight());
    if (param.getSourceRegion() != null) {
      area = area.intersection(param.getSourceRegion());
    }
    int left = param.getSubsamplingXOffset();
    int top = param.getSubsamplingYOffset();
    if (area.width <= left || area.height <= top) {
      throw new IllegalArgumentException(
          "the source region must contain a pixel of the image, got " + param.getSourceRegion());
    }
    int stepX = param.getSourceXSubsampling();
    int stepY = param.getSourceYSubsampling();
    int width = (area.width - left - 1) / stepX + 1;
    int height = (area.height - top - 1) / stepY + 1;
    return new SubsampledRegion(area.x + left, area.y + top, width, height, stepX, stepY);
  }

  /** Returns the smallest region that holds the selected pixels. */
  public Region getBounds() {
    return new Region(x, y, (width - 1) * stepX + 1, (height - 1) * stepY + 1);
  }
}
