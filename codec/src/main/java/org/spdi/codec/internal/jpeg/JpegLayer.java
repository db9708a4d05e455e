package org.spdi.codec.internal.jpeg;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.spdi.codec.internal.bitstream.FieldReader;
import org.spdi.codec.internal.bitstream.FieldWriter;
import org.spdi.codec.internal.bitstream.TileDataSource;
import org.spdi.codec.picture.FormatException;

/**
 * An encoded JPEG file.
 *
 * @param modelNumber the bundled coefficient model, or {@link #STORED}
 * @param header a {@link JpegLayerHeader}, or empty if the file is stored
 * @param chunks the markers, each strip, and the trailer; or only the file, if it is stored
 */
@SuppressWarnings("ArrayRecordComponent")
public record JpegLayer(int modelNumber, byte[] header, List<byte[]> chunks)
    implements TileDataSource {
  /** The model number of a layer whose only chunk is the original file. */
  public static final int STORED = 0;

  /** Returns the layer that holds {@code file} unchanged. */
  public static JpegLayer ofStored(byte[] file) {
    return new JpegLayer(STORED, new byte[0], List.of(file));
  }

  /** Parses what {@link #toBytes} wrote. */
  public static JpegLayer parse(FieldReader in) throws FormatException {
    int modelNumber = in.readVarint();
    byte[] header = in.readLengthPrefixed();
    List<byte[]> chunks = new ArrayList<>();
    for (int count = in.readVarint(); count > 0; count--) {
      chunks.add(in.readLengthPrefixed());
    }
    return new JpegLayer(modelNumber, header, chunks);
  }

  /** Returns the form that the layer has when it is embedded in another. */
  public byte[] toBytes() {
    FieldWriter out =
        new FieldWriter()
            .writeVarint(modelNumber)
            .writeLengthPrefixed(header)
            .writeVarint(chunks.size());
    for (byte[] chunk : chunks) {
      out.writeLengthPrefixed(chunk);
    }
    return out.toBytes();
  }

  /** Returns the total length of the header and the chunks. */
  public long getByteCount() {
    long count = header.length;
    for (byte[] chunk : chunks) {
      count += chunk.length;
    }
    return count;
  }

  /** Returns a decoder that rejects a file of more than {@code maxFileLength} bytes. */
  public JpegLayerDecoder openDecoder(int maxFileLength) throws IOException {
    return JpegLayerDecoder.open(modelNumber, header, chunks.size(), this, maxFileLength);
  }

  @Override
  public byte[] readTile(int chunkIndex) {
    return chunks.get(chunkIndex);
  }
}
