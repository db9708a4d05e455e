package org.spdi.codec.internal.encode.rate;

/** The 8x8 Walsh-Hadamard transform, a fast substitute for the DCT in rate estimates. */
public final class HadamardTransform {
  private static final int COEFFICIENT_COUNT = 64;

  private final float[] scratch = new float[COEFFICIENT_COUNT];

  /** Transforms 64 values in place, with a gain of 8. Element 0 becomes the DC coefficient. */
  public void transformBlock(float[] block) {
    for (int pair = 0; pair < 3; pair++) {
      applyButterflies(block, scratch);
      applyButterflies(scratch, block);
    }
  }

  private static void applyButterflies(float[] input, float[] output) {
    int half = COEFFICIENT_COUNT / 2;
    for (int i = 0; i < half; i++) {
      output[2 * i] = input[i] + input[i + half];
      output[2 * i + 1] = input[i] - input[i + half];
    }
  }
}
