package org.spdi.convert.internal.page;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import org.spdi.codec.Metadata;
import org.spdi.codec.internal.metadata.ExifOrientation;
import org.spdi.codec.picture.Picture;
import org.spdi.codec.picture.SampleLayout;
import org.spdi.codec.picture.SampleSource;

/** Applies the Exif orientation to a page's pixels. */
public final class Orientation {
  private static final int STRIP_ROWS = 32;

  private Orientation() {}

  /** Rotates or mirrors a page as its Exif data specifies, and resets the orientation to 1. */
  public static Page applyOrientation(Page page) {
    byte[] exif = page.metadata().exif();
    int orientation = ExifOrientation.of(exif);
    if (exif == null || orientation == 1) {
      return page;
    }
    Picture oriented = transformPixels(page.samples(), orientation);
    SampleLayout size = oriented.layout();
    Metadata metadata =
        page.metadata()
            .withExif(ExifOrientation.resetOrientation(exif, size.width(), size.height()));
    return new Page(oriented, page.palette(), transformMetadata(metadata, orientation));
  }

  private static Metadata transformMetadata(Metadata metadata, int orientation) {
    Metadata.Density density = metadata.density();
    if (density != null && orientation > 4) {
      metadata =
          metadata.withDensity(
              new Metadata.Density(density.vertical(), density.horizontal(), density.absolute()));
    }
    byte[] xmp = metadata.xmp();
    // Most packets lack the property, and loading the XML parser would slow a cold start.
    return xmp != null && new String(xmp, ISO_8859_1).contains("Orientation")
        ? metadata.withXmp(XmpEditor.resetOrientation(xmp))
        : metadata;
  }

  private static Picture transformPixels(SampleSource source, int orientation) {
    SampleLayout layout = source.layout();
    boolean transpose = orientation > 4;
    int width = transpose ? layout.height() : layout.width();
    int height = transpose ? layout.width() : layout.height();
    boolean mirror = orientation % 4 >= 2;
    boolean flip = orientation % 4 == 3 || orientation % 4 == 0;
    Picture picture =
        new Picture(
            new SampleLayout(width, height, layout.colours(), layout.depth(), layout.alpha()));
    // Processing in strips keeps the writes of a transposition in the CPU cache.
    int[][][] strip = new int[STRIP_ROWS][layout.planes()][layout.width()];
    for (int top = 0; top < layout.height(); top += STRIP_ROWS) {
      int rowCount = Math.min(STRIP_ROWS, layout.height() - top);
      for (int row = 0; row < rowCount; row++) {
        source.read(0, top + row, layout.width(), strip[row]);
      }
      for (int plane = 0; plane < layout.planes(); plane++) {
        for (int column = 0; column < layout.width(); column++) {
          for (int row = 0; row < rowCount; row++) {
            int x = transpose ? top + row : column;
            int y = transpose ? column : top + row;
            picture.set(
                plane,
                mirror ? width - 1 - x : x,
                flip ? height - 1 - y : y,
                strip[row][plane][column]);
          }
        }
      }
    }
    return picture;
  }
}
