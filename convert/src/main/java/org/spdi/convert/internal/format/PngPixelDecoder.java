package org.spdi.convert.internal.format;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import org.spdi.codec.Metadata;
import org.spdi.codec.picture.Palette;
import org.spdi.codec.picture.SampleLayout;
import org.spdi.codec.picture.SampleLayout.Colours;
import org.spdi.convert.internal.page.Page;
import org.spdi.convert.internal.page.PixelConversions;
import org.spdi.imageio.metadata.PngPixelFormat;

/**
 * Decodes the image data of a PNG or of one APNG frame. ImageIO only inflates and unfilters it.
 * PLTE and tRNS are applied here, because its reader pads palettes and ignores low-depth keys.
 */
final class PngPixelDecoder {
  static final int COLOR_TYPE_OFFSET = 9;
  private static final int IHDR_BYTES = 13;
  private static final int MAX_PALETTE_SIZE = 256;

  private final byte[] ihdr;
  private final PngPixelFormat format;
  private byte[] trns = {};

  PngPixelDecoder(PngChunk header, byte[] plte) throws IOException {
    ihdr = header.requireLength(IHDR_BYTES).copyData();
    format = new PngPixelFormat(ihdr[COLOR_TYPE_OFFSET], ihdr[COLOR_TYPE_OFFSET - 1], plte);
    if (isIndexed() && (plte.length < 3 || plte.length > 3 * MAX_PALETTE_SIZE)) {
      throw new IOException(
          "the file is damaged: its PLTE chunk must have 1 to 256 entries, got " + plte.length / 3);
    } else if (isIndexed() && format.bitDepth() > 8) {
      throw new IOException(
          "the file is damaged: the bit depth of indices must be <= 8, got " + format.bitDepth());
    }
  }

  PngPixelFormat getFormat() {
    return format;
  }

  boolean isIndexed() {
    return format.colorType() == PngPixelFormat.INDEXED;
  }

  /** Sets the tRNS chunk, and returns false if it is invalid for the color type or a duplicate. */
  boolean setTransparency(byte[] data) {
    boolean valid = isIndexed() || (!format.hasAlpha() && data.length == (format.isGray() ? 2 : 6));
    if (!valid || trns.length > 0) {
      return false;
    }
    trns = data;
    return true;
  }

  /** Decodes IDAT chunks of the given dimensions, which are unsigned. */
  Page decodePixels(int width, int height, List<PngChunk> imageData, LossReport report)
      throws IOException {
    ImageIoBridge.checkSize(Integer.toUnsignedLong(width), Integer.toUnsignedLong(height));
    byte[] header = ihdr.clone();
    ByteBuffer.wrap(header).putInt(width).putInt(height);
    if (isIndexed()) {
      header[COLOR_TYPE_OFFSET] = PngPixelFormat.GRAY;
    }
    ByteArrayOutputStream png = PngChunk.startFile();
    PngChunk.writeChunk(png, "IHDR", header);
    imageData.forEach(chunk -> chunk.writeTo(png));
    PngChunk.writeChunk(png, "IEND", new byte[0]);
    Page page = ImageIoBridge.readPage(Format.PNG, png.toByteArray(), report);
    if (isIndexed()) {
      return new Page(
          PixelConversions.relabelPlanes(page.samples(), Colours.PALETTE),
          createPalette(),
          Metadata.NONE);
    }
    return trns.length == 0 ? page : applyColorKey(page);
  }

  private Palette createPalette() {
    byte[] plte = format.plte();
    int[] argb = new int[Math.min(plte.length / 3, 1 << format.bitDepth())];
    for (int i = 0; i < argb.length; i++) {
      argb[i] = i < trns.length ? trns[i] : 0xff;
      for (int c = 0; c < 3; c++) {
        argb[i] = argb[i] << 8 | (plte[3 * i + c] & 0xff);
      }
    }
    return new Palette(argb);
  }

  private Page applyColorKey(Page page) {
    SampleLayout layout = page.layout();
    int[] key = new int[layout.planes()];
    Arrays.setAll(key, p -> ByteBuffer.wrap(trns).getChar(2 * p) & layout.maxSample());
    return PixelConversions.mapRows(
        page,
        layout.colours(),
        layout.depth(),
        true,
        (source, target) -> {
          for (int x = 0; x < layout.width(); x++) {
            boolean matchesKey = true;
            for (int p = 0; p < key.length; p++) {
              target[p][x] = source[p][x];
              matchesKey &= source[p][x] == key[p];
            }
            target[key.length][x] = matchesKey ? 0 : layout.maxSample();
          }
        });
  }
}
