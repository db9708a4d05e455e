package org.spdi.training.atoms;

import java.util.Arrays;
import org.spdi.codec.internal.atoms.model.AtomShape;

/**
 * The paper's energy, equation (6), for one patch: squared error, a penalty on large coefficients,
 * and a penalty on atoms that are wider than they are long. A point lists, for each atom, its
 * coefficient, x, y and angle, and its two scales, as logits between their bounds.
 */
final class PatchEnergy {
  static final int PARAMETER_COUNT = 6;

  /** A narrower atom would fall between the pixels. */
  private static final double MIN_SCALE = AtomShape.MIN_SCALE;

  private static final double PENALTY_PER_VARIANCE = 0.14;
  private static final double SLOPE = 5;
  private static final double NORM = Math.sqrt(2 / (3 * Math.PI));

  /** The Gaussian is truncated where it is below exp(-CUTOFF). */
  private static final double CUTOFF = 14;

  private final double[] patch;
  private final int side;
  private final double penalty;
  private final double[] residual;

  PatchEnergy(double[] patch, int side) {
    this.patch = patch;
    this.side = side;
    penalty = PENALTY_PER_VARIANCE * WhitenedPatches.computeVariance(patch);
    residual = new double[patch.length];
  }

  /** Returns a scale, which is below the patch's side: longer atoms all look alike in it. */
  double toScale(double logit) {
    return MIN_SCALE + (side - MIN_SCALE) / (1 + StrictMath.exp(-logit));
  }

  static double toLogit(double scale, int side) {
    return StrictMath.log((scale - MIN_SCALE) / (side - scale));
  }

  private double computeScaleDerivative(double scale) {
    return (scale - MIN_SCALE) * (side - scale) / (side - MIN_SCALE);
  }

  double computeEnergy(double[] point) {
    System.arraycopy(patch, 0, residual, 0, patch.length);
    double penalties = 0;
    for (int offset = 0; offset < point.length; offset += PARAMETER_COUNT) {
      AtomScanner atom = new AtomScanner(point, offset);
      atom.subtractFromResidual();
      penalties += StrictMath.log(1 + point[offset] * point[offset]);
      penalties += StrictMath.atan(SLOPE * (atom.scaleAcross - atom.scaleAlong));
    }
    return WhitenedPatches.computeVariance(residual) * patch.length + penalty * penalties;
  }

  /** Returns the fraction of the patch's energy that the atoms leave unexplained. */
  double computeResidualFraction(double[] point) {
    computeEnergy(point);
    return WhitenedPatches.computeVariance(residual)
        / (WhitenedPatches.computeVariance(patch) + 1e-30);
  }

  double[] computeGradient(double[] point) {
    computeEnergy(point);
    double[] gradient = new double[point.length];
    for (int offset = 0; offset < point.length; offset += PARAMETER_COUNT) {
      new AtomScanner(point, offset).storeGradient(gradient, offset);
    }
    return gradient;
  }

  /** Divides a gradient by about the energy's curvature in each parameter. */
  double[] preconditionGradient(double[] point, double[] gradient) {
    double[] scaled = Arrays.copyOf(gradient, gradient.length);
    for (int offset = 0; offset < point.length; offset += PARAMETER_COUNT) {
      double strength = 0.2 + point[offset] * point[offset];
      double scaleAcross = toScale(point[offset + 4]);
      double scaleAlong = Math.min(8, toScale(point[offset + 5]));
      scaled[offset + 1] /= strength * (0.2 + 2.5 / (scaleAcross * scaleAcross));
      scaled[offset + 2] /= strength * (0.2 + 2.5 / (scaleAcross * scaleAcross));
      scaled[offset + 3] /=
          strength * (0.2 + scaleAlong * scaleAlong / (scaleAcross * scaleAcross));
      scaled[offset + 4] /= strength;
      scaled[offset + 5] /= strength * 0.4;
    }
    return scaled;
  }

  /** Scans one atom row by row. Along a row, the Gaussian takes two multiplications per pixel. */
  private final class AtomScanner {
    final double coefficient;
    final double x;
    final double y;
    final double cos;
    final double sin;
    final double scaleAcross;
    final double scaleAlong;
    final double norm;
    final double du;
    final double dv;
    final double curvature;
    final double decay;
    int first;
    int last;
    double u;
    double v;
    double gaussian;
    double ratio;

    AtomScanner(double[] point, int offset) {
      coefficient = point[offset];
      x = point[offset + 1];
      y = point[offset + 2];
      cos = StrictMath.cos(point[offset + 3]);
      sin = StrictMath.sin(point[offset + 3]);
      scaleAcross = toScale(point[offset + 4]);
      scaleAlong = toScale(point[offset + 5]);
      norm = NORM / Math.sqrt(scaleAcross * scaleAlong);
      du = cos / scaleAcross;
      dv = -sin / scaleAlong;
      curvature = du * du + dv * dv;
      decay = StrictMath.exp(-2 * curvature);
    }

    /**
     * Moves to the first pixel of {@code row} within the cutoff, and returns whether there is one.
     */
    boolean startRow(int row) {
      double u0 = (sin * (row - y) - cos * x) / scaleAcross;
      double v0 = (cos * (row - y) + sin * x) / scaleAlong;
      double middle = -(u0 * du + v0 * dv) / curvature;
      double spread = middle * middle + (CUTOFF - u0 * u0 - v0 * v0) / curvature;
      if (!(spread > 0)) {
        return false;
      }
      first = (int) Math.max(0, Math.ceil(middle - Math.sqrt(spread)));
      last = (int) Math.min(side - 1, Math.floor(middle + Math.sqrt(spread)));
      u = u0 + first * du;
      v = v0 + first * dv;
      gaussian = norm * StrictMath.exp(-u * u - v * v);
      ratio = StrictMath.exp(-2 * (u * du + v * dv) - curvature);
      return true;
    }

    void advanceColumn() {
      u += du;
      v += dv;
      gaussian *= ratio;
      ratio *= decay;
    }

    void subtractFromResidual() {
      for (int row = 0; row < side; row++) {
        if (startRow(row)) {
          for (int column = first; column <= last; column++, advanceColumn()) {
            residual[row * side + column] -= coefficient * (2 - 4 * u * u) * gaussian;
          }
        }
      }
    }

    void storeGradient(double[] gradient, int offset) {
      double byCoefficient = 0;
      double byU = 0;
      double byV = 0;
      double byAngle = 0;
      double stretchU = 0;
      double stretchV = 0;
      for (int row = 0; row < side; row++) {
        if (startRow(row)) {
          for (int column = first; column <= last; column++, advanceColumn()) {
            double weighted = residual[row * side + column] * gaussian;
            double shape = (2 - 4 * u * u) * weighted;
            double slopeU = (8 * u * u - 12) * u * weighted;
            double slopeV = -2 * v * shape;
            byCoefficient += shape;
            byU += slopeU;
            byV += slopeV;
            byAngle +=
                slopeU * v * scaleAlong / scaleAcross - slopeV * u * scaleAcross / scaleAlong;
            stretchU += slopeU * u;
            stretchV += slopeV * v;
          }
        }
      }
      double factor = -2 * coefficient;
      double excess = SLOPE * (scaleAcross - scaleAlong);
      double anisotropyGradient = penalty * SLOPE / (1 + excess * excess);
      gradient[offset] =
          -2 * byCoefficient + penalty * 2 * coefficient / (1 + coefficient * coefficient);
      gradient[offset + 1] = factor * (byV * sin / scaleAlong - byU * cos / scaleAcross);
      gradient[offset + 2] = factor * (-byU * sin / scaleAcross - byV * cos / scaleAlong);
      gradient[offset + 3] = factor * byAngle;
      gradient[offset + 4] =
          (anisotropyGradient - factor * (stretchU + byCoefficient / 2) / scaleAcross)
              * computeScaleDerivative(scaleAcross);
      gradient[offset + 5] =
          (-anisotropyGradient - factor * (stretchV + byCoefficient / 2) / scaleAlong)
              * computeScaleDerivative(scaleAlong);
    }
  }
}
