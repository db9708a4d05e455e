package org.spdi.codec.internal.jpeg.model;

/** Tracks how far the edges of a block's coded coefficients are from those of its neighbors. */
final class BlockEdges {
  /** Frequency f is at index f + 1, between two entries that stay 0. */
  final EdgeFrequency[] top = new EdgeFrequency[10];

  final EdgeFrequency[] left = new EdgeFrequency[10];
  final EdgeFrequency topCorner;
  final EdgeFrequency leftCorner;

  /** For each column, the spectrum along the bottom edge of its last block. */
  private final float[] bottomEdges;

  private int borders;
  private float topMean;
  private float leftMean;

  BlockEdges(int columnCount) {
    for (int i = 0; i < top.length; i++) {
      top[i] = new EdgeFrequency();
      left[i] = new EdgeFrequency();
    }
    topCorner = top[1];
    leftCorner = left[1];
    bottomEdges = new float[8 * columnCount];
  }

  void startBlock(int column, int borders) {
    this.borders = borders;
    for (int i = 0; i < 8; i++) {
      top[i + 1].setMismatch(bottomEdges[8 * column + i]);
      top[i + 1].farEdge = 0;
      left[i + 1].setMismatch(left[i + 1].farEdge);
      left[i + 1].farEdge = 0;
    }
    topMean = topCorner.mismatch;
    leftMean = leftCorner.mismatch;
    updateMeans(0, 0);
  }

  /** Subtracts what a diagonal adds to the means of the top and left edges. */
  void updateMeans(float topChange, float leftChange) {
    topMean -= topChange;
    leftMean -= leftChange;
    topCorner.setMismatch(topMean - leftMean);
    leftCorner.setMismatch(leftMean - topMean);
    if (borders != 0) {
      clearMissingEdges();
    }
  }

  private void clearMissingEdges() {
    for (int i = 1; i <= 8; i++) {
      if (i == 1 || (borders & 1) != 0) {
        top[i].setMismatch(0);
      }
      if (i == 1 || (borders & 2) != 0) {
        left[i].setMismatch(0);
      }
    }
  }

  /** Returns the mean of a top and a left value, of those whose neighbor exists. */
  static float averageSides(int borders, float top, float left) {
    return borders == 0 ? 0.5f * (top + left) : borders == 1 ? left : borders == 2 ? top : 0;
  }

  /** Returns the mean mismatch of frequency 0, which DC has to close. */
  float getMeanMismatch() {
    return averageSides(borders, topMean, leftMean);
  }

  /** Returns the sum of the magnitudes of frequencies 1 to 3. */
  static float sumMagnitudes(EdgeFrequency[] edge) {
    return edge[2].magnitude + edge[3].magnitude + edge[4].magnitude;
  }

  void finishBlock(int column, float dcEdge) {
    topCorner.farEdge += dcEdge;
    leftCorner.farEdge += dcEdge;
    for (int i = 0; i < 8; i++) {
      bottomEdges[8 * column + i] = top[i + 1].farEdge;
    }
  }
}
