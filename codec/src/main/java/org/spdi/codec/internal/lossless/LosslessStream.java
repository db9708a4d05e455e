package org.spdi.codec.internal.lossless;

import java.util.List;

/** An encoded lossless layer: its header, and the bytes of each tile in raster order. */
@SuppressWarnings("ArrayRecordComponent")
public record LosslessStream(byte[] header, List<byte[]> tiles) {
  /** Returns the number of bytes in the header and the tiles. */
  public long getByteCount() {
    long byteCount = header.length;
    for (byte[] tile : tiles) {
      byteCount += tile.length;
    }
    return byteCount;
  }
}
