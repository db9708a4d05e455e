package org.spdi.codec.internal.jpeg.syntax;

import java.util.Arrays;

/** A Huffman table as a DHT segment defines it: 16 counts of codes by length, then the symbols. */
final class HuffmanTable {
  static final int MAX_CODE_LENGTH = 16;
  static final int LOOKUP_BITS = 10;
  static final HuffmanTable EMPTY = new HuffmanTable(new byte[MAX_CODE_LENGTH], 0);

  /** Marks a decoded code that {@link #createEncodingTable} would not produce for its symbol. */
  static final int IRREGULAR = 1 << 16;

  private final byte[] definition;

  HuffmanTable(byte[] bytes, int offset) {
    int end = offset + MAX_CODE_LENGTH + countSymbols(bytes, offset);
    definition = Arrays.copyOfRange(bytes, offset, end);
  }

  /** Returns the number of symbols of the definition at {@code offset}. */
  static int countSymbols(byte[] bytes, int offset) {
    int count = 0;
    for (int i = 0; i < MAX_CODE_LENGTH; i++) {
      count += bytes[offset + i] & 0xff;
    }
    return count;
  }

  /** Returns whether the code lengths satisfy the Kraft inequality. */
  boolean isPrefixCode() {
    int sum = 0;
    for (int length = 1; length <= MAX_CODE_LENGTH; length++) {
      sum += getCodeCount(length) << (MAX_CODE_LENGTH - length);
    }
    return sum <= 1 << MAX_CODE_LENGTH;
  }

  /** Returns {@code code << 8 | length} of each symbol's first code, or 0 if it has none. */
  int[] createEncodingTable() {
    int[] table = new int[256];
    int index = MAX_CODE_LENGTH;
    for (int length = 1, code = 0; length <= MAX_CODE_LENGTH; length++, code <<= 1) {
      for (int i = getCodeCount(length); i > 0; i--, code++) {
        int symbol = definition[index++] & 0xff;
        if (table[symbol] == 0) {
          table[symbol] = code << 8 | length;
        }
      }
    }
    return table;
  }

  /**
   * Returns {@code symbol << 8 | length} for each value of the next {@link #LOOKUP_BITS} bits, or 0
   * where {@link #decodeSlowly} is needed.
   */
  static char[] createLookupTable(int[] encodingTable) {
    char[] table = new char[1 << LOOKUP_BITS];
    for (int symbol = 0; symbol < 256; symbol++) {
      int length = encodingTable[symbol] & 0xff;
      if (length > 0 && length <= LOOKUP_BITS) {
        int span = 1 << (LOOKUP_BITS - length);
        int first = (encodingTable[symbol] >>> 8) * span;
        Arrays.fill(table, first, first + span, (char) (symbol << 8 | length));
      }
    }
    return table;
  }

  /**
   * Returns {@code symbol << 8 | length} for the code in the top bits of {@code window}, with
   * {@link #IRREGULAR} if it is a symbol's second code or undefined. As in libjpeg, an undefined
   * code is symbol 0 and has 17 bits.
   */
  int decodeSlowly(long window, int[] encodingTable) {
    int index = MAX_CODE_LENGTH;
    for (int length = 1, firstCode = 0; length <= MAX_CODE_LENGTH; length++) {
      int code = (int) (window >>> -length);
      int count = getCodeCount(length);
      if (code - firstCode < count) {
        int symbol = definition[index + code - firstCode] & 0xff;
        boolean isFirstCode = encodingTable[symbol] == (code << 8 | length);
        return symbol << 8 | length | (isFirstCode ? 0 : IRREGULAR);
      }
      index += count;
      firstCode = (firstCode + count) << 1;
    }
    return (MAX_CODE_LENGTH + 1) | IRREGULAR;
  }

  private int getCodeCount(int length) {
    return definition[length - 1] & 0xff;
  }
}
