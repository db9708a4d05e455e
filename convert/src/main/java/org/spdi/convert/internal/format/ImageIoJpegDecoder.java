package org.spdi.convert.internal.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.twelvemonkeys.imageio.color.YCbCrConverter;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import javax.imageio.ImageReader;
import org.spdi.codec.picture.CorruptDataException;
import org.spdi.codec.picture.SampleLayout.Colours;
import org.spdi.codec.picture.UnsupportedFormatException;
import org.spdi.convert.internal.page.Page;
import org.spdi.convert.internal.page.PixelConversions;

/** Decodes a JPEG's pixels. The reader gets no ICC profile, or it would clip colors to sRGB. */
final class ImageIoJpegDecoder {
  /** What a JPEG's components are. */
  enum ColorEncoding {
    GRAY,
    YCBCR,
    RGB,
    CMYK,
    YCCK
  }

  private ImageIoJpegDecoder() {}

  static Page decodePixels(JpegSegments jpeg, ColorEncoding encoding, LossReport report)
      throws IOException {
    JpegFrameHeader frame = jpeg.frame();
    boolean lossless = frame.marker() == JpegMarkers.SOF3;
    boolean cmyk = encoding == ColorEncoding.CMYK || encoding == ColorEncoding.YCCK;
    ImageReader reader = ImageIoBridge.createReader(Format.JPEG, !lossless);
    List<String> warnings = new ArrayList<>();
    Page page;
    try {
      page = ImageIoBridge.decodeImage(reader, buildStream(jpeg, encoding), 0, cmyk, warnings::add);
    } catch (IOException e) {
      if (frame.isHuffmanDct() || lossless) {
        throw e;
      }
      throw new UnsupportedFormatException(
          "arithmetic-coded JPEG is not supported by this JDK: " + e.getMessage());
    }
    // The scans of the other processes are not validated, so a warning may mean missing pixels.
    if (!frame.isHuffmanDct() && !warnings.isEmpty()) {
      throw new CorruptDataException("the JPEG data is damaged: " + warnings.get(0));
    }
    warnings.forEach(report::addWarning);
    return cmyk ? convertToCmyk(page, encoding == ColorEncoding.YCCK) : page;
  }

  private static byte[] buildStream(JpegSegments jpeg, ColorEncoding encoding) {
    ByteArrayOutputStream out = new ByteArrayOutputStream(jpeg.codedImage().length + 512);
    out.writeBytes(new byte[] {-1, (byte) JpegMarkers.SOI});
    // One segment states the encoding, so that the reader does not apply its own heuristics.
    if (encoding == ColorEncoding.YCBCR) {
      byte[] jfif = "\1\1\0\0\1\0\1\0\0".getBytes(ISO_8859_1);
      JpegFileWriter.writeSegment(out, JpegMarkers.APP0, "JFIF\0", jfif);
    } else if (encoding == ColorEncoding.RGB) {
      byte[] adobe = {0, 100, 0, 0, 0, 0, 0};
      JpegFileWriter.writeSegment(out, JpegMarkers.APP14, "Adobe", adobe);
    }
    if (jpeg.frame().isHuffmanDct()) {
      JpegFileWriter.writeSegment(
          out, JpegMarkers.DHT, "", JpegScanValidator.createDefaultTables());
    }
    out.writeBytes(jpeg.codedImage());
    out.writeBytes(new byte[] {-1, (byte) JpegMarkers.EOI});
    return out.toByteArray();
  }

  // CMYK is stored inverted. The reader would convert it by a profile that depends on the machine.
  private static Page convertToCmyk(Page stored, boolean ycck) {
    byte[] pixel = new byte[3];
    return PixelConversions.mapRows(
        stored,
        Colours.CMYK,
        8,
        false,
        (input, output) -> {
          for (int x = 0; x < output[0].length; x++) {
            if (ycck) {
              for (int plane = 0; plane < 3; plane++) {
                pixel[plane] = (byte) input[plane][x];
              }
              YCbCrConverter.convertJPEGYCbCr2RGB(pixel, pixel, 0);
            }
            for (int plane = 0; plane < 4; plane++) {
              output[plane][x] = ycck && plane < 3 ? pixel[plane] & 255 : 255 - input[plane][x];
            }
          }
        });
  }
}
