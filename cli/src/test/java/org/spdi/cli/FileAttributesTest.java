package org.spdi.cli;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.spdi.cli.files.Outputs;

@DisabledOnOs(OS.WINDOWS)
class FileAttributesTest extends CommandFixture {
  private static final FileTime TIME = FileTime.from(Instant.parse("2020-01-02T03:04:05Z"));

  @ParameterizedTest
  @ValueSource(strings = {"rw-------", "rw-rw-r--", "r--r-----"})
  void copiesTimeAndPermissionsToASingleOutput(String permissions) throws IOException {
    assertSucceeds("convert", createImage("a.png", permissions), resolveFile("a.spdi"));
    assertEquals(TIME, Files.getLastModifiedTime(resolveFile("a.spdi")));
    assertEquals(permissions, readPermissions("a.spdi"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"directory", "a.zip", "a.tar.gz"})
  void preservesTimeAndPermissionsThroughABatch(String intermediate) throws IOException {
    createImage("in/a.png", "rw-------");
    createImage("in/sub/b.png", "rw-r--r--");
    assertSucceeds("convert", resolveFile("in"), resolveFile(intermediate));
    assertSucceeds("convert", resolveFile(intermediate), resolveFile("out"));
    assertEquals(TIME, Files.getLastModifiedTime(resolveFile("out/sub/b.png")));
    assertEquals("rw-------", readPermissions("out/a.png"));
    assertEquals("rw-r--r--", readPermissions("out/sub/b.png"));
  }

  @Test
  void copiesThePermissionsOfDirectories() throws IOException {
    createImage("in/sub/a.png", "rw-r--r--");
    setPermissions("in", "rwxr-x---");
    setPermissions("in/sub", "rwx------");
    assertSucceeds("convert", resolveFile("in"), resolveFile("out"));
    assertEquals("rwxr-x---", readPermissions("out"));
    assertEquals("rwx------", readPermissions("out/sub"));
  }

  @Test
  void makesAnArchiveAsPrivateAsItsMostPrivateEntry() throws IOException {
    createImage("in/a.png", "rw-r--r--");
    createImage("in/b.png", "rw-------");
    assertSucceeds("convert", resolveFile("in"), resolveFile("a.zip"));
    assertEquals("rw-------", readPermissions("a.zip"));
  }

  @Test
  void givesAnArchiveOfPublicFilesTheDefaultPermissions() throws IOException {
    writePng("in/a.png");
    assertSucceeds("convert", resolveFile("in"), resolveFile("a.zip"));
    assertEquals(readPermissions("in/a.png"), readPermissions("a.zip"));
  }

  @Test
  void convertsAPrivateArchiveIntoAPrivateDirectory() throws IOException {
    assertSucceeds("convert", createImage("a.png", "rw-r--r--"), resolveFile("a.tar"));
    assertSucceeds("convert", setPermissions("a.tar", "rw-------"), resolveFile("out"));
    assertEquals("rwx------", readPermissions("out"));
  }

  @Test
  void keepsAReplacedFilePrivate() throws IOException {
    createImage("a.spdi", "rw-------");
    assertSucceeds("convert", createImage("a.png", "rw-r--r--"), resolveFile("a.spdi"), "--force");
    assertEquals("rw-------", readPermissions("a.spdi"));
  }

  @Test
  void writesThroughAnOwnerOnlyTemporaryFile() throws IOException {
    Outputs.writeFile(
        resolveFile("out/a"),
        false,
        out ->
            assertEquals(
                "rw-------", readPermissions("out/" + listFiles(resolveFile("out")).get(0))));
  }

  @Test
  void keepsTheDrawingOfAPrivateFilePrivate() throws IOException {
    assertSucceeds(
        "convert", createImage("a.png", "rw-------"), resolveFile("a.spdi"), "--mode", "transform");
    assertSucceeds(
        "info", resolveFile("a.spdi"), "--draw", "partition", "--output", resolveFile("b.png"));
    assertEquals("rw-------", readPermissions("b.png"));
  }

  @ParameterizedTest
  @ValueSource(longs = {1, -1000})
  void resumeConvertsAChangedSourceAgain(long secondsLater) throws IOException {
    createImage("in/a.png", "rw-r--r--");
    createImage("in/b.png", "rw-r--r--");
    assertSucceeds("convert", resolveFile("in"), resolveFile("out"), "--to", "png");
    Files.setLastModifiedTime(
        writePng("in/a.png", cropPhoto(1, 9, 9)),
        FileTime.from(TIME.toInstant().plusSeconds(secondsLater)));
    assertContains(
        "1 already converted",
        assertSucceeds("convert", resolveFile("in"), resolveFile("out"), "--to", "png", "--resume")
            .out());
    assertArrayEquals(getArgb(cropPhoto(1, 9, 9)), getArgb(resolveFile("out/a.png")));
  }

  @Test
  void resumeInTheOppositeDirectionKeepsTheOriginals() throws IOException {
    byte[] original = Files.readAllBytes(writePng("in/a.png"));
    assertSucceeds("convert", resolveFile("in"), resolveFile("out"));
    assertSucceeds("convert", resolveFile("out"), resolveFile("in"), "--resume");
    assertArrayEquals(original, Files.readAllBytes(resolveFile("in/a.png")));
  }

  @Test
  void resumeNeverReplacesAnOriginalThatIsOlderThanItsConversion() throws IOException {
    byte[] original = Files.readAllBytes(createImage("in/a.png", "rw-r--r--"));
    assertSucceeds("convert", resolveFile("in"), resolveFile("out"));
    Files.setLastModifiedTime(
        resolveFile("out/a.spdi"), FileTime.from(TIME.toInstant().plusSeconds(60)));
    assertFails("--force", "convert", resolveFile("out"), resolveFile("in"), "--resume");
    assertArrayEquals(original, Files.readAllBytes(resolveFile("in/a.png")));
  }

  private Path createImage(String name, String permissions) throws IOException {
    Files.setLastModifiedTime(writePng(name), TIME);
    return setPermissions(name, permissions);
  }

  private Path setPermissions(String name, String permissions) throws IOException {
    return Files.setPosixFilePermissions(
        resolveFile(name), PosixFilePermissions.fromString(permissions));
  }

  private String readPermissions(String name) throws IOException {
    return PosixFilePermissions.toString(Files.getPosixFilePermissions(resolveFile(name)));
  }
}
