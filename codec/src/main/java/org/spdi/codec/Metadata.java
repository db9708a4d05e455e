package org.spdi.codec;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The metadata of an image. The color space is given by the first of these that is present: the ICC
 * profile, the CICP code points, the gamma and chromaticities. Without any, it is sRGB. Instances
 * are immutable, and arrays are copied in and out.
 */
public final class Metadata {
  /** No metadata. */
  public static final Metadata NONE = new Metadata();

  /** The fields that an instance can have. */
  public enum Field {
    ICC("ICC profile"),
    CICP("CICP code points"),
    GAMMA("gamma and chromaticities"),
    DENSITY("pixel density"),
    EXIF("Exif"),
    XMP("XMP"),
    EXTENDED_XMP("extended XMP"),
    IPTC("IPTC data"),
    TEXT("text"),
    PNG_CHUNKS("PNG chunks");

    private final String label;

    Field(String label) {
      this.label = label;
    }

    /** Returns the field's name in messages. */
    public String label() {
      return label;
    }
  }

  /**
   * A color space as code points of ITU-T H.273, for RGB or gray samples.
   *
   * @param fullRange false if black is 16 and white is 235, each times 2<sup>depth − 8</sup>
   */
  public record Cicp(int primaries, int transfer, boolean fullRange) {
    /** Checks that both code points are bytes. */
    public Cicp {
      if (((primaries | transfer) & ~0xff) != 0) {
        throw new IllegalArgumentException(
            "primaries and transfer must be 0 to 255, got " + primaries + " and " + transfer);
      }
    }

    /** Creates the code points of full-range samples. */
    public Cicp(int primaries, int transfer) {
      this(primaries, transfer, true);
    }
  }

  /**
   * A color space as in PNG's gAMA and cHRM chunks. Every value is multiplied by {@link #SCALE}.
   *
   * @param exponent the exponent from linear light to samples, or 0 for the sRGB transfer function
   * @param chromaticities x and y of white, red, green and blue, or empty for those of sRGB
   */
  public record Gamma(int exponent, List<Integer> chromaticities) {
    /** The stored value of 1.0. */
    public static final int SCALE = 100_000;

    /** The chromaticities of sRGB. */
    public static final List<Integer> SRGB_CHROMATICITIES =
        List.of(31270, 32900, 64000, 33000, 30000, 60000, 15000, 6000);

    private static final int MIN_SRGB_EXPONENT = 44546;
    private static final int MAX_SRGB_EXPONENT = 46363;
    private static final int CHROMATICITY_TOLERANCE = 500;

    /** Checks that no value is negative, and that there are 0 or 8 chromaticities. */
    public Gamma {
      chromaticities = List.copyOf(chromaticities);
      if (exponent < 0) {
        throw new IllegalArgumentException("exponent must be >= 0, got " + exponent);
      }
      boolean valid = chromaticities.isEmpty() || chromaticities.size() == 8;
      for (int value : chromaticities) {
        valid &= value >= 0;
      }
      if (!valid) {
        throw new IllegalArgumentException(
            "chromaticities must be 0 or 8 values >= 0, got " + chromaticities);
      }
    }

    /** Returns whether the exponent is absent or within 2% of 1 / 2.2, which denotes sRGB. */
    public boolean hasSrgbTransfer() {
      return exponent == 0 || (exponent >= MIN_SRGB_EXPONENT && exponent <= MAX_SRGB_EXPONENT);
    }

    /** Returns whether the chromaticities are absent or within 0.005 of those of sRGB. */
    public boolean hasSrgbPrimaries() {
      for (int i = 0; i < chromaticities.size(); i++) {
        if (Math.abs(chromaticities.get(i) - SRGB_CHROMATICITIES.get(i)) > CHROMATICITY_TOLERANCE) {
          return false;
        }
      }
      return true;
    }
  }

  /** Pixels per inch in each direction; or, if not {@code absolute}, only the ratio of the two. */
  public record Density(float horizontal, float vertical, boolean absolute) {
    /** Checks that both densities are positive and finite. */
    public Density {
      if (!(horizontal > 0 && vertical > 0 && Float.isFinite(Math.max(horizontal, vertical)))) {
        throw new IllegalArgumentException(
            "horizontal and vertical must be positive and finite, got "
                + horizontal
                + " and "
                + vertical);
      }
    }
  }

  /**
   * One text entry.
   *
   * @param language a BCP 47 tag, or empty
   * @param valueBytes the stored form of {@code value}: UTF-8, or the original bytes of a comment
   *     whose file does not state an encoding
   */
  @SuppressWarnings("ArrayRecordComponent") // The array is copied, and compared by content.
  public record Text(String keyword, String value, String language, byte[] valueBytes) {
    /** Copies the bytes. */
    public Text {
      valueBytes = valueBytes.clone();
    }

    /** Creates an entry that is stored as UTF-8. */
    public Text(String keyword, String value, String language) {
      this(keyword, value, language, value.getBytes(UTF_8));
    }

    /** Returns an entry that keeps these bytes, and whose value is their UTF-8 decoding. */
    public static Text ofBytes(String keyword, byte[] valueBytes, String language) {
      return new Text(keyword, new String(valueBytes, UTF_8), language, valueBytes);
    }

    /** Returns a copy of the stored bytes. */
    @Override
    public byte[] valueBytes() {
      return valueBytes.clone();
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Text entry
          && keyword.equals(entry.keyword)
          && language.equals(entry.language)
          && Arrays.equals(valueBytes, entry.valueBytes);
    }

    @Override
    public int hashCode() {
      return Objects.hash(keyword, language, Arrays.hashCode(valueBytes));
    }

    @Override
    public String toString() {
      return "Text[keyword=" + keyword + ", value=" + value + ", language=" + language + "]";
    }
  }

  /**
   * An ancillary PNG chunk that no other field represents, such as mDCV, cLLI, sBIT or tIME.
   *
   * @param type four ASCII letters, the first in lower case
   * @param afterImageData whether the chunk follows the IDAT chunks
   */
  @SuppressWarnings("ArrayRecordComponent") // The array is copied, and compared by content.
  public record AncillaryChunk(String type, byte[] data, boolean afterImageData) {
    /** Checks the type, and copies the data. */
    public AncillaryChunk {
      if (!type.matches("[a-z][A-Za-z]{3}")) {
        throw new IllegalArgumentException(
            "type must be four ASCII letters, the first in lower case, got " + type);
      }
      data = data.clone();
    }

    /** Returns a copy of the chunk's data. */
    @Override
    public byte[] data() {
      return data.clone();
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof AncillaryChunk chunk
          && type.equals(chunk.type)
          && Arrays.equals(data, chunk.data)
          && afterImageData == chunk.afterImageData;
    }

    @Override
    public int hashCode() {
      return Objects.hash(type, Arrays.hashCode(data), afterImageData);
    }

    @Override
    public String toString() {
      return type + " (" + data.length + " bytes)";
    }
  }

  private byte @Nullable [] icc;
  private byte @Nullable [] exif;
  private byte @Nullable [] xmp;
  private byte @Nullable [] extendedXmp;
  private byte @Nullable [] iptc;
  private @Nullable Cicp cicp;
  private @Nullable Gamma gamma;
  private @Nullable Density density;
  private List<Text> text = List.of();
  private List<AncillaryChunk> pngChunks = List.of();

  private Metadata() {}

  /** Returns the fields that are present, as a new modifiable set. */
  public Set<Field> fields() {
    Set<Field> present = EnumSet.noneOf(Field.class);
    for (Field field : Field.values()) {
      if (hasField(field)) {
        present.add(field);
      }
    }
    return present;
  }

  /** Returns the ICC profile, or null. */
  public byte @Nullable [] icc() {
    return copyBytes(icc);
  }

  /** Returns the Exif data from its TIFF header onwards, or null. */
  public byte @Nullable [] exif() {
    return copyBytes(exif);
  }

  /** Returns the XMP packet, or null. */
  public byte @Nullable [] xmp() {
    return copyBytes(xmp);
  }

  /** Returns the reassembled extended XMP that the XMP packet of a JPEG refers to, or null. */
  public byte @Nullable [] extendedXmp() {
    return copyBytes(extendedXmp);
  }

  /** Returns the IPTC IIM datasets, or null. */
  public byte @Nullable [] iptc() {
    return copyBytes(iptc);
  }

  /** Returns the color space's code points, or null. */
  public @Nullable Cicp cicp() {
    return cicp;
  }

  /** Returns the gamma and chromaticities, or null. */
  public @Nullable Gamma gamma() {
    return gamma;
  }

  /** Returns the pixel density, or null. */
  public @Nullable Density density() {
    return density;
  }

  /** Returns the text entries, in order. */
  public List<Text> text() {
    return text;
  }

  /** Returns the ancillary PNG chunks, in order. */
  public List<AncillaryChunk> pngChunks() {
    return pngChunks;
  }

  /** Returns a copy with this ICC profile, or with none. */
  public Metadata withIcc(byte @Nullable [] profile) {
    Metadata changed = copyFields();
    changed.icc = copyBytes(profile);
    return changed;
  }

  /** Returns a copy with this Exif data, or with none. */
  public Metadata withExif(byte @Nullable [] tiff) {
    Metadata changed = copyFields();
    changed.exif = copyBytes(tiff);
    return changed;
  }

  /** Returns a copy with this XMP packet, or with none. */
  public Metadata withXmp(byte @Nullable [] packet) {
    Metadata changed = copyFields();
    changed.xmp = copyBytes(packet);
    return changed;
  }

  /** Returns a copy with this extended XMP, or with none. */
  public Metadata withExtendedXmp(byte @Nullable [] serialization) {
    Metadata changed = copyFields();
    changed.extendedXmp = copyBytes(serialization);
    return changed;
  }

  /** Returns a copy with these IPTC IIM datasets, or with none. */
  public Metadata withIptc(byte @Nullable [] datasets) {
    Metadata changed = copyFields();
    changed.iptc = copyBytes(datasets);
    return changed;
  }

  /** Returns a copy with these code points, or with none. */
  public Metadata withCicp(@Nullable Cicp codePoints) {
    Metadata changed = copyFields();
    changed.cicp = codePoints;
    return changed;
  }

  /** Returns a copy with this gamma and these chromaticities, or with none. */
  public Metadata withGamma(@Nullable Gamma value) {
    Metadata changed = copyFields();
    changed.gamma = value;
    return changed;
  }

  /** Returns a copy with this pixel density, or with none. */
  public Metadata withDensity(@Nullable Density value) {
    Metadata changed = copyFields();
    changed.density = value;
    return changed;
  }

  /** Returns a copy with these text entries. */
  public Metadata withText(List<Text> entries) {
    Metadata changed = copyFields();
    changed.text = List.copyOf(entries);
    return changed;
  }

  /** Returns a copy with these ancillary PNG chunks. */
  public Metadata withPngChunks(List<AncillaryChunk> chunks) {
    Metadata changed = copyFields();
    changed.pngChunks = List.copyOf(chunks);
    return changed;
  }

  /** Returns a copy without an ICC profile, code points, gamma or chromaticities. */
  public Metadata withoutColorSpace() {
    return withIcc(null).withCicp(null).withGamma(null);
  }

  private boolean hasField(Field field) {
    return switch (field) {
      case ICC -> icc != null;
      case CICP -> cicp != null;
      case GAMMA -> gamma != null;
      case DENSITY -> density != null;
      case EXIF -> exif != null;
      case XMP -> xmp != null;
      case EXTENDED_XMP -> extendedXmp != null;
      case IPTC -> iptc != null;
      case TEXT -> !text.isEmpty();
      case PNG_CHUNKS -> !pngChunks.isEmpty();
    };
  }

  private Metadata copyFields() {
    Metadata copy = new Metadata();
    copy.icc = icc;
    copy.exif = exif;
    copy.xmp = xmp;
    copy.extendedXmp = extendedXmp;
    copy.iptc = iptc;
    copy.cicp = cicp;
    copy.gamma = gamma;
    copy.density = density;
    copy.text = text;
    copy.pngChunks = pngChunks;
    return copy;
  }

  private static byte @Nullable [] copyBytes(byte @Nullable [] bytes) {
    return bytes == null ? null : bytes.clone();
  }
}
