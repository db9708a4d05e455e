package org.spdi.codec.internal.jpeg.frame;

/** The meaning of a frame's components. */
public enum JpegColorSpace {
  GRAY,
  YCBCR,
  RGB,
  CMYK,
  YCCK
}
