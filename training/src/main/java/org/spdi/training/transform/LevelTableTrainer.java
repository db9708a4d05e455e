package org.spdi.training.transform;

import org.spdi.codec.internal.transform.model.LevelTables;
import org.spdi.codec.internal.transform.model.QuantizedMatrix;
import org.spdi.codec.internal.transform.model.VectorMath;
import org.spdi.codec.internal.transform.search.LevelContexts;
import org.spdi.codec.internal.transform.syntax.LevelCoder;

/** Estimates one plane's token and end-flag probabilities from their counts in each context. */
final class LevelTableTrainer {
  private static final float MIN_PRIOR_COUNT = 8;

  private final LevelTables initial;
  private final float priorCount;
  private final float[][] tokenCounts =
      new float[LevelTables.CONTEXT_COUNT][LevelTables.TOKEN_COUNT];
  private final float[][] endCounts = new float[LevelTables.BIN_COUNT][2];

  /** Gives each context of {@code initial} the weight of {@code priorWeight} symbols. */
  LevelTableTrainer(LevelTables initial, float priorWeight) {
    this.initial = initial;
    priorCount = MIN_PRIOR_COUNT + priorWeight;
  }

  /**
   * Counts the symbols of {@code levels}, for a block with {@code coefficientCount} coefficients.
   */
  void countLevels(int[] levels, int coefficientCount, LevelContexts contexts) {
    int state = 0;
    for (int i = 0; i < levels.length; i++) {
      int quantizer = LevelCoder.getQuantizer(state);
      int index = LevelCoder.toIndex(levels[i], quantizer);
      int token =
          Math.min(
              index >> LevelTables.getRawBitCount(contexts.magnitudeBins[i]), LevelTables.ESCAPE);
      tokenCounts[contexts.contextIndices[i] + quantizer][token]++;
      if (index > 0 && i + 1 < coefficientCount) {
        endCounts[contexts.endBins[i]][i + 1 == levels.length ? 1 : 0]++;
      }
      state = LevelCoder.getNextState(state, index);
    }
  }

  /** Returns the tables, and multiplies the counts by {@code retention} for the next epoch. */
  LevelTables buildTables(float retention) {
    return new LevelTables(
        estimateProbabilities(tokenCounts, initial.tokens, retention),
        estimateProbabilities(endCounts, initial.ends, retention));
  }

  private QuantizedMatrix estimateProbabilities(
      float[][] counts, QuantizedMatrix priors, float retention) {
    float[][] rows = new float[counts.length][priors.getWidth()];
    for (int context = 0; context < rows.length; context++) {
      float[] row = counts[context];
      float total = priorCount;
      for (float count : row) {
        total += count;
      }
      VectorMath.addScaled(rows[context], row, 1 / total, 0, row.length);
      VectorMath.addScaled(
          rows[context],
          priors.getRows()[context],
          priorCount / (total * priors.getRowSums()[context]),
          0,
          row.length);
      VectorMath.addScaled(row, row, retention - 1, 0, row.length);
    }
    return QuantizedMatrix.quantizePositive(rows, 1);
  }
}
