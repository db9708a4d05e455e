package org.spdi.codec;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.awt.image.BufferedImage;
import java.awt.image.Raster;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Random;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.spdi.codec.picture.Picture;
import org.spdi.codec.picture.SampleLayout;

/** Small details on a smooth background survive the default quality as they do in JPEG. */
class DetailPreservationTest {
  private static final int SIDE = 280;
  private static final int CELL_SIDE = 28;
  private static final double NOISE_SIGMA = 1.2;

  /** A detail is erased if less than this fraction of its contrast remains. */
  private static final double MIN_RETAINED_CONTRAST = 0.15;

  /** What the details add to each sample, by plane, row and column. */
  private final int[][][] details = new int[3][SIDE][SIDE];

  private final Random random = new Random(7);

  @ParameterizedTest
  @CsvSource({"8, 1, 1", "8, 1, 3", "140, -1, 2", "140, -1, 3", "240, -1, 3", "240, -1, 4"})
  void erasesAtMostFiveMorePointsThanJpeg(int background, int sign, int effort) throws IOException {
    addPoints(sign, sign, sign);
    BufferedImage source = createSource(background);
    int jpegCount = countErasedCells(roundTripJpeg(source), background);
    int spdiCount = countErasedCells(roundTripSpdi(source, effort), background);
    assertTrue(spdiCount <= jpegCount + 5, "SPDI erased " + spdiCount + ", JPEG " + jpegCount);
  }

  @Test
  void keepsMoreChromaPointsThanJpeg() throws IOException {
    // These differences leave luma unchanged.
    addPoints(1.4, -0.7, 0);
    BufferedImage source = createSource(128);
    int jpegCount = countErasedCells(roundTripJpeg(source), 128);
    int spdiCount = countErasedCells(roundTripSpdi(source, 3), 128);
    assertTrue(spdiCount <= jpegCount / 2, "SPDI erased " + spdiCount + ", JPEG " + jpegCount);
  }

  @ParameterizedTest
  @ValueSource(ints = {7, 10, 14})
  void faintTextHasNoMoreErrorThanInJpeg(int contrast) throws IOException {
    addGlyphs(-contrast);
    BufferedImage source = createSource(235);
    double jpegError = computeSquaredError(roundTripJpeg(source), 235);
    double spdiError = computeSquaredError(roundTripSpdi(source, 3), 235);
    assertTrue(spdiError <= jpegError, "SPDI's error is " + spdiError + ", JPEG's " + jpegError);
  }

  /** Puts one pixel in each of 100 cells, with a contrast from 16 to 79. */
  private void addPoints(double... planeScales) {
    for (int cell = 0; cell < 100; cell++) {
      int x = cell % 10 * CELL_SIDE + 6 + random.nextInt(12);
      int y = cell / 10 * CELL_SIDE + 6 + random.nextInt(12);
      for (int plane = 0; plane < 3; plane++) {
        details[plane][y][x] = (int) Math.round(planeScales[plane] * (16 + cell / 10 * 7));
      }
    }
  }

  /** Writes lines of random seven-segment glyphs. */
  private void addGlyphs(int contrast) {
    for (int top = 8; top + 9 < SIDE; top += 20) {
      for (int left = 6; left + 5 < SIDE; left += 8) {
        int segments = random.nextInt(128);
        for (int i = 0; i < 7 * 5; i++) {
          int segment = i / 5;
          int x = left + (segment < 3 ? i % 5 : segment % 2 * 4);
          int y = top + (segment < 3 ? 4 * segment : (segment - 3) / 2 * 4 + i % 5);
          for (int plane = 0; plane < 3 && (segments >> segment & 1) == 1; plane++) {
            details[plane][y][x] = contrast;
          }
        }
      }
    }
  }

  private BufferedImage createSource(int background) {
    BufferedImage image = new BufferedImage(SIDE, SIDE, BufferedImage.TYPE_INT_RGB);
    for (int i = 0; i < SIDE * SIDE; i++) {
      int noise = (int) Math.round(NOISE_SIGMA * random.nextGaussian());
      for (int plane = 0; plane < 3; plane++) {
        int sample = background + noise + details[plane][i / SIDE][i % SIDE];
        image.getRaster().setSample(i % SIDE, i / SIDE, plane, sample);
      }
    }
    return image;
  }

  private int countErasedCells(Picture decoded, int background) {
    double[] projections = new double[100];
    double[] energies = new double[100];
    for (int i = 0; i < 3 * SIDE * SIDE; i++) {
      int x = i / 3 % SIDE;
      int y = i / 3 / SIDE;
      int detail = details[i % 3][y][x];
      int cell = y / CELL_SIDE * 10 + x / CELL_SIDE;
      projections[cell] += detail * (decoded.get(i % 3, x, y) - background);
      energies[cell] += detail * detail;
    }
    int count = 0;
    for (int cell = 0; cell < 100; cell++) {
      count += projections[cell] < MIN_RETAINED_CONTRAST * energies[cell] ? 1 : 0;
    }
    return count;
  }

  /** Returns the squared error of the green plane against the picture without its noise. */
  private double computeSquaredError(Picture decoded, int background) {
    double sum = 0;
    for (int i = 0; i < SIDE * SIDE; i++) {
      int error = decoded.get(1, i % SIDE, i / SIDE) - background - details[1][i / SIDE][i % SIDE];
      sum += error * error;
    }
    return sum;
  }

  private static Picture roundTripJpeg(BufferedImage image) throws IOException {
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    ImageIO.write(image, "jpeg", file);
    return toPicture(ImageIO.read(new ByteArrayInputStream(file.toByteArray())).getRaster());
  }

  private static Picture roundTripSpdi(BufferedImage image, int effort) throws IOException {
    EncodeOptions options = new EncodeOptions().effort(effort);
    return SpdiDecoder.open(SpdiEncoder.encode(toPicture(image.getRaster()), options).toByteArray())
        .decode();
  }

  private static Picture toPicture(Raster raster) {
    Picture picture = new Picture(new SampleLayout(SIDE, SIDE, SampleLayout.Colours.RGB, 8, false));
    for (int i = 0; i < 3 * SIDE * SIDE; i++) {
      int x = i / 3 % SIDE;
      int y = i / 3 / SIDE;
      picture.set(i % 3, x, y, raster.getSample(x, y, i % 3));
    }
    return picture;
  }
}
