package org.spdi.training.jpeg;

import static org.spdi.codec.internal.jpeg.model.NetworkWeights.HIDDEN_COUNT;
import static org.spdi.codec.internal.jpeg.model.NetworkWeights.OUTPUT_COUNT;
import static org.spdi.codec.internal.jpeg.model.NetworkWeights.ROW_COUNT;
import static org.spdi.codec.internal.jpeg.model.NetworkWeights.SLOT_INPUT_COUNT;
import static org.spdi.codec.internal.jpeg.model.NetworkWeights.STATE_ROW_COUNT;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.spdi.codec.internal.jpeg.model.BlockPlane;
import org.spdi.codec.internal.jpeg.model.CoefficientSlot;
import org.spdi.codec.internal.jpeg.model.LinearModel;
import org.spdi.codec.internal.jpeg.model.NetworkEvaluator;
import org.spdi.codec.internal.jpeg.model.NetworkWeights;
import org.spdi.codec.internal.jpeg.model.PlaneCoder;
import org.spdi.codec.internal.jpeg.model.PredictionCoder;

/** Fits the network that corrects a fixed linear model, by stochastic gradient descent. */
final class CorrectorTrainer extends NetworkEvaluator implements PredictionCoder {
  private static final int RUNS_PER_STEP = 64;
  private static final float LEARNING_RATE = 0.003f;

  private static final float MAX_CORRECTION = 8;

  private final AdamParameters[] rows;
  private final AdamParameters[] outputWeights;
  private final LogisticLoss loss = new LogisticLoss();
  private final float[] outputGradients = new float[OUTPUT_COUNT];
  private final float[] hiddenGradients = new float[HIDDEN_COUNT];

  /** The sum of the hidden gradients so far in this block. */
  private final float[] stateGradients = new float[HIDDEN_COUNT];

  private int seenRowCount;
  private int slot;
  private int inputCount;

  private CorrectorTrainer(AdamParameters[] rows, AdamParameters[] outputWeights) {
    super(new NetworkWeights(getValues(rows), getValues(outputWeights)));
    this.rows = rows;
    this.outputWeights = outputWeights;
  }

  private static float[][] getValues(AdamParameters[] parameters) {
    return Arrays.stream(parameters).map(vector -> vector.values).toArray(float[][]::new);
  }

  /** Returns the stored weights of a network for the planes of {@code type}. */
  static byte[] trainWeights(
      LinearModel model, List<BlockPlane[]> samples, int type, int stepCount, Random random)
      throws IOException {
    AdamParameters[] rows = new AdamParameters[ROW_COUNT];
    for (int row = 0; row < ROW_COUNT; row++) {
      rows[row] = new AdamParameters(HIDDEN_COUNT);
      for (int unit = 0; unit < HIDDEN_COUNT; unit++) {
        // All slots start alike, so that they come to use the state in the same way.
        rows[row].values[unit] =
            row >= STATE_ROW_COUNT + SLOT_INPUT_COUNT
                ? rows[row - SLOT_INPUT_COUNT].values[unit]
                : (random.nextFloat() - 0.5f) * (row < STATE_ROW_COUNT ? 0.2f : 0.7f);
      }
    }
    AdamParameters[] outputWeights = new AdamParameters[LinearModel.SLOT_COUNT];
    Arrays.setAll(outputWeights, slot -> new AdamParameters((HIDDEN_COUNT + 1) * OUTPUT_COUNT));
    CorrectorTrainer trainer = new CorrectorTrainer(rows, outputWeights);
    BlockSampler sampler =
        new BlockSampler(
            samples,
            type,
            (planes, c) -> new PlaneCoder(planes, c, model, trainer, trainer, false),
            random);
    for (int step = 0; step < stepCount; step++) {
      sampler.codeRuns(RUNS_PER_STEP);
      trainer.applyGradients(LEARNING_RATE * AdamParameters.getSchedule(step, stepCount));
    }
    return trainer.encodeWeights();
  }

  private void applyGradients(float rate) {
    clearState();
    for (AdamParameters row : rows) {
      row.applyGradients(rate, 0.1f);
    }
    for (AdamParameters weights : outputWeights) {
      weights.applyGradients(0.3f * rate, 1);
    }
  }

  @Override
  protected void clearState() {
    for (int i = 0; i < seenRowCount; i++) {
      addRow(rows[stateRows[i]].gradients, stateGradients, stateWeights[i]);
    }
    seenRowCount = 0;
    Arrays.fill(stateGradients, 0);
    super.clearState();
  }

  @Override
  protected void evaluateSlot(int slot, int inputCount) {
    // A row affects only later slots: subtract the gradients so far, and add the total at the end.
    for (int i = seenRowCount; seenRowCount > 0 && i < stateRowCount; i++) {
      addRow(rows[stateRows[i]].gradients, stateGradients, -stateWeights[i]);
    }
    seenRowCount = stateRowCount;
    this.slot = slot;
    this.inputCount = inputCount;
    super.evaluateSlot(slot, inputCount);
  }

  @Override
  public boolean codeEndFlag(int diagonal, int logit, boolean sourceValue) {
    Arrays.fill(outputGradients, 0);
    outputGradients[0] = LogisticLoss.getSigmoid(logit / 2048f) - (sourceValue ? 1 : 0);
    propagateGradients();
    return sourceValue;
  }

  @Override
  public int codeValue(CoefficientSlot coefficient, int sourceValue) {
    loss.computeGradients(sourceValue - coefficient.getMean(), coefficient.getLogScale() / 2048f);
    outputGradients[0] = loss.scaleGradient;
    for (int i = 1; i < OUTPUT_COUNT; i++) {
      outputGradients[i] = LogisticLoss.clipGradient(loss.meanGradient * terms[i], 20);
    }
    propagateGradients();
    return sourceValue;
  }

  private void propagateGradients() {
    // The codec clamps the correction. A gradient past the clamp would grow weights without limit.
    if (Math.abs(logCorrection) > MAX_CORRECTION && logCorrection * outputGradients[0] < 0) {
      outputGradients[0] = 0;
    }
    float[] weights = outputWeights[slot].values;
    float[] gradients = outputWeights[slot].gradients;
    Arrays.fill(hiddenGradients, 0);
    for (int i = 0; i < activeCount; i++) {
      int unit = activeUnits[i];
      float activation = hidden[unit];
      float sum = 0;
      for (int output = 0; output < OUTPUT_COUNT; output++) {
        sum += outputGradients[output] * weights[unit * OUTPUT_COUNT + output];
        gradients[unit * OUTPUT_COUNT + output] += outputGradients[output] * activation;
      }
      if (unit < HIDDEN_COUNT) {
        hiddenGradients[unit] = sum;
      }
    }
    addRow(stateGradients, hiddenGradients, 1);
    for (int input = 0; input < inputCount; input++) {
      if (inputs[input] != 0) {
        addRow(
            rows[STATE_ROW_COUNT + slot * SLOT_INPUT_COUNT + input].gradients,
            hiddenGradients,
            inputs[input]);
      }
    }
  }

  private byte[] encodeWeights() throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    DataOutputStream output = new DataOutputStream(bytes);
    for (AdamParameters row : rows) {
      writeVector(output, row.values, 0, 1);
    }
    for (AdamParameters weights : outputWeights) {
      for (int first = 0; first < OUTPUT_COUNT; first++) {
        writeVector(output, weights.values, first, OUTPUT_COUNT);
      }
    }
    return bytes.toByteArray();
  }

  private static void writeVector(DataOutputStream output, float[] values, int first, int stride)
      throws IOException {
    float max = 0;
    for (int i = first; i < values.length; i += stride) {
      max = Math.max(max, Math.abs(values[i]));
    }
    int step = (int) Math.min(Character.MAX_VALUE, max / 127 / NetworkWeights.STEP_UNIT + 1);
    output.writeChar(step);
    for (int i = first; i < values.length; i += stride) {
      output.writeByte(
          Math.round(
              LogisticLoss.clipGradient(values[i] / (step * NetworkWeights.STEP_UNIT), 127)));
    }
  }
}
