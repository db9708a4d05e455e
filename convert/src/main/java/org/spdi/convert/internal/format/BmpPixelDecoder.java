package org.spdi.convert.internal.format;

import static org.spdi.convert.internal.format.BmpHeader.BI_ALPHABITFIELDS;
import static org.spdi.convert.internal.format.BmpHeader.BI_BITFIELDS;
import static org.spdi.convert.internal.format.BmpHeader.BI_RGB;
import static org.spdi.convert.internal.format.BmpHeader.BI_RLE4;
import static org.spdi.convert.internal.format.BmpHeader.BI_RLE8;

import java.io.IOException;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.spdi.codec.picture.CorruptDataException;
import org.spdi.codec.picture.Picture;
import org.spdi.codec.picture.SampleLayout;
import org.spdi.codec.picture.SampleLayout.Colours;
import org.spdi.codec.picture.UnsupportedFormatException;
import org.spdi.convert.internal.page.Page;
import org.spdi.convert.internal.page.PixelConversions;

/** Decodes the uncompressed, bit-field or run-length coded pixels of a BMP. */
final class BmpPixelDecoder {
  private static final int END_OF_LINE = 0;
  private static final int END_OF_BITMAP = 1;
  private static final int DELTA = 2;

  private final BmpHeader header;
  private final LossReport report;
  private final int width;
  private final int height;
  private final int bitCount;
  private final int[] rowOrder;
  private final long stride;
  private int endOffset;

  BmpPixelDecoder(BmpHeader header, LossReport report) {
    this.header = header;
    this.report = report;
    width = header.width();
    height = header.height();
    bitCount = header.bitCount();
    rowOrder = IntStream.range(0, height).map(i -> header.topDown() ? i : height - 1 - i).toArray();
    stride = ((long) width * bitCount + 31) / 32 * 4;
  }

  Page decodePixels() throws IOException {
    int compression = header.compression();
    boolean masked = compression == BI_BITFIELDS || compression == BI_ALPHABITFIELDS;
    if ((compression == BI_RLE8 && bitCount == 8) || (compression == BI_RLE4 && bitCount == 4)) {
      return IndexedPages.createPage(decodeRuns(), rowOrder, header.readPalette(), report);
    } else if (compression == BI_RGB && bitCount > 0 && 8 % bitCount == 0) {
      return IndexedPages.createPage(unpackIndices(), rowOrder, header.readPalette(), report);
    } else if ((compression == BI_RGB || masked)
        && (bitCount == 16 || bitCount == 24 || bitCount == 32)) {
      return unpackColors();
    }
    throw new UnsupportedFormatException(
        "BMP with "
            + bitCount
            + " bits per pixel and compression "
            + compression
            + " is not supported");
  }

  /** Returns the file offset after the pixels that {@link #decodePixels} read. */
  int getEndOffset() {
    return endOffset;
  }

  // Some writers omit the padding of the last row.
  private ByteRange getPixelArray() throws IOException {
    long length = stride * (height - 1) + ((long) width * bitCount + 7) / 8;
    ByteRange pixels = new ByteRange(header.file().file, header.getPixelOffset(), length);
    endOffset = (int) Math.min(pixels.file.length, pixels.start + stride * height);
    return pixels;
  }

  private byte[] unpackIndices() throws IOException {
    ByteRange pixels = getPixelArray();
    byte[] indices = new byte[width * height];
    for (int row = 0; row < height; row++) {
      for (int x = 0; x < width; x++) {
        indices[row * width + x] = getIndex(pixels, (int) (row * stride), x);
      }
    }
    return indices;
  }

  private byte getIndex(ByteRange data, int offset, int x) throws IOException {
    int bit = x * bitCount;
    return (byte)
        (data.getByte(offset + bit / 8) >> (8 - bitCount - bit % 8) & ((1 << bitCount) - 1));
  }

  // Pixels that the runs skip keep index 0. Runs may extend into the padding of a row.
  private byte[] decodeRuns() throws IOException {
    ByteRange file = header.file();
    byte[] indices = new byte[width * height];
    int offset = new ByteRange(file.file, header.getPixelOffset(), 0).start;
    long x = 0;
    for (int row = 0; row < height && (offset < file.length || row < height - 1 || x < width); ) {
      int runLength = file.getByte(offset);
      int operand = file.getByte(offset + 1);
      offset += 2;
      if (runLength > 0 || operand > DELTA) {
        int count = runLength > 0 ? runLength : operand;
        for (int i = 0; i < count && x + i < width; i++) {
          indices[(int) (row * (long) width + x + i)] =
              runLength > 0
                  ? getIndex(file, offset - 1, i % (8 / bitCount))
                  : getIndex(file, offset, i);
        }
        x += count;
        offset += runLength > 0 ? 0 : (count * bitCount + 15) / 16 * 2;
        if (x > stride * 8 / bitCount) {
          throw new CorruptDataException("a BMP run ends at x = " + x + ", past width " + width);
        }
      } else if (operand == END_OF_LINE) {
        x = 0;
        row++;
      } else if (operand == END_OF_BITMAP) {
        break;
      } else {
        x += file.getByte(offset++);
        row += file.getByte(offset++);
      }
    }
    endOffset = offset + (ByteRange.matchesAt(file.file, offset, "\0\1") ? 2 : 0);
    return indices;
  }

  private Page unpackColors() throws IOException {
    ByteRange pixels = getPixelArray();
    int[] masks = header.getMasks();
    int depth = Arrays.stream(masks).anyMatch(mask -> Integer.bitCount(mask) > 8) ? 16 : 8;
    int[][] scales = new int[masks.length][];
    for (int plane = 0; plane < masks.length; plane++) {
      scales[plane] = createScaleTable(masks[plane], depth);
    }
    boolean alpha = masks.length == 4;
    Picture picture = Picture.allocate(new SampleLayout(width, height, Colours.RGB, depth, alpha));
    int[] packed = new int[width];
    int[][] rows = new int[masks.length][width];
    int anyBits = 0;
    int allBits = -1;
    for (int row = 0; row < height; row++) {
      int offset = (int) (pixels.start + row * stride);
      for (int x = 0; x < width; x++) {
        int pixel = 0;
        for (int shift = 0; shift < bitCount; shift += 8) {
          pixel |= (pixels.file[offset++] & 255) << shift;
        }
        packed[x] = pixel;
        anyBits |= pixel;
        allBits &= pixel;
      }
      for (int plane = 0; plane < masks.length; plane++) {
        int shift = Integer.numberOfTrailingZeros(masks[plane]);
        for (int x = 0; x < width; x++) {
          rows[plane][x] = scales[plane][(packed[x] & masks[plane]) >>> shift];
        }
      }
      picture.write(0, rowOrder[row], width, 0, rows);
    }
    int unusedBits = ~Arrays.stream(masks).reduce(0, (a, b) -> a | b);
    if ((anyBits & unusedBits) != (allBits & unusedBits)) {
      report.addDropped("BMP pixel bits that the header declares as unused (possibly alpha)");
    }
    // Screen captures declare alpha but leave it 0, and browsers show them as opaque.
    if (alpha && (anyBits & masks[3]) == 0 && anyBits != 0) {
      report.addDropped("BMP alpha channel that is 0 in every pixel");
      return PixelConversions.removeAlpha(Page.of(picture));
    }
    return Page.of(picture);
  }

  /** Returns the sample of {@code depth} bits for each value of the field under {@code mask}. */
  private static int[] createScaleTable(int mask, int depth) throws IOException {
    long max = Integer.toUnsignedLong(mask >>> Integer.numberOfTrailingZeros(mask));
    if (max > 0xffff || (max & (max + 1)) != 0) {
      throw new UnsupportedFormatException(
          "a BMP mask must have at most 16 contiguous bits, got 0x" + Integer.toHexString(mask));
    }
    int[] table = new int[(int) max + 1];
    Arrays.setAll(table, v -> (int) ((v * ((1L << depth) - 1) + max / 2) / Math.max(1, max)));
    return table;
  }
}
