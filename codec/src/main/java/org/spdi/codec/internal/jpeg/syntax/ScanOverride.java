package org.spdi.codec.internal.jpeg.syntax;

/**
 * The ways in which a scan's bytes can differ from those that its coefficients imply. The order is
 * part of the format.
 */
enum ScanOverride {
  /** The state at the start of a strip that begins inside a restart interval. */
  ENTRY_STATE,
  /** The length of an EOB run. */
  EOB_RUN,
  /** The bits that fill the last byte of this restart interval and later ones. */
  PADDING,
  /** The bytes between two restart intervals, or after the last. */
  GAP,
  /** ZRL symbols after the last nonzero coefficient of a block. */
  EXTRA_ZRL,
  /** The bits of a corrupt or truncated block. */
  RAW_BLOCK;

  static final int COUNT = values().length;
}
