package org.spdi.codec.internal.jpeg;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import org.spdi.codec.internal.bitstream.FieldReader;
import org.spdi.codec.internal.jpeg.lz.LzDecoder;
import org.spdi.codec.internal.task.Workers;
import org.spdi.codec.picture.CorruptDataException;

/** Decodes a chunk of bytes from outside the scans, in which embedded JPEGs are nested layers. */
public final class ByteRuns {
  /** Allows for a thumbnail inside an image that is itself embedded. */
  public static final int MAX_NESTING_DEPTH = 2;

  /** Bounds the number of embedded JPEGs, each of which has a fixed cost to decode. */
  public static final int MIN_EMBEDDED_LENGTH = 1 << 10;

  private ByteRuns() {}

  /** Returns the trailer that an empty chunk stands for: an EOI marker. */
  public static byte[] createDefaultTrailer() {
    return new byte[] {(byte) 0xff, (byte) 0xd9};
  }

  static byte[] decode(byte[] chunk, int maxLength, int nestingDepth, Workers workers)
      throws IOException {
    FieldReader in = new FieldReader(chunk, "a JPEG's side data");
    byte[] remainder =
        LzDecoder.decompress(
            new FieldReader(in.readLengthPrefixed(), "a JPEG's side data"), maxLength);
    if (in.getRemaining() == 0) {
      return remainder;
    }
    if (nestingDepth == MAX_NESTING_DEPTH) {
      throw new CorruptDataException("embedded JPEGs must nest <= " + MAX_NESTING_DEPTH + " deep");
    }
    FieldReader gaps = new FieldReader(remainder, "the data around an embedded JPEG");
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    while (in.getRemaining() > 0) {
      out.writeBytes(gaps.readBytes(in.readVarint()));
      JpegLayer layer = JpegLayer.parse(in);
      JpegLayerHeader header = JpegLayerHeader.parseHeader(layer.header());
      int available = maxLength - out.size() - gaps.getRemaining();
      if (header.fileLength() < MIN_EMBEDDED_LENGTH || header.fileLength() > available) {
        throw new CorruptDataException(
            "an embedded JPEG must have "
                + MIN_EMBEDDED_LENGTH
                + " to "
                + available
                + " bytes, got "
                + header.fileLength());
      }
      JpegLayerDecoder decoder =
          new ModeledJpegDecoder(
              layer.modelNumber(), header, layer.chunks().size(), layer, nestingDepth + 1);
      out.writeBytes(decoder.restoreFile(workers.withoutProgress()));
    }
    out.writeBytes(gaps.readBytes(gaps.getRemaining()));
    return out.toByteArray();
  }
}
