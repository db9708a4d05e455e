package org.spdi.benchmarks;

import static org.spdi.benchmarks.BenchmarkContext.printResult;

import java.awt.image.BufferedImage;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.spdi.codec.SpdiEncoder;
import org.spdi.dictionaries.BundledParts;
import org.spdi.imageio.SpdiImageWriteParam;

/** Measurements that need a new JVM: cold starts, and large images in a limited heap. */
final class SubprocessBenchmarks {
  private static final Path JAVA = Path.of(System.getProperty("java.home"), "bin", "java");

  private final BenchmarkContext context;
  private final String baseClassPath = createClassPath(ColdStartProgram.class);
  private final String pluginClassPath =
      createClassPath(
          SpdiImageWriteParam.class, SpdiEncoder.class, BundledParts.class, ColdStartProgram.class);

  SubprocessBenchmarks(BenchmarkContext context) {
    this.context = context;
  }

  /**
   * Times whole processes without JVM flags. The JPEG baseline has no SPDI jar on its class path.
   */
  void measureColdStarts() throws IOException {
    BufferedImage photo = context.photos.get(0);
    Path jpeg = Files.write(context.resolveFile("in.jpg"), ImageIoCalls.writeJpeg(photo));
    Path spdi =
        Files.write(
            context.resolveFile("in.spdi"),
            ImageIoCalls.writeImage(photo, ImageIoCalls.createWriteParam()));
    Path bitmap = context.resolveFile("in.bmp");
    Path output = context.resolveFile("out");
    ImageIO.write(photo, "bmp", bitmap.toFile());
    List<List<Object>> jobs =
        List.of(
            List.of(baseClassPath, jpeg),
            List.of(pluginClassPath, jpeg),
            List.of(pluginClassPath, spdi),
            List.of(baseClassPath, bitmap, "jpeg", output),
            List.of(pluginClassPath, bitmap, "spdi", output));
    double[] minSeconds =
        BenchmarkContext.measureInterleaved(
            jobs.size(),
            context.quick ? 3 : 25,
            (job, round) -> measureColdStartSeconds(jobs.get(job)));
    double jpegReadMillis = 1e3 * minSeconds[0];
    double jpegReadWithPluginMillis = 1e3 * minSeconds[1];
    double readMillis = 1e3 * minSeconds[2];
    double jpegWriteMillis = 1e3 * minSeconds[3];
    double writeMillis = 1e3 * minSeconds[4];
    printResult(
        "read",
        "%4.0f ms, %.2f times JPEG's %.0f ms",
        readMillis,
        readMillis / jpegReadMillis,
        jpegReadMillis);
    printResult(
        "write",
        "%4.0f ms, %.2f times JPEG's %.0f ms",
        writeMillis,
        writeMillis / jpegWriteMillis,
        jpegWriteMillis);
    printResult(
        "JPEG read, SPDI on the class path",
        "%+4.0f ms",
        jpegReadWithPluginMillis - jpegReadMillis);
  }

  /** Writes and reads a mosaic at effort 1, with -Xmx set to the documented memory bounds. */
  void measureLimitedHeap() throws IOException {
    int megapixels = context.quick ? 12 : 100;
    Path file = context.resolveFile("large.spdi");
    for (int i = 0; i < context.photos.size(); i++) {
      BenchmarkImages.writeUncompressedPng(
          context.photos.get(i), context.resolveFile("photo-" + i + ".png"));
    }
    Files.deleteIfExists(context.resolveFile("in.png"));
    Files.deleteIfExists(context.resolveFile("out.png"));
    int heapMegabytes = (int) (3e6 * megapixels / (1 << 20)) + 256;
    double writeSeconds = measureWithMaxHeap(heapMegabytes, "write", file, megapixels);
    double readSeconds = measureWithMaxHeap(heapMegabytes, "read", file);
    double regionSeconds = measureWithMaxHeap(64, "region", file);
    printResult(
        megapixels + " Mpx, in the image + 256 MB",
        "write %.1f s, read %.2f s, %d bytes",
        writeSeconds,
        readSeconds,
        Files.size(file));
    printResult(
        "256x256  region, in 64 MB",
        "%.3f s when warm, %.1f%% of the whole",
        regionSeconds,
        100 * regionSeconds / readSeconds);
  }

  /** {@code job} holds a class path followed by the arguments of {@link ColdStartProgram}. */
  private double measureColdStartSeconds(List<Object> job) throws IOException {
    Stream<Object> javaCommand =
        Stream.of(JAVA, "-cp", job.get(0), ColdStartProgram.class.getName());
    return context.measureProcessSeconds(
        1, Stream.concat(javaCommand, job.stream().skip(1)).toArray());
  }

  private double measureWithMaxHeap(int megabytes, Object... arguments) throws IOException {
    Stream<Object> javaCommand =
        Stream.of(
            JAVA,
            "-Xmx" + megabytes + "m",
            "-Dspdi.cpu=" + context.cpuTime,
            "-cp",
            pluginClassPath,
            LargeImageProgram.class.getName());
    return Double.parseDouble(
        BenchmarkContext.runProcess(Stream.concat(javaCommand, Stream.of(arguments)).toArray())
            .strip());
  }

  private static String createClassPath(Class<?>... classes) {
    return Stream.of(classes)
        .map(type -> type.getProtectionDomain().getCodeSource().getLocation())
        .map(location -> Path.of(URI.create(location.toString())).toString())
        .collect(Collectors.joining(File.pathSeparator));
  }
}
