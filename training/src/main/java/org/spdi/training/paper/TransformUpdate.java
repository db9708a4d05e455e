package org.spdi.training.paper;

import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.factory.DecompositionFactory_DDRM;
import org.ejml.interfaces.decomposition.CholeskyDecomposition_F64;
import org.ejml.interfaces.decomposition.LUDecomposition_F64;
import org.ejml.simple.SimpleMatrix;
import org.ejml.simple.SimpleSVD;

/**
 * The transform update of Ravishankar and Bresler's problem (P2): the square W that minimizes ‖WY −
 * X‖² − λ log |det W| + μ ‖W‖² for signals Y and their sparse codes X, one per column.
 *
 * <p>It needs only the moments Y Yᵀ and Y Xᵀ. With μ = λ / 2 the rows of W become orthonormal as λ
 * grows, and {@link #solveOrthonormal} is that limit.
 */
public final class TransformUpdate {
  private static final double SUFFICIENT_DECREASE = 1e-4;
  private static final int MAX_HALVINGS = 40;

  private final double lambda;
  // Y Yᵀ + μ I, and the inverse of its Cholesky factor L.
  private final SimpleMatrix gram;
  private final SimpleMatrix whitener;

  /** Prepares updates for the moment Y Yᵀ. {@code lambda} and {@code mu} must be positive. */
  public TransformUpdate(DMatrixRMaj yyt, double lambda, double mu) {
    this.lambda = lambda;
    gram = SimpleMatrix.wrap(yyt).plus(mu, SimpleMatrix.identity(yyt.numRows));
    CholeskyDecomposition_F64<DMatrixRMaj> cholesky =
        DecompositionFactory_DDRM.chol(yyt.numRows, true);
    if (!(lambda > 0 && mu > 0) || !cholesky.decompose(gram.getDDRM().copy())) {
      throw new IllegalArgumentException(
          "lambda and mu must be > 0 and make Y Y' + mu I positive definite, got lambda "
              + lambda
              + " and mu "
              + mu);
    }
    whitener = SimpleMatrix.wrap(cholesky.getT(null)).invert();
  }

  /** Returns the minimizer ½ R (Σ + (Σ² + 2λ I)^½) Qᵀ L⁻¹, where L⁻¹ Y Xᵀ = Q Σ Rᵀ. */
  public DMatrixRMaj solveClosedForm(DMatrixRMaj yxt) {
    SimpleSVD<SimpleMatrix> svd = whitener.mult(SimpleMatrix.wrap(yxt)).svd();
    double[] gains = svd.getSingularValues();
    for (int i = 0; i < gains.length; i++) {
      gains[i] = (gains[i] + Math.sqrt(gains[i] * gains[i] + 2 * lambda)) / 2;
    }
    SimpleMatrix scaled = svd.getV().mult(SimpleMatrix.diag(gains));
    return scaled.mult(svd.getU().transpose()).mult(whitener).getDDRM();
  }

  /** Returns the orthonormal W that minimizes ‖WY − X‖²: R Qᵀ, where Y Xᵀ = Q Σ Rᵀ. */
  public static DMatrixRMaj solveOrthonormal(DMatrixRMaj yxt) {
    SimpleSVD<SimpleMatrix> svd = SimpleMatrix.wrap(yxt).svd();
    return svd.getV().mult(svd.getU().transpose()).getDDRM();
  }

  /**
   * Returns W after {@code stepCount} conjugate-gradient steps, which is the paper's update. {@code
   * initial} must be invertible. No step increases the cost.
   */
  public DMatrixRMaj runConjugateGradient(DMatrixRMaj initial, DMatrixRMaj yxt, int stepCount) {
    SimpleMatrix xyt = SimpleMatrix.wrap(yxt).transpose();
    SimpleMatrix w = new SimpleMatrix(initial);
    SimpleMatrix direction = w.createLike();
    SimpleMatrix previousGradient = w.createLike();
    double logDet = computeLogDeterminant(initial);
    for (int i = 0; i < stepCount; i++) {
      SimpleMatrix inverse = w.invert();
      SimpleMatrix quadraticGradient = w.mult(gram).minus(xyt).scale(2);
      SimpleMatrix gradient = quadraticGradient.plus(-lambda, inverse.transpose());
      // The Polak-Ribière rule, restarted whenever it does not give a descent direction.
      double beta =
          i == 0
              ? 0
              : computeInnerProduct(gradient, gradient.minus(previousGradient))
                  / computeSquaredNorm(previousGradient);
      direction = direction.scale(Math.max(0, beta)).minus(gradient);
      if (computeInnerProduct(gradient, direction) >= 0) {
        direction = gradient.negative();
      }
      previousGradient = gradient;

      // Backtracking line search from Newton's step. Along the direction, the cost is linear t +
      // quadratic t² − λ log |det|.
      double slope = computeInnerProduct(gradient, direction);
      double linear = computeInnerProduct(quadraticGradient, direction);
      double quadratic = computeInnerProduct(direction.mult(gram), direction);
      SimpleMatrix relative = inverse.mult(direction);
      double curvature = lambda * computeInnerProduct(relative, relative.transpose());
      double t = -slope / Math.max(2 * quadratic + curvature, quadratic);
      for (int halvings = 0; ; halvings++, t /= 2) {
        if (halvings == MAX_HALVINGS || !(t > 0)) {
          return w.getDDRM();
        }
        SimpleMatrix next = w.plus(t, direction);
        double nextLogDet = computeLogDeterminant(next.getDDRM());
        double change = t * (linear + t * quadratic) - lambda * (nextLogDet - logDet);
        if (change <= SUFFICIENT_DECREASE * t * slope) {
          w = next;
          logDet = nextLogDet;
          break;
        }
      }
    }
    return w.getDDRM();
  }

  /** Returns log |det W|, also where the determinant itself would underflow. */
  static double computeLogDeterminant(DMatrixRMaj w) {
    LUDecomposition_F64<DMatrixRMaj> lu = DecompositionFactory_DDRM.lu(w.numRows, w.numCols);
    lu.decompose(w.copy());
    DMatrixRMaj upper = lu.getUpper(null);
    double sum = 0;
    for (int i = 0; i < w.numRows; i++) {
      sum += StrictMath.log(Math.abs(upper.get(i, i)));
    }
    return sum;
  }

  private static double computeInnerProduct(SimpleMatrix a, SimpleMatrix b) {
    return a.elementMult(b).elementSum();
  }

  private static double computeSquaredNorm(SimpleMatrix a) {
    return computeInnerProduct(a, a);
  }
}
