package org.spdi.convert.internal.format.tiff;

import java.io.IOException;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** An image file directory (IFD). Its maps are keyed by tag number. */
final class TiffDirectory {
  final SortedMap<Integer, TiffField> fields = new TreeMap<>();

  /** The metadata directories that this one points to, such as the Exif and GPS IFDs. */
  final SortedMap<Integer, TiffDirectory> children = new TreeMap<>();

  /** The tags with an unknown type, an invalid offset or a conflicting duplicate. */
  final SortedSet<Integer> invalidTags = new TreeSet<>();

  boolean containsTag(TiffTag tag) {
    return getField(tag) != null;
  }

  /** Returns the field of a tag, or null if it is absent or has no values. */
  @Nullable TiffField getField(TiffTag tag) {
    TiffField field = fields.get(tag.id);
    return field == null || field.getCount() == 0 ? null : field;
  }

  /** Returns the values of a tag, or {@code defaults} if it is absent. */
  double[] getNumbers(TiffTag tag, double... defaults) {
    TiffField field = getField(tag);
    return field == null ? defaults : field.getNumbers();
  }

  /** Returns the first value of a tag, saturated to the range of int. */
  int getInt(TiffTag tag, int defaultValue) {
    TiffField field = getField(tag);
    return field == null ? defaultValue : (int) field.getNumber(0);
  }

  int requirePositive(TiffTag tag) throws IOException {
    int value = getInt(tag, 0);
    if (value < 1) {
      throw new IOException(
          "TIFF " + tag + " must be >= 1, got " + (containsTag(tag) ? value : "no value"));
    }
    return value;
  }

  byte @Nullable [] getBytes(TiffTag tag) {
    TiffField field = getField(tag);
    return field == null ? null : field.toBytes();
  }

  void putField(TiffTag tag, TiffField field) {
    fields.put(tag.id, field);
  }

  void putShorts(TiffTag tag, int... values) {
    putField(tag, TiffField.of(TiffField.SHORT, values));
  }

  void putLongs(TiffTag tag, int... values) {
    putField(tag, TiffField.of(TiffField.LONG, values));
  }
}
