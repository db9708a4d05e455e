package org.spdi.codec.internal.jpeg;

import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Random;
import java.util.function.Consumer;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageWriteParam;
import javax.imageio.ImageWriter;
import javax.imageio.stream.MemoryCacheImageOutputStream;
import org.spdi.codec.internal.jpeg.model.JpegModel;
import org.spdi.codec.internal.jpeg.search.JpegLayerEncoder;
import org.spdi.codec.internal.task.TaskContext;
import org.spdi.codec.internal.task.Workers;
import org.spdi.codec.picture.Region;
import org.spdi.codec.work.Progress;

/** Builds and edits JPEG files, and runs the layer on them. */
final class JpegTestSupport {
  private JpegTestSupport() {}

  static byte[] createFixture(Consumer<JpegFixture> configuration) {
    JpegFixture fixture = new JpegFixture();
    configuration.accept(fixture);
    return fixture.toBytes();
  }

  /** Returns a 4:2:0 file of waves and noise from the JDK's copy of libjpeg. */
  static byte[] createPhoto(int width, int height, float quality, boolean isProgressive)
      throws IOException {
    BufferedImage image = new BufferedImage(width, height, BufferedImage.TYPE_3BYTE_BGR);
    Random random = new Random(2);
    for (int y = 0; y < height; y++) {
      for (int x = 0; x < width; x++) {
        for (int c = 0; c < 3; c++) {
          double wave = StrictMath.sin(x * y / (900.0 + 200 * c) + c);
          image.getRaster().setSample(x, y, c, 110 + 110 * wave + random.nextInt(30));
        }
      }
    }
    ImageWriter writer = ImageIO.getImageWritersByFormatName("jpeg").next();
    ImageWriteParam parameters = writer.getDefaultWriteParam();
    parameters.setCompressionMode(ImageWriteParam.MODE_EXPLICIT);
    parameters.setCompressionQuality(quality);
    parameters.setProgressiveMode(
        isProgressive ? ImageWriteParam.MODE_DEFAULT : ImageWriteParam.MODE_DISABLED);
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (MemoryCacheImageOutputStream out = new MemoryCacheImageOutputStream(bytes)) {
      writer.setOutput(out);
      writer.write(null, new IIOImage(image, null, null), parameters);
    }
    writer.dispose();
    return bytes.toByteArray();
  }

  static byte[] parseHex(String hex) {
    return HexFormat.of().parseHex(hex);
  }

  /** Returns the offset of the first occurrence of the bytes {@code hex}. */
  static int findBytes(byte[] file, String hex) {
    byte[] pattern = parseHex(hex);
    int offset = 0;
    while (!Arrays.equals(file, offset, offset + pattern.length, pattern, 0, pattern.length)) {
      offset++;
    }
    return offset;
  }

  static byte[] spliceBytes(byte[] file, int offset, int removedCount, byte[] inserted) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    out.write(file, 0, offset);
    out.writeBytes(inserted);
    out.write(file, offset + removedCount, file.length - offset - removedCount);
    return out.toByteArray();
  }

  static byte[] replaceBytes(byte[] file, String oldHex, String newHex) {
    return spliceBytes(file, findBytes(file, oldHex), oldHex.length() / 2, parseHex(newHex));
  }

  static JpegLayer encodeFile(byte[] file) throws IOException {
    return JpegLayerEncoder.encode(file, JpegModel.FAST, new TaskContext(1, Progress.NONE));
  }

  static byte[] restoreFile(JpegLayer layer) throws IOException {
    return layer.openDecoder(JpegLayerDecoder.MAX_FILE_LENGTH).restoreFile(Workers.SERIAL);
  }

  /** Returns the interleaved samples of a region; -1 marks a sample that was not written. */
  static int[] decodeRegion(JpegLayerDecoder decoder, Region region) throws IOException {
    int planeCount = decoder.readFrame(Workers.SERIAL).components().size();
    int[] samples = new int[(int) region.pixels() * planeCount];
    Arrays.fill(samples, -1);
    decoder.decodePixels(
        region,
        (x, y, count, firstPlane, rows) -> {
          int offset = ((y - region.y()) * region.width() + x - region.x()) * planeCount;
          for (int i = 0; i < count * planeCount; i++) {
            samples[offset + i] = rows[i % planeCount][i / planeCount];
          }
        },
        new Workers(2, Progress.NONE));
    return samples;
  }
}
