package org.spdi.codec.internal.atoms.search;

import java.util.Arrays;

/**
 * A shape as a list of taps, each of which stands for a point and its mirror image. The strongest
 * taps come first and form the probe, which holds most of the energy in a third of the points.
 */
final class CorrelationKernel {
  /** The factor on the mirrored point's weight: 1 for an even shape, -1 for an odd one. */
  final float symmetrySign;

  final short[] dx;
  final short[] dy;
  final float[] weights;
  final int probeTapCount;
  final int radiusX;
  final int radiusY;

  /** The probe's fraction of the energy. */
  final float probeEnergyFraction;

  private final float energy;

  /** The summed-area table of squared weights over the bounding box. */
  private final float[] integralEnergy;

  CorrelationKernel(SymmetricPatch patch, float energyFraction) {
    symmetrySign = patch.isOdd() ? -1 : 1;
    int radius = patch.getRadius();
    // The center is its own mirror image, so it is always tap 0, with half of its weight.
    int[] points = new int[2 * radius * (radius + 1)];
    float[] magnitudes = new float[points.length];
    int count = 0;
    int maxX = 0;
    int maxY = 0;
    for (int y = 0; y <= radius; y++) {
      for (int x = y == 0 ? 1 : -radius; x <= radius; x++) {
        if (patch.getValue(x, y) != 0) {
          magnitudes[count] = Math.abs(patch.getValue(x, y));
          points[count++] = x << 16 | y;
          maxX = Math.max(maxX, Math.abs(x));
          maxY = y;
        }
      }
    }
    radiusX = maxX;
    radiusY = maxY;
    integralEnergy = computeIntegralEnergy(patch, maxX, maxY);
    energy = integralEnergy[integralEnergy.length - 1];
    float minMagnitude =
        findProbeThreshold(Arrays.copyOf(magnitudes, count), (1 - energyFraction) * energy);
    // The loops are unrolled by 2, so the probe and the remainder are each padded with a zero tap.
    dx = new short[(count + 3) & ~1];
    dy = new short[dx.length];
    weights = new float[dx.length];
    weights[0] = patch.getValue(0, 0) / 2;
    int front = 1;
    int back = dx.length;
    float probeEnergy = 4 * weights[0] * weights[0];
    for (int i = 0; i < count; i++) {
      int tap = magnitudes[i] >= minMagnitude ? front++ : --back;
      dx[tap] = (short) (points[i] >> 16);
      dy[tap] = (short) points[i];
      weights[tap] = patch.getValue(dx[tap], dy[tap]);
      probeEnergy += magnitudes[i] >= minMagnitude ? 2 * weights[tap] * weights[tap] : 0;
    }
    probeTapCount = (front + 1) & ~1;
    probeEnergyFraction = (probeEnergy + 1e-9f) / (energy + 1e-9f);
  }

  private static float findProbeThreshold(float[] magnitudes, float discardableEnergy) {
    Arrays.sort(magnitudes);
    float remainingEnergy = discardableEnergy;
    for (float magnitude : magnitudes) {
      remainingEnergy -= 2 * magnitude * magnitude;
      if (remainingEnergy < 0) {
        return magnitude;
      }
    }
    return Float.MAX_VALUE;
  }

  private static float[] computeIntegralEnergy(SymmetricPatch patch, int radiusX, int radiusY) {
    int stride = 2 * radiusX + 2;
    float[] integral = new float[stride * (2 * radiusY + 2)];
    for (int y = 1; y <= 2 * radiusY + 1; y++) {
      float row = 0;
      for (int x = 1; x < stride; x++) {
        float value = patch.getValue(x - 1 - radiusX, y - 1 - radiusY);
        row += value * value;
        integral[y * stride + x] = integral[(y - 1) * stride + x] + row;
      }
    }
    return integral;
  }

  /** Returns whether the whole shape, centered on a point, lies on a grid. */
  boolean isInside(int x, int y, int width, int height) {
    return x >= radiusX && y >= radiusY && x + radiusX < width && y + radiusY < height;
  }

  /** Returns the energy of the part that lies on a grid, and never 0. */
  float computeClippedEnergy(int x, int y, int width, int height) {
    if (isInside(x, y, width, height)) {
      return energy + 1e-4f;
    }
    int stride = 2 * radiusX + 2;
    int left = Math.max(0, radiusX - x);
    int right = radiusX + 1 + Math.min(radiusX, width - 1 - x);
    int top = stride * Math.max(0, radiusY - y);
    int bottom = stride * (radiusY + 1 + Math.min(radiusY, height - 1 - y));
    return integralEnergy[bottom + right]
        - integralEnergy[bottom + left]
        - integralEnergy[top + right]
        + integralEnergy[top + left]
        + 1e-4f;
  }

  /** Returns each tap's index offset from the center, in a plane of the given {@code stride}. */
  int[] computeOffsets(int stride) {
    int[] offsets = new int[dx.length];
    for (int i = 0; i < offsets.length; i++) {
      offsets[i] = dy[i] * stride + dx[i];
    }
    return offsets;
  }
}
