package org.spdi.codec.internal.lossless.search;

import org.jspecify.annotations.Nullable;
import org.spdi.codec.internal.entropy.RangeEncoder;
import org.spdi.codec.internal.lossless.model.PhotoModel;
import org.spdi.codec.internal.lossless.model.ScreenModel;
import org.spdi.codec.internal.lossless.reconstruction.PackedPixels;
import org.spdi.codec.internal.lossless.syntax.PlaneGroup;
import org.spdi.codec.internal.lossless.syntax.PlaneGroup.CodingMethod;
import org.spdi.codec.internal.lossless.syntax.SamplePalette;
import org.spdi.codec.picture.FormatException;
import org.spdi.codec.picture.SampleLayout;
import org.spdi.codec.picture.SampleLayout.Colours;

/** Selects the plane groups and coding methods of a lossless tile, and encodes it. */
final class LosslessTileEncoder {
  // Thresholds on the percentage of pixels equal to the left or upper neighbor. Between them, both
  // models are tried.
  private static final int MIN_GRAPHICS_PERCENT = 85;
  private static final int MAX_PHOTO_PERCENT = 42;

  private static final int MAX_GRAPHICS_COLORS = 300;
  private static final int MAX_GRAPHICS_GRAYS = 64;

  private static final int MIN_SEARCH_EFFORT = 4;

  private final int maxSample;
  private final boolean indexedColor;
  private final boolean alpha;
  private final int effort;
  private final long maxBits;

  /** Creates an encoder that aborts a tile once its size exceeds {@code maxBits}. */
  LosslessTileEncoder(SampleLayout layout, int effort, long maxBits) {
    this.effort = effort;
    this.maxSample = layout.maxSample();
    this.indexedColor = layout.colours() == Colours.PALETTE;
    this.alpha = layout.alpha();
    this.maxBits = maxBits;
  }

  /** Returns the tile's bytes, or null if they exceed {@code maxBits}. */
  byte @Nullable [] encode(SourcePlanes tile) throws FormatException {
    int count = tile.getPlaneCount();
    SourcePlanes color = alpha ? tile.selectPlanes(0, count - 1) : tile;
    boolean graphics = isGraphics(color);
    TileStrategy strategy = TileStrategy.getDefault(graphics);
    SourcePlanes lastPlane = tile.selectPlanes(count - 1, count);
    boolean alphaGraphics = alpha && isGraphics(lastPlane);
    boolean separateAlpha =
        alpha
            && !(graphics
                && !lastPlane.isConstant(0)
                && estimateBits(tile, true)
                    < estimateBits(color, true) + estimateBits(lastPlane, alphaGraphics));
    TileStrategy alphaStrategy = TileStrategy.getDefault(alphaGraphics);
    byte[] best = encodeTile(tile, strategy, separateAlpha ? alphaStrategy : null, null);
    if (effort < MIN_SEARCH_EFFORT) {
      return best;
    }
    for (TileStrategy alternative : TileStrategy.listAlternatives(effort, graphics)) {
      best = encodeTile(tile, alternative, alpha ? alphaStrategy : null, best);
      if (alpha && alternative.graphics()) {
        best = encodeTile(tile, alternative, null, best);
      }
    }
    return best;
  }

  /**
   * Returns the smaller of {@code best} and a new encoding, or null if neither is within the limit.
   *
   * @param alphaStrategy the strategy of alpha's own group, or null for a single group
   */
  private byte @Nullable [] encodeTile(
      SourcePlanes tile,
      TileStrategy strategy,
      @Nullable TileStrategy alphaStrategy,
      byte @Nullable [] best)
      throws FormatException {
    int count = tile.getPlaneCount();
    long bitLimit = best == null ? maxBits : Math.min(maxBits, 8L * best.length);
    RangeEncoder coder = new RangeEncoder();
    encodeGroup(
        coder,
        alphaStrategy == null ? tile : tile.selectPlanes(0, count - 1),
        count,
        strategy,
        bitLimit);
    if (alphaStrategy != null) {
      encodeGroup(coder, tile.selectPlanes(count - 1, count), 1, alphaStrategy, bitLimit);
    }
    if (coder.getBitCount() > bitLimit) {
      return best;
    }
    byte[] bytes = coder.finish();
    return best == null || bytes.length < best.length ? bytes : best;
  }

  private boolean isGraphics(SourcePlanes planes) throws FormatException {
    int repeatPercent = planes.estimateRepeatPercent();
    if (repeatPercent >= MIN_GRAPHICS_PERCENT) {
      return true;
    }
    boolean gray = planes.getPlaneCount() == 1 || planes.arePlanesIdentical();
    if (!indexedColor
        && repeatPercent < MAX_PHOTO_PERCENT
        && planes.hasMoreColorsThan(gray ? MAX_GRAPHICS_GRAYS : MAX_GRAPHICS_COLORS)) {
      return false;
    }
    // Sampled strips overestimate the screen model's rate, so it gets a margin of 4%.
    return 100 * estimateBits(planes, true)
        < (planes.isSampledInFull() ? 100 : 104) * estimateBits(planes, false);
  }

  private long estimateBits(SourcePlanes planes, boolean graphics) throws FormatException {
    RangeEncoder coder = new RangeEncoder();
    encodeGroup(
        coder,
        planes.sampleStrips(),
        planes.getPlaneCount(),
        TileStrategy.getDefault(graphics),
        Long.MAX_VALUE);
    return coder.getBitCount();
  }

  private void encodeGroup(
      RangeEncoder coder,
      SourcePlanes group,
      int remainingPlanes,
      TileStrategy strategy,
      long bitLimit)
      throws FormatException {
    boolean identicalPlanes = group.arePlanesIdentical();
    SourcePlanes planes = identicalPlanes ? group.selectPlanes(0, 1) : group;
    int[] palette = PaletteSelector.selectPalette(planes, maxSample, strategy.invertPalette());
    int maxIndex = SamplePalette.getMaxIndex(palette, maxSample);
    planes = PaletteSelector.toIndices(planes, palette);
    CodingMethod method = maxIndex == 0 ? CodingMethod.CONSTANT : CodingMethod.PHOTO;
    PackedPixels pixels = null;
    if (maxIndex > 0
        && strategy.graphics()
        && ScreenModel.supportsFormat(planes.getPlaneCount(), maxIndex)) {
      pixels = planes.packPixels();
      if (!indexedColor && planes.getPlaneCount() <= PackedPixels.MAX_MASKED_PLANES) {
        PhotoRegionDetector.maskPhotoRegions(pixels, strategy.minPhotoBlocks());
      }
      method = pixels.hasMask() ? CodingMethod.HYBRID : CodingMethod.SCREEN;
    }
    new PlaneGroup(group.getPlaneCount(), identicalPlanes, palette, method, 1)
        .codeHeader(coder, remainingPlanes, maxSample, planes.samples[0].length);
    if (pixels != null) {
      ScreenModel screen = new ScreenModel(coder, pixels, planes.height, maxIndex, 1, null);
      for (int y = 0; y < planes.height && coder.getBitCount() <= bitLimit; y++) {
        screen.codeRow(y, 0, planes.width);
      }
    }
    if (method == CodingMethod.PHOTO || method == CodingMethod.HYBRID) {
      int[][] weights = new PredictorFitter(planes, pixels, strategy.fit()).fitAllPlanes();
      new PhotoModel(coder, planes.width, planes.height, planes.getPlaneCount(), maxIndex, pixels)
          .encode(planes.samples, weights, () -> coder.getBitCount() > bitLimit);
    }
  }
}
