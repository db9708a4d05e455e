package org.spdi.codec.internal.jpeg.syntax;

import java.util.List;
import org.spdi.codec.internal.jpeg.frame.JpegFrame;
import org.spdi.codec.picture.UnsupportedFormatException;

/**
 * The frame of a JPEG file and its scans, up to the first scan that cannot be decoded.
 *
 * @param scans at least one
 * @param parsedEnd the offset at which the search for further scans ended
 */
public record JpegStructure(JpegFrame frame, List<JpegScan> scans, int parsedEnd) {
  /** Parses the markers of a file. Removing the data of its scans changes only their offsets. */
  public static JpegStructure parse(byte[] bytes) throws UnsupportedFormatException {
    return parse(bytes, 0);
  }

  /** Parses the markers of the JPEG whose SOI marker is at {@code offset}. */
  public static JpegStructure parse(byte[] bytes, int offset) throws UnsupportedFormatException {
    return new MarkerParser(bytes, offset).parseStructure();
  }

  /** Returns whether an SOI marker and the first byte of another marker are at {@code offset}. */
  public static boolean hasSignature(byte[] bytes, int offset) {
    return bytes.length - offset >= 3
        && bytes[offset] == (byte) 0xff
        && bytes[offset + 1] == (byte) 0xd8
        && bytes[offset + 2] == (byte) 0xff;
  }

  /** Returns the offset that follows the data of the last scan. */
  public int getTrailerOffset() {
    return scans.get(scans.size() - 1).dataEnd();
  }
}
