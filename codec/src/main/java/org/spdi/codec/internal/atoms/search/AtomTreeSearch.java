package org.spdi.codec.internal.atoms.search;

import static org.spdi.codec.internal.atoms.syntax.Pyramid.BLOCK_SIDE;

import org.jspecify.annotations.Nullable;
import org.spdi.codec.internal.atoms.model.AtomShape;
import org.spdi.codec.internal.atoms.syntax.Atom;
import org.spdi.codec.internal.entropy.PathTree;

/**
 * The beam search of the atom tree on one level. It only reads the residual, and is not
 * thread-safe.
 */
final class AtomTreeSearch {
  /** A channel is probed in a block if it has this fraction of the strongest channel's energy. */
  private static final float MIN_CHANNEL_FRACTION = 0.3f;

  /** A match is refined only if its energy times this exceeds the threshold. */
  private static final float REFINEMENT_MARGIN = 1.2f;

  /** The usual bound of a probe's relative error. A full evaluation takes ten times as long. */
  private static final float PROBE_ERROR = 0.15f;

  private final AtomMatcher matcher;
  private final ResidualGrid residual;
  private final PathTree tree;
  private final AtomSearchConfig config;
  private final CandidateList finalists;
  private final CandidateList beam;
  private final CandidateList children;
  private final CandidateList leaves;
  private final float[] energies = new float[3];
  private int channelMask;
  private int left;
  private int top;
  private int right;
  private int bottom;

  AtomTreeSearch(AtomMatcher matcher, AtomSearchConfig config) {
    this.matcher = matcher;
    this.config = config;
    residual = matcher.residual;
    tree = matcher.tables.tree;
    finalists = new CandidateList(config.finalistCount());
    beam = new CandidateList(config.beamWidth());
    children = new CandidateList(config.beamWidth());
    leaves = new CandidateList(config.beamWidth());
  }

  /** Returns the best atom found in or beside a block. */
  AtomMatch searchBlock(int column, int row) {
    left = column * BLOCK_SIDE;
    top = row * BLOCK_SIDE;
    right = Math.min(residual.width, left + BLOCK_SIDE);
    bottom = Math.min(residual.height, top + BLOCK_SIDE);
    selectChannels();
    finalists.size = 0;
    if (config.beamWidth() == 0) {
      searchExhaustively();
    } else {
      searchBeam();
    }
    AtomMatch best = evaluateFinalists(null);
    boolean nearThreshold =
        best.energy() * REFINEMENT_MARGIN > matcher.getEnergyThreshold(best.atom().leaf);
    return nearThreshold ? refineLocally(best) : best;
  }

  /** Returns the best atom that a local search over nearby positions and similar shapes finds. */
  AtomMatch refitAtom(Atom atom) {
    AtomMatch match = matcher.evaluateAtom(atom.leaf, atom.x, atom.y);
    channelMask = 0;
    for (int channel = 0; channel < residual.planes.length; channel++) {
      channelMask |= atom.coefficients[channel] != 0 ? 1 << channel : 0;
    }
    return refineLocally(match);
  }

  private void selectChannels() {
    float maxEnergy = 0;
    for (int channel = 0; channel < residual.planes.length; channel++) {
      energies[channel] = residual.computeEnergy(channel, left, top, BLOCK_SIDE);
      maxEnergy = Math.max(maxEnergy, energies[channel]);
    }
    channelMask = 1;
    for (int channel = 1; channel < residual.planes.length; channel++) {
      channelMask |= energies[channel] > MIN_CHANNEL_FRACTION * maxEnergy ? 1 << channel : 0;
    }
  }

  private void searchExhaustively() {
    for (int leaf = 0; leaf < tree.getLeafCount(); leaf++) {
      AtomShape shape = matcher.tables.shapes[leaf];
      for (int y = top; y < bottom; y += shape.getStrideY(matcher.level)) {
        for (int x = left; x < right; x += shape.getStrideX(matcher.level)) {
          probePosition(leaf, x, y);
        }
      }
    }
  }

  private void searchBeam() {
    children.size = 0;
    leaves.size = 0;
    // One point in four, staggered so that every row and column has some.
    for (int y = top; y < bottom; y++) {
      for (int x = left + ((y & 1) * 2 + ((y >> 1) & 1)); x < right; x += 4) {
        probeChildren(0, x, y);
      }
    }
    while (children.size > 0) {
      beam.size = 0;
      for (int i = 0; i < children.size; i++) {
        recenterNode(children.nodes[i], children.xs[i], children.ys[i], children.scores[i]);
      }
      children.size = 0;
      for (int i = 0; i < beam.size; i++) {
        probeChildren(beam.nodes[i], beam.xs[i], beam.ys[i]);
      }
    }
    for (int i = 0; i < leaves.size; i++) {
      probeNearbyPositions(tree.getLeafIndex(leaves.nodes[i]), leaves.xs[i], leaves.ys[i]);
    }
  }

  private void probeChildren(int parent, int x, int y) {
    int first = tree.getFirstChild(parent);
    for (int node = first; node < first + tree.getChildCount(parent); node++) {
      (tree.getLeafIndex(node) < 0 ? children : leaves)
          .insertCandidate(node, x, y, matcher.estimateEnergy(node, x, y, channelMask));
    }
  }

  /** Inserts {@code node} in the beam, at its best position in the paper's 3x3 window. */
  private void recenterNode(int node, int x, int y, float score) {
    float best = score;
    int bestX = x;
    int bestY = y;
    for (int v = Math.max(top, y - 1); v < Math.min(bottom, y + 2); v++) {
      for (int u = Math.max(left, x - 1); u < Math.min(right, x + 2); u++) {
        float energy = u == x && v == y ? 0 : matcher.estimateEnergy(node, u, v, channelMask);
        if (energy > best) {
          best = energy;
          bestX = u;
          bestY = v;
        }
      }
    }
    beam.insertCandidate(node, bestX, bestY, best);
  }

  /** Probes the allowed positions that {@code leaf} reaches from (x, y) along its long axis. */
  private void probeNearbyPositions(int leaf, int x, int y) {
    AtomShape shape = matcher.tables.shapes[leaf];
    int strideX = shape.getStrideX(matcher.level);
    int strideY = shape.getStrideY(matcher.level);
    boolean vertical = Math.abs(shape.cos()) >= Math.abs(shape.sin());
    int along = vertical ? y : x;
    int strideAlong = vertical ? strideY : strideX;
    int strideAcross = vertical ? strideX : strideY;
    float slope = vertical ? -shape.sin() / shape.cos() : -shape.cos() / shape.sin();
    int limit = vertical ? residual.height : residual.width;
    int lastAcross = ((vertical ? residual.width : residual.height) - 1) & -strideAcross;
    for (int a = along & -strideAlong; a < Math.min(limit, along + strideAlong); a += strideAlong) {
      float acrossPosition = (vertical ? x : y) + slope * (a - along);
      int first = Math.max(0, Math.min(lastAcross, (int) (acrossPosition + 0.2f) & -strideAcross));
      int b = first;
      do {
        probePosition(leaf, vertical ? b : a, vertical ? a : b);
        b += strideAcross;
      } while (b <= lastAcross && b < acrossPosition + strideAcross - 0.2f);
    }
  }

  private void probePosition(int leaf, int x, int y) {
    finalists.insertCandidate(
        leaf,
        x,
        y,
        matcher.computeScore(
            leaf, matcher.estimateEnergy(tree.getLeafNode(leaf), x, y, channelMask)));
  }

  private AtomMatch refineLocally(AtomMatch start) {
    AtomMatch best = start;
    for (int move = 0; move < config.maxMoves(); move++) {
      Atom atom = best.atom();
      AtomShape shape = matcher.tables.shapes[atom.leaf];
      finalists.size = 0;
      for (int i = 0; i < 9; i++) {
        int x = atom.x + (i % 3 - 1) * shape.getStrideX(matcher.level);
        int y = atom.y + (i / 3 - 1) * shape.getStrideY(matcher.level);
        if (residual.contains(x, y)) {
          probePosition(atom.leaf, x, y);
        }
      }
      int[] neighbors = matcher.tables.neighbors[atom.leaf];
      for (int i = 0; i < Math.min(neighbors.length, config.neighborCount()); i++) {
        probeNearbyPositions(neighbors[i], atom.x, atom.y);
      }
      AtomMatch moved = evaluateFinalists(best);
      if (!matcher.isBetter(moved, best)) {
        break;
      }
      best = moved;
    }
    return best;
  }

  private AtomMatch evaluateFinalists(@Nullable AtomMatch incumbent) {
    AtomMatch best = incumbent != null ? incumbent : evaluateFinalist(0);
    Atom incumbentAtom = best.atom();
    for (int i = 0; i < finalists.size; i++) {
      if (finalists.scores[i] < finalists.scores[0] - PROBE_ERROR * best.energy()) {
        break;
      }
      if (finalists.nodes[i] != incumbentAtom.leaf
          || finalists.xs[i] != incumbentAtom.x
          || finalists.ys[i] != incumbentAtom.y) {
        AtomMatch match = evaluateFinalist(i);
        best = matcher.isBetter(match, best) ? match : best;
      }
    }
    return best;
  }

  private AtomMatch evaluateFinalist(int finalist) {
    return matcher.evaluateAtom(
        finalists.nodes[finalist], finalists.xs[finalist], finalists.ys[finalist]);
  }
}
