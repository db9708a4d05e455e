package org.spdi.codec.internal.transform.search;

import java.util.Arrays;
import org.spdi.codec.internal.transform.block.PartitionNode;
import org.spdi.codec.internal.transform.block.TileBuffer;
import org.spdi.codec.internal.transform.model.FastMath;
import org.spdi.codec.internal.transform.search.DetailStatistics.Ridge;

/**
 * Detects small details on a smooth background: points, such as stars and decimal points, and faint
 * strokes, such as wires and text. Nothing masks them, yet their energy is too low for squared
 * error to justify their bits, so the search gives their 4x4 patches a higher error weight.
 *
 * <p>Energies are sums over a patch, in squared quantizer steps.
 */
final class DetailDetector {
  /** Above this step, which is about quality 0.7, the minimum energies rise steeply. */
  private static final float FADE_STEP = 8.4f;

  /** Above this step JPEG drops all that the search would. */
  private static final float MAX_STEP = 14;

  /** Minimum ridge energies. JPEG at the same quality drops weaker details. */
  private static final float MIN_STROKE_ENERGY = 5.8f;

  private static final float MIN_POINT_ENERGY = 9;
  private static final float MIN_CHROMA_ENERGY = 25;

  /** The ridge energies from which the search keeps a detail at an error weight of 1. */
  private static final float SAFE_STROKE_ENERGY = 100;

  private static final float SAFE_POINT_ENERGY = 800;

  /** The pruning network overlooks points up to this energy, so their blocks are split by force. */
  private static final float MAX_POINT_ENERGY = 2000;

  private static final float MAX_STROKE_WEIGHT = 5.5f;
  private static final float MAX_POINT_WEIGHT = 16;

  /** Chroma has no 4x4 blocks and coarser high frequencies, so its points need more weight. */
  private static final float CHROMA_POINT_SCALE = 8;

  /** A neighbor is background if the patch has this many times its high-pass energy. */
  private static final float STROKE_BACKGROUND_RATIO = 3;

  private static final float POINT_BACKGROUND_RATIO = 6;

  /** On a noisy background a point stands out by its peak, up to this background energy. */
  private static final float MAX_NOISE_ENERGY = 50;

  private static final float PEAK_SCALE = 0.75f;

  /** A point can straddle four patches; every other neighbor is background. */
  private static final int MAX_POINT_PATCHES = 4;

  private static final float MIN_STROKE_BACKGROUND_FRACTION = 0.3f;

  /** A patch with less than this fraction of its strongest neighbor's energy is masked. */
  private static final float MIN_UNMASKED_FRACTION = 0.25f;

  /** The maximum range of the neighbors' mean luma, relative to the detail's amplitude. */
  private static final float MAX_MEAN_RANGE = 0.6f;

  /** The minimum fraction of high-pass energy that is ridge energy. An edge has none. */
  private static final float MIN_STROKE_RIDGE_FRACTION = 0.8f;

  private static final float MIN_POINT_RIDGE_FRACTION = 0.6f;

  /** The minimum fraction of a detail's ridge energy in a plane type that is protected. */
  private static final float MIN_PLANE_FRACTION = 0.2f;

  private final DetailStatistics statistics;
  private final float thresholdScale;

  /** For luma and chroma, each patch's error weight: at least 1, or 0 without a detail. */
  private final float[][] weights;

  /** For luma and chroma, 1 at each patch that holds a point, and otherwise 0. */
  private final float[][] points;

  /** Takes the quantizer step of the picture. */
  DetailDetector(TileBuffer source, float step) {
    statistics = new DetailStatistics(source, step);
    float ratio = Math.max(1, step / FADE_STEP);
    thresholdScale = FastMath.exp2(8 * FastMath.log2(ratio));
    weights = new float[source.blockInfos.length][statistics.energies.length];
    points = new float[source.blockInfos.length][statistics.energies.length];
  }

  /** Returns whether any detail is protected at a quantizer step. */
  static boolean isActive(float step) {
    return step <= MAX_STEP;
  }

  /** Analyzes the tile that the source buffer holds. */
  void analyzeTile() {
    statistics.measureTile();
    for (int planeType = 0; planeType < weights.length; planeType++) {
      Arrays.fill(weights[planeType], 0);
      Arrays.fill(points[planeType], 0);
    }
    for (int row = 0; row < statistics.rowCount; row++) {
      for (int column = 0; column < statistics.columnCount; column++) {
        classifyPatch(column, row);
      }
    }
  }

  /** Returns the highest error weight in a block for luma (0) or chroma (1), or 0 for no detail. */
  float getMaxWeight(PartitionNode node, int planeType) {
    return planeType < weights.length ? statistics.findMaxInBlock(weights[planeType], node) : 0;
  }

  boolean containsPoint(PartitionNode node) {
    return statistics.findMaxInBlock(points[node.getFirstPlane()], node) > 0;
  }

  private void classifyPatch(int column, int row) {
    int patch = row * statistics.stride + column;
    float energy = statistics.energies[patch];
    if (energy < 0.5f * MIN_STROKE_ENERGY * thresholdScale || energy > 2 * MAX_POINT_ENERGY) {
      return;
    }
    // The tests run from the cheapest up, since nearly every patch of a photograph fails one.
    statistics.selectNeighborhood(column, row);
    int neighborCount = statistics.countNeighbors();
    boolean strokeCandidate =
        energy < 2 * SAFE_STROKE_ENERGY
            && statistics.countNeighborsBelow(energy / STROKE_BACKGROUND_RATIO)
                >= MIN_STROKE_BACKGROUND_FRACTION * neighborCount;
    if ((!strokeCandidate && !isIsolated(energy, energy))
        || statistics.countNeighborsBelow(energy / MIN_UNMASKED_FRACTION) < neighborCount
        || statistics.computeMeanRange() > MAX_MEAN_RANGE * FastMath.sqrt(energy) + 1) {
      return;
    }
    Ridge luma = statistics.measureRidge(0, column, row);
    Ridge chroma = statistics.measureRidge(1, column, row);
    float ridgeEnergy = luma.energy() + chroma.energy();
    if (isIsolated(energy, luma.peak()) && ridgeEnergy >= MIN_POINT_RIDGE_FRACTION * energy) {
      float minEnergy = MIN_PLANE_FRACTION * ridgeEnergy;
      markPoint(0, patch, luma.energy(), Math.max(minEnergy, MIN_POINT_ENERGY * thresholdScale));
      markPoint(1, patch, chroma.energy(), Math.max(minEnergy, MIN_CHROMA_ENERGY * thresholdScale));
    } else if (strokeCandidate
        && ridgeEnergy >= MIN_STROKE_RIDGE_FRACTION * energy
        && luma.energy() >= MIN_STROKE_ENERGY * thresholdScale
        && luma.energy() < SAFE_STROKE_ENERGY) {
      weights[0][patch] = Math.min(SAFE_STROKE_ENERGY / luma.energy(), MAX_STROKE_WEIGHT);
    }
  }

  /** Returns whether the selected neighborhood is background but for one point. */
  private boolean isIsolated(float energy, float peak) {
    float threshold =
        Math.max(energy / POINT_BACKGROUND_RATIO, Math.min(PEAK_SCALE * peak, MAX_NOISE_ENERGY));
    return statistics.countNeighbors() - statistics.countNeighborsBelow(threshold)
        <= MAX_POINT_PATCHES;
  }

  private void markPoint(int planeType, int patch, float energy, float minEnergy) {
    if (energy >= minEnergy && energy < MAX_POINT_ENERGY) {
      points[planeType][patch] = 1;
      float scale = planeType == 0 ? 1 : CHROMA_POINT_SCALE;
      weights[planeType][patch] =
          scale * Math.max(1, Math.min(SAFE_POINT_ENERGY / energy, MAX_POINT_WEIGHT));
    }
  }
}
