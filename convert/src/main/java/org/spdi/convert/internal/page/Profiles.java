package org.spdi.convert.internal.page;

import java.awt.color.ColorSpace;
import java.awt.color.ICC_ColorSpace;
import java.awt.color.ICC_Profile;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.spdi.codec.Metadata;
import org.spdi.codec.picture.SampleLayout;
import org.spdi.codec.picture.SampleLayout.Colours;
import org.spdi.imageio.raster.ColorResolver;
import org.spdi.imageio.raster.ImageTypes;
import org.spdi.imageio.raster.SrgbConverter;

/** Applies the results of {@link ColorResolver} to pages. */
public final class Profiles {
  /**
   * The primaries of ProPhoto RGB, which enclose the common gamuts, with the sRGB transfer
   * function.
   */
  public static final Metadata.Gamma WIDE_GAMUT =
      new Metadata.Gamma(0, List.of(34570, 35850, 73470, 26530, 15960, 84040, 3660, 10));

  // Two color conversions of 8-bit samples differ by up to this much through rounding alone.
  private static final int MAX_ROUNDING_ERROR = 2;

  private Profiles() {}

  /**
   * Removes an ICC profile that is for other planes than the page has, as viewers ignore it, and
   * passes its description to {@code dropped}. A gray palette with a gray profile is expanded.
   */
  public static Page removeMismatchedProfile(Page page, Consumer<String> dropped) {
    byte[] icc = page.metadata().icc();
    if (icc == null) {
      return page;
    }
    Colours profilePlanes = ColorResolver.getProfilePlanes(icc);
    Page expanded = profilePlanes == Colours.GREY ? PixelConversions.expandPalette(page) : page;
    Colours planes = expanded.palette() == null ? expanded.layout().colours() : Colours.RGB;
    if (profilePlanes == planes) {
      return expanded;
    }
    dropped.accept("ICC profile that is not for " + planes + " samples");
    return page.withMetadata(page.metadata().withIcc(null));
  }

  /** Returns the stored or synthesized ICC profile of a page, or null for sRGB and HDR. */
  public static byte @Nullable [] resolveProfile(Page page) {
    return ColorResolver.resolveProfile(page.metadata(), page.layout());
  }

  /** Returns whether only CICP code points represent the page's color space, as for HDR. */
  public static boolean requiresCicp(Page page) {
    return ColorResolver.requiresCicp(page.metadata(), page.layout());
  }

  /** Returns whether equal samples of two pages are the same color. */
  public static boolean isSameColorSpace(Page a, Page b) {
    return ColorResolver.hasSameSignals(a.metadata(), b.metadata());
  }

  /** Converts a page to sRGB or its gray. An HDR page is returned unchanged. */
  public static Page toSrgb(Page page) {
    return toSrgb(page, new ArrayList<>());
  }

  /** Converts a page, and adds a warning for an unusable profile, which counts as sRGB. */
  public static Page toSrgb(Page page, List<String> warnings) {
    if (requiresCicp(page)) {
      return page;
    }
    Page untagged = page.withMetadata(page.metadata().withoutColorSpace());
    ImageTypes types = ImageTypes.of(page.layout(), page.palette(), page.metadata(), warnings);
    if (types.space() == null && page.layout().colours() != Colours.CMYK) {
      return untagged;
    }
    ColorSpace space = types.getColorSpace();
    Page expanded =
        space.getNumComponents() == 3 ? PixelConversions.convertToRgb(untagged) : untagged;
    Page converted = convertSamples(expanded, space, ICC_Profile.getInstance(ColorSpace.CS_sRGB));
    return space.getNumComponents() == 1 ? PixelConversions.extractGreen(converted) : converted;
  }

  /** Returns whether a conversion to sRGB would clip any color of the page. */
  public static boolean exceedsSrgb(Page page) {
    if (requiresCicp(page)
        || page.layout().colours() == Colours.GREY
        || resolveProfile(page) == null) {
      return false;
    }
    Page direct = PixelConversions.rescaleDepth(toWideGamut(page), 8);
    Page clipped = PixelConversions.rescaleDepth(toWideGamut(toSrgb(page)), 8);
    int width = page.layout().width();
    int[][] expected = new int[direct.layout().planes()][width];
    int[][] actual = new int[clipped.layout().planes()][width];
    for (int y = 0; y < page.layout().height(); y++) {
      direct.samples().read(0, y, width, expected);
      clipped.samples().read(0, y, width, actual);
      for (int i = 0; i < 3 * width; i++) {
        if (Math.abs(expected[i % 3][i / 3] - actual[i % 3][i / 3]) > MAX_ROUNDING_ERROR) {
          return true;
        }
      }
    }
    return false;
  }

  /** Converts a page to RGB in {@link #WIDE_GAMUT}. An HDR page is returned unchanged. */
  public static Page toWideGamut(Page page) {
    if (requiresCicp(page)) {
      return page;
    }
    ColorSpace space =
        ImageTypes.of(page.layout(), page.palette(), page.metadata(), new ArrayList<>()).space();
    // Gray and CMYK without a profile are defined by their conversion to sRGB.
    boolean isProfiled = space instanceof ICC_ColorSpace && space.getNumComponents() > 1;
    Page source = PixelConversions.convertToRgb(isProfiled ? page : toSrgb(page));
    Metadata metadata = page.metadata().withoutColorSpace().withGamma(WIDE_GAMUT);
    byte[] target =
        ColorResolver.resolveProfile(metadata, source.layout().withPlanes(Colours.RGB, false));
    return convertSamples(
            source,
            isProfiled ? Objects.requireNonNull(space) : ColorSpace.getInstance(ColorSpace.CS_sRGB),
            ICC_Profile.getInstance(target))
        .withMetadata(metadata);
  }

  private static Page convertSamples(Page stored, ColorSpace space, ICC_Profile targetProfile) {
    Page page = PixelConversions.rescaleDepth(stored, Math.max(8, stored.layout().depth()));
    SampleLayout layout = page.layout();
    SrgbConverter converter = new SrgbConverter(space, layout.depth(), targetProfile);
    return PixelConversions.mapRows(
        page,
        Colours.RGB,
        layout.depth(),
        layout.alpha(),
        (source, target) -> {
          converter.convertRow(source, target, layout.width());
          if (layout.alpha()) {
            System.arraycopy(source[source.length - 1], 0, target[3], 0, layout.width());
          }
        });
  }
}
