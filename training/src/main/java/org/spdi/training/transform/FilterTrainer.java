package org.spdi.training.transform;

import static org.spdi.codec.internal.transform.model.FilterModel.EDGE_CLASS_COUNT;
import static org.spdi.codec.internal.transform.model.FilterModel.EDGE_TERM_COUNT;
import static org.spdi.codec.internal.transform.model.FilterModel.MAX_DEBLOCKING_LENGTH;

import java.util.List;
import java.util.Random;
import org.ejml.simple.SimpleMatrix;
import org.spdi.codec.internal.transform.model.FilterModel;
import org.spdi.codec.internal.transform.model.QuantizedMatrix;

/**
 * Trains one plane's deblocking filter by ridge regression, and its restoration network by Adam.
 */
final class FilterTrainer {
  private static final double RIDGE = 20;

  /** The minimum reduction of squared error per modified pixel, in squared steps. */
  private static final double MIN_GAIN = 1e-3;

  private final FilterModel initial;
  private final double ridge;
  private final NetworkTrainer restorationTrainer;
  private SimpleMatrix deblockingMoments =
      new SimpleMatrix(
          EDGE_CLASS_COUNT * EDGE_TERM_COUNT, EDGE_TERM_COUNT + MAX_DEBLOCKING_LENGTH + 1);

  FilterTrainer(FilterModel initial, float priorWeight) {
    this.initial = initial;
    ridge = RIDGE + priorWeight;
    restorationTrainer = new NetworkTrainer(initial.restorationNetwork());
  }

  FilterModel trainFilters(
      List<FilterSamples> crops, float retention, float learningRate, Random random) {
    deblockingMoments = deblockingMoments.scale(retention);
    for (FilterSamples crop : crops) {
      deblockingMoments = deblockingMoments.plus(new SimpleMatrix(crop.deblockingMoments));
    }
    SimpleMatrix weights = new SimpleMatrix(initial.deblockingWeights().copyRows());
    for (int row = 0; row < weights.getNumRows(); row += EDGE_TERM_COUNT) {
      int end = row + EDGE_TERM_COUNT;
      SimpleMatrix terms = deblockingMoments.extractMatrix(row, end, 0, EDGE_TERM_COUNT);
      SimpleMatrix errors =
          deblockingMoments.extractMatrix(
              row, end, EDGE_TERM_COUNT, EDGE_TERM_COUNT + MAX_DEBLOCKING_LENGTH);
      SimpleMatrix fitted =
          MatrixMath.solveRegularized(
              terms.plus(ridge, SimpleMatrix.identity(EDGE_TERM_COUNT)),
              errors.plus(ridge, weights.rows(row, end)));
      // Zero the outermost distances whose gain is negligible, which saves decoding time.
      for (int distance = MAX_DEBLOCKING_LENGTH - 1; distance >= 0; distance--) {
        SimpleMatrix column = fitted.getColumn(distance);
        if (column.dot(terms.mult(column))
            >= MIN_GAIN * deblockingMoments.get(row, EDGE_TERM_COUNT + MAX_DEBLOCKING_LENGTH)) {
          break;
        }
        fitted.setColumn(distance, column.createLike());
      }
      weights.insertIntoThis(row, 0, fitted);
    }
    return new FilterModel(
        QuantizedMatrix.quantizeSigned(MatrixMath.toFloatRows(weights)),
        initial.taps(),
        restorationTrainer.trainNetwork(
            crops.stream().flatMap(crop -> crop.restorationExamples.stream()).toList(),
            learningRate,
            random));
  }
}
