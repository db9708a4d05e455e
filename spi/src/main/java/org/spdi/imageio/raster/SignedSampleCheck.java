package org.spdi.imageio.raster;

import java.awt.image.DataBuffer;
import java.awt.image.SampleModel;
import javax.imageio.metadata.IIOMetadata;
import javax.imageio.metadata.IIOMetadataFormatImpl;
import org.jspecify.annotations.Nullable;
import org.w3c.dom.Element;

/**
 * Rejects negative samples in an unsigned raster. AWT has no signed type of 8 or 32 bits, so TIFF
 * readers return the two's complement, and only their metadata says so.
 */
record SignedSampleCheck(RasterRowReader reader, int depth) implements RasterRowReader {
  /** Returns whether the metadata declares signed samples, which the raster holds as unsigned. */
  static boolean isDeclaredBy(@Nullable IIOMetadata metadata, SampleModel samples) {
    if (metadata == null
        || samples.getDataType() == DataBuffer.TYPE_SHORT
        || !String.valueOf(metadata.getNativeMetadataFormatName()).contains("tiff")) {
      return false;
    }
    try {
      return metadata.getAsTree(IIOMetadataFormatImpl.standardMetadataFormatName)
              instanceof Element root
          && root.getElementsByTagName("SampleFormat").item(0) instanceof Element format
          && format.getAttribute("value").equals("SignedIntegral");
    } catch (RuntimeException e) {
      // ForeignMetadata reports a tree that cannot be built.
      return false;
    }
  }

  @Override
  public void readRow(int x, int y, int count, int step, int[][] rows, int offset) {
    reader.readRow(x, y, count, step, rows, offset);
    for (int band = 0; band < rows.length; band++) {
      for (int i = 0; i < count; i++) {
        if (rows[band][offset + i] >> (depth - 1) != 0) {
          throw new SampleRangeException(band, x + i * step, y, ">= 0", "a negative value");
        }
      }
    }
  }
}
