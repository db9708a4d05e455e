package org.spdi.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import picocli.CommandLine.ParseResult;

/**
 * Runs the {@code ./spdi} lines of the README and the docs in order, on small copies of the
 * samples. A line whose input is not in the project, such as a test set, is only parsed.
 */
class DocumentedCommandsTest extends CommandFixture {
  private static final Pattern COMMAND =
      Pattern.compile("(?m)^\\h*(?:\\$ )?\\./spdi ([^#|<>\\n]*)");
  private static final List<String> ALL_RUN = List.of("README.md", "cli.md", "dictionaries.md");
  private static final Map<String, String> SHORTCUTS =
      Map.of("--work", "0.01", "--warm-up", "0", "--alternations", "1");

  @Test
  void runsEveryDocumentedCommand() throws IOException, InterruptedException {
    writePng("samples/coffee.png", cropPhoto(0, 64, 48));
    writePng("samples/chelsea.png", cropPhoto(5, 48, 48));
    // Relative paths need a process of their own, which has no other codec on its PATH.
    ProcessBuilder builder =
        new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-XX:TieredStopAtLevel=1",
            "-Djava.awt.headless=true",
            "-cp",
            System.getProperty("java.class.path"),
            DocumentedCommandsTest.class.getName(),
            ROOT.toString());
    builder.environment().remove("PATH");
    Process process = builder.directory(directory.toFile()).redirectErrorStream(true).start();
    process.getOutputStream().close();
    String log = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertEquals(0, process.waitFor(), log);
    assertTrue(log.lines().filter(line -> line.startsWith("ran ")).count() >= 15, log);
  }

  public static void main(String[] root) throws IOException {
    List<Path> pages = new ArrayList<>(List.of(Path.of(root[0], "README.md")));
    try (Stream<Path> files = Files.walk(Path.of(root[0], "docs"))) {
      files.filter(file -> file.toString().endsWith(".md")).sorted().forEach(pages::add);
    }
    pages.removeIf(Files::notExists);
    for (Path page : pages) {
      String text = Files.readString(page).replace("\\\n", " ");
      for (MatchResult line : COMMAND.matcher(text).results().toList()) {
        runCommandLine(line.group(1).strip(), ALL_RUN.contains(page.getFileName().toString()));
      }
    }
  }

  private static void runCommandLine(String line, boolean mustRun) {
    List<String> words = new ArrayList<>(List.of(line.split("\\s+", -1)));
    ParseResult command = Spdi.createCommandLine().parseArgs(words.toArray(String[]::new));
    while (command.hasSubcommand()) {
      command = command.subcommand();
    }
    // In the docs, a name in capitals stands for the reader's own files.
    boolean placeholder = words.stream().anyMatch(word -> word.matches("[A-Z_]{3,}.*"));
    if (placeholder || (!mustRun && lacksInput(command))) {
      System.out.println("parsed " + line);
      return;
    }
    for (Map.Entry<String, String> shortcut : SHORTCUTS.entrySet()) {
      int given = words.indexOf(shortcut.getKey());
      if (given >= 0) {
        words.set(given + 1, shortcut.getValue());
      } else if (command.commandSpec().findOption(shortcut.getKey()) != null) {
        words.addAll(List.of(shortcut.getKey(), shortcut.getValue()));
      }
    }
    CommandResult outcome = runCommand(words.toArray());
    assertEquals(0, outcome.exitCode(), line + "\n" + outcome.err());
    System.out.println("ran " + line);
  }

  private static boolean lacksInput(ParseResult command) {
    return !command.matchedPositionals().isEmpty()
        && !Files.exists(
            Path.of(command.matchedPositionals().get(0).originalStringValues().get(0)));
  }
}
