package org.spdi.conformance.hosts;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;

import java.io.IOException;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.spdi.codec.SpdiEncoder;
import org.spdi.convert.ImageConverter;
import org.spdi.dictionaries.BundledParts;
import org.spdi.imageio.SpdiImageReader;
import org.spdi.metrics.Psnr;

/** The source and Javadoc jars of the libraries. */
class PublishedJarsIT {
  private static ZipFile openAttachedJar(Class<?> member, String classifier) throws IOException {
    String jar = ClassPaths.findCodeSource(member).toString();
    return new ZipFile(jar.replaceFirst("\\.jar$", "-" + classifier + ".jar"));
  }

  @ParameterizedTest
  @ValueSource(
      classes = {
        BundledParts.class,
        Psnr.class,
        SpdiEncoder.class,
        SpdiImageReader.class,
        ImageConverter.class
      })
  void publishesSources(Class<?> member) throws IOException {
    try (ZipFile sources = openAttachedJar(member, "sources")) {
      assertNotNull(sources.getEntry(member.getName().replace('.', '/') + ".java"));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "org.spdi.dictionaries.BundledParts, dictionaries",
    "org.spdi.metrics.Psnr, metrics",
    "org.spdi.codec.SpdiEncoder, codec codec/picture codec/work",
    "org.spdi.imageio.SpdiImageReader, imageio",
    "org.spdi.convert.ImageConverter, convert"
  })
  void documentsOnlyPublicPackages(Class<?> member, String expectedPackages) throws IOException {
    try (ZipFile javadoc = openAttachedJar(member, "javadoc")) {
      assertEquals(
          Set.of(expectedPackages.split(" ", -1)),
          javadoc.stream()
              .map(ZipEntry::getName)
              .filter(name -> name.contains("org/spdi/") && name.endsWith(".html"))
              .map(name -> name.replaceAll(".*org/spdi/|/[^/]*$", ""))
              .collect(Collectors.toSet()));
    }
  }
}
