package org.spdi.codec.internal.transform.search;

import java.util.List;

/** An encoded transform layer: its header, and its tiles in raster order. */
@SuppressWarnings("ArrayRecordComponent") // Instances are never compared.
public record TransformStream(byte[] header, List<byte[]> tiles) {
  /** Returns the number of bytes in the header and all tiles. */
  public long getByteCount() {
    long byteCount = header.length;
    for (byte[] tile : tiles) {
      byteCount += tile.length;
    }
    return byteCount;
  }
}
