package org.spdi.codec.internal.encode;

import org.jspecify.annotations.Nullable;
import org.spdi.codec.internal.container.CodingMode;
import org.spdi.codec.picture.Tune;

/**
 * The immutable settings of an encode, as the public options document them.
 *
 * @param mode the required coding mode, or null to select one from the content
 * @param maxBytes the byte budget, or 0 for none
 */
public record EncoderSettings(
    @Nullable CodingMode mode,
    float quality,
    int effort,
    Tune tune,
    long maxBytes,
    boolean preview,
    ModelResolver models) {
  boolean isLossless() {
    return mode == CodingMode.LOSSLESS;
  }
}
