package org.spdi.codec.internal.container;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The sections that this version knows, in the order in which they are written: what shows soonest
 * comes first. A reader may skip one whose code is odd.
 */
public enum SectionType {
  CICP(10),
  /** Marks the code points as narrow range. */
  NARROW_RANGE(16),
  /** Gamma and chromaticities that determine the color space. */
  GAMMA(14),
  /** Gamma and chromaticities that a reader can skip without changing the color space. */
  GAMMA_HINT(17),
  DENSITY(9),
  PALETTE(4),
  /** A whole small image of atoms. */
  PREVIEW(1),
  ICC(8),
  EXIF(5),
  XMP(7),
  EXTENDED_XMP(15),
  /** Not 13, which a conformance vector of version 1 uses as an unknown type. */
  IPTC(21),
  TEXT(11),
  PNG_CHUNKS(19),
  /** A user's dictionary file. */
  DICTIONARY(3),
  ALPHA(2),
  /** The color planes, and alpha too if they are lossless and there is no alpha section. */
  COLOUR(0),
  /** A near-lossless overlay, written over the lossy color planes. */
  REGIONS(6),
  /** The curves from coded to output samples, and the outlier layer. */
  MAPPING(12);

  private final int code;

  SectionType(int code) {
    this.code = code;
  }

  /** Returns the number that stands for this type in a header. */
  public int getCode() {
    return code;
  }

  /** Returns the name that messages and listings use. */
  public String getLabel() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** Returns the type with a code, or null if this version does not know it. */
  static @Nullable SectionType of(int code) {
    for (SectionType type : values()) {
      if (type.code == code) {
        return type;
      }
    }
    return null;
  }

  static boolean isOptional(int code) {
    return code % 2 == 1;
  }
}
