package org.spdi.convert;

/** The formats that can be written. Each can also be read, as can WebP. */
public enum OutputFormat {
  /** Sparse dictionary image. */
  SPDI,
  /** PNG. */
  PNG,
  /** Baseline JPEG. */
  JPEG,
  /** Deflate-compressed TIFF. */
  TIFF,
  /** Windows bitmap. */
  BMP,
  /** GIF, with one frame. */
  GIF,
  /** PBM, PGM or PPM, selected by the image's planes and depth. */
  PNM,
  /** Netpbm bilevel. */
  PBM,
  /** Netpbm gray. */
  PGM,
  /** Netpbm RGB. */
  PPM,
  /** Netpbm with any planes, including alpha. */
  PAM
}
