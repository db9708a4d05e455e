package org.spdi.codec.internal.transform.block;

import org.jspecify.annotations.Nullable;
import org.spdi.codec.internal.transform.model.BlockShape;
import org.spdi.codec.internal.transform.model.ShapeEntropyModel;
import org.spdi.codec.internal.transform.model.ShapeModel;

/**
 * A node of the partition tree, with its reference samples and entropy context. One instance is
 * reused for all nodes at a depth. Only this class writes its fields, which are public because the
 * block loops read them.
 */
public final class PartitionNode {
  /** A delta QP is coded for each block above this area, and once for all blocks within it. */
  private static final int QUANTIZATION_GROUP_AREA = 256;

  public final TileState tile;
  public final int depth;

  /** The reference samples of each plane. A luma node uses only the first. */
  public final ReferenceSamples[] references = {
    new ReferenceSamples(), new ReferenceSamples(), new ReferenceSamples()
  };

  public final ContextFeatures context = new ContextFeatures();
  public final DecisionCoder decisionCoder = new DecisionCoder();

  public boolean chroma;
  public int x;
  public int y;
  public int width;
  public int height;
  public int logWidth;
  public int logHeight;
  public int shapeIndex;
  public ShapeModel shapeModel;
  public BlockShape shape;
  public ShapeEntropyModel entropyModel;

  /** The number of reconstructed pixels past the top-right corner, and past the bottom-left one. */
  int availableRight;

  int availableBelow;
  int binaryDepth;
  boolean lastChild;
  boolean besideSibling;
  boolean deltaQpKnown;
  int parentDeltaQp;
  private int deltaQp;
  private @Nullable PartitionNode child;

  /** Creates the root node of a tile's superblocks. */
  public PartitionNode(TileState tile) {
    this(tile, 0);
  }

  private PartitionNode(TileState tile, int depth) {
    this.tile = tile;
    this.depth = depth;
    shapeModel = tile.model.shapes.get(0);
    shape = shapeModel.shape;
    entropyModel = tile.tuneModel.shapes().get(0);
  }

  /** Moves the root node to the superblock at ({@code left}, {@code top}). */
  public void enterSuperblock(boolean isChroma, int left, int top) {
    chroma = isChroma;
    x = left;
    y = top;
    availableRight = BlockShape.MAX_SIDE;
    availableBelow = 0;
    binaryDepth = 0;
    lastChild = false;
    besideSibling = false;
    deltaQpKnown = tile.quantizer.deltaQpScale == 0;
    parentDeltaQp = 0;
    loadContext(BlockShape.MAX_LOG, BlockShape.MAX_LOG);
  }

  /** Returns the node of a child of {@code split}, or null if it lies outside the tile. */
  public @Nullable PartitionNode enterChild(Split split, int childIndex) {
    boolean vertical = splitsVertically(split);
    boolean horizontal = splitsHorizontally(split);
    int column = vertical ? childIndex & 1 : 0;
    int row = vertical ? childIndex >> 1 : childIndex;
    int childX = x + column * (width / 2);
    int childY = y + row * (height / 2);
    if (childX >= tile.buffer.width || childY >= tile.buffer.height) {
      return null;
    }
    if (child == null) {
      child = new PartitionNode(tile, depth + 1);
    }
    PartitionNode next = child;
    next.chroma = chroma;
    next.x = childX;
    next.y = childY;
    next.availableRight =
        (row == 0 ? availableRight : 0) + (vertical && column == 0 ? width / 2 : 0);
    next.availableBelow =
        column == 0 ? availableBelow + (horizontal && row == 0 ? height / 2 : 0) : 0;
    next.binaryDepth = split == Split.QUAD ? 0 : binaryDepth + 1;
    next.lastChild = childIndex == split.childCount - 1;
    next.besideSibling = vertical;
    next.deltaQpKnown = deltaQpKnown || signalsDeltaQp(split);
    next.parentDeltaQp = deltaQp;
    next.loadContext(vertical ? logWidth - 1 : logWidth, horizontal ? logHeight - 1 : logHeight);
    return next;
  }

  /** Returns a bit for each split that the dictionary allows here. */
  public int getAllowedSplits() {
    int mask = 1 << Split.NONE.getSymbol();
    if (binaryDepth == 0 && hasShape(shape.logWidth - 1, shape.logHeight - 1)) {
      mask |= 1 << Split.QUAD.getSymbol();
    }
    if (binaryDepth < tile.model.maxBinaryDepth) {
      mask |=
          hasShape(shape.logWidth - 1, shape.logHeight) ? 1 << Split.HALVE_WIDTH.getSymbol() : 0;
      mask |=
          hasShape(shape.logWidth, shape.logHeight - 1) ? 1 << Split.HALVE_HEIGHT.getSymbol() : 0;
    }
    return mask;
  }

  /** Returns whether a delta QP follows {@code split} in the bitstream. */
  public boolean signalsDeltaQp(Split split) {
    return !chroma
        && !deltaQpKnown
        && (split == Split.NONE || shape.area <= QUANTIZATION_GROUP_AREA);
  }

  public int getDeltaQp() {
    return deltaQp;
  }

  /**
   * Replaces the predicted delta QP with a signaled one. Children that are entered later inherit
   * it.
   */
  public void setDeltaQp(int value) {
    deltaQp = value;
  }

  public boolean isTall() {
    return height > width;
  }

  /** Returns whether the block is transposed in {@code mode}. */
  public boolean isTransposed(int mode) {
    return width == height ? (mode & 1) == 1 : height > width;
  }

  /** Returns the first of the planes that the block covers. */
  public int getFirstPlane() {
    return chroma ? 1 : 0;
  }

  /** Returns the increase of the quantizer step from frequency 0 to 1. */
  public float getFrequencySlope() {
    return getStep() * tile.quantizer.getTilt(chroma);
  }

  public float getStep() {
    return tile.quantizer.getStep(deltaQp);
  }

  private boolean splitsVertically(Split split) {
    return split == Split.QUAD || (split == Split.HALVE_WIDTH) != isTall();
  }

  private boolean splitsHorizontally(Split split) {
    return split == Split.QUAD || !splitsVertically(split);
  }

  private boolean hasShape(int logA, int logB) {
    return tile.model.findShapeIndex(chroma, logA, logB) >= 0;
  }

  private void loadContext(int newLogWidth, int newLogHeight) {
    logWidth = newLogWidth;
    logHeight = newLogHeight;
    width = 1 << logWidth;
    height = 1 << logHeight;
    shapeIndex = tile.model.findShapeIndex(chroma, logWidth, logHeight);
    shapeModel = tile.model.shapes.get(shapeIndex);
    shape = shapeModel.shape;
    entropyModel = tile.tuneModel.shapes().get(shapeIndex);
    for (int plane = 0; plane < (chroma ? 3 : 1); plane++) {
      references[plane].loadSamples(tile.buffer, plane, this, tile.baseSamples[plane]);
    }
    context.computeFeatures(this);
    deltaQp = context.predictedDeltaQp;
    decisionCoder.evaluateNetwork(
        shapeModel, entropyModel.entropyNetwork(), context.features, tile.logitBiases[shapeIndex]);
  }
}
