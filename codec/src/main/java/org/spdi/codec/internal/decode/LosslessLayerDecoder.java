package org.spdi.codec.internal.decode;

import java.io.IOException;
import org.spdi.codec.internal.bitstream.TileDataSource;
import org.spdi.codec.internal.container.ContainerReader;
import org.spdi.codec.internal.container.LayerSet.CodedLayer;
import org.spdi.codec.internal.container.SectionType;
import org.spdi.codec.internal.lossless.LosslessDecoder;
import org.spdi.codec.internal.task.Workers;
import org.spdi.codec.picture.Region;
import org.spdi.codec.picture.SampleSink;
import org.spdi.codec.picture.TileGrid;

/** Connects the lossless layer, or an overlay of it, to the container. */
final class LosslessLayerDecoder extends TiledLayerDecoder {
  /** A packed pixel, and its compressed bytes. */
  private static final int BYTES_PER_PIXEL = 7;

  private final LosslessDecoder decoder;

  LosslessLayerDecoder(ContainerReader image, CodedLayer layer, DecoderSettings settings)
      throws IOException {
    super(image, layer, settings);
    byte[] header = layer.descriptor().header();
    decoder =
        layer.section().getType() == SectionType.REGIONS
            ? LosslessDecoder.createForOverlay(layer.layout(), header)
            : new LosslessDecoder(layer.layout(), header);
  }

  @Override
  TileGrid getDeclaredTiles() {
    return decoder.getTileGrid();
  }

  @Override
  void decodeTiles(TileDataSource tiles, Region region, SampleSink sink, Workers workers)
      throws IOException {
    decoder.decode(tiles, region, sink, workers);
  }

  @Override
  public long estimateWorkerBytes() throws IOException {
    return getTiles().tile(0).pixels() * BYTES_PER_PIXEL;
  }
}
