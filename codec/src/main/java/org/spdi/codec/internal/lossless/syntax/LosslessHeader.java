package org.spdi.codec.internal.lossless.syntax;

import org.spdi.codec.picture.CorruptDataException;
import org.spdi.codec.picture.FormatException;
import org.spdi.codec.picture.SampleLayout;
import org.spdi.codec.picture.TileGrid;

/** The header of a lossless layer, which gives the tile size. */
public final class LosslessHeader {
  public static final int ALIGNMENT = 16;

  public static final int MAX_SIDE = 256 * ALIGNMENT;

  public static final int MAX_PIXELS = 1 << 21;

  /** Bounds the share of decoding time spent on initializing each tile's models. */
  public static final int MIN_SIDE = 128;

  private LosslessHeader() {}

  public static byte[] createHeader(TileGrid grid) {
    if (grid.count() == 1) {
      return new byte[0];
    }
    return new byte[] {
      (byte) (grid.tileWidth() / ALIGNMENT - 1), (byte) (grid.tileHeight() / ALIGNMENT - 1)
    };
  }

  public static TileGrid parseHeader(SampleLayout layout, byte[] header) throws FormatException {
    int width = layout.width();
    int height = layout.height();
    if (header.length == 2) {
      width = ((header[0] & 0xff) + 1) * ALIGNMENT;
      height = ((header[1] & 0xff) + 1) * ALIGNMENT;
    } else if (header.length != 0) {
      throw new CorruptDataException(
          "lossless header length must be 0 or 2 bytes, got " + header.length);
    }
    if (width > MAX_SIDE || height > MAX_SIDE || width * height > MAX_PIXELS) {
      throw new CorruptDataException(
          "lossless tile size must be <= "
              + MAX_SIDE
              + " per side and <= "
              + MAX_PIXELS
              + " pixels, got "
              + width
              + "x"
              + height);
    }
    if (width < Math.min(MIN_SIDE, layout.width())
        || height < Math.min(MIN_SIDE, layout.height())) {
      throw new CorruptDataException(
          "lossless tile sides must be >= "
              + MIN_SIDE
              + " or span the picture, got "
              + width
              + "x"
              + height);
    }
    return new TileGrid(layout.width(), layout.height(), width, height);
  }
}
