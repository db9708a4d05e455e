package org.spdi.training.jpeg;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.spdi.codec.internal.jpeg.model.BlockPlane;
import org.spdi.codec.internal.jpeg.model.CoefficientSlot;
import org.spdi.codec.internal.jpeg.model.LinearModel;
import org.spdi.codec.internal.jpeg.model.PlaneCoder;
import org.spdi.codec.internal.jpeg.model.PredictionCoder;
import org.spdi.codec.internal.jpeg.model.SlotPredictor;

/** Fits the linear model of one plane type by stochastic gradient descent. */
final class LinearTrainer implements LinearModel, PredictionCoder {
  private static final int RUNS_PER_STEP = 128;
  private static final float LEARNING_RATE = 0.02f;

  private final TrainableSlot[] slots = new TrainableSlot[SLOT_COUNT];

  private LinearTrainer() {
    Arrays.setAll(slots, TrainableSlot::new);
  }

  /** Returns the stored weights of all slots. */
  static byte[] trainWeights(List<BlockPlane[]> samples, int type, int stepCount, Random random)
      throws IOException {
    LinearTrainer trainer = new LinearTrainer();
    BlockSampler sampler =
        new BlockSampler(
            samples,
            type,
            (planes, c) -> new PlaneCoder(planes, c, trainer, null, trainer, false),
            random);
    for (int step = 0; step < stepCount; step++) {
      sampler.codeRuns(RUNS_PER_STEP);
      float rate = LEARNING_RATE * AdamParameters.getSchedule(step, stepCount);
      for (TrainableSlot slot : trainer.slots) {
        slot.applyGradients(rate);
      }
    }
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    for (TrainableSlot slot : trainer.slots) {
      slot.writeWeights(new DataOutputStream(bytes));
    }
    return bytes.toByteArray();
  }

  @Override
  public SlotPredictor createPredictor(int slot, int[] steps, int[] staticFeatures) {
    return new RecordingPredictor(slots[slot], slot, steps, staticFeatures);
  }

  @Override
  public boolean codeEndFlag(int diagonal, int logit, boolean sourceValue) {
    slots[63 + diagonal].learnEndFlag(sourceValue);
    return sourceValue;
  }

  @Override
  public int codeValue(CoefficientSlot slot, int sourceValue) {
    slots[slot.getZigzagIndex()].learnCoefficient(sourceValue - slot.getMean());
    return sourceValue;
  }
}
