package org.spdi.conformance.hosts;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.ToolProvider;

/** Extracts and compiles the code examples of the README and the pages under docs. */
final class DocExamples {
  private static final List<String> PACKAGES =
      List.of(
          "java.awt",
          "java.awt.image",
          "java.io",
          "java.nio.file",
          "java.util",
          "javax.imageio",
          "javax.imageio.event",
          "javax.imageio.metadata",
          "javax.imageio.spi",
          "javax.imageio.stream",
          "org.spdi.codec",
          "org.spdi.codec.picture",
          "org.spdi.convert",
          "org.spdi.imageio",
          "org.spdi.metrics");

  /** The variables that an example may use without declaring them. */
  private static final String IMPLICIT_FIELDS =
      "BufferedImage image, original, decoded; File file; ImageReader reader; ImageWriter writer; List<BufferedImage> pages;";

  private DocExamples() {}

  static List<Path> listPages() throws IOException {
    try (Stream<Path> docs = Files.walk(JvmLauncher.ROOT.resolve("docs"))) {
      return Stream.concat(Stream.of(JvmLauncher.ROOT.resolve("README.md")), docs)
          .filter(page -> page.toString().endsWith(".md") && Files.exists(page))
          .toList();
    }
  }

  /** Returns a page's fenced blocks in a language. */
  static List<String> extractCodeBlocks(Path page, String language) throws IOException {
    Pattern block =
        Pattern.compile("^ *```" + language + "\\R(.*?)^ *```", Pattern.MULTILINE | Pattern.DOTALL);
    return block.matcher(Files.readString(page)).results().map(match -> match.group(1)).toList();
  }

  /** Returns the first block of docs/deployment.md that contains {@code fragment}. */
  static String findDeploymentBlock(String language, String fragment) throws IOException {
    return extractCodeBlocks(JvmLauncher.ROOT.resolve("docs/deployment.md"), language).stream()
        .filter(block -> block.contains(fragment))
        .findFirst()
        .orElseThrow();
  }

  /** Compiles a class, or statements as a method body, into {@code directory}. */
  static void compileExample(String example, List<Path> classPath, Path directory)
      throws IOException {
    Matcher classDeclaration =
        Pattern.compile("^public (?:final )?class (\\w+)", Pattern.MULTILINE).matcher(example);
    boolean isCompilationUnit = classDeclaration.find();
    Path source =
        directory.resolve((isCompilationUnit ? classDeclaration.group(1) : "Example") + ".java");
    Files.writeString(source, isCompilationUnit ? example : wrapInClass(example));
    ByteArrayOutputStream errors = new ByteArrayOutputStream();
    String[] arguments = {
      "-proc:none", "-encoding", "UTF-8", "-cp", ClassPaths.joinPaths(classPath), source.toString()
    };
    int status = ToolProvider.getSystemJavaCompiler().run(null, errors, errors, arguments);
    assertEquals(0, status, example + errors.toString(UTF_8));
  }

  private static String wrapInClass(String statements) {
    Map<Boolean, String> linesByIsImport =
        statements
            .lines()
            .collect(
                Collectors.partitioningBy(
                    line -> line.startsWith("import "), Collectors.joining("\n")));
    return PACKAGES.stream().map(name -> "import " + name + ".*;").collect(Collectors.joining())
        + "import java.util.List; import org.spdi.codec.Dictionary;"
        + "import org.spdi.metrics.RateCurve.Sample;"
        + linesByIsImport.get(true)
        + "\nclass Example {"
        + IMPLICIT_FIELDS
        + " void run() throws Exception {\n"
        + linesByIsImport.get(false)
        + "\n}}";
  }
}
