package org.spdi.imageio;

import com.twelvemonkeys.imageio.spi.ReaderWriterProviderInfo;

/** The format and class names of both providers. Class names are strings so that none is loaded. */
final class SpdiProviderInfo extends ReaderWriterProviderInfo {
  static final String DESCRIPTION = "Sparse dictionary image (SPDI)";
  static final String METADATA_FORMAT_CLASS = "org.spdi.imageio.SpdiImageMetadataFormat";

  SpdiProviderInfo() {
    super(
        SpdiProviderInfo.class,
        new String[] {"spdi", "SPDI"},
        new String[] {"spdi"},
        new String[] {"image/x-spdi"},
        "org.spdi.imageio.SpdiImageReader",
        new String[] {"org.spdi.imageio.SpdiImageReaderSpi"},
        "org.spdi.imageio.SpdiImageWriter",
        new String[] {"org.spdi.imageio.SpdiImageWriterSpi"},
        false,
        null,
        null,
        null,
        null,
        true,
        SpdiImageMetadata.NATIVE_FORMAT,
        METADATA_FORMAT_CLASS,
        null,
        null);
  }
}
