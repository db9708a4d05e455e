package org.spdi.codec.internal.lossless;

import java.io.IOException;
import org.spdi.codec.internal.bitstream.TileDataSource;
import org.spdi.codec.internal.entropy.RangeDecoder;
import org.spdi.codec.internal.lossless.model.PhotoModel;
import org.spdi.codec.internal.lossless.model.ScreenModel;
import org.spdi.codec.internal.lossless.reconstruction.GroupRowWriter;
import org.spdi.codec.internal.lossless.reconstruction.PackedPixels;
import org.spdi.codec.internal.lossless.syntax.LosslessHeader;
import org.spdi.codec.internal.lossless.syntax.PlaneGroup;
import org.spdi.codec.internal.lossless.syntax.PlaneGroup.CodingMethod;
import org.spdi.codec.internal.lossless.syntax.SamplePalette;
import org.spdi.codec.internal.task.Workers;
import org.spdi.codec.picture.CorruptDataException;
import org.spdi.codec.picture.FormatException;
import org.spdi.codec.picture.Region;
import org.spdi.codec.picture.SampleLayout;
import org.spdi.codec.picture.SampleSink;
import org.spdi.codec.picture.TileGrid;

/** Decodes a lossless layer or an overlay. Masked pixels are not written to the sink. */
public final class LosslessDecoder {
  private final int maxSample;
  private final int colorPlaneCount;
  private final int planeCount;
  private final boolean overlay;
  private final TileGrid grid;

  /** Parses the {@code header} of a layer that codes every plane of {@code layout}. */
  public LosslessDecoder(SampleLayout layout, byte[] header) throws FormatException {
    this(layout, header, false);
  }

  private LosslessDecoder(SampleLayout layout, byte[] header, boolean overlay)
      throws FormatException {
    this.overlay = overlay;
    this.maxSample = layout.maxSample();
    this.colorPlaneCount = layout.colours().planes();
    this.planeCount = overlay ? colorPlaneCount : layout.planes();
    this.grid = LosslessHeader.parseHeader(layout, header);
  }

  /** Parses the {@code header} of an overlay, which codes color planes and may mask pixels. */
  public static LosslessDecoder createForOverlay(SampleLayout layout, byte[] header)
      throws FormatException {
    return new LosslessDecoder(layout, header, true);
  }

  /** Returns the layer's tile grid. */
  public TileGrid getTileGrid() {
    return grid;
  }

  /** Decodes {@code region} into {@code sink}, skipping tiles whose data is missing. */
  public void decode(TileDataSource bytes, Region region, SampleSink sink, Workers workers)
      throws IOException {
    int[] tileIndices = grid.listCoveringTiles(region);
    Workers.Worker worker =
        job -> {
          byte[] stream = bytes.readTile(tileIndices[job]);
          if (stream != null) {
            Region tile = grid.tile(tileIndices[job]);
            decodeTile(new RangeDecoder(stream), tile, tile.intersect(region), sink);
          }
        };
    workers.runJobs(tileIndices.length, () -> worker);
  }

  private void decodeTile(RangeDecoder coder, Region tile, Region requestedRegion, SampleSink sink)
      throws FormatException {
    for (int decodedPlanes = 0; decodedPlanes < planeCount; ) {
      PlaneGroup group =
          PlaneGroup.PLACEHOLDER.codeHeader(
              coder, planeCount - decodedPlanes, maxSample, tile.pixels());
      if (!overlay
          && (group.method() == CodingMethod.ABSENT || group.method() == CodingMethod.OVERLAY)) {
        throw new CorruptDataException(
            "lossless tile method must not mask pixels outside an overlay, got " + group.method());
      }
      // A sink that converts color needs all color planes of a pixel in one write.
      if (decodedPlanes + group.planeCount() < colorPlaneCount) {
        throw new CorruptDataException(
            "lossless tile's first group must have all "
                + colorPlaneCount
                + " color planes, got "
                + group.planeCount());
      }
      int maxIndex = SamplePalette.getMaxIndex(group.palette(), maxSample);
      GroupRowWriter output =
          new GroupRowWriter(
              sink, tile, requestedRegion, decodedPlanes, group.planeCount(), group.palette());
      decodedPlanes += group.planeCount();
      // Nothing follows the last group, so the rows below the region need not be decoded.
      int rowCount =
          decodedPlanes == planeCount ? requestedRegion.bottom() - tile.y() : tile.height();
      decodeGroup(coder, group, tile, maxIndex, rowCount, output);
    }
  }

  private static void decodeGroup(
      RangeDecoder coder,
      PlaneGroup group,
      Region tile,
      int maxIndex,
      int rowCount,
      GroupRowWriter output) {
    int width = tile.width();
    int height = tile.height();
    int planeCount = group.getCodedPlaneCount();
    switch (group.method()) {
      case ABSENT -> {}
      case CONSTANT -> {
        int[][] zeros = new int[1][width];
        for (int y = 0; y < rowCount; y++) {
          output.writeRow(y, 0, width, zeros);
        }
      }
      case PHOTO ->
          new PhotoModel(coder, width, height, planeCount, maxIndex, null).decode(rowCount, output);
      case SCREEN, OVERLAY -> {
        PackedPixels pixels =
            new PackedPixels(width, rowCount, planeCount, group.method().hasMask());
        new ScreenModel(coder, pixels, height, maxIndex, group.quantizationStep(), null).codeRows();
        pixels.writeUnmasked(output);
      }
      case HYBRID -> {
        PackedPixels pixels = new PackedPixels(width, height, planeCount, true);
        new ScreenModel(coder, pixels, height, maxIndex, group.quantizationStep(), null).codeRows();
        new PhotoModel(coder, width, height, planeCount, maxIndex, pixels).decode(rowCount, output);
      }
    }
  }
}
