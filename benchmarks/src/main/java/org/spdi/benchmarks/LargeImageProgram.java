package org.spdi.benchmarks;

import java.awt.Rectangle;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import javax.imageio.stream.ImageInputStream;
import org.spdi.imageio.SpdiImageReadParam;
import org.spdi.imageio.SpdiImageWriteParam;

/**
 * One step of the {@code scale} suite. Arguments: {@code write FILE MEGAPIXELS}, {@code read FILE}
 * or {@code region FILE}.
 */
public final class LargeImageProgram {
  /** Whether to count CPU time, which restricts the codec to the calling thread. */
  private static final boolean CPU_TIME = Boolean.getBoolean("spdi.cpu");

  private LargeImageProgram() {}

  /** Prints the step's seconds. The mosaic is built from the PNGs in the directory of FILE. */
  public static void main(String[] args) throws IOException {
    Path file = Path.of(args[1]).toAbsolutePath();
    double seconds =
        switch (args[0]) {
          case "write" -> measureWriteSeconds(file, Integer.parseInt(args[2]));
          case "read" -> measureReadSeconds(file, false);
          default ->
              Math.min(
                  measureReadSeconds(file, true),
                  Math.min(measureReadSeconds(file, true), measureReadSeconds(file, true)));
        };
    System.out.println(seconds);
  }

  private static double measureWriteSeconds(Path file, int megapixels) throws IOException {
    BufferedImage image =
        BenchmarkImages.createMosaic(
            BenchmarkImages.loadImages(file.resolveSibling("."), Integer.MAX_VALUE), megapixels);
    SpdiImageWriteParam param = ImageIoCalls.createWriteParam("Auto", 1);
    param.setThreads(CPU_TIME ? 1 : 0);
    long startNanos = BenchmarkContext.readClockNanos(CPU_TIME);
    Files.write(file, ImageIoCalls.writeImage(image, param));
    return (BenchmarkContext.readClockNanos(CPU_TIME) - startNanos) / 1e9;
  }

  private static double measureReadSeconds(Path file, boolean regionOnly) throws IOException {
    long startNanos = BenchmarkContext.readClockNanos(CPU_TIME);
    try (ImageInputStream in = ImageIO.createImageInputStream(file.toFile())) {
      ImageReader reader = ImageIO.getImageReaders(in).next();
      reader.setInput(in);
      SpdiImageReadParam param = new SpdiImageReadParam();
      param.setThreads(CPU_TIME ? 1 : 0);
      if (regionOnly) {
        // Worst case: the region intersects four tiles.
        param.setSourceRegion(
            new Rectangle(reader.getTileWidth(0) - 128, reader.getTileHeight(0) - 128, 256, 256));
      }
      reader.read(0, param);
    }
    return (BenchmarkContext.readClockNanos(CPU_TIME) - startNanos) / 1e9;
  }
}
