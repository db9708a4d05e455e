package org.spdi.convert.internal.format.tiff;

import java.io.IOException;
import java.util.Arrays;
import org.spdi.codec.Metadata;
import org.spdi.codec.picture.Picture;
import org.spdi.codec.picture.SampleLayout;
import org.spdi.convert.internal.format.LossReport;
import org.spdi.convert.internal.page.Page;
import org.spdi.convert.internal.page.Profiles;
import org.spdi.imageio.raster.SrgbCurve;

/**
 * Converts CIELAB, relative to D50 as in ICC color management, to sRGB. If sRGB would clip a color,
 * the result has 16 bits and the primaries of ProPhoto RGB.
 */
final class LabTransform {
  // From XYZ divided by the white point, with Bradford adaptation.
  private static final double[][] XYZ_TO_SRGB = {
    {3.021727, -1.616867, -0.404860},
    {-0.943748, 1.916141, 0.027607},
    {0.069371, -0.228991, 1.159620}
  };
  private static final double[][] SRGB_TO_PROPHOTO = {
    {0.529346, 0.330073, 0.140581},
    {0.098374, 0.873461, 0.028165},
    {0.016883, 0.117673, 0.865444}
  };

  // In linear light: less than one level of 8-bit L* at mid gray.
  private static final double GAMUT_TOLERANCE = 0.002;

  private final Picture lab;
  private final SampleLayout source;
  private final int channelCount;
  private final boolean signedChroma;
  private final double[] xyz = new double[3];
  private final double[] srgb = new double[3];
  private final double[] proPhoto = new double[3];

  /** Takes the stored samples of a CIELab or ICCLab image, which may have only lightness. */
  LabTransform(Picture lab, Photometric photometric) {
    this.lab = lab;
    source = lab.layout();
    channelCount = source.colours().planes();
    signedChroma = photometric == Photometric.CIE_LAB;
  }

  /** Returns the converted pixels, with metadata that specifies their color space. */
  Page convert(LossReport report) throws IOException {
    boolean wideGamut = channelCount == 3 && !fitsSrgb();
    int depth = wideGamut ? 16 : source.depth();
    Picture rgb =
        Picture.allocate(
            new SampleLayout(
                source.width(), source.height(), source.colours(), depth, source.alpha()));
    int max = rgb.layout().maxSample();
    boolean clipped = false;
    for (int y = 0; y < source.height(); y++) {
      for (int x = 0; x < source.width(); x++) {
        computeLinearSrgb(x, y);
        clipped |= wideGamut && !computeLinearProPhoto();
        double[] linear = wideGamut ? proPhoto : srgb;
        for (int plane = 0; plane < channelCount; plane++) {
          rgb.set(
              plane,
              x,
              y,
              (int) Math.round(max * SrgbCurve.fromLinear(clampToUnitRange(linear[plane]))));
        }
        if (source.alpha()) {
          rgb.set(channelCount, x, y, lab.get(channelCount, x, y) * (max / source.maxSample()));
        }
      }
    }
    report.addWarning(
        "converted from CIELAB to "
            + (wideGamut ? "16-bit RGB with ProPhoto primaries" : "sRGB")
            + (clipped ? ", which clips its out-of-gamut colors" : ""));
    return new Page(rgb, null, Metadata.NONE.withGamma(wideGamut ? Profiles.WIDE_GAMUT : null));
  }

  private boolean fitsSrgb() {
    for (int y = 0; y < source.height(); y++) {
      for (int x = 0; x < source.width(); x++) {
        computeLinearSrgb(x, y);
        if (!isInGamut(srgb)) {
          return false;
        }
      }
    }
    return true;
  }

  private void computeLinearSrgb(int x, int y) {
    // ICCLab stores L* = 100 as 0xff00 at 16 bits.
    int white = signedChroma ? source.maxSample() : 255 << (source.depth() - 8);
    double fy = (lab.get(0, x, y) * 100.0 / white + 16) / 116;
    xyz[0] = invertCompanding(fy + getChroma(1, x, y) / 500);
    xyz[1] = invertCompanding(fy);
    xyz[2] = invertCompanding(fy - getChroma(2, x, y) / 200);
    multiplyVector(XYZ_TO_SRGB, xyz, srgb);
  }

  /** Returns false for a color outside ProPhoto RGB, and substitutes its sRGB rendering. */
  private boolean computeLinearProPhoto() {
    multiplyVector(SRGB_TO_PROPHOTO, srgb, proPhoto);
    if (isInGamut(proPhoto)) {
      return true;
    }
    Arrays.setAll(srgb, i -> clampToUnitRange(srgb[i]));
    multiplyVector(SRGB_TO_PROPHOTO, srgb, proPhoto);
    return false;
  }

  private double getChroma(int plane, int x, int y) {
    int center = 1 << (source.depth() - 1);
    return plane >= channelCount
        ? 0
        : ((lab.get(plane, x, y) ^ (signedChroma ? center : 0)) - center) * 128.0 / center;
  }

  private static double invertCompanding(double value) {
    return value > 6.0 / 29 ? value * value * value : (value - 4.0 / 29) * 108 / 841;
  }

  private static void multiplyVector(double[][] matrix, double[] vector, double[] product) {
    for (int i = 0; i < 3; i++) {
      product[i] = matrix[i][0] * vector[0] + matrix[i][1] * vector[1] + matrix[i][2] * vector[2];
    }
  }

  private static boolean isInGamut(double[] linear) {
    return Math.min(linear[0], Math.min(linear[1], linear[2])) >= -GAMUT_TOLERANCE
        && Math.max(linear[0], Math.max(linear[1], linear[2])) <= 1 + GAMUT_TOLERANCE;
  }

  private static double clampToUnitRange(double value) {
    return Math.max(0, Math.min(1, value));
  }
}
