package org.spdi.benchmarks;

import static java.awt.image.BufferedImage.TYPE_BYTE_BINARY;
import static javax.imageio.ImageWriteParam.MODE_DEFAULT;
import static org.spdi.benchmarks.BenchmarkContext.printResult;

import java.awt.Dimension;
import java.awt.Rectangle;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import javax.imageio.ImageReadParam;
import javax.imageio.ImageTypeSpecifier;
import javax.imageio.ImageWriteParam;
import org.spdi.codec.EncodeOptions;
import org.spdi.imageio.SpdiImageReadParam;
import org.spdi.imageio.SpdiImageWriteParam;

/** Warm speed of each feature, relative to an RGB photograph at the default settings. */
final class RelativeBenchmarks {
  private static final List<String> IMAGE_TYPE_NAMES =
      List.of(
          "INT_RGB",
          "INT_ARGB",
          "INT_ARGB_PRE",
          "INT_BGR",
          "3BYTE_BGR",
          "4BYTE_ABGR",
          "4BYTE_ABGR_PRE",
          "USHORT_565_RGB",
          "USHORT_555_RGB",
          "BYTE_GRAY",
          "USHORT_GRAY",
          "BYTE_BINARY",
          "BYTE_INDEXED");

  private record Timing(double writeMillis, double readMillis) {}

  private final BenchmarkContext context;
  private final BufferedImage photo;

  RelativeBenchmarks(BenchmarkContext context) throws IOException {
    this.context = context;
    photo = context.photos.get(0);
    byte[] file = ImageIoCalls.writeImage(photo, ImageIoCalls.createWriteParam());
    context.warmUp(() -> ImageIoCalls.writeImage(photo, ImageIoCalls.createWriteParam()));
    context.warmUp(() -> ImageIoCalls.readImage(file));
  }

  /** Always measures wall time, and so needs two idle cores. */
  void measureThreadScaling() throws IOException {
    try (BenchmarkContext wallClock = new BenchmarkContext(context.photos, context.quick, false)) {
      for (int megapixels : context.quick ? List.of(2) : List.of(2, 12)) {
        BufferedImage image = BenchmarkImages.createMosaic(context.photos, megapixels);
        for (String type : List.of("Auto", "Lossless")) {
          SpdiImageWriteParam writeParam =
              ImageIoCalls.createWriteParam(type, EncodeOptions.DEFAULT_EFFORT);
          SpdiImageReadParam readParam = ImageIoCalls.createReadParam();
          byte[] file = ImageIoCalls.writeImage(image, writeParam);
          printResult(
              megapixels + " Mpx, " + type,
              "two threads write %.2f and read %.2f times as fast as one",
              measureSpeedup(
                  wallClock,
                  3,
                  writeParam::setThreads,
                  () -> ImageIoCalls.writeImage(image, writeParam)),
              measureSpeedup(
                  wallClock,
                  10,
                  readParam::setThreads,
                  () -> ImageIoCalls.readImage(file, readParam)));
        }
      }
    }
  }

  /** Returns the time of {@code job} on one thread divided by its time on two. */
  private static double measureSpeedup(
      BenchmarkContext context,
      int roundCount,
      IntConsumer threadCountSetter,
      BenchmarkContext.Job job)
      throws IOException {
    double[] minSeconds =
        BenchmarkContext.measureInterleaved(
            2,
            roundCount,
            (extraThreadCount, round) -> {
              threadCountSetter.accept(1 + extraThreadCount);
              return context.measureSeconds(job);
            });
    return minSeconds[0] / minSeconds[1];
  }

  void measureIcons() throws IOException {
    Timing baseline = measureRoundTrip(photo, ImageIoCalls.createWriteParam());
    BufferedImage icon = BenchmarkImages.cropIcon(photo);
    double areaRatio =
        BenchmarkImages.computeMegapixels(icon) / BenchmarkImages.computeMegapixels(photo);
    Timing scaledBaseline =
        new Timing(baseline.writeMillis * areaRatio, baseline.readMillis * areaRatio);
    context.warmUp(
        () ->
            ImageIoCalls.readImage(ImageIoCalls.writeImage(icon, ImageIoCalls.createWriteParam())));
    printComparison("4,096 pixels of a photograph", scaledBaseline, scaledBaseline);
    printComparison(
        "64x64", measureRoundTrip(icon, ImageIoCalls.createWriteParam()), scaledBaseline);
    printComparison(
        "64x64 with alpha",
        measureRoundTrip(BenchmarkImages.addAlphaMask(icon), ImageIoCalls.createWriteParam()),
        scaledBaseline);
    printComparison(
        "64x64 lossless",
        measureRoundTrip(icon, ImageIoCalls.createWriteParam("Lossless", 3)),
        scaledBaseline);
    printComparison(
        "1x1",
        measureRoundTrip(icon.getSubimage(0, 0, 1, 1), ImageIoCalls.createWriteParam()),
        scaledBaseline);
    byte[] jpeg = ImageIoCalls.writeJpeg(icon);
    printComparison(
        "64x64 as the JDK's JPEG",
        new Timing(
            1e3 * context.measureMinSeconds(() -> ImageIoCalls.writeJpeg(icon)),
            1e3 * context.measureMinSeconds(() -> ImageIoCalls.readImage(jpeg))),
        scaledBaseline);
  }

  /**
   * Writes each type at effort 1, where raster conversion is the largest fraction of the time, and
   * reads back into that type.
   */
  void measureImageTypes() throws IOException {
    SpdiImageWriteParam param = ImageIoCalls.createWriteParam("Auto", 1);
    context.warmUp(() -> ImageIoCalls.writeImage(photo, param));
    Timing baseline = measureRoundTrip(photo, param);
    for (int type = 1; type <= IMAGE_TYPE_NAMES.size(); type++) {
      BufferedImage image = BenchmarkImages.convertType(type, photo);
      SpdiImageReadParam readParam = ImageIoCalls.createReadParam();
      if (type < TYPE_BYTE_BINARY) {
        readParam.setDestinationType(ImageTypeSpecifier.createFromBufferedImageType(type));
      }
      printComparison(
          IMAGE_TYPE_NAMES.get(type - 1),
          measureRoundTrip(context, image, param, readParam),
          baseline);
    }
  }

  void measureFeatures() throws IOException {
    Timing baseline = measureRoundTrip(photo, ImageIoCalls.createWriteParam());
    int defaultLength = ImageIoCalls.writeImage(photo, ImageIoCalls.createWriteParam()).length;
    printComparison("default", baseline, baseline);
    printComparison(
        "alpha",
        measureRoundTrip(BenchmarkImages.addAlphaMask(photo), ImageIoCalls.createWriteParam()),
        baseline);
    printComparison(
        "16 bits",
        measureRoundTrip(BenchmarkImages.widenTo16Bits(photo), ImageIoCalls.createWriteParam()),
        baseline);
    printComparison(
        "Transform",
        measureRoundTrip(photo, ImageIoCalls.createWriteParam("Transform", 3)),
        baseline);
    printComparison(
        "Lossless",
        measureRoundTrip(photo, ImageIoCalls.createWriteParam("Lossless", 3)),
        baseline);
    printComparison(
        "Lossless, 16 bits",
        measureRoundTrip(
            BenchmarkImages.widenTo16Bits(photo), ImageIoCalls.createWriteParam("Lossless", 3)),
        baseline);
    printComparison(
        "Auto, budget of 100%",
        measureRoundTrip(photo, createParamWithMaxBytes("Auto", defaultLength)), baseline);
    printComparison(
        "Transform, budget of 33%",
        measureRoundTrip(photo, createParamWithMaxBytes("Transform", defaultLength / 3)), baseline);
    printComparison(
        "Atoms, 2,000 bytes",
        measureRoundTrip(photo, createParamWithMaxBytes("Atoms", 2000)),
        baseline);
    SpdiImageWriteParam progressive = ImageIoCalls.createWriteParam();
    progressive.setProgressiveMode(MODE_DEFAULT);
    printComparison("progressive", measureRoundTrip(photo, progressive), baseline);

    byte[] file = ImageIoCalls.writeImage(photo, ImageIoCalls.createWriteParam());
    Dimension renderSize = new Dimension(photo.getWidth() / 8, photo.getHeight() / 8);
    measureRead(
        "a region of 64x64",
        file,
        param -> param.setSourceRegion(new Rectangle(99, 99, 64, 64)),
        baseline);
    measureRead(
        "every fourth pixel", file, param -> param.setSourceSubsampling(4, 4, 0, 0), baseline);
    measureRead("rendered at 1/8", file, param -> param.setSourceRenderSize(renderSize), baseline);
    measureRead(
        "Atoms rendered at 1/8",
        ImageIoCalls.writeImage(photo, createParamWithMaxBytes("Atoms", 2000)),
        param -> param.setSourceRenderSize(renderSize),
        baseline);
  }

  /** Compares the time per pixel of a large mosaic with that of a smaller one. */
  void measureLargeImages() throws IOException {
    Timing baseline = null;
    for (int megapixels : context.quick ? List.of(1, 5) : List.of(5, 50)) {
      BufferedImage image = BenchmarkImages.createMosaic(context.photos, megapixels);
      byte[][] file = new byte[1][];
      double perMegapixel = 1e3 / BenchmarkImages.computeMegapixels(image);
      double writeSeconds =
          context.measureSeconds(
              () -> file[0] = ImageIoCalls.writeImage(image, ImageIoCalls.createWriteParam()));
      Timing timing =
          new Timing(
              writeSeconds * perMegapixel,
              context.measureMinSeconds(() -> ImageIoCalls.readImage(file[0])) * perMegapixel);
      baseline = baseline == null ? timing : baseline;
      printComparison("per megapixel, of  " + megapixels, timing, baseline);
    }
  }

  private Timing measureRoundTrip(BufferedImage image, ImageWriteParam writeParam)
      throws IOException {
    return measureRoundTrip(context, image, writeParam, ImageIoCalls.createReadParam());
  }

  private static Timing measureRoundTrip(
      BenchmarkContext context,
      BufferedImage image,
      ImageWriteParam writeParam,
      ImageReadParam readParam)
      throws IOException {
    byte[][] file = new byte[1][];
    double writeSeconds =
        context.measureMinSeconds(() -> file[0] = ImageIoCalls.writeImage(image, writeParam));
    return new Timing(
        1e3 * writeSeconds,
        1e3 * context.measureMinSeconds(() -> ImageIoCalls.readImage(file[0], readParam)));
  }

  private void measureRead(
      String label, byte[] file, Consumer<ImageReadParam> configurer, Timing baseline)
      throws IOException {
    ImageReadParam param = ImageIoCalls.createReadParam();
    configurer.accept(param);
    double readMillis = 1e3 * context.measureMinSeconds(() -> ImageIoCalls.readImage(file, param));
    printResult(
        label, "%26s read %8.2f ms (%5.2f)", "", readMillis, readMillis / baseline.readMillis);
  }

  private static void printComparison(String label, Timing timing, Timing baseline) {
    printResult(
        label,
        "write %8.2f ms (%5.2f)  read %8.2f ms (%5.2f)",
        timing.writeMillis,
        timing.writeMillis / baseline.writeMillis,
        timing.readMillis,
        timing.readMillis / baseline.readMillis);
  }

  private static SpdiImageWriteParam createParamWithMaxBytes(String type, int maxBytes) {
    SpdiImageWriteParam param = ImageIoCalls.createWriteParam(type, EncodeOptions.DEFAULT_EFFORT);
    param.setMaxBytes(maxBytes);
    return param;
  }
}
