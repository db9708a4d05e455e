package org.spdi.codec.internal.transform.block;

import org.spdi.codec.internal.transform.model.BlockShape;

/** The syntax elements of a block. Arrays are indexed by the block's plane, from 0. */
public final class BlockCode {
  /** Each CfL symbol's offset from the predicted alpha. Symbol 0 means an alpha of 0. */
  private static final float[] CFL_ALPHA_OFFSETS = {
    0, -0.5f, -0.28f, -0.14f, -0.06f, 0, 0.06f, 0.14f, 0.28f, 0.5f
  };

  public int mode;
  public final int[] cflSymbols = new int[2];

  /** The quantized coefficients. */
  public final int[][] levels = new int[2][BlockShape.MAX_COEFFICIENTS];

  /** The number of levels up to and including the last nonzero one. */
  public final int[] levelCounts = new int[2];

  /** The intra prediction, which is derived from the mode and not coded. */
  public final float[][] predictions = new float[2][BlockShape.MAX_LOW_FREQUENCY];

  /** Returns the chroma-from-luma (CfL) alpha of a {@code symbol}, for chroma plane 0 or 1. */
  public static float getCflAlpha(PartitionNode node, int plane, int symbol) {
    return symbol == 0 ? 0 : node.context.predictedAlphas[plane] + CFL_ALPHA_OFFSETS[symbol];
  }

  public float getCflAlpha(PartitionNode node, int plane) {
    return node.chroma ? getCflAlpha(node, plane, cflSymbols[plane]) : 0;
  }

  /** Copies {@code other}, which is the code of a block of this {@code shape}. */
  public void copyFrom(BlockCode other, BlockShape shape) {
    mode = other.mode;
    for (int plane = 0; plane < shape.getPlaneCount(); plane++) {
      cflSymbols[plane] = other.cflSymbols[plane];
      levelCounts[plane] = other.levelCounts[plane];
      System.arraycopy(other.levels[plane], 0, levels[plane], 0, levelCounts[plane]);
      System.arraycopy(other.predictions[plane], 0, predictions[plane], 0, shape.lowFrequencyCount);
    }
  }

  /** Returns the number of levels that are not 0. */
  public int countNonzeroLevels(PartitionNode node) {
    int count = 0;
    for (int plane = 0; plane < node.shape.getPlaneCount(); plane++) {
      for (int i = 0; i < levelCounts[plane]; i++) {
        count += levels[plane][i] == 0 ? 0 : 1;
      }
    }
    return count;
  }

  /** Returns the coded block flags: a bit for each plane that has a nonzero level. */
  public int getCodedFlags(PartitionNode node) {
    return (levelCounts[0] > 0 ? 1 : 0) | (node.chroma && levelCounts[1] > 0 ? 2 : 0);
  }
}
