package org.spdi.conformance.hosts.programs;

import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import javax.imageio.ImageWriter;
import javax.imageio.metadata.IIOMetadata;

/** Finds the plugin in every way that ImageIO offers. */
public final class PluginLookups {
  private PluginLookups() {}

  /** Prints the readers and writers found, their module and the metadata format's name. */
  public static void main(String[] args) throws IOException {
    ImageWriter writer = ImageIO.getImageWritersByFormatName("spdi").next();
    ImageReader reader = ImageIO.getImageReader(writer);
    Set<String> found = new TreeSet<>();
    for (Object plugin :
        List.of(
            reader,
            ImageIO.getImageWriter(reader),
            ImageIO.getImageReadersByFormatName("SPDI").next(),
            ImageIO.getImageWritersByFormatName("SPDI").next(),
            ImageIO.getImageReadersBySuffix("spdi").next(),
            ImageIO.getImageWritersBySuffix("SPDI").next(),
            ImageIO.getImageReadersByMIMEType("image/x-spdi").next(),
            ImageIO.getImageWritersByMIMEType("image/x-spdi").next())) {
      found.add(plugin.getClass().getSimpleName());
    }
    IIOMetadata metadata = writer.getDefaultImageMetadata(null, null);
    String format =
        metadata.getMetadataFormat(metadata.getNativeMetadataFormatName()).getRootName();
    int width = RoundTrip.roundTripImage("spdi").getWidth();
    System.out.println(
        found + " " + format + " " + width + " " + reader.getClass().getModule().getName());
  }
}
