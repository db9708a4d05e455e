package org.spdi.codec.internal.transform.search;

/**
 * The speed settings of the rate-distortion search.
 *
 * @param splitThreshold a split is searched if its odds against the most probable split, times
 *     those of its ancestors' splits, exceed this
 * @param partitionLimits the mode search while partitions are compared
 * @param finalLimits the mode search of a coded block; if it has more modes, the blocks of the best
 *     partition are searched again
 * @param fitsRestoration whether each tile codes corrections to the restoration filter
 * @param lambda the Lagrange multiplier, in squared steps per bit
 */
public record TransformSearchConfig(
    float splitThreshold,
    BlockPenalty blockPenalty,
    ModeSearchLimits partitionLimits,
    ModeSearchLimits finalLimits,
    boolean fitsRestoration,
    float lambda) {
  /** The best Lagrange multiplier. The size at equal quality is insensitive to small changes. */
  public static final float DEFAULT_LAMBDA = 0.37f;

  private static final TransformSearchConfig[] EFFORT_LEVELS = {
    new TransformSearchConfig(
        1, new BlockPenalty(15, 14), new ModeSearchLimits(1, 0, 1, 1.7f), false),
    new TransformSearchConfig(
        0.6f, new BlockPenalty(15, 10), new ModeSearchLimits(4, 2.5f, 1, 1.45f), false),
    new TransformSearchConfig(
        0.38f, new BlockPenalty(10, 14), new ModeSearchLimits(7, 3.3f, 3, 1.28f), false),
    new TransformSearchConfig(
        0.15f, new BlockPenalty(4, 3), new ModeSearchLimits(10, 5, 3, 1.2f, true, 0), true),
    new TransformSearchConfig(
        0.02f, new BlockPenalty(0, 0), new ModeSearchLimits(32, 8, 9, 1.1f, true, 1), true),
  };

  /**
   * Creates settings that search each block once. A second search invalidates the neighbors'
   * decisions, so it helps only in training, which must explore many modes.
   */
  public TransformSearchConfig(
      float splitThreshold,
      BlockPenalty blockPenalty,
      ModeSearchLimits limits,
      boolean fitsRestoration) {
    this(splitThreshold, blockPenalty, limits, limits, fitsRestoration, DEFAULT_LAMBDA);
  }

  /** Returns a copy whose Lagrange multiplier is {@code lambda * factor}. */
  public TransformSearchConfig withLambdaScale(float factor) {
    return new TransformSearchConfig(
        splitThreshold,
        blockPenalty,
        partitionLimits,
        finalLimits,
        fitsRestoration,
        lambda * factor);
  }

  /** Returns whether the search ever compares splits by their rate-distortion costs. */
  boolean comparesSplits() {
    return splitThreshold < 1;
  }

  /**
   * Returns whether splits are pruned by the cost of the unsplit block. With a small block penalty,
   * the pruning network alone is as effective.
   */
  boolean prunesByCost() {
    return comparesSplits() && blockPenalty.lumaBits() >= 10;
  }

  boolean repeatsModeSearch() {
    return finalLimits.maxTransformedModes() > partitionLimits.maxTransformedModes();
  }

  /** Returns the settings of effort 1 to 5. */
  public static TransformSearchConfig of(int effort) {
    return EFFORT_LEVELS[effort - 1];
  }
}
