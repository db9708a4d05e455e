package org.spdi.codec.internal.transform;

import java.io.IOException;
import java.util.function.Consumer;
import org.spdi.codec.internal.bitstream.TileDataSource;
import org.spdi.codec.internal.entropy.RangeDecoder;
import org.spdi.codec.internal.task.Workers;
import org.spdi.codec.internal.transform.block.BlockCode;
import org.spdi.codec.internal.transform.block.PartitionNode;
import org.spdi.codec.internal.transform.block.TileBuffer;
import org.spdi.codec.internal.transform.block.TileState;
import org.spdi.codec.internal.transform.model.TransformModel;
import org.spdi.codec.internal.transform.syntax.CodingDecisions;
import org.spdi.codec.internal.transform.syntax.TileCoder;
import org.spdi.codec.picture.CorruptDataException;
import org.spdi.codec.picture.DictionaryException;
import org.spdi.codec.picture.FormatException;
import org.spdi.codec.picture.Limits;
import org.spdi.codec.picture.Region;
import org.spdi.codec.picture.SampleLayout;
import org.spdi.codec.picture.SampleSink;
import org.spdi.codec.picture.TileGrid;

/** Decodes a transform layer to the color planes of a gray or RGB picture. */
public final class TransformDecoder {
  /** The heap bytes per sample: a float, and a fraction of a block info. */
  private static final int BYTES_PER_SAMPLE = 5;

  /**
   * A coded block, for inspection.
   *
   * @param mode the block's mode, from 0 to {@code modeCount - 1}
   * @param nonzeroCount the number of nonzero levels
   */
  public record CodedBlock(
      Region region, boolean chroma, int mode, int modeCount, int nonzeroCount) {}

  private final TransformModel model;
  private final SampleLayout layout;
  private final TransformHeader header;
  private final TileGrid grid;

  public TransformDecoder(TransformModel model, SampleLayout layout, byte[] header)
      throws FormatException {
    this.model = model;
    this.layout = layout;
    this.header = TransformHeader.parse(header);
    if (layout.colours() != SampleLayout.Colours.GREY
        && layout.colours() != SampleLayout.Colours.RGB) {
      throw new CorruptDataException(
          "a transform layer's samples must be gray or RGB, got " + layout.colours());
    }
    if (this.header.parameters().tuneIndex() >= model.tuneModels.size()) {
      throw new DictionaryException(
          "transform tune index must be below the dictionary's tune model count, "
              + model.tuneModels.size()
              + ", got "
              + this.header.parameters().tuneIndex());
    }
    grid = this.header.createTileGrid(layout);
    Limits.checkLimit((long) grid.columns() * grid.rows(), Limits.MAX_TILES, "tiles");
  }

  public TileGrid getTileGrid() {
    return grid;
  }

  /** Writes a region's pixels, but for those in tiles whose bytes are missing. */
  public void decode(TileDataSource bytes, Region region, SampleSink sink, Workers workers)
      throws IOException {
    int filterDelay = TransformTileDecoder.getFilterDelay(header.parameters());
    Region requiredRegion =
        new Region(
                region.x() - filterDelay,
                region.y() - filterDelay,
                region.width() + 2 * filterDelay,
                region.height() + 2 * filterDelay)
            .intersect(layout.bounds());
    int[] tileIndices = grid.listCoveringTiles(requiredRegion);
    int columnCount =
        (requiredRegion.right() - 1) / grid.tileWidth() - requiredRegion.x() / grid.tileWidth() + 1;
    long bufferSamples =
        (long) (grid.tileWidth() + TileBuffer.MARGIN) * (grid.tileHeight() + TileBuffer.MARGIN);
    long borderSamples =
        filterDelay > 0 && tileIndices.length > columnCount
            ? 2L * TileBuffer.MARGIN * requiredRegion.width()
            : 0;
    long sampleCount =
        Math.min(workers.threads(), tileIndices.length) * bufferSamples + borderSamples;
    Limits.checkHeap(
        sampleCount * layout.colours().planes() * BYTES_PER_SAMPLE, "decoding the tiles");
    TileBorderExchange borderExchange =
        new TileBorderExchange(columnCount, tileIndices.length / columnCount);
    TransformTileDecoder.DecodeRequest request =
        new TransformTileDecoder.DecodeRequest(grid, tileIndices, bytes, region, sink, workers);
    workers.runJobs(
        tileIndices.length,
        () ->
            new TransformTileDecoder(
                request,
                borderExchange,
                layout,
                header.parameters(),
                header.createTileState(model, layout)));
  }

  /** Passes each block of each available tile to {@code consumer}, in bitstream order. */
  public void forEachBlock(TileDataSource bytes, Consumer<CodedBlock> consumer) throws IOException {
    TileState tile = header.createTileState(model, layout);
    TileCoder coder = new TileCoder(tile);
    for (int index = 0; index < grid.count(); index++) {
      Region tileRegion = grid.tile(index);
      byte[] stream = bytes.readTile(index);
      CodingDecisions listener =
          new CodingDecisions() {
            @Override
            public void onBlockCoded(PartitionNode node, BlockCode code) {
              Region region =
                  new Region(
                      tileRegion.x() + node.x, tileRegion.y() + node.y, node.width, node.height);
              consumer.accept(
                  new CodedBlock(
                      region.intersect(tileRegion),
                      node.chroma,
                      code.mode,
                      node.shapeModel.modeCount,
                      code.countNonzeroLevels(node)));
            }
          };
      if (stream != null) {
        tile.buffer.setSize(tileRegion.width(), tileRegion.height());
        coder.codeBlocks(new RangeDecoder(stream), listener, false, Workers.SERIAL);
      }
    }
  }
}
