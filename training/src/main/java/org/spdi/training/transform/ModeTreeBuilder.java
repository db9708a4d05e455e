package org.spdi.training.transform;

import java.io.ByteArrayOutputStream;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Queue;
import java.util.stream.IntStream;
import org.ejml.simple.SimpleMatrix;
import org.spdi.codec.internal.entropy.PathTree;
import org.spdi.codec.internal.transform.model.BlockClass;
import org.spdi.codec.internal.transform.model.BlockShape;
import org.spdi.codec.internal.transform.model.ShapeModel;
import org.spdi.codec.picture.FormatException;

/**
 * Builds a shape's 4-ary mode tree, in which modes that are chosen in similar contexts are close.
 */
final class ModeTreeBuilder {
  private ModeTreeBuilder() {}

  /** Builds the tree from {@code meanFeatures}: for each mode, the mean context of its blocks. */
  static ShapeModel buildShapeModel(
      BlockShape shape, List<BlockClass> classes, float[][] meanFeatures) throws FormatException {
    ByteArrayOutputStream childCounts = new ByteArrayOutputStream();
    ByteArrayOutputStream modes = new ByteArrayOutputStream();
    Queue<List<Integer>> nodes = new ArrayDeque<>();
    nodes.add(IntStream.range(0, meanFeatures.length).boxed().toList());
    while (!nodes.isEmpty()) {
      List<Integer> node = nodes.remove();
      if (node.size() == 1) {
        childCounts.write(0);
        modes.write(node.get(0));
        continue;
      }
      int previousSize = nodes.size();
      for (List<Integer> half : bisectModes(node, meanFeatures)) {
        // Keep a half of up to four modes as one node: fewer, fuller nodes decode faster.
        boolean keepsWhole = half.size() == 1 || (node.size() > 4 && half.size() <= 4);
        nodes.addAll(keepsWhole ? List.of(half) : bisectModes(half, meanFeatures));
      }
      childCounts.write(nodes.size() - previousSize);
    }
    return new ShapeModel(
        shape, classes, new PathTree(childCounts.toByteArray()), modes.toByteArray());
  }

  /** Splits {@code modes} at the median of their features' first principal component. */
  private static List<List<Integer>> bisectModes(List<Integer> modes, float[][] meanFeatures) {
    SimpleMatrix points =
        new SimpleMatrix(modes.stream().map(m -> meanFeatures[m]).toArray(float[][]::new));
    int count = modes.size();
    SimpleMatrix centered =
        points.minus(SimpleMatrix.filled(count, count, 1.0 / count).mult(points));
    SimpleMatrix axis = centered.svd(true).getU();
    List<Integer> order = new ArrayList<>(modes);
    order.sort(Comparator.comparingDouble(mode -> axis.get(modes.indexOf(mode), 0)));
    return List.of(order.subList(0, count / 2), order.subList(count / 2, count));
  }
}
