package org.spdi.imageio.raster;

import static java.awt.image.BufferedImage.TYPE_3BYTE_BGR;
import static java.awt.image.BufferedImage.TYPE_4BYTE_ABGR;
import static java.awt.image.BufferedImage.TYPE_4BYTE_ABGR_PRE;
import static java.awt.image.BufferedImage.TYPE_BYTE_GRAY;
import static java.awt.image.BufferedImage.TYPE_INT_ARGB;
import static java.awt.image.BufferedImage.TYPE_INT_ARGB_PRE;
import static java.awt.image.BufferedImage.TYPE_INT_BGR;
import static java.awt.image.BufferedImage.TYPE_INT_RGB;
import static java.awt.image.BufferedImage.TYPE_USHORT_555_RGB;
import static java.awt.image.BufferedImage.TYPE_USHORT_565_RGB;
import static java.awt.image.BufferedImage.TYPE_USHORT_GRAY;

import java.awt.Point;
import java.awt.Transparency;
import java.awt.color.ColorSpace;
import java.awt.image.BufferedImage;
import java.awt.image.ColorModel;
import java.awt.image.ComponentColorModel;
import java.awt.image.DataBuffer;
import java.awt.image.IndexColorModel;
import java.awt.image.SampleModel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import javax.imageio.IIOException;
import javax.imageio.ImageTypeSpecifier;
import org.jspecify.annotations.Nullable;
import org.spdi.codec.Metadata;
import org.spdi.codec.picture.Palette;
import org.spdi.codec.picture.SampleLayout;
import org.spdi.codec.picture.SampleLayout.Colours;
import org.spdi.codec.picture.SampleSink;
import org.spdi.codec.picture.SampleSource;

/**
 * The AWT types that a file's samples can be read into.
 *
 * @param space the samples' color space, or null for the default one
 */
public record ImageTypes(
    SampleLayout layout, @Nullable Palette palette, @Nullable ColorSpace space) {

  /** Returns the types of samples in the color space that their metadata gives. */
  public static ImageTypes of(
      SampleLayout layout, @Nullable Palette palette, Metadata metadata, List<String> warnings) {
    ColorSpace space = ColorResolver.resolveColorSpace(metadata, layout, warnings);
    boolean linearCmyk =
        space == null
            && layout.colours() == Colours.CMYK
            && DeviceCmyk.LINEAR_CODE_POINTS.equals(metadata.cicp());
    return new ImageTypes(layout, palette, linearCmyk ? DeviceCmyk.LINEAR : space);
  }

  /** Returns the type that holds the samples, and any palette, exactly as they are stored. */
  public ImageTypeSpecifier getRawType() {
    int depth = layout.depth();
    if (palette != null) {
      return createIndexedType(palette);
    }
    boolean defaultSpace = space == null;
    if (defaultSpace && layout.colours() == Colours.RGB && depth == 8) {
      return getStandardType(layout.alpha() ? TYPE_4BYTE_ABGR : TYPE_3BYTE_BGR);
    }
    if (defaultSpace && !layout.alpha() && layout.colours() == Colours.RGB && depth == 5) {
      return getStandardType(TYPE_USHORT_555_RGB);
    }
    if (defaultSpace
        && !layout.alpha()
        && layout.colours() == Colours.GREY
        && BitDepths.MAX % depth == 0) {
      return ImageTypeSpecifier.createGrayscale(depth, selectTransferType(depth), false);
    }
    int[] depths = new int[layout.planes()];
    Arrays.fill(depths, depth);
    return createType(createComponentModel(getColorSpace(), depths, selectTransferType(depth)));
  }

  /** Returns a type that holds {@code count} of the planes, 1 to 5, at their depth. */
  public ImageTypeSpecifier getRawBandsType(int count) {
    if (count < 1 || count > layout.planes()) {
      throw new IllegalArgumentException(
          "the source band count must be 1 to " + layout.planes() + ", got " + count);
    }
    int[] depths = new int[count];
    Arrays.fill(depths, layout.depth());
    Colours colors = count < 3 ? Colours.GREY : count < 5 ? Colours.RGB : Colours.CMYK;
    return createType(
        createComponentModel(
            AwtColorSpaces.getDefault(colors), depths, selectTransferType(layout.depth())));
  }

  /** Returns the type of a default read: the raw one, but with a palette's colors in sRGB. */
  public ImageTypeSpecifier getPreferredType() {
    return palette != null && space != null
        ? createIndexedType(convertPaletteToSrgb(palette))
        : getRawType();
  }

  /** Returns the preferred type, the raw one, and then the standard types that lose no plane. */
  public List<ImageTypeSpecifier> listTypes() {
    List<ImageTypeSpecifier> types = new ArrayList<>(List.of(getPreferredType()));
    addDistinct(types, getRawType());
    if (!hasAlpha()) {
      if (layout.colours() == Colours.GREY) {
        addDistinct(types, TYPE_BYTE_GRAY, TYPE_USHORT_GRAY);
      }
      addDistinct(types, TYPE_3BYTE_BGR, TYPE_INT_RGB, TYPE_INT_BGR);
      addDistinct(types, TYPE_USHORT_565_RGB, TYPE_USHORT_555_RGB);
    }
    addDistinct(types, TYPE_4BYTE_ABGR, TYPE_INT_ARGB, TYPE_4BYTE_ABGR_PRE, TYPE_INT_ARGB_PRE);
    return types;
  }

  /** Copies samples in this layout into a new image of the raw type. */
  public BufferedImage toImage(SampleSource samples) throws IIOException {
    return toImage(samples, getRawType());
  }

  /** Copies samples in this layout into a new image of the raw or the preferred type. */
  public BufferedImage toImage(SampleSource samples, ImageTypeSpecifier type) throws IIOException {
    int width = layout.width();
    BufferedImage image = type.createBufferedImage(width, layout.height());
    SampleSink sink = createSink(image);
    int[][] rows = new int[layout.planes()][width];
    for (int y = 0; y < layout.height(); y++) {
      samples.read(0, y, width, rows);
      sink.write(0, y, width, 0, rows);
    }
    return image;
  }

  /** Returns a sink that puts the whole image in an image of one of these types. */
  public ImageSink createSink(BufferedImage image) throws IIOException {
    return new ImageSink(
        this, SubsampledRegion.of(layout.bounds()), image, new Point(), null, null);
  }

  /** Returns whether the image has an alpha plane, or a palette that is not opaque. */
  public boolean hasAlpha() {
    return layout.alpha() || (palette != null && palette.hasAlpha());
  }

  /** Returns the color model for a raster without one, by its band count. */
  static ColorModel createDefaultModel(SampleModel samples) {
    ColorSpace space =
        AwtColorSpaces.getDefault(samples.getNumBands() < 3 ? Colours.GREY : Colours.RGB);
    return createComponentModel(space, samples.getSampleSize(), samples.getTransferType());
  }

  /** Returns the color space of the samples, or of a palette's colors. */
  public ColorSpace getColorSpace() {
    return space == null ? AwtColorSpaces.getDefault(layout.colours()) : space;
  }

  /** Returns the colors of a palette in this color space as sRGB. */
  Palette convertPaletteToSrgb(Palette stored) {
    if (space == null) {
      return stored;
    }
    int[] argb = stored.toArray();
    int[][] source = new int[3][argb.length];
    int[][] rgb = new int[3][argb.length];
    for (int i = 0; i < argb.length; i++) {
      for (int c = 0; c < 3; c++) {
        source[c][i] = argb[i] >> (16 - 8 * c) & 0xff;
      }
    }
    new SrgbConverter(space, 8).convertRow(source, rgb, argb.length);
    for (int i = 0; i < argb.length; i++) {
      argb[i] = (argb[i] & 0xff000000) | rgb[0][i] << 16 | rgb[1][i] << 8 | rgb[2][i];
    }
    return new Palette(argb);
  }

  private ImageTypeSpecifier createIndexedType(Palette colors) {
    int bits = Integer.highestOneBit(2 * layout.depth() - 1);
    int[] argb = colors.toArray();
    int size = Math.min(argb.length, 1 << bits);
    return createType(
        new IndexColorModel(bits, size, argb, 0, colors.hasAlpha(), -1, selectTransferType(bits)));
  }

  private static ColorModel createComponentModel(ColorSpace space, int[] depths, int transferType) {
    boolean alpha = depths.length > space.getNumComponents();
    int transparency = alpha ? Transparency.TRANSLUCENT : Transparency.OPAQUE;
    return new ComponentColorModel(space, depths, alpha, false, transparency, transferType);
  }

  private static int selectTransferType(int depth) {
    return depth <= 8 ? DataBuffer.TYPE_BYTE : DataBuffer.TYPE_USHORT;
  }

  private static ImageTypeSpecifier createType(ColorModel model) {
    return new ImageTypeSpecifier(
        model, model.createCompatibleWritableRaster(1, 1).getSampleModel());
  }

  private static ImageTypeSpecifier getStandardType(int type) {
    return ImageTypeSpecifier.createFromBufferedImageType(type);
  }

  private static void addDistinct(List<ImageTypeSpecifier> types, int... standardTypes) {
    for (int type : standardTypes) {
      addDistinct(types, getStandardType(type));
    }
  }

  private static void addDistinct(List<ImageTypeSpecifier> types, ImageTypeSpecifier type) {
    if (!types.contains(type)) {
      types.add(type);
    }
  }
}
