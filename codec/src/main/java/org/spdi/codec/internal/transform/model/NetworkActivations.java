package org.spdi.codec.internal.transform.model;

/** The hidden layer of a network for one input, from which any outputs can be computed. */
public final class NetworkActivations {
  private final float[] preactivations = new float[NeuralNetwork.MAX_UNITS];
  private final int[] activeUnits = new int[NeuralNetwork.MAX_UNITS + 1];

  private QuantizedMatrix outputWeights = QuantizedMatrix.quantizeSigned(new float[1][1]);
  private int activeCount;

  public void evaluateHiddenLayer(NeuralNetwork network, float[] inputs) {
    float[][] hidden = network.hidden().getRows();
    int unitCount = network.getUnitCount();
    System.arraycopy(hidden[hidden.length - 1], 0, preactivations, 0, unitCount);
    VectorMath.addWeightedRows(preactivations, hidden, inputs, hidden.length - 1, 0, unitCount);
    outputWeights = network.output();
    int count = 0;
    for (int unit = 0; unit < unitCount; unit++) {
      activeUnits[count] = unit;

      // The sign bit replaces an unpredictable branch.
      count += ~Float.floatToRawIntBits(preactivations[unit]) >>> 31;
    }
    activeCount = count;
  }

  /** Computes all outputs. */
  public void computeOutputs(float[] outputs) {
    float[][] rows = outputWeights.getRows();
    System.arraycopy(rows[rows.length - 1], 0, outputs, 0, outputWeights.getWidth());
    VectorMath.addSelectedRows(
        outputs, rows, activeUnits, preactivations, activeCount, 0, outputWeights.getWidth());
  }

  /**
   * Computes four outputs from index {@code first}, and stores them from {@code outputs[offset]}.
   */
  public void computeFourOutputs(int first, float[] outputs, int offset) {
    float[] weights = outputWeights.getFlatWeights();
    int stride = outputWeights.getWidth();
    int bias = weights.length - stride + first;
    float a = weights[bias];
    float b = weights[bias + 1];
    float c = weights[bias + 2];
    float d = weights[bias + 3];
    for (int j = 0; j < activeCount; j++) {
      int start = activeUnits[j] * stride + first;
      float value = preactivations[activeUnits[j]];
      a += value * weights[start];
      d += value * weights[start + 3];
      b += value * weights[start + 1];
      c += value * weights[start + 2];
    }
    outputs[offset] = a;
    outputs[offset + 1] = b;
    outputs[offset + 2] = c;
    outputs[offset + 3] = d;
  }
}
