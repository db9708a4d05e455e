package org.spdi.conformance;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.opentest4j.TestAbortedException;

/** Finds the JDKs that are installed in the same folder as this one. */
public final class Jdks {
  private Jdks() {}

  /** Returns the home of JDK 25, or of 17 if this is 25. Without it, the test is skipped. */
  public static Path other() throws IOException {
    int feature = Runtime.version().feature() == 25 ? 17 : 25;
    try (Stream<Path> homes =
        Files.list(Path.of(System.getProperty("java.home")).toRealPath().getParent())) {
      for (Path home : homes.toList()) {
        Path release = home.resolve("release");
        if (Files.exists(release)
            && Files.readString(release).contains("JAVA_VERSION=\"" + feature)) {
          return home;
        }
      }
    }
    throw new TestAbortedException("JDK " + feature + " is not installed beside this one");
  }
}
