package org.spdi.codec.internal.bitstream;

import java.nio.ByteBuffer;
import java.util.zip.CRC32C;

/** The CRC-32C that follows what it covers, highest byte first. */
public final class Checksums {
  /** The length of a checksum. */
  public static final int CHECKSUM_BYTES = 4;

  private Checksums() {}

  /** Returns the checksum of the arrays, one after another. */
  public static byte[] computeCrc32c(byte[]... arrays) {
    CRC32C crc = new CRC32C();
    for (byte[] run : arrays) {
      crc.update(run);
    }
    return ByteBuffer.allocate(CHECKSUM_BYTES).putInt((int) crc.getValue()).array();
  }
}
