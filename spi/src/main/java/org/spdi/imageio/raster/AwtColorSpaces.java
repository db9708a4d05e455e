package org.spdi.imageio.raster;

import java.awt.color.ColorSpace;
import java.awt.color.ICC_ColorSpace;
import java.awt.color.ICC_Profile;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.spdi.codec.picture.SampleLayout.Colours;

/** Maps between AWT's color spaces and a file's planes. */
public final class AwtColorSpaces {
  private static final int PROBE_LEVELS = 6;

  private AwtColorSpaces() {}

  /** Returns whether two color spaces have the same profile. */
  public static boolean hasSameProfile(ColorSpace a, @Nullable ColorSpace b) {
    return a.equals(b)
        || (a instanceof ICC_ColorSpace first
            && b instanceof ICC_ColorSpace second
            && Arrays.equals(first.getProfile().getData(), second.getProfile().getData()));
  }

  static ColorSpace getSrgb() {
    return ColorSpace.getInstance(ColorSpace.CS_sRGB);
  }

  /** Returns the color space of planes that have no profile. */
  static ColorSpace getDefault(Colours colors) {
    return switch (colors) {
      case GREY -> ColorSpace.getInstance(ColorSpace.CS_GRAY);
      case CMYK -> DeviceCmyk.SPACE;
      case RGB, PALETTE -> getSrgb();
    };
  }

  /** Returns whether a color space is one of those that the standard image types use. */
  static boolean isDefault(ColorSpace space) {
    return space.isCS_sRGB() || space.equals(getDefault(Colours.GREY));
  }

  /** Returns the planes that hold a color space's samples, or null if a file has none. */
  static @Nullable Colours getPlanes(ColorSpace space) {
    return switch (space.getType()) {
      case ColorSpace.TYPE_GRAY -> Colours.GREY;
      case ColorSpace.TYPE_RGB -> Colours.RGB;
      case ColorSpace.TYPE_CMYK -> Colours.CMYK;
      default -> null;
    };
  }

  static ICC_ColorSpace parseProfile(byte[] profile) {
    ICC_ColorSpace space = new ICC_ColorSpace(ICC_Profile.getInstance(profile));
    // Color models have exact lookup tables for this instance.
    ColorSpace linear = ColorSpace.getInstance(ColorSpace.CS_LINEAR_RGB);
    return hasSameProfile(space, linear) ? (ICC_ColorSpace) linear : space;
  }

  // The conversion also validates the profile, which would otherwise fail in application code.
  static boolean isEquivalentToSrgb(ColorSpace space) {
    int count = PROBE_LEVELS * PROBE_LEVELS * PROBE_LEVELS;
    int[][] probes = new int[space.getNumComponents()][count];
    for (int c = 0, period = 1; c < probes.length; c++, period *= PROBE_LEVELS) {
      for (int i = 0; i < count; i++) {
        probes[c][i] = i / period % PROBE_LEVELS * 255 / (PROBE_LEVELS - 1);
      }
    }
    int[][] rgb = new int[3][count];
    new SrgbConverter(space, 8).convertRow(probes, rgb, count);
    for (int c = 0; c < 3; c++) {
      for (int i = 0; i < count; i++) {
        if (Math.abs(rgb[c][i] - probes[c % probes.length][i]) > 2) {
          return false;
        }
      }
    }
    return space.getType() != ColorSpace.TYPE_CMYK;
  }
}
