package org.spdi.codec.internal.jpeg.search;

import java.util.Arrays;
import org.spdi.codec.internal.bitstream.FieldWriter;
import org.spdi.codec.internal.entropy.RangeEncoder;
import org.spdi.codec.internal.jpeg.lz.LzTokenCoder;
import org.spdi.codec.internal.jpeg.lz.MarkerDictionary;
import org.spdi.codec.internal.task.Workers;

/** Compresses bytes with hash chains and lazy matching. Video and the like is copied, for speed. */
final class LzEncoder {
  private static final int HASH_BITS = 15;
  private static final int CHAIN_MASK = (1 << 17) - 1;
  private static final int MAX_CANDIDATES = 24;
  private static final int HASHED_BYTES = 4;
  private static final int PROBE_BYTES = 1 << 12;
  private static final int MAX_SEGMENT_BYTES = 1 << 20;

  /** The assumed cost of a literal in bits, against which matches are compared. */
  private static final int LITERAL_BITS = 5;

  private final LzTokenCoder tokens = new LzTokenCoder();
  private final int[] heads = new int[1 << HASH_BITS];
  private final int[] chains;
  private final byte[] window;
  private int hashedEnd;
  private int lastDistance = 1;

  /** A match, and the estimated bits that it saves. */
  private record LzMatch(int length, int distance, int gain) {}

  private LzEncoder(byte[] bytes) {
    byte[] dictionary = MarkerDictionary.getBytes();
    window = Arrays.copyOf(dictionary, dictionary.length + bytes.length);
    System.arraycopy(bytes, 0, window, dictionary.length, bytes.length);
    chains = new int[Math.min(window.length, CHAIN_MASK + 1)];
  }

  /** Returns the compressed form of {@code bytes}, which is empty if they are. */
  static byte[] compress(byte[] bytes, Workers workers) {
    return bytes.length == 0 ? bytes : new LzEncoder(bytes).encodeSegments(bytes.length, workers);
  }

  private byte[] encodeSegments(int length, Workers workers) {
    FieldWriter out = new FieldWriter();
    for (int start = window.length - length; start < window.length; ) {
      workers.checkAborted();
      boolean isRaw = isIncompressible(start);
      int end = start;
      do {
        end = Math.min(end + PROBE_BYTES, window.length);
      } while (end < window.length
          && end - start < MAX_SEGMENT_BYTES
          && isIncompressible(end) == isRaw);
      if (isRaw) {
        out.writeVarint(0).writeLengthPrefixed(Arrays.copyOfRange(window, start, end));
        hashedEnd = hashedEnd == 0 ? 0 : end;
      } else {
        out.writeVarint(end - start).writeLengthPrefixed(encodeTokens(start, end));
      }
      start = end;
    }
    return out.toBytes();
  }

  /** Returns whether the probe at {@code start} has an almost uniform histogram. */
  private boolean isIncompressible(int start) {
    if (window.length - start < PROBE_BYTES) {
      return false;
    }
    int[] counts = new int[256];
    int equalPairs = 0;
    for (int i = start; i < start + PROBE_BYTES; i++) {
      equalPairs += counts[window[i] & 0xff]++;
    }
    int uniformPairs = PROBE_BYTES * PROBE_BYTES / 512;
    return equalPairs < uniformPairs + uniformPairs / 8;
  }

  private byte[] encodeTokens(int start, int end) {
    RangeEncoder coder = new RangeEncoder();
    LzMatch match = findMatch(start, end);
    for (int position = start; position < end; ) {
      LzMatch next = findMatch(position + 1, end);
      if (match.gain <= 0 || next.gain > match.gain) {
        tokens.codeType(coder, LzTokenCoder.LITERAL);
        tokens.codeLiteral(coder, window[position - 1], window[position] & 0xff);
        position++;
        match = next;
        continue;
      }
      int type = match.distance == lastDistance ? LzTokenCoder.REPEAT : LzTokenCoder.MATCH;
      tokens.codeType(coder, type);
      tokens.codeLength(coder, type, match.length);
      if (type == LzTokenCoder.MATCH) {
        lastDistance = tokens.codeDistance(coder, match.distance);
      }
      position += match.length;
      match = findMatch(position, end);
    }
    return coder.finish();
  }

  private LzMatch findMatch(int position, int end) {
    if (end - position < HASHED_BYTES) {
      return new LzMatch(0, 0, 0);
    }
    for (; hashedEnd < position; hashedEnd++) {
      int hash = computeHash(hashedEnd);
      chains[hashedEnd & CHAIN_MASK] = heads[hash];
      heads[hash] = hashedEnd;
    }
    int bestDistance = lastDistance;
    int bestLength = measureMatch(position, lastDistance, end);
    int bestGain = estimateGain(bestLength, 6);
    int candidate = heads[computeHash(position)];
    for (int i = 0; i < MAX_CANDIDATES && candidate > 0 && position + bestLength < end; i++) {
      int distance = position - candidate;
      if (window[candidate + bestLength] == window[position + bestLength]) {
        int length = measureMatch(position, distance, end);
        int gain = estimateGain(length, 41 - Integer.numberOfLeadingZeros(distance));
        if (gain > bestGain) {
          bestDistance = distance;
          bestLength = length;
          bestGain = gain;
        }
      }
      candidate = distance > CHAIN_MASK ? 0 : chains[candidate & CHAIN_MASK];
    }
    return new LzMatch(bestLength, bestDistance, bestGain);
  }

  private static int estimateGain(int length, int costBits) {
    return LITERAL_BITS * Math.min(length, MAX_SEGMENT_BYTES) - costBits;
  }

  private int measureMatch(int position, int distance, int end) {
    int mismatch =
        Arrays.mismatch(window, position, end, window, position - distance, end - distance);
    return mismatch < 0 ? end - position : mismatch;
  }

  private int computeHash(int position) {
    int value = 0;
    for (int i = 0; i < HASHED_BYTES; i++) {
      value = value << 8 | (window[position + i] & 0xff);
    }
    return (value * 0x9e3779b1) >>> -HASH_BITS;
  }
}
