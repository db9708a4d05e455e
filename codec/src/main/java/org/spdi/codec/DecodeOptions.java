package org.spdi.codec;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.spdi.codec.internal.decode.DecoderSettings;
import org.spdi.codec.picture.Limits;

/**
 * The settings of a decoder. Each setter returns this object, and throws {@link
 * IllegalArgumentException} for a value out of range.
 */
public final class DecodeOptions {
  private static final String MAX_PIXELS_PROPERTY = "org.spdi.maxPixels";

  private int threads;
  private boolean allowPartial;
  private long maxPixels = getDefaultMaxPixels();
  private @Nullable Dictionary dictionary;
  private DecodeListener listener = new DecodeListener() {};

  /**
   * Starts from the defaults.
   *
   * @throws IllegalArgumentException if the system property {@code org.spdi.maxPixels} is set and
   *     is not a positive integer
   */
  public DecodeOptions() {}

  /** Sets the maximum number of threads to use, or 0, the default, for one on each core. */
  public DecodeOptions threads(int value) {
    if (value < 0) {
      throw new IllegalArgumentException("threads must be >= 0, got " + value);
    }
    threads = value;
    return this;
  }

  /** Returns the maximum number of threads to use, or 0 for one on each core. */
  public int threads() {
    return threads;
  }

  /** Sets whether a truncated or corrupt image gives a concealed picture and a warning. */
  public DecodeOptions allowPartial(boolean value) {
    allowPartial = value;
    return this;
  }

  /** Returns whether partial pictures are allowed. */
  public boolean allowPartial() {
    return allowPartial;
  }

  /**
   * Sets the maximum number of pixels that one read may decode. A small region of a larger image is
   * allowed. The default is the system property {@code org.spdi.maxPixels}, or else {@link
   * Limits#DEFAULT_READ_PIXELS}.
   */
  public DecodeOptions maxPixels(long value) {
    if (value < 1) {
      throw new IllegalArgumentException("maxPixels must be >= 1, got " + value);
    }
    maxPixels = value;
    return this;
  }

  /** Returns the maximum number of pixels that one read may decode. */
  public long maxPixels() {
    return maxPixels;
  }

  /** Offers a user's dictionary, which is used only by an image that names it. */
  public DecodeOptions dictionary(@Nullable Dictionary value) {
    dictionary = value;
    return this;
  }

  /** Returns the user's dictionary, or null. */
  public @Nullable Dictionary dictionary() {
    return dictionary;
  }

  /** Sets the listener of each read, which may abort it. */
  public DecodeOptions listener(DecodeListener value) {
    listener = Objects.requireNonNull(value);
    return this;
  }

  /** Returns the listener. */
  public DecodeListener listener() {
    return listener;
  }

  /** Returns an immutable copy, so that later changes do not affect a running call. */
  DecoderSettings toSettings() {
    return new DecoderSettings(
        threads, allowPartial, maxPixels, Dictionary.toUserDictionary(dictionary), listener);
  }

  // A mistyped limit must not silently become the far larger default.
  private static long getDefaultMaxPixels() {
    String text = System.getProperty(MAX_PIXELS_PROPERTY);
    if (text == null) {
      return Limits.DEFAULT_READ_PIXELS;
    }
    long value;
    try {
      value = Long.parseLong(text.strip());
    } catch (NumberFormatException e) {
      value = 0;
    }
    if (value < 1) {
      throw new IllegalArgumentException(
          "system property "
              + MAX_PIXELS_PROPERTY
              + " must be an integer >= 1, got \""
              + text
              + "\"");
    }
    return value;
  }
}
