package org.spdi.codec.internal.pixel;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.spdi.codec.picture.Palette;
import org.spdi.codec.picture.SampleLayout;
import org.spdi.codec.picture.SampleLayout.Colours;
import org.spdi.codec.picture.SampleSource;

/** Palette indices or CMYK as RGB, which is what a lossy layer can code. */
public final class DirectColorSource implements SampleSource {
  private final SampleSource source;
  private final @Nullable Palette palette;
  private final SampleLayout layout;

  private DirectColorSource(SampleSource source, @Nullable Palette palette) {
    this.source = source;
    this.palette = palette;
    SampleLayout sourceLayout = source.layout();
    layout =
        palette == null
            ? sourceLayout.withPlanes(Colours.RGB, sourceLayout.alpha())
            : new SampleLayout(
                sourceLayout.width(), sourceLayout.height(), Colours.RGB, 8, palette.hasAlpha());
  }

  /** Returns a picture as gray or RGB. CMYK is converted without regard to any profile. */
  public static SampleSource of(SampleSource source, @Nullable Palette palette) {
    Colours colors = source.layout().colours();
    return colors == Colours.GREY || colors == Colours.RGB
        ? source
        : new DirectColorSource(source, palette);
  }

  /** Returns a sample on another scale, rounded. */
  static int rescaleSample(int sample, int fromMax, int toMax) {
    return (int) (((long) sample * toMax + fromMax / 2) / fromMax);
  }

  @Override
  public SampleLayout layout() {
    return layout;
  }

  @Override
  public void read(int x, int y, int count, int[][] rows) {
    if (palette == null) {
      readCmyk(x, y, count, rows);
    } else {
      readIndices(palette, x, y, count, rows);
    }
  }

  private void readCmyk(int x, int y, int count, int[][] rows) {
    int[] black = new int[count];
    int[][] cmyk = Arrays.copyOf(rows, source.layout().planes());
    cmyk[cmyk.length - 1] = rows[rows.length - 1];
    cmyk[3] = black;
    source.read(x, y, count, cmyk);
    RowConversions.convertCmykToRgb(cmyk, rows, count, layout.maxSample());
  }

  private void readIndices(Palette colors, int x, int y, int count, int[][] rows) {
    source.read(x, y, count, Arrays.copyOf(rows, 1));
    RowConversions.expandIndices(colors, rows[0], count, Arrays.copyOf(rows, layout.planes()));
  }
}
