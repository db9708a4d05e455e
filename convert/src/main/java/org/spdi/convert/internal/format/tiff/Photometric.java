package org.spdi.convert.internal.format.tiff;

import java.io.IOException;

/** The supported values of PhotometricInterpretation. */
enum Photometric {
  WHITE_IS_ZERO(0, 1),
  BLACK_IS_ZERO(1, 1),
  RGB(2, 3),
  PALETTE(3, 1),
  MASK(4, 1),
  CMYK(5, 4),
  YCBCR(6, 3),
  CIE_LAB(8, 3),
  ICC_LAB(9, 3);

  final int code;
  final int channelCount;

  Photometric(int code, int channelCount) {
    this.code = code;
    this.channelCount = channelCount;
  }

  static Photometric of(int code) throws IOException {
    for (Photometric photometric : values()) {
      if (photometric.code == code) {
        return photometric;
      }
    }
    String name =
        switch (code) {
          case 10 -> " (ITU Lab)";
          case 32844 -> " (LogL)";
          case 32845 -> " (LogLuv)";
          default -> "";
        };
    throw StorageLayout.createUnsupported(TiffTag.PHOTOMETRIC_INTERPRETATION, code + name);
  }

  boolean isLab() {
    return this == CIE_LAB || this == ICC_LAB;
  }
}
