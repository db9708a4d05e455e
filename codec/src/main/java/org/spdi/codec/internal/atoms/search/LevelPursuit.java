package org.spdi.codec.internal.atoms.search;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.PriorityQueue;
import org.spdi.codec.internal.atoms.syntax.Atom;
import org.spdi.codec.internal.atoms.syntax.Pyramid;
import org.spdi.codec.internal.task.Workers;

/**
 * Matching pursuit on one level: refits the existing atoms, and adds those with a positive gain.
 */
final class LevelPursuit {
  private static final int BLOCKS_PER_JOB = 256;

  /** A candidate whose gain has fallen by this fraction of its energy is searched again. */
  private static final float MAX_GAIN_DROP = 0.05f;

  /** An atom extends past its block, but seldom captures more than this multiple of its energy. */
  private static final float MAX_CAPTURE_RATIO = 2.5f;

  final AtomMatcher matcher;
  final List<AtomMatch> matches = new ArrayList<>();

  private final AtomSearchConfig config;
  private final AtomTreeSearch search;
  private final int columnCount;

  /** For each block, the highest λ at which its last best atom had a positive gain. */
  private final float[] lambdaBounds;

  private record BlockCandidate(int block, AtomMatch match) implements Comparable<BlockCandidate> {
    @Override
    public int compareTo(BlockCandidate other) {
      int order = Float.compare(other.match.gain(), match.gain());
      return order != 0 ? order : Integer.compare(block, other.block);
    }
  }

  LevelPursuit(AtomMatcher matcher, Pyramid pyramid, AtomSearchConfig config) {
    this.matcher = matcher;
    this.config = config;
    search = new AtomTreeSearch(matcher, config);
    columnCount = pyramid.getBlockColumnCount(matcher.level);
    lambdaBounds = new float[columnCount * pyramid.getBlockRowCount(matcher.level)];
    Arrays.fill(lambdaBounds, Float.MAX_VALUE);
  }

  /** Requantizes and moves each atom, and removes those without a positive gain. */
  void refitAtoms(Workers workers) {
    int keptCount = 0;
    for (int i = 0; i < matches.size(); i++) {
      workers.checkAborted();
      AtomMatch previous = matches.get(i);
      matcher.restoreAtom(previous);
      AtomMatch match = search.refitAtom(previous.atom());
      if (match.gain() > 0) {
        matcher.subtractAtom(match);
        matches.set(keptCount++, match);
      } else {
        Atom atom = match.atom();
        lambdaBounds[atom.y / Pyramid.BLOCK_SIDE * columnCount + atom.x / Pyramid.BLOCK_SIDE] =
            Float.MAX_VALUE;
      }
    }
    matches.subList(keptCount, matches.size()).clear();
  }

  /** Adds up to {@code maxNewAtoms} atoms, in descending order of gain. */
  void addAtoms(int maxNewAtoms, Workers workers) throws IOException {
    PriorityQueue<BlockCandidate> candidates = searchActiveBlocks(workers);
    int limit = matches.size() + maxNewAtoms;
    while (!candidates.isEmpty() && matches.size() < limit) {
      workers.checkAborted();
      BlockCandidate candidate = candidates.remove();
      Atom atom = candidate.match.atom();
      AtomMatch current = matcher.evaluateAtom(atom.leaf, atom.x, atom.y);
      if (current.gain() > 0
          && current.gain() > candidate.match.gain() - MAX_GAIN_DROP * current.energy()) {
        matcher.subtractAtom(current);
        matches.add(current);
      }
      AtomMatch next = searchBlock(search, candidate.block);
      if (next.gain() > 0) {
        candidates.add(new BlockCandidate(candidate.block, next));
      }
    }
  }

  private PriorityQueue<BlockCandidate> searchActiveBlocks(Workers workers) throws IOException {
    int[] blocks = new int[lambdaBounds.length];
    int count = 0;
    float minLambda = matcher.lambda / config.searchMargin();
    for (int block = 0; block < lambdaBounds.length; block++) {
      if (lambdaBounds[block] > minLambda && hasEnoughEnergy(block, minLambda)) {
        blocks[count++] = block;
      }
    }
    AtomMatch[] bestMatches = new AtomMatch[count];
    workers.runJobs(
        (count + BLOCKS_PER_JOB - 1) / BLOCKS_PER_JOB,
        () -> {
          AtomTreeSearch threadSearch = new AtomTreeSearch(matcher, config);
          return job -> {
            int end = Math.min(bestMatches.length, (job + 1) * BLOCKS_PER_JOB);
            for (int i = job * BLOCKS_PER_JOB; i < end; i++) {
              bestMatches[i] = searchBlock(threadSearch, blocks[i]);
            }
          };
        });
    PriorityQueue<BlockCandidate> candidates = new PriorityQueue<>();
    for (int i = 0; i < count; i++) {
      if (bestMatches[i].gain() > 0) {
        candidates.add(new BlockCandidate(blocks[i], bestMatches[i]));
      }
    }
    return candidates;
  }

  /**
   * Tightens the block's λ bound by its energy, and returns whether it exceeds {@code minLambda}.
   */
  private boolean hasEnoughEnergy(int block, float minLambda) {
    int left = block % columnCount * Pyramid.BLOCK_SIDE;
    int top = block / columnCount * Pyramid.BLOCK_SIDE;
    float energy = 0;
    for (int channel = 0; channel < matcher.residual.planes.length; channel++) {
      energy += matcher.residual.computeEnergy(channel, left, top, Pyramid.BLOCK_SIDE);
    }
    lambdaBounds[block] =
        Math.min(lambdaBounds[block], MAX_CAPTURE_RATIO * energy / AtomMatcher.TYPICAL_ATOM_BITS);
    return lambdaBounds[block] > minLambda;
  }

  private AtomMatch searchBlock(AtomTreeSearch treeSearch, int block) {
    AtomMatch match = treeSearch.searchBlock(block % columnCount, block / columnCount);
    lambdaBounds[block] =
        match.energy() * matcher.lambda / matcher.getEnergyThreshold(match.atom().leaf);
    return match;
  }
}
