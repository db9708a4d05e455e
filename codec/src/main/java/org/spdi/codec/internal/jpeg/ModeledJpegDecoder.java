package org.spdi.codec.internal.jpeg;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.spdi.codec.internal.bitstream.FieldReader;
import org.spdi.codec.internal.bitstream.TileDataSource;
import org.spdi.codec.internal.jpeg.frame.CoefficientStrip;
import org.spdi.codec.internal.jpeg.frame.JpegFrame;
import org.spdi.codec.internal.jpeg.lz.LzDecoder;
import org.spdi.codec.internal.jpeg.model.CoefficientCoder;
import org.spdi.codec.internal.jpeg.model.JpegModel;
import org.spdi.codec.internal.jpeg.reconstruction.JpegPixelDecoder;
import org.spdi.codec.internal.jpeg.syntax.JpegScan;
import org.spdi.codec.internal.jpeg.syntax.JpegStructure;
import org.spdi.codec.internal.jpeg.syntax.StripWriter;
import org.spdi.codec.internal.task.Workers;
import org.spdi.codec.picture.CorruptDataException;
import org.spdi.codec.picture.Region;
import org.spdi.codec.picture.SampleSink;
import org.spdi.codec.picture.UnsupportedFormatException;

/** Reads a layer whose chunks are the markers, strips of modeled coefficients, and the trailer. */
final class ModeledJpegDecoder extends JpegLayerDecoder {
  private static final String STRIP_NAME = "a JPEG strip";

  private final int modelNumber;
  private final JpegLayerHeader header;
  private final int chunkCount;
  private final TileDataSource chunks;
  private final int nestingDepth;
  private byte @Nullable [] markers;

  ModeledJpegDecoder(
      int modelNumber,
      JpegLayerHeader header,
      int chunkCount,
      TileDataSource chunks,
      int nestingDepth)
      throws CorruptDataException {
    super(chunks);
    if (chunkCount < 3) {
      throw new CorruptDataException("the JPEG layer must have >= 3 chunks, got " + chunkCount);
    }
    this.modelNumber = modelNumber;
    this.header = header;
    this.chunkCount = chunkCount;
    this.chunks = chunks;
    this.nestingDepth = nestingDepth;
  }

  @Override
  public JpegFrame readFrame(Workers workers) throws IOException {
    return readStructure(workers).frame();
  }

  @Override
  public byte[] readMarkers(Workers workers) throws IOException {
    if (markers == null) {
      markers = ByteRuns.decode(readRequiredChunk(0), header.fileLength(), nestingDepth, workers);
    }
    return markers;
  }

  private JpegStructure readStructure(Workers workers) throws IOException {
    byte[] bytes = readMarkers(workers);
    JpegStructure structure;
    try {
      structure = JpegStructure.parse(bytes);
    } catch (UnsupportedFormatException e) {
      throw new CorruptDataException("the JPEG layer's markers are invalid; " + e.getMessage());
    }
    header.validate(structure.frame(), chunkCount);
    return structure;
  }

  @Override
  public void decodePixels(Region region, SampleSink sink, Workers workers) throws IOException {
    JpegFrame frame = readFrame(workers);
    JpegModel model = JpegModel.load(modelNumber);
    new JpegPixelDecoder(frame, header.rowsPerStrip(), region, sink)
        .decodeStrips(
            (stripIndex, strip) -> {
              strip.reset(stripIndex);
              byte[] chunk = chunks.readTile(1 + stripIndex);
              if (chunk != null) {
                FieldReader in = new FieldReader(chunk, STRIP_NAME);
                in.readLengthPrefixed();
                CoefficientCoder.decodeStrip(in.readBytes(in.getRemaining()), strip, model);
              }
            },
            workers);
  }

  @Override
  public byte[] restoreFile(Workers workers) throws IOException {
    JpegStructure structure = readStructure(workers);
    byte[] markerBytes = readMarkers(workers);
    byte[] trailer = readTrailer(header.fileLength() - markerBytes.length, workers);
    JpegModel model = JpegModel.load(modelNumber);
    List<JpegScan> scans = structure.scans();
    byte[][][] scanParts = new byte[chunkCount - 2][scans.size()][];
    AtomicLong length = new AtomicLong((long) markerBytes.length + trailer.length);
    workers.runJobs(
        scanParts.length,
        () -> {
          CoefficientStrip strip = new CoefficientStrip(structure.frame(), header.rowsPerStrip());
          return stripIndex -> {
            StripWriter writer = decodeStrip(stripIndex, strip, model);
            for (int i = 0; i < scans.size(); i++) {
              workers.checkAborted();
              scanParts[stripIndex][i] = writer.writeNextScan(scans.get(i));
              if (length.addAndGet(scanParts[stripIndex][i].length) > header.fileLength()) {
                throw createMismatchError("length");
              }
            }
          };
        });
    if (length.get() != header.fileLength()) {
      throw createMismatchError("length");
    }
    ByteBuffer file = ByteBuffer.allocate(header.fileLength());
    int offset = 0;
    for (int i = 0; i < scans.size(); i++) {
      file.put(markerBytes, offset, scans.get(i).dataStart() - offset);
      offset = scans.get(i).dataStart();
      for (byte[][] parts : scanParts) {
        file.put(parts[i]);
      }
    }
    file.put(markerBytes, offset, markerBytes.length - offset).put(trailer);
    if (JpegLayerHeader.computeChecksum(file.array()) != header.fileChecksum()) {
      throw createMismatchError("checksum");
    }
    return file.array();
  }

  private byte[] readTrailer(int maxLength, Workers workers) throws IOException {
    byte[] chunk = readRequiredChunk(chunkCount - 1);
    return chunk.length == 0
        ? ByteRuns.createDefaultTrailer()
        : ByteRuns.decode(chunk, maxLength, nestingDepth, workers);
  }

  private StripWriter decodeStrip(int stripIndex, CoefficientStrip strip, JpegModel model)
      throws IOException {
    FieldReader in = new FieldReader(readRequiredChunk(1 + stripIndex), STRIP_NAME);
    int maxOverrideLength = (int) Math.min(4L * header.fileLength(), MAX_FILE_LENGTH);
    byte[] overrides =
        LzDecoder.decompress(
            new FieldReader(in.readLengthPrefixed(), STRIP_NAME), maxOverrideLength);
    strip.reset(stripIndex);
    CoefficientCoder.decodeStrip(in.readBytes(in.getRemaining()), strip, model);
    return new StripWriter(strip, overrides);
  }

  private static CorruptDataException createMismatchError(String field) {
    return new CorruptDataException(
        "the restored JPEG does not have the " + field + " that the layer's header states");
  }
}
