package org.spdi.codec.internal.transform.search;

import java.util.Arrays;
import org.spdi.codec.internal.entropy.RangeCoder;
import org.spdi.codec.internal.transform.block.BlockInfo;
import org.spdi.codec.internal.transform.block.TileBuffer;
import org.spdi.codec.internal.transform.block.TileState;
import org.spdi.codec.internal.transform.filter.DeblockingFilter;
import org.spdi.codec.internal.transform.filter.FilterWindow;
import org.spdi.codec.internal.transform.filter.RestorationFilter;
import org.spdi.codec.internal.transform.model.FastMath;
import org.spdi.codec.internal.transform.model.FilterModel;
import org.spdi.codec.internal.transform.model.VectorMath;
import org.spdi.codec.internal.transform.syntax.TileCoder;
import org.spdi.codec.picture.Region;

/** Fits a tile's corrections to the restoration filter, by least squares with a rate penalty. */
final class RestorationSearch {
  private static final int SWEEP_COUNT = 30;

  private final TileState tile;
  private final TileBuffer source;

  private final RestorationFilter filter;
  private final FilterWindow sourceWindow;

  /** The filter's basis signals over one strip, followed by the remaining error. */
  private final float[][] basisSignals;

  RestorationSearch(TileState tile, TileBuffer source) {
    this.tile = tile;
    this.source = source;

    filter = new RestorationFilter(tile);
    sourceWindow = new FilterWindow(tile.buffer.infoStride, filter.getMaxUnits());
    basisSignals = new float[FilterModel.MAX_OUTPUTS + 1][filter.getMaxUnits()];
  }

  /**
   * Stores the corrections in the tile. It deblocks the tile buffer in place, so no block can be
   * coded afterward.
   */
  void fitCorrections(float lambda) {
    Region bounds = new Region(0, 0, source.width, source.height);
    int planeCount = tile.getRestoredPlaneCount();
    double[][][] moments = new double[planeCount][][];
    for (int plane = 0; plane < planeCount; plane++) {
      int count = tile.tuneModel.filters().get(plane).restorationNetwork().getOutputCount();
      moments[plane] = new double[count][count + 1];
      Arrays.fill(tile.corrections[plane], 0);
      if (tile.deblocking) {
        new DeblockingFilter(tile, plane).beginRegion(bounds).filterUntil(bounds.bottom());
      }
    }
    for (int y = 0; y < bounds.height(); ) {
      Region strip = filter.getStrip(bounds, y);
      for (int plane = 0; plane < planeCount; plane++) {
        filter.filterStrip(plane, bounds, strip);
        accumulateMoments(plane, bounds, strip, moments[plane]);
      }
      y = strip.bottom();
    }
    float step = tile.quantizer.baseStep;
    for (int plane = 0; plane < planeCount; plane++) {
      solveCorrections(moments[plane], lambda * step * step, tile.corrections[plane]);
    }
  }

  private void accumulateMoments(int plane, Region bounds, Region strip, double[][] moments) {
    int count = moments.length;
    int unitCount = (int) strip.pixels() / RestorationFilter.UNIT_PIXELS;
    double scale =
        tile.getRestorationStrength(plane)
            * RestorationFilter.WEIGHT_UNIT
            * RestorationFilter.CORRECTION_UNIT;
    sourceWindow.loadStrip(source, plane, bounds, strip, 0);
    for (int pixel = 0; pixel < RestorationFilter.UNIT_PIXELS; pixel++) {
      for (int k = 0; k < count; k++) {
        filter.computeSignal(plane, k, pixel, basisSignals[k]);
      }
      System.arraycopy(
          sourceWindow.getPixels(pixel & 3, pixel >> BlockInfo.UNIT_LOG),
          0,
          basisSignals[count],
          0,
          unitCount);
      VectorMath.addScaled(
          basisSignals[count], filter.getFilteredPixels(plane, pixel), -1, 0, unitCount);
      // The signals' products vary little between pixels, so 4 of the 16 are sampled.
      boolean sampled = pixel % 5 == 0;
      for (int k = 0; k < count; k++) {
        moments[k][count] +=
            scale * VectorMath.dotProduct(basisSignals[k], basisSignals[count], 0, unitCount);
        for (int j = 0; sampled && j <= k; j++) {
          moments[k][j] +=
              4
                  * scale
                  * scale
                  * VectorMath.dotProduct(basisSignals[k], basisSignals[j], 0, unitCount);
          moments[j][k] = moments[k][j];
        }
      }
    }
  }

  /** Minimizes the cost by coordinate descent over the integers. */
  private static void solveCorrections(double[][] moments, float bitCost, int[] corrections) {
    int count = moments.length;
    double totalCostChange = bitCost * (count + 3);
    for (int sweep = 0; sweep < SWEEP_COUNT; sweep++) {
      for (int k = 0; k < count; k++) {
        double correlation = moments[k][count];
        for (int j = 0; j < count; j++) {
          correlation -= j == k ? 0 : moments[k][j] * corrections[j];
        }
        long nearest = Math.round(correlation / (moments[k][k] + 1e-3 * bitCost));
        int value = (int) FastMath.clampMagnitude((float) nearest, TileCoder.MAX_CORRECTION);
        double cost = computeCostChange(moments[k][k], correlation, value, bitCost);
        totalCostChange -= computeCostChange(moments[k][k], correlation, corrections[k], bitCost);
        totalCostChange += Math.min(cost, 0);
        corrections[k] = cost < 0 ? value : 0;
      }
    }
    if (totalCostChange >= 0) {
      Arrays.fill(corrections, 0);
    }
  }

  private static double computeCostChange(
      double energy, double correlation, int value, float bitCost) {
    int bits = value == 0 ? 0 : RangeCoder.countExpGolombBits(Math.abs(value));
    return value * (energy * value - 2 * correlation) + bitCost * bits;
  }
}
