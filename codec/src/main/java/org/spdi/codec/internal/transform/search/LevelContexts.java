package org.spdi.codec.internal.transform.search;

import org.spdi.codec.internal.transform.model.BlockShape;
import org.spdi.codec.internal.transform.model.FastMath;
import org.spdi.codec.internal.transform.model.LevelTables;
import org.spdi.codec.internal.transform.model.VectorMath;
import org.spdi.codec.internal.transform.syntax.MagnitudePredictor;

/** The entropy contexts of all levels of a plane, from known or estimated magnitudes. */
public final class LevelContexts {
  private static final float GRADIENT_DAMPING = 0.1f;
  private static final float MAX_GRADIENT = 2.8f;

  /** A step of a level is half a unit of magnitude; 0.7 of the derivative measured best. */
  private static final float GRADIENT_SCALE = 0.5f * 0.7f * 1.44f * LevelTables.BIT;

  public final float[] expectedMagnitudes = new float[BlockShape.MAX_COEFFICIENTS];

  /** The bin of each level's expected magnitude. */
  public final int[] magnitudeBins = new int[BlockShape.MAX_COEFFICIENTS];

  /** The context of each level for quantizer 0. */
  public final int[] contextIndices = new int[BlockShape.MAX_COEFFICIENTS];

  /** The bin of the end flag after each level. */
  public final int[] endBins = new int[BlockShape.MAX_COEFFICIENTS];

  private final float[] gradients = new float[BlockShape.MAX_COEFFICIENTS];
  private final int[] nonzeroPositions = new int[BlockShape.MAX_COEFFICIENTS + 1];

  /**
   * Computes the contexts of the first {@code count} levels.
   *
   * @param magnitudes half the absolute value of each level
   */
  public void computeContexts(
      MagnitudePredictor magnitudePredictor,
      float[][] feedback,
      float[] feedbackSums,
      float[] magnitudes,
      int count) {
    int nonzeroCount = 0;
    for (int i = 0; i < count; i++) {
      nonzeroPositions[nonzeroCount] = i;

      nonzeroCount += -Float.floatToRawIntBits(magnitudes[i]) >>> 31;
    }
    magnitudePredictor.predictMagnitudes(expectedMagnitudes, 0, count);
    VectorMath.addSelectedRows(
        expectedMagnitudes, feedback, nonzeroPositions, magnitudes, nonzeroCount, 0, count);
    float remaining = magnitudePredictor.total;
    for (int i = 0; i < count; i++) {
      magnitudeBins[i] = LevelTables.getBin(expectedMagnitudes[i]);
      contextIndices[i] = LevelTables.getContext(magnitudeBins[i], remaining);
      remaining += magnitudes[i] * feedbackSums[i] - expectedMagnitudes[i];
      endBins[i] = LevelTables.getBin(remaining);
    }
  }

  /**
   * Estimates the bits that a unit increase of each level adds to the later levels, by raising
   * their expected magnitudes. Call it after {@link #computeContexts} with the same {@code
   * magnitudes}.
   *
   * @param feedbackBits receives the estimates, in units of {@link LevelTables#BIT}
   */
  void estimateFeedbackBits(float[][] feedback, float[] magnitudes, int count, int[] feedbackBits) {
    for (int i = 0; i < count; i++) {
      // The derivative of a geometric distribution's code length in its mean, damped near 0.
      float mean = expectedMagnitudes[i];
      gradients[i] = (mean - magnitudes[i]) / ((mean + GRADIENT_DAMPING) * (1 + mean));
    }
    for (int i = 0; i < count; i++) {
      float gradient = VectorMath.dotProduct(feedback[i], gradients, i + 1, count);
      feedbackBits[i] = (int) (GRADIENT_SCALE * FastMath.clampMagnitude(gradient, MAX_GRADIENT));
    }
  }
}
