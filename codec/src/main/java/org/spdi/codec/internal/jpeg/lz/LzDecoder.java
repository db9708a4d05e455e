package org.spdi.codec.internal.jpeg.lz;

import java.util.Arrays;
import org.spdi.codec.internal.bitstream.FieldReader;
import org.spdi.codec.internal.entropy.RangeDecoder;
import org.spdi.codec.picture.CorruptDataException;
import org.spdi.codec.picture.FormatException;

/** Decompresses a sequence of segments, each of which is raw bytes or range-coded LZ77 tokens. */
public final class LzDecoder {
  private final LzTokenCoder tokens = new LzTokenCoder();
  private byte[] window = MarkerDictionary.getBytes();
  private int position = window.length;
  private int distance = 1;

  private LzDecoder() {}

  /** Decompresses all remaining bytes of {@code in} to at most {@code maxLength} bytes. */
  public static byte[] decompress(FieldReader in, int maxLength) throws FormatException {
    return in.getRemaining() == 0 ? new byte[0] : new LzDecoder().decodeSegments(in, maxLength);
  }

  private byte[] decodeSegments(FieldReader in, int maxLength) throws FormatException {
    int start = position;
    while (in.getRemaining() > 0) {
      int length = in.readVarint();
      byte[] data = in.readLengthPrefixed();
      long end = (long) position + (length == 0 ? data.length : length);
      if (end - start > maxLength) {
        throw new CorruptDataException(
            "a JPEG's side data must have <= " + maxLength + " bytes, got " + (end - start));
      }
      if (end > window.length) {
        long capacity = Math.max(end, Math.min(2L * window.length, (long) start + maxLength));
        window = Arrays.copyOf(window, (int) capacity);
      }
      if (length == 0) {
        System.arraycopy(data, 0, window, position, data.length);
        position += data.length;
      } else {
        decodeTokens(new RangeDecoder(data), (int) end);
      }
    }
    return Arrays.copyOfRange(window, start, position);
  }

  private void decodeTokens(RangeDecoder coder, int end) throws CorruptDataException {
    while (position < end) {
      int type = tokens.codeType(coder, 0);
      if (type == LzTokenCoder.LITERAL) {
        window[position] = (byte) tokens.codeLiteral(coder, window[position - 1], 0);
        position++;
        continue;
      }
      int length = tokens.codeLength(coder, type, 0);
      if (type == LzTokenCoder.MATCH) {
        distance = tokens.codeDistance(coder, 0);
      }
      if (length < 0 || length > end - position || distance < 0 || distance > position) {
        throw new CorruptDataException(
            "a JPEG's side data has a match out of bounds: length "
                + length
                + ", distance "
                + distance);
      }
      for (int matchEnd = position + length; position < matchEnd; position++) {
        window[position] = window[position - distance];
      }
    }
  }
}
