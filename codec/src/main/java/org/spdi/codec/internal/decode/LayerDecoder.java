package org.spdi.codec.internal.decode;

import java.io.IOException;
import java.util.List;
import org.spdi.codec.internal.task.Workers;
import org.spdi.codec.picture.Region;
import org.spdi.codec.picture.SampleSink;
import org.spdi.codec.picture.TileGrid;

/** Decodes the planes of one coded section. {@link LayerDecoderFactory} selects the layer. */
interface LayerDecoder {
  /** Returns the grid of independently decodable tiles. */
  TileGrid getTiles() throws IOException;

  /** Returns whether the layer renders any size directly, and so needs no resampling. */
  default boolean isScalable() {
    return false;
  }

  /** Returns the number of progressive passes, of which the last is the full picture. */
  default int getPassCount() throws IOException {
    return 1;
  }

  /** Estimates the heap bytes that are independent of the thread count. */
  default long estimateCallBytes() {
    return 0;
  }

  /** Estimates the heap bytes of one thread, which affects only how many run at once. */
  long estimateWorkerBytes() throws IOException;

  /**
   * Writes the requested region to {@code sink}.
   *
   * @return the regions that a partial read had to leave unwritten
   */
  List<Region> decodeRegion(RenderRequest request, SampleSink sink, Workers workers)
      throws IOException;
}
