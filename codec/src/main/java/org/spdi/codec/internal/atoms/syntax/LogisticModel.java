package org.spdi.codec.internal.atoms.syntax;

import org.spdi.codec.internal.atoms.model.AtomsModel;
import org.spdi.codec.internal.atoms.model.LogitTable;
import org.spdi.codec.internal.entropy.RangeCoder;

/**
 * The adaptive probability model of one stream. A decision selects one weight from each of a few
 * tables, and their sum is the logit of a 1. Coding it updates those weights by gradient descent.
 */
@SuppressWarnings("EnumOrdinal") // The order of the tables is part of the format.
public class LogisticModel {
  private static final int MAX_LOGIT_INDEX = 320;
  private static final int[] PROBABILITIES = createLogisticTable();

  private final int[] tableOffsets;
  private final byte[] adaptationRates;
  private final int[] weights;
  private final int[] selectedIndices = new int[8];
  private final int[] selectedRates = new int[8];
  private int selectedCount;
  private int logit;

  /** Starts from a model's weights. */
  public LogisticModel(AtomsModel model) {
    tableOffsets = LogitTable.computeOffsets(model.getTree().getNodeCount());
    adaptationRates = model.getAdaptationRates();
    short[] stored = model.getInitialWeights();
    weights = new int[stored.length];
    for (int i = 0; i < stored.length; i++) {
      weights[i] = stored[i] << 6;
    }
  }

  /** Adds a weight to the next decision. */
  public final LogisticModel selectWeight(LogitTable table, int context) {
    int index = tableOffsets[table.ordinal()] + context;
    selectedIndices[selectedCount] = index;
    selectedRates[selectedCount++] = adaptationRates[table.ordinal()] & 0xff;
    logit += weights[index];
    return this;
  }

  /**
   * Returns the probability of a 1, out of {@link RangeCoder#PROBABILITY_SCALE}, and clears the
   * selection.
   */
  public final int takeProbability() {
    int probability =
        PROBABILITIES[
            Math.max(-MAX_LOGIT_INDEX, Math.min(MAX_LOGIT_INDEX - 1, logit >> 11))
                + MAX_LOGIT_INDEX];
    selectedCount = 0;
    logit = 0;
    return probability;
  }

  /** Codes a decision with the selected weights. */
  final boolean codeDecision(RangeCoder coder, boolean value) {
    int weightCount = selectedCount;
    int probability = takeProbability();
    int bit = coder.codeBit(RangeCoder.PROBABILITY_SCALE - probability, value ? 1 : 0);
    int error = bit * RangeCoder.PROBABILITY_SCALE - probability;
    for (int i = 0; i < weightCount; i++) {
      weights[selectedIndices[i]] += (error * selectedRates[i] + 256) >> 9;
      observeError(selectedIndices[i], error);
    }
    return bit == 1;
  }

  /**
   * Reports to a trainer the prediction error of a decision that used the weight at {@code
   * weightIndex}.
   */
  protected void observeError(int weightIndex, int error) {}

  private static int[] createLogisticTable() {
    int[] table = new int[2 * MAX_LOGIT_INDEX];
    double exponential = 0.984496437; // exp(-1 / 64), the middle of the first step
    for (int i = 0; i < MAX_LOGIT_INDEX; i++) {
      int probability =
          Math.min(
              RangeCoder.PROBABILITY_SCALE - 2,
              (int) (RangeCoder.PROBABILITY_SCALE / (1 + exponential)));
      table[MAX_LOGIT_INDEX + i] = probability;
      table[MAX_LOGIT_INDEX - 1 - i] = RangeCoder.PROBABILITY_SCALE - probability;
      exponential *= 0.969233234; // exp(-1 / 32)
    }
    return table;
  }
}
