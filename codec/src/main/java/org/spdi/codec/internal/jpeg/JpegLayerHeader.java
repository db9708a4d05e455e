package org.spdi.codec.internal.jpeg;

import java.util.zip.CRC32C;
import org.spdi.codec.internal.bitstream.FieldReader;
import org.spdi.codec.internal.bitstream.FieldWriter;
import org.spdi.codec.internal.jpeg.frame.JpegFrame;
import org.spdi.codec.picture.CorruptDataException;
import org.spdi.codec.picture.FormatException;

/**
 * The header of a layer whose coefficients are modeled.
 *
 * @param fileLength bytes in the original file
 * @param fileChecksum CRC-32C of the original file
 * @param rowsPerStrip MCU rows in each strip but the last
 */
public record JpegLayerHeader(int fileLength, int fileChecksum, int rowsPerStrip) {
  /** Bounds the decoder's work by the file's length. A complete file has at most 8 per byte. */
  public static final int MAX_BLOCKS_PER_BYTE = 16;

  /** Bounds the memory of each thread. The widest possible MCU row has half as many blocks. */
  static final int MAX_STRIP_BLOCKS = 1 << 18;

  /** Bounds the number of strips, each of which has a fixed cost for each scan. */
  private static final int MIN_STRIP_BLOCKS = 1 << 11;

  /** Returns the CRC-32C of {@code file}. */
  public static int computeChecksum(byte[] file) {
    CRC32C checksum = new CRC32C();
    checksum.update(file, 0, file.length);
    return (int) checksum.getValue();
  }

  static JpegLayerHeader parseHeader(byte[] bytes) throws FormatException {
    FieldReader in = new FieldReader(bytes, "the JPEG layer's header");
    JpegLayerHeader header =
        new JpegLayerHeader(in.readVarint(), (int) in.readFixed(4), in.readVarint());
    if (in.getRemaining() > 0) {
      throw new CorruptDataException(
          "the JPEG layer's header must have " + in.getPosition() + " bytes, got " + bytes.length);
    }
    return header;
  }

  /** Returns the serialized header. */
  public byte[] toBytes() {
    return new FieldWriter()
        .writeVarint(fileLength)
        .writeFixed(4, fileChecksum)
        .writeVarint(rowsPerStrip)
        .toBytes();
  }

  /** Returns the number of strips of {@code frame}. */
  public int getStripCount(JpegFrame frame) {
    return (frame.getMcuRowCount() - 1) / rowsPerStrip + 1;
  }

  /** Rejects a frame or a chunk count that does not agree with this header. */
  void validate(JpegFrame frame, int chunkCount) throws CorruptDataException {
    int maxRows = MAX_STRIP_BLOCKS / frame.getBlocksPerMcuRow();
    int minRows =
        Math.min(frame.getMcuRowCount(), (MIN_STRIP_BLOCKS - 1) / frame.getBlocksPerMcuRow() + 1);
    if (rowsPerStrip < minRows || rowsPerStrip > maxRows) {
      throw new CorruptDataException(
          "a JPEG strip must have "
              + minRows
              + " to "
              + maxRows
              + " MCU rows, got "
              + rowsPerStrip);
    }
    long maxBlocks = (long) MAX_BLOCKS_PER_BYTE * fileLength;
    if (frame.getBlockCount() > maxBlocks) {
      throw new CorruptDataException(
          "the JPEG frame must have <= " + maxBlocks + " blocks, got " + frame.getBlockCount());
    }
    int expectedCount = getStripCount(frame) + 2;
    if (chunkCount != expectedCount) {
      throw new CorruptDataException(
          "the JPEG layer must have " + expectedCount + " chunks, got " + chunkCount);
    }
  }
}
