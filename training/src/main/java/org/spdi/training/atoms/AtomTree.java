package org.spdi.training.atoms;

import java.io.ByteArrayOutputStream;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.Random;
import java.util.stream.IntStream;
import org.spdi.codec.internal.atoms.model.AtomShape;
import org.spdi.codec.internal.atoms.model.AtomsModel;
import org.spdi.codec.internal.atoms.search.SymmetricPatch;
import org.spdi.codec.internal.entropy.PathTree;
import org.spdi.codec.picture.FormatException;

/** Leaves in a tree of up to four branches to a node, as in section IV of the paper. */
public final class AtomTree {
  private static final int RADIUS = 10;

  private final PathTree tree;
  private final List<AtomShape> leafShapes;

  private AtomTree(PathTree tree, List<AtomShape> leafShapes) {
    this.tree = tree;
    this.leafShapes = leafShapes;
  }

  /** Returns a dictionary's tree. */
  public static AtomTree of(AtomsModel model) {
    return new AtomTree(model.getTree(), model.getShapes());
  }

  /** Clusters shapes, and then each cluster in turn, by k-means on absolute correlation. */
  public static AtomTree clusterShapes(List<ShapeParameters> shapes, long seed)
      throws FormatException {
    SymmetricPatch[] patches =
        shapes.stream().map(shape -> shape.toPatch(RADIUS)).toArray(SymmetricPatch[]::new);
    PatchClustering clustering = new PatchClustering(patches, new Random(seed));
    Queue<int[]> groups = new ArrayDeque<>();
    groups.add(IntStream.range(0, patches.length).toArray());
    ByteArrayOutputStream childCounts = new ByteArrayOutputStream();
    List<AtomShape> leafShapes = new ArrayList<>();
    while (!groups.isEmpty()) {
      int[] group = groups.remove();
      List<int[]> children = group.length == 1 ? List.of() : clustering.splitGroup(group);
      if (children.isEmpty()) {
        leafShapes.add(shapes.get(group[0]).toAtomShape());
      }
      childCounts.write(children.size());
      groups.addAll(children);
    }
    return new AtomTree(new PathTree(childCounts.toByteArray()), List.copyOf(leafShapes));
  }

  public PathTree getTree() {
    return tree;
  }

  public List<AtomShape> getLeafShapes() {
    return leafShapes;
  }

  /** Returns each node's centroid, or its leaf, on a square. They are not normalized. */
  public SymmetricPatch[] computeCentroids(int radius) {
    return SymmetricPatch.computeTreeCentroids(tree, leafShapes, 0, radius);
  }
}
