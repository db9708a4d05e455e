package org.spdi.convert.internal.page;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.spdi.codec.internal.pixel.PlaneProperties;
import org.spdi.codec.internal.pixel.RowConversions;
import org.spdi.codec.picture.Palette;
import org.spdi.codec.picture.Picture;
import org.spdi.codec.picture.SampleLayout;
import org.spdi.codec.picture.SampleLayout.Colours;
import org.spdi.codec.picture.SampleSource;
import org.spdi.imageio.raster.ColorResolver;

/**
 * Converts the layout of a page's samples. A page that needs no conversion is returned as it is.
 */
public final class PixelConversions {
  /** Fills the rows of one layout from those of another. */
  public interface RowMapper {
    /** Maps one whole row. */
    void mapRow(int[][] sourceRows, int[][] targetRows);
  }

  private PixelConversions() {}

  /** Replaces palette indices by their colors, which are gray if the whole palette is. */
  public static Page expandPalette(Page page) {
    Palette palette = page.palette();
    if (palette == null) {
      return page;
    }
    boolean gray =
        Arrays.stream(palette.toArray()).allMatch(c -> (c & 0xffffff) == (c & 255) * 0x010101)
            && ColorResolver.getProfilePlanes(page.metadata().icc()) != Colours.RGB;

    return mapRows(
        page,
        gray ? Colours.GREY : Colours.RGB,
        8,
        palette.hasAlpha(),
        (sourceRows, targetRows) -> {
          int[][] rgba = new int[targetRows.length + (gray ? 2 : 0)][];
          // Red, green and blue share the one row of a gray image.
          Arrays.setAll(rgba, p -> targetRows[gray ? p / 3 : p]);
          RowConversions.expandIndices(palette, sourceRows[0], sourceRows[0].length, rgba);
        });
  }

  /** Returns a view of one plane of indices as gray samples, or the reverse. */
  public static SampleSource relabelPlanes(SampleSource source, Colours colors) {
    SampleLayout layout = source.layout().withPlanes(colors, false);
    return new SampleSource() {
      @Override
      public SampleLayout layout() {
        return layout;
      }

      @Override
      public void read(int x, int y, int count, int[][] rows) {
        source.read(x, y, count, rows);
      }
    };
  }

  /** Treats indices as gray samples if the palette is the opaque ramp from black to white. */
  public static Page convertGrayRamp(Page page) {
    Palette palette = page.palette();
    int max = page.layout().maxSample();
    boolean ramp =
        palette != null
            && IntStream.rangeClosed(0, max)
                .allMatch(i -> palette.argb(i) == (0xff000000 | i * 255 / max * 0x010101));
    return ramp ? page.withSamples(relabelPlanes(page.samples(), Colours.GREY)) : page;
  }

  /** Returns the page as indices if it has at most 256 colors of 8 bits, and otherwise null. */
  public static @Nullable Page convertToIndexed(Page page) {
    Page rgb = rescaleDepth(convertToRgb(page), 8);
    SampleLayout layout = rgb.layout();
    Map<Integer, Integer> indices = new HashMap<>();
    int[] colors = new int[256];
    Picture picture =
        new Picture(new SampleLayout(layout.width(), layout.height(), Colours.PALETTE, 8, false));
    int[][] rows = new int[layout.planes()][layout.width()];
    for (int y = 0; y < layout.height(); y++) {
      rgb.samples().read(0, y, layout.width(), rows);
      for (int x = 0; x < layout.width(); x++) {
        int alpha = layout.alpha() ? rows[3][x] : 255;
        int argb = alpha == 0 ? 0 : alpha << 24 | rows[0][x] << 16 | rows[1][x] << 8 | rows[2][x];
        int index = indices.computeIfAbsent(argb, unused -> indices.size());
        if (index == colors.length) {
          return null;
        }
        colors[index] = argb;
        picture.set(0, x, y, index);
      }
    }
    return new Page(picture, new Palette(Arrays.copyOf(colors, indices.size())), rgb.metadata());
  }

  /** Converts gray or a palette to RGB. */
  public static Page convertToRgb(Page page) {
    Page expanded = expandPalette(page);
    SampleLayout layout = expanded.layout();
    if (layout.colours() != Colours.GREY) {
      return expanded;
    }
    return mapRows(
        expanded,
        Colours.RGB,
        layout.depth(),
        layout.alpha(),
        (sourceRows, targetRows) -> {
          for (int p = 0; p < targetRows.length; p++) {
            System.arraycopy(sourceRows[p / 3], 0, targetRows[p], 0, targetRows[p].length);
          }
        });
  }

  /** Returns the page as gray if no pixel has any color, and otherwise null. */
  public static @Nullable Page convertToGray(Page page) {
    Page expanded = expandPalette(page);
    SampleLayout layout = expanded.layout();
    if (layout.colours() == Colours.GREY) {
      return expanded;
    }
    return PlaneProperties.analyzeSource(expanded.samples()).grayAsRgb()
        ? extractGreen(expanded)
        : null;
  }

  /** Keeps the green plane of RGB as gray. */
  public static Page extractGreen(Page page) {
    return mapRows(
        page,
        Colours.GREY,
        page.layout().depth(),
        page.layout().alpha(),
        (sourceRows, targetRows) -> {
          for (int p = 0; p < targetRows.length; p++) {
            System.arraycopy(sourceRows[2 * p + 1], 0, targetRows[p], 0, targetRows[p].length);
          }
        });
  }

  /** Scales the samples, with rounding. A palette becomes its colors. */
  public static Page rescaleDepth(Page page, int depth) {
    Page expanded = expandPalette(page);
    SampleLayout layout = expanded.layout();
    if (layout.depth() == depth) {
      return expanded;
    }
    return mapRows(
        expanded,
        layout.colours(),
        depth,
        layout.alpha(),
        (sourceRows, targetRows) -> {
          copyPlanes(sourceRows, targetRows);
          for (int[] row : targetRows) {
            RowConversions.rescaleRow(row, row.length, layout.depth(), depth);
          }
        });
  }

  /** Returns whether any pixel is less than opaque. */
  public static boolean isTransparent(Page page) {
    return hasAlphaInRange(page, 0);
  }

  /** Returns whether any pixel is neither opaque nor wholly transparent. */
  public static boolean isTranslucent(Page page) {
    return hasAlphaInRange(page, 1);
  }

  /** Returns whether every sample is 0 or the maximum. */
  public static boolean isBilevel(Page page) {
    Page expanded = expandPalette(page);
    return !hasSampleInRange(expanded.samples(), 0, 1);
  }

  /** Removes the alpha plane, and keeps the colors under it. */
  public static Page removeAlpha(Page page) {
    SampleLayout layout = page.layout();
    return !layout.alpha()
        ? page
        : mapRows(page, layout.colours(), layout.depth(), false, PixelConversions::copyPlanes);
  }

  /** Composites the page over {@code rgb}. A gray page uses only its blue component. */
  public static Page flattenAlpha(Page page, int rgb) {
    Palette palette = page.palette();
    if (!page.layout().alpha() && (palette == null || !palette.hasAlpha())) {
      return page;
    }
    Page expanded = expandPalette(page);
    SampleLayout layout = expanded.layout();
    long max = layout.maxSample();
    return mapRows(
        expanded,
        layout.colours(),
        layout.depth(),
        false,
        (sourceRows, targetRows) -> {
          int[] alpha = sourceRows[targetRows.length];
          for (int p = 0; p < targetRows.length; p++) {
            long background = ((rgb >> (8 * (targetRows.length - 1 - p))) & 255) * max / 255;
            for (int x = 0; x < alpha.length; x++) {
              long sum = (long) sourceRows[p][x] * alpha[x] + background * (max - alpha[x]);
              targetRows[p][x] = (int) ((sum + max / 2) / max);
            }
          }
        });
  }

  /**
   * Returns the page composited over white, as 8-bit sRGB or gray, with a narrow range expanded.
   */
  public static Picture renderOnWhite(Page page) {
    SampleSource rendered =
        rescaleDepth(
                flattenAlpha(Profiles.toSrgb(MeasurementScale.expandNarrowRange(page)), 0xffffff),
                8)
            .samples();
    return rendered instanceof Picture picture
        ? picture
        : Picture.copyOf(rendered, rendered.layout().bounds());
  }

  /** Returns a page of the same size in another layout, made a row at a time. */
  public static Page mapRows(
      Page page, Colours colors, int depth, boolean alpha, RowMapper mapper) {
    int width = page.layout().width();
    int height = page.layout().height();
    Picture picture = new Picture(new SampleLayout(width, height, colors, depth, alpha));
    int[][] sourceRows = new int[page.layout().planes()][width];
    int[][] targetRows = new int[picture.layout().planes()][width];
    for (int y = 0; y < height; y++) {
      page.samples().read(0, y, width, sourceRows);
      mapper.mapRow(sourceRows, targetRows);
      picture.write(0, y, width, 0, targetRows);
    }
    return page.withSamples(picture);
  }

  private static void copyPlanes(int[][] sourceRows, int[][] targetRows) {
    for (int p = 0; p < targetRows.length; p++) {
      System.arraycopy(sourceRows[p], 0, targetRows[p], 0, targetRows[p].length);
    }
  }

  private static boolean hasAlphaInRange(Page page, int min) {
    Palette palette = page.palette();
    Page expanded = palette != null && palette.hasAlpha() ? expandPalette(page) : page;
    return expanded.layout().alpha()
        && hasSampleInRange(expanded.samples(), expanded.layout().planes() - 1, min);
  }

  // Searches the planes from firstPlane for a sample with min <= sample < maxSample.
  private static boolean hasSampleInRange(SampleSource source, int firstPlane, int min) {
    SampleLayout layout = source.layout();
    int[][] rows = new int[layout.planes()][layout.width()];
    for (int y = 0; y < layout.height(); y++) {
      source.read(0, y, layout.width(), rows);
      for (int p = firstPlane; p < rows.length; p++) {
        for (int sample : rows[p]) {
          if (sample >= min && sample < layout.maxSample()) {
            return true;
          }
        }
      }
    }
    return false;
  }
}
