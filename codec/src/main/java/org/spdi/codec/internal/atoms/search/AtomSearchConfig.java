package org.spdi.codec.internal.atoms.search;

/**
 * The limits of the matching-pursuit search.
 *
 * @param beamWidth the nodes kept at each depth of the tree, or 0 for an exhaustive search
 * @param finalistCount the number of best-probing leaves that are evaluated with all taps
 * @param neighborCount the number of similar shapes that one move may switch to
 * @param maxMoves the maximum number of moves in one refit of an atom
 * @param lambdaDivisor the maximum factor by which λ falls in a round
 * @param finalRoundCount the number of rounds at the final size
 * @param searchMargin a block is searched again if its last best energy times this has a gain
 */
public record AtomSearchConfig(
    int beamWidth,
    int finalistCount,
    int neighborCount,
    int maxMoves,
    float lambdaDivisor,
    int finalRoundCount,
    float searchMargin) {
  private static final AtomSearchConfig[] EFFORTS = {
    new AtomSearchConfig(2, 1, 4, 1, 2.5f, 2, 1),
    new AtomSearchConfig(3, 2, 6, 1, 1.8f, 2, 1.1f),
    new AtomSearchConfig(3, 2, 6, 2, 1.4f, 3, 1.3f),
    new AtomSearchConfig(8, 3, 10, 3, 1.25f, 5, 1.4f),
    new AtomSearchConfig(12, 4, 12, 4, 1.15f, 8, 1.5f)
  };

  /** Returns the settings of an effort from 1 to 5. */
  public static AtomSearchConfig of(int effort) {
    return EFFORTS[effort - 1];
  }

  /** Returns the same settings with full search in place of the tree. */
  public AtomSearchConfig withFullSearch() {
    return new AtomSearchConfig(
        0, finalistCount, neighborCount, maxMoves, lambdaDivisor, finalRoundCount, searchMargin);
  }
}
