package org.spdi.benchmarks;

import static javax.imageio.ImageWriteParam.MODE_EXPLICIT;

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
import javax.imageio.stream.ImageInputStream;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageInputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;
import org.spdi.codec.EncodeOptions;
import org.spdi.imageio.SpdiImageReadParam;
import org.spdi.imageio.SpdiImageWriteParam;

/** Writes and reads through ImageIO, in memory. The parameters default to one thread. */
final class ImageIoCalls {
  private ImageIoCalls() {}

  static SpdiImageWriteParam createWriteParam(String compressionType, int effort) {
    SpdiImageWriteParam param = new SpdiImageWriteParam();
    param.setCompressionMode(MODE_EXPLICIT);
    param.setCompressionType(compressionType);
    param.setEffort(effort);
    param.setThreads(1);
    return param;
  }

  static SpdiImageWriteParam createWriteParam() {
    return createWriteParam("Auto", EncodeOptions.DEFAULT_EFFORT);
  }

  static SpdiImageReadParam createReadParam() {
    SpdiImageReadParam param = new SpdiImageReadParam();
    param.setThreads(1);
    return param;
  }

  static byte[] writeImage(BufferedImage image, ImageWriteParam param) throws IOException {
    return writeImage(ImageIO.getImageWritersByFormatName("spdi").next(), image, param);
  }

  static byte[] writeImage(ImageWriter writer, BufferedImage image, ImageWriteParam param)
      throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ImageOutputStream out = new MemoryCacheImageOutputStream(bytes)) {
      writer.setOutput(out);
      writer.write(null, new IIOImage(image, null, null), param);
    }
    return bytes.toByteArray();
  }

  /** Reads any format with a registered plugin: the JDK's formats, WebP and SPDI. */
  static BufferedImage readImage(byte[] file, ImageReadParam param) throws IOException {
    try (ImageInputStream in = new MemoryCacheImageInputStream(new ByteArrayInputStream(file))) {
      ImageReader reader = ImageIO.getImageReaders(in).next();
      reader.setInput(in);
      return reader.read(0, param);
    }
  }

  static BufferedImage readImage(byte[] file) throws IOException {
    return readImage(file, createReadParam());
  }

  static byte[] writeJpeg(BufferedImage image) throws IOException {
    ImageWriter writer = ImageIO.getImageWritersByFormatName("jpeg").next();
    return writeImage(writer, image, writer.getDefaultWriteParam());
  }
}
