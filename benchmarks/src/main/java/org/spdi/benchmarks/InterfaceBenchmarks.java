package org.spdi.benchmarks;

import static org.spdi.benchmarks.BenchmarkContext.printResult;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import javax.imageio.ImageIO;
import org.spdi.codec.EncodeOptions;
import org.spdi.codec.Mode;
import org.spdi.codec.SpdiDecoder;
import org.spdi.codec.SpdiEncoder;
import org.spdi.codec.picture.Picture;
import org.spdi.imageio.SpdiImageReadParam;
import org.spdi.imageio.SpdiImageWriteParam;

/**
 * The same work through ImageIO, the codec API and the command line, on all cores. The first two
 * are warm and in memory. The command is a whole process, which converts from and to a PNG file.
 */
final class InterfaceBenchmarks {
  private static final Path LAUNCHER = Path.of(System.getProperty("spdi.root", "."), "spdi");
  private static final int BATCH_SIZE = 48;

  private final BenchmarkContext context;

  InterfaceBenchmarks(BenchmarkContext context) {
    this.context = context;
  }

  void measureInterfaces(List<BufferedImage> screenshots) throws IOException {
    BufferedImage photo = context.photos.get(0);
    BufferedImage large = BenchmarkImages.createMosaic(context.photos, context.quick ? 2 : 12);
    context.warmUp(
        () ->
            ImageIoCalls.readImage(
                ImageIoCalls.writeImage(photo, ImageIoCalls.createWriteParam())));
    printResult(
        "milliseconds to write / read", "%17s %17s %17s", "ImageIO", "codec API", "command");
    measureFeatures("64x64", BenchmarkImages.cropIcon(photo));
    measureFeatures("photograph", photo);
    measureFeatures(Math.round(BenchmarkImages.computeMegapixels(large)) + " Mpx", large);
    for (BufferedImage screenshot : screenshots) {
      String name = "screenshot " + screenshot.getWidth() + "x" + screenshot.getHeight();
      measureCase(name, screenshot, "Auto", 0);
      measureCase(name + ", lossless", screenshot, "Lossless", 0);
    }
    measureBatch();
  }

  private void measureFeatures(String name, BufferedImage image) throws IOException {
    int fileLength = measureCase(name, image, "Auto", 0);
    measureCase(name + ", alpha", BenchmarkImages.addAlphaMask(image), "Auto", 0);
    measureCase(name + ", 16 bits", BenchmarkImages.widenTo16Bits(image), "Auto", 0);
    measureCase(name + ", lossless", image, "Lossless", 0);
    measureCase(name + ", budget of 50%", image, "Transform", fileLength / 2);
    measureCase(name + ", atoms", image, "Atoms", Math.min(fileLength / 2, 2000));
  }

  /** Returns the file's length in bytes. A {@code maxBytes} of 0 means no budget. */
  private int measureCase(String name, BufferedImage image, String compressionType, int maxBytes)
      throws IOException {
    SpdiImageWriteParam param =
        ImageIoCalls.createWriteParam(compressionType, EncodeOptions.DEFAULT_EFFORT);
    param.setThreads(0);
    EncodeOptions options =
        new EncodeOptions().mode(Mode.valueOf(compressionType.toUpperCase(Locale.ROOT)));
    Path png = context.resolveFile("in.png");
    Path spdi = context.resolveFile("out.spdi");
    List<Object> command = createConvertCommand(png, spdi, "--mode", compressionType);
    if (maxBytes > 0) {
      param.setMaxBytes(maxBytes);
      options.maxBytes(maxBytes);
      command.addAll(List.of("--max-bytes", maxBytes));
    }
    ImageIO.write(image, "png", png.toFile());
    Picture picture =
        SpdiDecoder.open(
                ImageIoCalls.writeImage(image, ImageIoCalls.createWriteParam("Lossless", 1)))
            .decode();
    boolean large = BenchmarkImages.computeMegapixels(image) > 5;
    int runCount = large ? 1 : context.getRunCount();
    double writeSeconds = context.measureProcessSeconds(runCount, command.toArray());
    byte[] file = Files.readAllBytes(spdi);
    printResult(
        name,
        "%s %s %s",
        formatMillis(
            measureSeconds(large, () -> ImageIoCalls.writeImage(image, param)),
            context.measureMinSeconds(
                () -> ImageIoCalls.readImage(file, new SpdiImageReadParam()))),
        formatMillis(
            measureSeconds(large, () -> SpdiEncoder.encode(picture, options).toByteArray()),
            context.measureMinSeconds(() -> SpdiDecoder.open(file).decode())),
        formatMillis(
            writeSeconds,
            context.measureProcessSeconds(
                runCount, createConvertCommand(spdi, context.resolveFile("out.png")).toArray())));
    return file.length;
  }

  private void measureBatch() throws IOException {
    Path inputDirectory = Files.createDirectory(context.resolveFile("pngs"));
    double megapixels = 0;
    for (int i = 0; i < BATCH_SIZE; i++) {
      BufferedImage photo = context.photos.get(i % context.photos.size());
      ImageIO.write(photo, "png", inputDirectory.resolve(i + ".png").toFile());
      megapixels += BenchmarkImages.computeMegapixels(photo);
    }
    Path outputDirectory = context.resolveFile("coded");
    double writeSeconds =
        context.measureProcessSeconds(
            1, createConvertCommand(inputDirectory, outputDirectory).toArray());
    double readSeconds =
        context.measureProcessSeconds(
            1, createConvertCommand(outputDirectory, context.resolveFile("decoded")).toArray());
    printResult(
        "a directory of " + BATCH_SIZE + " photographs",
        "the command writes %.1f and reads %.1f Mpx/s",
        megapixels / writeSeconds,
        megapixels / readSeconds);
  }

  private double measureSeconds(boolean singleRun, BenchmarkContext.Job job) throws IOException {
    return singleRun ? context.measureSeconds(job) : context.measureMinSeconds(job);
  }

  private static List<Object> createConvertCommand(Object... arguments) {
    List<Object> command = new ArrayList<>(List.of(LAUNCHER, "convert", "--force", "--quiet"));
    command.addAll(List.of(arguments));
    return command;
  }

  private static String formatMillis(double writeSeconds, double readSeconds) {
    return String.format(Locale.ROOT, "%8.1f /%7.1f", 1e3 * writeSeconds, 1e3 * readSeconds);
  }
}
