package org.spdi.codec.internal.encode.segmentation;

/**
 * Labels each block of a grid true or false, to maximize the total gain minus the cost of the
 * boundaries between labels (a binary Markov random field).
 */
final class BinarySegmentation {
  static final int SIDE_COUNT = 4;

  private static final int SWEEP_COUNT = 3;

  private final float[] gains;
  private final int columnCount;
  private final float[] boundaryCosts;
  private final boolean[] labels;

  /**
   * Computes the labels.
   *
   * @param gains the gain of labeling each block true, in bits
   * @param boundaryCosts for each block, in bits; an edge between different labels costs the
   *     smaller of its two blocks' values
   */
  BinarySegmentation(float[] gains, float[] boundaryCosts, int columnCount) {
    this.gains = gains;
    this.boundaryCosts = boundaryCosts;
    this.columnCount = columnCount;
    labels = new boolean[gains.length];
    propagateBeliefs();
    flipCostlyComponents(false);
    flipCostlyComponents(true);
  }

  boolean[] getLabels() {
    return labels;
  }

  /** Returns the total cost of the edges between different labels, in bits. */
  double computeBoundaryCost() {
    double sum = 0;
    for (int block = 0; block < labels.length; block++) {
      for (int side = 0; !labels[block] && side < SIDE_COUNT; side++) {
        int neighbor = getNeighbor(block, side, columnCount, labels.length);
        sum += labels[neighbor] ? getBoundaryCost(block, neighbor) : 0;
      }
    }
    return sum;
  }

  private float getBoundaryCost(int block, int neighbor) {
    return Math.min(boundaryCosts[block], boundaryCosts[neighbor]);
  }

  /** Runs loopy max-sum belief propagation, with sweeps along the rows and the columns. */
  private void propagateBeliefs() {
    int count = gains.length;
    float[] beliefs = gains.clone();
    float[] fromLeft = new float[count];
    float[] fromRight = new float[count];
    float[] fromAbove = new float[count];
    float[] fromBelow = new float[count];
    for (int sweep = 0; sweep < SWEEP_COUNT; sweep++) {
      for (int start = 0; start < count; start += columnCount) {
        for (int block = start + 1; block < start + columnCount; block++) {
          sendMessage(beliefs, block - 1, block, fromLeft, fromRight);
        }
        for (int block = start + columnCount - 2; block >= start; block--) {
          sendMessage(beliefs, block + 1, block, fromRight, fromLeft);
        }
      }
      for (int block = columnCount; block < count; block++) {
        sendMessage(beliefs, block - columnCount, block, fromAbove, fromBelow);
      }
      for (int block = count - columnCount - 1; block >= 0; block--) {
        sendMessage(beliefs, block + columnCount, block, fromBelow, fromAbove);
      }
    }
    for (int block = 0; block < count; block++) {
      labels[block] = beliefs[block] > 0;
    }
  }

  private void sendMessage(
      float[] beliefs, int from, int to, float[] messages, float[] reverseMessages) {
    float cost = getBoundaryCost(from, to);
    float belief = beliefs[from] - reverseMessages[from];
    float message = belief > cost ? cost : belief < -cost ? -cost : belief;
    beliefs[to] += message - messages[to];
    messages[to] = message;
  }

  /** Flips each connected component of {@code label} whose gain is below its boundary cost. */
  private void flipCostlyComponents(boolean label) {
    boolean[] visited = new boolean[labels.length];
    int[] component = new int[labels.length];
    for (int seed = 0; seed < labels.length; seed++) {
      if (labels[seed] != label || visited[seed]) {
        continue;
      }
      visited[seed] = true;
      component[0] = seed;
      int size = 1;
      double gain = 0;
      for (int i = 0; i < size; i++) {
        gain += label ? gains[component[i]] : -gains[component[i]];
        for (int side = 0; side < SIDE_COUNT; side++) {
          int neighbor = getNeighbor(component[i], side, columnCount, labels.length);
          if (labels[neighbor] != label) {
            gain -= getBoundaryCost(component[i], neighbor);
          } else if (!visited[neighbor]) {
            visited[neighbor] = true;
            component[size++] = neighbor;
          }
        }
      }
      for (int i = 0; gain < 0 && i < size; i++) {
        labels[component[i]] = !label;
      }
    }
  }

  /** Returns the index of the adjacent block, or {@code block} itself at the edge of the grid. */
  static int getNeighbor(int block, int side, int columnCount, int blockCount) {
    return switch (side) {
      case 0 -> block % columnCount > 0 ? block - 1 : block;
      case 1 -> block % columnCount < columnCount - 1 ? block + 1 : block;
      case 2 -> block >= columnCount ? block - columnCount : block;
      default -> block + columnCount < blockCount ? block + columnCount : block;
    };
  }
}
