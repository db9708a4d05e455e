package org.spdi.imageio.metadata;

import static org.spdi.codec.internal.metadata.JpegMetadataParser.EXIF_PREFIX;
import static org.spdi.codec.internal.metadata.JpegMetadataParser.XMP_PREFIX;
import static org.spdi.codec.internal.metadata.JpegMetadataParser.hasPrefix;
import static org.spdi.codec.internal.metadata.JpegMetadataParser.removePrefix;

import java.util.HexFormat;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.spdi.codec.Metadata.Field;
import org.spdi.codec.internal.metadata.PhotoshopResources;

/**
 * ImageMagick's convention for binary payloads in PNG text chunks. The value has a line with the
 * profile type, a line with the length, and the bytes in hexadecimal.
 */
public final class RawProfiles {
  /** The keyword's prefix, which the profile type follows. */
  public static final String KEYWORD_PREFIX = "Raw profile type ";

  private static final int BYTES_PER_LINE = 36;

  private RawProfiles() {}

  /** Returns the text chunk value of a payload. */
  public static String formatProfile(String type, byte[] payload) {
    StringBuilder value =
        new StringBuilder(String.format(Locale.ROOT, "\n%s\n%8d\n", type, payload.length));
    for (int i = 0; i < payload.length; i += BYTES_PER_LINE) {
      HexFormat.of().formatHex(value, payload, i, Math.min(payload.length, i + BYTES_PER_LINE));
      value.append('\n');
    }
    return value.toString();
  }

  /** Returns the field and payload of a text entry, or null if it should remain text. */
  static Map.@Nullable Entry<Field, byte[]> parseProfile(
      String keyword, String value, Consumer<String> dropped) {
    byte[] payload = keyword.startsWith(KEYWORD_PREFIX) ? decodePayload(value) : null;
    if (payload == null) {
      return null;
    }
    return switch (keyword.substring(KEYWORD_PREFIX.length()).toLowerCase(Locale.ROOT)) {
      case "exif", "app1" -> parseApp1(payload);
      case "xmp" -> Map.entry(Field.XMP, payload);
      case "icc", "icm" -> Map.entry(Field.ICC, payload);
      case "iptc" -> {
        byte[] datasets =
            hasPrefix(payload, "8BIM") ? PhotoshopResources.extractIptc(payload, dropped) : payload;
        yield datasets == null ? null : Map.entry(Field.IPTC, datasets);
      }
      default -> null;
    };
  }

  /** Removes JPEG's APP1 identifier, which some writers also put in other formats. */
  static byte[] removeExifPrefix(byte[] exif) {
    return hasPrefix(exif, EXIF_PREFIX) ? removePrefix(exif, EXIF_PREFIX.length()) : exif;
  }

  private static Map.@Nullable Entry<Field, byte[]> parseApp1(byte[] payload) {
    if (hasPrefix(payload, XMP_PREFIX)) {
      return Map.entry(Field.XMP, removePrefix(payload, XMP_PREFIX.length()));
    }
    byte[] tiff = removeExifPrefix(payload);
    return hasPrefix(tiff, "II*\0") || hasPrefix(tiff, "MM\0*")
        ? Map.entry(Field.EXIF, tiff)
        : null;
  }

  private static byte @Nullable [] decodePayload(String value) {
    String[] lines = value.split("\n", 4);
    if (lines.length < 4) {
      return null;
    }
    try {
      byte[] payload = HexFormat.of().parseHex(lines[3].replaceAll("[\\s\\x00]+", ""));
      return payload.length == Integer.parseInt(lines[2].strip()) ? payload : null;
    } catch (IllegalArgumentException e) {
      return null;
    }
  }
}
