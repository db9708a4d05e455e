package org.spdi.codec.internal.container;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.channels.ClosedByInterruptException;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.spdi.codec.internal.bitstream.Checksums;
import org.spdi.codec.internal.bitstream.FieldReader;
import org.spdi.codec.internal.task.Interrupts;
import org.spdi.codec.picture.ByteSource;
import org.spdi.codec.picture.CorruptDataException;
import org.spdi.codec.picture.FormatException;
import org.spdi.codec.picture.Limits;
import org.spdi.codec.picture.TruncatedDataException;

/**
 * Reads an image's header at once, and each chunk when it is asked for, on any thread. A small
 * image is read and checked whole.
 */
public final class ContainerReader {
  /** The length of the signature. */
  public static final int SIGNATURE_BYTES = ImageHeader.SIGNATURE_BYTES;

  /** A declared length is trusted only this far beyond the bytes that have arrived. */
  private static final int INITIAL_BUFFER_BYTES = 1 << 20;

  private final ByteSource source;
  private final long start;
  private final int form;
  private final ImageHeader header;
  private final SampleFormat sampleFormat;
  private final boolean small;

  /** For each section, where each chunk starts in the image, and then where the last one ends. */
  private final long[][] chunkOffsets;

  private final long length;
  private final byte[] smallImage;

  /**
   * Reads the header of the image at {@code start}.
   *
   * @param allowUnchecked whether to go on with a small image whose checksum has been cut off
   */
  public ContainerReader(ByteSource source, long start, boolean allowUnchecked) throws IOException {
    this.source = source;
    this.start = start;
    byte[] leadingBytes = readUpTo(0, ImageHeader.LEADING_BYTES);
    if (!hasSignature(leadingBytes)) {
      throw leadingBytes.length < SIGNATURE_BYTES
          ? new TruncatedDataException("the image is truncated: it ends before its signature")
          : new CorruptDataException("this is not an SPDI image: the signature is wrong");
    }
    FieldReader reader = FieldReader.ofPrefix(leadingBytes, "the header");
    reader.readFixed(SIGNATURE_BYTES);
    form = reader.readUnsignedByte();
    boolean full = form >> 6 == ImageHeader.FULL_FORM;
    long headerLength =
        full ? readFullHeaderLength(form, reader) : ShortHeader.readLength(form, reader);
    byte[] headerBytes = readUpTo(0, (int) headerLength);
    if (headerBytes.length < headerLength) {
      throw createTruncationError("its header");
    }
    FieldReader fields = new FieldReader(headerBytes, "the header");
    fields.readBytes(full ? reader.getPosition() : SIGNATURE_BYTES + 1);
    header = full ? ImageHeader.parse(fields) : ShortHeader.parse(form, fields);
    small = header.isSmall();
    if (small) {
      int checkedLength = (int) (headerLength + header.sumChunkBytes());
      smallImage = readUpTo(0, checkedLength + Checksums.CHECKSUM_BYTES);
      if (smallImage.length == checkedLength + Checksums.CHECKSUM_BYTES || !allowUnchecked) {
        verifyChecksum(Arrays.copyOf(smallImage, checkedLength), 0, "its data");
      }
    } else if (!full) {
      throw new CorruptDataException(
          "the image is damaged: its short header declares too many bytes");
    } else {
      smallImage = new byte[0];
      verifyChecksum(headerBytes, 0, "its header");
    }
    sampleFormat = SampleFormat.of(header.width(), header.height(), header.sampleCode());
    header.checkSections();

    chunkOffsets = new long[getSections().size()][];
    long offset = small ? headerLength : headerLength + Checksums.CHECKSUM_BYTES;
    for (int sectionIndex = 0; sectionIndex < chunkOffsets.length; sectionIndex++) {
      int[] lengths = getSections().get(sectionIndex).chunkLengths();
      Limits.checkHeap((long) Long.BYTES * lengths.length, "the list of tiles");
      chunkOffsets[sectionIndex] = new long[lengths.length + 1];
      chunkOffsets[sectionIndex][0] = offset;
      for (int i = 0; i < lengths.length; i++) {
        offset += ImageHeader.getStoredLength(lengths[i], small);
        chunkOffsets[sectionIndex][i + 1] = offset;
      }
    }
    length = small ? offset + Checksums.CHECKSUM_BYTES : offset;
  }

  /** Returns whether these bytes start with the signature. */
  public static boolean hasSignature(byte[] bytes) {
    return bytes.length >= SIGNATURE_BYTES
        && (((bytes[0] & 0xff) << 8) | (bytes[1] & 0xff)) == ImageHeader.SIGNATURE;
  }

  private static long readFullHeaderLength(int form, FieldReader reader) throws FormatException {
    int version = form & (ImageHeader.FOLLOWED - 1);
    if (version != ImageHeader.VERSION) {
      throw FormatException.ofUnknownVersion("the image", version, ImageHeader.VERSION);
    }
    long length = (long) reader.readVarint() + reader.getPosition();
    Limits.checkLimit(length, ImageHeader.MAX_BYTES, "bytes in the header");
    return length;
  }

  /** Returns the image's samples. */
  public SampleFormat getSampleFormat() {
    return sampleFormat;
  }

  /** Returns the image's length. */
  public long getLength() {
    return length;
  }

  /** Returns whether another image of the same sequence follows. */
  public boolean isFollowed() {
    return (form & ImageHeader.FOLLOWED) != 0;
  }

  /** Returns whether this is a small image that ends early, so that nothing could be checked. */
  public boolean isUnchecked() {
    return small && smallImage.length < length;
  }

  /** Returns the sections in the order in which they are stored. */
  public List<SectionEntry> getSections() {
    return header.sections();
  }

  /** Returns the section of a type, or null. */
  public @Nullable SectionEntry findSection(SectionType type) {
    for (SectionEntry section : getSections()) {
      if (section.code() == type.getCode()) {
        return section;
      }
    }
    return null;
  }

  /** Returns the bytes of a section's header, chunks and checksums. */
  public long getStoredBytes(SectionEntry section) {
    long[] bounds = getChunkOffsets(section);
    return section.header().length + bounds[section.getChunkCount()] - bounds[0];
  }

  /** Returns the bytes of a chunk, and rejects them if they are truncated or corrupt. */
  public byte[] readChunk(SectionEntry section, int index) throws IOException {
    byte[] bytes = readChunkPrefix(section, index);
    if (bytes.length < section.chunkLengths()[index]) {
      throw createTruncationError(describeChunk(section, index));
    }
    if (!small && bytes.length > 0) {
      verifyChecksum(bytes, getChunkOffsets(section)[index], describeChunk(section, index));
    }
    return bytes;
  }

  /** Returns the bytes of a section that must have one chunk, of at most {@code maxBytes} bytes. */
  public byte[] readOnlyChunk(SectionEntry section, int maxBytes) throws IOException {
    requireChunkCount(section, 1);
    Limits.checkLimit(section.chunkLengths()[0], maxBytes, "bytes of " + section.getName());
    return readChunk(section, 0);
  }

  /** Rejects a section unless it has {@code count} chunks. */
  public static void requireChunkCount(SectionEntry section, int count) throws FormatException {
    if (section.getChunkCount() != count) {
      throw new CorruptDataException(
          "the "
              + section.getName()
              + " section has "
              + section.getChunkCount()
              + " chunks, not "
              + count);
    }
  }

  /** Returns whether the bytes end before a chunk and its checksum do. */
  public boolean isTruncated(SectionEntry section, int index) throws IOException {
    long end = getChunkOffsets(section)[index + 1];
    return small ? smallImage.length < end : readUpTo(end - 1, 1).length == 0;
  }

  /** Returns as much of a chunk as there is, unchecked. */
  public byte[] readChunkPrefix(SectionEntry section, int index) throws IOException {
    long offset = getChunkOffsets(section)[index];
    int count = section.chunkLengths()[index];
    if (!small) {
      return readUpTo(offset, count);
    }
    int from = (int) Math.min(offset, smallImage.length);
    return Arrays.copyOfRange(smallImage, from, Math.min(from + count, smallImage.length));
  }

  @SuppressWarnings("ReferenceEquality")
  private long[] getChunkOffsets(SectionEntry section) {
    int sectionIndex = 0;
    while (getSections().get(sectionIndex) != section) {
      sectionIndex++;
    }
    return chunkOffsets[sectionIndex];
  }

  /** Compares bytes that start at an offset with the checksum that follows them. */
  private void verifyChecksum(byte[] bytes, long offset, String description) throws IOException {
    byte[] stored = readUpTo(offset + bytes.length, Checksums.CHECKSUM_BYTES);
    if (stored.length < Checksums.CHECKSUM_BYTES) {
      throw createTruncationError(description);
    }
    if (!Arrays.equals(stored, Checksums.computeCrc32c(bytes))) {
      throw new CorruptDataException(
          "the image is damaged: the checksum of " + description + " is wrong");
    }
  }

  private synchronized byte[] readUpTo(long offset, int count) throws IOException {
    byte[] bytes = new byte[Math.min(count, INITIAL_BUFFER_BYTES)];
    int filled = 0;
    while (filled < count) {
      if (filled == bytes.length) {
        int grown = (int) Math.min(count, 4L * filled);
        Limits.checkHeap(grown, "a chunk of the image");
        bytes = Arrays.copyOf(bytes, grown);
      }
      int readCount = readSource(start + offset + filled, bytes, filled);
      if (readCount <= 0) {
        return Arrays.copyOf(bytes, filled);
      }
      filled += readCount;
    }
    return bytes;
  }

  private int readSource(long position, byte[] buffer, int offset) throws IOException {
    try {
      return source.read(position, buffer, offset, buffer.length - offset);
    } catch (ClosedByInterruptException e) {
      InterruptedIOException interrupt = Interrupts.createException();
      interrupt.initCause(e);
      throw interrupt;
    }
  }

  private static String describeChunk(SectionEntry section, int index) {
    String name = "its " + section.getName() + " section";
    return section.getChunkCount() == 1 ? name : "tile " + index + " of " + name;
  }

  private static FormatException createTruncationError(String description) {
    return new TruncatedDataException(
        "the image is truncated: it ends before the end of " + description);
  }
}
