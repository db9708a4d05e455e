package org.spdi.conformance.fuzz;

import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Iterator;
import javax.imageio.ImageReader;
import javax.imageio.ImageTypeSpecifier;
import javax.imageio.metadata.IIOMetadata;
import javax.imageio.stream.MemoryCacheImageInputStream;
import org.spdi.imageio.SpdiImageReadParam;
import org.spdi.imageio.SpdiImageReaderSpi;

/** Calls the ImageIO reader's methods as an application would, and uses their results. */
final class PluginExerciser {
  static final int MAX_PIXELS = 1 << 15;

  private PluginExerciser() {}

  /** Returns whether the first image was read. {@code typeIndex} selects the destination type. */
  static boolean readImage(byte[] file, boolean allowPartial, int typeIndex) {
    ImageReader reader = new SpdiImageReaderSpi().createReaderInstance(null);
    reader.setInput(new MemoryCacheImageInputStream(new ByteArrayInputStream(file)));
    SpdiImageReadParam param = new SpdiImageReadParam();
    param.setThreads(1);
    param.setMaxPixels(MAX_PIXELS);
    param.setAllowPartial(allowPartial);
    try {
      Iterator<ImageTypeSpecifier> types = reader.getImageTypes(0);
      for (int i = 0; i < typeIndex && types.hasNext(); i++) {
        param.setDestinationType(types.next());
      }
      convertLastRow(reader.read(0, param));
      IIOMetadata metadata = reader.getImageMetadata(0);
      for (String format : metadata.getMetadataFormatNames()) {
        metadata.getAsTree(format);
      }
      if (reader.hasThumbnails(0)) {
        convertLastRow(reader.readThumbnail(0, 0));
      }
      reader.getTileWidth(0);
      reader.getNumImages(true);
      return true;
    } catch (IOException rejected) {
      return false;
    }
  }

  private static void convertLastRow(BufferedImage image) {
    image.getRGB(0, image.getHeight() - 1, image.getWidth(), 1, null, 0, image.getWidth());
  }
}
