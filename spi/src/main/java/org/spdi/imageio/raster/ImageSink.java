package org.spdi.imageio.raster;

import java.awt.Point;
import java.awt.color.ColorSpace;
import java.awt.image.BufferedImage;
import java.awt.image.ColorModel;
import java.awt.image.IndexColorModel;
import java.util.Arrays;
import javax.imageio.IIOException;
import org.jspecify.annotations.Nullable;
import org.spdi.codec.internal.pixel.RowConversions;
import org.spdi.codec.picture.Palette;
import org.spdi.codec.picture.SampleLayout;
import org.spdi.codec.picture.SampleLayout.Colours;
import org.spdi.codec.picture.SampleSink;

/** Stores the selected pixels of decoded rows in an image, with any necessary conversion. */
public final class ImageSink implements SampleSink {
  // Rows pass through slots: up to four of color, and then alpha.
  private static final int ALPHA = 4;

  private final SampleLayout layout;
  private final SubsampledRegion region;
  private final Point origin;
  private final RasterAccessor destination;
  private final int[] bandDepths;
  private final int[] slotDepths = new int[ALPHA + 1];

  // Slot slots[i] goes to band bands[i].
  private final int[] slots;
  private final int[] bands;

  private @Nullable Palette expandedPalette;
  private @Nullable SrgbConverter converter;
  private boolean opaque;
  private boolean premultiply;

  /**
   * Creates a sink that stores the first pixel of {@code region} at {@code origin}. If source or
   * destination bands are given, samples are copied between them without color conversion.
   *
   * @throws IIOException if the image cannot represent the source's colors or its alpha
   */
  public ImageSink(
      ImageTypes types,
      SubsampledRegion region,
      BufferedImage image,
      Point origin,
      int @Nullable [] sourceBands,
      int @Nullable [] destinationBands)
      throws IIOException {
    this.layout = types.layout();
    this.region = region;
    this.origin = origin;
    ColorModel model = image.getColorModel();
    boolean components = ColorModels.hasComponents(model);
    if (!RasterAccessor.isSupported(image.getSampleModel())
        || !ColorModels.isEncodable(model, image.getSampleModel())) {
      throw createTypeError("samples");
    }
    destination = new RasterAccessor(image.getRaster());
    bandDepths = components ? model.getComponentSize() : image.getSampleModel().getSampleSize();
    Arrays.fill(slotDepths, layout.depth());
    bands = destinationBands == null ? createIndices(bandDepths.length) : destinationBands;
    if (sourceBands != null || destinationBands != null) {
      slots = sourceBands == null ? createIndices(layout.planes()) : sourceBands.clone();
      for (int i = 0; i < slots.length; i++) {
        slots[i] = getSlot(slots[i]);
      }
    } else if (components) {
      slots = configureConversion(types, model);
    } else if (model instanceof IndexColorModel
        && (model.equals(types.getPreferredType().getColorModel())
            || model.equals(types.getRawType().getColorModel()))) {
      slots = new int[1];
    } else {
      throw createTypeError("colors");
    }
    if (layout.colours() == Colours.PALETTE && expandedPalette == null) {
      for (int i = 0; i < slots.length; i++) {
        if (slots[i] == 0) {
          preserveIndices(bands[i]);
        }
      }
    }
  }

  private void preserveIndices(int band) throws IIOException {
    if (bandDepths[band] < layout.depth()) {
      throw createTypeError("indices");
    }
    bandDepths[band] = layout.depth();
  }

  private int[] configureConversion(ImageTypes types, ColorModel model) throws IIOException {
    if (types.hasAlpha() && !model.hasAlpha()) {
      throw createTypeError("alpha");
    }
    ColorSpace sourceSpace = types.getColorSpace();
    ColorSpace targetSpace = model.getColorSpace();
    boolean gray = layout.colours() == Colours.GREY;
    boolean defaultGray = gray && types.space() == null;
    Palette palette = types.palette();
    int[] bandSlots = createIndices(bands.length);
    if (palette != null && targetSpace.isCS_sRGB()) {
      expandedPalette = types.convertPaletteToSrgb(palette);
      Arrays.fill(slotDepths, 8);
    } else if (targetSpace.isCS_sRGB() && defaultGray) {
      Arrays.fill(bandSlots, 0);
    } else if (targetSpace.isCS_sRGB()
        || (gray && !defaultGray && AwtColorSpaces.isDefault(targetSpace))) {
      // A default gray image receives the first of three equal planes.
      converter = sourceSpace.isCS_sRGB() ? null : new SrgbConverter(sourceSpace, layout.depth());
    } else if (palette != null
        || !(defaultGray
            ? targetSpace.getType() == ColorSpace.TYPE_GRAY
            : AwtColorSpaces.hasSameProfile(sourceSpace, targetSpace))) {
      throw createTypeError("colors");
    }
    if (model.hasAlpha()) {
      bandSlots[bandSlots.length - 1] = ALPHA;
      opaque = !layout.alpha() && palette == null;
      premultiply = model.isAlphaPremultiplied() && types.hasAlpha();
    }
    return bandSlots;
  }

  @Override
  public void write(int x, int y, int count, int firstPlane, int[][] rows) {
    int step = region.stepX();
    int rowOffset = y - region.y();
    int first = -Math.floorDiv(region.x() - x, step);
    int length = Math.floorDiv(x + count - 1 - region.x(), step) + 1 - first;
    if (rowOffset % region.stepY() != 0 || length <= 0) {
      return;
    }
    int[][] planes = new int[ALPHA + 1][];
    for (int p = 0; p < rows.length; p++) {
      planes[getSlot(firstPlane + p)] =
          step == 1 ? rows[p] : subsampleRow(rows[p], region.x() + first * step - x, step, length);
    }
    if (firstPlane == 0) {
      convertRow(planes, length);
    }
    writeRow(origin.x + first, origin.y + rowOffset / region.stepY(), length, planes);
  }

  /** Returns the bands of the image that are filled. */
  public int[] getFilledBands() {
    return bands.clone();
  }

  /** Premultiplies a premultiplied destination, after both color and alpha have been written. */
  public void premultiplyDestination() {
    if (premultiply) {
      int count = region.width();
      int alpha = bands.length - 1;
      int[][] rows = new int[bands.length][count];
      for (int y = origin.y; y < origin.y + region.height(); y++) {
        destination.readRow(origin.x, y, count, 1, rows, 0);
        for (int b = 0; b < alpha; b++) {
          Premultiplication.premultiplyRow(
              rows[b], rows[alpha], count, (1 << bandDepths[alpha]) - 1);
        }
        destination.writeRow(origin.x, y, count, bands, rows);
      }
    }
  }

  private void convertRow(int[][] planes, int count) {
    if (expandedPalette != null) {
      int[][] rgba = new int[4][count];
      RowConversions.expandIndices(expandedPalette, planes[0], count, rgba);
      System.arraycopy(rgba, 0, planes, 0, 3);
      planes[ALPHA] = rgba[3];
    } else if (converter != null) {
      int[][] rgb = new int[3][count];
      converter.convertRow(planes, rgb, count);
      System.arraycopy(rgb, 0, planes, 0, 3);
    }
    if (opaque) {
      planes[ALPHA] = new int[count];
      Arrays.fill(planes[ALPHA], layout.maxSample());
    }
  }

  private void writeRow(int x, int y, int count, int[][] planes) {
    int[] filled = new int[bands.length];
    int[][] rows = new int[bands.length][];
    int filledCount = 0;
    for (int i = 0; i < bands.length; i++) {
      int[] row = planes[slots[i]];
      if (row != null) {
        if (slotDepths[slots[i]] != bandDepths[bands[i]]) {
          row = Arrays.copyOf(row, count);
          RowConversions.rescaleRow(row, count, slotDepths[slots[i]], bandDepths[bands[i]]);
        }
        filled[filledCount] = bands[i];
        rows[filledCount++] = row;
      }
    }
    destination.writeRow(x, y, count, Arrays.copyOf(filled, filledCount), rows);
  }

  private int getSlot(int plane) {
    return plane < layout.colours().planes() ? plane : ALPHA;
  }

  private static int[] subsampleRow(int[] row, int start, int step, int count) {
    int[] subsampled = new int[count];
    for (int i = 0; i < count; i++) {
      subsampled[i] = row[start + i * step];
    }
    return subsampled;
  }

  private static int[] createIndices(int count) {
    int[] indices = new int[count];
    for (int i = 0; i < count; i++) {
      indices[i] = i;
    }
    return indices;
  }

  private static IIOException createTypeError(String component) {
    return new IIOException("the destination type cannot represent the image's " + component);
  }
}
