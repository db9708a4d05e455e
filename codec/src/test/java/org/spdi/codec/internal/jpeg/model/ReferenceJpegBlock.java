package org.spdi.codec.internal.jpeg.model;

/** The variables of one block in docs/format/jpeg-model.md. */
final class ReferenceJpegBlock {
  final int[] values = new int[64];
  final float[] means = new float[64];
  final float[] top = new float[8];
  final float[] left = new float[8];
  final float[] bottomEdge = new float[8];
  final float[] rightEdge = new float[8];
  final float[][] amplitudes = new float[8][8];

  /** Luma and Previous, with their bottom and right edge means. */
  final float[][] references = new float[2][64];

  final float[] referenceBottoms = new float[2];
  final float[] referenceRights = new float[2];

  /** LL, LP, PP, LA and PA. */
  final float[] moments = new float[5];

  long mask;
  long lumaMask;
  long previousMask;
  int sum;
  float meanSum;
  float topMean;
  float leftMean;
  float expected;
  float energy;
  float verticalProduct;
  float horizontalProduct;
  float verticalCorrelation;
  float horizontalCorrelation;

  float getAmplitude(int u, int v) {
    return u < 0 || v < 0 ? 0 : amplitudes[u][v];
  }

  static float sumAdjacent(float[] edge, int frequency) {
    return (frequency > 0 ? Math.abs(edge[frequency - 1]) : 0)
        + (frequency < 7 ? Math.abs(edge[frequency + 1]) : 0);
  }

  static float sumLowFrequencies(float[] edge) {
    return Math.abs(edge[1]) + Math.abs(edge[2]) + Math.abs(edge[3]);
  }
}
