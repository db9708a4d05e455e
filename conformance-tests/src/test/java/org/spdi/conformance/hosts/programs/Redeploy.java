package org.spdi.conformance.hosts.programs;

import static java.awt.image.BufferedImage.TYPE_INT_ARGB;
import static javax.imageio.ImageWriteParam.MODE_DEFAULT;
import static javax.imageio.ImageWriteParam.MODE_EXPLICIT;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import javax.imageio.ImageWriteParam;
import javax.imageio.ImageWriter;
import javax.imageio.metadata.IIOMetadata;
import javax.imageio.spi.IIORegistry;
import javax.imageio.stream.MemoryCacheImageInputStream;

/** A container that loads the plugin after ImageIO has started, uses it, and undeploys it. */
public final class Redeploy {
  private Redeploy() {}

  /** Takes the plugin's jars, and prints whether their loader was collected. */
  public static void main(String[] jars) throws Exception {
    RoundTrip.main(new String[] {"png", "spdi"});
    WeakReference<ClassLoader> loader = deployAndUndeploy(jars);
    for (int i = 0; i < 50 && loader.get() != null; i++) {
      System.gc();
      Thread.sleep(20);
    }
    System.out.println(loader.get() == null ? "collected" : "still reachable");
  }

  private static void roundTripEveryType() throws IOException {
    ImageWriteParam param =
        ImageIO.getImageWritersByFormatName("spdi").next().getDefaultWriteParam();
    param.setCompressionMode(MODE_EXPLICIT);
    param.setProgressiveMode(MODE_DEFAULT);
    for (String type : param.getCompressionTypes()) {
      param.setCompressionType(type);
      ImageReader reader = ImageIO.getImageReadersByFormatName("spdi").next();
      byte[] file =
          InMemoryImageIo.writeImage(RoundTrip.createNoisyGradient(24, 16, TYPE_INT_ARGB), param);
      reader.setInput(new MemoryCacheImageInputStream(new ByteArrayInputStream(file)));
      IIOMetadata metadata = reader.readAll(0, null).getMetadata();
      for (String format : metadata.getMetadataFormatNames()) {
        metadata.mergeTree(format, metadata.getAsTree(format));
      }
    }
  }

  private static WeakReference<ClassLoader> deployAndUndeploy(String[] jars) throws IOException {
    URL[] urls = new URL[jars.length];
    for (int i = 0; i < jars.length; i++) {
      urls[i] = Path.of(jars[i]).toUri().toURL();
    }
    Thread thread = Thread.currentThread();
    ClassLoader container = thread.getContextClassLoader();
    try (URLClassLoader loader = new URLClassLoader(urls, container)) {
      thread.setContextClassLoader(loader);
      ImageIO.scanForPlugins();
      RoundTrip.main(new String[] {"spdi"});
      roundTripEveryType();
      ImageReader reader = ImageIO.getImageReadersByFormatName("spdi").next();
      ImageWriter writer = ImageIO.getImageWritersByFormatName("spdi").next();
      IIORegistry registry = IIORegistry.getDefaultInstance();
      registry.deregisterServiceProvider(reader.getOriginatingProvider());
      registry.deregisterServiceProvider(writer.getOriginatingProvider());
      return new WeakReference<>(loader);
    } finally {
      thread.setContextClassLoader(container);
    }
  }
}
