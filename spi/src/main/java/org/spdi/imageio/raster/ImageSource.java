package org.spdi.imageio.raster;

import java.awt.color.ColorSpace;
import java.awt.color.ICC_ColorSpace;
import java.awt.image.ColorModel;
import java.awt.image.DataBuffer;
import java.awt.image.IndexColorModel;
import java.awt.image.RenderedImage;
import java.awt.image.SampleModel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import javax.imageio.IIOImage;
import javax.imageio.IIOParam;
import javax.imageio.ImageWriteParam;
import org.jspecify.annotations.Nullable;
import org.spdi.codec.Metadata;
import org.spdi.codec.internal.pixel.RowConversions;
import org.spdi.codec.picture.Palette;
import org.spdi.codec.picture.SampleLayout;
import org.spdi.codec.picture.SampleLayout.Colours;
import org.spdi.codec.picture.SampleSource;

/** A view of the selected pixels and bands of any image, for the encoder. */
public final class ImageSource implements SampleSource {
  private final RasterRowReader reader;
  private final SubsampledRegion region;
  private final SampleLayout layout;
  private final List<String> warnings = new ArrayList<>();

  // For each band: the significant bits, and the bits in which it is stored.
  private final int[] depths;
  private final int[] storedDepths;

  private final boolean premultiplied;
  private final int @Nullable [] sourceBands;
  private @Nullable Palette palette;
  private @Nullable ICC_ColorSpace space;
  private @Nullable SrgbConverter converter;
  private boolean linearCmyk;

  /**
   * Creates a view of a {@linkplain #isSupported(IIOImage) supported} image, with the source
   * region, subsampling and bands of {@code param}.
   *
   * @param lossless whether to preserve CMYK and depths under 8 bits
   */
  public ImageSource(IIOImage image, IIOParam param, boolean lossless) {
    SampleModel samples = getSampleModel(image);
    ColorModel declaredModel = getColorModel(image);
    ColorModel model =
        declaredModel == null ? ImageTypes.createDefaultModel(samples) : declaredModel;
    region = SubsampledRegion.of(image, param);
    boolean components = ColorModels.hasComponents(model);
    boolean direct =
        RasterAccessor.isSupported(samples) && (components || model instanceof IndexColorModel);
    premultiplied = direct && model.isAlphaPremultiplied() && model.hasAlpha();
    if (direct) {
      storedDepths = samples.getSampleSize();
      depths = components ? model.getComponentSize() : storedDepths;
    } else {
      depths = new int[components ? model.getNumComponents() : model.hasAlpha() ? 4 : 3];
      Arrays.fill(depths, ColorModelRowReader.getDepth(model));
      storedDepths = depths;
    }
    RasterRowReader rows = TiledRowReader.of(image, direct ? null : model);
    reader =
        SignedSampleCheck.isDeclaredBy(image.getMetadata(), samples)
            ? new SignedSampleCheck(rows, BitDepths.findMax(storedDepths))
            : rows;
    sourceBands = validateBands(param.getSourceBands(), depths.length);
    if (direct && model instanceof IndexColorModel indexed) {
      palette = createPalette(indexed, depths[0]);
      layout = createLayout(Colours.PALETTE, depths[0], false);
    } else {
      ColorSpace sourceSpace = components ? model.getColorSpace() : AwtColorSpaces.getSrgb();
      layout = configureConversion(sourceSpace, selectDepth(lossless), lossless);
      if (samples.getDataType() == DataBuffer.TYPE_SHORT) {
        warnings.add("signed samples are scaled from 0 to 32767 to 16 unsigned bits");
      } else if (components && isScaled(model.getComponentSize())) {
        warnings.add("samples are scaled to " + layout.depth() + " bits, with rounding");
      }
    }
  }

  /** Returns a view of a full image, with its samples unchanged wherever SPDI can store them. */
  public static ImageSource of(RenderedImage image) {
    return new ImageSource(new IIOImage(image, null, null), new ImageWriteParam(null), true);
  }

  /** Returns whether every band of an image or raster maps to a plane. */
  public static boolean isSupported(IIOImage image) {
    return ColorModels.isEncodable(getColorModel(image), getSampleModel(image));
  }

  /** Returns whether an image's color model has an ICC profile other than sRGB or default gray. */
  public static boolean hasProfile(IIOImage image) {
    ColorModel model = getColorModel(image);
    return model != null
        && model.getColorSpace() instanceof ICC_ColorSpace icc
        && !AwtColorSpaces.isDefault(icc);
  }

  /** Returns the colors of an image of indices, and otherwise null. */
  public @Nullable Palette getPalette() {
    return palette;
  }

  /** Returns the color space of the rows, or null if they are sRGB, default gray or device CMYK. */
  public @Nullable ICC_ColorSpace getColorSpace() {
    return space;
  }

  /** Returns metadata with the profile of the rows' color space, if they have one. */
  public Metadata withProfile(Metadata metadata) {
    if (linearCmyk) {
      return metadata.withCicp(DeviceCmyk.LINEAR_CODE_POINTS);
    }
    return space == null
        ? metadata
        : metadata.withoutColorSpace().withIcc(space.getProfile().getData());
  }

  /** Returns whether the rows are converted to sRGB from another color space. */
  public boolean isConverted() {
    return converter != null;
  }

  /** Returns a message for each lossy conversion. */
  public List<String> getWarnings() {
    return warnings;
  }

  @Override
  public SampleLayout layout() {
    return layout;
  }

  @Override
  public void read(int x, int y, int count, int[][] rows) {
    if (sourceBands == null && converter == null) {
      readBands(x, y, count, rows);
      return;
    }
    int[][] bands = new int[depths.length][count];
    readBands(x, y, count, bands);
    int[][] planes = bands;
    if (sourceBands != null) {
      planes = new int[sourceBands.length][];
      for (int p = 0; p < planes.length; p++) {
        planes[p] = bands[sourceBands[p]];
      }
    }
    if (converter == null) {
      for (int p = 0; p < planes.length; p++) {
        System.arraycopy(planes[p], 0, rows[p], 0, count);
      }
    } else {
      converter.convertRow(planes, rows, count);
      if (layout.alpha()) {
        System.arraycopy(planes[planes.length - 1], 0, rows[3], 0, count);
      }
    }
  }

  private void readBands(int x, int y, int count, int[][] bands) {
    int step = region.stepX();
    reader.readRow(region.x() + x * step, region.y() + y * region.stepY(), count, step, bands, 0);
    for (int b = 0; b < depths.length; b++) {
      if (depths[b] < storedDepths[b]) {
        BitDepths.clampRow(bands[b], count, depths[b]);
      }
      RowConversions.rescaleRow(bands[b], count, depths[b], layout.depth());
    }
    for (int b = 0; premultiplied && b < depths.length - 1; b++) {
      Premultiplication.unpremultiplyRow(
          bands[b], bands[depths.length - 1], count, layout.maxSample());
    }
  }

  private SampleLayout configureConversion(ColorSpace sourceSpace, int depth, boolean lossless) {
    int planes = sourceBands == null ? depths.length : sourceBands.length;
    int colors = sourceSpace.getNumComponents();
    if (planes < colors) {
      // A subset of the color components is interpreted by its band count.
      return createLayout(planes < 3 ? Colours.GREY : Colours.RGB, depth, planes % 2 == 0);
    }
    Colours storedPlanes = AwtColorSpaces.getPlanes(sourceSpace);
    boolean profiled = sourceSpace instanceof ICC_ColorSpace;
    if (storedPlanes == null
        || (storedPlanes == Colours.CMYK ? !lossless : !profiled && storedPlanes == Colours.RGB)) {
      converter = new SrgbConverter(sourceSpace, depth);
      warnings.add("colors are converted to sRGB");
      return createLayout(Colours.RGB, depth, planes > colors);
    }
    if (profiled && !AwtColorSpaces.isDefault(sourceSpace)) {
      space = (ICC_ColorSpace) sourceSpace;
    }
    linearCmyk = storedPlanes == Colours.CMYK && !profiled && DeviceCmyk.isLinear(sourceSpace);
    return createLayout(storedPlanes, depth, planes > colors);
  }

  private SampleLayout createLayout(Colours colors, int depth, boolean alpha) {
    return new SampleLayout(region.width(), region.height(), colors, depth, alpha);
  }

  private int selectDepth(boolean lossless) {
    int maxDepth = BitDepths.findMax(depths);
    for (int depth : depths) {
      if (depth != maxDepth || !lossless) {
        return Math.max(maxDepth, 8);
      }
    }
    return maxDepth;
  }

  private boolean isScaled(int[] componentDepths) {
    for (int depth : componentDepths) {
      if (depth != layout.depth()) {
        return true;
      }
    }
    return false;
  }

  /** Returns the sample model of an image or raster. */
  public static SampleModel getSampleModel(IIOImage image) {
    return image.hasRaster()
        ? image.getRaster().getSampleModel()
        : image.getRenderedImage().getSampleModel();
  }

  private static @Nullable ColorModel getColorModel(IIOImage image) {
    return image.hasRaster() ? null : image.getRenderedImage().getColorModel();
  }

  private static int @Nullable [] validateBands(int @Nullable [] requested, int bands) {
    if (requested != null && (requested.length == 0 || BitDepths.findMax(requested) >= bands)) {
      throw new IllegalArgumentException(
          "sourceBands must be non-empty and < " + bands + ", got " + Arrays.toString(requested));
    }
    return requested;
  }

  private static Palette createPalette(IndexColorModel model, int depth) {
    int[] argb = new int[model.getMapSize()];
    model.getRGBs(argb);
    return new Palette(Arrays.copyOf(argb, Math.min(argb.length, 1 << depth)));
  }
}
