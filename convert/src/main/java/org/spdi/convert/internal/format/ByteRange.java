package org.spdi.convert.internal.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.EOFException;
import java.util.Arrays;
import org.spdi.codec.internal.metadata.JpegMetadataParser;

/** A bounds-checked view of a file's bytes, such as the payload of a chunk or a segment. */
final class ByteRange {
  final byte[] file;
  final int start;
  final int length;

  /** Creates a view of the whole file. */
  ByteRange(byte[] file) {
    this.file = file;
    this.start = 0;
    this.length = file.length;
  }

  /** Throws if {@code start + length} exceeds the file's length. */
  ByteRange(byte[] file, long start, long length) throws EOFException {
    if (length < 0 || start + length > file.length) {
      throw new EOFException();
    }
    this.file = file;
    this.start = (int) start;
    this.length = (int) length;
  }

  /** Returns whether {@code file} has the ISO 8859-1 bytes of {@code text} at {@code offset}. */
  static boolean matchesAt(byte[] file, int offset, String text) {
    return text.length() <= file.length - offset
        && Arrays.equals(
            file, offset, offset + text.length(), text.getBytes(ISO_8859_1), 0, text.length());
  }

  boolean startsWith(String text) {
    return text.length() <= length && matchesAt(file, start, text);
  }

  /** Returns the file offset of the first byte after this range. */
  int getEnd() {
    return start + length;
  }

  /** Returns the unsigned byte at an offset from the start of this range. */
  int getByte(int offset) throws EOFException {
    if (offset >= length) {
      throw new EOFException();
    }
    return file[start + offset] & 255;
  }

  long getBigEndian(int offset, int byteCount) throws EOFException {
    long value = 0;
    for (int i = 0; i < byteCount; i++) {
      value = value << 8 | getByte(offset + i);
    }
    return value;
  }

  long getLittleEndian(int offset, int byteCount) throws EOFException {
    return Long.reverseBytes(getBigEndian(offset, byteCount)) >>> (Long.SIZE - 8 * byteCount);
  }

  /** Returns the ISO 8859-1 string from {@code offset} to the next NUL or the end of the range. */
  String getString(int offset) {
    int end = Math.min(offset, length);
    while (end < length && file[start + end] != 0) {
      end++;
    }
    return new String(copyRange(offset, end), ISO_8859_1);
  }

  /** Returns up to {@code maxLength} leading bytes as printable ASCII, for use in a message. */
  String getIdentifier(int maxLength) {
    int end = 0;
    while (end < Math.min(length, maxLength)
        && file[start + end] >= ' '
        && file[start + end] <= '~') {
      end++;
    }
    return new String(file, start, end, ISO_8859_1).strip();
  }

  /** Returns whether every byte from {@code offset} on is 0x00, 0xff, 0x1a or white space. */
  boolean isPaddingFrom(int offset) {
    for (int i = offset; i < length; i++) {
      byte value = file[start + i];
      if (value != 0 && value != -1 && value != 0x1a && !Character.isWhitespace(value)) {
        return false;
      }
    }
    return true;
  }

  byte[] copyFrom(int offset) {
    return copyRange(offset, length);
  }

  /** Copies Exif data without JPEG's identifier, which some PNG and WebP writers include. */
  byte[] copyExif() {
    String prefix = JpegMetadataParser.EXIF_PREFIX;
    return copyFrom(startsWith(prefix) ? prefix.length() : 0);
  }

  private byte[] copyRange(int from, int to) {
    return Arrays.copyOfRange(file, start + Math.min(from, to), start + to);
  }
}
