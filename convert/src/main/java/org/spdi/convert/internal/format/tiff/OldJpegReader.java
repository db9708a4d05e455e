package org.spdi.convert.internal.format.tiff;

import com.twelvemonkeys.imageio.plugins.tiff.TIFFImageReaderSpi;
import com.twelvemonkeys.imageio.stream.ByteArrayImageInputStream;
import java.awt.image.Raster;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import javax.imageio.ImageReader;
import org.spdi.codec.picture.Picture;
import org.spdi.codec.picture.SampleLayout;
import org.spdi.codec.picture.SampleLayout.Colours;
import org.spdi.convert.internal.format.LossReport;

/**
 * Decodes the obsolete JPEG scheme of TIFF 6.0 (Compression 6) with TwelveMonkeys' reader, which
 * knows the many ways in which scanners deviate from it.
 */
final class OldJpegReader {
  private OldJpegReader() {}

  /** Returns the gray or RGB pixels of the image at {@code chainIndex} in the main chain. */
  static Picture read(byte[] file, int chainIndex, StorageLayout layout, LossReport report)
      throws IOException {
    boolean gray = layout.samplesPerPixel == 1;
    boolean supported =
        layout.photometric == Photometric.YCBCR
            || layout.photometric == (gray ? Photometric.BLACK_IS_ZERO : Photometric.RGB);
    if (chainIndex < 0 || !supported || layout.samplesPerPixel != layout.colorChannelCount) {
      throw StorageLayout.createUnsupported(
          TiffTag.COMPRESSION, "6 (old-style JPEG) in a SubIFD or other than gray and RGB");
    }
    Picture picture =
        Picture.allocate(
            new SampleLayout(
                layout.width, layout.height, gray ? Colours.GREY : Colours.RGB, 8, false));
    List<String> warnings = new ArrayList<>();
    ImageReader reader = new TIFFImageReaderSpi().createReaderInstance(null);
    try {
      reader.addIIOReadWarningListener((source, warning) -> warnings.add(warning));
      reader.setInput(new ByteArrayImageInputStream(file), false, true);
      copySamples(reader.read(chainIndex).getRaster(), picture);
    } catch (RuntimeException e) {
      throw new IOException("TIFF Compression 6 (old-style JPEG) cannot be decoded: " + e, e);
    } finally {
      reader.dispose();
    }
    for (String warning : warnings) {
      if (warning.toLowerCase(Locale.ROOT).matches("(?s).*(corrupt|premature|truncated).*")) {
        throw new IOException("TIFF Compression 6 (old-style JPEG) data is damaged: " + warning);
      }
      report.addWarning(warning);
    }
    return picture;
  }

  private static void copySamples(Raster raster, Picture picture) throws IOException {
    SampleLayout layout = picture.layout();
    if (raster.getNumBands() != layout.planes()) {
      throw new IOException(
          "JPEG component count must be " + layout.planes() + ", got " + raster.getNumBands());
    }
    int[][] rows = new int[layout.planes()][layout.width()];
    for (int y = 0; y < layout.height(); y++) {
      for (int plane = 0; plane < rows.length; plane++) {
        raster.getSamples(0, y, layout.width(), 1, plane, rows[plane]);
      }
      picture.write(0, y, layout.width(), 0, rows);
    }
  }
}
