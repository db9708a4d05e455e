package org.spdi.imageio.raster;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/** Reads the color space that the Design rule for Camera File system (DCF) signals in Exif. */
final class ExifColorSpace {
  private static final int EXIF_IFD = 0x8769;
  private static final int COLOR_SPACE = 0xa001;
  private static final int INTEROPERABILITY_IFD = 0xa005;
  private static final int INTEROPERABILITY_INDEX = 1;
  private static final int UNCALIBRATED = 0xffff;

  // Not in the standard, but written by some cameras.
  private static final int ADOBE_RGB = 2;
  private static final int ENTRY_BYTES = 12;

  private ExifColorSpace() {}

  static boolean isAdobeRgb(byte @Nullable [] exif) {
    if (exif == null) {
      return false;
    }
    try {
      ByteBuffer tiff = ByteBuffer.wrap(exif);
      tiff.order(tiff.get(0) == 'I' ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN);
      int exifIfd = tiff.getInt(findValue(tiff, tiff.getInt(4), EXIF_IFD));
      int colorSpace = tiff.getChar(findValue(tiff, exifIfd, COLOR_SPACE));
      if (colorSpace != UNCALIBRATED) {
        return colorSpace == ADOBE_RGB;
      }
      int interoperabilityIfd = tiff.getInt(findValue(tiff, exifIfd, INTEROPERABILITY_IFD));
      int index = findValue(tiff, interoperabilityIfd, INTEROPERABILITY_INDEX);
      return tiff.get(index) == 'R' && tiff.get(index + 1) == '0' && tiff.get(index + 2) == '3';
    } catch (IndexOutOfBoundsException e) {
      // A tag is absent, or an offset is outside the data.
      return false;
    }
  }

  // Returns the offset of the tag's value field, or -1.
  private static int findValue(ByteBuffer tiff, int ifdOffset, int tag) {
    for (int i = 0; i < tiff.getChar(ifdOffset); i++) {
      int entry = ifdOffset + 2 + i * ENTRY_BYTES;
      if (tiff.getChar(entry) == tag) {
        return entry + 8;
      }
    }
    return -1;
  }
}
