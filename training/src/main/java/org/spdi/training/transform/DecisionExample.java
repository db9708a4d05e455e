package org.spdi.training.transform;

import java.util.Arrays;
import org.spdi.codec.internal.transform.model.FastMath;

/**
 * The encoder's decisions at one partition node, as an example for a network that outputs logits.
 */
final class DecisionExample implements NetworkTrainer.TrainingExample {
  private static final int FIELD_COUNT = 4;

  /** The chosen mode, or -1. */
  int mode = -1;

  /**
   * The mode whose path in the mode tree is the label, or -1. The path is added just before
   * training, since the tree may be rebuilt.
   */
  int pathMode = -1;

  private final float[] inputs;

  /** For each decision, the four arguments of {@link #addDecision}. */
  private int[] fields = new int[0];

  DecisionExample(float[] inputs) {
    this.inputs = inputs;
  }

  /**
   * Adds a decision among {@code count} outputs from {@code firstOutput}.
   *
   * @param mask a bit for each allowed alternative, or -1 for all
   */
  DecisionExample addDecision(int firstOutput, int count, int mask, int chosen) {
    int offset = fields.length;
    fields = Arrays.copyOf(fields, offset + FIELD_COUNT);
    fields[offset] = firstOutput;
    fields[offset + 1] = count;
    fields[offset + 2] = mask;
    fields[offset + 3] = chosen;
    return this;
  }

  @Override
  public float[] inputs() {
    return inputs;
  }

  @Override
  public void backpropagateLoss(NetworkTrainer trainer) {
    float[] probabilities = trainer.scratch;
    for (int offset = 0; offset < fields.length; offset += FIELD_COUNT) {
      int firstOutput = fields[offset];
      int count = fields[offset + 1];
      int mask = fields[offset + 2];
      int chosen = fields[offset + 3];
      trainer.computeOutputs(firstOutput, count, probabilities);
      float chosenLogit = probabilities[chosen];
      float total = 0;
      for (int i = 0; i < count; i++) {
        probabilities[i] =
            (mask >> i & 1) == 1
                ? FastMath.exp2(FastMath.clampMagnitude(probabilities[i] - chosenLogit, 30))
                : 0;
        total += probabilities[i];
      }
      for (int i = 0; i < count; i++) {
        probabilities[i] = probabilities[i] / total - (i == chosen ? 1 : 0);
      }
      trainer.backpropagate(firstOutput, count, probabilities);
    }
  }
}
