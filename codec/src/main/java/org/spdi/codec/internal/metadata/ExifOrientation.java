package org.spdi.codec.internal.metadata;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Reads and updates the orientation in Exif data. All other bytes keep their offsets, because maker
 * notes contain absolute offsets that reserializing the data would invalidate.
 */
@SuppressWarnings("ByteBufferBackingArray") // Every buffer here wraps a whole array.
public final class ExifOrientation {
  private static final int ORIENTATION_TAG = 0x112;
  private static final int X_RESOLUTION_TAG = 0x11a;
  private static final int Y_RESOLUTION_TAG = 0x11b;
  private static final int EXIF_IFD_TAG = 0x8769;
  private static final int PIXEL_X_DIMENSION_TAG = 0xa002;
  private static final int PIXEL_Y_DIMENSION_TAG = 0xa003;
  private static final int TYPE_BYTE = 1;
  private static final int TYPE_SHORT = 3;
  private static final int TYPE_LONG = 4;
  private static final int TYPE_SBYTE = 6;
  private static final int TYPE_UNDEFINED = 7;
  private static final int TYPE_SSHORT = 8;
  private static final int TYPE_SLONG = 9;
  private static final int TYPE_IFD = 13;
  private static final int ENTRY_SIZE = 12;
  private static final byte[] EMPTY_EXIF = {'M', 'M', 0, 42, 0, 0, 0, 8, 0, 0, 0, 0, 0, 0};

  private final ByteBuffer tiff;
  private final int mainDirectory;

  private ExifOrientation(byte @Nullable [] exif) {
    tiff = ByteBuffer.wrap((exif == null || exif.length < 8 ? EMPTY_EXIF : exif).clone());
    tiff.order(tiff.get(0) == 'I' ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN);
    mainDirectory = tiff.getInt(4);
  }

  /** Returns the orientation, 1 to 8, or 1 if the tag is absent or invalid. */
  public static int of(byte @Nullable [] exif) {
    ExifOrientation data = new ExifOrientation(exif);
    int value = data.getInteger(data.findEntry(data.mainDirectory, ORIENTATION_TAG));
    return value >= 1 && value <= 8 ? value : 1;
  }

  /** Returns a copy of the data for the image after orientation, whose size is given. */
  public static byte[] resetOrientation(byte[] exif, int width, int height) {
    ExifOrientation data = new ExifOrientation(exif);
    if (of(exif) > 4) {
      data.swapValues(X_RESOLUTION_TAG, Y_RESOLUTION_TAG);
    }
    data.setInteger(data.findEntry(data.mainDirectory, ORIENTATION_TAG), 1);
    int exifDirectory = data.getInteger(data.findEntry(data.mainDirectory, EXIF_IFD_TAG));
    data.setInteger(data.findEntry(exifDirectory, PIXEL_X_DIMENSION_TAG), width);
    data.setInteger(data.findEntry(exifDirectory, PIXEL_Y_DIMENSION_TAG), height);
    // Unlink the next directory: its thumbnail still has the previous orientation.
    int linkOffset = data.getEntriesEnd(data.mainDirectory);
    if (linkOffset + 4 <= data.tiff.limit()) {
      data.tiff.putInt(linkOffset, 0);
    }
    return data.tiff.array();
  }

  /** Returns a copy of the data, or new data if it is null, with the given orientation. */
  public static byte[] withOrientation(byte @Nullable [] exif, int orientation) {
    ExifOrientation data = new ExifOrientation(exif);
    int entry = data.findEntry(data.mainDirectory, ORIENTATION_TAG);
    if (entry < 0) {
      return data.insertOrientation(orientation);
    }
    putOrientationEntry(data.tiff.position(entry), orientation);
    return data.tiff.array();
  }

  // A directory outside the data has no entries, and a truncated one has only its complete entries.
  private int getEntriesStart(int directory) {
    return directory >= 8 && directory <= tiff.limit() - 2 ? directory + 2 : tiff.limit();
  }

  private int getEntriesEnd(int directory) {
    int start = getEntriesStart(directory);
    int maxEntryCount = (tiff.limit() - start) / ENTRY_SIZE;
    return start + ENTRY_SIZE * Math.min(tiff.getChar(start - 2), maxEntryCount);
  }

  // Returns the offset of a tag's entry in a directory, or -1.
  private int findEntry(int directory, int tag) {
    int end = getEntriesEnd(directory);
    for (int entry = getEntriesStart(directory); entry < end; entry += ENTRY_SIZE) {
      if (tiff.getChar(entry) == tag) {
        return entry;
      }
    }
    return -1;
  }

  // Returns 0 if the entry is absent or its type is not an integer type.
  private int getInteger(int entry) {
    return switch (entry < 0 ? 0 : tiff.getChar(entry + 2)) {
      case TYPE_BYTE, TYPE_SBYTE, TYPE_UNDEFINED -> tiff.get(entry + 8) & 0xff;
      case TYPE_SHORT, TYPE_SSHORT -> tiff.getChar(entry + 8);
      case TYPE_LONG, TYPE_SLONG, TYPE_IFD -> tiff.getInt(entry + 8);
      default -> 0;
    };
  }

  private void setInteger(int entry, int value) {
    if (entry < 0) {
      return;
    }
    tiff.putInt(entry + 4, 1);
    if (tiff.getChar(entry + 2) == TYPE_LONG || value > Character.MAX_VALUE) {
      tiff.putChar(entry + 2, (char) TYPE_LONG).putInt(entry + 8, value);
    } else {
      tiff.putChar(entry + 2, (char) TYPE_SHORT).putInt(entry + 8, 0);
      tiff.putChar(entry + 8, (char) value);
    }
  }

  // Exchanges the type, count and value fields of two entries in the main directory.
  private void swapValues(int firstTag, int secondTag) {
    int first = findEntry(mainDirectory, firstTag);
    int second = findEntry(mainDirectory, secondTag);
    if (first >= 0 && second >= 0) {
      byte[] saved = Arrays.copyOfRange(tiff.array(), first + 2, first + ENTRY_SIZE);
      tiff.put(first + 2, tiff.array(), second + 2, saved.length).put(second + 2, saved);
    }
  }

  // Existing offsets must stay valid, so the enlarged directory is appended to the data.
  private byte[] insertOrientation(int orientation) {
    int start = getEntriesStart(mainDirectory);
    int end = getEntriesEnd(mainDirectory);
    int insertionOffset = start;
    while (insertionOffset < end && tiff.getChar(insertionOffset) < ORIENTATION_TAG) {
      insertionOffset += ENTRY_SIZE;
    }
    int newDirectory = (tiff.limit() + 1) & ~1;
    int entryCount = (end - start) / ENTRY_SIZE + 1;
    byte[] extended = Arrays.copyOf(tiff.array(), newDirectory + 2 + entryCount * ENTRY_SIZE + 4);
    ByteBuffer output = ByteBuffer.wrap(extended).order(tiff.order());
    output.putInt(4, newDirectory).position(newDirectory).putShort((short) entryCount);
    putOrientationEntry(output.put(tiff.array(), start, insertionOffset - start), orientation);
    int remainingSize = Math.min(end + 4, tiff.limit()) - insertionOffset;
    return output.put(tiff.array(), insertionOffset, remainingSize).array();
  }

  private static void putOrientationEntry(ByteBuffer output, int orientation) {
    output.putChar((char) ORIENTATION_TAG).putChar((char) TYPE_SHORT).putInt(1);
    output.putChar((char) orientation).putChar('\0');
  }
}
