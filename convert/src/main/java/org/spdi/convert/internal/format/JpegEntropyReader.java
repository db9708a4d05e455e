package org.spdi.convert.internal.format;

import java.io.EOFException;
import java.io.IOException;
import org.spdi.codec.picture.CorruptDataException;

/** Reads the bits and Huffman symbols of a JPEG scan, and throws on a read past its end. */
final class JpegEntropyReader {
  private static final int MAX_CODE_BITS = 16;

  /** A canonical Huffman code. */
  static final class CodeTable {
    // For each length: the first unused code, left-aligned in 16 bits, and the symbol index of 0.
    private final int[] limits = new int[MAX_CODE_BITS + 1];
    private final int[] symbolOffsets = new int[MAX_CODE_BITS + 1];
    private final ByteRange symbols;

    /** Parses the 16 code counts and the symbols at {@code offset} of a DHT payload. */
    CodeTable(ByteRange payload, int offset) throws EOFException {
      int code = 0;
      int symbolCount = 0;
      for (int length = 1; length <= MAX_CODE_BITS; length++) {
        int count = payload.getByte(offset + length - 1);
        symbolOffsets[length] = symbolCount - code;
        symbolCount += count;
        limits[length] = (code + count) << (MAX_CODE_BITS - length);
        code = Math.min(code + count, 1 << length) << 1;
      }
      symbols = new ByteRange(payload.file, payload.start + offset + MAX_CODE_BITS, symbolCount);
    }

    int getEncodedLength() {
      return MAX_CODE_BITS + symbols.length;
    }
  }

  private final byte[] file;
  private int offset;
  private long buffer;
  private int bitCount;

  JpegEntropyReader(byte[] file, int offset) {
    this.file = file;
    this.offset = offset;
  }

  int readSymbol(CodeTable table) throws IOException {
    int bits = peekBits();
    for (int length = 1; length <= MAX_CODE_BITS; length++) {
      if (bits < table.limits[length]) {
        consumeBits(length);
        int code = bits >> (MAX_CODE_BITS - length);
        return table.symbols.getByte(table.symbolOffsets[length] + code);
      }
    }
    consumeBits(MAX_CODE_BITS);
    throw new CorruptDataException("the JPEG scan has an invalid Huffman code at byte " + offset);
  }

  /** Reads 0 to 16 bits. */
  int readBits(int count) throws IOException {
    int bits = peekBits();
    consumeBits(count);
    return bits >> (MAX_CODE_BITS - count);
  }

  /** Advances past the next marker, which must be RSTn for this zero-based interval. */
  void readRestartMarker(int intervalIndex) throws IOException {
    ByteRange whole = new ByteRange(file);
    while (whole.getByte(offset) != 0xff || whole.getByte(offset + 1) % 0xff == 0) {
      offset++;
    }
    if (whole.getByte(offset + 1) != JpegMarkers.RST0 + intervalIndex % 8) {
      throw new CorruptDataException(
          "the JPEG scan lacks marker RST" + intervalIndex % 8 + " at byte " + offset);
    }
    offset += 2;
    buffer = 0;
    bitCount = 0;
  }

  /** Returns the file offset after the last byte of which a bit was consumed. */
  int getEndOffset() {
    int end = offset;
    for (int unread = bitCount / 8; unread > 0; unread--) {
      end -= file[end - 1] == 0 && file[end - 2] == -1 ? 2 : 1;
    }
    return end;
  }

  private int peekBits() {
    if (bitCount < MAX_CODE_BITS) {
      fillBuffer();
    }
    return (int) (buffer >>> (Long.SIZE - MAX_CODE_BITS));
  }

  // Stops at a marker. A data byte of 0xff is followed by a stuffed zero.
  private void fillBuffer() {
    while (bitCount <= Long.SIZE - 8 && offset < file.length) {
      long value = file[offset] & 255;
      if (value == 0xff && (offset + 1 == file.length || file[offset + 1] != 0)) {
        return;
      }
      offset += value == 0xff ? 2 : 1;
      bitCount += 8;
      buffer |= value << (Long.SIZE - bitCount);
    }
  }

  private void consumeBits(int count) throws IOException {
    if (count > bitCount) {
      throw offset + 1 >= file.length
          ? new EOFException()
          : new CorruptDataException(
              "the JPEG scan is truncated or damaged: it ends before its last block, at byte "
                  + offset);
    }
    buffer <<= count;
    bitCount -= count;
  }
}
