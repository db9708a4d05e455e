package org.spdi.training.jpeg;

import java.nio.ByteBuffer;
import org.spdi.codec.internal.jpeg.model.SlotPredictor;
import org.spdi.codec.internal.jpeg.model.SlotWeights;

/** Passes the features that the codec computes for a slot to a {@link TrainableSlot}. */
final class RecordingPredictor extends SlotPredictor {
  private static final SlotWeights ZERO_WEIGHTS =
      new SlotWeights(ByteBuffer.allocate(SlotWeights.BYTE_COUNT));

  private final TrainableSlot target;
  private final int[] staticFeatures;
  private final float inverseUnit;
  private int borders;

  RecordingPredictor(TrainableSlot target, int slot, int[] steps, int[] staticFeatures) {
    super(ZERO_WEIGHTS, slot, steps, staticFeatures);
    this.target = target;
    this.staticFeatures = staticFeatures;
    inverseUnit = slot < 64 ? 1f / steps[slot] : 1;
  }

  @Override
  protected void setBorders(int borders) {
    this.borders = borders;
  }

  @Override
  protected long weighMagnitudes(
      float m0, float m1, float m2, float m3, float m4, float m5, float m6, float m7) {
    copyScaled(target.magnitudes, 0, inverseUnit, m0, m1, m2, m3, m4, m5, m6, m7);
    target.magnitudes[0] = m0;
    for (int i = 0; i < staticFeatures.length; i++) {
      target.inputs[TrainableSlot.STATIC + i] = 0.125f * staticFeatures[i];
    }
    target.setBorders(borders);
    return 0;
  }

  @Override
  protected long weighContext(long c0, long c1, long c2, long c3, long c4) {
    copyScaled(
        target.inputs,
        TrainableSlot.CONTEXT,
        0.125f,
        (float) c0,
        (float) c1,
        (float) c2,
        (float) c3,
        (float) c4);
    return 0;
  }

  @Override
  protected float weighTerms(long sum, float t0, float t1, float t2, float t3, float t4) {
    copyScaled(target.terms, 0, inverseUnit, t0, t1, t2, t3, t4);
    return target.predictMean();
  }

  private static void copyScaled(float[] target, int offset, float factor, float... values) {
    for (int i = 0; i < values.length; i++) {
      target[offset + i] = factor * values[i];
    }
  }
}
