package org.spdi.codec.internal.transform.reference;

import static org.spdi.codec.internal.transform.reference.ReferenceMath.buildCdf;
import static org.spdi.codec.internal.transform.reference.ReferenceMath.clamp;
import static org.spdi.codec.internal.transform.reference.ReferenceMath.floatToBits;
import static org.spdi.codec.internal.transform.reference.ReferenceMath.sum;

import org.spdi.codec.internal.entropy.RangeDecoder;

/** Reads the levels of one plane of a block, as in transform-blocks.md. */
final class ReferenceLevelDecoder {
  private static final int[][] NEXT_STATES = {{0, 4, 1, 5, 6, 2, 7, 3}, {4, 0, 5, 1, 2, 6, 3, 7}};

  private ReferenceLevelDecoder() {}

  static int[] readLevels(
      RangeDecoder decoder,
      ReferenceModel.PlaneTables tables,
      float[][] feedback,
      float step,
      float[] expected,
      float total) {
    int count = expected.length;
    int[] levels = new int[count];
    float remaining = total;
    int state = 0;
    for (int i = 0; i < count; i++) {
      int quantizer = state >> 1 & 1;
      int b = getBin(expected[i]);
      int sumBin = clamp((floatToBits(remaining) >> 23) - 124, 0, 7);
      int rawBits = Math.max(0, (b - 36) >> 2);
      int index =
          decoder.codeSymbol(buildCdf(tables.tokens()[(sumBin * 64 + b) * 2 + quantizer]), 0, 0);
      if (index == 15) {
        index += Math.min(decoder.codeExpGolomb(0), (int) (65536 / step) >> rawBits);
      }
      if (rawBits > 0) {
        index = (index << rawBits) + decoder.codeBits(rawBits, 0);
      }
      remaining -= expected[i];
      state = NEXT_STATES[index & 1][state];
      if (index > 0) {
        int magnitude = 2 * index - quantizer;
        levels[i] = decoder.codeSign(0) == 1 ? -magnitude : magnitude;
        remaining += (0.5f * magnitude) * sum(feedback[i]);
        if (i == count - 1
            || decoder.codeBit(buildCdf(tables.ends()[getBin(remaining)])[1], 0) == 1) {
          break;
        }
        for (int j = i + 1; j < count; j++) {
          expected[j] += (0.5f * magnitude) * feedback[i][j];
        }
      }
    }
    return levels;
  }

  static float getReconstructionPoint(int level) {
    int magnitude = Math.abs(level);
    return Integer.signum(level)
        * (magnitude == 1 ? 1.125f : magnitude == 2 ? 1.96875f : magnitude);
  }

  private static int getBin(float v) {
    return clamp((floatToBits(v) >> 21) - 476, 0, 63);
  }
}
