package org.spdi.training.transform;

import org.spdi.codec.internal.transform.search.BlockPenalty;
import org.spdi.codec.internal.transform.search.ModeSearchLimits;
import org.spdi.codec.internal.transform.search.TransformSearchConfig;
import org.spdi.training.transform.BlockClassTrainer.UpdateRule;

/**
 * The hyperparameters of one epoch, which encodes a sample of crops and refits the model.
 *
 * @param index the epoch's index, from 0 to {@code count - 1}
 * @param fromScratch whether training began with {@link InitialModel}
 */
record EpochSchedule(int index, int count, boolean fromScratch) {
  private static final int RELABELING_EPOCHS = 2;
  private static final float EXPLORATION_FRACTION = 0.55f;
  private static final TransformSearchConfig RELABELING_CONFIG =
      new TransformSearchConfig(
          0.45f, new BlockPenalty(0, 0), new ModeSearchLimits(1, 0, 1, 1.2f), false);
  private static final TransformSearchConfig TRAINING_CONFIG =
      new TransformSearchConfig(
          0.15f,
          new BlockPenalty(1, 1.5f),
          new ModeSearchLimits(4, 3, 1, 1.2f),
          new ModeSearchLimits(20, 7, 3, 1.2f),
          false,
          TransformSearchConfig.DEFAULT_LAMBDA);

  /** Returns whether blocks are labeled by gradient direction, since no class is trained yet. */
  boolean relabelsBlocks() {
    return fromScratch && index < RELABELING_EPOCHS;
  }

  TransformSearchConfig getSearchConfig() {
    return relabelsBlocks() ? RELABELING_CONFIG : TRAINING_CONFIG;
  }

  /**
   * Returns the fraction of splits and modes whose label is drawn uniformly. Without it, a poorly
   * initialized class is rarely chosen, so its rate rises and it never gets training data.
   */
  float getUniformLabelRate() {
    return fromScratch ? Math.max(0, 1 - getProgress() / EXPLORATION_FRACTION) : 0;
  }

  /** Returns the scale of the noise on the pruning logits, in bits. */
  float getLogitNoise() {
    return relabelsBlocks() ? 1 : 0.9f - 0.5f * getProgress();
  }

  /** Returns whether unused classes are reseeded. They get three epochs to attract blocks. */
  boolean reseedsClasses() {
    return fromScratch && index % 3 == 0 && index > 0 && index < count * 2 / 5 - 1;
  }

  /** Returns whether the mode trees are rebuilt, which invalidates their learned probabilities. */
  boolean rebuildsModeTrees() {
    return fromScratch && (index == 0 || index == count * 2 / 5);
  }

  /**
   * Returns the update rule. The last epochs freeze the classes, so that the entropy models fit the
   * final ones.
   */
  UpdateRule getTransformUpdate() {
    int remaining = count - 1 - index;
    if (remaining < Math.max(1, count / 12) && !relabelsBlocks()) {
      return UpdateRule.FROZEN;
    }
    return remaining < count / 6 ? UpdateRule.SPARSIFYING : UpdateRule.KLT;
  }

  /** Returns whether predictors are pruned, which starts once the classes have converged. */
  boolean prunesPredictors() {
    return !fromScratch || getProgress() > EXPLORATION_FRACTION;
  }

  /** Returns the weight of earlier epochs' statistics. It grows as the model converges. */
  float getRetention() {
    return relabelsBlocks() ? 0.2f : 1 - 1 / (1.6f + 0.4f * index * getProgress());
  }

  /**
   * Returns the networks' learning rate. It is lower for a short adaptation, which has few
   * pictures.
   */
  float getLearningRate() {
    return 0.008f * (fromScratch ? 1 : Math.min(1, 0.2f + count / 60f)) * (1.1f - getProgress());
  }

  private float getProgress() {
    return index / (float) count;
  }
}
