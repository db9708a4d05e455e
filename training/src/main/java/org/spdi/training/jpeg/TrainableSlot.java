package org.spdi.training.jpeg;

import static org.spdi.codec.internal.jpeg.model.SlotWeights.BORDER_COUNT;
import static org.spdi.codec.internal.jpeg.model.SlotWeights.CONTEXT_COUNT;
import static org.spdi.codec.internal.jpeg.model.SlotWeights.LANE_COUNT;
import static org.spdi.codec.internal.jpeg.model.SlotWeights.MAGNITUDE_COUNT;
import static org.spdi.codec.internal.jpeg.model.SlotWeights.STATIC_COUNT;
import static org.spdi.codec.internal.jpeg.model.SlotWeights.TERM_COUNT;
import static org.spdi.training.jpeg.LogisticLoss.clipGradient;

import java.io.DataOutputStream;
import java.io.IOException;
import java.util.Arrays;
import org.spdi.codec.internal.jpeg.frame.JpegZigzag;
import org.spdi.codec.internal.jpeg.model.SlotWeights;

/** The weights of one slot in floats, with the inputs of its latest prediction. */
final class TrainableSlot {
  static final int CONTEXT = MAGNITUDE_COUNT;
  static final int STATIC = CONTEXT + CONTEXT_COUNT;
  static final int BORDER = STATIC + STATIC_COUNT;
  private static final int INPUT_COUNT = BORDER + BORDER_COUNT;
  private static final float MIN_OFFSET = 1 / 64f;
  private static final float MAX_OFFSET = 16;

  /** The magnitudes and terms in steps, and the other inputs in log2 units. */
  final float[] magnitudes = new float[MAGNITUDE_COUNT];

  final float[] inputs = new float[INPUT_COUNT];
  final float[] terms = new float[TERM_COUNT];

  private final AdamParameters weights = new AdamParameters(INPUT_COUNT * LANE_COUNT);
  private final AdamParameters logOffsets = new AdamParameters(MAGNITUDE_COUNT);
  private final AdamParameters termWeights = new AdamParameters(TERM_COUNT);
  private final float[] inverseOffsets = new float[MAGNITUDE_COUNT];
  private final float[] outputs = new float[LANE_COUNT];
  private final float[] groupSums = new float[3];
  private final LogisticLoss loss = new LogisticLoss();

  TrainableSlot(int slot) {
    logOffsets.values[0] = -2;
    if (slot < 64) {
      int rasterIndex = JpegZigzag.toRasterIndex(slot);
      weights.values[0] = 0.3f;
      weights.values[LANE_COUNT] = 0.2f;
      weights.values[BORDER * LANE_COUNT] = -2.5f;
      termWeights.values[0] = slot == 0 ? 0.5f : 1 / (1 + 0.5f * (rasterIndex >> 3));
      termWeights.values[1] = slot == 0 ? 0.5f : 1 / (1 + 0.5f * (rasterIndex & 7));
      termWeights.values[4] = 0.6f;
    }
    applyGradients(0);
  }

  /** Sets the border inputs. The first is always 1, so that rare borders share the common bias. */
  void setBorders(int borders) {
    for (int i = 0; i < BORDER_COUNT; i++) {
      inputs[BORDER + i] = i == 0 || i == borders ? 1 : 0;
    }
  }

  private void computeOutputs() {
    for (int i = 0; i < MAGNITUDE_COUNT; i++) {
      inputs[i] =
          (Float.floatToRawIntBits(1 + magnitudes[i] * inverseOffsets[i]) - 0x3f800000) * 0x1p-23f;
    }
    for (int lane = 0; lane < LANE_COUNT; lane++) {
      float sum = 0;
      for (int i = 0; i < INPUT_COUNT; i++) {
        sum += weights.values[i * LANE_COUNT + lane] * inputs[i];
      }
      outputs[lane] = sum;
    }
  }

  float predictMean() {
    computeOutputs();
    float[] w = termWeights.values;
    groupSums[0] = w[0] * terms[0];
    groupSums[1] = w[1] * terms[1];
    groupSums[2] = w[2] * terms[2] + w[3] * terms[3] + w[4] * terms[4];
    return getGain(0) * groupSums[0] + getGain(1) * groupSums[1] + getGain(2) * groupSums[2];
  }

  private float getGain(int group) {
    return 1 + outputs[1 + group] / (1 + Math.abs(outputs[1 + group]));
  }

  /** Adds the gradients of a coefficient that is {@code residual} above its predicted mean. */
  void learnCoefficient(float residual) {
    loss.computeGradients(residual, outputs[0]);
    for (int i = 0; i < TERM_COUNT; i++) {
      termWeights.gradients[i] +=
          clipGradient(loss.meanGradient * getGain(Math.min(i, 2)) * terms[i], 30);
    }
    outputs[0] = loss.scaleGradient;
    for (int group = 0; group < 3; group++) {
      float divisor = 1 + Math.abs(outputs[1 + group]);
      outputs[1 + group] =
          clipGradient(loss.meanGradient * groupSums[group] / (divisor * divisor), 8);
    }
    propagateGradients();
  }

  void learnEndFlag(boolean end) {
    computeOutputs();
    outputs[0] = LogisticLoss.getSigmoid(outputs[0]) - (end ? 1 : 0);
    // The logit spans lanes 0 and 1 of the packed sum, so the other weights must stay 0.
    Arrays.fill(outputs, 1, LANE_COUNT, 0);
    propagateGradients();
  }

  /** Passes the gradients, which have replaced the outputs, to the weights and offsets. */
  private void propagateGradients() {
    for (int i = 0; i < INPUT_COUNT * LANE_COUNT; i++) {
      weights.gradients[i] += inputs[i >> 2] * outputs[i & 3];
    }
    for (int i = 0; i < MAGNITUDE_COUNT; i++) {
      float gradient = 0;
      for (int lane = 0; lane < LANE_COUNT; lane++) {
        gradient += weights.values[i * LANE_COUNT + lane] * outputs[lane];
      }
      float ratio = magnitudes[i] * inverseOffsets[i];
      logOffsets.gradients[i] -= gradient * ratio / (1 + ratio);
    }
  }

  void applyGradients(float rate) {
    weights.applyGradients(rate, 1);
    termWeights.applyGradients(rate, 1);
    logOffsets.applyGradients(3 * rate, 0.1f);
    for (int i = 0; i < MAGNITUDE_COUNT; i++) {
      inverseOffsets[i] = 1 / getOffset(i);
    }
  }

  private float getOffset(int index) {
    return Math.max(
        MIN_OFFSET, Math.min(MAX_OFFSET, (float) StrictMath.pow(2, logOffsets.values[index])));
  }

  /** Writes the weights as {@link SlotWeights} reads them. */
  void writeWeights(DataOutputStream output) throws IOException {
    for (int i = 0; i < INPUT_COUNT * LANE_COUNT; i++) {
      float common =
          i / LANE_COUNT > BORDER ? weights.values[BORDER * LANE_COUNT + i % LANE_COUNT] : 0;
      output.writeShort(Math.round(256 * (weights.values[i] + common)));
    }
    for (int i = 0; i < MAGNITUDE_COUNT; i++) {
      output.writeShort(Math.round(getOffset(i) / SlotWeights.OFFSET_UNIT));
    }
    for (float weight : termWeights.values) {
      output.writeShort(Math.round(clipGradient(weight, 7.99f) / SlotWeights.TERM_UNIT));
    }
  }
}
