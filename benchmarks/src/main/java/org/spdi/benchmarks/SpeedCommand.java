package org.spdi.benchmarks;

import java.awt.image.BufferedImage;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import javax.imageio.ImageIO;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The command that prints the speed ratios. */
@Command(
    name = "speed",
    description = "Times SPDI through ImageIO, and prints the ratios to other codecs.",
    footer =
        "Peers come from the PATH: avifenc, cwebp, dwebp, cjxl, djxl and ssimulacra2. For the JMH benchmarks, run: speed kernels [JMH options]",
    sortOptions = false)
public final class SpeedCommand implements Callable<Integer> {
  enum Suite {
    ENCODE,
    DECODE,
    LOSSLESS,
    THREADS,
    COLD,
    ICONS,
    TYPES,
    FEATURES,
    INTERFACES,
    LARGE,
    SCALE
  }

  @Parameters(
      paramLabel = "SUITE",
      description = "Any of ${COMPLETION-CANDIDATES}, case-insensitive. Default: all.")
  private List<Suite> suites = List.of(Suite.values());

  @Option(
      names = "--images",
      paramLabel = "DIRECTORY",
      description = "PNG photographs. Default: the samples.")
  private Path imageDirectory = Path.of(System.getProperty("spdi.root", "."), "samples");

  @Option(
      names = "--screenshots",
      paramLabel = "DIRECTORY",
      description = "PNG screenshots, for the interfaces suite.")
  private @Nullable Path screenshotDirectory;

  @Option(names = "--count", paramLabel = "N", description = "Use N evenly spaced photographs.")
  private int imageCount;

  @Option(
      names = "--quick",
      description = "Two photographs, fewer runs, smaller mosaics, and no effort 5.")
  private boolean quick;

  @Option(names = "--cpu", description = "Measure CPU time, for a machine with background load.")
  private boolean cpuTime;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Show this help.")
  boolean help;

  private SpeedCommand() {}

  /** Runs the suites that the arguments name. */
  public static void main(String[] args) throws Exception {
    if (args.length > 0 && args[0].equals("kernels")) {
      org.openjdk.jmh.Main.main(Arrays.copyOfRange(args, 1, args.length));
    } else {
      System.exit(
          new CommandLine(new SpeedCommand())
              .setCaseInsensitiveEnumValuesAllowed(true)
              .execute(args));
    }
  }

  @Override
  public Integer call() throws Exception {
    ImageIO.setUseCache(false);
    List<BufferedImage> photos =
        BenchmarkImages.loadImages(
            imageDirectory, imageCount > 0 ? imageCount : quick ? 2 : Integer.MAX_VALUE);
    System.out.printf(
        "JDK %s, %d cores, %d photographs, %s time%n",
        Runtime.version(),
        Runtime.getRuntime().availableProcessors(),
        photos.size(),
        cpuTime ? "CPU" : "wall");
    try (BenchmarkContext context = new BenchmarkContext(photos, quick, cpuTime)) {
      for (Suite suite : suites) {
        System.out.printf("%n%s%n", suite.name().toLowerCase(Locale.ROOT));
        switch (suite) {
          case ENCODE -> new PeerBenchmarks(context).measureEncoding();
          case DECODE -> new PeerBenchmarks(context).measureDecoding();
          case LOSSLESS -> new PeerBenchmarks(context).measureLossless();
          case THREADS -> new RelativeBenchmarks(context).measureThreadScaling();
          case COLD -> new SubprocessBenchmarks(context).measureColdStarts();
          case ICONS -> new RelativeBenchmarks(context).measureIcons();
          case TYPES -> new RelativeBenchmarks(context).measureImageTypes();
          case FEATURES -> new RelativeBenchmarks(context).measureFeatures();
          case INTERFACES ->
              new InterfaceBenchmarks(context)
                  .measureInterfaces(
                      screenshotDirectory == null
                          ? List.of()
                          : BenchmarkImages.loadImages(screenshotDirectory, Integer.MAX_VALUE));
          case LARGE -> new RelativeBenchmarks(context).measureLargeImages();
          case SCALE -> new SubprocessBenchmarks(context).measureLimitedHeap();
        }
      }
    }
    return 0;
  }
}
