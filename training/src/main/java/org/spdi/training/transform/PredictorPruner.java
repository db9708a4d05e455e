package org.spdi.training.transform;

import org.ejml.simple.SimpleMatrix;

/**
 * Removes the least useful reference samples from an intra predictor, since each costs decoding
 * time.
 */
final class PredictorPruner {
  /** The bits per block that a reference sample must save to be kept. */
  private static final double MIN_BITS_SAVED = 0.012;

  /** Quantization hides errors below about this fraction of the residuals' mean variance. */
  private static final double NOISE_FLOOR = 0.3;

  /** The decoder accumulates this many predictor rows at once, so samples are removed in groups. */
  private static final int ROW_GROUP_SIZE = 4;

  private PredictorPruner() {}

  /**
   * Returns the least-squares predictor over fewer samples, by backward elimination.
   *
   * @param referenceMoments the reference samples' moments, from which {@code predictor} was solved
   * @param residualMoments the moments of the prediction residuals
   */
  static SimpleMatrix prunePredictor(
      SimpleMatrix predictor, SimpleMatrix referenceMoments, SimpleMatrix residualMoments) {
    int sampleCount = predictor.getNumRows();
    int outputCount = predictor.getNumCols();
    SimpleMatrix inverse =
        MatrixMath.solveRegularized(referenceMoments, SimpleMatrix.identity(sampleCount));
    SimpleMatrix noise =
        residualMoments.plus(
            NOISE_FLOOR * residualMoments.trace() / outputCount,
            SimpleMatrix.identity(outputCount));
    SimpleMatrix saliency =
        predictor.mult(MatrixMath.solveRegularized(noise, predictor.transpose()));
    SimpleMatrix accepted = predictor;
    SimpleMatrix candidate = predictor;
    boolean[] dropped = new boolean[sampleCount];
    double lostBits = 0;
    for (int remaining = sampleCount - 1; remaining >= ROW_GROUP_SIZE; remaining--) {
      int weakest = -1;
      for (int j = 0; j < sampleCount; j++) {
        if (!dropped[j]
            && (weakest < 0
                || estimateBitsSaved(saliency, inverse, j)
                    < estimateBitsSaved(saliency, inverse, weakest))) {
          weakest = j;
        }
      }
      lostBits += estimateBitsSaved(saliency, inverse, weakest);
      if (lostBits > ROW_GROUP_SIZE * MIN_BITS_SAVED) {
        break;
      }
      dropped[weakest] = true;
      // Substitute the sample's regression on the other samples. Its own row becomes exactly 0.
      SimpleMatrix substitution = inverse.getColumn(weakest).divide(-inverse.get(weakest, weakest));
      candidate = candidate.plus(substitution.mult(candidate.getRow(weakest)));
      inverse = inverse.plus(substitution.mult(inverse.getRow(weakest)));
      saliency = saliency.plus(substitution.mult(saliency.getRow(weakest)));
      saliency = saliency.plus(saliency.getColumn(weakest).mult(substitution.transpose()));
      if (remaining % ROW_GROUP_SIZE == 0) {
        accepted = candidate;
        lostBits = 0;
      }
    }
    return accepted;
  }

  private static double estimateBitsSaved(SimpleMatrix saliency, SimpleMatrix inverse, int sample) {
    return 0.72 * saliency.get(sample, sample) / inverse.get(sample, sample);
  }
}
