package org.spdi.codec.internal.jpeg;

import java.io.IOException;
import org.jspecify.annotations.Nullable;
import org.spdi.codec.internal.bitstream.TileDataSource;
import org.spdi.codec.internal.jpeg.frame.JpegFrame;
import org.spdi.codec.internal.jpeg.reconstruction.JpegPixelDecoder;
import org.spdi.codec.internal.jpeg.syntax.JpegStructure;
import org.spdi.codec.internal.jpeg.syntax.StripParser;
import org.spdi.codec.internal.task.Workers;
import org.spdi.codec.picture.LimitExceededException;
import org.spdi.codec.picture.Region;
import org.spdi.codec.picture.SampleSink;

/** Reads a layer whose only chunk is the original file. */
final class StoredJpegDecoder extends JpegLayerDecoder {
  private static final int STRIP_BLOCKS = 1 << 13;

  private byte @Nullable [] file;

  StoredJpegDecoder(TileDataSource chunks) {
    super(chunks);
  }

  @Override
  public JpegFrame readFrame(Workers workers) throws IOException {
    return JpegStructure.parse(restoreFile(workers)).frame();
  }

  @Override
  public byte[] readMarkers(Workers workers) throws IOException {
    return restoreFile(workers);
  }

  @Override
  public byte[] restoreFile(Workers workers) throws IOException {
    if (file == null) {
      file = readRequiredChunk(0);
    }
    return file;
  }

  @Override
  public void decodePixels(Region region, SampleSink sink, Workers workers) throws IOException {
    byte[] bytes = restoreFile(workers);
    JpegStructure structure = JpegStructure.parse(bytes);
    JpegFrame frame = structure.frame();
    long maxBlocks =
        JpegLayerHeader.MAX_STRIP_BLOCKS
            + (long) JpegLayerHeader.MAX_BLOCKS_PER_BYTE * bytes.length;
    if (frame.getBlockCount() > maxBlocks) {
      throw new LimitExceededException(
          "the JPEG frame must have <= " + maxBlocks + " blocks, got " + frame.getBlockCount());
    }
    StripParser parser = new StripParser(bytes, structure);
    int rowsPerStrip = Math.max(1, STRIP_BLOCKS / frame.getBlocksPerMcuRow());
    // Huffman data has no random access, so one thread decodes from the top.
    new JpegPixelDecoder(frame, rowsPerStrip, region, sink)
        .decodeStrips(
            (stripIndex, strip) -> {
              do {
                workers.checkAborted();
                parser.parseNextStrip(strip);
              } while (strip.getIndex() < stripIndex);
            },
            new Workers(1, workers.progress()));
  }
}
