package org.spdi.codec.internal.decode;

import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.spdi.codec.internal.bitstream.TileDataSource;
import org.spdi.codec.internal.container.CheckedTiles;
import org.spdi.codec.internal.container.ContainerReader;
import org.spdi.codec.internal.container.LayerSet.CodedLayer;
import org.spdi.codec.internal.task.Workers;
import org.spdi.codec.picture.Limits;
import org.spdi.codec.picture.Region;
import org.spdi.codec.picture.SampleSink;
import org.spdi.codec.picture.TileGrid;

/** A layer with one chunk for each tile, which decodes only at its coded size. */
abstract class TiledLayerDecoder implements LayerDecoder {
  private final ContainerReader image;
  private final CodedLayer layer;
  private final DecoderSettings settings;

  TiledLayerDecoder(ContainerReader image, CodedLayer layer, DecoderSettings settings) {
    this.image = image;
    this.layer = layer;
    this.settings = settings;
  }

  /** Returns the grid that the layer's header declares. */
  abstract TileGrid getDeclaredTiles();

  abstract void decodeTiles(TileDataSource tiles, Region region, SampleSink sink, Workers workers)
      throws IOException;

  @Override
  public final TileGrid getTiles() throws IOException {
    TileGrid grid = getDeclaredTiles();
    ContainerReader.requireChunkCount(layer.section(), grid.count());
    return grid;
  }

  @Override
  public final List<Region> decodeRegion(RenderRequest request, SampleSink sink, Workers workers)
      throws IOException {
    TileGrid grid = getTiles();
    Region region = request.region();
    // A thin region of a huge picture must not cause the decoding of billions of pixels.
    Limits.checkLimit(
        grid.alignToTiles(region).pixels(),
        Math.max(settings.maxPixels(), Limits.DEFAULT_READ_PIXELS),
        "pixels in the region's tiles");
    CheckedTiles tiles = new CheckedTiles(image, layer.section(), settings.allowPartial());
    decodeTiles(tiles, region, sink, workers);
    BitSet missingTiles = tiles.getMissingTiles();
    if (!missingTiles.isEmpty()) {
      settings.listener().warning(tiles.getFirstError() + ", so part of the picture is missing");
    }
    List<Region> missingRegions = new ArrayList<>();
    for (int i = missingTiles.nextSetBit(0); i >= 0; i = missingTiles.nextSetBit(i + 1)) {
      Region missing = grid.tile(i).intersect(region);
      if (!missing.isEmpty()) {
        missingRegions.add(missing);
      }
    }
    return missingRegions;
  }
}
