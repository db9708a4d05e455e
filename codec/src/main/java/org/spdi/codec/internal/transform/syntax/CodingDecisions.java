package org.spdi.codec.internal.transform.syntax;

import org.spdi.codec.internal.transform.block.BlockCode;
import org.spdi.codec.internal.transform.block.PartitionNode;
import org.spdi.codec.internal.transform.block.Split;

/** The source of an encoder's decisions, which {@link TileCoder} requests in bitstream order. */
public interface CodingDecisions {
  /** The decisions for decoding, which the range decoder ignores. */
  CodingDecisions NONE = new CodingDecisions() {};

  default Split selectSplit(PartitionNode node) {
    return Split.NONE;
  }

  /** Returns a delta QP within one symbol's range of the predicted one. */
  default int selectDeltaQp(PartitionNode node) {
    return node.context.predictedDeltaQp;
  }

  /** Returns the block's code, which may be {@code scratchCode}. The coder may overwrite it. */
  default BlockCode selectBlockCode(PartitionNode node, BlockCode scratchCode) {
    return scratchCode;
  }

  /** Called after a block has been coded and reconstructed. */
  default void onBlockCoded(PartitionNode node, BlockCode code) {}
}
