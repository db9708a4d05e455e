package org.spdi.codec.internal.jpeg.model;

import java.nio.ByteBuffer;

/** One half of a model file, read as "Model file" in docs/format/jpeg-model.md describes. */
final class ReferenceJpegModel {
  /** For each slot: 8 magnitude, 5 context and 4 static weights, and 4 border biases. */
  final long[][] weights = new long[78][21];

  final float[][] offsets = new float[78][8];
  final float[][] termWeights = new float[78][5];
  final int[][] priors = new int[1872][31];
  final boolean hasNetwork;
  final float[][] rows = new float[1696][48];
  final float[][][] outputWeights = new float[78][12][49];

  ReferenceJpegModel(ByteBuffer input) {
    for (int slot = 0; slot < 78; slot++) {
      for (int i = 0; i < 4 * 21; i++) {
        weights[slot][i / 4] += input.getShort() * (1L << (16 * (i % 4)));
      }
      for (int i = 0; i < 8; i++) {
        offsets[slot][i] = input.getShort() / 1024f;
      }
      for (int i = 0; i < 5; i++) {
        termWeights[slot][i] = input.getShort() / 4096f;
      }
    }
    for (int[] prior : priors) {
      for (int symbol = 0; symbol < 31; symbol++) {
        int code = Byte.toUnsignedInt(input.get());
        prior[symbol] = (16 + code % 16) * (1 << (code / 16));
      }
    }
    hasNetwork = input.get() == 1;
    if (hasNetwork) {
      readVectors(input, rows);
      for (float[][] vectors : outputWeights) {
        readVectors(input, vectors);
      }
    }
  }

  private static void readVectors(ByteBuffer input, float[][] vectors) {
    for (float[] vector : vectors) {
      int step = input.getChar();
      for (int i = 0; i < vector.length; i++) {
        vector[i] = step * input.get() * 0x1p-19f;
      }
    }
  }
}
