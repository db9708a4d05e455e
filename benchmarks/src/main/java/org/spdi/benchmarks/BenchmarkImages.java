package org.spdi.benchmarks;

import static java.awt.image.BufferedImage.TYPE_3BYTE_BGR;
import static java.awt.image.BufferedImage.TYPE_4BYTE_ABGR;
import static javax.imageio.ImageWriteParam.MODE_EXPLICIT;

import java.awt.Graphics2D;
import java.awt.image.BufferedImage;
import java.awt.image.DataBuffer;
import java.awt.image.Raster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import javax.imageio.ImageTypeSpecifier;
import javax.imageio.ImageWriteParam;
import javax.imageio.ImageWriter;
import org.spdi.metrics.ImageRows;
import org.spdi.metrics.Psnr;

/** Loads and derives the input images. */
final class BenchmarkImages {
  private BenchmarkImages() {}

  /** Reads at most {@code maxCount} PNG files, evenly spaced in the sorted directory listing. */
  static List<BufferedImage> loadImages(Path directory, int maxCount) throws IOException {
    List<Path> files;
    try (Stream<Path> entries = Files.list(directory)) {
      files = entries.filter(file -> file.toString().endsWith(".png")).sorted().toList();
    }
    if (files.isEmpty()) {
      throw new IOException(directory + " contains no PNG file");
    }
    int imageCount = Math.min(maxCount, files.size());
    List<BufferedImage> photos = new ArrayList<>();
    for (int i = 0; i < imageCount; i++) {
      photos.add(
          convertType(
              TYPE_3BYTE_BGR,
              ImageIO.read(files.get((2 * i + 1) * files.size() / (2 * imageCount)).toFile())));
    }
    return photos;
  }

  static BufferedImage convertType(int type, BufferedImage image) {
    return createMosaic(List.of(image), image.getWidth(), image.getHeight(), type);
  }

  /** Returns 64x64 pixels from the center of a photograph. */
  static BufferedImage cropIcon(BufferedImage photo) {
    return convertType(
        TYPE_3BYTE_BGR, photo.getSubimage(photo.getWidth() / 2, photo.getHeight() / 2, 64, 64));
  }

  /** Tiles {@code photos} in rows, to an aspect ratio of 3:2. */
  static BufferedImage createMosaic(List<BufferedImage> photos, double megapixels) {
    int height = (int) Math.ceil(Math.sqrt(megapixels * 1e6 / 1.5));
    return createMosaic(photos, (3 * height + 1) / 2, height, TYPE_3BYTE_BGR);
  }

  private static BufferedImage createMosaic(
      List<BufferedImage> photos, int width, int height, int type) {
    BufferedImage mosaic = new BufferedImage(width, height, type);
    Graphics2D graphics = mosaic.createGraphics();
    int rowHeight = photos.stream().mapToInt(BufferedImage::getHeight).min().orElseThrow();
    int photoIndex = 0;
    for (int y = 0; y < height; y += rowHeight) {
      for (int x = 0; x < width; photoIndex++) {
        BufferedImage photo = photos.get(photoIndex % photos.size());
        graphics.drawImage(photo, x, y, null);
        x += photo.getWidth();
      }
    }
    graphics.dispose();
    return mosaic;
  }

  /** Returns a copy whose alpha is an ellipse with a feathered edge. */
  static BufferedImage addAlphaMask(BufferedImage photo) {
    BufferedImage image = convertType(TYPE_4BYTE_ABGR, photo);
    for (int y = 0; y < image.getHeight(); y++) {
      for (int x = 0; x < image.getWidth(); x++) {
        double radius = Math.hypot(2.0 * x / image.getWidth() - 1, 2.0 * y / image.getHeight() - 1);
        image
            .getRaster()
            .setSample(x, y, 3, (int) Math.max(0, Math.min(255, (1.1 - radius) * 2000)));
      }
    }
    return image;
  }

  /** Returns a 16-bit copy whose low 8 bits are noise. */
  static BufferedImage widenTo16Bits(BufferedImage photo) {
    BufferedImage image =
        ImageTypeSpecifier.createInterleaved(
                photo.getColorModel().getColorSpace(),
                new int[] {0, 1, 2},
                DataBuffer.TYPE_USHORT,
                false,
                false)
            .createBufferedImage(photo.getWidth(), photo.getHeight());
    Random random = new Random(1);
    int[] samples =
        Arrays.stream(
                photo
                    .getRaster()
                    .getPixels(0, 0, photo.getWidth(), photo.getHeight(), (int[]) null))
            .map(sample -> sample << 8 | random.nextInt(256))
            .toArray();
    image.getRaster().setPixels(0, 0, photo.getWidth(), photo.getHeight(), samples);
    return image;
  }

  /** Disables deflate, so that PNG decoding is a negligible part of a peer's time. */
  static Path writeUncompressedPng(BufferedImage photo, Path png) throws IOException {
    ImageWriter writer = ImageIO.getImageWritersByFormatName("png").next();
    ImageWriteParam param = writer.getDefaultWriteParam();
    param.setCompressionMode(MODE_EXPLICIT);
    param.setCompressionQuality(1);
    return Files.write(png, ImageIoCalls.writeImage(writer, photo, param));
  }

  static double computeMegapixels(BufferedImage image) {
    return (double) image.getWidth() * image.getHeight() / 1e6;
  }

  static double computePsnr(BufferedImage expected, BufferedImage actual) {
    return Psnr.compute(toRows(expected), toRows(actual)).decibels();
  }

  private static ImageRows toRows(BufferedImage image) {
    Raster raster = image.getRaster();
    return new ImageRows(
        raster.getWidth(),
        raster.getHeight(),
        raster.getNumBands(),
        8,
        (y, samples) -> {
          for (int band = 0; band < samples.length; band++) {
            raster.getSamples(0, y, raster.getWidth(), 1, band, samples[band]);
          }
        });
  }
}
