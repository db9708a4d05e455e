package org.spdi.cli.convert;

import static org.spdi.cli.console.Arguments.checkArgument;
import static org.spdi.cli.console.Arguments.isOptionSet;

import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.spdi.codec.EncodeOptions;
import org.spdi.codec.Mode;
import org.spdi.codec.picture.Tune;
import org.spdi.convert.ConvertOptions;
import org.spdi.convert.internal.format.Format;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The options of {@code convert} that configure the encoder. */
final class EncoderOptions {
  private static final List<String> SPDI_ONLY_OPTIONS =
      List.of(
          "--mode",
          "--effort",
          "--tune",
          "--max-bytes",
          "--preview",
          "--embed-dictionary",
          "--versus-jpeg");

  @Option(
      names = {"-q", "--quality"},
      paramLabel = "0-100",
      converter = QualityConverter.class,
      description =
          "For SPDI and JPEG (default: 75). SPDI looks like JPEG at the same number, except in"
              + " --mode atoms, and is lossless at 100.")
  private @Nullable Integer quality;

  @Option(
      names = "--max-bytes",
      paramLabel = "N",
      converter = SizeConverter.class,
      description = "The size of each file, such as 600, 20k or 1.5M, in place of a quality.")
  private long maxBytes;

  @Option(
      names = "--mode",
      paramLabel = "MODE",
      description = "auto (default), transform, atoms (tiny, progressive files) or lossless.")
  private Mode mode = Mode.AUTO;

  @Option(
      names = {"-e", "--effort"},
      paramLabel = "1-5",
      description = "Higher is slower and smaller (default: ${DEFAULT-VALUE}).")
  private int effort = EncodeOptions.DEFAULT_EFFORT;

  @Option(names = "--tune", paramLabel = "TUNE", description = "visual (default) or psnr.")
  private Tune tune = Tune.VISUAL;

  @Option(
      names = "--preview",
      description = "Store a small preview, coded as atoms, before the image.")
  private boolean preview;

  @Option(
      names = "--embed-dictionary",
      description = "Embed --dictionary in each file, so that it is self-contained.")
  private boolean embedDictionary;

  /** Rejects values out of range, and options that would have no effect on a format. */
  void checkOptions(CommandSpec command, @Nullable Format format) {
    checkArgument(
        command,
        effort >= 1 && effort <= EncodeOptions.MAX_EFFORT,
        "--effort must be 1 to 5, got " + effort);
    boolean hasQuality = quality != null;
    checkArgument(command, !hasQuality || maxBytes == 0, "give --quality or --max-bytes, not both");
    checkArgument(
        command,
        mode != Mode.LOSSLESS || (maxBytes == 0 && (!hasQuality || getQuality() == 100)),
        "--mode lossless takes no --quality or --max-bytes");
    checkArgument(
        command,
        !embedDictionary || isOptionSet(command, "--dictionary"),
        "--embed-dictionary needs --dictionary");
    checkArgument(
        command,
        !isOptionSet(command, "--versus-jpeg")
            || (maxBytes == 0
                && getQuality() < 100
                && (mode == Mode.AUTO || mode == Mode.TRANSFORM)),
        "--versus-jpeg compares at equal quality, so not with --max-bytes, --quality 100,"
            + " --mode lossless or --mode atoms; use spdi rd");
    if (format != null && format != Format.SPDI) {
      for (String option : SPDI_ONLY_OPTIONS) {
        checkArgument(
            command, !isOptionSet(command, option), option + " is for SPDI, not " + format);
      }
      checkArgument(
          command,
          !hasQuality || format == Format.JPEG,
          "--quality is for SPDI and JPEG, not " + format);
    }
  }

  int getQuality() {
    return quality == null ? Math.round(100 * EncodeOptions.DEFAULT_QUALITY) : quality;
  }

  ConvertOptions toConvertOptions() {
    ConvertOptions options =
        ConvertOptions.DEFAULT
            .withMaxBytes(maxBytes)
            .withMode(mode)
            .withEffort(effort)
            .withTune(tune)
            .withPreview(preview)
            .withEmbedDictionary(embedDictionary);
    return quality == null ? options : options.withQuality(quality);
  }

  static final class QualityConverter implements ITypeConverter<Integer> {
    @Override
    public Integer convert(String text) {
      if (!text.matches("100|\\d\\d?")) {
        throw new TypeConversionException("'" + text + "' is not an integer from 0 to 100");
      }
      return Integer.valueOf(text);
    }
  }

  static final class SizeConverter implements ITypeConverter<Long> {
    @Override
    public Long convert(String text) {
      String size = text.toLowerCase(Locale.ROOT);
      if (!size.matches("[1-9]\\d{0,11}b?|\\d{1,9}(\\.\\d+)?[km](b|ib)?")) {
        throw new TypeConversionException("'" + text + "' is not a size such as 600, 20k or 1.5M");
      }
      long kilo = size.endsWith("ib") ? 1024 : 1000;
      long unit = size.contains("m") ? kilo * kilo : size.contains("k") ? kilo : 1;
      return Math.max(1, Math.round(Double.parseDouble(size.replaceAll("[a-z]", "")) * unit));
    }
  }
}
