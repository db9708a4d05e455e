package org.spdi.imageio;

import java.util.Locale;
import javax.imageio.ImageWriteParam;
import org.jspecify.annotations.Nullable;
import org.spdi.codec.Dictionary;
import org.spdi.codec.EncodeOptions;
import org.spdi.codec.Mode;
import org.spdi.codec.picture.Tune;
import org.spdi.imageio.metadata.CompressionTypes;
import org.spdi.imageio.metadata.EditableMetadata;

/**
 * The settings of a write. In {@link #MODE_EXPLICIT} the compression type is {@code Auto}, {@code
 * Transform}, {@code Atoms} or {@code Lossless}, and the quality, 0.75 unless set, matches JPEG's
 * visual quality at the same value, except for {@code Atoms}, where it sets a far lower bit rate.
 * Quality 1 and {@link #MODE_DISABLED} are lossless. Progressive {@link #MODE_DEFAULT} stores a
 * preview before the image.
 *
 * <p>The setters declared here work in every compression mode, and throw {@link
 * IllegalArgumentException} for a value out of range.
 */
public final class SpdiImageWriteParam extends ImageWriteParam {
  private final EncodeOptions options = new EncodeOptions();

  /** Creates parameters with the default settings. */
  public SpdiImageWriteParam() {
    this(null);
  }

  /** Creates parameters with the default settings and a locale, which may be null. */
  public SpdiImageWriteParam(@Nullable Locale locale) {
    super(locale);
    canWriteCompressed = true;
    canWriteProgressive = true;
    compressionTypes = CompressionTypes.ALL.toArray(new String[0]);
    compressionType = compressionTypes[0];
    compressionQuality = EncodeOptions.DEFAULT_QUALITY;
  }

  /** Restores the type {@code Auto} and the default quality. */
  @Override
  public void unsetCompression() {
    super.unsetCompression();
    compressionType = compressionTypes[0];
    compressionQuality = EncodeOptions.DEFAULT_QUALITY;
  }

  @Override
  public void setCompressionQuality(float quality) {
    options.quality(quality);
    super.setCompressionQuality(quality);
  }

  @Override
  public boolean isCompressionLossless() {
    return super.isCompressionLossless()
        && toEncodeOptions(this, EditableMetadata.EMPTY).isLossless();
  }

  /** Sets the search effort, 1 (fastest) to 5; the default is 3. */
  public void setEffort(int effort) {
    options.effort(effort);
  }

  /** Returns the effort. */
  public int getEffort() {
    return options.effort();
  }

  /** Sets the distortion metric that lossy types optimize; the default is {@link Tune#VISUAL}. */
  public void setTune(Tune tune) {
    options.tune(tune);
  }

  /** Returns the tune. */
  public Tune getTune() {
    return options.tune();
  }

  /**
   * Sets a target size in bytes, which overrides the quality, or 0 for none. It includes the
   * metadata. The output is never larger, and is within 3% (or a few bytes) of it unless the type's
   * highest quality is smaller. A value below the minimum size fails the write with an error that
   * names the minimum.
   */
  public void setMaxBytes(long maxBytes) {
    options.maxBytes(maxBytes);
  }

  /** Returns the target size in bytes, or 0 for none. */
  public long getMaxBytes() {
    return options.maxBytes();
  }

  /**
   * Sets the maximum thread count, or 0, the default, for one thread per core. The output does not
   * depend on it.
   */
  public void setThreads(int threads) {
    options.threads(threads);
  }

  /** Returns the maximum thread count, or 0 for one thread per core. */
  public int getThreads() {
    return options.threads();
  }

  /** Sets a user dictionary, which readers also require, or null for the bundled one. */
  public void setDictionary(@Nullable Dictionary dictionary) {
    options.dictionary(dictionary);
  }

  /** Returns the user dictionary, or null. */
  public @Nullable Dictionary getDictionary() {
    return options.dictionary();
  }

  /** Sets whether the user dictionary is embedded in an image that references it. */
  public void setEmbedDictionary(boolean embed) {
    options.embedDictionary(embed);
  }

  /** Returns whether the user dictionary is embedded; the default is false. */
  public boolean getEmbedDictionary() {
    return options.embedDictionary();
  }

  /**
   * Converts any plugin's parameters to encoder options. {@code metadata} supplies the values for
   * {@link #MODE_COPY_FROM_METADATA}.
   */
  static EncodeOptions toEncodeOptions(ImageWriteParam param, EditableMetadata metadata) {
    EncodeOptions options = new EncodeOptions();
    SpdiImageWriteParam spdiParam = ForeignParams.convertParam(param, SpdiImageWriteParam.class);
    if (spdiParam != null) {
      options
          .effort(spdiParam.getEffort())
          .tune(spdiParam.getTune())
          .threads(spdiParam.getThreads());
      options.maxBytes(spdiParam.getMaxBytes());
      options.dictionary(spdiParam.getDictionary()).embedDictionary(spdiParam.getEmbedDictionary());
    }
    int progressiveMode =
        param.canWriteProgressive() ? param.getProgressiveMode() : MODE_COPY_FROM_METADATA;
    options.preview(
        progressiveMode == MODE_COPY_FROM_METADATA
            ? metadata.preview()
            : progressiveMode != MODE_DISABLED);
    int compressionMode =
        param.canWriteCompressed() ? param.getCompressionMode() : MODE_COPY_FROM_METADATA;
    if (compressionMode == MODE_EXPLICIT) {
      applyExplicitMode(param, options);
    } else if (compressionMode == MODE_DISABLED) {
      options.mode(Mode.LOSSLESS);
    } else if (compressionMode == MODE_COPY_FROM_METADATA
        && metadata.mode() == Mode.LOSSLESS
        && options.maxBytes() == 0) {
      // A lossy file does not record its quality, so only this mode can be repeated.
      options.mode(Mode.LOSSLESS);
    }
    return options;
  }

  private static void applyExplicitMode(ImageWriteParam param, EncodeOptions options) {
    String type = param.getCompressionType();
    if (type == null && param.getCompressionTypes() != null) {
      return;
    }
    Mode mode = CompressionTypes.findMode(type);
    if (mode != null) {
      options.mode(mode);
    } else if (param.isCompressionLossless()) {
      // In PNG's parameters, quality is the deflate level and implies no loss.
      options.mode(Mode.LOSSLESS);
    }
    options.quality(param.getCompressionQuality());
  }
}
