package org.spdi.conformance.hosts;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.spdi.conformance.Jdks;
import org.spdi.conformance.hosts.programs.Fingerprint;

/** Files and pixels do not depend on the JVM, its compilers or the number of threads. */
class DeterminismIT {
  // Several tiles of every layer, and long enough for the loops to be compiled and vectorized.
  private static final int WIDTH = 2200;
  private static final int HEIGHT = 48;

  private static String expected;

  @BeforeAll
  static void computeExpectedFingerprint() throws Exception {
    expected = Fingerprint.computeFingerprint(JvmLauncher.PHOTO, WIDTH, HEIGHT, 1);
    assertEquals(4, expected.lines().count());
  }

  @Test
  void matchesWithMoreThreads() throws Exception {
    assertEquals(expected, Fingerprint.computeFingerprint(JvmLauncher.PHOTO, WIDTH, HEIGHT, 5));
  }

  @Test
  void matchesInInterpreter() throws Exception {
    assertEquals(
        Fingerprint.computeFingerprint(JvmLauncher.PHOTO, 40, 24, 1),
        JvmLauncher.runMainClass(
            ClassPaths.listPluginJars(),
            List.of("-Xint"),
            Fingerprint.class,
            JvmLauncher.PHOTO,
            40,
            24,
            1));
  }

  @Test
  void matchesOnAnotherJdk() throws IOException {
    assertEquals(
        expected,
        JvmLauncher.runMainClass(
            Jdks.other(),
            ClassPaths.listPluginJars(),
            List.of(),
            Fingerprint.class,
            JvmLauncher.PHOTO,
            WIDTH,
            HEIGHT,
            2));
  }
}
