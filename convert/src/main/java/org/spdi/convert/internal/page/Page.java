package org.spdi.convert.internal.page;

import org.jspecify.annotations.Nullable;
import org.spdi.codec.Metadata;
import org.spdi.codec.picture.Palette;
import org.spdi.codec.picture.SampleLayout;
import org.spdi.codec.picture.SampleSource;

/**
 * One decoded image. Its samples are as the file stored them, and its metadata gives their color
 * space.
 */
public record Page(SampleSource samples, @Nullable Palette palette, Metadata metadata) {
  /** Creates a page of sRGB samples. */
  public static Page of(SampleSource samples) {
    return new Page(samples, null, Metadata.NONE);
  }

  /** Returns the size and planes of the samples. */
  public SampleLayout layout() {
    return samples.layout();
  }

  /** Returns the same samples with other metadata. */
  public Page withMetadata(Metadata other) {
    return new Page(samples, palette, other);
  }

  /** Returns other samples, which are not palette indices, with the same metadata. */
  public Page withSamples(SampleSource other) {
    return new Page(other, null, metadata);
  }
}
