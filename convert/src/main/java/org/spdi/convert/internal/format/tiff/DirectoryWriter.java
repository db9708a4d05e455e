package org.spdi.convert.internal.format.tiff;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.spdi.codec.picture.Limits;
import org.spdi.convert.internal.format.LossReport;

/** Serializes a TIFF file or Exif data: a header, data blocks and a chain of directories. */
final class DirectoryWriter {
  private static final int HEADER_SIZE = 8;
  private static final int ENTRY_SIZE = 12;
  private static final int MAX_FILE_SIZE = Integer.MAX_VALUE - 8;

  private final @Nullable TiffField pinnedMakerNote;
  private ByteBuffer output;
  private int linkOffset = 4;

  /**
   * Writes the header. Many maker notes contain absolute offsets, so {@code makerNote} is written
   * at its source offset if that needs little padding.
   */
  DirectoryWriter(ByteOrder order, @Nullable TiffField makerNote) throws IOException {
    output = ByteBuffer.allocate(HEADER_SIZE).order(order);
    output.putShort((short) (order.equals(ByteOrder.BIG_ENDIAN) ? 0x4d4d : 0x4949));
    output.putShort((short) 42).putInt(0);
    pinnedMakerNote = makerNote != null && MakerNotes.canKeepOffset(makerNote) ? makerNote : null;
    if (pinnedMakerNote != null) {
      ensureCapacity(pinnedMakerNote.offset() + pinnedMakerNote.data().limit());
      output.position(pinnedMakerNote.offset()).put(pinnedMakerNote.toBytes());
    }
  }

  ByteOrder getByteOrder() {
    return output.order();
  }

  /** Appends a block at an even offset, and returns that offset. */
  int appendData(byte[] data) throws IOException {
    int offset = getNextOffset();
    ensureCapacity(data.length + 1L);
    output.position(offset).put(data);
    return offset;
  }

  /** Appends a directory, with its values and children, to the main chain. */
  void appendDirectory(TiffDirectory directory, LossReport report) throws IOException {
    TiffField note = MakerNotes.findMakerNote(directory);
    if (note != null && !isPinned(note) && !MakerNotes.canRelocate(note)) {
      report.addWarning(
          "a maker note of unknown layout was moved, which may invalidate its offsets");
    }
    int offset = writeDirectory(directory);
    output.putInt(linkOffset, offset);
    linkOffset = output.position() - 4;
  }

  @SuppressWarnings("ByteBufferBackingArray") // The buffer spans its whole array.
  byte[] toBytes() {
    return Arrays.copyOf(output.array(), output.position());
  }

  private int writeDirectory(TiffDirectory directory) throws IOException {
    SortedMap<Integer, TiffField> fields = new TreeMap<>(directory.fields);
    for (Map.Entry<Integer, TiffDirectory> child : directory.children.entrySet()) {
      int type = DirectoryReader.isPointerTag(child.getKey()) ? TiffField.LONG : TiffField.IFD;
      fields.put(child.getKey(), TiffField.of(type, writeDirectory(child.getValue())));
    }
    byte[] table = new byte[2 + fields.size() * ENTRY_SIZE + 4];
    ByteBuffer entries = ByteBuffer.wrap(table).order(output.order());
    entries.putShort((short) fields.size());
    for (Map.Entry<Integer, TiffField> entry : fields.entrySet()) {
      TiffField field = narrowToClassicType(entry.getValue());
      entries.putShort(entry.getKey().shortValue()).putShort((short) field.type());
      entries.putInt(field.getCount());
      if (field.data().limit() <= 4) {
        entries.put(Arrays.copyOf(field.toBytes(output.order()), 4));
      } else if (isPinned(field)) {
        entries.putInt(field.offset());
      } else if (entry.getKey() == TiffTag.MAKER_NOTE.id) {
        entries.putInt(appendData(MakerNotes.relocateMakerNote(field, getNextOffset())));
      } else {
        entries.putInt(appendData(field.toBytes(output.order())));
      }
    }
    return appendData(table);
  }

  // Readers of Exif and classic TIFF skip BigTIFF's 64-bit integer types.
  private static TiffField narrowToClassicType(TiffField field) {
    if (field.type() != TiffField.LONG8 && field.type() != TiffField.SLONG8) {
      return field;
    }
    boolean signed = field.type() == TiffField.SLONG8;
    int[] values = new int[field.getCount()];
    for (int i = 0; i < values.length; i++) {
      long value = field.data().getLong(8 * i);
      values[i] = (int) value;
      if (value != (signed ? values[i] : Integer.toUnsignedLong(values[i]))) {
        return field;
      }
    }
    return TiffField.of(signed ? TiffField.SLONG : TiffField.LONG, values);
  }

  private boolean isPinned(TiffField field) {
    return field.equals(pinnedMakerNote);
  }

  private int getNextOffset() {
    return (output.position() + 1) & ~1;
  }

  private void ensureCapacity(long byteCount) throws IOException {
    long required = output.position() + byteCount;
    Limits.checkLimit(required, MAX_FILE_SIZE, "bytes of TIFF output");
    if (required > output.capacity()) {
      int capacity = (int) Math.min(MAX_FILE_SIZE, required + required / 2);
      output = ByteBuffer.allocate(capacity).order(output.order()).put(output.flip());
    }
  }
}
