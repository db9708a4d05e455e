package org.spdi.convert;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.spdi.convert.ConvertOptions.DEFAULT;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.util.Random;
import org.spdi.codec.DecodeOptions;
import org.spdi.codec.Metadata;
import org.spdi.codec.picture.Picture;
import org.spdi.codec.picture.SampleLayout;
import org.spdi.codec.picture.SampleLayout.Colours;
import org.spdi.convert.internal.format.Format;
import org.spdi.convert.internal.page.Page;

/** Builds input files and inspects output files for the tests of the public API. */
final class ConversionFixture {
  private ConversionFixture() {}

  static byte[] toLatin1(String file) {
    return file.getBytes(ISO_8859_1);
  }

  static byte[] createExif(int orientation) {
    return toLatin1("MM\0*\0\0\0\10\0\1\1\22\0\3\0\0\0\1\0" + (char) orientation + "\0\0\0\0\0\0");
  }

  static Page createNoise(int width, int height) {
    Picture picture = new Picture(new SampleLayout(width, height, Colours.RGB, 8, false));
    Random random = new Random(1);
    for (int i = 0; i < 3 * width * height; i++) {
      picture.set(i % 3, i / 3 % width, i / 3 / width, random.nextInt(256));
    }
    return Page.of(picture);
  }

  static Page readPage(byte[] file) throws IOException {
    return Format.openDocument("", file, new DecodeOptions()).readPage(0);
  }

  /** Returns the pixels of a PNM file as a PNG file with {@code metadata}. */
  static byte[] createPng(String pnm, Metadata metadata) throws IOException {
    return Format.PNG.writePage(readPage(toLatin1(pnm)).withMetadata(metadata));
  }

  static ConversionResult convertTo(OutputFormat format, byte[] file) throws IOException {
    return ImageConverter.convert(file, DEFAULT.withFormat(format));
  }

  static int[] readSamples(byte[] file) throws IOException {
    BufferedImage image = ImageConverter.read(file, DEFAULT).image();
    return image.getRaster().getPixels(0, 0, image.getWidth(), image.getHeight(), (int[]) null);
  }

  static int[] readArgb(byte[] file) throws IOException {
    BufferedImage image = ImageConverter.read(file, DEFAULT).image();
    return image.getRGB(0, 0, image.getWidth(), image.getHeight(), null, 0, image.getWidth());
  }
}
