package org.spdi.codec.internal.jpeg.search;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.spdi.codec.internal.bitstream.FieldWriter;
import org.spdi.codec.internal.jpeg.ByteRuns;
import org.spdi.codec.internal.jpeg.JpegLayer;
import org.spdi.codec.internal.jpeg.JpegLayerDecoder;
import org.spdi.codec.internal.jpeg.JpegLayerHeader;
import org.spdi.codec.internal.jpeg.frame.CoefficientStrip;
import org.spdi.codec.internal.jpeg.frame.JpegFrame;
import org.spdi.codec.internal.jpeg.model.CoefficientCoder;
import org.spdi.codec.internal.jpeg.model.JpegModel;
import org.spdi.codec.internal.jpeg.syntax.JpegScan;
import org.spdi.codec.internal.jpeg.syntax.JpegStructure;
import org.spdi.codec.internal.jpeg.syntax.StripParser;
import org.spdi.codec.internal.task.TaskContext;
import org.spdi.codec.internal.task.Workers;
import org.spdi.codec.picture.CorruptDataException;
import org.spdi.codec.picture.UnsupportedFormatException;

/** Encodes a JPEG file as a layer that restores it byte for byte. */
public final class JpegLayerEncoder {
  /** A strip restarts the model's adaptation, so strips are as large as parallelism allows. */
  private static final int STRIP_BLOCKS = 1 << 16;

  private static final int MIN_PARALLEL_BLOCKS = 12_000;

  /** The container's largest cost for a chunk: its length and its checksum. */
  private static final int CHUNK_OVERHEAD = 9;

  /** A failed parse can read to the end of the bytes, so their number is bounded. */
  private static final int MAX_FAILED_CANDIDATES = 16;

  private final int modelNumber;
  private final JpegModel model;

  private JpegLayerEncoder(int modelNumber) throws IOException {
    this.modelNumber = modelNumber;
    model = JpegModel.load(modelNumber);
  }

  /**
   * Returns a layer that the decoder has restored to {@code file}, or else one that stores the
   * bytes: if the frame is not 8-bit Huffman-coded DCT, or modeling does not make it smaller.
   */
  public static JpegLayer encode(byte[] file, int modelNumber, TaskContext task)
      throws IOException {
    JpegLayerDecoder.checkFileLength(file.length, JpegLayerDecoder.MAX_FILE_LENGTH);
    JpegLayerEncoder encoder = new JpegLayerEncoder(modelNumber);
    try {
      JpegLayer layer = encoder.encodeLayer(file, 0, task.createWorkers(0.5f));
      if (isSmaller(layer, file.length)
          && Arrays.equals(
              file, layer.openDecoder(file.length).restoreFile(task.createWorkers(1)))) {
        return layer;
      }
      return JpegLayer.ofStored(file);
    } catch (UnsupportedFormatException | CorruptDataException e) {
      return JpegLayer.ofStored(file);
    }
  }

  private static boolean isSmaller(JpegLayer layer, int fileLength) {
    return layer.getByteCount() + (long) CHUNK_OVERHEAD * layer.chunks().size() < fileLength;
  }

  /** Returns the MCU rows per strip that give an even number of almost equal strips. */
  private static int selectRowsPerStrip(JpegFrame frame) {
    long blockCount = frame.getBlockCount();
    long stripCount =
        blockCount < MIN_PARALLEL_BLOCKS ? 1 : 2 * ((blockCount - 1) / (2 * STRIP_BLOCKS) + 1);
    return (int) ((frame.getMcuRowCount() - 1) / stripCount + 1);
  }

  private JpegLayer encodeLayer(byte[] file, int nestingDepth, Workers workers) throws IOException {
    JpegStructure structure = JpegStructure.parse(file);
    JpegFrame frame = structure.frame();
    if (frame.getBlockCount() > (long) JpegLayerHeader.MAX_BLOCKS_PER_BYTE * file.length) {
      return JpegLayer.ofStored(file);
    }
    int checksum = JpegLayerHeader.computeChecksum(file);
    JpegLayerHeader header = new JpegLayerHeader(file.length, checksum, selectRowsPerStrip(frame));
    int stripCount = header.getStripCount(frame);
    byte[][] chunks = new byte[stripCount + 2][];
    chunks[0] = encodeByteRun(extractMarkers(file, structure), 2, nestingDepth, workers);
    byte[] trailer = Arrays.copyOfRange(file, structure.getTrailerOffset(), file.length);
    chunks[stripCount + 1] =
        Arrays.equals(trailer, ByteRuns.createDefaultTrailer())
            ? new byte[0]
            : encodeByteRun(trailer, 0, nestingDepth, workers);
    StripParser parser = new StripParser(file, structure);
    workers.runJobs(
        stripCount,
        () -> {
          CoefficientStrip strip = new CoefficientStrip(frame, header.rowsPerStrip());
          return unusedJob -> {
            // Only the Huffman decoding is serial, and it overlaps other threads' modeling.
            byte[] overrides = parser.parseNextStrip(strip);
            chunks[1 + strip.getIndex()] =
                new FieldWriter()
                    .writeLengthPrefixed(LzEncoder.compress(overrides, workers))
                    .writeBytes(CoefficientCoder.encodeStrip(strip, model))
                    .toBytes();
          };
        });
    return new JpegLayer(modelNumber, header.toBytes(), List.of(chunks));
  }

  private static byte[] extractMarkers(byte[] file, JpegStructure structure) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    int offset = 0;
    for (JpegScan scan : structure.scans()) {
      out.write(file, offset, scan.dataStart() - offset);
      offset = scan.dataEnd();
    }
    return out.toByteArray();
  }

  /** Encodes {@code bytes}, with each JPEG from {@code searchStart} on as a nested layer. */
  private byte[] encodeByteRun(byte[] bytes, int searchStart, int nestingDepth, Workers workers)
      throws IOException {
    ByteArrayOutputStream remainder = new ByteArrayOutputStream();
    FieldWriter embedded = new FieldWriter();
    Workers nestedWorkers = workers.withoutProgress();
    int gapStart = 0;
    int attemptsLeft = nestingDepth < ByteRuns.MAX_NESTING_DEPTH ? MAX_FAILED_CANDIDATES : 0;
    for (int offset = searchStart; offset < bytes.length && attemptsLeft > 0; offset++) {
      if (!JpegStructure.hasSignature(bytes, offset)) {
        continue;
      }
      JpegStructure structure;
      try {
        structure = JpegStructure.parse(bytes, offset);
      } catch (UnsupportedFormatException e) {
        attemptsLeft--;
        continue;
      }
      // The marker after the last scan is included; normally it is EOI.
      int end = Math.min(bytes.length, structure.getTrailerOffset() + 2);
      if (end - offset >= ByteRuns.MIN_EMBEDDED_LENGTH) {
        byte[] file = Arrays.copyOfRange(bytes, offset, end);
        JpegLayer layer = encodeLayer(file, nestingDepth + 1, nestedWorkers);
        if (isSmaller(layer, file.length)) {
          remainder.write(bytes, gapStart, offset - gapStart);
          embedded.writeVarint(offset - gapStart).writeBytes(layer.toBytes());
          gapStart = end;
        }
      }
      // No byte is parsed twice, except an SOI marker that ended the parse.
      offset = Math.max(end, structure.parsedEnd() - 2) - 1;
    }
    remainder.write(bytes, gapStart, bytes.length - gapStart);
    return new FieldWriter()
        .writeLengthPrefixed(LzEncoder.compress(remainder.toByteArray(), workers))
        .writeBytes(embedded.toBytes())
        .toBytes();
  }
}
