package org.spdi.imageio;

import static java.awt.image.BufferedImage.TYPE_4BYTE_ABGR;
import static java.awt.image.BufferedImage.TYPE_BYTE_GRAY;
import static java.awt.image.BufferedImage.TYPE_BYTE_INDEXED;
import static java.awt.image.BufferedImage.TYPE_INT_RGB;
import static org.spdi.imageio.AwtTestImages.createImage;

import com.twelvemonkeys.imageio.util.ImageWriterAbstractTest;
import java.awt.image.RenderedImage;
import java.util.List;
import java.util.stream.IntStream;
import javax.imageio.spi.ImageWriterSpi;

/** TwelveMonkeys' suite for writers. */
class SpdiImageWriterTest extends ImageWriterAbstractTest<SpdiImageWriter> {
  @Override
  protected ImageWriterSpi createProvider() {
    return new SpdiImageWriterSpi();
  }

  @Override
  protected List<? extends RenderedImage> getTestData() {
    return IntStream.of(TYPE_INT_RGB, TYPE_4BYTE_ABGR, TYPE_BYTE_GRAY, TYPE_BYTE_INDEXED)
        .mapToObj(type -> createImage(48, 40, type))
        .toList();
  }
}
