package org.spdi.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.spdi.cli.files.Input;
import org.spdi.cli.files.Inputs;

class ArchiveNamesTest extends CommandFixture {
  private static final String[] ACCENTED_NAMES = {"caf\u00e9.png", "caf\u00e8.png"};

  @Test
  void recognizesAVersion7Tar() throws IOException {
    byte[] tar = Files.readAllBytes(writeTar("UTF-8", false, "a.png"));
    // Remove the ustar fields, and recompute the checksum with its own field as spaces.
    Arrays.fill(tar, 257, 512, (byte) 0);
    Arrays.fill(tar, 148, 156, (byte) ' ');
    int checksum = 0;
    for (int index = 0; index < 512; index++) {
      checksum += Byte.toUnsignedInt(tar[index]);
    }
    System.arraycopy("%06o\0".formatted(checksum).getBytes(UTF_8), 0, tar, 148, 7);
    assertSucceeds("convert", writeFile("v7.tar", tar), resolveFile("out"));
    assertEquals(List.of("a.spdi"), listFiles(resolveFile("out")));
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void decodesUtf8TarNamesOfAnyLength(boolean usesPax) throws IOException {
    String[] names = {"caf\u00e9.png", "\u732b/a.png", "x".repeat(110) + "\u00e9.png"};
    assertEquals(List.of(names), listRelativePaths(writeTar("UTF-8", usesPax, names)));
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void preservesUndecodableNamesThroughTarAndDirectories() throws IOException {
    assertSucceeds("convert", writeTar("ISO-8859-1", false, ACCENTED_NAMES), resolveFile("b.tar"));
    assertSucceeds("convert", resolveFile("b.tar"), resolveFile("first"));
    assertSucceeds("convert", resolveFile("first"), resolveFile("second"));
    for (String escapedName : List.of("caf%E9.spdi", "caf%E8.spdi")) {
      assertTrue(Files.exists(Path.of(URI.create(resolveFile("second").toUri() + escapedName))));
    }
  }

  @Test
  void reportsAnUndecodableNameForAZipOutput() throws IOException {
    Path tar = writeTar("ISO-8859-1", false, "a.png", ACCENTED_NAMES[0]);
    assertFails("caf\\xe9.spdi: the name is not valid UTF-8", "convert", tar, resolveFile("a.zip"));
  }

  @Test
  void rejectsAnUndecodableArgument() throws IOException {
    assertFails(
        "not valid text in this locale",
        "convert",
        writePng("a.png"),
        resolveFile("caf") + "\ufffd.spdi");
  }

  @Test
  void decodesUnflaggedZipNamesFromUnixAsUtf8() throws IOException {
    try (ZipArchiveOutputStream zip = new ZipArchiveOutputStream(resolveFile("a.zip"))) {
      zip.setUseLanguageEncodingFlag(false);
      ZipArchiveEntry entry = new ZipArchiveEntry(ACCENTED_NAMES[0]);
      entry.setUnixMode(0644);
      zip.putArchiveEntry(entry);
      zip.closeArchiveEntry();
    }
    assertEquals(List.of(ACCENTED_NAMES[0]), listRelativePaths(resolveFile("a.zip")));
  }

  @Test
  void convertsOnlyTheLastVersionOfATarEntry() throws IOException {
    Path tar = writeTar("UTF-8", false, "a.png", "b.png", "./a.png");
    assertContains(
        "2 images", assertSucceeds("convert", tar, resolveFile("out"), "--to", "png").out());
    assertArrayEquals(getArgb(cropPhoto(2, 9, 9)), getArgb(resolveFile("out/a.png")));
  }

  @Test
  void replacesTheEarlierVersionOfAPipedTarEntry() throws IOException {
    InputStream standardInput = System.in;
    try (InputStream in = Files.newInputStream(writeTar("UTF-8", false, "a.png", "a.png"))) {
      System.setIn(in);
      assertSucceeds("convert", "-", resolveFile("out"), "--to", "png");
    } finally {
      System.setIn(standardInput);
    }
    assertArrayEquals(getArgb(cropPhoto(1, 9, 9)), getArgb(resolveFile("out/a.png")));
  }

  private static List<String> listRelativePaths(Path archive) throws IOException {
    return new Inputs(List.of(archive)).listAllImages().stream().map(Input::relativePath).toList();
  }

  /** Writes a tar archive whose entry at each index is the photograph with that number. */
  private Path writeTar(String charset, boolean usesPax, String... names) throws IOException {
    try (TarArchiveOutputStream tar =
        new TarArchiveOutputStream(Files.newOutputStream(resolveFile("a.tar")), charset)) {
      tar.setAddPaxHeadersForNonAsciiNames(usesPax);
      tar.setLongFileMode(
          usesPax ? TarArchiveOutputStream.LONGFILE_POSIX : TarArchiveOutputStream.LONGFILE_GNU);
      for (int index = 0; index < names.length; index++) {
        byte[] image = Files.readAllBytes(writePng("entry.png", cropPhoto(index, 9, 9)));
        TarArchiveEntry entry = new TarArchiveEntry(names[index]);
        entry.setSize(image.length);
        tar.putArchiveEntry(entry);
        tar.write(image);
        tar.closeArchiveEntry();
      }
    }
    return resolveFile("a.tar");
  }
}
