package org.spdi.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BatchTest extends CommandFixture {
  @ParameterizedTest
  @ValueSource(strings = {"zip", "tar", "tar.gz", "tar.bz2", "TAR.XZ"})
  void preservesPathsAndPixelsInArchives(String suffix) throws IOException {
    writePng("in/a.PNG");
    writePng("in/sub folder/b.png", cropPhoto(1, 9, 9));
    writeFile("in/notes.txt", new byte[] {'B', 'M'});
    Path archive = resolveFile("all." + suffix);
    assertContains(
        "1 other file", assertSucceeds("convert", resolveFile("in"), archive, "-q", 100).out());
    assertSucceeds("convert", archive, resolveFile("out"));
    assertEquals(List.of("a.png", "sub folder/b.png"), listFiles(resolveFile("out")));
    assertArrayEquals(getArgb(cropPhoto(1, 9, 9)), getArgb(resolveFile("out/sub folder/b.png")));

    byte[] whole = Files.readAllBytes(archive);
    int kept = suffix.equals("tar") ? whole.length - 1024 : whole.length - 5;
    assertFails(
        "cut." + suffix,
        "convert",
        writeFile("cut." + suffix, Arrays.copyOf(whole, kept)),
        resolveFile("more"));
  }

  @Test
  void continuesAfterInvalidFileAndResumes() throws IOException {
    writePng("in/a.png");
    writeFile("in/b.png", new byte[9]);
    writePng("in/c.png");
    assertFails("b.png: not an SPDI", "convert", resolveFile("in"), resolveFile("out"));
    assertEquals(List.of("a.spdi", "c.spdi"), listFiles(resolveFile("out")));
    writePng("in/b.png");
    writeFile("out/a.spdi", new byte[] {7});
    assertContains(
        "2 already converted",
        assertSucceeds("convert", resolveFile("in"), resolveFile("out"), "--resume").out());
    assertEquals(1, Files.size(resolveFile("out/a.spdi")));
    assertArrayEquals(
        Files.readAllBytes(resolveFile("out/c.spdi")),
        Files.readAllBytes(resolveFile("out/b.spdi")));
  }

  @Test
  void rejectsOutputNameCollision() throws IOException {
    writePng("in/a.png");
    writePng("in/a.jpg");
    CommandResult outcome = runCommand("convert", resolveFile("in"), resolveFile("out"), "--force");
    assertEquals(1, outcome.exitCode());
    assertContains("would become a.spdi", outcome.err());
    assertFalse(Files.exists(resolveFile("out")));
    assertSucceeds("convert", resolveFile("in"), resolveFile("out"), "--keep-suffix");
    assertEquals(List.of("a.jpg.spdi", "a.png.spdi"), listFiles(resolveFile("out")));
    assertFails(
        "would become a.spdi",
        "convert",
        createZip("a.png", "a.gif"),
        resolveFile("more"),
        "--force");
  }

  @Test
  void skipsEarlierOutputs() throws IOException {
    writePng("in/a.png");
    for (int run = 0; run < 2; run++) {
      assertSucceeds("convert", resolveFile("in"), resolveFile("in/small"), "--force");
    }
    assertEquals(List.of("a.png", "small/a.spdi"), listFiles(resolveFile("in")));
    byte[] original = Files.readAllBytes(writePng("same/a.png"));
    for (int run = 0; run < 2; run++) {
      assertSucceeds("convert", resolveFile("same"), resolveFile("same"), "--force");
    }
    assertArrayEquals(original, Files.readAllBytes(resolveFile("same/a.png")));
  }

  @Test
  void appliesSpdiOptionsOnlyToSpdiOutputs() throws IOException {
    String alone =
        assertSucceeds("convert", writePng("a.png"), resolveFile("in/b.spdi"), "--versus-jpeg")
            .out();
    assertFails(
        "--effort is for SPDI, not PNG",
        "convert",
        resolveFile("in"),
        resolveFile("out"),
        "--effort",
        5);
    assertFails("earlier output", "convert", resolveFile("in"), resolveFile("in"));
    writePng("in/a.png");
    assertContains(
        alone.lines().toList().get(1),
        assertSucceeds("convert", resolveFile("in"), resolveFile("out"), "--versus-jpeg").out());
  }

  @Test
  void preservesWindowsZipNames() throws IOException {
    Path zip = createZip(Charset.forName("IBM437"), "caf\u00e9.png", "caf\u00e8.png");
    assertSucceeds("convert", zip, resolveFile("b.zip"));
    try (ZipFile written = new ZipFile(resolveFile("b.zip").toFile())) {
      assertEquals(
          List.of("caf\u00e9.spdi", "caf\u00e8.spdi"),
          written.stream().map(ZipEntry::getName).toList());
    }
  }

  @Test
  void rejectsEntriesOutsideOutputDirectory() throws IOException {
    Files.createDirectories(resolveFile("top/out"));
    Files.createSymbolicLink(resolveFile("top/out/link"), resolveFile("top"));
    Path zip =
        createZip(
            "../a.png",
            "x/../../b.png",
            resolveFile("top/c.png").toString(),
            "..\\d.png",
            "link/e.png",
            "./f.png");
    CommandResult outcome = runCommand("convert", zip, resolveFile("top/out"));
    assertEquals(5, outcome.err().lines().count(), outcome.err());
    assertEquals(List.of("out/f.spdi"), listFiles(resolveFile("top")));
  }

  @Test
  void rejectsOversizedEntryBeforeInflating() throws IOException {
    TarArchiveEntry entry = new TarArchiveEntry("huge.png");
    entry.setSize(3L << 30);
    byte[] tar = new byte[1 << 16];
    entry.writeEntryHeader(tar);
    assertContains(
        "limit of 1 GiB", runCommand("convert", writeFile("a.tar", tar), resolveFile("out")).err());
  }

  @Test
  void rejectsCorruptEntry() throws IOException {
    byte[] zip = Files.readAllBytes(createZip("a.png", "b.png"));
    zip[200] ^= 1;
    assertFails(
        "a.png: the entry is damaged", "convert", writeFile("bad.zip", zip), resolveFile("out"));
    assertEquals(List.of("b.spdi"), listFiles(resolveFile("out")));
  }

  private Path createZip(String... names) throws IOException {
    return createZip(UTF_8, names);
  }

  private Path createZip(Charset charset, String... names) throws IOException {
    byte[] image = Files.readAllBytes(writePng("entry.png"));
    try (OutputStream out = Files.newOutputStream(resolveFile("a.zip"));
        ZipOutputStream zip = new ZipOutputStream(out, charset)) {
      zip.setLevel(Deflater.NO_COMPRESSION);
      for (String name : names) {
        zip.putNextEntry(new ZipEntry(name));
        zip.write(image);
      }
    }
    return resolveFile("a.zip");
  }

  @ParameterizedTest
  @ValueSource(strings = {"--mode=atoms", "--mode=lossless", "--quality=100", "--max-bytes=900"})
  void versusJpegRejectsSettingsOfUnequalQuality(String option) throws IOException {
    assertFails(
        "equal quality",
        "convert",
        writePng("a.png"),
        resolveFile("a.spdi"),
        option,
        "--versus-jpeg");
  }
}
