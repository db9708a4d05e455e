package org.spdi.imageio.raster;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.awt.color.CMMException;
import java.awt.color.ICC_ColorSpace;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.spdi.codec.Metadata;
import org.spdi.codec.Metadata.Cicp;
import org.spdi.codec.Metadata.Gamma;
import org.spdi.codec.picture.SampleLayout;
import org.spdi.codec.picture.SampleLayout.Colours;

/**
 * Resolves color signaling for the plugin and the converter. {@link Metadata} has SPDI's
 * precedence: ICC profile, CICP, gamma and chromaticities, sRGB. Readers of formats with other
 * rules translate to it through {@link #hasCicpPrecedence} and {@link #applyExifColorSpace}.
 */
public final class ColorResolver {
  private static final int ICC_HEADER_BYTES = 128;
  private static final int ICC_COLOR_SPACE_OFFSET = 16;

  private ColorResolver() {}

  /**
   * Returns whether a PNG's cICP chunk overrides its iCCP chunk. It does for every decoder that
   * supports the code points; for HDR code points the profile is the fallback.
   */
  public static boolean hasCicpPrecedence(Cicp cicp) {
    return SyntheticProfiles.createForCicp(cicp, true, 8) != null;
  }

  /** Returns whether the exponent is plausible and the chromaticities are not degenerate. */
  public static boolean isUsable(Gamma gamma) {
    return SyntheticProfiles.createForGamma(gamma, false) != null;
  }

  /** Adds the Adobe RGB profile to a JPEG or TIFF image whose only color signal is in its Exif. */
  public static Metadata applyExifColorSpace(Metadata metadata, Colours colors) {
    boolean untagged = metadata.icc() == null && metadata.cicp() == null;
    return untagged && colors == Colours.RGB && ExifColorSpace.isAdobeRgb(metadata.exif())
        ? metadata.withIcc(SyntheticProfiles.createAdobeRgb())
        : metadata;
  }

  /**
   * Returns the stored ICC profile, or one that is equivalent to the signal with the highest
   * precedence. The result is null for sRGB and where {@link #requiresCicp} is true.
   */
  public static byte @Nullable [] resolveProfile(Metadata metadata, SampleLayout layout) {
    byte[] icc = metadata.icc();
    if (icc != null || layout.colours() == Colours.CMYK) {
      return icc;
    }
    boolean gray = layout.colours() == Colours.GREY;
    Cicp cicp = metadata.cicp();
    if (cicp != null) {
      int depth = layout.colours() == Colours.PALETTE ? 8 : layout.depth();
      return SyntheticProfiles.createForCicp(cicp, gray, depth);
    }
    Gamma gamma = metadata.gamma();
    return gamma == null || (gamma.hasSrgbTransfer() && (gray || gamma.hasSrgbPrimaries()))
        ? null
        : SyntheticProfiles.createForGamma(gamma, gray);
  }

  /** Returns whether the color space is given by code points that no profile represents (HDR). */
  public static boolean requiresCicp(Metadata metadata, SampleLayout layout) {
    return metadata.cicp() != null
        && layout.colours() != Colours.CMYK
        && resolveProfile(metadata, layout) == null;
  }

  /**
   * Returns the color space of the samples, or null for the default one. A profile that is
   * equivalent to sRGB counts as none, so that such an image gets a standard image type.
   *
   * @param warnings receives a message for a profile or code points that cannot be used
   */
  public static @Nullable ICC_ColorSpace resolveColorSpace(
      Metadata metadata, SampleLayout layout, List<String> warnings) {
    byte[] profile = resolveProfile(metadata, layout);
    if (profile == null) {
      if (requiresCicp(metadata, layout)) {
        warnings.add("samples in " + metadata.cicp() + " are returned unconverted");
      }
      return null;
    }
    Colours colors = layout.colours();
    try {
      ICC_ColorSpace space = AwtColorSpaces.parseProfile(profile);
      if (AwtColorSpaces.getPlanes(space) == (colors == Colours.PALETTE ? Colours.RGB : colors)) {
        return AwtColorSpaces.isEquivalentToSrgb(space) ? null : space;
      }
      warnings.add("the ICC profile is not for " + colors + " samples, and is ignored");
    } catch (IllegalArgumentException | CMMException e) {
      warnings.add("the ICC profile is damaged, and is ignored: " + e.getMessage());
    }
    return null;
  }

  /** Returns whether equal samples under these two sets of signals are the same color. */
  public static boolean hasSameSignals(Metadata a, Metadata b) {
    boolean gammaOverridden = a.icc() != null || a.cicp() != null;
    return Arrays.equals(a.icc(), b.icc())
        && Objects.equals(a.cicp(), b.cicp())
        && (gammaOverridden || Objects.equals(a.gamma(), b.gamma()));
  }

  /** Returns the planes that a profile's header names, or null for no profile or other planes. */
  public static @Nullable Colours getProfilePlanes(byte @Nullable [] icc) {
    if (icc == null || icc.length < ICC_HEADER_BYTES) {
      return null;
    }
    return switch (new String(icc, ICC_COLOR_SPACE_OFFSET, 4, US_ASCII)) {
      case "GRAY" -> Colours.GREY;
      case "RGB " -> Colours.RGB;
      case "CMYK" -> Colours.CMYK;
      default -> null;
    };
  }
}
