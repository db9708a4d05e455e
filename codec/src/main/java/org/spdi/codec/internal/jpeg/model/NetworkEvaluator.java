package org.spdi.codec.internal.jpeg.model;

import static org.spdi.codec.internal.jpeg.model.NetworkWeights.HIDDEN_COUNT;
import static org.spdi.codec.internal.jpeg.model.NetworkWeights.OUTPUT_COUNT;
import static org.spdi.codec.internal.jpeg.model.NetworkWeights.SLOT_INPUT_COUNT;
import static org.spdi.codec.internal.jpeg.model.NetworkWeights.STATE_ROW_COUNT;

import java.util.Arrays;

/**
 * A network of one hidden layer, whose preactivation is a state that accumulates over a block plus
 * the inputs of the current slot. The trainer extends it with backpropagation.
 */
public class NetworkEvaluator {
  /** The inputs of the current slot, and the term of the mean that each output multiplies. */
  protected final float[] inputs = new float[SLOT_INPUT_COUNT];

  protected final float[] terms = new float[OUTPUT_COUNT];
  protected final float[] hidden = new float[HIDDEN_COUNT + 1];

  /** The hidden units that are positive, and last the constant unit of the biases. */
  protected final int[] activeUnits = new int[HIDDEN_COUNT + 1];

  protected int activeCount;

  /** The rows that were added to the state in this block, with their weights. */
  protected final int[] stateRows = new int[STATE_ROW_COUNT];

  protected final float[] stateWeights = new float[STATE_ROW_COUNT];
  protected int stateRowCount;

  /** The results of {@link #evaluateSlot}. */
  protected float logCorrection;

  float meanCorrection;

  private final NetworkWeights weights;
  private final float[] state = new float[HIDDEN_COUNT];
  private int appliedCount;

  public NetworkEvaluator(NetworkWeights weights) {
    this.weights = weights;
    hidden[HIDDEN_COUNT] = 1;
  }

  protected void clearState() {
    Arrays.fill(state, 0);
    stateRowCount = 0;
    appliedCount = 0;
  }

  /** Queues {@code state += weight * row}, because rows are cheaper four at a time. */
  final void addToState(int row, float weight) {
    stateRows[stateRowCount] = row;
    stateWeights[stateRowCount++] = weight;
  }

  /** Evaluates the network on the first {@code inputCount} inputs, a multiple of 4. */
  protected void evaluateSlot(int slot, int inputCount) {
    float[][] rows = weights.rows;
    int i = appliedCount;
    for (; i + 4 <= stateRowCount; i += 4) {
      addFourRows(
          state,
          state,
          rows[stateRows[i]],
          rows[stateRows[i + 1]],
          rows[stateRows[i + 2]],
          rows[stateRows[i + 3]],
          stateWeights,
          i);
    }
    for (; i < stateRowCount; i++) {
      addRow(state, rows[stateRows[i]], stateWeights[i]);
    }
    appliedCount = i;
    for (int input = 0; input < inputCount; input += 4) {
      int row = STATE_ROW_COUNT + slot * SLOT_INPUT_COUNT + input;
      addFourRows(
          hidden,
          input == 0 ? state : hidden,
          rows[row],
          rows[row + 1],
          rows[row + 2],
          rows[row + 3],
          inputs,
          input);
    }
    int count = 0;
    for (int unit = 0; unit <= HIDDEN_COUNT; unit++) {
      activeUnits[count] = unit;
      count += ~Float.floatToRawIntBits(hidden[unit]) >>> 31;
    }
    activeCount = count;
    computeOutputs(weights.outputWeights[slot]);
  }

  /** Keeps the sums in registers: a loop over 12 outputs is too short to vectorize. */
  private void computeOutputs(float[] outputWeights) {
    float sum0 = 0;
    float sum1 = 0;
    float sum2 = 0;
    float sum3 = 0;
    float sum4 = 0;
    float sum5 = 0;
    float sum6 = 0;
    float sum7 = 0;
    float sum8 = 0;
    float sum9 = 0;
    float sum10 = 0;
    float sum11 = 0;
    for (int i = 0; i < activeCount; i++) {
      float activation = hidden[activeUnits[i]];
      int index = activeUnits[i] * OUTPUT_COUNT;
      sum0 += activation * outputWeights[index];
      sum1 += activation * outputWeights[index + 1];
      sum2 += activation * outputWeights[index + 2];
      sum3 += activation * outputWeights[index + 3];
      sum4 += activation * outputWeights[index + 4];
      sum5 += activation * outputWeights[index + 5];
      sum6 += activation * outputWeights[index + 6];
      sum7 += activation * outputWeights[index + 7];
      sum8 += activation * outputWeights[index + 8];
      sum9 += activation * outputWeights[index + 9];
      sum10 += activation * outputWeights[index + 10];
      sum11 += activation * outputWeights[index + 11];
    }
    logCorrection = sum0;
    meanCorrection =
        sum1 * terms[1]
            + sum2 * terms[2]
            + sum3 * terms[3]
            + sum4 * terms[4]
            + sum5 * terms[5]
            + sum6 * terms[6]
            + sum7 * terms[7]
            + sum8 * terms[8]
            + sum9 * terms[9]
            + sum10 * terms[10]
            + sum11 * terms[11];
  }

  /** Adds {@code weight * row} to {@code target}. */
  protected static void addRow(float[] target, float[] row, float weight) {
    for (int i = 0; i < row.length; i++) {
      target[i] = target[i] + weight * row[i];
    }
  }

  private static void addFourRows(
      float[] target,
      float[] source,
      float[] p,
      float[] q,
      float[] r,
      float[] s,
      float[] weights,
      int first) {
    float a = weights[first];
    float b = weights[first + 1];
    float c = weights[first + 2];
    float d = weights[first + 3];
    for (int i = 0; i < p.length; i++) {
      target[i] = source[i] + a * p[i] + b * q[i] + c * r[i] + d * s[i];
    }
  }
}
