package org.spdi.codec.internal.atoms.search;

import java.util.Arrays;
import org.spdi.codec.internal.atoms.model.AtomShape;
import org.spdi.codec.internal.atoms.model.AtomsModel;
import org.spdi.codec.internal.atoms.syntax.AtomsSyntax;
import org.spdi.codec.internal.atoms.syntax.LogisticModel;
import org.spdi.codec.internal.atoms.syntax.Pyramid;
import org.spdi.codec.internal.entropy.PathTree;
import org.spdi.codec.internal.entropy.RangeCoder;

/** The tables that the search derives from a model: node kernels, and leaf rates and neighbors. */
final class AtomSearchTables {
  static final int MAX_NEIGHBORS = 16;

  private static final int CENTROID_RADIUS = 10;
  private static final float LEAF_PROBE_FRACTION = 0.98f;
  private static final float CENTROID_PROBE_FRACTION = 0.95f;
  private static final float FLAG_BITS = 4.5f;

  final PathTree tree;
  final AtomShape[] shapes;

  /** For each leaf, the most similar leaves in descending order of correlation. */
  final int[][] neighbors;

  /** The maximum radius of a kernel, in grid points. */
  final int maxRadius;

  private final CorrelationKernel[][] kernels = new CorrelationKernel[2][];
  private final float[][] leafBits = new float[4][];

  private AtomSearchTables(AtomsModel model) {
    tree = model.getTree();
    shapes = model.getShapes().toArray(new AtomShape[0]);
    int radius = 0;
    for (int level = 0; level < kernels.length; level++) {
      SymmetricPatch[] patches =
          SymmetricPatch.computeTreeCentroids(
              tree, model.getShapes(), level, CENTROID_RADIUS << level);
      kernels[level] = new CorrelationKernel[tree.getNodeCount()];
      for (int node = 0; node < tree.getNodeCount(); node++) {
        CorrelationKernel kernel =
            tree.getLeafIndex(node) < 0
                ? new CorrelationKernel(
                    patches[node].createNormalizedCopy(), CENTROID_PROBE_FRACTION)
                : new CorrelationKernel(
                    SymmetricPatch.sampleFullExtent(shapes[tree.getLeafIndex(node)], level),
                    LEAF_PROBE_FRACTION);
        kernels[level][node] = kernel;
        radius = Math.max(radius, Math.max(kernel.radiusX, kernel.radiusY));
      }
    }
    maxRadius = radius;
    neighbors = findNeighbors();
    LogisticModel probabilityModel = new LogisticModel(model);
    for (int level = 0; level < leafBits.length; level++) {
      leafBits[level] = computeLeafBits(probabilityModel, level);
    }
  }

  static AtomSearchTables of(AtomsModel model) {
    return model.getDerivedTables(AtomSearchTables.class, AtomSearchTables::new);
  }

  /** Returns each node's kernel on a level's grid. */
  CorrelationKernel[] getKernels(int level) {
    return kernels[Math.min(level, 1)];
  }

  /** Returns the estimated bits of each leaf's path and position. */
  float[] getLeafBits(int level) {
    return leafBits[Math.min(level, leafBits.length - 1)];
  }

  private float[] computeLeafBits(LogisticModel probabilityModel, int level) {
    double[] probabilities = new double[tree.getNodeCount()];
    float[] costs = new float[shapes.length];
    for (int node = 1; node < probabilities.length; node++) {
      int parent = tree.getParent(node);
      int child = node - tree.getFirstChild(parent);
      int childCount = tree.getChildCount(parent);
      probabilities[node] = 1;
      if (parent > 0) {
        double pairProbability =
            childCount > 2
                ? computeBranchProbability(probabilityModel, parent, 0, level, child >= 2)
                : 1;
        double childProbability =
            child == 2 && childCount == 3
                ? 1
                : computeBranchProbability(
                    probabilityModel, parent, 1 + child / 2, level, child % 2 == 1);
        probabilities[node] = probabilities[parent] * pairProbability * childProbability;
      }
      if (tree.getLeafIndex(node) >= 0) {
        AtomShape shape = shapes[tree.getLeafIndex(node)];
        double positionCount =
            (double) Pyramid.BLOCK_SIDE
                * Pyramid.BLOCK_SIDE
                / (shape.getStrideX(level) * shape.getStrideY(level));
        costs[tree.getLeafIndex(node)] =
            FLAG_BITS
                + (float) (StrictMath.log(positionCount / probabilities[node]) / StrictMath.log(2));
      }
    }
    return costs;
  }

  private static double computeBranchProbability(
      LogisticModel probabilityModel, int node, int decision, int level, boolean taken) {
    double oneProbability =
        AtomsSyntax.selectBranchWeights(probabilityModel, node, decision, level, 0)
                .takeProbability()
            / (double) RangeCoder.PROBABILITY_SCALE;
    return taken ? oneProbability : 1 - oneProbability;
  }

  private int[][] findNeighbors() {
    SymmetricPatch[] patches = new SymmetricPatch[shapes.length];
    for (int i = 0; i < shapes.length; i++) {
      patches[i] = SymmetricPatch.of(shapes[i], 0, CENTROID_RADIUS);
    }
    int[][] nearest = new int[shapes.length][Math.min(MAX_NEIGHBORS, shapes.length - 1)];
    long[] keys = new long[shapes.length];
    for (int i = 0; i < shapes.length; i++) {
      for (int j = 0; j < shapes.length; j++) {
        long similarity =
            i == j
                ? -1
                : Float.floatToIntBits(Math.abs(patches[i].computeInnerProduct(patches[j])));
        keys[j] = -similarity << 32 | j;
      }
      Arrays.sort(keys);
      for (int j = 0; j < nearest[i].length; j++) {
        nearest[i][j] = (int) keys[j];
      }
    }
    return nearest;
  }
}
