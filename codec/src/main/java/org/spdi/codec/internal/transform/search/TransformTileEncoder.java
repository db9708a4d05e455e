package org.spdi.codec.internal.transform.search;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.spdi.codec.internal.color.ColorMatrix;
import org.spdi.codec.internal.entropy.RangeEncoder;
import org.spdi.codec.internal.task.Workers;
import org.spdi.codec.internal.transform.block.TileBuffer;
import org.spdi.codec.internal.transform.block.TileState;
import org.spdi.codec.internal.transform.syntax.TileCoder;
import org.spdi.codec.picture.Region;
import org.spdi.codec.picture.SampleSource;

/** Encodes tiles one at a time, reusing its buffers. It is not thread-safe. */
public final class TransformTileEncoder {
  /** The distance by which pure black and white are moved outside the sample range, in steps. */
  private static final float OVERSHOOT = 0.2f;

  /** The source planes of the most recently encoded tile. */
  public final TileBuffer source;

  private final TileState tile;
  private final float lambda;
  private final TileCoder tileCoder;
  private final PartitionSearch partitionSearch;
  private final @Nullable RestorationSearch restorationSearch;

  /** Creates an encoder for a {@code tile} whose buffer has the maximum tile size. */
  public TransformTileEncoder(
      TileState tile, TransformSearchConfig config, SearchObserver observer) {
    this.tile = tile;
    lambda = config.lambda();
    source = new TileBuffer(tile.buffer.planes.length, tile.buffer.width, tile.buffer.height);
    tileCoder = new TileCoder(tile);
    partitionSearch = new PartitionSearch(tile, source, config, observer);
    restorationSearch =
        config.fitsRestoration() && tile.getRestoredPlaneCount() > 0
            ? new RestorationSearch(tile, source)
            : null;
  }

  /** Returns the bytes of the tile that covers a region of a picture. */
  public byte[] encodeTile(
      SampleSource picture, ColorMatrix colorMatrix, Region region, Workers workers) {
    boolean flat = readSource(picture, colorMatrix, region);
    tile.buffer.setSize(region.width(), region.height());
    for (int plane = 0; plane < source.planes.length; plane++) {
      tile.baseSamples[plane] = source.planes[plane][source.getPixelIndex(0, 0)];
    }
    partitionSearch.beginTile(
        node ->
            picture.isHidden(region.x() + node.x, region.y() + node.y, node.width, node.height));
    RangeEncoder encoder = new RangeEncoder();
    tileCoder.codeBlocks(encoder, partitionSearch, flat, workers);
    if (restorationSearch != null) {
      restorationSearch.fitCorrections(lambda);
    }
    tileCoder.codeCorrections(encoder);
    return encoder.finish();
  }

  /**
   * Moves pure black and white outward, so that the decoder's clamp removes small errors in them.
   */
  private void overshootExtremes(int start, int count, ColorMatrix colorMatrix) {
    float[] luma = source.planes[0];
    float black = colorMatrix.computeGrayLuma(0.001f);
    float white = colorMatrix.computeGrayLuma(254.999f);
    float offset = OVERSHOOT * tile.quantizer.baseStep;
    for (int i = start; i < start + count; i++) {
      if (luma[i] > white) {
        luma[i] += offset;
      } else if (luma[i] < black) {
        luma[i] -= offset;
      }
    }
  }

  /**
   * Fills the source buffer and its one-pixel margin, and returns whether the tile has one color.
   */
  private boolean readSource(SampleSource picture, ColorMatrix colorMatrix, Region region) {
    source.setSize(region.width(), region.height());
    int[][] rows = new int[picture.layout().planes()][region.width()];
    for (int y = 0; y < region.height(); y++) {
      picture.read(region.x(), region.y() + y, region.width(), rows);
      colorMatrix.toPlanes(
          picture.layout(), rows, region.width(), source.planes, source.getPixelIndex(0, y));
      overshootExtremes(source.getPixelIndex(0, y), region.width(), colorMatrix);
    }
    boolean flat = true;
    int width = TileBuffer.alignToSuperblock(region.width());
    int firstIndex = source.getPixelIndex(0, 0);
    for (int plane = 0; plane < source.planes.length; plane++) {
      float[] pixels = source.planes[plane];
      source.padToSuperblocks(plane);
      System.arraycopy(pixels, firstIndex, pixels, source.getPixelIndex(0, -1), width);
      for (int y = -1; y < TileBuffer.alignToSuperblock(region.height()); y++) {
        int rowStart = source.getPixelIndex(0, y);
        pixels[rowStart - 1] = pixels[rowStart];
        flat =
            flat
                && Arrays.equals(
                    pixels,
                    rowStart - 1,
                    rowStart + width - 1,
                    pixels,
                    firstIndex,
                    firstIndex + width);
      }
    }
    return flat;
  }
}
