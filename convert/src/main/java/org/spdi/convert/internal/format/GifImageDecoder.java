package org.spdi.convert.internal.format;

import java.io.IOException;
import org.spdi.codec.picture.CorruptDataException;

/**
 * Decodes the LZW data of one GIF image. The JDK's reader misplaces the rows of short interlaced
 * images, and accepts data that ends early without a warning.
 */
final class GifImageDecoder {
  private static final int MAX_CODE_BITS = 12;
  private static final int MAX_CODES = 1 << MAX_CODE_BITS;

  // The first row and the row step of each interlace pass.
  private static final int[][] PASSES = {{0, 8}, {4, 8}, {2, 4}, {1, 2}};

  private GifImageDecoder() {}

  /** Returns the palette indices in stored order. */
  static byte[] decompressLzw(byte[] data, int minCodeSize, int pixelCount) throws IOException {
    if (minCodeSize < 1 || minCodeSize >= MAX_CODE_BITS) {
      throw new CorruptDataException("the GIF LZW code size must be 1 to 11, got " + minCodeSize);
    }
    int clearCode = 1 << minCodeSize;
    byte[] output = new byte[pixelCount];
    // Each dictionary entry is a range of the output.
    int[] starts = new int[MAX_CODES];
    int[] lengths = new int[MAX_CODES];
    int nextCode = clearCode + 2;
    int codeBits = minCodeSize + 1;
    int previousLength = 0;
    int written = 0;
    int buffer = 0;
    int bitCount = 0;
    for (int offset = 0; written < pixelCount; ) {
      for (; bitCount < codeBits && offset < data.length; bitCount += 8) {
        buffer |= (data[offset++] & 255) << bitCount;
      }
      int code = buffer & ((1 << codeBits) - 1);
      buffer >>>= codeBits;
      bitCount -= codeBits;
      if (bitCount < 0 || code == clearCode + 1) {
        throw new CorruptDataException(
            "the GIF image data ends after " + written + " of " + pixelCount + " pixels");
      } else if (code == clearCode) {
        nextCode = clearCode + 2;
        codeBits = minCodeSize + 1;
        previousLength = 0;
        continue;
      }
      if (previousLength > 0 && nextCode < MAX_CODES) {
        starts[nextCode] = written - previousLength;
        lengths[nextCode++] = previousLength + 1;
      }
      if (code >= nextCode) {
        throw new CorruptDataException("the GIF image data has undefined LZW code " + code);
      } else if (code < clearCode) {
        output[written++] = (byte) code;
        previousLength = 1;
      } else {
        previousLength = lengths[code];
        // The ranges overlap if the code is the newest entry.
        for (int i = 0; i < previousLength && written < pixelCount; i++) {
          output[written++] = output[starts[code] + i];
        }
      }
      if (nextCode >= 1 << codeBits && codeBits < MAX_CODE_BITS) {
        codeBits++;
      }
    }
    return output;
  }

  /** Returns the y coordinate of each stored row. */
  static int[] computeRowOrder(int height, boolean interlaced) {
    int[] order = new int[height];
    int count = 0;
    for (int[] pass : interlaced ? PASSES : new int[][] {{0, 1}}) {
      for (int y = pass[0]; y < height; y += pass[1]) {
        order[count++] = y;
      }
    }
    return order;
  }
}
