package org.spdi.codec.picture;

/** What a lossy encoder spends its bytes on. */
public enum Tune {
  /** Perceptual quality. */
  VISUAL,
  /** The minimum squared error in RGB. */
  PSNR
}
