package org.spdi.codec.internal.pixel;

import java.io.IOException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.spdi.codec.picture.Palette;
import org.spdi.codec.picture.Picture;
import org.spdi.codec.picture.Region;
import org.spdi.codec.picture.SampleLayout;
import org.spdi.codec.picture.SampleLayout.Colours;
import org.spdi.codec.picture.SampleSink;

/** Error concealment for missing tiles: the preview, converted to the picture's sample layout. */
public final class ConcealmentImage {
  /** Bits of each channel that choose a palette's nearest color. */
  private static final int MATCH_BITS = 4;

  private final Picture reducedPicture;

  /** Takes a gray or RGB preview, or null for opaque mid-grey. */
  public ConcealmentImage(
      @Nullable Picture preview, SampleLayout layout, @Nullable Palette palette) {
    Picture source = preview != null ? preview : createMidGray();
    SampleLayout sourceLayout = source.layout();
    reducedPicture = new Picture(layout.withSize(sourceLayout.width(), sourceLayout.height()));
    int[] nearest = new int[palette == null ? 0 : 1 << (3 * MATCH_BITS)];
    Arrays.fill(nearest, -1);
    int maxSample = layout.maxSample();
    for (int y = 0; y < sourceLayout.height(); y++) {
      for (int x = 0; x < sourceLayout.width(); x++) {
        if (palette != null) {
          int colorKey = 0;
          for (int p = 0; p < 3; p++) {
            colorKey =
                (colorKey << MATCH_BITS) | getScaledSample(source, p, x, y, (1 << MATCH_BITS) - 1);
          }
          if (nearest[colorKey] < 0) {
            nearest[colorKey] = findNearestIndex(palette, maxSample, colorKey);
          }
          reducedPicture.set(0, x, y, nearest[colorKey]);
        } else {
          for (int p = 0; p < Math.min(3, layout.colours().planes()); p++) {
            int intensity = getScaledSample(source, p, x, y, maxSample);
            reducedPicture.set(
                p, x, y, layout.colours() == Colours.CMYK ? maxSample - intensity : intensity);
          }
        }
        if (layout.alpha()) {
          int alpha =
              sourceLayout.alpha()
                  ? source.get(sourceLayout.planes() - 1, x, y)
                  : sourceLayout.maxSample();
          reducedPicture.set(
              layout.planes() - 1,
              x,
              y,
              DirectColorSource.rescaleSample(alpha, sourceLayout.maxSample(), maxSample));
        }
      }
    }
  }

  /** Writes every plane of a region, as it would be in a picture of this width and height. */
  public void renderRegion(int width, int height, Region region, SampleSink sink)
      throws IOException {
    Resampler.resampleSource(reducedPicture, width, height, region, sink);
  }

  private static Picture createMidGray() {
    Picture gray = new Picture(new SampleLayout(1, 1, Colours.GREY, 8, false));
    gray.set(0, 0, 0, 128);
    return gray;
  }

  private static int getScaledSample(Picture picture, int plane, int x, int y, int maxSample) {
    SampleLayout layout = picture.layout();
    int sample = picture.get(layout.colours() == Colours.GREY ? 0 : plane, x, y);
    return DirectColorSource.rescaleSample(sample, layout.maxSample(), maxSample);
  }

  private static int findNearestIndex(Palette palette, int maxIndex, int colorKey) {
    int maxLevel = (1 << MATCH_BITS) - 1;
    int best = 0;
    int minDistance = Integer.MAX_VALUE;
    for (int index = 0; index <= Math.min(maxIndex, palette.size() - 1); index++) {
      int argb = palette.argb(index);
      int transparency = 255 - (argb >>> 24);
      int distance = 3 * transparency * transparency;
      for (int c = 0; c < 3; c++) {
        int difference =
            ((argb >> (8 * c)) & 0xff)
                - ((colorKey >> (MATCH_BITS * c)) & maxLevel) * 255 / maxLevel;
        distance += difference * difference;
      }
      if (distance < minDistance) {
        minDistance = distance;
        best = index;
      }
    }
    return best;
  }
}
