package org.spdi.convert.internal.format;

import java.io.IOException;
import org.spdi.codec.picture.CorruptDataException;
import org.spdi.codec.picture.UnsupportedFormatException;

/**
 * The file header and the information header of a BMP, in any Windows or OS/2 version.
 *
 * @param size the length of the information header, which identifies its version
 */
record BmpHeader(
    ByteRange file,
    int size,
    int width,
    int height,
    boolean topDown,
    int bitCount,
    int compression) {
  static final int BI_RGB = 0;
  static final int BI_RLE8 = 1;
  static final int BI_RLE4 = 2;
  static final int BI_BITFIELDS = 3;
  static final int BI_JPEG = 4;
  static final int BI_PNG = 5;
  static final int BI_ALPHABITFIELDS = 6;

  /** The file offset of the information header, to which its fields' offsets are relative. */
  static final int INFO_OFFSET = 14;

  private static final int CORE_SIZE = 12;
  private static final int MASKS_OFFSET = 40;
  private static final int OS2_V2_SIZE = 64;

  static BmpHeader parse(ByteRange file) throws IOException {
    int size = file.getByte(INFO_OFFSET);
    if (size < CORE_SIZE) {
      throw new CorruptDataException("the BMP header size must be >= 12, got " + size);
    }
    int fieldBytes = size == CORE_SIZE ? 2 : 4;
    int width = (int) file.getLittleEndian(INFO_OFFSET + 4, fieldBytes);
    int height = (int) file.getLittleEndian(INFO_OFFSET + 4 + fieldBytes, fieldBytes);
    int bitCount = (int) file.getLittleEndian(INFO_OFFSET + 6 + 2 * fieldBytes, 2);
    int compression = size < 20 ? BI_RGB : (int) file.getLittleEndian(INFO_OFFSET + 16, 4);
    if (size == OS2_V2_SIZE && compression > BI_RLE4) {
      throw new UnsupportedFormatException(
          "OS/2 BMP with Huffman or RLE24 compression is not supported");
    }
    ImageIoBridge.checkSize(width, Math.abs((long) height));
    return new BmpHeader(file, size, width, Math.abs(height), height < 0, bitCount, compression);
  }

  /** Returns a 32-bit field of the information header, or 0 if this version lacks it. */
  long getField(int offset) throws IOException {
    int commonSize = size == OS2_V2_SIZE ? MASKS_OFFSET : size;
    return offset + 4 > commonSize ? 0 : file.getLittleEndian(INFO_OFFSET + offset, 4);
  }

  long getPixelOffset() throws IOException {
    long offset = file.getLittleEndian(10, 4);
    if (offset < INFO_OFFSET + size) {
      throw new CorruptDataException("the BMP pixels must follow the header, got offset " + offset);
    }
    return offset;
  }

  /** Returns the masks of red, green and blue, and that of alpha if there is one. */
  int[] getMasks() throws IOException {
    int alpha = (int) getField(MASKS_OFFSET + 12);
    int[] masks;
    if (compression == BI_RGB) {
      // The color masks are unused, and only the fourth byte of a pixel can be alpha.
      alpha = bitCount == 32 && alpha == 0xff000000 ? alpha : 0;
      masks = bitCount == 16 ? new int[] {0x7c00, 0x3e0, 0x1f} : new int[] {0xff0000, 0xff00, 0xff};
    } else if (getPixelOffset() < INFO_OFFSET + MASKS_OFFSET + 12) {
      throw new CorruptDataException("the BMP declares bit fields, but has no masks");
    } else {
      masks = new int[] {readMask(0), readMask(1), readMask(2)};
      alpha = compression == BI_ALPHABITFIELDS ? readMask(3) : alpha;
    }
    return alpha == 0 ? masks : new int[] {masks[0], masks[1], masks[2], alpha};
  }

  /** Returns the color table as opaque ARGB. */
  int[] readPalette() throws IOException {
    int entryBytes = size == CORE_SIZE ? 3 : 4;
    int start = INFO_OFFSET + size;
    long declaredCount = getField(32) == 0 ? 1 << bitCount : Math.min(getField(32), 1 << bitCount);
    int[] argb = new int[(int) Math.min(declaredCount, (getPixelOffset() - start) / entryBytes)];
    if (argb.length == 0) {
      throw new CorruptDataException("the " + bitCount + "-bit BMP has no color table");
    }
    for (int i = 0; i < argb.length; i++) {
      argb[i] = IndexedPages.OPAQUE | (int) file.getLittleEndian(start + i * entryBytes, 3);
    }
    return argb;
  }

  // The masks have the same offset whether they are in the header or follow it.
  private int readMask(int index) throws IOException {
    return (int) file.getLittleEndian(INFO_OFFSET + MASKS_OFFSET + 4 * index, 4);
  }
}
