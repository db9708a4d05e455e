package org.spdi.convert;

import java.util.Objects;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;
import org.spdi.codec.Dictionary;
import org.spdi.codec.EncodeOptions;
import org.spdi.codec.Mode;
import org.spdi.codec.picture.Tune;
import org.spdi.codec.work.Progress;

/**
 * The options of a conversion. Immutable: each {@code with} method returns a modified copy, and
 * throws {@link IllegalArgumentException} for a value out of range.
 */
public final class ConvertOptions {
  /** The defaults of {@code spdi convert}. */
  public static final ConvertOptions DEFAULT = new ConvertOptions(new Values());

  // Never modified after construction, and safely published through this final field.
  private final Values values;

  private ConvertOptions(Values values) {
    this.values = values;
  }

  /**
   * Sets the output format. The default, null, is the format of the output's suffix for a path, and
   * otherwise PNG for SPDI input and SPDI for any other.
   */
  public ConvertOptions withFormat(@Nullable OutputFormat format) {
    Values copy = values.clone();
    copy.format = format;
    return new ConvertOptions(copy);
  }

  /** Returns the output format, or null for the default. */
  public @Nullable OutputFormat getFormat() {
    return values.format;
  }

  /**
   * Sets the quality of SPDI and JPEG output, 0 to 100; the default is 75. SPDI matches JPEG's
   * visual quality at the same value, except in {@link Mode#ATOMS}, and is lossless at 100.
   */
  public ConvertOptions withQuality(int quality) {
    checkRange("quality", quality, 0, 100);
    Values copy = values.clone();
    copy.quality = OptionalInt.of(quality);
    return new ConvertOptions(copy);
  }

  /** Returns the quality, if it is set. */
  public OptionalInt getQuality() {
    return values.quality;
  }

  /** Sets the target size of the SPDI file in bytes, which overrides the quality, or 0 for none. */
  public ConvertOptions withMaxBytes(long maxBytes) {
    if (maxBytes < 0) {
      throw new IllegalArgumentException("maxBytes must be >= 0, got " + maxBytes);
    }
    Values copy = values.clone();
    copy.maxBytes = maxBytes;
    return new ConvertOptions(copy);
  }

  /** Returns the target size in bytes, or 0 for none. */
  public long getMaxBytes() {
    return values.maxBytes;
  }

  /** Sets the SPDI coding mode; the default is {@link Mode#AUTO}. */
  public ConvertOptions withMode(Mode mode) {
    Objects.requireNonNull(mode, "mode");
    Values copy = values.clone();
    copy.mode = mode;
    return new ConvertOptions(copy);
  }

  /** Returns the SPDI coding mode. */
  public Mode getMode() {
    return values.mode;
  }

  /** Sets the SPDI search effort, 1 (fastest) to 5; the default is 3. */
  public ConvertOptions withEffort(int effort) {
    checkRange("effort", effort, 1, EncodeOptions.MAX_EFFORT);
    Values copy = values.clone();
    copy.effort = effort;
    return new ConvertOptions(copy);
  }

  /** Returns the SPDI search effort. */
  public int getEffort() {
    return values.effort;
  }

  /** Sets the distortion metric that lossy SPDI optimizes; the default is {@link Tune#VISUAL}. */
  public ConvertOptions withTune(Tune tune) {
    Objects.requireNonNull(tune, "tune");
    Values copy = values.clone();
    copy.tune = tune;
    return new ConvertOptions(copy);
  }

  /** Returns the distortion metric. */
  public Tune getTune() {
    return values.tune;
  }

  /** Sets whether a small preview is stored before each SPDI image. */
  public ConvertOptions withPreview(boolean preview) {
    Values copy = values.clone();
    copy.preview = preview;
    return new ConvertOptions(copy);
  }

  /** Returns whether previews are stored. */
  public boolean getPreview() {
    return values.preview;
  }

  /** Sets a user dictionary for reading and writing SPDI, or null for none. */
  public ConvertOptions withDictionary(@Nullable Dictionary dictionary) {
    Values copy = values.clone();
    copy.dictionary = dictionary;
    return new ConvertOptions(copy);
  }

  /** Returns the user dictionary, or null. */
  public @Nullable Dictionary getDictionary() {
    return values.dictionary;
  }

  /** Sets whether the user dictionary is embedded in SPDI output that references it. */
  public ConvertOptions withEmbedDictionary(boolean embedDictionary) {
    Values copy = values.clone();
    copy.embedDictionary = embedDictionary;
    return new ConvertOptions(copy);
  }

  /** Returns whether the user dictionary is embedded. */
  public boolean getEmbedDictionary() {
    return values.embedDictionary;
  }

  /** Sets whether truncated or corrupt SPDI input is decoded partially, and reported as a loss. */
  public ConvertOptions withAllowPartial(boolean allowPartial) {
    Values copy = values.clone();
    copy.allowPartial = allowPartial;
    return new ConvertOptions(copy);
  }

  /** Returns whether partial decoding is allowed. */
  public boolean getAllowPartial() {
    return values.allowPartial;
  }

  /**
   * Sets whether the metadata is removed and the colors are converted to sRGB. HDR code points and
   * a pixel aspect ratio other than 1 remain, because they affect the display.
   */
  public ConvertOptions withStrip(boolean strip) {
    Values copy = values.clone();
    copy.strip = strip;
    return new ConvertOptions(copy);
  }

  /** Returns whether the metadata is removed. */
  public boolean getStrip() {
    return values.strip;
  }

  /** Sets the sRGB color, as {@code 0xRRGGBB}, over which transparent images are composited. */
  public ConvertOptions withBackground(int background) {
    checkRange("background", background, 0, 0xffffff);
    Values copy = values.clone();
    copy.background = OptionalInt.of(background);
    return new ConvertOptions(copy);
  }

  /** Returns the background color, if it is set. */
  public OptionalInt getBackground() {
    return values.background;
  }

  /** Selects a frame of an animation, counted from 1. It does not apply to still images. */
  public ConvertOptions withFrame(int frame) {
    checkRange("frame", frame, 1, Integer.MAX_VALUE);
    Values copy = values.clone();
    copy.frame = OptionalInt.of(frame);
    return new ConvertOptions(copy);
  }

  /** Returns the frame number, if it is set. */
  public OptionalInt getFrame() {
    return values.frame;
  }

  /** Selects one page, counted from 1. It does not apply to animations. */
  public ConvertOptions withPage(int page) {
    checkRange("page", page, 1, Integer.MAX_VALUE);
    Values copy = values.clone();
    copy.page = OptionalInt.of(page);
    return new ConvertOptions(copy);
  }

  /** Returns the page number, if it is set. */
  public OptionalInt getPage() {
    return values.page;
  }

  /** Sets the maximum thread count, or 0, the default, for one thread per core. */
  public ConvertOptions withThreads(int threads) {
    checkRange("threads", threads, 0, Integer.MAX_VALUE);
    Values copy = values.clone();
    copy.threads = threads;
    return new ConvertOptions(copy);
  }

  /** Returns the maximum thread count, or 0 for one thread per core. */
  public int getThreads() {
    return values.threads;
  }

  /** Sets the listener that receives the progress of SPDI encoding, and can abort it. */
  public ConvertOptions withProgress(Progress progress) {
    Objects.requireNonNull(progress, "progress");
    Values copy = values.clone();
    copy.progress = progress;
    return new ConvertOptions(copy);
  }

  /** Returns the progress listener. */
  public Progress getProgress() {
    return values.progress;
  }

  /** Sets whether an existing output path is replaced; the default is false. */
  public ConvertOptions withOverwrite(boolean overwrite) {
    Values copy = values.clone();
    copy.overwrite = overwrite;
    return new ConvertOptions(copy);
  }

  /** Returns whether an existing output path is replaced. */
  public boolean getOverwrite() {
    return values.overwrite;
  }

  private static void checkRange(String name, int value, int min, int max) {
    if (value < min || value > max) {
      String range = max == Integer.MAX_VALUE ? ">= " + min : min + " to " + max;
      throw new IllegalArgumentException(name + " must be " + range + ", got " + value);
    }
  }

  private static final class Values implements Cloneable {
    @Nullable OutputFormat format;
    OptionalInt quality = OptionalInt.empty();
    long maxBytes;
    Mode mode = Mode.AUTO;
    int effort = EncodeOptions.DEFAULT_EFFORT;
    Tune tune = Tune.VISUAL;
    boolean preview;
    @Nullable Dictionary dictionary;
    boolean embedDictionary;
    boolean allowPartial;
    boolean strip;
    OptionalInt background = OptionalInt.empty();
    OptionalInt frame = OptionalInt.empty();
    OptionalInt page = OptionalInt.empty();
    int threads;
    Progress progress = Progress.NONE;
    boolean overwrite;

    @Override
    public Values clone() {
      try {
        return (Values) super.clone();
      } catch (CloneNotSupportedException e) {
        throw new AssertionError(e);
      }
    }
  }
}
