package org.spdi.imageio.raster;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.spdi.codec.Metadata.Cicp;
import org.spdi.codec.Metadata.Gamma;

/** Creates the ICC profiles of color spaces that a file signals by other means. */
final class SyntheticProfiles {
  private static final int SRGB_TRANSFER = 13;
  private static final int MIN_EXPONENT = Gamma.SCALE / 100;
  private static final int MAX_EXPONENT = Gamma.SCALE * 100;
  private static final List<Integer> ADOBE_RGB =
      List.of(31270, 32900, 64000, 33000, 21000, 71000, 15000, 6000);
  private static final char ADOBE_RGB_EXPONENT = 563;

  private SyntheticProfiles() {}

  /** Returns the profile of H.273 code points, or null if they are HDR or unknown. */
  static byte @Nullable [] createForCicp(Cicp cicp, boolean gray, int depth) {
    List<Integer> chromaticities = getChromaticities(cicp.primaries());
    if (chromaticities == null || Double.isNaN(toLinear(cicp.transfer(), 1))) {
      return null;
    }
    String name = "CICP primaries " + cicp.primaries() + ", transfer " + cicp.transfer();
    return MatrixProfile.createProfile(
        cicp.fullRange() ? name : name + ", narrow range",
        createCurve(cicp.transfer(), cicp.fullRange(), depth),
        gray ? null : Colorants.computeColorants(chromaticities));
  }

  /** Returns the profile of a gamma and chromaticities, or null if they are degenerate. */
  static byte @Nullable [] createForGamma(Gamma gamma, boolean gray) {
    int exponent = gamma.exponent();
    double[] colorants =
        Colorants.computeColorants(
            gray || gamma.hasSrgbPrimaries() ? Gamma.SRGB_CHROMATICITIES : gamma.chromaticities());
    if (colorants == null
        || (exponent != 0 && (exponent < MIN_EXPONENT || exponent > MAX_EXPONENT))) {
      return null;
    }
    char[] curve =
        exponent == 0
            ? createCurve(SRGB_TRANSFER, true, 8)
            : new char[] {(char) Math.round(256.0 * Gamma.SCALE / exponent)};
    return MatrixProfile.createProfile("Gamma and chromaticities", curve, gray ? null : colorants);
  }

  static byte[] createAdobeRgb() {
    return MatrixProfile.createProfile(
        "Compatible with Adobe RGB (1998)",
        new char[] {ADOBE_RGB_EXPONENT},
        Objects.requireNonNull(Colorants.computeColorants(ADOBE_RGB)));
  }

  // The curve also expands a narrow range. 1,021 points include every 8-bit sample exactly.
  private static char[] createCurve(int transfer, boolean fullRange, int depth) {
    double unit = Math.scalb(1.0, depth - 8) / ((1 << depth) - 1);
    double black = fullRange ? 0 : 16 * unit;
    double range = fullRange ? 1 : 219 * unit;
    char[] curve = new char[1021];
    for (int i = 0; i < curve.length; i++) {
      double signal = Math.max(0, Math.min(1, (i / (curve.length - 1.0) - black) / range));
      curve[i] = (char) Math.round(toLinear(transfer, signal) * 0xffff);
    }
    return curve;
  }

  // White, red, green and blue from table 2 of H.273.
  private static @Nullable List<Integer> getChromaticities(int primaries) {
    return switch (primaries) {
      case 1 -> Gamma.SRGB_CHROMATICITIES;
      case 4 -> List.of(31000, 31600, 67000, 33000, 21000, 71000, 14000, 8000);
      case 5 -> List.of(31270, 32900, 64000, 33000, 29000, 60000, 15000, 6000);
      case 6, 7 -> List.of(31270, 32900, 63000, 34000, 31000, 59500, 15500, 7000);
      case 8 -> List.of(31000, 31600, 68100, 31900, 24300, 69200, 14500, 4900);
      case 9 -> List.of(31270, 32900, 70800, 29200, 17000, 79700, 13100, 4600);
      case 11 -> List.of(31400, 35100, 68000, 32000, 26500, 69000, 15000, 6000);
      case 12 -> List.of(31270, 32900, 68000, 32000, 26500, 69000, 15000, 6000);
      case 22 -> List.of(31270, 32900, 63000, 34000, 29500, 60500, 15500, 7700);
      default -> null;
    };
  }

  private static double toLinear(int transfer, double v) {
    return switch (transfer) {
      case 1, 6, 14, 15 -> v < 0.081 ? v / 4.5 : StrictMath.pow((v + 0.099) / 1.099, 1 / 0.45);
      case 4 -> StrictMath.pow(v, 2.2);
      case 5 -> StrictMath.pow(v, 2.8);
      case 7 -> v < 0.0912 ? v / 4 : StrictMath.pow((v + 0.1115) / 1.1115, 1 / 0.45);
      case 8 -> v;
      case SRGB_TRANSFER -> SrgbCurve.toLinear(v);
      default -> Double.NaN;
    };
  }
}
