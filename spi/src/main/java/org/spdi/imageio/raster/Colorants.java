package org.spdi.imageio.raster;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.spdi.codec.Metadata.Gamma;

/** Computes the colorants of an ICC profile from chromaticities. Matrices are column-major. */
final class Colorants {
  /** X, Y and Z of the white of the ICC profile connection space. */
  static final double[] D50 = {0.9642, 1, 0.8249};

  private static final double[] BRADFORD = {
    0.8951, -0.7502, 0.0389, 0.2664, 1.7135, -0.0685, -0.1614, 0.0367, 1.0296
  };
  private static final double MAX_COLORANT = 8;

  private Colorants() {}

  /**
   * Returns X, Y and Z of red, green and blue, adapted to D50, or null for degenerate primaries.
   *
   * @param chromaticities x and y of white, red, green and blue, times {@link Gamma#SCALE}
   */
  static double @Nullable [] computeColorants(List<Integer> chromaticities) {
    double[] white = new double[3];
    double[] primaries = new double[9];
    for (int color = 0; color < 4; color++) {
      double x = chromaticities.get(2 * color);
      double y = chromaticities.get(2 * color + 1);
      double[] xyz = {x, y, Gamma.SCALE - x - y};
      System.arraycopy(xyz, 0, color == 0 ? white : primaries, Math.max(0, 3 * color - 3), 3);
    }
    // The primaries are scaled to sum to white, and then adapted in Bradford's cone space.
    double[] scales = solveSystem(primaries, white);
    double[] sourceCones = multiplyVector(BRADFORD, white, 0);
    double[] targetCones = multiplyVector(BRADFORD, D50, 0);
    double[] colorants = new double[9];
    for (int c = 0; c < 3; c++) {
      double[] cones = multiplyVector(BRADFORD, primaries, 3 * c);
      for (int i = 0; i < 3; i++) {
        cones[i] *= scales[c] * targetCones[i] / sourceCones[i];
      }
      System.arraycopy(solveSystem(BRADFORD, cones), 0, colorants, 3 * c, 3);
    }
    for (double value : colorants) {
      if (!(Math.abs(value) < MAX_COLORANT)) {
        return null;
      }
    }
    return colorants;
  }

  private static double[] multiplyVector(double[] matrix, double[] vector, int offset) {
    double[] product = new double[3];
    for (int i = 0; i < 9; i++) {
      product[i % 3] += matrix[i] * vector[offset + i / 3];
    }
    return product;
  }

  // Cramer's rule. A singular matrix gives values that are not finite.
  private static double[] solveSystem(double[] matrix, double[] vector) {
    double[] solution = new double[3];
    for (int column = 0; column < 3; column++) {
      double[] replaced = matrix.clone();
      System.arraycopy(vector, 0, replaced, 3 * column, 3);
      solution[column] = computeDeterminant(replaced) / computeDeterminant(matrix);
    }
    return solution;
  }

  private static double computeDeterminant(double[] m) {
    return m[0] * (m[4] * m[8] - m[5] * m[7])
        - m[1] * (m[3] * m[8] - m[5] * m[6])
        + m[2] * (m[3] * m[7] - m[4] * m[6]);
  }
}
