package org.spdi.codec.internal.transform.search;

import org.spdi.codec.internal.transform.block.BlockCode;
import org.spdi.codec.internal.transform.block.PartitionNode;
import org.spdi.codec.internal.transform.block.Split;

/** Receives the decisions of the rate-distortion search, as training data for a dictionary. */
public interface SearchObserver {
  SearchObserver NONE = new SearchObserver() {};

  /**
   * May change the pruning logits in [{@code from}, {@code to}), so that unlikely choices are
   * tried.
   */
  default void perturbLogits(float[] logits, int from, int to) {}

  /** Called with the best code of each unsplit block that the partition search evaluates. */
  default void onBlockSearched(PartitionNode node, BlockCode code) {}

  /** Called when an unsplit block beats its splits. An ancestor node may still discard it. */
  default void onLeafSelected(PartitionNode node, BlockCode code) {}

  /** Called with the best of the splits that have a bit in {@code searchedMask}. */
  default void onSplitsCompared(PartitionNode node, int searchedMask, Split bestSplit) {}

  /** Called with the split and the delta QP that are written to the bitstream for a node. */
  default void onSplitCoded(PartitionNode node, Split split, int deltaQp) {}

  /** Called with each block that is written to the bitstream. */
  default void onBlockCoded(PartitionNode node, BlockCode code) {}
}
