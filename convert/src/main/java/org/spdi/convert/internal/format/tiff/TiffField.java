package org.spdi.convert.internal.format.tiff;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.stream.IntStream;

/**
 * The values of one directory entry, as stored.
 *
 * @param data the values, in the buffer's byte order
 * @param offset the position of {@code data} in the source file, or 0 for a new field
 */
record TiffField(int type, ByteBuffer data, int offset) {
  static final int BYTE = 1;
  static final int ASCII = 2;
  static final int SHORT = 3;
  static final int LONG = 4;
  static final int RATIONAL = 5;
  static final int SBYTE = 6;
  static final int UNDEFINED = 7;
  static final int SSHORT = 8;
  static final int SLONG = 9;
  static final int SRATIONAL = 10;
  static final int FLOAT = 11;
  static final int DOUBLE = 12;
  static final int IFD = 13;
  static final int LONG8 = 16;
  static final int SLONG8 = 17;
  static final int IFD8 = 18;
  static final int UTF8 = 129;

  /** Returns the bytes per value of a type, or 0 if the type is unknown. */
  static int getTypeSize(int type) {
    return switch (type) {
      case BYTE, ASCII, SBYTE, UNDEFINED, UTF8 -> 1;
      case SHORT, SSHORT -> 2;
      case LONG, SLONG, FLOAT, IFD -> 4;
      case RATIONAL, SRATIONAL, DOUBLE, LONG8, SLONG8, IFD8 -> 8;
      default -> 0;
    };
  }

  static TiffField ofBytes(int type, byte[] bytes) {
    return new TiffField(type, ByteBuffer.wrap(bytes), 0);
  }

  /** Creates a SHORT or LONG field, or a RATIONAL one from numerator and denominator pairs. */
  static TiffField of(int type, int... values) {
    ByteBuffer data = ByteBuffer.allocate(values.length * (type == SHORT ? 2 : 4));
    for (int value : values) {
      if (type == SHORT) {
        data.putShort((short) value);
      } else {
        data.putInt(value);
      }
    }
    return new TiffField(type, data.flip(), 0);
  }

  int getCount() {
    return data.limit() / getTypeSize(type);
  }

  /** Returns a value of any type. Writers often use another type than the specified one. */
  double getNumber(int index) {
    int position = index * getTypeSize(type);
    return switch (type) {
      case SBYTE -> data.get(position);
      case SHORT -> data.getChar(position);
      case SSHORT -> data.getShort(position);
      case LONG, IFD -> getUnsignedInt(position);
      case SLONG -> data.getInt(position);
      case RATIONAL -> getUnsignedInt(position) / getUnsignedInt(position + 4);
      case SRATIONAL -> (double) data.getInt(position) / data.getInt(position + 4);
      case FLOAT -> data.getFloat(position);
      case DOUBLE -> data.getDouble(position);
      case LONG8, SLONG8, IFD8 -> (double) data.getLong(position);
      default -> data.get(position) & 0xff;
    };
  }

  double[] getNumbers() {
    return IntStream.range(0, getCount()).mapToDouble(this::getNumber).toArray();
  }

  /** Returns the stored bytes, whatever the type. */
  byte[] toBytes() {
    byte[] bytes = new byte[data.limit()];
    data.get(0, bytes);
    return bytes;
  }

  /** Returns the values in the given byte order. */
  byte[] toBytes(ByteOrder order) {
    byte[] bytes = toBytes();
    if (!order.equals(data.order())) {
      int wordSize = type == RATIONAL || type == SRATIONAL ? 4 : getTypeSize(type);
      for (int i = 0; i < bytes.length; i++) {
        bytes[i] = data.get(i ^ (wordSize - 1));
      }
    }
    return bytes;
  }

  private double getUnsignedInt(int position) {
    return (double) Integer.toUnsignedLong(data.getInt(position));
  }
}
