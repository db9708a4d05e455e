package org.spdi.imageio;

import javax.imageio.ImageReadParam;
import org.jspecify.annotations.Nullable;
import org.spdi.codec.DecodeOptions;
import org.spdi.codec.Dictionary;

/**
 * The settings of a read. A {@linkplain #setSourceRenderSize render size} scales the image, and the
 * source region and subsampling then apply to the scaled image. Each setter throws {@link
 * IllegalArgumentException} for a value out of range.
 */
public final class SpdiImageReadParam extends ImageReadParam {
  private final DecodeOptions options = new DecodeOptions();

  /** Creates parameters with the default settings. */
  public SpdiImageReadParam() {
    canSetSourceRenderSize = true;
  }

  /** Sets the maximum thread count, or 0, the default, for one thread per core. */
  public void setThreads(int threads) {
    options.threads(threads);
  }

  /** Returns the maximum thread count, or 0 for one thread per core. */
  public int getThreads() {
    return options.threads();
  }

  /** Sets whether a truncated or corrupt image is decoded partially, with a warning. */
  public void setAllowPartial(boolean allowPartial) {
    options.allowPartial(allowPartial);
  }

  /** Returns whether partial decoding is allowed; the default is false. */
  public boolean getAllowPartial() {
    return options.allowPartial();
  }

  /** Sets the maximum pixel count of one read. A smaller region of a larger image is allowed. */
  public void setMaxPixels(long maxPixels) {
    options.maxPixels(maxPixels);
  }

  /**
   * Returns the maximum pixel count of one read; the default is the system property {@code
   * org.spdi.maxPixels}, or else 2<sup>29</sup>.
   */
  public long getMaxPixels() {
    return options.maxPixels();
  }

  /** Sets a user dictionary, or null. It is used only for an image that references it by name. */
  public void setDictionary(@Nullable Dictionary dictionary) {
    options.dictionary(dictionary);
  }

  /** Returns the user dictionary, or null. */
  public @Nullable Dictionary getDictionary() {
    return options.dictionary();
  }

  /** Converts any plugin's parameters to decoder options. */
  static DecodeOptions toDecodeOptions(ImageReadParam param) {
    DecodeOptions options = new DecodeOptions();
    SpdiImageReadParam spdiParam = ForeignParams.convertParam(param, SpdiImageReadParam.class);
    return spdiParam != null
        ? options
            .threads(spdiParam.getThreads())
            .allowPartial(spdiParam.getAllowPartial())
            .maxPixels(spdiParam.getMaxPixels())
            .dictionary(spdiParam.getDictionary())
        : options;
  }
}
