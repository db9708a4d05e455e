package org.spdi.codec.internal.atoms.model;

import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.spdi.codec.internal.entropy.PathTree;
import org.spdi.codec.picture.DictionaryException;
import org.spdi.codec.picture.FormatException;
import org.spdi.codec.picture.Limits;

/** The immutable atoms model of a dictionary: the shapes, their tree, and the initial logits. */
@SuppressWarnings("EnumOrdinal") // The order of the profiles is part of the format.
public final class AtomsModel {
  /** The most leaves that a dictionary may have. */
  public static final int MAX_LEAVES = 1024;

  /** The stored weight that equals a natural logit of 1. */
  public static final int WEIGHT_UNIT = 1024;

  private static final int SHAPE_BYTES = 22;

  private final PathTree tree;
  private final List<AtomShape> shapes;
  private final byte[] adaptationRates;
  private final short[] weights;
  private @Nullable Object derivedTables;

  /**
   * Validates and copies the components of a model.
   *
   * @param adaptationRates the unsigned adaptation rate of each {@link LogitTable}
   * @param weights the initial weights of all tables, concatenated
   */
  public AtomsModel(PathTree tree, List<AtomShape> shapes, byte[] adaptationRates, short[] weights)
      throws FormatException {
    Limits.checkLimit(tree.getLeafCount(), MAX_LEAVES, "leaves in an atoms dictionary");
    if (tree.getLeafCount() < 2) {
      throw new DictionaryException("an atoms dictionary must have at least 2 leaves, got 1");
    }
    if (shapes.size() != tree.getLeafCount()
        || adaptationRates.length != LogitTable.values().length
        || weights.length != LogitTable.countWeights(tree.getNodeCount())) {
      throw new DictionaryException(
          "the shape, rate or weight count of an atoms dictionary does not match its tree of "
              + tree.getNodeCount()
              + " nodes");
    }
    for (int i = 0; i < shapes.size(); i++) {
      if (!shapes.get(i).isValid()) {
        throw new DictionaryException("leaf " + i + " of an atoms dictionary is out of range");
      }
    }
    this.tree = tree;
    this.shapes = List.copyOf(shapes);
    this.adaptationRates = adaptationRates.clone();
    this.weights = weights.clone();
  }

  /** Reads what {@link #toBytes} wrote. */
  public static AtomsModel parse(byte[] bytes) throws FormatException {
    ByteBuffer input = ByteBuffer.wrap(bytes);
    try {
      byte[] childCounts = new byte[input.getChar()];
      input.get(childCounts);
      PathTree tree = new PathTree(childCounts);
      Limits.checkLimit(tree.getLeafCount(), MAX_LEAVES, "leaves in an atoms dictionary");
      List<AtomShape> shapes = new ArrayList<>();
      for (int i = 0; i < tree.getLeafCount(); i++) {
        shapes.add(readShape(input));
      }
      byte[] rates = new byte[LogitTable.values().length];
      input.get(rates);
      short[] weights = new short[LogitTable.countWeights(tree.getNodeCount())];
      if (input.remaining() > 2 * weights.length) {
        throw new DictionaryException("an atoms dictionary has bytes past its end");
      }
      input.asShortBuffer().get(weights);
      return new AtomsModel(tree, shapes, rates, weights);
    } catch (BufferUnderflowException e) {
      throw new DictionaryException("an atoms dictionary is truncated");
    }
  }

  private static AtomShape readShape(ByteBuffer input) throws FormatException {
    int profileCode = input.get() & 0xff;
    if (profileCode >= AtomShape.Profile.values().length) {
      throw new DictionaryException(
          "an atoms dictionary has a leaf of unknown profile " + profileCode);
    }
    return new AtomShape(
        AtomShape.Profile.values()[profileCode],
        input.getFloat(),
        input.getFloat(),
        input.getFloat(),
        input.getFloat(),
        input.getFloat(),
        input.get() & 0xff);
  }

  /** Serializes the model. */
  public byte[] toBytes() {
    ByteBuffer output =
        ByteBuffer.allocate(
            2
                + tree.getNodeCount()
                + SHAPE_BYTES * shapes.size()
                + adaptationRates.length
                + 2 * weights.length);
    output.putChar((char) tree.getNodeCount());
    for (int node = 0; node < tree.getNodeCount(); node++) {
      output.put((byte) tree.getChildCount(node));
    }
    for (AtomShape shape : shapes) {
      output
          .put((byte) shape.profile().ordinal())
          .putFloat(shape.scaleAcross())
          .putFloat(shape.scaleAlong());
      output.putFloat(shape.cos()).putFloat(shape.sin()).putFloat(shape.norm());
      output.put((byte) shape.log2Strides());
    }
    output.put(adaptationRates).asShortBuffer().put(weights);
    return output.array();
  }

  /** Returns the tree. The children of node 0 are called the roots. */
  public PathTree getTree() {
    return tree;
  }

  public List<AtomShape> getShapes() {
    return shapes;
  }

  /** Returns a copy of each table's rate of adaptation. */
  public byte[] getAdaptationRates() {
    return adaptationRates.clone();
  }

  /** Returns a copy of the initial weights. */
  public short[] getInitialWeights() {
    return weights.clone();
  }

  /** Returns the encoder's tables for this model, which are built once and live as long as it. */
  public synchronized <T> T getDerivedTables(Class<T> type, Function<AtomsModel, T> builder) {
    Object tables = derivedTables;
    if (tables == null || !type.isInstance(tables)) {
      tables = builder.apply(this);
      derivedTables = tables;
    }
    return type.cast(tables);
  }
}
