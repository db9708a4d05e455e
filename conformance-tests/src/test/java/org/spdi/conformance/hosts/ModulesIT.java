package org.spdi.conformance.hosts;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.spdi.conformance.hosts.DeploymentIT.C1_ONLY;
import static org.spdi.conformance.hosts.DeploymentIT.EXPECTED_LOOKUPS;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.spdi.codec.SpdiEncoder;
import org.spdi.conformance.hosts.programs.PluginLookups;
import org.spdi.imageio.SpdiImageReader;

/** The packaged jars as named modules. */
class ModulesIT {
  private static final List<Path> JARS = ClassPaths.listPluginJars();
  private static final String EXPECTED_OUTPUT = EXPECTED_LOOKUPS + "org.spdi.imageio";

  @TempDir Path directory;

  @Test
  void providesServicesOnModulePath() throws IOException {
    List<String> flags = List.of(C1_ONLY, "--module-path", ClassPaths.joinPaths(JARS));
    assertEquals(EXPECTED_OUTPUT, JvmLauncher.runMainClass(List.of(), flags, PluginLookups.class));
  }

  @Test
  void roundTripsImageInLinkedRuntime() throws IOException {
    assumeTrue(Files.isDirectory(JvmLauncher.JAVA_HOME.resolve("jmods")), "this JDK has no jmods");
    Path runtime = directory.resolve("runtime");
    runTool(
        "jlink",
        "--module-path",
        ClassPaths.joinPaths(JARS),
        "--add-modules",
        "org.spdi.imageio",
        "--output",
        runtime.toString());
    assertEquals(
        EXPECTED_OUTPUT,
        JvmLauncher.runMainClass(runtime, List.of(), List.of(C1_ONLY), PluginLookups.class));
  }

  // dispose() is inherited from a class in a package that is not exported.
  @Test
  void compilesApplicationModuleAgainstPluginJarsAlone() throws IOException {
    Path descriptor =
        Files.writeString(
            directory.resolve("module-info.java"), "module app { requires org.spdi.imageio; }");
    Path source =
        Files.writeString(
            directory.resolve("App.java"),
            """
        package app;
        class App {
          org.spdi.codec.Metadata readMetadata(org.spdi.imageio.SpdiImageReader reader) throws Exception {
            var metadata = reader.getImageMetadata(0).getContents();
            reader.dispose();
            return metadata;
          }
        }
        """);
    runTool(
        "javac",
        "--module-path",
        ClassPaths.joinPaths(JARS),
        "-d",
        directory.resolve("classes").toString(),
        descriptor.toString(),
        source.toString());
  }

  @ParameterizedTest
  @CsvSource({
    "org.spdi.dictionaries.BundledParts, org.spdi.dictionaries",
    "org.spdi.metrics.Psnr, org.spdi.metrics",
    "org.spdi.codec.SpdiEncoder, org.spdi.codec org.spdi.codec.picture org.spdi.codec.work",
    "org.spdi.imageio.SpdiImageReader, org.spdi.imageio"
  })
  void exportsOnlyPublicApi(Class<?> member, String expectedPackages) {
    assertEquals(
        Set.of(expectedPackages.split(" ", -1)),
        readDescriptor(member).exports().stream()
            .filter(export -> !export.isQualified())
            .map(ModuleDescriptor.Exports::source)
            .collect(Collectors.toSet()));
  }

  // convert is an automatic module, so javac does not check its access.
  @Test
  void exportsEveryPackageThatConvertImports() throws IOException {
    Pattern importPattern =
        Pattern.compile("import (?:static )?(org\\.spdi\\.(?:codec|imageio)[a-z.]*)\\.[A-Z]");
    Set<String> inaccessible = new TreeSet<>();
    try (Stream<Path> files = Files.walk(JvmLauncher.ROOT.resolve("convert/src/main/java"))) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        importPattern
            .matcher(Files.readString(file))
            .results()
            .forEach(match -> inaccessible.add(match.group(1)));
      }
    }
    assertTrue(inaccessible.contains("org.spdi.codec"));
    Stream.of(SpdiEncoder.class, SpdiImageReader.class)
        .flatMap(member -> readDescriptor(member).exports().stream())
        .filter(export -> !export.isQualified() || export.targets().contains("org.spdi.convert"))
        .forEach(export -> inaccessible.remove(export.source()));
    assertEquals(Set.of(), inaccessible);
  }

  private static ModuleDescriptor readDescriptor(Class<?> member) {
    return ModuleFinder.of(ClassPaths.findCodeSource(member))
        .findAll()
        .iterator()
        .next()
        .descriptor();
  }

  private static void runTool(String name, String... arguments) {
    StringWriter output = new StringWriter();
    PrintWriter writer = new PrintWriter(output);
    int status = ToolProvider.findFirst(name).orElseThrow().run(writer, writer, arguments);
    assertEquals(0, status, output::toString);
  }
}
