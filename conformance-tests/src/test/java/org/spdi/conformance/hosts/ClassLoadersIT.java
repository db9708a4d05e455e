package org.spdi.conformance.hosts;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.imageio.IIOException;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import javax.imageio.ImageWriter;
import javax.imageio.spi.ImageReaderSpi;
import javax.imageio.spi.ImageWriterSpi;
import javax.imageio.stream.MemoryCacheImageInputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.spdi.codec.Dictionary;
import org.spdi.codec.picture.Tune;
import org.spdi.dictionaries.BundledParts;
import org.spdi.imageio.SpdiImageReadParam;
import org.spdi.imageio.SpdiImageReaderSpi;
import org.spdi.imageio.SpdiImageWriteParam;
import org.spdi.imageio.SpdiImageWriterSpi;

/** This class loader's parameters, given to another class loader's copy of the plugin. */
class ClassLoadersIT {
  private static URLClassLoader otherLoader;

  @BeforeAll
  static void createLoader() throws IOException {
    List<URL> urls = new ArrayList<>();
    for (Path jar : ClassPaths.listPluginJars()) {
      urls.add(jar.toUri().toURL());
    }
    ClassLoader withoutPlugin =
        new ClassLoader(ClassLoadersIT.class.getClassLoader()) {
          @Override
          protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            if (name.startsWith("org.spdi.")) {
              throw new ClassNotFoundException(name);
            }
            return super.loadClass(name, resolve);
          }
        };
    otherLoader = new URLClassLoader(urls.toArray(URL[]::new), withoutPlugin);
  }

  @AfterAll
  static void closeLoader() throws IOException {
    otherLoader.close();
  }

  private static Object createForeignInstance(Class<?> type) throws ReflectiveOperationException {
    return otherLoader.loadClass(type.getName()).getConstructor().newInstance();
  }

  private static byte[] writePhoto(ImageWriterSpi provider, SpdiImageWriteParam param)
      throws IOException {
    BufferedImage image = ImageIO.read(JvmLauncher.PHOTO.toFile()).getSubimage(0, 0, 200, 150);
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    ImageWriter writer = provider.createWriterInstance();
    writer.setOutput(new MemoryCacheImageOutputStream(bytes));
    writer.write(null, new IIOImage(image, null, null), param);
    return bytes.toByteArray();
  }

  @Test
  void writerAppliesEverySetting() throws Exception {
    SpdiImageWriteParam param = new SpdiImageWriteParam();
    param.setMaxBytes(1000);
    param.setEffort(1);
    param.setTune(Tune.PSNR);
    param.setDictionary(Dictionary.of(BundledParts.read("transform", 1), null));
    assertArrayEquals(
        writePhoto(new SpdiImageWriterSpi(), param),
        writePhoto((ImageWriterSpi) createForeignInstance(SpdiImageWriterSpi.class), param));
  }

  @Test
  void readerAppliesMaxPixels() throws Exception {
    byte[] file = writePhoto(new SpdiImageWriterSpi(), new SpdiImageWriteParam());
    ImageReader reader =
        ((ImageReaderSpi) createForeignInstance(SpdiImageReaderSpi.class)).createReaderInstance();
    reader.setInput(new MemoryCacheImageInputStream(new ByteArrayInputStream(file)));
    SpdiImageReadParam param = new SpdiImageReadParam();
    param.setMaxPixels(123);
    String message = assertThrows(IIOException.class, () -> reader.read(0, param)).getMessage();
    assertTrue(message.contains("123"), message);
  }
}
