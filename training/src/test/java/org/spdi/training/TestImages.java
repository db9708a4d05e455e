package org.spdi.training;

import java.awt.color.ColorSpace;
import java.awt.image.BufferedImage;
import java.awt.image.ColorModel;
import java.awt.image.ComponentColorModel;
import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.spdi.codec.picture.Picture;
import org.spdi.codec.picture.SampleLayout;
import org.spdi.codec.picture.SampleLayout.Colours;

/** Reads images in the trainers' input format: 8-bit gray or RGB, without alpha. */
public final class TestImages {
  private TestImages() {}

  /** Reads every image under {@code directory}, recursively, in path order. */
  public static List<Picture> readDirectory(Path directory) throws IOException {
    List<Picture> pictures = new ArrayList<>();
    for (Path file : listImageFiles(directory)) {
      pictures.add(readImage(file));
    }
    return pictures;
  }

  /** Lists the files under {@code directory} whose suffix has an ImageIO reader, in path order. */
  private static List<Path> listImageFiles(Path directory) throws IOException {
    try (Stream<Path> files = Files.walk(directory, FileVisitOption.FOLLOW_LINKS)) {
      return files.filter(Files::isRegularFile).filter(TestImages::isImageFile).sorted().toList();
    }
  }

  /** Reads one image. */
  public static Picture readImage(Path file) throws IOException {
    BufferedImage image;
    try {
      image = ImageIO.read(file.toFile());
    } catch (IOException e) {
      throw new IOException(file + ": " + e.getMessage(), e);
    }
    if (image == null) {
      throw new IOException(file + ": no ImageIO reader accepts the file");
    }
    return toPicture(image);
  }

  /** Copies an image's color channels. */
  private static Picture toPicture(BufferedImage image) {
    ColorModel model = image.getColorModel();
    // getRGB would treat gray samples as linear light, and brighten them.
    boolean gray =
        model instanceof ComponentColorModel
            && model.getColorSpace().getType() == ColorSpace.TYPE_GRAY;
    int width = image.getWidth();
    Picture picture =
        new Picture(
            new SampleLayout(
                width, image.getHeight(), gray ? Colours.GREY : Colours.RGB, 8, false));
    int[][] rows = new int[picture.layout().planes()][width];
    int[] samples = new int[width];
    double scale = 255 / (Math.scalb(1.0, model.getComponentSize(0)) - 1);
    for (int y = 0; y < image.getHeight(); y++) {
      if (gray) {
        image.getRaster().getSamples(0, y, width, 1, 0, samples);
        for (int x = 0; x < width; x++) {
          rows[0][x] = (int) Math.round(samples[x] * scale);
        }
      } else {
        image.getRGB(0, y, width, 1, samples, 0, width);
        for (int x = 0; x < width; x++) {
          rows[0][x] = (samples[x] >> 16) & 255;
          rows[1][x] = (samples[x] >> 8) & 255;
          rows[2][x] = samples[x] & 255;
        }
      }
      picture.write(0, y, width, 0, rows);
    }
    return picture;
  }

  private static boolean isImageFile(Path file) {
    String name = String.valueOf(file.getFileName()).toLowerCase(Locale.ROOT);
    return !name.startsWith(".")
        && ImageIO.getImageReadersBySuffix(name.substring(name.lastIndexOf('.') + 1)).hasNext();
  }
}
