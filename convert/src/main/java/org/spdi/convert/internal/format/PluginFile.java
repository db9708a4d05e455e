package org.spdi.convert.internal.format;

import com.twelvemonkeys.imageio.stream.ByteArrayImageInputStream;
import java.io.IOException;
import java.util.Iterator;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import javax.imageio.spi.ImageReaderSpi;
import org.jspecify.annotations.Nullable;
import org.spdi.codec.picture.CorruptDataException;
import org.spdi.convert.internal.page.Page;

/** Reads any further format for which an ImageIO reader is on the class path. */
final class PluginFile {
  private PluginFile() {}

  static boolean hasReaderForSuffix(String suffix) {
    return !suffix.isEmpty() && ImageIO.getImageReadersBySuffix(suffix).hasNext();
  }

  /** Returns the file's images as pages, or null if no reader recognizes its content. */
  static @Nullable Document openDocument(byte[] file) throws IOException {
    Iterator<ImageReader> readers = ImageIO.getImageReaders(new ByteArrayImageInputStream(file));
    if (!readers.hasNext()) {
      return null;
    }
    ImageReader reader = readers.next();
    ImageReaderSpi provider = reader.getOriginatingProvider();
    String formatName = reader.getFormatName();
    int imageCount;
    try {
      reader.setInput(new ByteArrayImageInputStream(file), false, true);
      imageCount = reader.getNumImages(true);
    } catch (RuntimeException e) {
      throw ImageIoBridge.wrapReaderFailure(formatName, e);
    } finally {
      reader.dispose();
    }
    if (imageCount < 1) {
      throw new CorruptDataException("the " + formatName + " file has no image");
    }
    LossReport report = new LossReport();
    report.addDropped("any " + formatName + " metadata other than the color space");
    return new Document(
        imageCount, false, report, index -> decodePage(provider, file, index, report));
  }

  private static Page decodePage(ImageReaderSpi provider, byte[] file, int index, LossReport report)
      throws IOException {
    return ImageIoBridge.decodeImage(
        provider.createReaderInstance(), file, index, false, report::addWarning);
  }
}
