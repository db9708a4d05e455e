package org.spdi.conformance.hosts;

import static java.awt.image.BufferedImage.TYPE_3BYTE_BGR;
import static javax.imageio.ImageWriteParam.MODE_DISABLED;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageWriter;
import javax.imageio.stream.ImageOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.spdi.conformance.hosts.programs.PluginLookups;
import org.spdi.conformance.hosts.programs.Redeploy;
import org.spdi.conformance.hosts.programs.RepeatedCalls;
import org.spdi.conformance.hosts.programs.RoundTrip;
import org.spdi.conformance.hosts.programs.SmallHeap;
import org.spdi.imageio.SpdiImageWriteParam;

/** The packaged jars in each supported deployment. */
class DeploymentIT {
  private static final List<Path> JARS = ClassPaths.listPluginJars();
  static final String C1_ONLY = "-XX:TieredStopAtLevel=1";
  static final String EXPECTED_LOOKUPS =
      "[SpdiImageReader, SpdiImageWriter] org_spdi_image_1.0 32 ";

  @TempDir Path directory;

  @Test
  void worksOnClassPathHeadlessInTurkishLocale() throws IOException {
    Path log = directory.resolve("classes.log");
    List<String> flags =
        List.of(
            C1_ONLY,
            "-Duser.language=tr",
            "-Duser.country=TR",
            "-Djava.awt.headless=true",
            "-Xlog:class+load:file=" + log);
    assertEquals(
        EXPECTED_LOOKUPS + "null", JvmLauncher.runMainClass(JARS, flags, PluginLookups.class));
    String loaded = Files.readString(log);
    assertTrue(
        loaded.contains("org.spdi.codec.SpdiDecoder source: file:") && loaded.contains(".jar"));
    for (String forbiddenClass : List.of("SunGraphics2D ", "HeadlessToolkit ", "FontManager")) {
      assertFalse(loaded.contains(forbiddenClass), forbiddenClass);
    }
  }

  @Test
  void loadsOnlyProvidersWhenFormatIsUnused() throws IOException {
    Path log = directory.resolve("classes.log");
    assertEquals(
        "png 32x24",
        JvmLauncher.runMainClass(
            JARS, List.of("-Xlog:class+load:file=" + log), RoundTrip.class, "png"));
    List<String> pluginClasses =
        Files.readAllLines(log).stream()
            .filter(line -> line.contains("-" + System.getProperty("spdi.version") + ".jar"))
            .toList();
    assertFalse(pluginClasses.isEmpty());
    assertEquals(
        List.of(),
        pluginClasses.stream()
            .filter(line -> !line.matches(".*(Spi|SpiBase|ProviderInfo|Validate) source.*"))
            .toList());
  }

  @Test
  void worksInRelocatedShadedJarWithOtherPlugins() throws IOException {
    Path cliJar = JvmLauncher.ROOT.resolve("cli/target/spdi.jar");
    assumeTrue(Files.exists(cliJar), "the command line is not part of this build");
    Path jar = Files.copy(cliJar, directory.resolve("copied.jar"));
    assertEquals(
        List.of("spdi 32x24", "bigtiff 32x24"),
        JvmLauncher.runMainClass(List.of(jar), List.of(C1_ONLY), RoundTrip.class, "spdi", "bigtiff")
            .lines()
            .toList());

    ImageIO.write(
        ImageIO.read(JvmLauncher.PHOTO.toFile()).getSubimage(0, 0, 60, 40),
        "png",
        directory.resolve("in.png").toFile());
    ProcessBuilder processBuilder = new ProcessBuilder().directory(directory.toFile());
    JvmLauncher.runProcess(
        processBuilder,
        JvmLauncher.JAVA_HOME.resolve("bin/java"),
        C1_ONLY,
        "-jar",
        jar,
        "convert",
        "in.png",
        "a.spdi");
    JvmLauncher.runProcess(
        processBuilder,
        JvmLauncher.JAVA_HOME.resolve("bin/java"),
        C1_ONLY,
        "-jar",
        jar,
        "convert",
        "a.spdi",
        "b.png");
    assertEquals(60, ImageIO.read(directory.resolve("b.png").toFile()).getWidth());
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void compilesHotMethodsWithLauncherClassArchive() throws IOException {
    assumeTrue(
        Files.exists(JvmLauncher.ROOT.resolve("cli/target/spdi.jar")),
        "the command line is not part of this build");
    Path encodedFile = directory.resolve("photo.spdi");
    ImageIO.write(ImageIO.read(JvmLauncher.PHOTO.toFile()), "spdi", encodedFile.toFile());
    ProcessBuilder launcher = new ProcessBuilder();
    launcher.environment().put("SPDI_JAVA_OPTS", C1_ONLY + " -Xbatch -XX:+PrintCompilation");
    String compiled =
        JvmLauncher.runProcess(
            launcher,
            JvmLauncher.ROOT.resolve("spdi"),
            "convert",
            encodedFile,
            directory.resolve("photo.png"));
    for (String method :
        List.of("LevelCoder::codeLevels ", "LevelTables::getBin ", "Dct1d::accumulatePair ")) {
      assertTrue(compiled.contains(method), method);
    }
  }

  @Test
  void childClassLoaderIsCollectedAfterUndeploy() throws IOException {
    List<String> flags = List.of(C1_ONLY, "-XX:SoftRefLRUPolicyMSPerMB=0");
    assertEquals(
        List.of(
            "png 32x24", "spdi failed: java.io.IOException: no writer", "spdi 32x24", "collected"),
        JvmLauncher.runMainClass(List.of(), flags, Redeploy.class, JARS.toArray())
            .lines()
            .toList());
  }

  @Test
  void missingResourcesAffectOnlySpdiFormat() throws IOException {
    List<Path> stripped = new ArrayList<>();
    for (Path jar : JARS) {
      Path copy = Files.copy(jar, directory.resolve(jar.getFileName()));
      try (FileSystem zip = FileSystems.newFileSystem(copy)) {
        Files.delete(zip.getPath("META-INF/MANIFEST.MF"));
        Files.deleteIfExists(zip.getPath("org/spdi/dictionaries/transform-1.bin"));
      }
      stripped.add(copy);
    }
    for (List<Path> jars : List.of(stripped, stripped.subList(0, 1))) {
      List<String> lines =
          JvmLauncher.runMainClass(jars, List.of(C1_ONLY), RoundTrip.class, "png", "spdi")
              .lines()
              .toList();
      assertEquals("png 32x24", lines.get(0));
      assertTrue(
          lines.get(1).matches("spdi failed: .*(IIOException.*dictionary|org/spdi/codec).*"),
          lines.get(1));
    }
  }

  @Test
  void leaksNoThreadsAfterRepeatedCalls() throws IOException {
    assertEquals("0", JvmLauncher.runMainClass(JARS, List.of(C1_ONLY), RepeatedCalls.class));
  }

  @Test
  void rejectsImageLargerThanHeapButReadsRegion() throws IOException {
    BufferedImage image = new BufferedImage(6000, 4000, TYPE_3BYTE_BGR);
    image.setRGB(2000, 2100, 0x123456);
    SpdiImageWriteParam param = new SpdiImageWriteParam();
    param.setCompressionMode(MODE_DISABLED);
    Path file = directory.resolve("large.spdi");
    try (ImageOutputStream out = ImageIO.createImageOutputStream(file.toFile())) {
      ImageWriter writer = ImageIO.getImageWritersByFormatName("spdi").next();
      writer.setOutput(out);
      writer.write(null, new IIOImage(image, null, null), param);
    }
    List<String> lines =
        JvmLauncher.runMainClass(
                JARS, List.of("-Xmx64m", "-XX:+ExitOnOutOfMemoryError"), SmallHeap.class, file)
            .lines()
            .toList();
    assertTrue(lines.get(0).contains("heap"), lines.get(0));
    assertEquals("ff123456", lines.get(1));
  }
}
