package org.spdi.convert.internal.format.tiff;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a maker note's offsets valid. A maker note is usually a vendor header and an IFD, whose
 * offsets are relative either to the note or to the enclosing TIFF header.
 */
final class MakerNotes {
  // Leaves most of a JPEG's 64 KiB Exif segment for values.
  private static final int MAX_PADDING = 16384;
  private static final int MAX_HEADER_SIZE = 20;
  private static final int ENTRY_SIZE = 12;
  private static final List<String> RELATIVE_OFFSET_HEADERS =
      List.of(
          "Nikon\0\2", "FUJIFILM", "GENERALE", "OLYMPUS\0", "OM SYSTEM", "PENTAX ", "Apple iOS");

  private MakerNotes() {}

  /** Returns the maker note in the Exif IFD of an image directory, or null. */
  static @Nullable TiffField findMakerNote(TiffDirectory image) {
    TiffDirectory exif = image.children.get(TiffTag.EXIF_IFD.id);
    return exif == null ? null : exif.getField(TiffTag.MAKER_NOTE);
  }

  static boolean canKeepOffset(TiffField note) {
    return note.offset() >= 8 && note.offset() <= MAX_PADDING && note.data().limit() > 4;
  }

  /** Returns whether the layout of a note is known well enough for {@link #relocateMakerNote}. */
  static boolean canRelocate(TiffField note) {
    return note.data().limit() <= 4 || hasRelativeOffsets(note) || findOffsetFields(note) != null;
  }

  /** Returns a note's bytes for a new offset. An unknown layout is copied unchanged. */
  static byte[] relocateMakerNote(TiffField note, int newOffset) {
    byte[] bytes = note.toBytes();
    OffsetFields fields = hasRelativeOffsets(note) ? null : findOffsetFields(note);
    if (fields != null) {
      ByteBuffer buffer = ByteBuffer.wrap(bytes).order(fields.order());
      for (int position : fields.positions()) {
        buffer.putInt(position, buffer.getInt(position) - note.offset() + newOffset);
      }
    }
    return bytes;
  }

  private record OffsetFields(ByteOrder order, List<Integer> positions) {}

  private static boolean hasRelativeOffsets(TiffField note) {
    String text = new String(note.toBytes(), ISO_8859_1);
    return RELATIVE_OFFSET_HEADERS.stream().anyMatch(text::startsWith);
  }

  // Editors change a file's byte order without changing the note's.
  private static @Nullable OffsetFields findOffsetFields(TiffField note) {
    for (int start = 0; start <= MAX_HEADER_SIZE; start += 2) {
      for (ByteOrder order : List.of(ByteOrder.LITTLE_ENDIAN, ByteOrder.BIG_ENDIAN)) {
        List<Integer> positions =
            parseDirectory(note.data().duplicate().order(order), start, note.offset());
        if (positions != null) {
          return new OffsetFields(order, positions);
        }
      }
    }
    return null;
  }

  /** Returns the positions of an IFD's offsets, or null unless all point into the note. */
  private static @Nullable List<Integer> parseDirectory(ByteBuffer note, int start, int base) {
    int entryCount = start + 2 <= note.limit() ? note.getChar(start) : 0;
    int end = start + 2 + entryCount * ENTRY_SIZE;
    if (entryCount == 0 || end > note.limit()) {
      return null;
    }
    List<Integer> positions = new ArrayList<>();
    for (int entry = start + 2; entry < end; entry += ENTRY_SIZE) {
      int type = note.getChar(entry + 2);
      long size = TiffField.getTypeSize(type) * Integer.toUnsignedLong(note.getInt(entry + 4));
      long position = Integer.toUnsignedLong(note.getInt(entry + 8)) - base;
      boolean padding = entry > start + 2 && type == 0;
      if ((TiffField.getTypeSize(type) == 0 && !padding) || type == TiffField.IFD) {
        return null;
      } else if (size > 4) {
        if (position < end || position + size > note.limit()) {
          return null;
        }
        positions.add(entry + 8);
      }
    }
    // Canon ends a note with a TIFF header that records the note's own offset.
    int footer = note.limit() - 8;
    if (footer >= end && note.getChar(footer + 2) == 42 && note.getInt(footer + 4) == base) {
      positions.add(footer + 4);
    }
    return positions;
  }
}
