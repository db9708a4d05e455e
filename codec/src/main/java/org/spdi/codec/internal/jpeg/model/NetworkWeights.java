package org.spdi.codec.internal.jpeg.model;

import java.nio.ByteBuffer;

/** The weights of the correction network of one plane type. */
public final class NetworkWeights {
  public static final int HIDDEN_COUNT = 48;

  /** The inputs that each slot weighs with rows of its own. */
  public static final int SLOT_INPUT_COUNT = 16;

  /** The correction of the log2 scale or the logit, and then a gain for each term of the mean. */
  public static final int OUTPUT_COUNT = 12;

  /** The rows that sum to a block's state come first, and then those of the slots. */
  public static final int STATE_ROW_COUNT = NetworkCorrector.STATE_ROW_COUNT;

  public static final int ROW_COUNT = STATE_ROW_COUNT + LinearModel.SLOT_COUNT * SLOT_INPUT_COUNT;

  /** Each stored vector is a 16-bit step in these units, and signed bytes that multiply it. */
  public static final float STEP_UNIT = 0x1p-19f;

  final float[][] rows;

  /** For each slot, the outputs' weights for each hidden unit, and then their biases. */
  final float[][] outputWeights;

  public NetworkWeights(float[][] rows, float[][] outputWeights) {
    this.rows = rows;
    this.outputWeights = outputWeights;
  }

  static NetworkWeights readWeights(ByteBuffer input) {
    float[][] rows = new float[ROW_COUNT][HIDDEN_COUNT];
    for (float[] row : rows) {
      readVector(input, row, 0, 1);
    }
    float[][] outputWeights = new float[LinearModel.SLOT_COUNT][(HIDDEN_COUNT + 1) * OUTPUT_COUNT];
    for (float[] weights : outputWeights) {
      for (int output = 0; output < OUTPUT_COUNT; output++) {
        readVector(input, weights, output, OUTPUT_COUNT);
      }
    }
    return new NetworkWeights(rows, outputWeights);
  }

  private static void readVector(ByteBuffer input, float[] target, int first, int stride) {
    float step = input.getChar() * STEP_UNIT;
    for (int i = first; i < target.length; i += stride) {
      target[i] = input.get() * step;
    }
  }
}
