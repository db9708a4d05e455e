package org.spdi.convert.internal.format;

import com.twelvemonkeys.imageio.stream.ByteArrayImageInputStream;
import java.awt.color.ColorSpace;
import java.awt.image.BufferedImage;
import java.awt.image.ColorModel;
import java.awt.image.DataBuffer;
import java.awt.image.Raster;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Iterator;
import java.util.function.Consumer;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageReadParam;
import javax.imageio.ImageReader;
import javax.imageio.ImageTypeSpecifier;
import javax.imageio.ImageWriteParam;
import javax.imageio.ImageWriter;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;
import org.spdi.codec.Metadata;
import org.spdi.codec.picture.CorruptDataException;
import org.spdi.codec.picture.Limits;
import org.spdi.codec.picture.Palette;
import org.spdi.codec.picture.SampleLayout;
import org.spdi.codec.picture.SampleLayout.Colours;
import org.spdi.codec.picture.UnsupportedFormatException;
import org.spdi.convert.internal.page.Page;
import org.spdi.convert.internal.page.PixelConversions;
import org.spdi.imageio.raster.ImageSource;
import org.spdi.imageio.raster.ImageTypes;

/** Converts between pages and ImageIO's images, and runs its readers and writers. */
public final class ImageIoBridge {
  /** Configures a writer and passes it the images. */
  public interface WriteAction {
    /** Writes to the output that is already set on {@code writer}. */
    void writeImages(ImageWriter writer, ImageWriteParam param) throws IOException;
  }

  private ImageIoBridge() {}

  /** Returns a page's samples as an image, without their profile. */
  public static BufferedImage toImage(Page page) throws IOException {
    SampleLayout layout = page.layout();
    Palette palette = page.palette();
    boolean packable =
        !layout.alpha()
            && layout.depth() <= 8
            && (palette != null || (layout.colours() == Colours.GREY && 8 % layout.depth() == 0));
    Page scaled =
        packable
            ? page
            : PixelConversions.rescaleDepth(page, palette == null && layout.depth() > 8 ? 16 : 8);
    return new ImageTypes(scaled.layout(), scaled.palette(), null).toImage(scaled.samples());
  }

  /** Returns an image's samples as a page. */
  public static Page toPage(IIOImage image) {
    return toPage(new ImageSource(image, new ImageWriteParam(null), true));
  }

  /** Returns the file that {@code action} writes, and disposes of the writer. */
  public static byte[] runWriter(ImageWriter writer, WriteAction action) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ImageOutputStream out = new MemoryCacheImageOutputStream(bytes)) {
      writer.setOutput(out);
      action.writeImages(writer, writer.getDefaultWriteParam());
    } finally {
      writer.dispose();
    }
    return bytes.toByteArray();
  }

  /** Encodes a page's pixels with the JDK's writer, not interlaced. */
  static byte[] writePage(Format format, Page page) throws IOException {
    BufferedImage image = toImage(page);
    return runWriter(
        createJdkWriter(format),
        (writer, param) -> {
          if (param.canWriteProgressive()) {
            param.setProgressiveMode(ImageWriteParam.MODE_DISABLED);
          }
          writer.write(null, new IIOImage(image, null, null), param);
        });
  }

  /** Throws if an input image is empty, exceeds the limits, or does not fit in the heap. */
  static void checkSize(long width, long height) throws IOException {
    if (width < 1 || height < 1) {
      throw new CorruptDataException("width and height must be >= 1, got " + width + "x" + height);
    }
    Limits.checkLimit(Math.max(width, height), Limits.MAX_SIDE, "pixels on a side");
    Limits.checkLimit(width * height, Limits.DEFAULT_READ_PIXELS, "pixels");
    Limits.checkHeap(4 * width * height, "the image");
  }

  /** Throws if the width or height of an output page exceeds {@code maxDimension}. */
  static void checkDimensions(Format format, Page page, int maxDimension) throws IOException {
    SampleLayout layout = page.layout();
    if (Math.max(layout.width(), layout.height()) > maxDimension) {
      throw new IOException(
          "%s width and height must be <= %s, got %sx%s"
              .formatted(format, maxDimension, layout.width(), layout.height()));
    }
  }

  /** Decodes the first image with the JDK's reader, and adds its warnings to {@code report}. */
  static Page readPage(Format format, byte[] file, LossReport report) throws IOException {
    return decodeImage(createReader(format, true), file, 0, false, report::addWarning);
  }

  /**
   * Decodes one image, checks it against its header, and disposes of the reader.
   *
   * @param asRaster whether to return the stored bands without any color interpretation
   */
  static Page decodeImage(
      ImageReader reader, byte[] file, int index, boolean asRaster, Consumer<String> warnings)
      throws IOException {
    String formatName = reader.getFormatName();
    try {
      reader.addIIOReadWarningListener(
          (unused, warning) -> warnings.accept(formatName + " reader: " + warning));
      reader.setInput(new ByteArrayImageInputStream(file), false, true);
      int width = reader.getWidth(index);
      int height = reader.getHeight(index);
      checkSize(width, height);
      IIOImage image;
      Raster raster;
      if (asRaster) {
        raster = reader.readRaster(index, null);
        image = new IIOImage(raster, null, null);
      } else {
        BufferedImage decoded = reader.read(index, createReadParam(reader, index));
        raster = decoded.getRaster();
        image = new IIOImage(decoded, null, null);
      }
      checkRaster(formatName, raster, width, height);
      if (!ImageSource.isSupported(image)) {
        throw new UnsupportedFormatException(
            formatName + " with " + raster.getNumBands() + " bands is not supported");
      }
      ImageSource source = new ImageSource(image, new ImageWriteParam(null), true);
      source.getWarnings().forEach(warnings);
      return toPage(source);
    } catch (RuntimeException e) {
      throw wrapReaderFailure(formatName, e);
    } finally {
      reader.dispose();
    }
  }

  /** Converts the unchecked exception that a reader throws on invalid data. */
  static IOException wrapReaderFailure(String formatName, RuntimeException cause) {
    return new IOException(
        "the " + formatName + " data is corrupt or unsupported (" + cause + ")", cause);
  }

  /** Returns the JDK's reader of a format, or else the first reader from the class path. */
  static ImageReader createReader(Format format, boolean fromJdk) {
    return selectPlugin(ImageIO.getImageReadersByFormatName(format.name()), fromJdk);
  }

  static ImageWriter createJdkWriter(Format format) {
    return selectPlugin(ImageIO.getImageWritersByFormatName(format.name()), true);
  }

  private static <T> T selectPlugin(Iterator<T> plugins, boolean fromJdk) {
    T plugin = plugins.next();
    while (plugin.getClass().getModule().equals(ImageIO.class.getModule()) != fromJdk) {
      plugin = plugins.next();
    }
    return plugin;
  }

  // A reader's default type may convert to sRGB or to 8 bits. Its raw type keeps the samples, but
  // may omit a transparency key or have an encoding such as YCbCr.
  private static ImageReadParam createReadParam(ImageReader reader, int index) throws IOException {
    ImageReadParam param = reader.getDefaultReadParam();
    ImageTypeSpecifier raw = reader.getRawImageType(index);
    if (raw == null) {
      return param;
    }
    ColorModel model = raw.getColorModel();
    int space = model.getColorSpace().getType();
    boolean supported =
        space == ColorSpace.TYPE_RGB
            || space == ColorSpace.TYPE_GRAY
            || space == ColorSpace.TYPE_CMYK;
    for (Iterator<ImageTypeSpecifier> types = reader.getImageTypes(index); types.hasNext(); ) {
      ImageTypeSpecifier type = types.next();
      if (!supported || (type.getColorModel().hasAlpha() && !model.hasAlpha())) {
        break;
      } else if (type.equals(raw)) {
        param.setDestinationType(type);
        break;
      }
    }
    return param;
  }

  private static void checkRaster(String formatName, Raster raster, int width, int height)
      throws IOException {
    if (raster.getWidth() != width || raster.getHeight() != height) {
      throw new CorruptDataException(
          "the %s image must have its header's size %sx%s, got %sx%s"
              .formatted(formatName, width, height, raster.getWidth(), raster.getHeight()));
    }
    if (raster.getTransferType() == DataBuffer.TYPE_SHORT
        || raster.getSampleModel().getSampleSize(0) > 16) {
      throw new UnsupportedFormatException(
          formatName + " with signed, 32-bit or floating-point samples is not supported");
    }
  }

  // ImageIO represents gray of under 8 bits as a palette.
  private static Page toPage(ImageSource source) {
    return IndexedPages.convertRampToGray(
        new Page(source, source.getPalette(), source.withProfile(Metadata.NONE)));
  }
}
