package org.spdi.codec;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.awt.image.BufferedImage;
import java.io.File;
import java.io.IOException;
import java.util.Locale;
import java.util.zip.CRC32C;
import javax.imageio.ImageIO;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.spdi.codec.picture.Picture;
import org.spdi.codec.picture.SampleLayout;
import org.spdi.codec.picture.Tune;
import org.spdi.metrics.ImageRows;
import org.spdi.metrics.Psnr;
import org.spdi.metrics.Ssimulacra2;

/**
 * Pins the encoder's output for each mode, tune and effort. A change that is meant to alter bytes
 * replaces rows of {@code baselines.csv} with those in the failure messages, so that its effect on
 * size and quality is reviewed.
 */
class BaselineTest {
  private static final double SCORE_TOLERANCE = 0.02;

  @ParameterizedTest
  @CsvFileSource(resources = "/baselines.csv", numLinesToSkip = 1)
  void encoderOutputMatchesBaseline(
      String image,
      int side,
      Mode mode,
      Tune tune,
      int effort,
      float quality,
      long maxBytes,
      int expectedBytes,
      double expectedPsnr,
      double expectedScore,
      String expectedChecksum)
      throws IOException {
    Picture source = loadCrop(image, side);
    EncodeOptions options =
        new EncodeOptions()
            .mode(mode)
            .tune(tune)
            .effort(effort)
            .quality(quality)
            .maxBytes(maxBytes);
    byte[] file = SpdiEncoder.encode(source, options).toByteArray();
    Picture decoded = SpdiDecoder.open(file).decode();
    double psnr = Math.min(99, Psnr.compute(toRows(source), toRows(decoded)).decibels());
    double score = Ssimulacra2.compute(toRows(source), toRows(decoded));
    CRC32C checksum = new CRC32C();
    checksum.update(file, 0, file.length - Integer.BYTES);
    String actualChecksum = Long.toHexString(checksum.getValue());
    String row =
        String.format(
            Locale.ROOT,
            "actual row: %s,%d,%s,%s,%d,%s,%d,%d,%.2f,%.2f,%s ",
            image,
            side,
            mode,
            tune,
            effort,
            quality,
            maxBytes,
            file.length,
            psnr,
            score,
            actualChecksum);
    assertTrue(file.length <= expectedBytes, "the file grew; " + row);
    assertTrue(psnr >= expectedPsnr - SCORE_TOLERANCE, "PSNR fell; " + row);
    assertTrue(score >= expectedScore - SCORE_TOLERANCE, "SSIMULACRA 2 fell; " + row);
    assertEquals(expectedChecksum, actualChecksum, row);
  }

  /** Loads a sample's center. The suffix "+text" adds glyph-like graphics, "+alpha" a ramp. */
  private static Picture loadCrop(String image, int side) throws IOException {
    BufferedImage photograph =
        ImageIO.read(new File("../samples/" + image.replaceFirst("\\+.*", "") + ".png"));
    boolean alpha = image.endsWith("+alpha");
    Picture crop = new Picture(new SampleLayout(side, side, SampleLayout.Colours.RGB, 8, alpha));
    int left = (photograph.getWidth() - side) / 2;
    int top = (photograph.getHeight() - side) / 2;
    for (int y = 0; y < side; y++) {
      for (int x = 0; x < side; x++) {
        boolean graphics = image.endsWith("+text") && y >= side / 2;
        boolean glyph = y % 12 < 8 && (x % 7 == 0 || (x / 7 * 5 + y) % 4 == 0);
        for (int plane = 0; plane < 3; plane++) {
          int sample = photograph.getRaster().getSample(left + x, top + y, plane);
          crop.set(plane, x, y, graphics ? (glyph ? 20 : 250) : sample);
        }
        if (alpha) {
          crop.set(3, x, y, Math.max(0, Math.min(4 * (x - side / 4), 255)));
        }
      }
    }
    return crop;
  }

  private static ImageRows toRows(Picture picture) {
    SampleLayout layout = picture.layout();
    return new ImageRows(
        layout.width(),
        layout.height(),
        layout.planes(),
        8,
        (y, rows) -> picture.read(0, y, layout.width(), rows));
  }
}
