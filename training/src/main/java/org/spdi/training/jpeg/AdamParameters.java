package org.spdi.training.jpeg;

import java.util.Arrays;

/** A vector of parameters with its gradients and the state of the Adam optimizer. */
final class AdamParameters {
  final float[] values;
  final float[] gradients;
  private final float[] firstMoments;
  private final float[] secondMoments;

  AdamParameters(int count) {
    values = new float[count];
    gradients = new float[count];
    firstMoments = new float[count];
    secondMoments = new float[count];
  }

  /** Returns the factor of the learning rate: a warm-up, a linear decay and the bias correction. */
  static float getSchedule(int step, int stepCount) {
    return (float)
        (Math.min(1, (step + 1) / 50.0)
            * (1.002 - (double) step / stepCount)
            * Math.sqrt(1 - StrictMath.pow(0.995, step + 1)));
  }

  /**
   * Takes one step and clears the gradients. Parameters whose squared gradients are far below
   * {@code damping} move slowly, so that rare features stay near their initial values.
   */
  void applyGradients(float rate, float damping) {
    float[] first = firstMoments;
    float[] second = secondMoments;
    float[] gradients = this.gradients;
    float[] values = this.values;
    for (int i = 0; i < values.length; i++) {
      first[i] = 0.9f * first[i] + 0.1f * gradients[i] + 1e-12f;
    }
    for (int i = 0; i < values.length; i++) {
      second[i] = 0.995f * second[i] + 0.005f * (gradients[i] * gradients[i] + damping);
    }
    for (int i = 0; i < values.length; i++) {
      values[i] -= rate * first[i] / (float) Math.sqrt(second[i]);
    }
    Arrays.fill(gradients, 0);
  }
}
