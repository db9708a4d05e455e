package org.spdi.convert.internal.format.tiff;

import java.io.IOException;
import java.util.Arrays;

/**
 * Decodes one segment of ITU-T T.4 or T.6 data, or of TIFF's modified Huffman coding. The JDK's
 * decoder fails on valid fill bits and dense rows, and TwelveMonkeys' pads missing rows silently.
 */
final class FaxDecoder {
  // The codes of T.4 tables 2 and 3, each after a leading 1 bit: runs of 0 to 63 pixels, and then
  // the multiples of 64. Both colors share the codes from 1792 pixels on.
  private static final int[] WHITE_CODES = {
    0x135, 0x47, 0x17, 0x18, 0x1b, 0x1c, 0x1e, 0x1f, 0x33, 0x34, 0x27, 0x28, 0x48, 0x43, 0x74, 0x75,
    0x6a, 0x6b, 0xa7, 0x8c, 0x88, 0x97, 0x83, 0x84, 0xa8, 0xab, 0x93, 0xa4, 0x98, 0x102, 0x103,
    0x11a, 0x11b, 0x112, 0x113, 0x114, 0x115, 0x116, 0x117, 0x128, 0x129, 0x12a, 0x12b, 0x12c,
    0x12d, 0x104, 0x105, 0x10a, 0x10b, 0x152, 0x153, 0x154, 0x155, 0x124, 0x125, 0x158, 0x159,
    0x15a, 0x15b, 0x14a, 0x14b, 0x132, 0x133, 0x134, 0x3b, 0x32, 0x57, 0xb7, 0x136, 0x137, 0x164,
    0x165, 0x168, 0x167, 0x2cc, 0x2cd, 0x2d2, 0x2d3, 0x2d4, 0x2d5, 0x2d6, 0x2d7, 0x2d8, 0x2d9,
    0x2da, 0x2db, 0x298, 0x299, 0x29a, 0x58, 0x29b
  };
  private static final int[] BLACK_CODES = {
    0x437, 0xa, 0x7, 0x6, 0xb, 0x13, 0x12, 0x23, 0x45, 0x44, 0x84, 0x85, 0x87, 0x104, 0x107, 0x218,
    0x417, 0x418, 0x408, 0x867, 0x868, 0x86c, 0x837, 0x828, 0x817, 0x818, 0x10ca, 0x10cb, 0x10cc,
    0x10cd, 0x1068, 0x1069, 0x106a, 0x106b, 0x10d2, 0x10d3, 0x10d4, 0x10d5, 0x10d6, 0x10d7, 0x106c,
    0x106d, 0x10da, 0x10db, 0x1054, 0x1055, 0x1056, 0x1057, 0x1064, 0x1065, 0x1052, 0x1053, 0x1024,
    0x1037, 0x1038, 0x1027, 0x1028, 0x1058, 0x1059, 0x102b, 0x102c, 0x105a, 0x1066, 0x1067, 0x40f,
    0x10c8, 0x10c9, 0x105b, 0x1033, 0x1034, 0x1035, 0x206c, 0x206d, 0x204a, 0x204b, 0x204c, 0x204d,
    0x2072, 0x2073, 0x2074, 0x2075, 0x2076, 0x2077, 0x2052, 0x2053, 0x2054, 0x2055, 0x205a, 0x205b,
    0x2064, 0x2065
  };
  private static final int[] SHARED_CODES = {
    0x808, 0x80c, 0x80d, 0x1012, 0x1013, 0x1014, 0x1015, 0x1016, 0x1017, 0x101c, 0x101d, 0x101e,
    0x101f
  };

  private static final int MAX_CODE_BITS = 13;
  private static final int EOL_ZERO_BITS = 11;
  private static final int MAKEUP_UNIT = 64;
  private static final int T4_TWO_DIMENSIONAL_FLAG = 1;
  private static final int[][] RUN_TABLES = {createTable(WHITE_CODES), createTable(BLACK_CODES)};

  private final byte[] input;
  private final int width;
  private long bitPosition;

  // The columns at which a row changes color, starting from white.
  private int[] changes;
  private int changeCount;
  private int[] referenceChanges;
  private int referenceCount;

  FaxDecoder(byte[] input, int width) {
    this.input = input;
    this.width = width;
    changes = new int[width + 1];
    referenceChanges = new int[width + 1];
  }

  /** Decodes rows to packed bits, in which black is 1, and returns the decoded length. */
  int decodeSegment(StorageLayout layout, int height, byte[] output) throws IOException {
    boolean t6 = layout.compression == TiffCompression.CCITT_T6;
    boolean hasModeBits =
        layout.compression == TiffCompression.CCITT_T4
            && (layout.directory.getInt(TiffTag.T4_OPTIONS, 0) & T4_TWO_DIMENSIONAL_FLAG) != 0;
    int rowSize = (width + 7) / 8;
    Arrays.fill(output, 0, rowSize * height, (byte) 0);
    for (int y = 0; y < height; y++) {
      if (layout.compression == TiffCompression.CCITT_RLE) {
        bitPosition = (bitPosition + 7) & ~7L;
      }
      if (!t6 && peekBits(EOL_ZERO_BITS) == 0) {
        skipEndOfLine();
      }
      if (t6 || (hasModeBits && readBits(1) == 0)) {
        decodeTwoDimensionalRow();
      } else {
        decodeOneDimensionalRow();
      }
      for (int i = 0; i < changeCount; i += 2) {
        int end = i + 1 < changeCount ? changes[i + 1] : width;
        for (int x = changes[i]; x < end; x++) {
          output[y * rowSize + x / 8] |= (byte) (0x80 >> (x % 8));
        }
      }
      int[] spare = referenceChanges;
      referenceChanges = changes;
      referenceCount = changeCount;
      changes = spare;
      changeCount = 0;
    }
    return rowSize * height;
  }

  private void decodeOneDimensionalRow() throws IOException {
    int x = 0;
    while (x < width) {
      x = addChange(x + readRunLength());
    }
  }

  // The names a0, b1 and b2 are those of T.4, section 4.2.1.3.
  private void decodeTwoDimensionalRow() throws IOException {
    int a0 = -1;
    int index = 0;
    while (a0 < width) {
      while (index < referenceCount && referenceChanges[index] <= a0) {
        index++;
      }
      int b1Index = index + ((index ^ changeCount) & 1);
      int b1 = getReferenceChange(b1Index);
      int zeroCount = Integer.numberOfLeadingZeros(peekBits(6)) - (Integer.SIZE - 6);
      readBits(zeroCount + 1);
      switch (zeroCount) {
        case 0 -> a0 = addVerticalChange(a0, b1);
        case 1, 4, 5 -> {
          int distance = zeroCount == 1 ? 1 : zeroCount - 2;
          a0 = addVerticalChange(a0, readBits(1) == 1 ? b1 + distance : b1 - distance);
        }
        case 2 -> {
          int a1 = addChange(Math.max(0, a0) + readRunLength());
          a0 = addChange(a1 + readRunLength());
        }
        case 3 -> a0 = getReferenceChange(b1Index + 1);
        default -> throw createException("invalid or uncompressed mode code");
      }
    }
  }

  private int getReferenceChange(int index) {
    return index < referenceCount ? referenceChanges[index] : width;
  }

  private int addVerticalChange(int a0, int a1) throws IOException {
    if (a1 < Math.max(0, a0)) {
      throw createException("negative run length");
    }
    return addChange(a1);
  }

  // A run of length 0 cancels the previous change, so the list stays strictly increasing.
  private int addChange(int x) throws IOException {
    if (x > width) {
      throw createException("row longer than " + width + " pixels");
    } else if (changeCount > 0 && changes[changeCount - 1] == x) {
      changeCount--;
    } else {
      changes[changeCount++] = x;
    }
    return x;
  }

  private int readRunLength() throws IOException {
    int[] table = RUN_TABLES[changeCount & 1];
    int total = 0;
    int run;
    do {
      int entry = table[peekBits(MAX_CODE_BITS)];
      if (entry == 0) {
        throw createException("invalid run-length code");
      }
      readBits(entry & 0xf);
      run = entry >> 4;
      total += run;
    } while (run >= MAKEUP_UNIT && total <= width);
    return total;
  }

  // Any number of fill bits may precede the 1 bit that ends an EOL code.
  private void skipEndOfLine() throws IOException {
    int bit;
    do {
      bit = readBits(1);
    } while (bit == 0);
  }

  private int peekBits(int count) {
    int start = (int) (bitPosition >> 3);
    int window = 0;
    for (int i = start; i < start + 3; i++) {
      window = window << 8 | (i < input.length ? input[i] & 0xff : 0);
    }
    return (window >> (24 - count - (int) (bitPosition & 7))) & ((1 << count) - 1);
  }

  private int readBits(int count) throws IOException {
    int bits = peekBits(count);
    bitPosition += count;
    if (bitPosition > 8L * input.length) {
      throw new IOException("the fax data ends before the last row");
    }
    return bits;
  }

  private IOException createException(String problem) {
    return new IOException(problem + " at bit " + bitPosition + " of the fax data");
  }

  /** Maps the next 13 bits to {@code runLength << 4 | codeLength}, or to 0 if they are invalid. */
  private static int[] createTable(int[] codes) {
    int[] table = new int[1 << MAX_CODE_BITS];
    for (int i = 0; i < codes.length + SHARED_CODES.length; i++) {
      int code = i < codes.length ? codes[i] : SHARED_CODES[i - codes.length];
      int length = Integer.SIZE - 1 - Integer.numberOfLeadingZeros(code);
      int start = (code ^ (1 << length)) << (MAX_CODE_BITS - length);
      int run = i < MAKEUP_UNIT ? i : (i - MAKEUP_UNIT + 1) * MAKEUP_UNIT;
      Arrays.fill(table, start, start + (1 << (MAX_CODE_BITS - length)), run << 4 | length);
    }
    return table;
  }
}
