package org.spdi.conformance.hosts;

import java.io.File;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.spdi.codec.SpdiEncoder;
import org.spdi.dictionaries.BundledParts;
import org.spdi.imageio.SpdiImageWriteParam;

/** Finds the jars that this JVM runs from, for the class path of a child JVM. */
final class ClassPaths {
  private ClassPaths() {}

  /** Returns what an application gets by depending on the plugin: spi, codec and dictionaries. */
  static List<Path> listPluginJars() {
    return Stream.of(SpdiImageWriteParam.class, SpdiEncoder.class, BundledParts.class)
        .map(ClassPaths::findCodeSource)
        .toList();
  }

  /** Returns the jar or directory from which {@code type} was loaded. */
  static Path findCodeSource(Class<?> type) {
    return Path.of(URI.create(type.getProtectionDomain().getCodeSource().getLocation().toString()));
  }

  /** Joins jars into a class path or module path. */
  static String joinPaths(List<Path> jars) {
    return jars.stream().map(Path::toString).collect(Collectors.joining(File.pathSeparator));
  }
}
