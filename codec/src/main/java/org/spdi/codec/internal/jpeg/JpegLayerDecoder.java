package org.spdi.codec.internal.jpeg;

import java.io.IOException;
import org.spdi.codec.internal.bitstream.TileDataSource;
import org.spdi.codec.internal.jpeg.frame.JpegFrame;
import org.spdi.codec.internal.task.Workers;
import org.spdi.codec.picture.CorruptDataException;
import org.spdi.codec.picture.LimitExceededException;
import org.spdi.codec.picture.Limits;
import org.spdi.codec.picture.Region;
import org.spdi.codec.picture.SampleSink;
import org.spdi.codec.picture.TruncatedDataException;

/** Reads a JPEG layer, as the original file or as pixels. An instance is for one thread. */
public abstract sealed class JpegLayerDecoder permits StoredJpegDecoder, ModeledJpegDecoder {
  /** The longest file that a layer holds. */
  public static final int MAX_FILE_LENGTH = Limits.MAX_CHUNK_BYTES;

  private final TileDataSource chunks;

  JpegLayerDecoder(TileDataSource chunks) {
    this.chunks = chunks;
  }

  /**
   * Opens a layer without reading any chunk.
   *
   * @param maxFileLength the longest file to restore, to which memory and time are proportional
   */
  public static JpegLayerDecoder open(
      int modelNumber, byte[] header, int chunkCount, TileDataSource chunks, int maxFileLength)
      throws IOException {
    if (modelNumber == JpegLayer.STORED) {
      if (header.length != 0 || chunkCount != 1) {
        throw new CorruptDataException(
            "a stored JPEG must have 0 header bytes and 1 chunk, got "
                + header.length
                + " and "
                + chunkCount);
      }
      return new StoredJpegDecoder(chunks);
    }
    JpegLayerHeader parsed = JpegLayerHeader.parseHeader(header);
    checkFileLength(parsed.fileLength(), Math.min(maxFileLength, MAX_FILE_LENGTH));
    return new ModeledJpegDecoder(modelNumber, parsed, chunkCount, chunks, 0);
  }

  /** Rejects a file of more than {@code maxLength} bytes. */
  public static void checkFileLength(int length, int maxLength) throws LimitExceededException {
    if (length > maxLength) {
      throw new LimitExceededException(
          "a JPEG file must have <= " + maxLength + " bytes, got " + length);
    }
  }

  /** Returns the frame, or throws {@code UnsupportedFormatException} if it has no pixel decoder. */
  public abstract JpegFrame readFrame(Workers workers) throws IOException;

  /** Returns bytes that start as the file does and have all its segments up to the last scan. */
  public abstract byte[] readMarkers(Workers workers) throws IOException;

  /** Returns the original file. */
  public abstract byte[] restoreFile(Workers workers) throws IOException;

  /**
   * Writes the pixels of {@code region}, which lies within the frame, in their stored orientation:
   * 8-bit gray, RGB, or CMYK with 0 for no ink. A missing strip has zero coefficients.
   */
  public abstract void decodePixels(Region region, SampleSink sink, Workers workers)
      throws IOException;

  final byte[] readRequiredChunk(int index) throws IOException {
    byte[] chunk = chunks.readTile(index);
    if (chunk == null) {
      throw new TruncatedDataException("chunk " + index + " of the JPEG layer is missing");
    }
    return chunk;
  }
}
