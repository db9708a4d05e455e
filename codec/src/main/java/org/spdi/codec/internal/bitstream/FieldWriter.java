package org.spdi.codec.internal.bitstream;

import java.io.ByteArrayOutputStream;

/** Builds a run of the fields that headers and sections are made of. */
public final class FieldWriter {
  /** A byte below this ends a varint. It is high so that more small values take one byte. */
  static final int VARINT_TERMINATOR_LIMIT = 192;

  private final ByteArrayOutputStream buffer = new ByteArrayOutputStream();

  /** Appends the low {@code count} bytes of a value, highest first. */
  public FieldWriter writeFixed(int count, long value) {
    for (int i = count - 1; i >= 0; i--) {
      buffer.write((int) (value >>> (8 * i)));
    }
    return this;
  }

  /** Appends a non-negative varint. */
  public FieldWriter writeVarint(int value) {
    int remainder = value;
    while (remainder >= VARINT_TERMINATOR_LIMIT) {
      buffer.write(VARINT_TERMINATOR_LIMIT + (remainder & 63));
      remainder = (remainder - VARINT_TERMINATOR_LIMIT) >>> 6;
    }
    buffer.write(remainder);
    return this;
  }

  /** Appends bytes as they are. */
  public FieldWriter writeBytes(byte[] bytes) {
    buffer.writeBytes(bytes);
    return this;
  }

  /** Appends the length as a varint, and then the bytes. */
  public FieldWriter writeLengthPrefixed(byte[] bytes) {
    return writeVarint(bytes.length).writeBytes(bytes);
  }

  /** Returns the fields so far. */
  public byte[] toBytes() {
    return buffer.toByteArray();
  }
}
