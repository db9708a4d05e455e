package org.spdi.codec.internal.transform.reference;

import static org.spdi.codec.internal.transform.reference.ReferenceMath.exp2;
import static org.spdi.codec.internal.transform.reference.ReferenceMath.floatToBits;

import java.nio.ByteBuffer;

/** The header of transform.md, and the values derived from it: steps, tile sizes and colors. */
final class ReferenceHeader {
  private static final int[] VISUAL = {4730, 7671, -3574, 4730, -3528, -115, 4730, -1848, 11413};

  final int tuneIndex;
  final int deltaQpScale;
  final float[] tilts;
  final boolean deblocking;
  final float[] strengths;
  final float baseStep;
  private final int superblocks;
  private final float[] matrix = new float[9];

  ReferenceHeader(byte[] bytes) {
    ByteBuffer in = ByteBuffer.wrap(bytes);
    int preset = in.get() & 0xff;
    boolean visual = (preset & 63) == 1;
    for (int i = 0; i < 9; i++) {
      matrix[i] =
          (preset == 0
                  ? in.getShort()
                  : visual ? VISUAL[i] : computeOrthonormalEntry(preset & 31, i))
              / 8192f;
    }
    int deblockingBit = preset >> 6 & 1;
    int strength = 16 * (preset >> 7);
    int[] fields =
        visual
            ? new int[] {1, 4, 40, 48, deblockingBit, strength, strength}
            : new int[] {0, 0, 0, 0, deblockingBit, strength, strength};
    for (int i = 0; preset == 0 && i < fields.length; i++) {
      fields[i] = in.get() & 0xff;
    }
    tuneIndex = fields[0];
    deltaQpScale = fields[1];
    tilts = new float[] {fields[2] / 16f, fields[3] / 16f};
    deblocking = fields[4] != 0;
    strengths = new float[] {fields[5] / 16f, fields[6] / 16f};
    int sizeAndStep = in.getChar();
    superblocks = (sizeAndStep >> 10) + 1;
    baseStep = exp2((sizeAndStep & 1023) / 64.0 - 5);
  }

  private static int computeOrthonormalEntry(int a, int entry) {
    double p = (1 - entry / 3) / Math.sqrt(2);
    double q = (entry / 3 == 1 ? -2 : 1) / Math.sqrt(6);
    double cos = StrictMath.cos(Math.PI * a / 32);
    double sin = StrictMath.sin(Math.PI * a / 32);
    double[] row = {1 / Math.sqrt(3), p * cos + q * sin, q * cos - p * sin};
    return (int) Math.round(8192 * row[entry % 3]);
  }

  float getStep(int deltaQp) {
    return baseStep * exp2(deltaQp * deltaQpScale / 16.0);
  }

  int computeTileLength(int n) {
    int k = (n - 1) / (64 * superblocks) + 1;
    return 64 * ((n - 1) / (64 * k) + 1);
  }

  /** Returns the number of planes that the restoration filter runs on. */
  int getRestoredPlaneCount(int planeCount) {
    return strengths[1] > 0 ? planeCount : strengths[0] > 0 ? 1 : 0;
  }

  int computeSample(int channel, float[] p, int max) {
    float s = max / 255f;
    float v = 128 * s;
    for (int plane = 0; plane < p.length; plane++) {
      v += (matrix[3 * channel + plane] * s) * p[plane];
    }
    return floatToBits(0.5f * (Math.abs(v) - Math.abs(v - max) + max) + 12582912) & max;
  }
}
