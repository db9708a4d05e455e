package org.spdi.conformance.fuzz;

import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.zip.CRC32C;

/**
 * Repairs the length and checksums of a mutated file, so that its bytes reach the layer decoders.
 * It shares no code with the codec, so it also checks the codec against the specification.
 */
public final class ChecksumRepair {
  private static final int MAX_SINGLE_CHECKSUM_BYTES = 1 << 14;
  private static final int MAX_BYTES = 1 << 20;
  private static final int PREVIEW_TYPE = 1;
  private static final int MAX_PREVIEW_BYTES = 1 << 11;

  private record Chunk(long type, long length) {}

  private ChecksumRepair() {}

  /** Returns the image with valid checksums, or {@code file} if its header cannot be parsed. */
  public static byte[] repairImage(byte[] file) {
    try {
      ByteBuffer in = ByteBuffer.wrap(file).position(2);
      List<Chunk> chunks = parseHeader(in);
      long totalLength = chunks.stream().mapToLong(Chunk::length).sum();
      if (totalLength > MAX_BYTES) {
        return file;
      }
      return writeChecksums(file, in.position(), chunks, totalLength <= MAX_SINGLE_CHECKSUM_BYTES);
    } catch (BufferUnderflowException | IllegalArgumentException e) {
      return file;
    }
  }

  /** Returns a dictionary file whose last four bytes are the checksum of the others. */
  public static byte[] repairDictionary(byte[] file) {
    byte[] repaired = file.clone();
    if (file.length >= 4) {
      putChecksum(repaired, 0, file.length - 4);
    }
    return repaired;
  }

  private static List<Chunk> parseHeader(ByteBuffer in) {
    int form = in.get() & 0xff;
    int layer = form >> 6;
    List<Chunk> chunks = new ArrayList<>();
    if (layer != 3) {
      skipBytes(in, ((form & 16) == 0 ? 2 : 3) + (layer == 2 || (form & 3) == 3 ? 1 : 0));
      chunks.add(new Chunk(0, readVarint(in)));
      skipBytes(in, layer == 0 ? 3 : layer == 1 ? 0 : form & 3);
      return chunks;
    }
    long length = readVarint(in);
    in.limit((int) (in.position() + length));
    readVarint(in);
    readVarint(in);
    skipBytes(in, 1);
    while (in.hasRemaining()) {
      long type = readVarint(in);
      skipBytes(in, (int) readVarint(in));
      for (long count = readVarint(in); count > 0; count--) {
        chunks.add(new Chunk(type, readVarint(in)));
      }
    }
    return chunks;
  }

  private static byte[] writeChecksums(
      byte[] file, int headerLength, List<Chunk> chunks, boolean singleChecksum) {
    int length = headerLength + 4;
    for (Chunk chunk : chunks) {
      length += (int) chunk.length + (singleChecksum || chunk.length == 0 ? 0 : 4);
    }
    byte[] repaired = Arrays.copyOf(file, Math.max(length, file.length));
    int offset = singleChecksum ? headerLength : putChecksum(repaired, 0, headerLength);
    for (Chunk chunk : chunks) {
      int end = offset + (int) chunk.length;
      if (chunk.type == PREVIEW_TYPE && chunk.length <= MAX_PREVIEW_BYTES) {
        System.arraycopy(
            repairImage(Arrays.copyOfRange(repaired, offset, end)),
            0,
            repaired,
            offset,
            end - offset);
      }
      offset = singleChecksum || chunk.length == 0 ? end : putChecksum(repaired, offset, end);
    }
    if (singleChecksum) {
      putChecksum(repaired, 0, offset);
    }
    return repaired;
  }

  private static int putChecksum(byte[] bytes, int from, int to) {
    CRC32C crc = new CRC32C();
    crc.update(bytes, from, to - from);
    ByteBuffer.wrap(bytes).putInt(to, (int) crc.getValue());
    return to + 4;
  }

  private static long readVarint(ByteBuffer in) {
    long value = 0;
    for (int shift = 0; ; shift += 6) {
      long next = in.get() & 0xff;
      value += next << shift;
      if (value > Integer.MAX_VALUE) {
        throw new IllegalArgumentException("varint must be <= Integer.MAX_VALUE, got " + value);
      }
      if (next < 192) {
        return value;
      }
    }
  }

  private static void skipBytes(ByteBuffer in, int count) {
    in.position(in.position() + count);
  }
}
