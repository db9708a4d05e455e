package org.spdi.codec.internal.transform.search;

/**
 * The limits of one block's mode search.
 *
 * @param maxTransformedModes the maximum number of modes that are predicted and transformed
 * @param maxLogitGap the maximum distance of a mode's pruning logit below the highest, in bits
 * @param maxQuantizedModes the maximum number of modes that are trellis-quantized
 * @param minLastMagnitude the minimum magnitude of the last coefficient that the trellis considers,
 *     in steps
 * @param refines whether the trellis includes each level's effect on later contexts
 * @param retryCount how often a node's best split is searched again with perturbed mode costs
 */
public record ModeSearchLimits(
    int maxTransformedModes,
    float maxLogitGap,
    int maxQuantizedModes,
    float minLastMagnitude,
    boolean refines,
    int retryCount) {
  /** Creates a search with no refinement and no retries. */
  public ModeSearchLimits(
      int maxTransformedModes, float maxLogitGap, int maxQuantizedModes, float minLastMagnitude) {
    this(maxTransformedModes, maxLogitGap, maxQuantizedModes, minLastMagnitude, false, 0);
  }
}
