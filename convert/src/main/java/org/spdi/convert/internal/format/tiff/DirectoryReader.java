package org.spdi.convert.internal.format.tiff;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Parses the directories of a TIFF or BigTIFF file, or of Exif data. */
final class DirectoryReader {
  private static final int BIG_TIFF_VERSION = 43;
  private static final int MAX_NESTING = 4;
  private static final Set<Integer> POINTER_TAGS =
      Set.of(
          TiffTag.EXIF_IFD.id,
          TiffTag.GPS_IFD.id,
          TiffTag.INTEROPERABILITY_IFD.id,
          TiffTag.GLOBAL_PARAMETERS_IFD.id);

  private final ByteBuffer file;
  private final int offsetSize;
  private final int countSize;
  private final int entrySize;
  private final Set<Long> imageOffsets = new HashSet<>();

  // Bounds the work on a file whose directories overlap or are referenced repeatedly.
  private long remainingEntries;
  private boolean truncated;

  DirectoryReader(byte[] bytes) throws IOException {
    file = ByteBuffer.wrap(bytes);
    file.order(readUnsigned(0, 1) == 'I' ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN);
    boolean bigTiff = readUnsigned(2, 2) == BIG_TIFF_VERSION;
    offsetSize = bigTiff ? 8 : 4;
    countSize = bigTiff ? 8 : 2;
    entrySize = 4 + 2 * offsetSize;
    remainingEntries = bytes.length;
  }

  /** Returns whether a tag is the offset of a directory even if its type is LONG. */
  static boolean isPointerTag(int tag) {
    return POINTER_TAGS.contains(tag);
  }

  ByteOrder getByteOrder() {
    return file.order();
  }

  /** Returns whether a value of an image directory extends past the end of the file. */
  boolean isTruncated() {
    return truncated;
  }

  TiffDirectory readFirstDirectory() throws IOException {
    return readDirectory(readUnsigned(offsetSize, offsetSize), 0);
  }

  /** Returns whether the first directory links to another, which in Exif data is the thumbnail. */
  boolean hasSecondDirectory() throws EOFException {
    long link = getLinkOffset(readUnsigned(offsetSize, offsetSize));
    return link + offsetSize <= file.limit() && readUnsigned(link, offsetSize) != 0;
  }

  List<TiffDirectory> readMainChain() throws IOException {
    return readChain(readUnsigned(offsetSize, offsetSize));
  }

  /** Reads a linked list of image directories, up to the first that has been read before. */
  List<TiffDirectory> readChain(long firstOffset) throws IOException {
    List<TiffDirectory> chain = new ArrayList<>();
    long offset = firstOffset;
    while (offset != 0 && imageOffsets.add(offset)) {
      chain.add(readDirectory(offset, 0));
      offset = readUnsigned(getLinkOffset(offset), offsetSize);
    }
    return chain;
  }

  private long getLinkOffset(long directoryOffset) throws EOFException {
    return directoryOffset + countSize + readUnsigned(directoryOffset, countSize) * entrySize;
  }

  private TiffDirectory readDirectory(long offset, int nesting) throws IOException {
    long entryCount = readUnsigned(offset, countSize);
    if (entryCount < 0 || entryCount > (file.limit() - offset - countSize) / entrySize) {
      throw new EOFException();
    }
    remainingEntries -= entryCount;
    if (remainingEntries < 0 || nesting > MAX_NESTING) {
      throw new IOException("the TIFF directory at offset " + offset + " overlaps another");
    }
    TiffDirectory directory = new TiffDirectory();
    for (int i = 0; i < entryCount; i++) {
      readEntry(offset + countSize + (long) i * entrySize, directory, nesting);
    }
    return directory;
  }

  private void readEntry(long entry, TiffDirectory directory, int nesting) throws IOException {
    int tag = (int) readUnsigned(entry, 2);
    int type = (int) readUnsigned(entry + 2, 2);
    long count = readUnsigned(entry + 4, offsetSize);
    long size = count * TiffField.getTypeSize(type);
    long valueOffset = entry + 4 + offsetSize;
    long start = size <= offsetSize ? valueOffset : readUnsigned(valueOffset, offsetSize);
    if (TiffField.getTypeSize(type) == 0) {
      directory.invalidTags.add(tag);
      return;
    } else if (count < 0 || count > file.limit() || start < 0 || start > file.limit() - size) {
      truncated |= nesting == 0;
      directory.invalidTags.add(tag);
      return;
    }
    ByteBuffer data = file.slice((int) start, (int) size).order(file.order());
    TiffField field = new TiffField(type, data, (int) start);
    boolean pointer = isPointerTag(tag) || type == TiffField.IFD || type == TiffField.IFD8;
    if (pointer && tag != TiffTag.SUB_IFDS.id) {
      readChild(tag, field, directory, nesting);
    } else {
      TiffField previous = directory.fields.putIfAbsent(tag, field);
      if (previous != null && !previous.data().equals(data)) {
        directory.invalidTags.add(tag);
      }
    }
  }

  private void readChild(int tag, TiffField pointer, TiffDirectory parent, int nesting) {
    try {
      if (pointer.getCount() != 1) {
        parent.invalidTags.add(tag);
      } else if (pointer.getNumber(0) != 0) {
        parent.children.put(tag, readDirectory((long) pointer.getNumber(0), nesting + 1));
      }
    } catch (IOException e) {
      // Editors leave dangling metadata pointers in files whose images are intact.
      parent.invalidTags.add(tag);
    }
  }

  private long readUnsigned(long offset, int size) throws EOFException {
    if (offset < 0 || offset > file.limit() - size) {
      throw new EOFException();
    }
    return switch (size) {
      case 1 -> file.get((int) offset) & 0xff;
      case 2 -> file.getChar((int) offset);
      case 4 -> Integer.toUnsignedLong(file.getInt((int) offset));
      default -> file.getLong((int) offset);
    };
  }
}
