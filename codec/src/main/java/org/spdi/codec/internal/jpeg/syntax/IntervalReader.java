package org.spdi.codec.internal.jpeg.syntax;

import java.util.Arrays;
import org.spdi.codec.internal.entropy.BigEndianBytes;

/** The bits of a scan's current restart interval, with byte stuffing removed. Zeros follow them. */
final class IntervalReader {
  private final byte[] source;
  private final int dataEnd;
  private byte[] buffer = new byte[256];
  private int length;

  /** The offset in the source of the first byte that is not in the interval. */
  private int intervalEnd;

  /** The number of bits consumed, which can exceed those of the interval. */
  long position;

  /** Whether the current interval has no restart marker in the source, and thus no data. */
  boolean isMissing;

  IntervalReader(byte[] source, JpegScan scan) {
    this.source = source;
    dataEnd = scan.dataEnd();
    loadInterval(scan.dataStart());
  }

  private void loadInterval(int start) {
    length = 0;
    position = 0;
    intervalEnd = start;
    while (true) {
      int end = MarkerParser.findMarkerPrefix(source, intervalEnd, dataEnd);
      boolean isStuffed = end + 1 < dataEnd && source[end + 1] == 0;
      int count = end - intervalEnd + (isStuffed ? 1 : 0);
      if (length + count + Long.BYTES > buffer.length) {
        long capacity = Math.min(4L * (length + count), dataEnd - start) + Long.BYTES;
        buffer = Arrays.copyOf(buffer, (int) capacity);
      }
      System.arraycopy(source, intervalEnd, buffer, length, count);
      length += count;
      intervalEnd = isStuffed ? end + 2 : end;
      if (!isStuffed) {
        BigEndianBytes.putLong(buffer, length, 0);
        return;
      }
    }
  }

  /** Returns at least 57 bits from {@code bitPosition}, in the top bits. */
  long peekBits(long bitPosition) {
    return BigEndianBytes.getLong(buffer, Math.min((int) (bitPosition >>> 3), length))
        << (bitPosition & 7);
  }

  /** Consumes and returns 0 to 31 bits. */
  int readBits(int count) {
    int bits = (int) (peekBits(position) >>> 1 >>> (63 - count));
    position += count;
    return bits;
  }

  long getBitCount() {
    return 8L * length;
  }

  /** Returns the consumed bits of the current byte, after a leading 1 bit. */
  int getPartialByte() {
    int count = (int) position & 7;
    return (0x100 | (buffer[(int) (position >>> 3)] & 0xff)) >> (8 - count);
  }

  /**
   * Moves from a byte boundary to the next interval, and returns the source bytes that it skips.
   *
   * @param restartMarker the expected marker, or 0 to skip the rest of the scan
   */
  byte[] skipToNextInterval(int restartMarker) {
    int gapStart = intervalEnd;
    for (int i = (int) (position >>> 3); i < length; i++) {
      gapStart -= buffer[i] == -1 ? 2 : 1;
    }
    int gapEnd = restartMarker == 0 ? dataEnd : findNextInterval(restartMarker);
    loadInterval(gapEnd);
    return Arrays.copyOfRange(source, gapStart, gapEnd);
  }

  /** Resynchronizes as libjpeg does, so that a damaged interval does not displace later ones. */
  private int findNextInterval(int expectedMarker) {
    int offset = MarkerParser.findMarker(source, intervalEnd, dataEnd);
    isMissing = true;
    while (offset < dataEnd) {
      int marker = source[offset + 1] & 0xff;
      int distance = (marker - expectedMarker) & 7;
      if (MarkerParser.isRestartMarker(marker) && distance < 6) {
        // One of the next two markers means that this interval is missing.
        isMissing = distance == 1 || distance == 2;
        return isMissing ? offset : offset + 2;
      }
      offset = MarkerParser.findMarker(source, offset + 2, dataEnd);
    }
    return dataEnd;
  }
}
