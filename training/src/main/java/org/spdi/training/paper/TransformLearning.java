package org.spdi.training.paper;

import static org.spdi.training.paper.PatchSet.PATCH_AREA;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.NormOps_DDRM;
import org.ejml.simple.SimpleMatrix;
import org.spdi.metrics.Psnr;

/**
 * Solves problem (P2) as the paper does, with μ = λ: it alternates between keeping the s largest
 * coefficients of each patch and updating the transform.
 */
public record TransformLearning(
    PatchSet patches, int sparsity, double lambda, UpdateMethod updateMethod) {
  private static final int GRADIENT_STEP_COUNT = 30;

  /** How the transform is updated. */
  public enum UpdateMethod {
    CLOSED_FORM,
    CONJUGATE_GRADIENT
  }

  /**
   * The quality of a transform.
   *
   * @param objective the objective function of (P2)
   * @param normalizedError the normalized sparsification error, ‖WY − X‖² / ‖WY‖²
   * @param recoveryPsnr the PSNR of the recovered patches W⁻¹X, in dB
   */
  public record TransformMetrics(
      double objective, double normalizedError, double recoveryPsnr, double conditionNumber) {}

  /** The learned transform, and the metrics before learning and after each alternation. */
  public record LearningResult(DMatrixRMaj transform, List<TransformMetrics> history) {
    /** Returns the metrics of the learned transform. */
    public TransformMetrics getFinalMetrics() {
      return history.get(history.size() - 1);
    }
  }

  /** The moments of the sparse codes X, which determine every metric. */
  private record CodeMoments(SimpleMatrix yxt, SimpleMatrix xxt, double sparsificationError) {}

  /** Runs {@code alternationCount} alternations from the transform {@code initial}. */
  public LearningResult learnTransform(DMatrixRMaj initial, int alternationCount) {
    TransformUpdate updater = new TransformUpdate(patches.getGramMatrix(), lambda, lambda);
    List<TransformMetrics> history = new ArrayList<>();
    DMatrixRMaj w = initial;
    for (int i = 0; ; i++) {
      CodeMoments codes = computeSparseCodes(w);
      history.add(computeMetrics(SimpleMatrix.wrap(w), codes));
      if (i == alternationCount) {
        return new LearningResult(w, history);
      }
      DMatrixRMaj yxt = codes.yxt().getDDRM();
      w =
          updateMethod == UpdateMethod.CLOSED_FORM
              ? updater.solveClosedForm(yxt)
              : updater.runConjugateGradient(w, yxt, GRADIENT_STEP_COUNT);
    }
  }

  private CodeMoments computeSparseCodes(DMatrixRMaj w) {
    double[][] columns = SimpleMatrix.wrap(w).transpose().toArray2();
    double[][] xyt = new double[PATCH_AREA][PATCH_AREA];
    double[][] xxt = new double[PATCH_AREA][PATCH_AREA];
    double[] coefficients = new double[PATCH_AREA];
    int[] support = new int[sparsity];
    double sparsificationError = 0;
    for (double[] signal : patches.getSignals()) {
      Arrays.fill(coefficients, 0);
      for (int j = 0; j < PATCH_AREA; j++) {
        addScaled(coefficients, signal[j], columns[j]);
      }
      selectLargest(coefficients, support);
      for (int k : support) {
        addScaled(xyt[k], coefficients[k], signal);
        for (int other : support) {
          xxt[k][other] += coefficients[k] * coefficients[other];
        }
      }
      for (int k : support) {
        coefficients[k] = 0;
      }
      for (double dropped : coefficients) {
        sparsificationError += dropped * dropped;
      }
    }
    return new CodeMoments(
        new SimpleMatrix(xyt).transpose(), new SimpleMatrix(xxt), sparsificationError);
  }

  private static void addScaled(double[] sum, double scale, double[] term) {
    for (int i = 0; i < PATCH_AREA; i++) {
      sum[i] += scale * term[i];
    }
  }

  /** Fills {@code support} with the indices of the largest magnitudes, by insertion sort. */
  private static void selectLargest(double[] coefficients, int[] support) {
    for (int i = 0; i < PATCH_AREA; i++) {
      double magnitude = Math.abs(coefficients[i]);
      int index = Math.min(i, support.length);
      for (; index > 0 && Math.abs(coefficients[support[index - 1]]) < magnitude; index--) {
        if (index < support.length) {
          support[index] = support[index - 1];
        }
      }
      if (index < support.length) {
        support[index] = i;
      }
    }
  }

  private TransformMetrics computeMetrics(SimpleMatrix w, CodeMoments codes) {
    double penalty =
        w.elementMult(w).elementSum() - TransformUpdate.computeLogDeterminant(w.getDDRM());
    SimpleMatrix inverse = w.invert();
    // ‖Y − W⁻¹X‖², expanded into moments.
    double residual =
        SimpleMatrix.wrap(patches.getGramMatrix()).trace()
            + inverse.elementMult(inverse.mult(codes.xxt()).plus(-2, codes.yxt())).elementSum();
    double meanSquaredError = Math.max(0, residual) / PATCH_AREA / patches.getSignals().length;
    return new TransformMetrics(
        codes.sparsificationError() + lambda * penalty,
        codes.sparsificationError() / (codes.sparsificationError() + codes.xxt().trace()),
        Psnr.toDecibels(meanSquaredError, 255),
        NormOps_DDRM.conditionP2(w.getDDRM()));
  }
}
