package org.spdi.convert.internal.format.tiff;

import com.twelvemonkeys.imageio.stream.ByteArrayImageInputStream;
import java.awt.image.Raster;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import org.jspecify.annotations.Nullable;

/** Decodes JPEG-compressed strips and tiles with the JDK's JPEG reader. */
final class JpegSegmentDecoder {
  private final List<String> warnings = new ArrayList<>();
  private @Nullable ImageReader reader;

  /** Decodes a JPEG segment to interleaved components, upsampled but not color-converted. */
  int decodeSegment(StorageLayout layout, byte[] input, int width, int height, byte[] output)
      throws IOException {
    ImageReader jpegReader = openReader(prependTables(layout, input));
    int jpegWidth = jpegReader.getWidth(0);
    int jpegHeight = jpegReader.getHeight(0);
    // Writers may pad the last strip to the full strip height, or to whole MCUs.
    if (jpegWidth < width
        || jpegHeight < height
        || jpegWidth > layout.segmentWidth + 31
        || jpegHeight > layout.segmentHeight + 31) {
      throw new IOException(
          "JPEG size must be " + width + "x" + height + ", got " + jpegWidth + "x" + jpegHeight);
    }
    Raster raster = jpegReader.readRaster(0, null);
    checkWarnings();
    int componentCount = layout.planar ? 1 : layout.samplesPerPixel;
    if (raster.getNumBands() != componentCount) {
      throw new IOException(
          "JPEG component count must be " + componentCount + ", got " + raster.getNumBands());
    }
    raster.getDataElements(0, 0, width, height, output);
    return width * height * componentCount;
  }

  // Joins the tables without their EOI marker to the segment without its SOI marker.
  private static byte[] prependTables(StorageLayout layout, byte[] segment) {
    byte[] tables = layout.directory.getBytes(TiffTag.JPEG_TABLES);
    if (tables == null || tables.length < 4 || segment.length < 2) {
      return segment;
    }
    int end = tables.length;
    while (end > 2 && tables[end - 1] == 0) {
      end--;
    }
    ByteArrayOutputStream stream = new ByteArrayOutputStream();
    stream.write(tables, 0, end - 2);
    stream.write(segment, 2, segment.length - 2);
    return stream.toByteArray();
  }

  private ImageReader openReader(byte[] file) {
    if (reader == null) {
      Iterator<ImageReader> candidates = ImageIO.getImageReadersByFormatName("jpeg");
      do {
        reader = candidates.next();
      } while (!reader.getClass().getModule().equals(ImageIO.class.getModule()));
      reader.addIIOReadWarningListener((source, warning) -> warnings.add(warning));
    }
    reader.setInput(new ByteArrayImageInputStream(file), false, true);
    return reader;
  }

  // The reader substitutes gray for invalid data, and only warns.
  private void checkWarnings() throws IOException {
    if (!warnings.isEmpty()) {
      throw new IOException(warnings.get(0));
    }
  }
}
