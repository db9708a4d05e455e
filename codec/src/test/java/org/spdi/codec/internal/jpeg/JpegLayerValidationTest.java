package org.spdi.codec.internal.jpeg;

import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.spdi.codec.internal.jpeg.JpegTestSupport.createPhoto;
import static org.spdi.codec.internal.jpeg.JpegTestSupport.encodeFile;
import static org.spdi.codec.internal.jpeg.JpegTestSupport.restoreFile;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.spdi.codec.internal.bitstream.FieldWriter;
import org.spdi.codec.internal.bitstream.TileDataSource;
import org.spdi.codec.internal.jpeg.model.JpegModel;
import org.spdi.codec.internal.task.Workers;
import org.spdi.codec.picture.CorruptDataException;
import org.spdi.codec.picture.LimitExceededException;
import org.spdi.codec.picture.TruncatedDataException;

class JpegLayerValidationTest {
  private static JpegLayer layer;
  private static JpegLayerHeader header;

  @BeforeAll
  static void encodePhoto() throws IOException {
    layer = encodeFile(createPhoto(120, 90, 0.9f, true));
    header = JpegLayerHeader.parseHeader(layer.header());
  }

  private static void assertCorrupt(String fragment, JpegLayerHeader changed, List<byte[]> chunks) {
    JpegLayer corrupt = new JpegLayer(JpegModel.FAST, changed.toBytes(), chunks);
    Exception error = assertThrows(CorruptDataException.class, () -> restoreFile(corrupt));
    assertTrue(error.getMessage().contains(fragment), error.getMessage());
  }

  @ParameterizedTest
  @CsvSource({
    "checksum, 0, 1, 6",
    "length, 1, 0, 6",
    "length, -1, 0, 6",
    "MCU rows, 0, 0, 0",
    "MCU rows, 0, 0, 1000000"
  })
  void rejectsWrongHeaderField(String fragment, int lengthError, int checksumError, int rowCount) {
    int length = header.fileLength() + lengthError;
    assertCorrupt(
        fragment,
        new JpegLayerHeader(length, header.fileChecksum() + checksumError, rowCount),
        layer.chunks());
  }

  @Test
  void rejectsSurplusChunk() {
    List<byte[]> chunks = new ArrayList<>(layer.chunks());
    chunks.add(new byte[0]);
    assertCorrupt("must have 3 chunks, got 4", header, chunks);
  }

  @Test
  void rejectsSideDataLongerThanFileBeforeAllocating() {
    byte[] segment =
        new FieldWriter().writeVarint(Integer.MAX_VALUE).writeLengthPrefixed(new byte[0]).toBytes();
    byte[] markers = new FieldWriter().writeLengthPrefixed(segment).toBytes();
    assertCorrupt("side data", header, List.of(markers, layer.readTile(1), layer.readTile(2)));
  }

  @Test
  void rejectsFileLongerThanCallersLimit() {
    assertThrows(LimitExceededException.class, () -> layer.openDecoder(header.fileLength() - 1));
  }

  @Test
  void doesNotRestoreWithMissingStrip() throws IOException {
    TileDataSource chunks = index -> index == 1 ? null : layer.readTile(index);
    JpegLayerDecoder decoder =
        JpegLayerDecoder.open(JpegModel.FAST, layer.header(), 3, chunks, header.fileLength());
    assertThrows(TruncatedDataException.class, () -> decoder.restoreFile(Workers.SERIAL));
  }
}
