package org.spdi.conformance.hosts.programs;

import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageReadParam;
import javax.imageio.ImageReader;
import javax.imageio.ImageWriteParam;
import javax.imageio.ImageWriter;
import javax.imageio.stream.MemoryCacheImageInputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;

/** Writes and reads SPDI in memory, without referencing a class of the plugin. */
final class InMemoryImageIo {
  private InMemoryImageIo() {}

  static byte[] writeImage(BufferedImage image, ImageWriteParam param) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    ImageWriter writer = ImageIO.getImageWritersByFormatName("spdi").next();
    writer.setOutput(new MemoryCacheImageOutputStream(bytes));
    writer.write(null, new IIOImage(image, null, null), param);
    return bytes.toByteArray();
  }

  static BufferedImage readImage(byte[] file, ImageReadParam param) throws IOException {
    ImageReader reader = ImageIO.getImageReadersByFormatName("spdi").next();
    reader.setInput(new MemoryCacheImageInputStream(new ByteArrayInputStream(file)));
    return reader.read(0, param);
  }
}
