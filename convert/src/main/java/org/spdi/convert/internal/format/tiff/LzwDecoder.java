package org.spdi.convert.internal.format.tiff;

import java.io.IOException;

/** Decodes TIFF's LZW. Each table entry is a range of the output, so no strings are stored. */
final class LzwDecoder {
  private static final int CLEAR_CODE = 256;
  private static final int END_CODE = 257;
  private static final int FIRST_ENTRY = 258;
  private static final int MIN_CODE_BITS = 9;
  private static final int MAX_CODE_BITS = 12;

  private final int[] starts = new int[1 << MAX_CODE_BITS];
  private final int[] lengths = new int[1 << MAX_CODE_BITS];

  /** Decodes until the input ends or {@code output} is full, and returns the decoded length. */
  int decodeSegment(byte[] input, byte[] output) throws IOException {
    // Before TIFF 5.0, codes were packed LSB first and grew one code later.
    boolean oldStyle = input.length > 1 && input[0] == 0 && (input[1] & 1) != 0;
    int codeBits = MIN_CODE_BITS;
    int nextEntry = FIRST_ENTRY;
    int previousLength = 0;
    int outputPosition = 0;
    int inputPosition = 0;
    int bitBuffer = 0;
    int bitCount = 0;
    while (outputPosition < output.length) {
      for (; bitCount < codeBits; bitCount += 8) {
        if (inputPosition == input.length) {
          return outputPosition;
        }
        int nextByte = input[inputPosition++] & 0xff;
        bitBuffer = oldStyle ? bitBuffer | nextByte << bitCount : bitBuffer << 8 | nextByte;
      }
      bitCount -= codeBits;
      int code = (oldStyle ? bitBuffer : bitBuffer >>> bitCount) & ((1 << codeBits) - 1);
      bitBuffer >>>= oldStyle ? codeBits : 0;
      if (code == END_CODE) {
        break;
      } else if (code == CLEAR_CODE) {
        codeBits = MIN_CODE_BITS;
        nextEntry = FIRST_ENTRY;
        previousLength = 0;
        continue;
      }
      if (previousLength > 0 && nextEntry < starts.length) {
        starts[nextEntry] = outputPosition - previousLength;
        lengths[nextEntry++] = previousLength + 1;
        if (nextEntry + (oldStyle ? 0 : 1) == 1 << codeBits && codeBits < MAX_CODE_BITS) {
          codeBits++;
        }
      }
      if (code < CLEAR_CODE) {
        output[outputPosition++] = (byte) code;
        previousLength = 1;
      } else if (code < nextEntry) {
        previousLength = Math.min(lengths[code], output.length - outputPosition);
        // The newest entry overlaps its own copy by one byte, which rules out arraycopy.
        for (int i = 0; i < previousLength; i++) {
          output[outputPosition++] = output[starts[code] + i];
        }
      } else {
        throw new IOException("LZW code must be < " + nextEntry + ", got " + code);
      }
    }
    return outputPosition;
  }
}
