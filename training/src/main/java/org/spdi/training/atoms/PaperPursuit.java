package org.spdi.training.atoms;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.spdi.codec.internal.atoms.model.LowPassBase;
import org.spdi.codec.internal.atoms.search.SymmetricPatch;
import org.spdi.codec.internal.entropy.PathTree;
import org.spdi.metrics.Psnr;

/**
 * The matching pursuit of the paper's section V-C, on a square gray image: a low-pass base a
 * quarter of its size, and then atoms at one scale, neither quantized nor refitted.
 */
public final class PaperPursuit {
  /** The side of the image. */
  public static final int SIDE = 128;

  private static final int RADIUS = 10;
  private static final int TAP_PAIR_COUNT = 2 * RADIUS * (RADIUS + 1);

  private final double[] image;
  private final PathTree tree;
  private final SymmetricPatch[] patches;
  private final float[][] residual = new float[SIDE + 2 * RADIUS][SIDE + 2 * RADIUS];

  /** The nodes that are correlated at every pixel: the roots or, for full search, the leaves. */
  private final int[] searchedNodes;

  /** For the center and each pair of mirrored points, the weight of every searched node. */
  private final float[][] weights;

  private final float[] correlations;
  private final float[] bestScores = new float[SIDE * SIDE];
  private final int[] bestNodes = new int[SIDE * SIDE];

  /** Takes the image row by row, and a tree of even shapes such as the paper's. */
  public PaperPursuit(double[] image, AtomTree atoms, boolean fullSearch) {
    this.image = image.clone();
    tree = atoms.getTree();
    patches = atoms.computeCentroids(RADIUS);
    Arrays.setAll(patches, node -> patches[node].createNormalizedCopy());
    searchedNodes =
        fullSearch
            ? IntStream.range(0, tree.getLeafCount()).map(tree::getLeafNode).toArray()
            : IntStream.rangeClosed(1, tree.getChildCount(0)).toArray();
    correlations = new float[searchedNodes.length];
    weights = new float[TAP_PAIR_COUNT + 1][searchedNodes.length];
    for (int tap = 0; tap <= TAP_PAIR_COUNT; tap++) {
      for (int i = 0; i < searchedNodes.length; i++) {
        weights[tap][i] = patches[searchedNodes[i]].getValue(getTapX(tap), getTapY(tap));
      }
    }
    subtractBase();
    updateScores(SIDE / 2, SIDE / 2, SIDE);
  }

  private void subtractBase() {
    LowPassBase base = new LowPassBase(SIDE / 2, SIDE / 2, 1);
    for (int i = 0; i < image.length; i++) {
      base.getSamples(0)[i / SIDE / 4 * base.getColumnCount() + i % SIDE / 4] +=
          (int) Math.round(image[i]);
    }
    float[][] interpolationWeights = new float[SIDE][];
    Arrays.setAll(interpolationWeights, i -> base.computeColumnWeights((i + 0.5) / 2));
    for (int y = 0; y < SIDE; y++) {
      for (int x = 0; x < SIDE; x++) {
        residual[y + RADIUS][x + RADIUS] =
            (float) image[y * SIDE + x]
                - base.interpolateValue(0, interpolationWeights[x], interpolationWeights[y]) / 16;
      }
    }
  }

  /** Finds one more atom, and takes it out of the residual. */
  public void addAtom() {
    int best = 0;
    for (int i = 1; i < bestScores.length; i++) {
      best = bestScores[i] > bestScores[best] ? i : best;
    }
    int[] choice = {bestNodes[best], best % SIDE, best / SIDE};
    while (tree.getLeafIndex(choice[0]) < 0) {
      choice = findBestChild(choice[0], choice[1], choice[2]);
    }
    SymmetricPatch atom = patches[choice[0]];
    int x = choice[1];
    int y = choice[2];
    float coefficient = computeInnerProduct(atom, x, y);
    for (int v = Math.max(0, y - RADIUS); v <= Math.min(SIDE - 1, y + RADIUS); v++) {
      for (int u = Math.max(0, x - RADIUS); u <= Math.min(SIDE - 1, x + RADIUS); u++) {
        residual[v + RADIUS][u + RADIUS] -= coefficient * atom.getValue(u - x, v - y);
      }
    }
    updateScores(x, y, 2 * RADIUS);
    // A descent can end at a leaf that removes little, and must not be repeated for ever.
    if (bestScores[best] > 2 * Math.abs(coefficient)) {
      bestScores[best] = Math.abs(coefficient);
    }
  }

  private int[] findBestChild(int parent, int x, int y) {
    int[] best = {};
    float bestScore = -1;
    for (int i = 0; i < tree.getChildCount(parent); i++) {
      int node = tree.getFirstChild(parent) + i;
      for (int v = Math.max(0, y - 1); v <= Math.min(SIDE - 1, y + 1); v++) {
        for (int u = Math.max(0, x - 1); u <= Math.min(SIDE - 1, x + 1); u++) {
          float score = Math.abs(computeInnerProduct(patches[node], u, v));
          if (score > bestScore) {
            bestScore = score;
            best = new int[] {node, u, v};
          }
        }
      }
    }
    return best;
  }

  private float computeInnerProduct(SymmetricPatch patch, int x, int y) {
    float sum = patch.getValue(0, 0) * residual[y + RADIUS][x + RADIUS];
    for (int tap = 1; tap <= TAP_PAIR_COUNT; tap++) {
      sum += patch.getValue(getTapX(tap), getTapY(tap)) * sumTapPair(x, y, tap);
    }
    return sum;
  }

  private void updateScores(int x, int y, int radius) {
    for (int v = Math.max(0, y - radius); v <= Math.min(SIDE - 1, y + radius); v++) {
      for (int u = Math.max(0, x - radius); u <= Math.min(SIDE - 1, x + radius); u++) {
        correlate(u, v);
        int best = 0;
        for (int i = 1; i < correlations.length; i++) {
          best = Math.abs(correlations[i]) > Math.abs(correlations[best]) ? i : best;
        }
        bestScores[v * SIDE + u] = Math.abs(correlations[best]);
        bestNodes[v * SIDE + u] = searchedNodes[best];
      }
    }
  }

  private void correlate(int x, int y) {
    float[] sums = correlations;
    for (int i = 0; i < sums.length; i++) {
      sums[i] = weights[0][i] * residual[y + RADIUS][x + RADIUS];
    }
    for (int tap = 1; tap <= TAP_PAIR_COUNT; tap += 4) {
      addTaps(
          tap,
          sumTapPair(x, y, tap),
          sumTapPair(x, y, tap + 1),
          sumTapPair(x, y, tap + 2),
          sumTapPair(x, y, tap + 3));
    }
  }

  private void addTaps(int tap, float a, float b, float c, float d) {
    float[] sums = correlations;
    float[] first = weights[tap];
    float[] second = weights[tap + 1];
    float[] third = weights[tap + 2];
    float[] fourth = weights[tap + 3];
    for (int i = 0; i < sums.length; i++) {
      sums[i] = sums[i] + a * first[i] + b * second[i] + c * third[i] + d * fourth[i];
    }
  }

  private float sumTapPair(int x, int y, int tap) {
    return residual[y + RADIUS + getTapY(tap)][x + RADIUS + getTapX(tap)]
        + residual[y + RADIUS - getTapY(tap)][x + RADIUS - getTapX(tap)];
  }

  private static int getTapX(int tap) {
    return (tap + RADIUS) % (2 * RADIUS + 1) - RADIUS;
  }

  private static int getTapY(int tap) {
    return (tap + RADIUS) / (2 * RADIUS + 1);
  }

  /** Returns the base and the atoms so far, row by row. */
  public double[] getApproximation() {
    double[] sum = new double[image.length];
    Arrays.setAll(sum, i -> image[i] - residual[i / SIDE + RADIUS][i % SIDE + RADIUS]);
    return sum;
  }

  /** Returns the approximation's PSNR, for samples from 0 to 255. */
  public double computePsnr() {
    double error = 1e-9;
    for (float[] row : residual) {
      for (float value : row) {
        error += value * value;
      }
    }
    return Psnr.toDecibels(error / image.length, 255);
  }
}
