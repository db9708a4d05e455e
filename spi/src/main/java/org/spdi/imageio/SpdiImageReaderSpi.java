package org.spdi.imageio;

import com.twelvemonkeys.imageio.spi.ImageReaderSpiBase;
import java.io.IOException;
import java.util.Locale;
import javax.imageio.ImageReader;
import javax.imageio.stream.ImageInputStream;
import org.jspecify.annotations.Nullable;

/** Provides {@link SpdiImageReader} to ImageIO. */
public final class SpdiImageReaderSpi extends ImageReaderSpiBase {
  // ImageIO probes every image in the JVM with this provider, so it must not load the codec.
  private static final int SIGNATURE = 0x9d53;

  /** Creates the provider. The service loader calls this constructor. */
  public SpdiImageReaderSpi() {
    super(new SpdiProviderInfo());
  }

  @Override
  public boolean canDecodeInput(@Nullable Object source) throws IOException {
    if (!(source instanceof ImageInputStream stream)) {
      return false;
    }
    stream.mark();
    try {
      return (stream.read() << 8 | stream.read()) == SIGNATURE;
    } finally {
      stream.reset();
    }
  }

  @Override
  public ImageReader createReaderInstance(@Nullable Object extension) {
    return SpdiImageReader.createReader(this);
  }

  @Override
  public String getDescription(@Nullable Locale locale) {
    return SpdiProviderInfo.DESCRIPTION;
  }
}
