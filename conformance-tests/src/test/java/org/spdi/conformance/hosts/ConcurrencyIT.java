package org.spdi.conformance.hosts;

import static java.awt.image.BufferedImage.TYPE_3BYTE_BGR;
import static java.awt.image.BufferedImage.TYPE_4BYTE_ABGR;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.spdi.conformance.hosts.programs.ConcurrentCalls;

class ConcurrencyIT {
  @Test
  void thirtyTwoConcurrentCallsShareA256MegabyteHeap(@TempDir Path directory) throws IOException {
    Path gcLog = directory.resolve("gc.log");
    List<String> flags =
        List.of(
            "-Xmx256m",
            "-XX:ActiveProcessorCount=32",
            "-XX:+ExitOnOutOfMemoryError",
            "-Xlog:gc:file=" + gcLog);
    String workerThreadCount =
        JvmLauncher.runMainClass(
            ClassPaths.listPluginJars(),
            flags,
            ConcurrentCalls.class,
            "Transform:" + TYPE_4BYTE_ABGR + ":20000",
            "Lossless:" + TYPE_4BYTE_ABGR + ":0",
            "Auto:" + TYPE_3BYTE_BGR + ":0",
            "Atoms:" + TYPE_3BYTE_BGR + ":0");
    assertTrue(Integer.parseInt(workerThreadCount) <= 32, workerThreadCount);
    assertFalse(Files.readString(gcLog).contains("System.gc()"));
  }
}
