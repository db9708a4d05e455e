package org.spdi.codec.internal.lossless.search;

import java.io.IOException;
import java.util.Arrays;
import java.util.BitSet;
import org.spdi.codec.internal.entropy.RangeEncoder;
import org.spdi.codec.internal.lossless.LosslessStream;
import org.spdi.codec.internal.lossless.model.ScreenModel;
import org.spdi.codec.internal.lossless.reconstruction.PackedPixels;
import org.spdi.codec.internal.lossless.syntax.LosslessHeader;
import org.spdi.codec.internal.lossless.syntax.PlaneGroup;
import org.spdi.codec.internal.lossless.syntax.PlaneGroup.CodingMethod;
import org.spdi.codec.internal.lossless.syntax.SamplePalette;
import org.spdi.codec.internal.task.Workers;
import org.spdi.codec.picture.FormatException;
import org.spdi.codec.picture.Region;
import org.spdi.codec.picture.SampleLayout;
import org.spdi.codec.picture.SampleSource;
import org.spdi.codec.picture.TileGrid;

/**
 * Encodes the screen content of a gray or RGB picture near-losslessly. Flat regions are exact to 8
 * bits, and the error at edges is at most about half the quantization step.
 */
public final class OverlayEncoder {
  private static final int BLOCK_SIZE = OverlayCosts.BLOCK_SIZE;
  private static final int MIN_PHOTO_BLOCKS = 16;

  private final SampleSource source;
  private final SampleLayout layout;
  private final TileGrid grid;
  private final float quantizationStep;
  private final int maxIndex;
  private final int[] palette;

  /** Takes {@code quantizationStep} in 8-bit units. Below 0.8 there is no quantization error. */
  public OverlayEncoder(SampleSource source, float quantizationStep) {
    this.source = source;
    layout = source.layout();
    grid = TileGridSelector.createOverlayGrid(source);
    maxIndex = Math.min(layout.maxSample(), ScreenModel.MAX_SAMPLE);
    this.quantizationStep =
        Math.min(quantizationStep, ScreenModel.MAX_QUANTIZATION_STEP)
            * maxIndex
            / ScreenModel.MAX_SAMPLE;
    palette = maxIndex == layout.maxSample() ? SamplePalette.NONE : new int[maxIndex + 1];
    Arrays.setAll(palette, index -> (index * layout.maxSample() + maxIndex / 2) / maxIndex);
  }

  /** Encodes all but the photographic regions, and records each block's cost in {@code costs}. */
  public LosslessStream encodeAndMeasure(OverlayCosts costs, Workers workers) throws IOException {
    return encodeTiles(
        workers,
        (tile, pixels, coder) -> {
          PhotoRegionDetector.maskPhotoRegions(pixels, MIN_PHOTO_BLOCKS);
          int[] original = pixels.values.clone();
          ScreenModel model = writeHeader(coder, pixels);
          for (int y = 0; y < tile.height(); y++) {
            int block = (tile.y() + y) / BLOCK_SIZE * costs.columnCount + tile.x() / BLOCK_SIZE;
            for (int x = 0; x < tile.width(); ) {
              long bitsBefore = coder.getBitCount();
              int end =
                  model.codeRow(y, x, Math.min(tile.width(), (x / BLOCK_SIZE + 1) * BLOCK_SIZE));
              costs.bits[block + (end - 1) / BLOCK_SIZE] +=
                  (float) (coder.getBitCount() - bitsBefore);
              x = end;
            }
            accumulateErrors(original, pixels, y, costs, block);
          }
        });
  }

  /** Encodes all pixels except those set in {@code mask}, which has one bit set per row. */
  public LosslessStream encode(BitSet[] mask, Workers workers) throws IOException {
    return encodeTiles(
        workers,
        (tile, pixels, coder) -> {
          long maskedCount = 0;
          for (int y = 0; y < tile.height(); y++) {
            BitSet row = mask[tile.y() + y];
            for (int x = row.nextSetBit(tile.x()); x >= 0 && x < tile.right(); ) {
              int end = Math.min(tile.right(), row.nextClearBit(x));
              pixels.maskRun(y, x - tile.x(), end - tile.x());
              maskedCount += end - x;
              x = row.nextSetBit(end);
            }
          }
          if (maskedCount == tile.pixels()) {
            int planeCount = layout.colours().planes();
            new PlaneGroup(planeCount, false, SamplePalette.NONE, CodingMethod.ABSENT, 1)
                .codeHeader(coder, planeCount, maxIndex, maskedCount);
          } else {
            writeHeader(coder, pixels).codeRows();
          }
        });
  }

  private interface TileJob {
    void codeTile(Region tile, PackedPixels pixels, RangeEncoder coder) throws FormatException;
  }

  private LosslessStream encodeTiles(Workers workers, TileJob job) throws IOException {
    byte[][] tiles = new byte[grid.count()][];
    Workers.Worker worker =
        index -> {
          RangeEncoder coder = new RangeEncoder();
          job.codeTile(grid.tile(index), readPixels(grid.tile(index)), coder);
          tiles[index] = coder.finish();
        };
    workers.runJobs(tiles.length, () -> worker);
    return new LosslessStream(LosslessHeader.createHeader(grid), Arrays.asList(tiles));
  }

  private ScreenModel writeHeader(RangeEncoder coder, PackedPixels pixels) throws FormatException {
    int planeCount = layout.colours().planes();
    CodingMethod method = pixels.hasMask() ? CodingMethod.OVERLAY : CodingMethod.SCREEN;
    new PlaneGroup(
            planeCount,
            pixels.planeCount < planeCount,
            palette,
            method,
            ErrorTolerance.roundStep(quantizationStep))
        .codeHeader(coder, planeCount, layout.maxSample(), (long) pixels.width * pixels.height);
    ErrorTolerance tolerance = new ErrorTolerance(pixels, quantizationStep);
    return new ScreenModel(
        coder,
        pixels,
        pixels.height,
        maxIndex,
        ErrorTolerance.roundStep(quantizationStep),
        tolerance);
  }

  private PackedPixels readPixels(Region tile) {
    SourcePlanes all = SourcePlanes.read(source, tile);
    SourcePlanes color = all.selectPlanes(0, layout.colours().planes());
    for (char[] plane : color.samples) {
      if (layout.alpha()) {
        fillTransparent(plane, all.samples[color.getPlaneCount()], tile.width());
      }
      for (int i = 0; palette.length > 0 && i < plane.length; i++) {
        plane[i] = (char) ((plane[i] * maxIndex + layout.maxSample() / 2) / layout.maxSample());
      }
    }
    return (color.arePlanesIdentical() ? color.selectPlanes(0, 1) : color).packPixels();
  }

  /** Copies the preceding color into each fully transparent pixel, to minimize the rate. */
  private static void fillTransparent(char[] plane, char[] alpha, int width) {
    for (int i = 1; i < plane.length; i++) {
      if (alpha[i] == 0) {
        plane[i] = plane[i % width == 0 ? i - width : i - 1];
      }
    }
  }

  private void accumulateErrors(
      int[] original, PackedPixels pixels, int y, OverlayCosts costs, int block) {
    float unit = (float) ScreenModel.MAX_SAMPLE / maxIndex;
    for (int x = 0, position = pixels.getRowOffset(y); x < pixels.width; x++, position++) {
      if (original[position] == PackedPixels.MASKED) {
        costs.bits[block + x / BLOCK_SIZE] = Float.POSITIVE_INFINITY;
      } else if (original[position] != pixels.values[position]) {
        float error =
            unit * PackedPixels.computeMaxDifference(original[position], pixels.values[position]);
        costs.errors[block + x / BLOCK_SIZE] += error * error;
      }
    }
  }
}
