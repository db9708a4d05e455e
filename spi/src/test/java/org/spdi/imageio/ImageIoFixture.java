package org.spdi.imageio;

import static javax.imageio.ImageWriteParam.MODE_EXPLICIT;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.awt.image.BufferedImage;
import java.awt.image.RenderedImage;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import javax.imageio.ImageWriteParam;
import javax.imageio.ImageWriter;
import javax.imageio.metadata.IIOMetadata;
import javax.imageio.stream.ImageInputStream;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageInputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;
import org.spdi.codec.Metadata;

/** Writes and reads through ImageIO, as an application does. */
final class ImageIoFixture {
  private ImageIoFixture() {}

  static ImageWriter createWriter() {
    return ImageIO.getImageWritersByFormatName("spdi").next();
  }

  static ImageReader createReader(byte[] file) {
    ImageReader reader = ImageIO.getImageReadersByFormatName("spdi").next();
    reader.setInput(createInputStream(file));
    return reader;
  }

  static ImageInputStream createInputStream(byte[] file) {
    return new MemoryCacheImageInputStream(new ByteArrayInputStream(file));
  }

  static SpdiImageWriteParam createWriteParam(String compressionType) {
    SpdiImageWriteParam param = new SpdiImageWriteParam();
    param.setCompressionMode(MODE_EXPLICIT);
    param.setCompressionType(compressionType);
    return param;
  }

  static SpdiImageWriteParam createLosslessParam() {
    return createWriteParam("Lossless");
  }

  static SpdiImageWriteParam createLossyParam(float quality) {
    SpdiImageWriteParam param = createWriteParam("Transform");
    param.setCompressionQuality(quality);
    param.setEffort(1);
    return param;
  }

  static byte[] writeImage(RenderedImage image, ImageWriteParam param) throws IOException {
    return writeImage(createWriter(), new IIOImage(image, null, null), param);
  }

  static byte[] writeImage(RenderedImage image, IIOMetadata metadata, ImageWriteParam param)
      throws IOException {
    return writeImage(createWriter(), new IIOImage(image, null, metadata), param);
  }

  static byte[] writeImage(ImageWriter writer, IIOImage image, ImageWriteParam param)
      throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ImageOutputStream out = new MemoryCacheImageOutputStream(bytes)) {
      writer.setOutput(out);
      writer.write(null, image, param);
    }
    return bytes.toByteArray();
  }

  static List<String> collectWriteWarnings(IIOImage image, ImageWriteParam param)
      throws IOException {
    List<String> warnings = new ArrayList<>();
    ImageWriter writer = createWriter();
    writer.addIIOWriteWarningListener((source, index, warning) -> warnings.add(warning));
    writeImage(writer, image, param);
    return warnings;
  }

  static List<String> collectReadWarnings(ImageReader reader) {
    List<String> warnings = new ArrayList<>();
    reader.addIIOReadWarningListener((source, warning) -> warnings.add(warning));
    return warnings;
  }

  static BufferedImage readImage(byte[] file) throws IOException {
    return ImageIO.read(createInputStream(file));
  }

  static BufferedImage roundTrip(RenderedImage image, ImageWriteParam param) throws IOException {
    return readImage(writeImage(image, param));
  }

  static Metadata readContents(byte[] file) throws IOException {
    return ((SpdiImageMetadata) createReader(file).getImageMetadata(0)).getContents();
  }

  static void assertMessageContains(Throwable exception, String fragment) {
    assertTrue(exception.getMessage().contains(fragment), exception.getMessage());
  }
}
