package org.spdi.codec.internal.transform.filter;

import static org.spdi.codec.internal.transform.model.FastMath.linearLog2;

import org.spdi.codec.internal.transform.block.BlockInfo;
import org.spdi.codec.internal.transform.block.TileBuffer;
import org.spdi.codec.internal.transform.block.TileState;
import org.spdi.codec.internal.transform.model.FilterModel;
import org.spdi.codec.internal.transform.model.VectorMath;
import org.spdi.codec.picture.Region;

/** The inputs of the restoration network, for each 4x4 unit of a strip in one plane. */
final class FilterFeatures {
  /** The distance outside a unit up to which features read pixels. */
  static final int RADIUS = 2;

  /** The x and y of each position in a unit where the curvature is sampled. */
  private static final int[] CURVATURE_POSITIONS = {1, 0, 3, 1, 0, 2, 2, 3, 2, 1, 1, 2};

  private static final int[] GRADIENT_POSITIONS = {0, 0, 3, 0, 0, 3, 3, 3};
  private static final int[] DIRECTIONS = {1, 0, 0, 1, 1, 1, -1, 1};

  // The indices of the inputs, as docs/format/transform-filters.md numbers them.
  private static final int CURVATURE = 0;
  private static final int AXIAL_BALANCE = 1;
  private static final int DIAGONAL_BALANCE = 2;
  private static final int AXIAL_EXCESS = 3;
  private static final int GRADIENT_ENERGY = 4;
  private static final int GRADIENT_COSINE = 5;
  private static final int GRADIENT_SINE = 6;
  private static final int COHERENCE = 7;
  private static final int OWN_ACTIVITY = 8;
  private static final int OTHER_ACTIVITY = 9;
  private static final int LOG_WIDTH = 10;
  private static final int LOG_HEIGHT = 11;
  private static final int DELTA_QP = 12;
  private static final int LOG_STEP = 13;
  private static final int LUMA_CURVATURE = 14;
  private static final int LUMA_GRADIENT_ENERGY = 15;
  private static final int LUMA_ACTIVITY = 16;
  private static final int LUMA_CORRELATION = 17;

  // The indices of the sums.
  private static final int HORIZONTAL = 0;
  private static final int VERTICAL = 1;
  private static final int DIAGONAL = 2;
  private static final int ANTIDIAGONAL = 3;
  private static final int XX = 4;
  private static final int YY = 5;
  private static final int XY = 6;
  private static final int SUM_COUNT = 7;

  final float[][] inputs;

  /** For chroma, the regression coefficient of its gradients on luma's. */
  final float[] cflAlphas;

  /** The horizontal and the vertical gradient at each position. */
  private final float[][] gradients;

  /** The curvature in each direction, and the gradients' products xx, yy and xy. */
  private final float[][] sums;

  FilterFeatures(int maxUnits) {
    inputs = new float[FilterModel.getInputCount(1)][maxUnits];
    cflAlphas = new float[maxUnits];
    gradients = new float[GRADIENT_POSITIONS.length][maxUnits];
    sums = new float[SUM_COUNT][maxUnits];
  }

  void computeFeatures(
      TileState tile, int plane, FilterWindow window, Region strip, int unitCount) {
    for (float[] sum : sums) {
      VectorMath.clearRange(sum, 0, unitCount);
    }
    for (int k = 0; k < CURVATURE_POSITIONS.length; k += 2) {
      int x = CURVATURE_POSITIONS[k];
      int y = CURVATURE_POSITIONS[k + 1];
      for (int d = 0; d < 4; d++) {
        int dx = DIRECTIONS[2 * d];
        int dy = DIRECTIONS[2 * d + 1];
        addCurvature(
            sums[d],
            window.getPixels(x - dx, y - dy),
            window.getPixels(x, y),
            window.getPixels(x + dx, y + dy),
            unitCount);
      }
    }
    for (int k = 0; k < GRADIENT_POSITIONS.length; k += 2) {
      int x = GRADIENT_POSITIONS[k];
      int y = GRADIENT_POSITIONS[k + 1];
      FilterKernels.subtractRows(
          gradients[k],
          window.getPixels(x + RADIUS, y),
          window.getPixels(x - RADIUS, y),
          unitCount);
      FilterKernels.subtractRows(
          gradients[k + 1],
          window.getPixels(x, y + RADIUS),
          window.getPixels(x, y - RADIUS),
          unitCount);
      FilterKernels.addProduct(sums[XX], gradients[k], gradients[k], unitCount);
      FilterKernels.addProduct(sums[YY], gradients[k + 1], gradients[k + 1], unitCount);
      FilterKernels.addProduct(sums[XY], gradients[k], gradients[k + 1], unitCount);
    }
    float step = tile.quantizer.baseStep;
    computeCurvatureFeatures(step, unitCount);
    computeGradientFeatures(step, unitCount);
    computeBlockFeatures(tile, plane, strip);
  }

  /** Computes a chroma plane's cross-component features. Those of {@code luma} must be current. */
  void computeLumaFeatures(FilterFeatures luma, float step, int unitCount) {
    VectorMath.clearRange(cflAlphas, 0, unitCount);
    for (int k = 0; k < gradients.length; k++) {
      FilterKernels.addProduct(cflAlphas, gradients[k], luma.gradients[k], unitCount);
    }
    float floor = step * step;
    float[] xx = luma.sums[XX];
    float[] yy = luma.sums[YY];
    float[] correlations = inputs[LUMA_CORRELATION];
    for (int i = 0; i < unitCount; i++) {
      float alpha = cflAlphas[i] / (xx[i] + yy[i] + floor);
      correlations[i] = 2 * alpha * cflAlphas[i] / (sums[XX][i] + sums[YY][i] + 0.01f * floor);
      cflAlphas[i] = alpha / (1 + 0.5f * Math.abs(alpha));
    }
    System.arraycopy(luma.inputs[CURVATURE], 0, inputs[LUMA_CURVATURE], 0, unitCount);
    System.arraycopy(luma.inputs[GRADIENT_ENERGY], 0, inputs[LUMA_GRADIENT_ENERGY], 0, unitCount);
    System.arraycopy(luma.inputs[OWN_ACTIVITY], 0, inputs[LUMA_ACTIVITY], 0, unitCount);
  }

  private void computeCurvatureFeatures(float step, int unitCount) {
    float floor = 0.2f * step;
    float inverseStep = 1 / step;
    float[] horizontal = sums[HORIZONTAL];
    float[] vertical = sums[VERTICAL];
    float[] diagonal = sums[DIAGONAL];
    float[] antidiagonal = sums[ANTIDIAGONAL];
    for (int i = 0; i < unitCount; i++) {
      float axial = horizontal[i] + vertical[i];
      float oblique = diagonal[i] + antidiagonal[i];
      float total = axial + oblique + floor;
      float scale = 4 / total;
      inputs[CURVATURE][i] = 0.5f * linearLog2(total * inverseStep) - 1.5f;
      inputs[AXIAL_BALANCE][i] = (horizontal[i] - vertical[i]) * scale;
      inputs[DIAGONAL_BALANCE][i] = (diagonal[i] - antidiagonal[i]) * scale;
      inputs[AXIAL_EXCESS][i] = (1.5f * axial - oblique) * scale;
    }
  }

  private void computeGradientFeatures(float step, int unitCount) {
    float inverseStepSquared = 1 / (step * step);
    float floor = 0.05f * step * step;
    float[] xx = sums[XX];
    float[] yy = sums[YY];
    float[] xy = sums[XY];
    for (int i = 0; i < unitCount; i++) {
      float energy = xx[i] + yy[i] + floor;
      float scale = 1.5f / energy;
      float cosine = (xx[i] - yy[i]) * scale;
      float sine = 2 * xy[i] * scale;
      inputs[GRADIENT_ENERGY][i] = 0.25f * linearLog2(energy * inverseStepSquared) - 0.5f;
      inputs[GRADIENT_COSINE][i] = cosine;
      inputs[GRADIENT_SINE][i] = sine;
      inputs[COHERENCE][i] = cosine * cosine + sine * sine - 1;
    }
  }

  private void computeBlockFeatures(TileState tile, int plane, Region strip) {
    TileBuffer buffer = tile.buffer;
    long[] infos = buffer.getBlockInfos(plane);
    float logStep = 0.5f * linearLog2(tile.quantizer.baseStep) - 2;
    int activityIndex = plane / 2;
    int i = 0;
    for (int y = strip.y(); y < strip.bottom(); y += BlockInfo.UNIT_SIDE) {
      int offset = buffer.getInfoIndex(strip.x(), y);
      for (int end = offset + (strip.width() >> BlockInfo.UNIT_LOG); offset < end; offset++, i++) {
        long info = infos[offset];
        inputs[OWN_ACTIVITY][i] = (BlockInfo.getLogActivity(info, activityIndex) - 32) * (1f / 32);
        inputs[OTHER_ACTIVITY][i] =
            (BlockInfo.getLogActivity(info, 1 - activityIndex) - 32) * (1f / 32);
        inputs[LOG_WIDTH][i] = (BlockInfo.getLogWidth(info) - 4) * 0.5f;
        inputs[LOG_HEIGHT][i] = (BlockInfo.getLogHeight(info) - 4) * 0.5f;
        inputs[DELTA_QP][i] = BlockInfo.getDeltaQp(info) * 0.25f;
        inputs[LOG_STEP][i] = logStep;
      }
    }
  }

  private static void addCurvature(float[] sum, float[] a, float[] center, float[] b, int count) {
    for (int i = 0; i < count; i++) {
      sum[i] = sum[i] + Math.abs(a[i] + b[i] - 2 * center[i]);
    }
  }
}
