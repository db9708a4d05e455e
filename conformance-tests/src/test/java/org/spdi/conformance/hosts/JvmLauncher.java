package org.spdi.conformance.hosts;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Runs programs in child processes. */
final class JvmLauncher {
  static final Path ROOT = Path.of(System.getProperty("spdi.root")).normalize();
  static final Path JAVA_HOME = Path.of(System.getProperty("java.home"));
  static final Path PHOTO = ROOT.resolve("samples/chelsea.png");

  /** The class directory that contains the {@code programs} package. */
  static final Path TEST_CLASSES = ClassPaths.findCodeSource(JvmLauncher.class);

  private JvmLauncher() {}

  /** Runs a main class with {@code jars} on the class path, and returns its output. */
  static String runMainClass(
      List<Path> jars, List<String> flags, Class<?> mainClass, Object... arguments)
      throws IOException {
    return runMainClass(JAVA_HOME, jars, flags, mainClass, arguments);
  }

  static String runMainClass(
      Path javaHome, List<Path> jars, List<String> flags, Class<?> mainClass, Object... arguments)
      throws IOException {
    List<Object> command = new ArrayList<>(List.of(javaHome.resolve("bin/java")));
    command.addAll(flags);
    command.addAll(
        List.of("-cp", ClassPaths.joinPaths(appendPath(jars, TEST_CLASSES)), mainClass.getName()));
    command.addAll(List.of(arguments));
    return runProcess(new ProcessBuilder(), command.toArray());
  }

  /** Runs a command, asserts exit status 0, and returns its standard output and error. */
  static String runProcess(ProcessBuilder builder, Object... command) throws IOException {
    Path log = Files.createTempFile("spdi", ".log");
    builder
        .environment()
        .keySet()
        .removeAll(List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "DISPLAY"));
    builder.command(Stream.of(command).map(String::valueOf).toList());
    Process process = builder.redirectErrorStream(true).redirectOutput(log.toFile()).start();
    try {
      int status = process.onExit().orTimeout(10, TimeUnit.MINUTES).join().exitValue();
      String output = new String(Files.readAllBytes(log), UTF_8).strip();
      assertEquals(0, status, output);
      return output;
    } finally {
      process.destroyForcibly();
      Files.delete(log);
    }
  }

  static List<Path> appendPath(List<Path> jars, Path extraPath) {
    return Stream.concat(jars.stream(), Stream.of(extraPath)).toList();
  }
}
