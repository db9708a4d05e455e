package org.spdi.codec.internal.container;

import java.util.List;

/**
 * A section to be written.
 *
 * @param code a {@link SectionType}'s code
 * @param header the few bytes that go in the image's header
 * @param chunks the bytes that follow the header, each read and checked on its own: a layer's tiles
 */
@SuppressWarnings("ArrayRecordComponent")
public record Section(int code, byte[] header, List<byte[]> chunks) {
  /** Creates a section that lies entirely in the header. */
  public static Section ofHeader(SectionType type, byte[] sectionHeader) {
    return new Section(type.getCode(), sectionHeader, List.of());
  }

  /** Creates a section of one chunk. */
  public static Section ofChunk(SectionType type, byte[] chunk) {
    return new Section(type.getCode(), new byte[0], List.of(chunk));
  }

  /** Returns the bytes in all of the chunks. */
  public long sumChunkBytes() {
    long sum = 0;
    for (byte[] chunk : chunks) {
      sum += chunk.length;
    }
    return sum;
  }

  SectionEntry toEntry() {
    int[] lengths = new int[chunks.size()];
    for (int i = 0; i < lengths.length; i++) {
      lengths[i] = chunks.get(i).length;
    }
    return new SectionEntry(code, header, lengths);
  }
}
