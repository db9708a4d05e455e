package org.spdi.codec.internal.transform;

import java.io.IOException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.spdi.codec.internal.bitstream.TileDataSource;
import org.spdi.codec.internal.color.ColorMatrix;
import org.spdi.codec.internal.entropy.RangeDecoder;
import org.spdi.codec.internal.task.Interrupts;
import org.spdi.codec.internal.task.Workers;
import org.spdi.codec.internal.transform.block.BlockInfo;
import org.spdi.codec.internal.transform.block.TileBuffer;
import org.spdi.codec.internal.transform.block.TileState;
import org.spdi.codec.internal.transform.filter.DeblockingFilter;
import org.spdi.codec.internal.transform.filter.RestorationFilter;
import org.spdi.codec.internal.transform.model.BlockShape;
import org.spdi.codec.internal.transform.model.FilterModel;
import org.spdi.codec.internal.transform.syntax.CodingDecisions;
import org.spdi.codec.internal.transform.syntax.TileCoder;
import org.spdi.codec.picture.Region;
import org.spdi.codec.picture.SampleLayout;
import org.spdi.codec.picture.SampleSink;
import org.spdi.codec.picture.TileGrid;

/**
 * Decodes, filters and writes tiles on one thread. It writes each tile's region shifted up and left
 * by the {@link #filterDelay}, so that no tile depends on a later one.
 */
final class TransformTileDecoder implements Workers.Worker {
  /** An upper bound on the combined radius of both filters, in pixels. */
  private static final int FILTER_DELAY = 16;

  private static final int STRIP_ROWS = 16;

  /** The arguments of one decode call; {@code tileIndices} lists the tiles that it requires. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record DecodeRequest(
      TileGrid grid,
      int[] tileIndices,
      TileDataSource bytes,
      Region region,
      SampleSink sink,
      Workers workers) {}

  private final DecodeRequest request;
  private final TileBorderExchange borderExchange;
  private final SampleLayout layout;
  private final int filterDelay;
  private final ColorMatrix colorMatrix;
  private final TileState tile;
  private final TileCoder tileCoder;
  private final DeblockingFilter[] deblockingFilters;
  private final @Nullable RestorationFilter restorationFilter;

  /** Whether the above-left, above, left and current tiles are present in the file. */
  private final boolean[] tilePresent = new boolean[4];

  private final float[][] planes;
  private final float[] scratch;
  private final int[][] samples;

  TransformTileDecoder(
      DecodeRequest request,
      TileBorderExchange borderExchange,
      SampleLayout layout,
      CodingParameters parameters,
      TileState tile) {
    this.request = request;
    this.borderExchange = borderExchange;
    this.layout = layout;
    this.tile = tile;
    filterDelay = getFilterDelay(parameters);
    colorMatrix = parameters.colorMatrix();
    tileCoder = new TileCoder(tile);
    deblockingFilters = new DeblockingFilter[tile.deblocking ? tile.buffer.planes.length : 0];
    for (int plane = 0; plane < deblockingFilters.length; plane++) {
      deblockingFilters[plane] = new DeblockingFilter(tile, plane);
    }

    restorationFilter = tile.getRestoredPlaneCount() > 0 ? new RestorationFilter(tile) : null;
    planes = new float[tile.buffer.planes.length][tile.buffer.stride];
    scratch = new float[tile.buffer.stride];
    samples = new int[planes.length][tile.buffer.stride];
  }

  /** Returns the distance over which pixels depend on other tiles, which is 0 without filters. */
  static int getFilterDelay(CodingParameters parameters) {
    return parameters.filters().isEnabled() ? FILTER_DELAY : 0;
  }

  @Override
  public void runJob(int job) throws IOException {
    Region tileRegion = request.grid.tile(request.tileIndices[job]);
    if (filterDelay == 0) {
      decodeBlocks(request.bytes.readTile(request.tileIndices[job]), tileRegion);
      filterAndWrite(tileRegion, false, false);
      return;
    }

    boolean published = false;
    try {
      decodeBlocks(request.bytes.readTile(request.tileIndices[job]), tileRegion);
      borderExchange.publishBorders(job, tile.buffer, tilePresent[3]);
      published = true;
    } finally {
      if (!published) {
        borderExchange.abortWaiters();
      }
    }
    if (borderExchange.receiveBorders(job, tile.buffer, tilePresent)) {
      Region firstTile = request.grid.tile(request.tileIndices[0]);
      filterAndWrite(tileRegion, tileRegion.x() > firstTile.x(), tileRegion.y() > firstTile.y());
    }
  }

  private void decodeBlocks(byte @Nullable [] bytes, Region tileRegion) {
    TileBuffer buffer = tile.buffer;
    buffer.setSize(tileRegion.width(), tileRegion.height());
    tilePresent[3] = bytes != null;
    if (bytes != null) {
      RangeDecoder decoder = new RangeDecoder(bytes);
      tileCoder.codeBlocks(decoder, CodingDecisions.NONE, false, request.workers);
      tileCoder.codeCorrections(decoder);
      return;
    }
    for (int plane = 0; plane < planes.length; plane++) {
      Arrays.fill(buffer.planes[plane], 0);
      Arrays.fill(
          buffer.getBlockInfos(plane),
          BlockInfo.of(BlockShape.MAX_LOG, BlockShape.MAX_LOG, 0, 0, 0));
      Arrays.fill(tile.corrections[plane], 0);
    }
  }

  private void filterAndWrite(Region tileRegion, boolean hasLeft, boolean hasTop) {
    int left = hasLeft ? -TileBuffer.MARGIN : 0;
    int top = hasTop ? -TileBuffer.MARGIN : 0;
    Region bounds = new Region(left, top, tileRegion.width() - left, tileRegion.height() - top);
    int x = Math.max(left, -filterDelay);
    int y = Math.max(top, -filterDelay);
    int right = tileRegion.width() - (tileRegion.right() < layout.width() ? filterDelay : 0);
    int bottom = tileRegion.height() - (tileRegion.bottom() < layout.height() ? filterDelay : 0);
    Region requestedRegion = request.region;
    Region outputRegion =
        new Region(
                requestedRegion.x() - tileRegion.x(),
                requestedRegion.y() - tileRegion.y(),
                requestedRegion.width(),
                requestedRegion.height())
            .intersect(new Region(x, y, right - x, bottom - y));
    if (outputRegion.isEmpty()) {
      return;
    }
    for (DeblockingFilter deblockingFilter : deblockingFilters) {
      deblockingFilter.beginRegion(bounds);
    }
    for (int row = outputRegion.y(); row < outputRegion.bottom(); ) {
      Interrupts.checkInterrupted();
      Region strip =
          restorationFilter == null
              ? new Region(outputRegion.x(), row, outputRegion.width(), STRIP_ROWS)
              : restorationFilter.getStrip(outputRegion, row);
      for (DeblockingFilter deblockingFilter : deblockingFilters) {
        deblockingFilter.filterUntil(strip.bottom() + FilterModel.MAX_TAP_RADIUS);
      }
      for (int plane = 0;
          restorationFilter != null && plane < tile.getRestoredPlaneCount();
          plane++) {
        restorationFilter.filterStrip(plane, bounds, strip);
      }
      for (int end = Math.min(strip.bottom(), outputRegion.bottom()); row < end; row++) {
        writeRow(tileRegion, outputRegion, strip, row);
      }
    }
  }

  private void writeRow(Region tileRegion, Region outputRegion, Region strip, int y) {
    int presentIndex = y < 0 ? 0 : 2;
    int from = tilePresent[presentIndex] ? outputRegion.x() : Math.max(0, outputRegion.x());
    int to =
        tilePresent[presentIndex + 1] ? outputRegion.right() : Math.min(0, outputRegion.right());
    if (from < to) {
      for (int plane = 0; plane < planes.length; plane++) {
        if (restorationFilter != null && plane < tile.getRestoredPlaneCount()) {
          restorationFilter.copyRow(plane, y - strip.y(), planes[plane]);
        } else {
          System.arraycopy(
              tile.buffer.planes[plane],
              tile.buffer.getPixelIndex(strip.x(), y),
              planes[plane],
              0,
              strip.width());
        }
      }
      colorMatrix.toSamples(layout, planes, from - strip.x(), to - strip.x(), scratch, samples);
      request.sink.write(tileRegion.x() + from, tileRegion.y() + y, to - from, 0, samples);
    }
  }
}
