package org.spdi.training.transform;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.spdi.codec.internal.transform.model.NeuralNetwork;
import org.spdi.codec.internal.transform.model.QuantizedMatrix;
import org.spdi.codec.internal.transform.model.ShapeModel;
import org.spdi.codec.internal.transform.model.VectorMath;

/** Trains a network with one hidden ReLU layer by AdamW, keeping its state between epochs. */
final class NetworkTrainer {
  /** A network input with its loss function. */
  interface TrainingExample {
    float[] inputs();

    /** Calls {@link #computeOutputs}, and passes the loss gradient to {@link #backpropagate}. */
    void backpropagateLoss(NetworkTrainer trainer);
  }

  private static final int BATCH_SIZE = 64;
  private static final int SHUFFLE_COUNT = 2;

  /** Examples of earlier epochs are reused up to this total, which helps rare shapes. */
  private static final int REPLAY_CAPACITY = 12_000;

  private static final int MAX_EXAMPLES = 60_000;
  private static final float BETA_1 = 0.9f;
  private static final float BETA_2 = 0.995f;
  private static final float WEIGHT_DECAY = 0.02f;

  /** A buffer for the outputs of one decision. */
  final float[] scratch = new float[2 * ShapeModel.MAX_CLASSES];

  private final int unitCount;

  /** A row for each input and the bias, and then for each output, with its bias last. */
  private final float[][] weights;

  private final float[][] gradients;
  private final float[][] firstMoments;
  private final float[][] secondMoments;
  private final int firstOutputRow;
  private final float[] activations;
  private final float[] hiddenGradients;
  private final float[] outputGradients;
  private final List<TrainingExample> replayBuffer = new ArrayList<>();
  private final int[] outputRows = new int[scratch.length];
  private float beta2Power = 1;

  NetworkTrainer(NeuralNetwork initial) {
    unitCount = initial.getUnitCount();
    firstOutputRow = initial.getInputCount() + 1;
    List<float[]> rows = new ArrayList<>(List.of(initial.hidden().copyRows()));
    rows.addAll(List.of(VectorMath.transpose(initial.output().copyRows())));
    weights = rows.toArray(float[][]::new);
    gradients = new float[weights.length][unitCount + 1];
    firstMoments = new float[weights.length][unitCount + 1];
    secondMoments = new float[weights.length][unitCount + 1];
    activations = new float[unitCount + 1];
    hiddenGradients = new float[unitCount + 1];
    outputGradients = new float[weights.length];
  }

  /** Discards the examples of earlier epochs. Call it when the meaning of the outputs changes. */
  void clearReplayBuffer() {
    replayBuffer.clear();
  }

  NeuralNetwork trainNetwork(
      List<? extends TrainingExample> newExamples, float learningRate, Random random) {
    replayBuffer
        .subList(
            0,
            Math.min(
                replayBuffer.size(),
                Math.max(0, replayBuffer.size() + newExamples.size() - REPLAY_CAPACITY)))
        .clear();
    replayBuffer.addAll(newExamples);
    List<TrainingExample> order = new ArrayList<>(replayBuffer);
    int count = Math.min(order.size(), MAX_EXAMPLES);
    for (int shuffle = 0; shuffle < SHUFFLE_COUNT; shuffle++) {
      Collections.shuffle(order, random);
      for (int i = 0; i < count; i++) {
        accumulateGradients(order.get(i));
        if (i % BATCH_SIZE == BATCH_SIZE - 1) {
          applyAdamStep(
              learningRate * (1 - 0.9f * (shuffle * count + i) / (SHUFFLE_COUNT * count)));
        }
      }
    }
    replayBuffer.subList(0, Math.max(0, replayBuffer.size() - REPLAY_CAPACITY)).clear();
    List<float[]> rows = List.of(weights);
    return new NeuralNetwork(
        QuantizedMatrix.quantizeSigned(rows.subList(0, firstOutputRow).toArray(float[][]::new)),
        QuantizedMatrix.quantizeSigned(
            VectorMath.transpose(
                rows.subList(firstOutputRow, rows.size()).toArray(float[][]::new))));
  }

  void computeOutputs(int firstOutput, int count, float[] outputs) {
    for (int i = 0; i < count; i++) {
      outputs[i] =
          VectorMath.dotProduct(
              weights[firstOutputRow + firstOutput + i], activations, 0, unitCount + 1);
    }
  }

  void backpropagate(int firstOutput, int count, float[] lossGradients) {
    for (int i = 0; i < count; i++) {
      outputRows[i] = firstOutputRow + firstOutput + i;
      outputGradients[outputRows[i]] = lossGradients[i];
      VectorMath.addScaled(
          gradients[outputRows[i]], activations, lossGradients[i], 0, unitCount + 1);
    }
    VectorMath.addSelectedRows(
        hiddenGradients, weights, outputRows, outputGradients, count, 0, unitCount);
  }

  private void accumulateGradients(TrainingExample example) {
    float[] inputs = example.inputs();
    System.arraycopy(weights[firstOutputRow - 1], 0, activations, 0, unitCount);
    VectorMath.addWeightedRows(activations, weights, inputs, firstOutputRow - 1, 0, unitCount);
    for (int unit = 0; unit < unitCount; unit++) {
      activations[unit] = Math.max(activations[unit], 0);
    }
    activations[unitCount] = 1;
    VectorMath.clearRange(hiddenGradients, 0, unitCount);
    example.backpropagateLoss(this);
    for (int unit = 0; unit < unitCount; unit++) {
      hiddenGradients[unit] *= Math.signum(activations[unit]);
    }
    for (int j = 0; j < firstOutputRow; j++) {
      VectorMath.addScaled(
          gradients[j], hiddenGradients, j == firstOutputRow - 1 ? 1 : inputs[j], 0, unitCount);
    }
  }

  private void applyAdamStep(float learningRate) {
    beta2Power *= BETA_2;
    float correctedRate = learningRate * (float) Math.sqrt(1 - beta2Power);
    for (int j = 0; j < weights.length; j++) {
      updateMoments(firstMoments[j], secondMoments[j], gradients[j]);
      updateWeights(
          weights[j],
          firstMoments[j],
          secondMoments[j],
          correctedRate,
          1 - learningRate * WEIGHT_DECAY);
    }
  }

  private static void updateMoments(float[] firstMoment, float[] secondMoment, float[] gradient) {
    for (int i = 0; i < firstMoment.length; i++) {
      float g = gradient[i];
      firstMoment[i] = BETA_1 * firstMoment[i] + (1 - BETA_1) * g;
      secondMoment[i] = BETA_2 * secondMoment[i] + (1 - BETA_2) * (g * g + 1e-4f);
    }
    VectorMath.clearRange(gradient, 0, gradient.length);
  }

  private static void updateWeights(
      float[] row,
      float[] firstMoment,
      float[] secondMoment,
      float learningRate,
      float decayFactor) {
    for (int i = 0; i < row.length; i++) {
      row[i] =
          decayFactor * row[i] - learningRate * firstMoment[i] / (float) Math.sqrt(secondMoment[i]);
    }
  }
}
