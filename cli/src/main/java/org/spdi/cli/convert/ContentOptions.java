package org.spdi.cli.convert;

import static org.spdi.cli.console.Arguments.checkArgument;

import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.spdi.convert.ConvertOptions;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The options of {@code convert} that select pages and permit discarding content. */
final class ContentOptions {
  @Option(names = "--strip", description = "Remove the metadata, and convert the colors to sRGB.")
  private boolean strip;

  @Option(
      names = "--background",
      paramLabel = "COLOR",
      converter = ColorParser.class,
      description = "Composite transparent images over white, black or RRGGBB.")
  private @Nullable Integer background;

  @Option(names = "--frame", paramLabel = "N", description = "Take an animation's frame N, from 1.")
  private @Nullable Integer frame;

  @Option(names = "--page", paramLabel = "N", description = "Take only page N, from 1.")
  private @Nullable Integer page;

  @Option(
      names = "--split-pages",
      description = "Write each of several pages as a file: NAME-1, NAME-2 and so on.")
  private boolean split;

  void validateOptions(CommandSpec command) {
    checkArgument(command, frame == null || frame >= 1, "--frame must be >= 1, got " + frame);
    checkArgument(command, page == null || page >= 1, "--page must be >= 1, got " + page);
    checkArgument(command, page == null || !split, "give --page or --split-pages, not both");
  }

  boolean splitsPages() {
    return split;
  }

  ConvertOptions applyTo(ConvertOptions base) {
    ConvertOptions options = base.withStrip(strip);
    options = background == null ? options : options.withBackground(background);
    options = frame == null ? options : options.withFrame(frame);
    return page == null ? options : options.withPage(page);
  }

  static final class ColorParser implements ITypeConverter<Integer> {
    @Override
    public Integer convert(String text) {
      String color = text.toLowerCase(Locale.ROOT);
      String hex = color.equals("white") ? "ffffff" : color.equals("black") ? "000000" : color;
      if (!hex.matches("#?[0-9a-f]{6}")) {
        throw new TypeConversionException("'" + text + "' is not white, black or RRGGBB");
      }
      return Integer.parseInt(hex.substring(hex.length() - 6), 16);
    }
  }
}
