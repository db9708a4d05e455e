package org.spdi.codec.internal.metadata;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.spdi.codec.Metadata;

/** Reassembles the Exif, XMP, ICC, IPTC and comment payloads of a JPEG's marker segments. */
public final class JpegMetadataParser {
  /** The identifier of an APP1 segment of Exif data. */
  public static final String EXIF_PREFIX = "Exif\0\0";

  /** The identifier of the APP1 segment of the XMP packet. */
  public static final String XMP_PREFIX = "http://ns.adobe.com/xap/1.0/\0";

  /** The identifier of an APP1 segment of extended XMP. */
  public static final String EXTENDED_XMP_PREFIX = "http://ns.adobe.com/xmp/extension/\0";

  /** The identifier of an APP2 segment of an ICC profile. */
  public static final String ICC_PREFIX = "ICC_PROFILE\0";

  /** The identifier of an APP13 segment of Photoshop image resources. */
  public static final String PHOTOSHOP_PREFIX = "Photoshop 3.0\0";

  private static final int APP1 = 0xe1;
  private static final int APP2 = 0xe2;
  private static final int APP13 = 0xed;
  private static final int COM = 0xfe;
  private static final int GUID_BYTES = 32;

  // The GUID, the total length and the offset of the fragment.
  private static final int EXTENDED_XMP_HEADER_BYTES = GUID_BYTES + 8;

  private final ByteArrayOutputStream exif = new ByteArrayOutputStream();
  private final ByteArrayOutputStream photoshop = new ByteArrayOutputStream();
  private final Map<Integer, byte[]> iccFragments = new TreeMap<>();
  private final Map<String, Map<Integer, byte[]>> extendedXmpByGuid = new LinkedHashMap<>();
  private final List<Metadata.Text> comments = new ArrayList<>();
  private byte @Nullable [] xmp;
  private boolean inDuplicateExif;

  /**
   * Parses one segment, and returns whether {@link #toMetadata} accounts for it.
   *
   * @param marker the second byte of the marker
   * @param payload the bytes after the length field
   */
  public boolean parseSegment(int marker, byte[] payload) {
    if (marker == APP1 && hasPrefix(payload, EXIF_PREFIX)) {
      return appendExif(removePrefix(payload, EXIF_PREFIX.length()));
    } else if (marker == APP1 && hasPrefix(payload, XMP_PREFIX)) {
      byte[] packet = removePrefix(payload, XMP_PREFIX.length());
      xmp = xmp == null ? packet : xmp;
      return Arrays.equals(xmp, packet);
    } else if (marker == APP1 && hasPrefix(payload, EXTENDED_XMP_PREFIX)) {
      return addExtendedXmp(removePrefix(payload, EXTENDED_XMP_PREFIX.length()));
    } else if (marker == APP2 && hasPrefix(payload, ICC_PREFIX)) {
      int headerBytes = ICC_PREFIX.length() + 2;
      return payload.length >= headerBytes
          && addFragment(
              iccFragments, payload[headerBytes - 2] & 0xff, removePrefix(payload, headerBytes));
    } else if (marker == APP13 && hasPrefix(payload, PHOTOSHOP_PREFIX)) {
      photoshop.writeBytes(removePrefix(payload, PHOTOSHOP_PREFIX.length()));
      return true;
    } else if (marker == COM) {
      addComment(payload);
      return true;
    }
    return false;
  }

  /** Returns the payloads, and passes the name of each that is incomplete or has no field. */
  public Metadata toMetadata(Consumer<String> dropped) {
    return Metadata.NONE
        .withExif(exif.size() == 0 ? null : exif.toByteArray())
        .withXmp(xmp)
        .withExtendedXmp(assembleExtendedXmp(dropped))
        .withIcc(assembleIcc(dropped))
        .withIptc(PhotoshopResources.extractIptc(photoshop.toByteArray(), dropped))
        .withText(comments);
  }

  public static boolean hasPrefix(byte[] bytes, String prefix) {
    int length = prefix.length();
    return bytes.length >= length
        && Arrays.equals(bytes, 0, length, prefix.getBytes(ISO_8859_1), 0, length);
  }

  public static byte[] removePrefix(byte[] bytes, int length) {
    return Arrays.copyOfRange(bytes, length, bytes.length);
  }

  // A segment without a TIFF header continues the previous one. Another header starts a duplicate.
  private boolean appendExif(byte[] data) {
    inDuplicateExif |= exif.size() > 0 && (hasPrefix(data, "II*\0") || hasPrefix(data, "MM\0*"));
    if (inDuplicateExif) {
      return Arrays.equals(data, exif.toByteArray());
    }
    exif.writeBytes(data);
    return true;
  }

  private boolean addExtendedXmp(byte[] data) {
    if (data.length < EXTENDED_XMP_HEADER_BYTES) {
      return false;
    }
    String guid = new String(data, 0, GUID_BYTES, ISO_8859_1);
    int offset = ByteBuffer.wrap(data).getInt(GUID_BYTES + 4);
    return addFragment(
        extendedXmpByGuid.computeIfAbsent(guid, unused -> new TreeMap<>()), offset, data);
  }

  private static boolean addFragment(Map<Integer, byte[]> fragments, int key, byte[] data) {
    byte[] previous = fragments.putIfAbsent(key, data);
    return previous == null || Arrays.equals(previous, data);
  }

  // C programs include the string terminator.
  private void addComment(byte[] payload) {
    int length = payload.length;
    while (length > 0 && payload[length - 1] == 0) {
      length--;
    }
    comments.add(Metadata.Text.ofBytes("Comment", Arrays.copyOf(payload, length), ""));
  }

  private byte @Nullable [] assembleIcc(Consumer<String> dropped) {
    if (iccFragments.isEmpty()) {
      return null;
    }
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    iccFragments.values().forEach(out::writeBytes);
    byte[] profile = out.toByteArray();
    if (profile.length < 4 || ByteBuffer.wrap(profile).getInt() > profile.length) {
      dropped.accept("incomplete ICC profile");
      return null;
    }
    return profile;
  }

  // Only the extended XMP whose GUID the packet names belongs to the image.
  private byte @Nullable [] assembleExtendedXmp(Consumer<String> dropped) {
    String packet = xmp == null ? "" : new String(xmp, ISO_8859_1);
    byte[] result = null;
    for (Map.Entry<String, Map<Integer, byte[]>> entry : extendedXmpByGuid.entrySet()) {
      ByteArrayOutputStream out = new ByteArrayOutputStream();
      boolean contiguous = true;
      int totalLength = 0;
      for (Map.Entry<Integer, byte[]> fragment : entry.getValue().entrySet()) {
        contiguous &= fragment.getKey() == out.size();
        totalLength = ByteBuffer.wrap(fragment.getValue()).getInt(GUID_BYTES);
        out.writeBytes(removePrefix(fragment.getValue(), EXTENDED_XMP_HEADER_BYTES));
      }
      if (contiguous
          && out.size() == totalLength
          && result == null
          && packet.contains(entry.getKey())) {
        result = out.toByteArray();
      } else {
        dropped.accept("incomplete or unreferenced extended XMP");
      }
    }
    return result;
  }
}
