package org.spdi.codec.internal.transform.block;

/**
 * Which post-filters a layer applies.
 *
 * @param deblocking whether the deblocking filter runs
 * @param lumaStrength the scale of the restoration filter's output for luma, in 1/16
 * @param chromaStrength the same for both chroma planes
 */
public record FilterSettings(boolean deblocking, int lumaStrength, int chromaStrength) {
  /** The strength at which the restoration filter's output is applied unscaled. */
  public static final int UNIT_STRENGTH = 16;

  public static final FilterSettings NONE = new FilterSettings(false, 0, 0);

  /** Returns whether any filter runs. */
  public boolean isEnabled() {
    return deblocking || lumaStrength > 0 || chromaStrength > 0;
  }
}
