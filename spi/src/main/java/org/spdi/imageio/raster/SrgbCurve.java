package org.spdi.imageio.raster;

/** The transfer function of sRGB, over 0 to 1. */
public final class SrgbCurve {
  private SrgbCurve() {}

  static double toLinear(double sample) {
    return sample <= 0.04045 ? sample / 12.92 : StrictMath.pow((sample + 0.055) / 1.055, 2.4);
  }

  /** Encodes a linear intensity. */
  public static double fromLinear(double light) {
    return light <= 0.0031308 ? light * 12.92 : 1.055 * StrictMath.pow(light, 1 / 2.4) - 0.055;
  }
}
