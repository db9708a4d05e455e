package org.spdi.codec;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.spdi.codec.internal.container.CodingMode;
import org.spdi.codec.internal.encode.EncoderSettings;
import org.spdi.codec.internal.encode.ModelResolver;
import org.spdi.codec.picture.Tune;
import org.spdi.codec.work.Progress;

/**
 * The settings of an encode. Each setter returns this object, and throws {@link
 * IllegalArgumentException} for a value out of range.
 */
public final class EncodeOptions {
  /** The quality unless another is set. */
  public static final float DEFAULT_QUALITY = 0.75f;

  /** The effort unless another is set. */
  public static final int DEFAULT_EFFORT = 3;

  /** The highest effort; the lowest is 1. */
  public static final int MAX_EFFORT = 5;

  private Mode mode = Mode.AUTO;
  private float quality = DEFAULT_QUALITY;
  private int effort = DEFAULT_EFFORT;
  private Tune tune = Tune.VISUAL;
  private long maxBytes;
  private boolean preview;
  private int threads;
  private @Nullable Dictionary dictionary;
  private boolean embedDictionary;
  private Progress progress = Progress.NONE;

  /** Starts from the defaults. */
  public EncodeOptions() {}

  /** Sets the mode; the default is {@link Mode#AUTO}. */
  public EncodeOptions mode(Mode value) {
    mode = Objects.requireNonNull(value);
    return this;
  }

  /** Returns the mode. */
  public Mode mode() {
    return mode;
  }

  /**
   * Sets the quality, 0 to 1, which looks like JPEG's at the same number, except in {@link
   * Mode#ATOMS}, where it sets a far lower bit rate. 1 is lossless.
   */
  public EncodeOptions quality(float value) {
    requireArgument(value >= 0 && value <= 1, "quality must be 0 to 1, got " + value);
    quality = value;
    return this;
  }

  /** Returns the quality. */
  public float quality() {
    return quality;
  }

  /** Sets how long the encoder searches, 1 to 5. */
  public EncodeOptions effort(int value) {
    requireArgument(
        value >= 1 && value <= MAX_EFFORT, "effort must be 1 to " + MAX_EFFORT + ", got " + value);
    effort = value;
    return this;
  }

  /** Returns the effort. */
  public int effort() {
    return effort;
  }

  /** Sets what lossy modes spend their bytes on; the default is {@link Tune#VISUAL}. */
  public EncodeOptions tune(Tune value) {
    tune = Objects.requireNonNull(value);
    return this;
  }

  /** Returns the tune. */
  public Tune tune() {
    return tune;
  }

  /**
   * Sets a byte budget in place of the quality, or 0 for none. It counts the whole image with its
   * metadata. The image is never larger, and is within 3% (or a few bytes) of it unless the mode's
   * best picture is smaller.
   */
  public EncodeOptions maxBytes(long value) {
    requireArgument(value >= 0, "maxBytes must be >= 0, got " + value);
    maxBytes = value;
    return this;
  }

  /** Returns the byte budget, or 0 for none. */
  public long maxBytes() {
    return maxBytes;
  }

  /** Sets whether a small picture of atoms goes in front of an image that is not one itself. */
  public EncodeOptions preview(boolean value) {
    preview = value;
    return this;
  }

  /** Returns whether there is to be a preview. */
  public boolean preview() {
    return preview;
  }

  /**
   * Sets the maximum number of threads to use, or 0, the default, for one on each core. Bytes do
   * not change.
   */
  public EncodeOptions threads(int value) {
    requireArgument(value >= 0, "threads must be >= 0, got " + value);
    threads = value;
    return this;
  }

  /** Returns the maximum number of threads to use, or 0 for one on each core. */
  public int threads() {
    return threads;
  }

  /** Sets a user's dictionary, or null for the bundled one, which also supplies missing models. */
  public EncodeOptions dictionary(@Nullable Dictionary value) {
    dictionary = value;
    return this;
  }

  /** Returns the user's dictionary, or null. */
  public @Nullable Dictionary dictionary() {
    return dictionary;
  }

  /** Sets whether an image that needs the user's dictionary holds a copy of it. */
  public EncodeOptions embedDictionary(boolean value) {
    embedDictionary = value;
    return this;
  }

  /** Returns whether the user's dictionary is to be embedded. */
  public boolean embedDictionary() {
    return embedDictionary;
  }

  /** Sets the receiver of progress reports, which may abort the encode. */
  public EncodeOptions progress(Progress value) {
    progress = Objects.requireNonNull(value);
    return this;
  }

  /** Returns the receiver of progress reports. */
  public Progress progress() {
    return progress;
  }

  /** Returns whether these settings promise every sample, and the layout, unchanged. */
  public boolean isLossless() {
    return mode == Mode.LOSSLESS || (quality == 1 && maxBytes == 0);
  }

  /** Returns an immutable copy, so that later changes do not affect a running encode. */
  EncoderSettings toSettings() {
    CodingMode codingMode =
        isLossless()
            ? CodingMode.LOSSLESS
            : mode == Mode.AUTO ? null : CodingMode.valueOf(mode.name());
    ModelResolver models =
        new ModelResolver(Dictionary.toUserDictionary(dictionary), embedDictionary);
    return new EncoderSettings(codingMode, quality, effort, tune, maxBytes, preview, models);
  }

  private static void requireArgument(boolean condition, String message) {
    if (!condition) {
      throw new IllegalArgumentException(message);
    }
  }
}
