package org.spdi.convert.internal.format.tiff;

import java.io.IOException;

/** The supported values of Compression. */
enum TiffCompression {
  NONE(1),
  CCITT_RLE(2),
  CCITT_T4(3),
  CCITT_T6(4),
  LZW(5),
  OLD_JPEG(6),
  JPEG(7),
  DEFLATE(8),
  PACKBITS(32773),
  OLD_DEFLATE(32946),
  LZMA(34925),
  ZSTANDARD(50000);

  final int code;

  TiffCompression(int code) {
    this.code = code;
  }

  static TiffCompression of(int code) throws IOException {
    for (TiffCompression compression : values()) {
      if (compression.code == code) {
        return compression;
      }
    }
    String name =
        switch (code) {
          case 9, 10, 34661 -> " (JBIG)";
          case 32766 -> " (NeXT)";
          case 32771 -> " (word-aligned CCITT RLE)";
          case 32809 -> " (ThunderScan)";
          case 32909 -> " (PixarLog)";
          case 33003, 33005, 34712 -> " (JPEG 2000)";
          case 34676, 34677 -> " (SGILog)";
          case 34887 -> " (LERC)";
          case 50001 -> " (WebP)";
          case 50002, 52546 -> " (JPEG XL)";
          default -> "";
        };
    throw StorageLayout.createUnsupported(TiffTag.COMPRESSION, code + name);
  }

  boolean isFax() {
    return this == CCITT_RLE || this == CCITT_T4 || this == CCITT_T6;
  }

  boolean isJpeg() {
    return this == JPEG || this == OLD_JPEG;
  }
}
