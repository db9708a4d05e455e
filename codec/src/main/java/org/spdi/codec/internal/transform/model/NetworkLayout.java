package org.spdi.codec.internal.transform.model;

/**
 * The input counts and output indices of a shape's entropy and pruning networks. An output is a
 * base-2 logit.
 */
public final class NetworkLayout {
  /** The first output of the four splits, in both networks. */
  public static final int FIRST_SPLIT_OUTPUT = 0;

  public static final int SPLIT_COUNT = 4;

  /** The first output of a luma node's delta QP. */
  public static final int FIRST_DELTA_QP_OUTPUT = FIRST_SPLIT_OUTPUT + SPLIT_COUNT;

  public static final int DELTA_QP_COUNT = 7;

  /** The number of chroma-from-luma (CfL) alpha symbols. */
  public static final int CFL_SYMBOL_COUNT = 10;

  /** The first output of the modes, in the pruning network. */
  public static final int FIRST_MODE_OUTPUT = FIRST_SPLIT_OUTPUT + SPLIT_COUNT;

  /** The number of pruning network inputs that are features of the source picture. */
  public static final int SOURCE_INPUT_COUNT = 28;

  /** The number of entropy network inputs for luma. Chroma's inputs begin with the same ones. */
  public static final int LUMA_INPUT_COUNT = 32;

  public static final int CHROMA_INPUT_COUNT = 48;

  private NetworkLayout() {}

  public static int getEntropyInputCount(BlockShape shape) {
    return shape.chroma ? CHROMA_INPUT_COUNT : LUMA_INPUT_COUNT;
  }

  public static int getPruningInputCount(BlockShape shape) {
    return getEntropyInputCount(shape) + SOURCE_INPUT_COUNT;
  }

  /** Returns the first output of the CfL symbols of chroma plane 0 or 1. */
  public static int getCflOutput(int plane) {
    return FIRST_SPLIT_OUTPUT + SPLIT_COUNT + plane * CFL_SYMBOL_COUNT;
  }

  /** Returns the first output of the children of {@code node} in the mode tree. */
  public static int getBranchOutput(ShapeModel model, int node) {
    return getRootOutput(model.shape) + model.tree.getFirstChild(node);
  }

  /** Returns the first output of the coded block flags in {@code mode}. */
  public static int getCodedFlagsOutput(ShapeModel model, int mode) {
    return getRootOutput(model.shape)
        + model.tree.getNodeCount()
        + (mode << model.shape.getPlaneCount());
  }

  /**
   * Returns the output count, with two of padding so that outputs can be computed four at a time.
   */
  public static int getEntropyOutputCount(ShapeModel model) {
    return getCodedFlagsOutput(model, model.modeCount) + 2;
  }

  public static int getPruningOutputCount(ShapeModel model) {
    return FIRST_MODE_OUTPUT + model.modeCount;
  }

  private static int getRootOutput(BlockShape shape) {
    return (shape.chroma ? getCflOutput(2) : FIRST_DELTA_QP_OUTPUT + DELTA_QP_COUNT) - 1;
  }
}
