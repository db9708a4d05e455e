package org.spdi.conformance.hosts;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.awt.image.BufferedImage;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The manual's job converts a directory on two executors, and Spark's image source reads it back.
 */
@Tag("spark")
class SparkIT {
  private static final int IMAGE_COUNT = 4;

  @TempDir Path directory;

  @Test
  void convertsAndReadsDirectory() throws IOException {
    Path in = Files.createDirectory(directory.resolve("in"));
    Path out = directory.resolve("out");
    BufferedImage photo = ImageIO.read(JvmLauncher.PHOTO.toFile());
    for (int i = 0; i < IMAGE_COUNT; i++) {
      ImageIO.write(
          photo.getSubimage(0, 0, 100 + i, 80), "png", in.resolve("a " + i + ".png").toFile());
    }
    Path home = createSparkHome();
    Path classes = Files.createDirectory(directory.resolve("classes"));
    DocExamples.compileExample(
        DocExamples.findDeploymentBlock("java", "org.apache.spark"), listSparkJars(), classes);
    Path job = directory.resolve("job.jar");
    JvmLauncher.runProcess(
        new ProcessBuilder(),
        JvmLauncher.JAVA_HOME.resolve("bin/jar"),
        "cf",
        job,
        "-C",
        classes,
        ".");

    // The launcher prints the driver's command, with the flags that Spark needs on this JDK.
    String plugin = ClassPaths.joinPaths(ClassPaths.listPluginJars());
    String command =
        JvmLauncher.runProcess(
            createLoopbackProcessBuilder(home),
            JvmLauncher.JAVA_HOME.resolve("bin/java"),
            "-cp",
            home.resolve("jars") + "/*",
            "org.apache.spark.launcher.Main",
            "org.apache.spark.deploy.SparkSubmit",
            "--master",
            "local-cluster[2,1,1024]",
            "--conf",
            "spark.ui.enabled=false",
            "--conf",
            "spark.master.rest.enabled=false",
            "--conf",
            "spark.driver.host=127.0.0.1",
            "--conf",
            "spark.driver.bindAddress=127.0.0.1",
            "--conf",
            "spark.scheduler.minRegisteredResourcesRatio=1",
            "--conf",
            "spark.cores.max=2",
            "--conf",
            "spark.executor.extraClassPath=" + plugin,
            "--class",
            "ConvertDirectory",
            job,
            in,
            out);
    Object[] submitArguments = command.substring(command.indexOf('\0') + 1).strip().split("\0", 0);
    String output = JvmLauncher.runProcess(createLoopbackProcessBuilder(home), submitArguments);

    for (int i = 0; i < IMAGE_COUNT; i++) {
      assertEquals(100 + i, ImageIO.read(out.resolve("a " + i + ".png.spdi").toFile()).getWidth());
      assertTrue(output.contains(i + ".png.spdi|" + (100 + i) + "  |80 "), output);
    }
    assertTrue(output.contains("executor 0"), output);
    assertTrue(output.contains("executor 1"), output);
  }

  private ProcessBuilder createLoopbackProcessBuilder(Path home) {
    ProcessBuilder builder = new ProcessBuilder().directory(directory.toFile());
    builder
        .environment()
        .putAll(
            Map.of(
                "SPARK_HOME",
                home.toString(),
                "SPARK_SCALA_VERSION",
                "2.13",
                "SPARK_LOCAL_IP",
                "127.0.0.1",
                "SPARK_LOCAL_HOSTNAME",
                "127.0.0.1"));
    return builder;
  }

  /** Copies the test's jars into a Spark home directory, from which executors are started. */
  private Path createSparkHome() throws IOException {
    Path jars = Files.createDirectories(directory.resolve("spark/jars"));
    List<Path> all = listSparkJars();
    for (int i = 0; i < all.size(); i++) {
      Files.copy(all.get(i), jars.resolve(i + "-" + all.get(i).getFileName()));
    }
    return jars.getParent();
  }

  private static List<Path> listSparkJars() {
    return Stream.of(System.getProperty("surefire.test.class.path").split(File.pathSeparator, 0))
        .filter(name -> name.endsWith(".jar") && !name.contains("twelvemonkeys"))
        .map(Path::of)
        .filter(jar -> !jar.startsWith(JvmLauncher.ROOT))
        .toList();
  }
}
