package org.spdi.convert.internal.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.zip.CRC32;

/**
 * One chunk of a PNG file, whose data is {@code length} bytes of {@code file} at {@code offset}.
 */
@SuppressWarnings({"ArrayRecordComponent", "ByteBufferBackingArray"})
record PngChunk(String type, byte[] file, int offset, int length) {
  private static final byte[] SIGNATURE = "\211PNG\r\n\032\n".getBytes(ISO_8859_1);

  // The length and type fields precede the data, and the CRC follows it.
  private static final int HEADER_BYTES = 8;
  private static final int CRC_BYTES = 4;

  /**
   * Returns the chunks up to IEND. ImageIO's reader checks neither CRCs nor that IEND is present.
   * An ancillary chunk with a wrong CRC is reported and skipped, as libpng skips it.
   */
  static List<PngChunk> parseChunks(byte[] file, LossReport report) throws IOException {
    ByteBuffer in = ByteBuffer.wrap(file);
    List<PngChunk> chunks = new ArrayList<>();
    for (int offset = SIGNATURE.length + HEADER_BYTES; ; ) {
      int length = offset > file.length ? -1 : in.getInt(offset - HEADER_BYTES);
      if (length < 0 || length > file.length - offset - CRC_BYTES) {
        throw new EOFException();
      }
      String type = new String(file, offset - 4, 4, ISO_8859_1);
      if (!type.chars().allMatch(c -> c < 0x80 && Character.isLetter(c))) {
        throw new IOException(
            "the file is damaged: the chunk type at offset " + (offset - 4) + " is not 4 letters");
      }
      PngChunk chunk = new PngChunk(type, file, offset, length);
      int end = offset + length + CRC_BYTES;
      if (computeCrc(type, chunk.toBuffer()) == in.getInt(offset + length)) {
        chunks.add(chunk);
      } else if (chunk.isCritical() || List.of("tRNS", "acTL", "fcTL", "fdAT").contains(type)) {
        throw new IOException("the file is damaged: its " + type + " chunk fails its checksum");
      } else {
        report.addDropped("damaged " + type + " chunk");
      }
      if (chunk.hasType("IEND")) {
        if (end < file.length) {
          report.addDropped((file.length - end) + " bytes after the IEND chunk");
        }
        return chunks;
      }
      offset = end + HEADER_BYTES;
    }
  }

  /** Returns a stream that contains the PNG signature. */
  static ByteArrayOutputStream startFile() {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    out.writeBytes(SIGNATURE);
    return out;
  }

  static void writeChunk(ByteArrayOutputStream out, String type, byte[] data) {
    new PngChunk(type, data, 0, data.length).writeTo(out);
  }

  /** Returns 32-bit big-endian integers. */
  static byte[] packIntegers(int... values) {
    ByteBuffer bytes = ByteBuffer.allocate(4 * values.length);
    bytes.asIntBuffer().put(values);
    return bytes.array();
  }

  void writeTo(ByteArrayOutputStream out) {
    out.writeBytes(packIntegers(length));
    out.writeBytes(type.getBytes(ISO_8859_1));
    out.write(file, offset, length);
    out.writeBytes(packIntegers(computeCrc(type, toBuffer())));
  }

  boolean hasType(String other) {
    return type.equals(other);
  }

  boolean isCritical() {
    return Character.isUpperCase(type.charAt(0));
  }

  byte[] copyData() {
    return Arrays.copyOfRange(file, offset, offset + length);
  }

  ByteBuffer toBuffer() {
    return ByteBuffer.wrap(file, offset, length).slice();
  }

  /** Returns this chunk, or throws unless it has at least {@code minLength} bytes. */
  PngChunk requireLength(int minLength) throws IOException {
    if (length < minLength) {
      throw new IOException(
          "the file is damaged: its "
              + type
              + " chunk must have "
              + minLength
              + " bytes, got "
              + length);
    }
    return this;
  }

  private static int computeCrc(String type, ByteBuffer data) {
    CRC32 crc = new CRC32();
    crc.update(type.getBytes(ISO_8859_1));
    crc.update(data);
    return (int) crc.getValue();
  }
}
