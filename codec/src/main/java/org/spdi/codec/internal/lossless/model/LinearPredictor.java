package org.spdi.codec.internal.lossless.model;

import java.util.Arrays;
import org.spdi.codec.internal.entropy.RangeCoder;

/**
 * The linear predictor of one plane of a tile. Its taps are causal neighbors in that plane, and 3x3
 * co-located samples in up to two previous planes.
 */
public final class LinearPredictor {
  /** The quantized weight that represents 1. */
  public static final int UNIT = 256;

  public static final int MAX_WEIGHT = 8 * UNIT;

  public static final int WEST = 0;
  static final int WEST_WEST = 1;
  public static final int NORTH = 2;
  static final int CURRENT_PLANE_TAPS = 18;
  static final int PREVIOUS_PLANE_TAPS = 9;

  /** The tap offsets: the current plane's, and then each previous plane's, center first. */
  private static final int[] DX = {
    -1, -2, 0, -1, 1, 0, -2, 2, -1, 1, -2, 2, 0, -3, 3, -1, 1, 3, //
    0, -1, 0, 1, 0, -1, 1, -1, 1, //
    0, -1, 0, 1, 0, -1, 1, -1, 1
  };

  private static final int[] DY = {
    0, 0, -1, -1, -1, -2, -1, -1, -2, -2, -2, -2, -3, -1, -1, -3, -3, -2, //
    0, 0, -1, 0, 1, -1, -1, 1, 1, //
    0, 0, -1, 0, 1, -1, -1, 1, 1
  };

  private static final int FIRST_ROW_TAP = 2;

  private final int tapCount;
  private final float[] weights;
  private final float[][] rows;

  /** Codes the weights of all taps but the anchors. The decoder passes zeros. */
  LinearPredictor(RangeCoder coder, int[] quantizedWeights) {
    tapCount = quantizedWeights.length;
    int paddedCount = FIRST_ROW_TAP + (tapCount - FIRST_ROW_TAP + 3) / 4 * 4;
    weights = new float[paddedCount];
    rows = new float[paddedCount][];
    weights[NORTH] = 1;
    int rawBits = coder.codeUniform(8, selectRawBitCount(quantizedWeights));
    for (int tap = 0; tap < tapCount; tap++) {
      if (getAnchorTap(tap) != tap) {
        int zigzag = ResidualCoder.encodeZigzag(quantizedWeights[tap]);
        int high = Math.min(coder.codeExpGolomb(zigzag >> rawBits), (2 * MAX_WEIGHT) >> rawBits);
        zigzag = high << rawBits | coder.codeBits(rawBits, zigzag & ((1 << rawBits) - 1));
        weights[tap] = ResidualCoder.decodeZigzag(zigzag) / (float) UNIT;
        weights[getAnchorTap(tap)] -= weights[tap];
      }
    }
  }

  public static int getTapCount(int plane) {
    return CURRENT_PLANE_TAPS + PREVIOUS_PLANE_TAPS * Math.min(plane, 2);
  }

  public static int getDx(int tap) {
    return DX[tap];
  }

  public static int getDy(int tap) {
    return DY[tap];
  }

  /** Returns 0 for a tap in the current plane, and 1 or 2 for one in a previous plane. */
  public static int getPlaneDistance(int tap) {
    return tap < CURRENT_PLANE_TAPS ? 0 : 1 + (tap - CURRENT_PLANE_TAPS) / PREVIOUS_PLANE_TAPS;
  }

  /** Returns the tap whose implied weight makes the sum 1 (current plane) or 0 (previous). */
  public static int getAnchorTap(int tap) {
    return tap < CURRENT_PLANE_TAPS
        ? NORTH
        : tap - (tap - CURRENT_PLANE_TAPS) % PREVIOUS_PLANE_TAPS;
  }

  float getWeight(int tap) {
    return weights[tap];
  }

  /** Sums the taps outside the current row. {@code values} is indexed by plane distance. */
  void predictRow(RowRingBuffer[] values, int y, float[] sum) {
    for (int tap = FIRST_ROW_TAP; tap < rows.length; tap++) {
      int validTap = Math.min(tap, tapCount - 1);
      rows[tap] = values[getPlaneDistance(validTap)].getRow(DX[validTap], y + DY[validTap]);
    }
    Arrays.fill(sum, 0);
    for (int tap = FIRST_ROW_TAP; tap < rows.length; tap += 4) {
      RowKernels.addWeighted(sum, rows, weights, tap);
    }
  }

  private static int selectRawBitCount(int[] quantizedWeights) {
    int best = 0;
    int minBits = Integer.MAX_VALUE;
    for (int rawBits = 0; rawBits < 8; rawBits++) {
      int bits = 0;
      for (int weight : quantizedWeights) {
        int high = ResidualCoder.encodeZigzag(weight) >> rawBits;
        bits += rawBits + 2 * (31 - Integer.numberOfLeadingZeros(high + 1));
      }
      if (bits < minBits) {
        minBits = bits;
        best = rawBits;
      }
    }
    return best;
  }
}
