package org.spdi.codec.internal.transform.block;

/**
 * How the quantizer step varies between blocks and with frequency.
 *
 * @param deltaQpScale log2 of the step ratio per unit of delta QP, in 1/16; 0 disables delta QP
 * @param lumaTilt the relative growth of luma's step from frequency 0 to 1, in 1/16
 * @param chromaTilt the same for both chroma planes
 */
public record QuantizerSettings(int deltaQpScale, int lumaTilt, int chromaTilt) {
  /** One step for all blocks and frequencies. */
  public static final QuantizerSettings UNIFORM = new QuantizerSettings(0, 0, 0);
}
