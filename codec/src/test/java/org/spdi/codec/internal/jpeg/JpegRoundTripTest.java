package org.spdi.codec.internal.jpeg;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.params.provider.Arguments.arguments;
import static org.spdi.codec.internal.jpeg.JpegTestSupport.createFixture;
import static org.spdi.codec.internal.jpeg.JpegTestSupport.createPhoto;
import static org.spdi.codec.internal.jpeg.JpegTestSupport.encodeFile;
import static org.spdi.codec.internal.jpeg.JpegTestSupport.findBytes;
import static org.spdi.codec.internal.jpeg.JpegTestSupport.parseHex;
import static org.spdi.codec.internal.jpeg.JpegTestSupport.replaceBytes;
import static org.spdi.codec.internal.jpeg.JpegTestSupport.restoreFile;
import static org.spdi.codec.internal.jpeg.JpegTestSupport.spliceBytes;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CancellationException;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.spdi.codec.internal.jpeg.frame.CoefficientStrip;
import org.spdi.codec.internal.jpeg.model.JpegModel;
import org.spdi.codec.internal.jpeg.search.JpegLayerEncoder;
import org.spdi.codec.internal.jpeg.syntax.JpegScan;
import org.spdi.codec.internal.jpeg.syntax.JpegStructure;
import org.spdi.codec.internal.jpeg.syntax.StripParser;
import org.spdi.codec.internal.jpeg.syntax.StripWriter;
import org.spdi.codec.internal.task.TaskContext;
import org.spdi.codec.work.Progress;

class JpegRoundTripTest {
  static Stream<Arguments> listModeledFiles() throws IOException {
    byte[] photo = createPhoto(120, 90, 0.9f, false);
    byte[] progressive = createPhoto(120, 90, 0.9f, true);
    byte[] restarts = createFixture(f -> f.restartInterval = 2);
    int tablesStart = findBytes(photo, "ffc4");
    int scanStart = findBytes(photo, "ffda");
    return Stream.of(
        arguments("baseline", photo),
        arguments("progressive", progressive),
        arguments("restart markers", restarts),
        arguments("one scan for each component", createFixture(f -> f.isInterleaved = false)),
        arguments("gray with 2x2 factors", createFixture(f -> f.factors = new int[] {0x22})),
        arguments("two components", createFixture(f -> f.factors = new int[] {0x21, 0x11})),
        arguments("factors 3:2", createFixture(f -> f.factors = new int[] {0x32, 0x23, 0x14})),
        arguments("larger chroma", createFixture(f -> f.factors = new int[] {0x11, 0x22, 0x41})),
        arguments("CMYK", createFixture(f -> f.factors = new int[] {0x22, 0x11, 0x11, 0x22})),
        arguments("redundant ZRL", createFixture(f -> f.hasRedundantZrl = true)),
        arguments("no EOB runs", createFixture(f -> f.maxEobRun = 1)),
        arguments("split EOB runs", createFixture(f -> f.maxEobRun = 2)),
        arguments("zero padding", createPaddedFixture(0)),
        arguments("random padding", createPaddedFixture(-1)),
        arguments("missing restart marker", replaceBytes(restarts, "ffd7", "")),
        arguments("wrong restart marker", replaceBytes(restarts, "ffd2", "ffd4")),
        arguments("surplus restart marker", replaceBytes(restarts, "ffd2", "ffd1ffd2")),
        arguments("trailing restart marker", replaceBytes(restarts, "ffd9", "ffd3ffd9")),
        arguments("junk before a restart marker", replaceBytes(restarts, "ffd2", "12ff00ffffd2")),
        arguments("fill bytes before EOI", replaceBytes(photo, "ffd9", "ffffffd9")),
        arguments("junk between segments", replaceBytes(photo, "ffc0", "0102ffffc0")),
        arguments("missing EOI", replaceBytes(photo, "ffd9", "")),
        arguments("no DHT", spliceBytes(photo, tablesStart, scanStart - tablesStart, new byte[0])),
        arguments("truncated baseline", Arrays.copyOf(photo, photo.length / 2)),
        arguments("truncated progressive", Arrays.copyOf(progressive, progressive.length - 200)),
        arguments("undefined code", spliceBytes(photo, 2000, 0, parseHex("ff00ff00ff00ff00"))));
  }

  private static byte[] createPaddedFixture(int paddingBits) {
    return createFixture(
        f -> {
          f.restartInterval = 1;
          f.paddingBits = paddingBits;
        });
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("listModeledFiles")
  void modelsAndRestoresFile(String name, byte[] file) throws IOException {
    JpegLayer layer = encodeFile(file);
    assertEquals(JpegModel.FAST, layer.modelNumber());
    assertArrayEquals(file, restoreFile(layer));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("listModeledFiles")
  void rewritesMutatedScansFromStripsOfOneRow(String name, byte[] original) throws IOException {
    Random random = new Random(3);
    int dataStart = JpegStructure.parse(original).scans().get(0).dataStart();
    for (int trial = 0; trial < 20; trial++) {
      byte[] file = original.clone();
      for (int i = 0; i < trial; i++) {
        file[dataStart + random.nextInt(file.length - dataStart)] = (byte) random.nextInt();
      }
      assertScansAreRewritten(file);
    }
  }

  private static void assertScansAreRewritten(byte[] file) throws IOException {
    JpegStructure structure = JpegStructure.parse(file);
    List<JpegScan> scans = structure.scans();
    StripParser parser = new StripParser(file, structure);
    CoefficientStrip strip = new CoefficientStrip(structure.frame(), 1);
    List<ByteArrayOutputStream> data =
        scans.stream().map(s -> new ByteArrayOutputStream()).toList();
    for (int row = 0; row < structure.frame().getMcuRowCount(); row++) {
      StripWriter writer = new StripWriter(strip, parser.parseNextStrip(strip));
      for (int i = 0; i < scans.size(); i++) {
        data.get(i).writeBytes(writer.writeNextScan(scans.get(i)));
      }
    }
    for (int i = 0; i < scans.size(); i++) {
      byte[] expected = Arrays.copyOfRange(file, scans.get(i).dataStart(), scans.get(i).dataEnd());
      assertArrayEquals(expected, data.get(i).toByteArray(), "scan " + i);
    }
  }

  @ParameterizedTest
  @ValueSource(floats = {0.1f, 0.75f, 1})
  void predictsAllEobRunsOfLibjpeg(float quality) throws IOException {
    byte[] file = createPhoto(300, 200, quality, true);
    JpegStructure structure = JpegStructure.parse(file);
    CoefficientStrip strip = new CoefficientStrip(structure.frame(), 13);
    assertArrayEquals(new byte[0], new StripParser(file, structure).parseNextStrip(strip));
  }

  @ParameterizedTest
  @CsvSource({
    "arithmetic, ffc0, ffc9",
    "lossless, ffc0, ffc3",
    "12 bits, ffc0001108, ffc100110c",
    "DNL, ffc0001108003d, ffc00011080000",
    "implausible size, ffc0001108003d0053, ffc0001108ffffffff",
    "no SOI, ffd8, 0000"
  })
  void storesFileThatCannotBeModeled(String name, String oldHex, String newHex) throws IOException {
    byte[] file = replaceBytes(new JpegFixture().toBytes(), oldHex, newHex);
    JpegLayer layer = encodeFile(file);
    assertEquals(file.length, layer.getByteCount());
    assertArrayEquals(file, restoreFile(layer));
  }

  @Test
  void recompressesEmbeddedJpegsInPlace() throws IOException {
    byte[] photo = createPhoto(120, 90, 0.9f, false);
    byte[] thumbnail = createPhoto(100, 70, 0.8f, false);
    byte[] file = spliceBytes(photo, 2, 0, thumbnail);
    file = spliceBytes(file, 2, 0, parseHex("ffe1%04x".formatted(thumbnail.length + 2)));
    file = spliceBytes(file, file.length, 0, file);
    JpegLayer layer = encodeFile(file);
    long separateSize = encodeFile(photo).getByteCount() + encodeFile(thumbnail).getByteCount();
    assertTrue(layer.getByteCount() < 2 * separateSize + 100, "size " + layer.getByteCount());
    assertArrayEquals(file, restoreFile(layer));
  }

  @Test
  void copiesLongIncompressibleTrailer() throws IOException {
    byte[] photo = createPhoto(120, 90, 0.9f, false);
    byte[] video = new byte[5 << 20];
    new Random(4).nextBytes(video);
    byte[] file = spliceBytes(photo, photo.length, 0, video);
    JpegLayer layer = encodeFile(file);
    assertTrue(layer.getByteCount() < encodeFile(photo).getByteCount() + video.length + 400);
    assertArrayEquals(file, restoreFile(layer));
  }

  @Test
  void compressesLibjpegMarkersWithPresetDictionary() throws IOException {
    int length = encodeFile(createPhoto(120, 90, 0.75f, false)).readTile(0).length;
    assertTrue(length < 40, "length " + length);
  }

  @Test
  void bytesDoNotDependOnThreadCount() throws IOException {
    byte[] file = createPhoto(800, 720, 0.3f, true);
    JpegLayer layer =
        JpegLayerEncoder.encode(file, JpegModel.FAST, new TaskContext(3, Progress.NONE));
    assertEquals(4, layer.chunks().size());
    assertArrayEquals(encodeFile(file).toBytes(), layer.toBytes());
  }

  @Test
  void abortIsNotMistakenForUnsupportedFile() {
    Progress aborted =
        new Progress() {
          @Override
          public boolean aborted() {
            return true;
          }
        };
    byte[] file = new JpegFixture().toBytes();
    assertThrows(
        CancellationException.class,
        () -> JpegLayerEncoder.encode(file, JpegModel.FAST, new TaskContext(1, aborted)));
  }
}
