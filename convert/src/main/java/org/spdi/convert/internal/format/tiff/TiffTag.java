package org.spdi.convert.internal.format.tiff;

import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** The tags that are interpreted. All others are copied between TIFF and Exif by value. */
enum TiffTag {
  NEW_SUBFILE_TYPE(254, Role.LAYOUT),
  SUBFILE_TYPE(255, Role.LAYOUT),
  IMAGE_WIDTH(256, Role.LAYOUT),
  IMAGE_LENGTH(257, Role.LAYOUT),
  BITS_PER_SAMPLE(258, Role.LAYOUT),
  COMPRESSION(259, Role.LAYOUT),
  PHOTOMETRIC_INTERPRETATION(262, Role.LAYOUT),
  FILL_ORDER(266, Role.LAYOUT),
  MAKE(271, Role.EXIF),
  STRIP_OFFSETS(273, Role.LAYOUT),
  ORIENTATION(274, Role.EXIF),
  SAMPLES_PER_PIXEL(277, Role.LAYOUT),
  ROWS_PER_STRIP(278, Role.LAYOUT),
  STRIP_BYTE_COUNTS(279, Role.LAYOUT),
  MIN_SAMPLE_VALUE(280, Role.UNSUPPORTED),
  MAX_SAMPLE_VALUE(281, Role.UNSUPPORTED),
  X_RESOLUTION(282, Role.METADATA),
  Y_RESOLUTION(283, Role.METADATA),
  PLANAR_CONFIGURATION(284, Role.LAYOUT),
  FREE_OFFSETS(288, Role.LAYOUT),
  FREE_BYTE_COUNTS(289, Role.LAYOUT),
  T4_OPTIONS(292, Role.LAYOUT),
  T6_OPTIONS(293, Role.LAYOUT),
  RESOLUTION_UNIT(296, Role.METADATA),
  PREDICTOR(317, Role.LAYOUT),
  COLOR_MAP(320, Role.LAYOUT),
  TILE_WIDTH(322, Role.LAYOUT),
  TILE_LENGTH(323, Role.LAYOUT),
  TILE_OFFSETS(324, Role.LAYOUT),
  TILE_BYTE_COUNTS(325, Role.LAYOUT),
  SUB_IFDS(330, Role.LAYOUT),
  INK_SET(332, Role.LAYOUT),
  NUMBER_OF_INKS(334, Role.LAYOUT),
  DOT_RANGE(336, Role.UNSUPPORTED),
  EXTRA_SAMPLES(338, Role.LAYOUT),
  SAMPLE_FORMAT(339, Role.LAYOUT),
  S_MIN_SAMPLE_VALUE(340, Role.UNSUPPORTED),
  S_MAX_SAMPLE_VALUE(341, Role.UNSUPPORTED),
  JPEG_TABLES(347, Role.LAYOUT),
  GLOBAL_PARAMETERS_IFD(400, Role.EXIF),
  JPEG_PROC(512, Role.LAYOUT),
  JPEG_INTERCHANGE_FORMAT(513, Role.LAYOUT),
  JPEG_INTERCHANGE_FORMAT_LENGTH(514, Role.LAYOUT),
  JPEG_RESTART_INTERVAL(515, Role.LAYOUT),
  JPEG_Q_TABLES(519, Role.LAYOUT),
  JPEG_DC_TABLES(520, Role.LAYOUT),
  JPEG_AC_TABLES(521, Role.LAYOUT),
  Y_CB_CR_COEFFICIENTS(529, Role.LAYOUT),
  Y_CB_CR_SUB_SAMPLING(530, Role.LAYOUT),
  Y_CB_CR_POSITIONING(531, Role.LAYOUT),
  REFERENCE_BLACK_WHITE(532, Role.LAYOUT),
  XMP(700, Role.METADATA),
  MATTEING(32995, Role.LAYOUT),
  DATA_TYPE(32996, Role.LAYOUT),
  IMAGE_DEPTH(32997, Role.LAYOUT),
  TILE_DEPTH(32998, Role.LAYOUT),
  CFA_PATTERN(33422, Role.UNSUPPORTED),
  IPTC(33723, Role.METADATA),
  PHOTOSHOP_RESOURCES(34377, Role.METADATA),
  EXIF_IFD(34665, Role.EXIF),
  ICC_PROFILE(34675, Role.METADATA),
  GPS_IFD(34853, Role.EXIF),
  MAKER_NOTE(37500, Role.EXIF),
  PHOTOSHOP_LAYERS(37724, Role.UNSUPPORTED),
  INTEROPERABILITY_IFD(40965, Role.EXIF),
  DNG_VERSION(50706, Role.UNSUPPORTED),
  DNG_PRIVATE_DATA(50740, Role.UNSUPPORTED);

  /** What a conversion does with a tag of an image's directory. */
  enum Role {
    /** Describes how the samples are stored, so decoding applies it. */
    LAYOUT,
    /** Has a property of its own in the page's metadata. */
    METADATA,
    /** Is copied to the page's Exif data. */
    EXIF,
    /** Is invalid apart from the stored samples, or too large for Exif, so it is reported. */
    UNSUPPORTED
  }

  private static final Map<Integer, TiffTag> BY_ID =
      Arrays.stream(values()).collect(Collectors.toMap(tag -> tag.id, tag -> tag));

  final int id;
  private final Role role;

  TiffTag(int id, Role role) {
    this.id = id;
    this.role = role;
  }

  static Role getRole(int id) {
    TiffTag tag = BY_ID.get(id);
    return tag == null ? Role.EXIF : tag.role;
  }

  /** Returns a tag's number for messages, with its name if that is known. */
  static String describeTag(int id) {
    return "tag " + id + (BY_ID.containsKey(id) ? " (" + BY_ID.get(id) + ")" : "");
  }

  /** Returns the name in the specification's style, such as BitsPerSample. */
  @Override
  public String toString() {
    return Arrays.stream(name().split("_"))
        .map(
            word ->
                word.matches("CFA|DNG|GPS|ICC|IFD|IPTC|JPEG|XMP")
                    ? word
                    : word.charAt(0) + word.substring(1).toLowerCase(Locale.ROOT))
        .collect(Collectors.joining());
  }
}
