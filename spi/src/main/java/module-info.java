/** The ImageIO reader and writer for SPDI. */
@SuppressWarnings("module") // The target of the qualified exports is compiled later.
module org.spdi.imageio {
  requires transitive java.desktop;
  requires transitive org.spdi.codec;
  // Compile time only: the jar contains a relocated copy of the classes that it uses.
  requires static com.twelvemonkeys.imageio.core;
  requires static org.jspecify;

  exports org.spdi.imageio;
  exports org.spdi.imageio.metadata to
      org.spdi.convert;
  exports org.spdi.imageio.raster to
      org.spdi.convert;

  provides javax.imageio.spi.ImageReaderSpi with
      org.spdi.imageio.SpdiImageReaderSpi;
  provides javax.imageio.spi.ImageWriterSpi with
      org.spdi.imageio.SpdiImageWriterSpi;
}
