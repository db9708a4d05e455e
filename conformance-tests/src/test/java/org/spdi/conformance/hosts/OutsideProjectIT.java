package org.spdi.conformance.hosts;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Builds an external project from the manual's dependency and Shade settings alone. */
@Tag("outside")
class OutsideProjectIT {
  @SuppressWarnings("InlineFormatString")
  private static final String POM =
      """
      <project>
        <modelVersion>4.0.0</modelVersion>
        <groupId>example</groupId>
        <artifactId>app</artifactId>
        <version>1</version>
        <properties><maven.compiler.release>17</maven.compiler.release></properties>
        <dependencies>
          %s
          <dependency>
            <groupId>com.twelvemonkeys.imageio</groupId>
            <artifactId>imageio-pnm</artifactId>
            <version>3.13.1</version>
          </dependency>
        </dependencies>
        <build>
          <plugins>
            <plugin><artifactId>maven-compiler-plugin</artifactId><version>3.14.1</version></plugin>
            %s
          </plugins>
        </build>
      </project>
      """;

  @Test
  void roundTripsInFatJarWithAnotherPlugin(@TempDir Path directory) throws IOException {
    String repository = "-Dmaven.repo.local=" + directory.resolve("repository");
    JvmLauncher.runProcess(
        createProcessBuilder(directory), "git", "clone", "-q", JvmLauncher.ROOT.toUri(), "spdi");
    JvmLauncher.runProcess(
        createProcessBuilder(directory.resolve("spdi")),
        "mvn",
        "-B",
        "-q",
        repository,
        "-Dmaven.test.skip=true",
        "-pl",
        "spi",
        "-am",
        "install");

    Path app = directory.resolve("app");
    Path sources = Files.createDirectories(app.resolve("src/main/java"));
    String program = "org.spdi.conformance.hosts.programs.RoundTrip";
    Files.copy(
        JvmLauncher.ROOT.resolve(
            "conformance-tests/src/test/java/" + program.replace('.', '/') + ".java"),
        sources.resolve("RoundTrip.java"));
    Files.writeString(
        app.resolve("pom.xml"),
        String.format(
            POM,
            DocExamples.findDeploymentBlock("xml", "<dependency>"),
            DocExamples.findDeploymentBlock("xml", "maven-shade-plugin")));
    JvmLauncher.runProcess(createProcessBuilder(app), "mvn", "-B", "-q", repository, "package");
    String output =
        JvmLauncher.runProcess(
            createProcessBuilder(app),
            JvmLauncher.JAVA_HOME.resolve("bin/java"),
            "-cp",
            "target/app-1.jar",
            program,
            "spdi",
            "pnm");
    assertEquals(List.of("spdi 32x24", "pnm 32x24"), output.lines().toList());
  }

  private static ProcessBuilder createProcessBuilder(Path directory) {
    return new ProcessBuilder().directory(directory.toFile());
  }
}
