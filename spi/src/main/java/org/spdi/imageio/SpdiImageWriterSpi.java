package org.spdi.imageio;

import com.twelvemonkeys.imageio.spi.ImageWriterSpiBase;
import java.util.Locale;
import javax.imageio.ImageTypeSpecifier;
import javax.imageio.ImageWriter;
import org.jspecify.annotations.Nullable;
import org.spdi.imageio.raster.ColorModels;

/** Provides {@link SpdiImageWriter} to ImageIO. */
public final class SpdiImageWriterSpi extends ImageWriterSpiBase {
  /** Creates the provider. The service loader calls this constructor. */
  public SpdiImageWriterSpi() {
    super(new SpdiProviderInfo());
  }

  /** Returns true unless the type has more bands than four color components and alpha. */
  @Override
  public boolean canEncodeImage(ImageTypeSpecifier type) {
    if (type == null) {
      throw new IllegalArgumentException("type must not be null");
    }
    return ColorModels.isEncodable(type.getColorModel(), type.getSampleModel());
  }

  @Override
  public ImageWriter createWriterInstance(@Nullable Object extension) {
    return SpdiImageWriter.createWriter(this);
  }

  @Override
  public String getDescription(@Nullable Locale locale) {
    return SpdiProviderInfo.DESCRIPTION;
  }
}
