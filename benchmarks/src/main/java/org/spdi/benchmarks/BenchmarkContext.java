package org.spdi.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.awt.image.BufferedImage;
import java.io.File;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** The state that all suites share: input images, the clock and a temporary directory. */
final class BenchmarkContext implements AutoCloseable {
  /** Work that is timed. */
  interface Job {
    void run() throws IOException;
  }

  /** Times one round of the job at index {@code job}. */
  interface RoundTimer {
    double measureSeconds(int job, int round) throws IOException;
  }

  final List<BufferedImage> photos;
  final boolean quick;

  final boolean cpuTime;
  private final Path temporaryDirectory = Files.createTempDirectory("spdi-speed");

  BenchmarkContext(List<BufferedImage> photos, boolean quick, boolean cpuTime) throws IOException {
    this.photos = photos;
    this.quick = quick;
    this.cpuTime = cpuTime;
  }

  static void printResult(String label, String format, Object... values) {
    System.out.printf("  %-34s %s%n", label, String.format(Locale.ROOT, format, values));
  }

  /** Returns whether all {@code programs} are on the PATH, and prints the first that is missing. */
  static boolean checkExecutables(String... programs) {
    for (String executable : programs) {
      String[] directories = System.getenv().getOrDefault("PATH", "").split(File.pathSeparator, -1);
      if (Stream.of(directories)
          .noneMatch(directory -> Files.isExecutable(Path.of(directory, executable)))) {
        printResult("skipped", "%s is not on the PATH", executable);
        return false;
      }
    }
    return true;
  }

  Path resolveFile(String name) {
    return temporaryDirectory.resolve(name);
  }

  int getRunCount() {
    return quick ? 2 : 3;
  }

  /** Repeats {@code job} long enough for the JIT compiler to optimize it. */
  void warmUp(Job job) throws IOException {
    double seconds = 0;
    while (seconds < (quick ? 1 : 3)) {
      seconds += measureSeconds(job);
    }
  }

  /** Returns the minimum over at least {@link #getRunCount} runs and 0.15 s in total. */
  double measureMinSeconds(Job job) throws IOException {
    double minSeconds = Double.MAX_VALUE;
    double totalSeconds = 0;
    for (int run = 0; run < getRunCount() || totalSeconds < 0.15; run++) {
      double seconds = measureSeconds(job);
      minSeconds = Math.min(minSeconds, seconds);
      totalSeconds += seconds;
    }
    return minSeconds;
  }

  /**
   * Returns each job's minimum seconds. Interleaving exposes all jobs to the same background load.
   */
  static double[] measureInterleaved(int jobCount, int roundCount, RoundTimer timer)
      throws IOException {
    double[] minSeconds = new double[jobCount];
    Arrays.fill(minSeconds, Double.MAX_VALUE);
    for (int round = 0; round < roundCount; round++) {
      for (int job = 0; job < jobCount; job++) {
        minSeconds[job] = Math.min(minSeconds[job], timer.measureSeconds(job, round));
      }
    }
    return minSeconds;
  }

  double measureSeconds(Job job) throws IOException {
    long startNanos = readClockNanos(cpuTime);
    job.run();
    return (readClockNanos(cpuTime) - startNanos) / 1e9;
  }

  /** Returns the minimum seconds of {@code runCount} runs of a process. */
  double measureProcessSeconds(int runCount, Object... command) throws IOException {
    List<Object> timedCommand =
        new ArrayList<>(List.of("bash", "-c", "TIMEFORMAT='%3R %3U %3S'; time \"$@\"", "-"));
    timedCommand.addAll(List.of(command));
    double minSeconds = Double.MAX_VALUE;
    for (int run = 0; run < runCount; run++) {
      String output = runProcess(timedCommand.toArray()).strip();
      String[] times =
          output.substring(output.lastIndexOf('\n') + 1).replace(',', '.').split(" ", -1);
      double cpuSeconds = Double.parseDouble(times[1]) + Double.parseDouble(times[2]);
      minSeconds = Math.min(minSeconds, cpuTime ? cpuSeconds : Double.parseDouble(times[0]));
    }
    return minSeconds;
  }

  /** Runs a process and returns its standard output and standard error, merged. */
  static String runProcess(Object... command) throws IOException {
    List<String> arguments = Stream.of(command).map(String::valueOf).toList();
    Process process = new ProcessBuilder(arguments).redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    int exitCode = process.onExit().join().exitValue();
    if (exitCode != 0) {
      throw new IOException(arguments + " exited with code " + exitCode + ": " + output);
    }
    return output;
  }

  @Override
  public void close() throws IOException {
    try (Stream<Path> files = Files.walk(temporaryDirectory)) {
      for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(file);
      }
    }
  }

  static long readClockNanos(boolean cpuTime) {
    return cpuTime
        ? ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime()
        : System.nanoTime();
  }
}
