package org.spdi.codec.internal.atoms.search;

import java.io.IOException;
import org.spdi.codec.internal.atoms.model.AtomsModel;
import org.spdi.codec.internal.task.Workers;
import org.spdi.codec.picture.SampleLayout;
import org.spdi.codec.picture.SampleSource;

/** Codes a gray or RGB picture as a low-pass base and atoms. Alpha is ignored. */
public final class AtomsEncoder {
  /** The smallest budget. */
  public static final int MIN_BYTES = 8;

  /** The quality scale adds this many pixels to a picture, so that icons get enough atoms. */
  private static final int EXTRA_PIXEL_COUNT = 4096;

  private final AtomsModel model;
  private final SampleSource source;
  private final AtomSearchConfig config;

  /** Takes an effort from 1 to 5. */
  public AtomsEncoder(AtomsModel model, SampleSource source, int effort) {
    this(model, source, AtomSearchConfig.of(effort));
  }

  /** Takes an explicit search configuration. */
  public AtomsEncoder(AtomsModel model, SampleSource source, AtomSearchConfig effort) {
    SampleLayout.Colours colors = source.layout().colours();
    if (colors != SampleLayout.Colours.GREY && colors != SampleLayout.Colours.RGB) {
      throw new IllegalArgumentException("colors must be GREY or RGB for atoms, got " + colors);
    }
    this.model = model;
    this.source = source;
    this.config = effort;
  }

  /** Returns the byte budget of {@code quality}: 1/128 bit per pixel at 0, rising to 1/4 at 1. */
  public static int computeByteBudget(float quality, SampleLayout layout) {
    double bitsPerPixel = StrictMath.pow(2, 5.0 * quality - 7);
    double bytes = (layout.bounds().pixels() + EXTRA_PIXEL_COUNT) * bitsPerPixel / 8;
    return 2 * MIN_BYTES + (int) bytes;
  }

  /** Returns a stream that fills the budget, unless the best picture takes fewer bytes. */
  public byte[] encode(int maxBytes, Workers workers) throws IOException {
    if (maxBytes < MIN_BYTES) {
      throw new IllegalArgumentException(
          "maxBytes must be >= " + MIN_BYTES + " for atoms, got " + maxBytes);
    }
    return new AtomRateControl(model, source, config, maxBytes, workers).encode();
  }
}
