package org.spdi.imageio.raster;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.nio.ByteBuffer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Serializes an ICC version 2 display profile with one tone curve and, unless it is gray, three
 * colorants. The JDK's serializer is not used, because its output differs between JVMs.
 */
@SuppressWarnings("ByteBufferBackingArray") // Every buffer here is allocated on the heap.
final class MatrixProfile {
  private static final int HEADER_BYTES = 128;
  private static final int TAG_ENTRY_BYTES = 12;
  private static final int VERSION = 0x02400000;
  private static final int ILLUMINANT_OFFSET = 68;

  // The length field of a description, and its empty Unicode and Macintosh forms.
  private static final int DESCRIPTION_FIELD_BYTES = 82;

  private MatrixProfile() {}

  /**
   * Returns the profile's bytes.
   *
   * @param curve linear light, up to 65,535, at evenly spaced samples; or one exponent, times 256
   * @param colorants X, Y and Z of red, green and blue, adapted to D50; or null for gray
   */
  static byte[] createProfile(String description, char[] curve, double @Nullable [] colorants) {
    byte[] name = toAscii(description + "\0");
    byte[] copyright = toAscii("Public domain\0");
    ByteBuffer curveTag = allocateTag("curv", 4 + 2 * curve.length).putInt(curve.length);
    curveTag.asCharBuffer().put(curve);

    // Tags with the same data share it.
    Map<List<String>, ByteBuffer> tags = new LinkedHashMap<>();
    tags.put(
        List.of("desc"),
        allocateTag("desc", name.length + DESCRIPTION_FIELD_BYTES).putInt(name.length).put(name));
    tags.put(List.of("cprt"), allocateTag("text", copyright.length).put(copyright));
    tags.put(List.of("wtpt"), putXyz(allocateTag("XYZ ", 12), Colorants.D50, 0));
    for (int c = 0; colorants != null && c < 3; c++) {
      tags.put(List.of("rgb".charAt(c) + "XYZ"), putXyz(allocateTag("XYZ ", 12), colorants, 3 * c));
    }
    tags.put(colorants == null ? List.of("kTRC") : List.of("rTRC", "gTRC", "bTRC"), curveTag);
    return serializeTags(tags, colorants == null ? "GRAY" : "RGB ");
  }

  private static byte[] serializeTags(Map<List<String>, ByteBuffer> tags, String colorSpace) {
    int tagCount = 0;
    int dataBytes = 0;
    for (Map.Entry<List<String>, ByteBuffer> tag : tags.entrySet()) {
      tagCount += tag.getKey().size();
      dataBytes += tag.getValue().capacity();
    }
    int offset = HEADER_BYTES + 4 + TAG_ENTRY_BYTES * tagCount;
    ByteBuffer out = ByteBuffer.allocate(offset + dataBytes);
    out.putInt(out.capacity()).putInt(0).putInt(VERSION).put(toAscii("mntr" + colorSpace + "XYZ "));
    // The creation date is fixed, so that the bytes are reproducible.
    out.putChar((char) 2000).putChar((char) 1).putChar((char) 1).put(new byte[6]);
    putXyz(out.put(toAscii("acsp")).position(ILLUMINANT_OFFSET), Colorants.D50, 0);
    out.position(HEADER_BYTES).putInt(tagCount);
    for (Map.Entry<List<String>, ByteBuffer> tag : tags.entrySet()) {
      byte[] data = tag.getValue().array();
      for (String signature : tag.getKey()) {
        out.put(toAscii(signature)).putInt(offset).putInt(data.length);
      }
      out.put(offset, data);
      offset += data.length;
    }
    return out.array();
  }

  private static ByteBuffer putXyz(ByteBuffer out, double[] values, int offset) {
    for (int i = 0; i < 3; i++) {
      out.putInt((int) Math.round(values[offset + i] * 0x10000));
    }
    return out;
  }

  // Tags are padded to a multiple of four bytes.
  private static ByteBuffer allocateTag(String type, int dataBytes) {
    return ByteBuffer.allocate((8 + dataBytes + 3) & ~3).put(toAscii(type)).putInt(0);
  }

  private static byte[] toAscii(String text) {
    return text.getBytes(US_ASCII);
  }
}
