package org.spdi.codec.internal.bitstream;

import java.util.Arrays;
import org.spdi.codec.picture.CorruptDataException;
import org.spdi.codec.picture.FormatException;
import org.spdi.codec.picture.TruncatedDataException;

/** Reads what a {@link FieldWriter} wrote. */
public final class FieldReader {
  private final byte[] bytes;
  private final String description;
  private final boolean prefix;
  private int position;

  /** Reads the bytes of {@code description}, such as "the header", which errors name. */
  public FieldReader(byte[] bytes, String description) {
    this(bytes, description, false);
  }

  private FieldReader(byte[] bytes, String description, boolean prefix) {
    this.bytes = bytes;
    this.description = description;
    this.prefix = prefix;
  }

  /** Reads the first bytes of an input, where a missing byte means truncation, not corruption. */
  public static FieldReader ofPrefix(byte[] bytes, String description) {
    return new FieldReader(bytes, description, true);
  }

  /** Returns how many bytes have been read. */
  public int getPosition() {
    return position;
  }

  /** Returns how many bytes are left. */
  public int getRemaining() {
    return bytes.length - position;
  }

  /** Reads a value of {@code count} bytes, highest first. */
  public long readFixed(int count) throws FormatException {
    requireRemaining(count);
    long value = 0;
    for (int i = 0; i < count; i++) {
      value = (value << 8) | (bytes[position++] & 0xff);
    }
    return value;
  }

  /** Reads one unsigned byte. */
  public int readUnsignedByte() throws FormatException {
    return (int) readFixed(1);
  }

  /** Reads a varint below 2³¹. */
  public int readVarint() throws FormatException {
    long value = 0;
    for (int shift = 0; ; shift += 6) {
      long next = readFixed(1);
      value += next << shift;
      if (value > Integer.MAX_VALUE) {
        throw new CorruptDataException(
            description + " is damaged: it holds a number that is too large");
      }
      if (next < FieldWriter.VARINT_TERMINATOR_LIMIT) {
        return (int) value;
      }
    }
  }

  /** Reads {@code count} bytes. */
  public byte[] readBytes(int count) throws FormatException {
    requireRemaining(count);
    position += count;
    return Arrays.copyOfRange(bytes, position - count, position);
  }

  /** Reads a varint length, and then that many bytes. */
  public byte[] readLengthPrefixed() throws FormatException {
    return readBytes(readVarint());
  }

  /** Throws unless {@code count} bytes remain. */
  public void requireRemaining(int count) throws FormatException {
    if (count > getRemaining()) {
      String message = description + " is truncated or damaged: it ends inside a field";
      throw prefix ? new TruncatedDataException(message) : new CorruptDataException(message);
    }
  }
}
