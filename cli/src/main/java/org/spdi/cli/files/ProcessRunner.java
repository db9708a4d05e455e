package org.spdi.cli.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.commons.io.file.PathUtils;

/** Runs external programs in a private temporary directory, on files with fixed names. */
public final class ProcessRunner implements Closeable {
  private static final String ERROR_FILE = "errors";
  private static final String TIME_FILE = "times";

  // Java cannot query the CPU time of a process that has exited.
  private static final String TIMING_SCRIPT =
      "TIMEFORMAT='%3U %3S'; { time \"$@\" 2>&3; } 3>&2 2>" + TIME_FILE;

  private final Path directory = Files.createTempDirectory("spdi");

  /** Creates the temporary directory. */
  public ProcessRunner() throws IOException {}

  /** Returns whether {@code program} is on the PATH. */
  public static boolean isOnPath(String program) {
    return findProgram(program).isPresent();
  }

  /** Writes a file in the temporary directory. */
  public void writeFile(String name, byte[] bytes) throws IOException {
    Files.write(directory.resolve(name), bytes);
  }

  /** Reads a file in the temporary directory. */
  public byte[] readFile(String name) throws IOException {
    return Files.readAllBytes(directory.resolve(name));
  }

  /**
   * Runs {@code command}, whose arguments are separated by single spaces.
   *
   * @return its CPU time in seconds, or NaN if {@code timed} is false or bash is not on the PATH
   */
  public double runCommand(String command, boolean timed) throws IOException {
    List<String> arguments = new ArrayList<>(List.of(command.split(" ")));
    String program = arguments.get(0);
    arguments.set(
        0,
        findProgram(program)
            .orElseThrow(() -> new IOException(program + " is not on the PATH"))
            .toString());
    boolean usesShell = timed && isOnPath("bash");
    if (usesShell) {
      arguments.addAll(0, List.of("bash", "-c", TIMING_SCRIPT, "bash"));
    }
    ProcessBuilder builder =
        new ProcessBuilder(arguments)
            .directory(directory.toFile())
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .redirectError(directory.resolve(ERROR_FILE).toFile());
    builder.environment().put("LC_ALL", "C");
    Process process = builder.start();
    process.getOutputStream().close();
    try {
      if (process.waitFor() != 0) {
        String reason =
            new String(readFile(ERROR_FILE), UTF_8).strip().lines().findFirst().orElse("");
        throw new IOException(
            program + " failed with exit code " + process.exitValue() + ": " + reason);
      }
    } catch (InterruptedException e) {
      process.destroy();
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("interrupted while waiting for " + program);
    }
    return usesShell
        ? Arrays.stream(new String(readFile(TIME_FILE), UTF_8).strip().split(" "))
            .mapToDouble(Double::parseDouble)
            .sum()
        : Double.NaN;
  }

  @Override
  public void close() throws IOException {
    PathUtils.deleteDirectory(directory);
  }

  private static Optional<Path> findProgram(String program) {
    String searchPath = Objects.requireNonNullElse(System.getenv("PATH"), "");
    return Arrays.stream(searchPath.split(File.pathSeparator))
        .filter(entry -> !entry.isEmpty())
        .map(entry -> Path.of(entry, program).toAbsolutePath())
        .filter(file -> Files.isRegularFile(file) && Files.isExecutable(file))
        .findFirst();
  }
}
