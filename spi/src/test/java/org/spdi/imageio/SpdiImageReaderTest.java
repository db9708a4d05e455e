package org.spdi.imageio;

import static java.awt.image.BufferedImage.TYPE_3BYTE_BGR;
import static java.awt.image.BufferedImage.TYPE_BYTE_INDEXED;
import static java.awt.image.BufferedImage.TYPE_INT_ARGB;
import static java.awt.image.BufferedImage.TYPE_USHORT_GRAY;
import static javax.imageio.ImageWriteParam.MODE_DEFAULT;
import static org.spdi.imageio.AwtTestImages.createImage;
import static org.spdi.imageio.ImageIoFixture.createLosslessParam;
import static org.spdi.imageio.ImageIoFixture.createLossyParam;
import static org.spdi.imageio.ImageIoFixture.writeImage;

import com.twelvemonkeys.imageio.util.ImageReaderAbstractTest;
import java.awt.Dimension;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.imageio.ImageWriteParam;
import javax.imageio.spi.ImageReaderSpi;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;

/** TwelveMonkeys' suite for readers. */
class SpdiImageReaderTest extends ImageReaderAbstractTest<SpdiImageReader> {
  private static final List<TestData> FILES = new ArrayList<>();

  @BeforeAll
  static void writeFiles(@TempDir Path directory) throws IOException {
    addTestFile(directory, createImage(100, 80, TYPE_3BYTE_BGR), null);
    addTestFile(directory, createImage(64, 70, TYPE_INT_ARGB), createLosslessParam());
    addTestFile(directory, createImage(33, 21, TYPE_BYTE_INDEXED), createLosslessParam());
    ImageWriteParam progressive = createLossyParam(0.75f);
    progressive.setProgressiveMode(MODE_DEFAULT);
    addTestFile(directory, createImage(40, 40, TYPE_USHORT_GRAY), progressive);
  }

  private static void addTestFile(Path directory, BufferedImage image, ImageWriteParam param)
      throws IOException {
    Path file = Files.write(directory.resolve(FILES.size() + ".spdi"), writeImage(image, param));
    FILES.add(
        new TestData(file.toUri().toURL(), new Dimension(image.getWidth(), image.getHeight())));
  }

  @Override
  protected ImageReaderSpi createProvider() {
    return new SpdiImageReaderSpi();
  }

  @Override
  protected List<TestData> getTestData() {
    return FILES;
  }

  @Override
  protected List<String> getFormatNames() {
    return List.of("spdi", "SPDI");
  }

  @Override
  protected List<String> getSuffixes() {
    return List.of("spdi");
  }

  @Override
  protected List<String> getMIMETypes() {
    return List.of("image/x-spdi");
  }
}
