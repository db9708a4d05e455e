package org.spdi.convert;

import java.awt.image.BufferedImage;
import java.util.List;
import org.spdi.codec.Metadata;

/**
 * One decoded page or frame of a file.
 *
 * @param image the pixels, with the Exif orientation applied, in the file's color space. A palette
 *     is converted to sRGB, and HDR samples are unconverted
 * @param metadata the metadata that describes {@code image}, so its orientation is 1
 * @param pageCount the number of pages or frames in the file
 * @param losses a message for everything in the file that is in neither {@code image} nor {@code
 *     metadata}, except its other pages
 */
public record LoadedImage(
    BufferedImage image, Metadata metadata, int pageCount, List<String> losses) {
  /** Copies {@code losses}. */
  public LoadedImage {
    losses = List.copyOf(losses);
  }
}
