package org.spdi.convert.internal.format;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.util.Arrays;
import org.spdi.codec.picture.Limits;
import org.spdi.codec.picture.SampleLayout;
import org.spdi.codec.picture.SampleLayout.Colours;
import org.spdi.convert.internal.page.Page;
import org.spdi.convert.internal.page.PixelConversions;

/** Writes the binary Netpbm formats, at any depth. */
final class PnmFileWriter {
  private static final int MAX_FILE_BYTES = Integer.MAX_VALUE - 8;
  private static final String[] TUPLE_TYPES = {"GRAYSCALE", "GRAYSCALE_ALPHA", "RGB", "RGB_ALPHA"};

  private PnmFileWriter() {}

  static byte[] writePage(Page source, Format format) throws IOException {
    Page page = convertColors(PixelConversions.expandPalette(source), format);
    SampleLayout layout = page.layout();
    int variant = selectVariant(layout, format);
    byte[] header = formatHeader(variant, layout).getBytes(US_ASCII);
    int width = layout.width();
    int sampleBytes = (layout.depth() + 7) / 8;
    long rowBytes =
        variant == PnmFile.RAW_PBM ? (width + 7) / 8 : (long) width * layout.planes() * sampleBytes;
    long length = header.length + rowBytes * layout.height();
    Limits.checkLimit(length, MAX_FILE_BYTES, "bytes of PNM");
    byte[] out = Arrays.copyOf(header, (int) length);
    int[][] rows = new int[layout.planes()][width];
    for (int y = 0; y < layout.height(); y++) {
      page.samples().read(0, y, width, rows);
      int start = (int) (header.length + rowBytes * y);
      if (variant == PnmFile.RAW_PBM) {
        packBits(rows[0], out, start);
      } else {
        packBytes(rows, sampleBytes, out, start);
      }
    }
    return out;
  }

  private static int selectVariant(SampleLayout layout, Format format) {
    if (format == Format.PAM) {
      return PnmFile.PAM;
    } else if (layout.colours() == Colours.RGB) {
      return PnmFile.RAW_PPM;
    }
    return layout.depth() == 1 && format != Format.PGM ? PnmFile.RAW_PBM : PnmFile.RAW_PGM;
  }

  // A set bit is black.
  private static void packBits(int[] row, byte[] out, int start) {
    for (int x = 0; x < row.length; x++) {
      out[start + x / 8] |= (byte) ((1 - row[x]) << (7 - x % 8));
    }
  }

  private static void packBytes(int[][] rows, int sampleBytes, byte[] out, int start) {
    int stride = rows.length * sampleBytes;
    for (int b = 0; b < stride; b++) {
      int[] row = rows[b / sampleBytes];
      int shift = 8 * (sampleBytes - 1 - b % sampleBytes);
      for (int x = 0; x < row.length; x++) {
        out[start + b + x * stride] = (byte) (row[x] >> shift);
      }
    }
  }

  private static Page convertColors(Page page, Format format) throws IOException {
    if (format != Format.PGM && format != Format.PBM) {
      return format == Format.PPM ? PixelConversions.convertToRgb(page) : page;
    }
    Page gray = PixelConversions.convertToGray(page);
    if (gray == null || (format == Format.PBM && !PixelConversions.isBilevel(gray))) {
      String required = format == Format.PBM ? "black and white" : "gray";
      throw new IOException(format + " requires a " + required + " image; write PNM instead");
    }
    return format == Format.PBM ? PixelConversions.rescaleDepth(gray, 1) : gray;
  }

  private static String formatHeader(int variant, SampleLayout layout) {
    if (variant != PnmFile.PAM) {
      String maxval = variant == PnmFile.RAW_PBM ? "" : layout.maxSample() + "\n";
      return "P" + variant + "\n" + layout.width() + " " + layout.height() + "\n" + maxval;
    }
    return String.join(
        "\n",
        "P7",
        "WIDTH " + layout.width(),
        "HEIGHT " + layout.height(),
        "DEPTH " + layout.planes(),
        "MAXVAL " + layout.maxSample(),
        "TUPLTYPE " + TUPLE_TYPES[layout.planes() - 1],
        "ENDHDR\n");
  }
}
