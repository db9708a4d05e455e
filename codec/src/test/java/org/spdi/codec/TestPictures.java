package org.spdi.codec;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.awt.image.Raster;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import javax.imageio.ImageIO;
import org.spdi.codec.internal.container.ContainerReader;
import org.spdi.codec.picture.ByteSource;
import org.spdi.codec.picture.Picture;
import org.spdi.codec.picture.SampleLayout;
import org.spdi.codec.picture.SampleLayout.Colours;
import org.spdi.metrics.Psnr;

/** Seeded test pictures, codec shortcuts and comparisons. */
final class TestPictures {
  private TestPictures() {}

  /** Collects a read's warnings. */
  static final class WarningCollector implements DecodeListener {
    final List<String> messages = new ArrayList<>();

    @Override
    public void warning(String message) {
      messages.add(message);
    }
  }

  static Picture createRgb(int width, int height) {
    return createWaves(new SampleLayout(width, height, Colours.RGB, 8, false));
  }

  /** Returns a crop of a sample photograph. */
  static Picture loadPhotograph(int width, int height) throws IOException {
    Raster raster = ImageIO.read(new File("../samples/coffee.png")).getRaster();
    Picture picture = new Picture(new SampleLayout(width, height, Colours.RGB, 8, false));
    for (int i = 0; i < 3 * width * height; i++) {
      int x = i / 3 % width;
      int y = i / 3 / width;
      picture.set(i % 3, x, y, raster.getSample(250 + x, 180 + y, i % 3));
    }
    return picture;
  }

  /** Returns sinusoids plus weak noise, with statistics similar to a photograph's. */
  static Picture createWaves(SampleLayout layout) {
    Random random = new Random(1);
    Picture picture = new Picture(layout);
    for (int y = 0; y < layout.height(); y++) {
      for (int x = 0; x < layout.width(); x++) {
        double luma = 0.2 * StrictMath.sin(x * y / 900.0 + x / 7.0) + 0.04 * random.nextDouble();
        for (int plane = 0; plane < layout.planes(); plane++) {
          double chroma = 0.2 * StrictMath.sin((x * (plane + 1) + y * (3 - plane)) / 60.0);
          double sample = 0.5 + luma + chroma + 0.01 * random.nextDouble();
          picture.set(plane, x, y, (int) Math.round(sample * layout.maxSample()));
        }
      }
    }
    return picture;
  }

  /** Returns an antialiased RGBA disk. Fully transparent pixels hold noise, or else black. */
  static Picture createDisk(int side, boolean noiseUnderTransparency) {
    Random random = new Random(3);
    Picture picture = createWaves(new SampleLayout(side, side, Colours.RGB, 8, true));
    for (int y = 0; y < side; y++) {
      for (int x = 0; x < side; x++) {
        double edgeDistance = 0.4 * side - StrictMath.hypot(x - 0.5 * side, y - 0.5 * side);
        int alpha = (int) Math.max(0, Math.min(255 * edgeDistance, 255));
        picture.set(3, x, y, alpha);
        for (int plane = 0; plane < 3 && alpha == 0; plane++) {
          picture.set(plane, x, y, noiseUnderTransparency ? random.nextInt(256) : 0);
        }
      }
    }
    return picture;
  }

  static ContainerReader openContainer(byte[] file) throws IOException {
    return new ContainerReader(ByteSource.of(file), 0, false);
  }

  static EncodeOptions createLosslessOptions() {
    return new EncodeOptions().mode(Mode.LOSSLESS);
  }

  static byte[] encodePicture(Picture picture, EncodeOptions options) throws IOException {
    return SpdiEncoder.encode(picture, options).toByteArray();
  }

  static Picture decodePicture(byte[] file) throws IOException {
    return SpdiDecoder.open(file).decode();
  }

  static SpdiDecoder openDecoder(byte[] file, DecodeOptions options) throws IOException {
    return SpdiDecoder.open(ByteSource.of(file), 0, options);
  }

  static int[] copyPlane(Picture picture, int plane) {
    int width = picture.layout().width();
    int[] samples = new int[width * picture.layout().height()];
    for (int i = 0; i < samples.length; i++) {
      samples[i] = picture.get(plane, i % width, i / width);
    }
    return samples;
  }

  static void assertSamePicture(Picture expected, Picture actual) {
    assertEquals(expected.layout(), actual.layout());
    for (int plane = 0; plane < expected.layout().planes(); plane++) {
      assertArrayEquals(copyPlane(expected, plane), copyPlane(actual, plane), "plane " + plane);
    }
  }

  /** Returns the PSNR of the color planes, over the pixels whose alpha is above 0. */
  static double computePsnr(Picture original, Picture decoded) {
    SampleLayout layout = original.layout();
    int[] alpha = copyPlane(original, layout.planes() - 1);
    double squaredError = 0;
    long sampleCount = 0;
    for (int plane = 0; plane < layout.colours().planes(); plane++) {
      int[] expected = copyPlane(original, plane);
      int[] actual = copyPlane(decoded, plane);
      for (int i = 0; i < expected.length; i++) {
        if (!layout.alpha() || alpha[i] > 0) {
          double difference = (expected[i] - actual[i]) / (double) layout.maxSample();
          squaredError += difference * difference;
          sampleCount++;
        }
      }
    }
    return Psnr.toDecibels(squaredError / (double) sampleCount, 1);
  }
}
