package org.spdi.cli;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StreamsTest extends CommandFixture {
  @ParameterizedTest
  @ValueSource(strings = {"a.png", "a.tar.gz", "a.zip"})
  @DisabledOnOs(OS.WINDOWS)
  void readsANamedPipe(String name) throws Exception {
    // Larger than a stream buffer, so that it takes several reads.
    assertSucceeds(
        "convert",
        writePng("source.png", cropPhoto(0, 120, 120)),
        resolveFile(name),
        "--to",
        "png");
    assertEquals(
        0, new ProcessBuilder("mkfifo", resolveFile("source").toString()).start().waitFor());
    FutureTask<Path> writer =
        new FutureTask<>(
            () -> Files.write(resolveFile("source"), Files.readAllBytes(resolveFile(name))));
    new Thread(writer).start();
    assertSucceeds("convert", resolveFile("source"), resolveFile("out") + "/", "--to", "png");
    writer.get();
    assertArrayEquals(getArgb(cropPhoto(0, 120, 120)), getArgb(resolveFile("out/source.png")));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "info FILE --json",
        "info FILE",
        "compare FILE FILE",
        "--version",
        "convert FILE -"
      })
  void failsIfStandardOutputCannotBeWritten(String command) throws IOException {
    assertSucceeds("convert", writePng("a.png"), resolveFile("a.spdi"));
    String[] arguments =
        Stream.of(command.split(" "))
            .map(word -> word.equals("FILE") ? resolveFile("a.spdi").toString() : word)
            .toArray(String[]::new);
    OutputStream closed = OutputStream.nullOutputStream();
    closed.close();
    StringWriter err = new StringWriter();
    PrintStream standardOutput = System.out;
    try {
      System.setOut(new PrintStream(closed));
      assertEquals(
          1, Spdi.createCommandLine(arguments).setErr(new PrintWriter(err)).execute(arguments));
    } finally {
      System.setOut(standardOutput);
    }
    assertEquals("spdi: standard output: cannot be written", err.toString().strip());
  }
}
