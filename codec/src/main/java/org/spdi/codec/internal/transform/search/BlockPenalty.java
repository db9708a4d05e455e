package org.spdi.codec.internal.transform.search;

import org.spdi.codec.internal.transform.block.PartitionNode;

/**
 * The rate that the partition search adds to each block, to account for its decoding time.
 *
 * @param lumaBits the penalty of a luma block, in bits
 * @param chromaBits the penalty of a chroma block, in bits
 */
public record BlockPenalty(float lumaBits, float chromaBits) {
  float getBits(PartitionNode node) {
    return node.chroma ? chromaBits : lumaBits;
  }
}
