package org.spdi.conformance.hosts.programs;

import static java.awt.image.BufferedImage.TYPE_INT_ARGB;
import static javax.imageio.ImageWriteParam.MODE_EXPLICIT;

import java.awt.image.BufferedImage;
import java.awt.image.DataBufferByte;
import java.io.IOException;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import javax.imageio.ImageIO;
import org.spdi.codec.picture.Tune;
import org.spdi.imageio.SpdiImageReadParam;
import org.spdi.imageio.SpdiImageWriteParam;

/** Hashes the files that the plugin writes and the pixels that it decodes from them. */
public final class Fingerprint {
  private Fingerprint() {}

  /** Takes an image path, a width, a height and a thread count. */
  public static void main(String[] args) throws Exception {
    System.out.println(
        computeFingerprint(
            Path.of(args[0]),
            Integer.parseInt(args[1]),
            Integer.parseInt(args[2]),
            Integer.parseInt(args[3])));
  }

  /** Returns a line for each compression type, for a photograph that is repeated to fill a size. */
  public static String computeFingerprint(Path file, int width, int height, int threads)
      throws IOException, NoSuchAlgorithmException {
    BufferedImage photo = ImageIO.read(file.toFile());
    BufferedImage image = RoundTrip.createNoisyGradient(width, height, TYPE_INT_ARGB);
    for (int y = 0; y < height; y++) {
      for (int x = 0; x < width; x++) {
        int color = photo.getRGB((x + 150) % photo.getWidth(), (y + 90) % photo.getHeight());
        image.setRGB(x, y, color & (image.getRGB(x, y) | 0xffffff));
      }
    }
    List<String> lines = new ArrayList<>();
    SpdiImageReadParam readParam = new SpdiImageReadParam();
    readParam.setThreads(threads);
    for (String type : new SpdiImageWriteParam().getCompressionTypes()) {
      SpdiImageWriteParam writeParam = new SpdiImageWriteParam();
      writeParam.setCompressionMode(MODE_EXPLICIT);
      writeParam.setCompressionType(type);
      writeParam.setCompressionQuality(type.equals("Atoms") ? 0.2f : 0.75f);
      writeParam.setTune(type.equals("Transform") ? Tune.PSNR : Tune.VISUAL);
      writeParam.setThreads(threads);
      byte[] bytes = InMemoryImageIo.writeImage(image, writeParam);
      byte[] pixels =
          ((DataBufferByte) InMemoryImageIo.readImage(bytes, readParam).getRaster().getDataBuffer())
              .getData();
      lines.add(type + " " + bytes.length + " " + computeHash(bytes) + " " + computeHash(pixels));
    }
    return String.join(System.lineSeparator(), lines);
  }

  private static String computeHash(byte[] bytes) throws NoSuchAlgorithmException {
    return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(bytes), 0, 8);
  }
}
