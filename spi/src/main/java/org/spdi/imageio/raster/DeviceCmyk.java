package org.spdi.imageio.raster;

import java.awt.color.ColorSpace;
import org.spdi.codec.Metadata.Cicp;

/** CMYK without a profile: R = (1 - C)(1 - K), and likewise for G and B. */
final class DeviceCmyk extends ColorSpace {
  /** The formula gives sRGB samples, as in most programs. */
  static final ColorSpace SPACE = new DeviceCmyk(false);

  /** The formula gives linear light, as in the JDK's readers. Code points signal this. */
  static final ColorSpace LINEAR = new DeviceCmyk(true);

  static final Cicp LINEAR_CODE_POINTS = new Cicp(1, 8);

  private static final long serialVersionUID = 1L;

  private final boolean linear;

  private DeviceCmyk(boolean linear) {
    super(TYPE_CMYK, 4);
    this.linear = linear;
  }

  /** Returns whether a CMYK space is nearer to {@link #LINEAR}, where K = 0.5 gives 0.735. */
  static boolean isLinear(ColorSpace space) {
    return space.toRGB(new float[] {0, 0, 0, 0.5f})[1] > 0.62f;
  }

  @Override
  public float[] toRGB(float[] cmyk) {
    float[] rgb = new float[3];
    for (int c = 0; c < 3; c++) {
      float reflectance = (1 - cmyk[c]) * (1 - cmyk[3]);
      rgb[c] = linear ? (float) SrgbCurve.fromLinear(reflectance) : reflectance;
    }
    return rgb;
  }

  @Override
  public float[] fromRGB(float[] srgb) {
    float[] rgb = new float[3];
    for (int c = 0; c < 3; c++) {
      rgb[c] = linear ? (float) SrgbCurve.toLinear(srgb[c]) : srgb[c];
    }
    float max = Math.max(rgb[0], Math.max(rgb[1], rgb[2]));
    return max == 0
        ? new float[] {0, 0, 0, 1}
        : new float[] {1 - rgb[0] / max, 1 - rgb[1] / max, 1 - rgb[2] / max, 1 - max};
  }

  @Override
  public float[] toCIEXYZ(float[] cmyk) {
    return AwtColorSpaces.getSrgb().toCIEXYZ(toRGB(cmyk));
  }

  @Override
  public float[] fromCIEXYZ(float[] xyz) {
    return fromRGB(AwtColorSpaces.getSrgb().fromCIEXYZ(xyz));
  }
}
