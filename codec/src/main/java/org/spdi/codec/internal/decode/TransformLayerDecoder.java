package org.spdi.codec.internal.decode;

import java.io.IOException;
import org.spdi.codec.internal.bitstream.TileDataSource;
import org.spdi.codec.internal.container.ContainerReader;
import org.spdi.codec.internal.container.LayerSet.CodedLayer;
import org.spdi.codec.internal.task.Workers;
import org.spdi.codec.internal.transform.TransformDecoder;
import org.spdi.codec.internal.transform.model.TransformModel;
import org.spdi.codec.picture.Region;
import org.spdi.codec.picture.SampleSink;
import org.spdi.codec.picture.TileGrid;

/** Connects the transform layer to the container. */
final class TransformLayerDecoder extends TiledLayerDecoder {
  /** A float, and its fraction of the block info. */
  private static final int BYTES_PER_SAMPLE = 5;

  private final TransformDecoder decoder;
  private final int planeCount;

  TransformLayerDecoder(
      ContainerReader image, CodedLayer layer, DecoderSettings settings, TransformModel model)
      throws IOException {
    super(image, layer, settings);
    decoder = new TransformDecoder(model, layer.layout(), layer.descriptor().header());
    planeCount = layer.layout().planes();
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
    return getTiles().tile(0).pixels() * planeCount * BYTES_PER_SAMPLE;
  }
}
