package org.spdi.codec.internal.transform.model;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.spdi.codec.internal.entropy.PathTree;
import org.spdi.codec.picture.DictionaryException;
import org.spdi.codec.picture.FormatException;

/**
 * A shape's classes, and the tree of its modes. A mode is a class; a square class gives two modes,
 * of which the odd one is its transpose.
 */
public final class ShapeModel {
  public static final int MAX_CLASSES = 64;

  /** There is no 4-point DCT, so a block of height 4 must be small enough to skip the DCT. */
  private static final int MAX_LOG_ASPECT = 2;

  public final BlockShape shape;
  public final List<BlockClass> classes;
  public final PathTree tree;
  public final int modeCount;
  private final byte[] modeOfLeaf;
  private final int[] leafOfMode;

  /** Creates a model. {@code modeOfLeaf} must be a permutation of the modes. */
  public ShapeModel(BlockShape shape, List<BlockClass> classes, PathTree tree, byte[] modeOfLeaf)
      throws FormatException {
    this.shape = shape;
    this.classes = List.copyOf(classes);
    this.tree = tree;
    this.modeOfLeaf = modeOfLeaf.clone();
    modeCount = shape.isSquare() ? 2 * classes.size() : classes.size();
    leafOfMode = new int[modeCount];
    boolean[] seen = new boolean[modeCount];
    if (tree.getLeafCount() != modeCount) {
      throw new DictionaryException(
          "the mode tree of "
              + shape
              + " must have "
              + modeCount
              + " leaves, got "
              + tree.getLeafCount());
    }
    for (int leaf = 0; leaf < modeCount; leaf++) {
      int mode = modeOfLeaf[leaf];
      if (mode < 0 || mode >= modeCount || seen[mode]) {
        throw new DictionaryException(
            "the mode tree of "
                + shape
                + " must have distinct modes below "
                + modeCount
                + ", got "
                + mode);
      }
      seen[mode] = true;
      leafOfMode[mode] = leaf;
    }
  }

  static ShapeModel read(ByteBuffer in, boolean chroma) throws FormatException {

    // The search's chroma features have 4x4 units, and need one for each quadrant.
    int minLog = chroma ? BlockShape.MIN_LOG + 1 : BlockShape.MIN_LOG;
    int logWidth = TransformModel.readCount(in, minLog, BlockShape.MAX_LOG, "log2 block width");
    int logHeight = TransformModel.readCount(in, minLog, logWidth, "log2 block height");
    if (logWidth - logHeight > MAX_LOG_ASPECT) {
      throw new DictionaryException(
          "transform dictionary block aspect ratio must be <= "
              + (1 << MAX_LOG_ASPECT)
              + ", got "
              + (1 << (logWidth - logHeight)));
    }
    BlockShape shape = new BlockShape(chroma, logWidth, logHeight);
    List<BlockClass> classes = new ArrayList<>();
    for (int k = TransformModel.readCount(in, 1, MAX_CLASSES, "class count"); k > 0; k--) {
      classes.add(BlockClass.read(in, shape));
    }
    byte[] childCounts = new byte[in.get() & 0xff];
    in.get(childCounts);
    PathTree tree = new PathTree(childCounts);
    byte[] modeOfLeaf = new byte[tree.getLeafCount()];
    in.get(modeOfLeaf);
    return new ShapeModel(shape, classes, tree, modeOfLeaf);
  }

  void write(ByteArrayOutputStream out) {
    out.write(shape.logWidth);
    out.write(shape.logHeight);
    out.write(classes.size());
    for (BlockClass blockClass : classes) {
      blockClass.write(out);
    }
    out.write(tree.getNodeCount());
    for (int node = 0; node < tree.getNodeCount(); node++) {
      out.write(tree.getChildCount(node));
    }
    out.writeBytes(modeOfLeaf);
  }

  /** Returns a copy with {@code newClasses}, of which there must be as many as before. */
  public ShapeModel withClasses(List<BlockClass> newClasses) throws FormatException {
    return new ShapeModel(shape, newClasses, tree, modeOfLeaf);
  }

  public int getMode(int leaf) {
    return modeOfLeaf[leaf];
  }

  public int getLeaf(int mode) {
    return leafOfMode[mode];
  }

  public int getClassIndex(int mode) {
    return shape.isSquare() ? mode >> 1 : mode;
  }

  /** Returns the index of the magnitude weights of a {@code plane} in a {@code mode}. */
  public int getMagnitudeWeightsIndex(int mode, int plane) {
    return getClassIndex(mode) * shape.getPlaneCount() + plane;
  }

  public BlockClass getBlockClass(int mode) {
    return classes.get(getClassIndex(mode));
  }
}
