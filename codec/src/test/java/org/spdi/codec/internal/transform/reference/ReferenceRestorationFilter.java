package org.spdi.codec.internal.transform.reference;

import static org.spdi.codec.internal.transform.reference.ReferenceMath.clip;
import static org.spdi.codec.internal.transform.reference.ReferenceMath.rlog;
import static org.spdi.codec.internal.transform.reference.ReferenceMath.sum;
import static org.spdi.codec.internal.transform.reference.ReferenceMath.tabulate;
import static org.spdi.codec.internal.transform.reference.ReferenceMath.toInt;

import java.util.List;

/**
 * The restoration filter of transform-filters.md, on the 4x4 unit at ({@code left}, {@code top}).
 */
record ReferenceRestorationFilter(
    ReferenceBuffer before, ReferenceHeader header, int left, int top) {
  private static final int[][] CURVATURE_POSITIONS = {
    {1, 0}, {3, 1}, {0, 2}, {2, 3}, {2, 1}, {1, 2}
  };

  /** Writes the unit's pixels of one plane. Luma must be written first. */
  void filterUnit(
      int plane, ReferenceModel.PlaneTables tables, int[] corrections, float[][][] after) {
    float baseStep = header.baseStep;
    float[] inputs = computeInputs(plane);
    float alpha = 0;
    if (plane > 0) {
      float[] luma = computeInputs(0);
      float[] own = computeGradients(plane);
      float[] lumas = computeGradients(0);
      float cross = sum(8, i -> own[i] * lumas[i]);
      float fit =
          cross
              / (sumGradientProducts(0, 0, 0) + sumGradientProducts(0, 1, 1) + baseStep * baseStep);
      alpha = fit / (1 + 0.5f * Math.abs(fit));
      inputs[14] = luma[0];
      inputs[15] = luma[4];
      inputs[16] = luma[8];
      inputs[17] =
          2
              * fit
              * cross
              / (sumGradientProducts(plane, 0, 0)
                  + sumGradientProducts(plane, 1, 1)
                  + 0.01f * (baseStep * baseStep));
    }
    ReferenceModel.ReferenceNetwork network = tables.restorationNetwork();
    float[] units = network.computeHiddenLayer(inputs);
    float s = header.strengths[toInt(plane > 0)] / 32;
    float[] weights =
        tabulate(corrections.length, k -> s * (network.getOutputBias()[k] + corrections[k] / 8f));
    for (int k = 0; k < weights.length; k++) {
      for (int j = 0; j < units.length; j++) {
        weights[k] += (0.5f * s * network.output()[j][k]) * (units[j] + Math.abs(units[j]));
      }
      if (k >= tables.taps().size()) {
        weights[k] *= alpha;
      }
    }
    for (int y = 0; y < 4; y++) {
      for (int x = 0; x < 4; x++) {
        after[plane][top + y][left + x] =
            filterPixel(plane, x, y, tables.taps(), weights, after[0][top + y][left + x]);
      }
    }
  }

  private float filterPixel(
      int plane,
      int x,
      int y,
      List<ReferenceModel.ReferenceTap> taps,
      float[] weights,
      float lumaAfter) {
    float c = getPixel(plane, x, y);
    float pixel = c;
    for (int k = 0; k < taps.size(); k++) {
      ReferenceModel.ReferenceTap tap = taps.get(k);
      float bound = tap.clip() * header.baseStep / 16;
      pixel += weights[k] * clip(getPixel(plane, x - tap.dx(), y - tap.dy()) - c, bound);
      pixel += weights[k] * clip(getPixel(plane, x + tap.dx(), y + tap.dy()) - c, bound);
    }
    if (plane > 0) {
      pixel += weights[taps.size()] * (lumaAfter - getPixel(0, x, y));
      for (int r = 1; r <= 2; r++) {
        float neighborSum =
            (getPixel(0, x - r, y) + getPixel(0, x + r, y))
                + (getPixel(0, x, y - r) + getPixel(0, x, y + r));
        pixel += weights[taps.size() + r] * (neighborSum - 4 * getPixel(0, x, y));
      }
    }
    return pixel;
  }

  private float[] computeInputs(int plane) {
    float baseStep = header.baseStep;
    float[] curvature = {
      computeCurvature(plane, 1, 0),
      computeCurvature(plane, 0, 1),
      computeCurvature(plane, 1, 1),
      computeCurvature(plane, -1, 1)
    };
    float xx = sumGradientProducts(plane, 0, 0);
    float yy = sumGradientProducts(plane, 1, 1);
    float axial = curvature[0] + curvature[1];
    float oblique = curvature[2] + curvature[3];
    float total = axial + oblique + 0.2f * baseStep;
    float energy = xx + yy + 0.05f * baseStep * baseStep;
    ReferenceBuffer.ReferenceBlockInfo info = before.getBlockInfo(plane, left, top);
    float[] inputs = new float[18];
    inputs[0] = 0.5f * rlog(total * (1 / baseStep)) - 1.5f;
    inputs[1] = (curvature[0] - curvature[1]) * (4 / total);
    inputs[2] = (curvature[2] - curvature[3]) * (4 / total);
    inputs[3] = (1.5f * axial - oblique) * (4 / total);
    inputs[4] = 0.25f * rlog(energy * (1 / (baseStep * baseStep))) - 0.5f;
    inputs[5] = (xx - yy) * (1.5f / energy);
    inputs[6] = 2 * sumGradientProducts(plane, 0, 1) * (1.5f / energy);
    inputs[7] = inputs[5] * inputs[5] + inputs[6] * inputs[6] - 1;
    inputs[8] = (info.getLogActivity(toInt(plane == 2)) - 32) * (1f / 32);
    inputs[9] = (info.getLogActivity(toInt(plane != 2)) - 32) * (1f / 32);
    inputs[10] = (info.logWidth() - 4) * 0.5f;
    inputs[11] = (info.logHeight() - 4) * 0.5f;
    inputs[12] = info.deltaQp() * 0.25f;
    inputs[13] = 0.5f * rlog(baseStep) - 2;
    return inputs;
  }

  private float computeCurvature(int plane, int dx, int dy) {
    float sum = 0;
    for (int[] position : CURVATURE_POSITIONS) {
      int x = position[0];
      int y = position[1];
      sum +=
          Math.abs(
              getPixel(plane, x - dx, y - dy)
                  + getPixel(plane, x + dx, y + dy)
                  - 2 * getPixel(plane, x, y));
    }
    return sum;
  }

  /** Returns gx and gy at each of the four positions. */
  private float[] computeGradients(int plane) {
    float[] g = new float[8];
    for (int position = 0; position < 4; position++) {
      int x = position % 2 * 3;
      int y = position / 2 * 3;
      g[2 * position] = getPixel(plane, x + 2, y) - getPixel(plane, x - 2, y);
      g[2 * position + 1] = getPixel(plane, x, y + 2) - getPixel(plane, x, y - 2);
    }
    return g;
  }

  /** Returns xx, xy or yy, where axis 0 is x. */
  private float sumGradientProducts(int plane, int firstAxis, int secondAxis) {
    float[] g = computeGradients(plane);
    return sum(4, position -> g[2 * position + firstAxis] * g[2 * position + secondAxis]);
  }

  private float getPixel(int plane, int x, int y) {
    return before.getClampedPixel(plane, left + x, top + y);
  }
}
