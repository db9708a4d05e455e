package org.spdi.benchmarks;

import static org.spdi.benchmarks.BenchmarkContext.printResult;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import javax.imageio.ImageWriteParam;
import org.spdi.codec.EncodeOptions;
import org.spdi.codec.picture.Tune;
import org.spdi.imageio.SpdiImageWriteParam;

/**
 * Warm single-threaded speed relative to other codecs. A native peer runs as a process; its time on
 * an 8x8 image is subtracted as start-up cost.
 */
final class PeerBenchmarks {
  /** Limits the run time of {@code avifenc -s 0}, which takes many seconds per photograph. */
  private static final int SLOW_PRESET_PHOTO_COUNT = 2;

  private static final String WEBP_LABEL = "TwelveMonkeys' WebP reader";

  private interface FidelityMetric {
    double computeScore(BufferedImage decoded) throws IOException;
  }

  private interface QualityFunction {
    double evaluateAt(float quality) throws IOException;
  }

  private final BenchmarkContext context;
  private final List<BufferedImage> photos;
  private final double megapixels;

  PeerBenchmarks(BenchmarkContext context) {
    this.context = context;
    photos = context.photos;
    megapixels = photos.stream().mapToDouble(BenchmarkImages::computeMegapixels).sum();
  }

  /**
   * Compares each effort with avifenc, with both at the setting that gives the photographs 1 bpp.
   */
  void measureEncoding() throws IOException {
    if (!BenchmarkContext.checkExecutables("avifenc")) {
      return;
    }
    for (Tune tune : context.quick ? List.of(Tune.VISUAL) : List.of(Tune.values())) {
      SpdiImageWriteParam param = ImageIoCalls.createWriteParam("Auto", 1);
      param.setTune(tune);
      param.setCompressionQuality(bisectQuality(quality -> computeBitsPerPixel(param, quality), 1));
      int avifQuality =
          Math.round(100 * bisectQuality(quality -> computeAvifBitsPerPixel(tune, quality), 1));
      double peerSeconds = measureAvifSeconds(photos, tune, 6, avifQuality, context.getRunCount());
      printResult(
          "avifenc -s 6, " + tune,
          "%6.2f Mpx/s  %.2f bpp",
          megapixels / peerSeconds,
          computeAvifBitsPerPixel(tune, avifQuality / 100f));
      for (int effort = 1; effort < EncodeOptions.MAX_EFFORT; effort++) {
        param.setEffort(effort);
        context.warmUp(() -> ImageIoCalls.writeImage(photos.get(0), param));
        measureEffort(photos, param, peerSeconds, "avifenc -s 6");
      }
      if (!context.quick) {
        List<BufferedImage> subset =
            photos.subList(0, Math.min(SLOW_PRESET_PHOTO_COUNT, photos.size()));
        param.setEffort(EncodeOptions.MAX_EFFORT);
        measureEffort(
            subset, param, measureAvifSeconds(subset, tune, 0, avifQuality, 1), "avifenc -s 0");
      }
    }
  }

  /** Compares decoding with WebP at about 1 bpp, with each photograph encoded to WebP's score. */
  void measureDecoding() throws IOException {
    if (!BenchmarkContext.checkExecutables("cwebp", "dwebp", "ssimulacra2")) {
      return;
    }
    Map<String, List<byte[]>> files = new LinkedHashMap<>();
    for (BufferedImage photo : photos) {
      Path file = context.resolveFile("peer.webp");
      Path original = BenchmarkImages.writeUncompressedPng(photo, context.resolveFile("in.png"));
      BenchmarkContext.runProcess("cwebp", "-m", 6, "-q", 77, original, "-o", file);
      BenchmarkContext.runProcess("dwebp", file, "-o", context.resolveFile("out.png"));
      BufferedImage webp = ImageIO.read(context.resolveFile("out.png").toFile());
      FidelityMetric psnr = image -> BenchmarkImages.computePsnr(photo, image);
      FidelityMetric ssimulacra2 =
          image ->
              Double.parseDouble(
                  BenchmarkContext.runProcess(
                      "ssimulacra2",
                      original,
                      BenchmarkImages.writeUncompressedPng(image, context.resolveFile("out.png"))));
      BiConsumer<String, byte[]> addFile =
          (name, bytes) -> files.computeIfAbsent(name, key -> new ArrayList<>()).add(bytes);
      addFile.accept(WEBP_LABEL, Files.readAllBytes(file));
      addFile.accept(
          "SPDI at its SSIMULACRA 2", writeAtPeerScore(photo, Tune.VISUAL, ssimulacra2, webp));
      addFile.accept("SPDI at its PSNR", writeAtPeerScore(photo, Tune.VISUAL, psnr, webp));
      addFile.accept("SPDI at its PSNR, PSNR tune", writeAtPeerScore(photo, Tune.PSNR, psnr, webp));
      addFile.accept("the JDK's JPEG (native)", ImageIoCalls.writeJpeg(photo));
    }
    List<String> names = List.copyOf(files.keySet());
    List<List<byte[]>> sets = List.copyOf(files.values());
    double[] seconds =
        BenchmarkContext.measureInterleaved(
            sets.size(),
            context.getRunCount(),
            (set, round) -> measureReadSeconds(sets.get(set), round == 0));
    for (int set = 0; set < sets.size(); set++) {
      printResult(
          names.get(set),
          "%6.2f Mpx/s  %.2f bpp  %.2f times WebP's speed",
          megapixels / seconds[set],
          computeBitsPerPixel(sets.get(set)),
          seconds[names.indexOf(WEBP_LABEL)] / seconds[set]);
    }
  }

  /** Compares lossless encoding and decoding with libjxl at effort 7. */
  void measureLossless() throws IOException {
    if (!BenchmarkContext.checkExecutables("cjxl", "djxl")) {
      return;
    }
    SpdiImageWriteParam param =
        ImageIoCalls.createWriteParam("Lossless", EncodeOptions.DEFAULT_EFFORT);
    context.warmUp(() -> ImageIoCalls.writeImage(photos.get(0), param));
    List<byte[]> jxlFiles = new ArrayList<>();
    List<byte[]> spdiFiles = new ArrayList<>();
    double[] startupSeconds = measureJxlSeconds(createMinimalImage());
    double jxlEncodeSeconds = 0;
    double jxlDecodeSeconds = 0;
    for (BufferedImage photo : photos) {
      double[] seconds = measureJxlSeconds(photo);
      jxlEncodeSeconds += seconds[0] - startupSeconds[0];
      jxlDecodeSeconds += seconds[1] - startupSeconds[1];
      jxlFiles.add(Files.readAllBytes(context.resolveFile("peer.jxl")));
    }
    double writeSeconds = measureWriteSeconds(photos, param, spdiFiles);
    double readSeconds = measureReadSeconds(spdiFiles, true);
    printResult(
        "cjxl -d 0 -e 7",
        "%6.2f Mpx/s  %.2f bpp",
        megapixels / jxlEncodeSeconds,
        computeBitsPerPixel(jxlFiles));
    printResult(
        "SPDI writing",
        "%6.2f Mpx/s  %.2f bpp  %.2f times its speed",
        megapixels / writeSeconds,
        computeBitsPerPixel(spdiFiles),
        jxlEncodeSeconds / writeSeconds);
    printResult("djxl", "%6.2f Mpx/s", megapixels / jxlDecodeSeconds);
    printResult(
        "SPDI reading",
        "%6.2f Mpx/s            %.2f times its speed",
        megapixels / readSeconds,
        jxlDecodeSeconds / readSeconds);
  }

  private void measureEffort(
      List<BufferedImage> images, SpdiImageWriteParam param, double peerSeconds, String peerLabel)
      throws IOException {
    List<byte[]> files = new ArrayList<>();
    double seconds = measureWriteSeconds(images, param, files);
    double imageMegapixels = images.stream().mapToDouble(BenchmarkImages::computeMegapixels).sum();
    printResult(
        "effort " + param.getEffort(),
        "%6.2f Mpx/s  %.2f bpp  %.2f times the speed of %s",
        imageMegapixels / seconds,
        computeBitsPerPixel(files) * megapixels / imageMegapixels,
        peerSeconds / seconds,
        peerLabel);
  }

  private double measureWriteSeconds(
      List<BufferedImage> images, ImageWriteParam param, List<byte[]> files) throws IOException {
    double seconds = 0;
    for (BufferedImage image : images) {
      byte[][] file = new byte[1][];
      seconds += context.measureMinSeconds(() -> file[0] = ImageIoCalls.writeImage(image, param));
      files.add(file[0]);
    }
    return seconds;
  }

  private double measureReadSeconds(List<byte[]> files, boolean needsWarmUp) throws IOException {
    if (needsWarmUp) {
      context.warmUp(
          () -> {
            for (byte[] file : files) {
              ImageIoCalls.readImage(file);
            }
          });
    }
    double seconds = 0;
    for (byte[] file : files) {
      seconds += context.measureMinSeconds(() -> ImageIoCalls.readImage(file));
    }
    return seconds;
  }

  private double measureAvifSeconds(
      List<BufferedImage> images, Tune tune, int speed, int avifQuality, int runCount)
      throws IOException {
    double startupSeconds =
        context.measureProcessSeconds(
            5, createAvifencCommand(createMinimalImage(), tune, speed, avifQuality));
    double seconds = 0;
    for (BufferedImage image : images) {
      seconds +=
          context.measureProcessSeconds(
                  runCount, createAvifencCommand(image, tune, speed, avifQuality))
              - startupSeconds;
    }
    return seconds;
  }

  private double computeAvifBitsPerPixel(Tune tune, float quality) throws IOException {
    List<byte[]> files = new ArrayList<>();
    for (BufferedImage photo : photos) {
      BenchmarkContext.runProcess(createAvifencCommand(photo, tune, 6, Math.round(100 * quality)));
      files.add(Files.readAllBytes(context.resolveFile("peer.avif")));
    }
    return computeBitsPerPixel(files);
  }

  private Object[] createAvifencCommand(BufferedImage image, Tune tune, int speed, int avifQuality)
      throws IOException {
    String options =
        String.format(
            Locale.ROOT,
            "avifenc -j 1 -c aom -y 444 -d %d -s %d -q %d -a tune=%s --tilerowslog2 0 --tilecolslog2 0",
            speed == 0 ? 10 : 8,
            speed,
            avifQuality,
            tune == Tune.PSNR ? "psnr" : "iq");
    Path input = BenchmarkImages.writeUncompressedPng(image, context.resolveFile("in.png"));
    return Stream.concat(
            Stream.of(options.split(" ", -1)), Stream.of(input, context.resolveFile("peer.avif")))
        .toArray();
  }

  private double[] measureJxlSeconds(BufferedImage image) throws IOException {
    Path input = BenchmarkImages.writeUncompressedPng(image, context.resolveFile("in.png"));
    Path output = context.resolveFile("peer.jxl");
    return new double[] {
      context.measureProcessSeconds(
          context.getRunCount(), "cjxl", "--num_threads=0", "-d", 0, "-e", 7, input, output),
      context.measureProcessSeconds(
          context.getRunCount(), "djxl", "--num_threads=0", "--disable_output", output)
    };
  }

  private BufferedImage createMinimalImage() {
    return photos.get(0).getSubimage(0, 0, 8, 8);
  }

  private double computeBitsPerPixel(ImageWriteParam param, float quality) throws IOException {
    List<byte[]> files = new ArrayList<>();
    for (BufferedImage photo : photos) {
      files.add(writeAtQuality(photo, param, quality));
    }
    return computeBitsPerPixel(files);
  }

  private double computeBitsPerPixel(List<byte[]> files) {
    return files.stream().mapToLong(file -> file.length).sum() * 8e-6 / megapixels;
  }

  private static byte[] writeAtPeerScore(
      BufferedImage photo, Tune tune, FidelityMetric metric, BufferedImage peerImage)
      throws IOException {
    SpdiImageWriteParam param = ImageIoCalls.createWriteParam();
    param.setTune(tune);
    QualityFunction scoreAtQuality =
        quality ->
            metric.computeScore(ImageIoCalls.readImage(writeAtQuality(photo, param, quality)));
    return writeAtQuality(
        photo, param, bisectQuality(scoreAtQuality, metric.computeScore(peerImage)));
  }

  private static byte[] writeAtQuality(BufferedImage photo, ImageWriteParam param, float quality)
      throws IOException {
    param.setCompressionQuality(quality);
    return ImageIoCalls.writeImage(photo, param);
  }

  /**
   * Returns the quality at which the increasing {@code function} equals {@code target}, to within
   * 0.012.
   */
  private static float bisectQuality(QualityFunction function, double target) throws IOException {
    float quality = 0.6f;
    for (float step = 0.19f; step > 0.01f; step /= 2) {
      quality += function.evaluateAt(quality) < target ? step : -step;
    }
    return quality;
  }
}
