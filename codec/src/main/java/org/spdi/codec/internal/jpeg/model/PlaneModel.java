package org.spdi.codec.internal.jpeg.model;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;
import org.spdi.codec.internal.entropy.RangeCoder;

/** The pretrained model of one plane type: the first component, or any other. */
public final class PlaneModel implements LinearModel {
  private final SlotWeights[] slots = new SlotWeights[SLOT_COUNT];
  private final SymbolDistributions distributions;
  private final @Nullable NetworkWeights network;

  /** Parses what the trainer wrote. Models never come from untrusted input. */
  public PlaneModel(ByteBuffer input) {
    for (int slot = 0; slot < SLOT_COUNT; slot++) {
      slots[slot] = new SlotWeights(input);
    }
    byte[] priors = new byte[SymbolDistributions.PRIOR_COUNT];
    input.get(priors);
    distributions = new SymbolDistributions(priors);
    network = input.get() == 0 ? null : NetworkWeights.readWeights(input);
  }

  @Override
  public SlotPredictor createPredictor(int slot, int[] steps, int[] staticFeatures) {
    return new SlotPredictor(slots[slot], slot, steps, staticFeatures);
  }

  /** Returns the value coder of one plane. Without a network, it favors speed over size. */
  PredictionCoder createValueCoder(RangeCoder coder) {
    return new CoefficientValueCoder(
        coder, new SymbolDistributions(distributions), network != null);
  }

  /** Returns a coder of {@code planes[component]} that predicts with this model. */
  public PlaneCoder createCoder(
      BlockPlane[] planes, int component, PredictionCoder coder, boolean decoding) {
    NetworkEvaluator evaluator = network == null ? null : new NetworkEvaluator(network);
    return new PlaneCoder(planes, component, this, evaluator, coder, decoding);
  }
}
