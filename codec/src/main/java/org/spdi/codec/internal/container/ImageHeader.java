package org.spdi.codec.internal.container;

import java.util.ArrayList;
import java.util.List;
import org.spdi.codec.internal.bitstream.Checksums;
import org.spdi.codec.internal.bitstream.FieldReader;
import org.spdi.codec.internal.bitstream.FieldWriter;
import org.spdi.codec.picture.CorruptDataException;
import org.spdi.codec.picture.FormatException;
import org.spdi.codec.picture.Limits;
import org.spdi.codec.picture.UnsupportedFormatException;

/**
 * An image's header: its size, its sample byte and its list of sections. Parsing only splits the
 * fields, since their values cannot be trusted until the checksum has been verified.
 */
record ImageHeader(int width, int height, int sampleCode, List<SectionEntry> sections) {
  static final int SIGNATURE = 0x9d53;
  static final int SIGNATURE_BYTES = 2;
  static final int VERSION = 1;

  /** The top two bits of the form byte, where they do not name a short header's layer. */
  static final int FULL_FORM = 3;

  /** The form byte's flag that another image follows. */
  static final int FOLLOWED = 0x20;

  /** The minimum length of an image, which covers a short header or the length of a full one. */
  static final int LEADING_BYTES = 10;

  static final int MAX_BYTES = 1 << 24;

  /** An image is small, and has a single checksum, if its chunks take no more than this. */
  private static final int SMALL_BYTES = 1 << 14;

  boolean isSmall() {
    return sumChunkBytes() <= SMALL_BYTES;
  }

  long sumChunkBytes() {
    long sum = 0;
    for (SectionEntry section : sections) {
      for (int length : section.chunkLengths()) {
        sum += length;
      }
    }
    return sum;
  }

  /** Returns the bytes that a chunk takes in an image that is small or not. */
  static long getStoredLength(int length, boolean small) {
    return small || length == 0 ? length : (long) length + Checksums.CHECKSUM_BYTES;
  }

  /** Returns the header from the signature on, in the shortest form, with no image following. */
  byte[] toBytes() throws FormatException {
    FieldWriter writer = new FieldWriter().writeFixed(SIGNATURE_BYTES, SIGNATURE);
    if (ShortHeader.tryWrite(this, writer)) {
      return writer.toBytes();
    }
    FieldWriter body =
        new FieldWriter().writeVarint(width).writeVarint(height).writeFixed(1, sampleCode);
    for (SectionEntry section : sections) {
      body.writeVarint(section.code())
          .writeLengthPrefixed(section.header())
          .writeVarint(section.getChunkCount());
      for (int length : section.chunkLengths()) {
        body.writeVarint(length);
      }
    }
    return writer
        .writeFixed(1, (FULL_FORM << 6) | VERSION)
        .writeLengthPrefixed(body.toBytes())
        .toBytes();
  }

  /** Parses the body of a full header. */
  static ImageHeader parse(FieldReader reader) throws FormatException {
    int width = reader.readVarint();
    int height = reader.readVarint();
    int sampleCode = reader.readUnsignedByte();
    List<SectionEntry> sections = new ArrayList<>();
    while (reader.getRemaining() > 0) {
      Limits.checkLimit(sections.size() + 1L, Limits.MAX_SECTIONS, "sections");
      int code = reader.readVarint();
      byte[] sectionHeader = reader.readLengthPrefixed();
      int count = reader.readVarint();
      reader.requireRemaining(count);
      Limits.checkLimit(count, Limits.MAX_TILES, "tiles");
      Limits.checkHeap((long) Integer.BYTES * count, "the list of tiles");
      int[] lengths = new int[count];
      for (int i = 0; i < count; i++) {
        lengths[i] = reader.readVarint();
      }
      sections.add(new SectionEntry(code, sectionHeader, lengths));
    }
    return new ImageHeader(width, height, sampleCode, sections);
  }

  /** Rejects sections that are unknown and required, repeated, or past the limits. */
  void checkSections() throws FormatException {
    int seenTypeMask = 0;
    for (SectionEntry section : sections) {
      int code = section.code();
      if (section.getType() != null) {
        if ((seenTypeMask & (1 << code)) != 0) {
          throw new CorruptDataException("the image has two " + section.getName() + " sections");
        }
        seenTypeMask |= 1 << code;
      } else if (!SectionType.isOptional(code)) {
        throw new UnsupportedFormatException(
            "the image needs a section of type " + code + ", unknown to this release of SPDI");
      }
      Limits.checkLimit(section.getChunkCount(), Limits.MAX_TILES, "tiles");
      for (int length : section.chunkLengths()) {
        Limits.checkLimit(length, Limits.MAX_CHUNK_BYTES, "bytes in a chunk");
      }
    }
  }
}
