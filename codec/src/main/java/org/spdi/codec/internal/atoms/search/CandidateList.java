package org.spdi.codec.internal.atoms.search;

/** A bounded list of candidate nodes and positions, in descending order of score. */
final class CandidateList {
  final int[] nodes;
  final int[] xs;
  final int[] ys;
  final float[] scores;
  int size;

  CandidateList(int capacity) {
    nodes = new int[capacity];
    xs = new int[capacity];
    ys = new int[capacity];
    scores = new float[capacity];
  }

  void insertCandidate(int node, int x, int y, float score) {
    if (size == scores.length && score <= scores[size - 1]) {
      return;
    }
    for (int i = 0; i < size; i++) {
      if (nodes[i] == node && xs[i] == x && ys[i] == y) {
        return;
      }
    }
    size = Math.min(size + 1, scores.length);
    int index = size - 1;
    for (; index > 0 && scores[index - 1] < score; index--) {
      nodes[index] = nodes[index - 1];
      xs[index] = xs[index - 1];
      ys[index] = ys[index - 1];
      scores[index] = scores[index - 1];
    }
    nodes[index] = node;
    xs[index] = x;
    ys[index] = y;
    scores[index] = score;
  }
}
