package org.spdi.convert;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.spdi.codec.Mode;
import org.spdi.codec.picture.Limits;
import org.spdi.codec.picture.TruncatedDataException;
import org.spdi.convert.internal.file.AtomicFiles;
import org.spdi.convert.internal.file.InputFiles;
import org.spdi.convert.internal.file.SourceAttributes;
import org.spdi.convert.internal.format.Format;
import org.spdi.convert.internal.pipeline.Conversion;
import org.spdi.convert.internal.pipeline.FileConverter;
import org.spdi.convert.internal.pipeline.ImageLoader;

/**
 * Converts and reads image files. The input format is detected from the content: SPDI, PNG, JPEG,
 * TIFF, BMP, GIF, PNM, WebP, or that of any ImageIO reader on the class path. The Exif orientation
 * is applied, and the color space and metadata are preserved as far as the output can store them.
 *
 * <p>Every method is thread-safe, and throws {@link IOException} for invalid or unsupported input.
 * A conversion that would discard frames, pages or transparency throws {@link
 * OptionRequiredException}. Every other loss is listed in the result.
 */
public final class ImageConverter {
  private interface Operation<T> {
    T run() throws IOException;
  }

  private ImageConverter() {}

  /** Converts a file with the default options, to the format of {@code output}'s suffix. */
  public static ConversionResult convert(Path input, Path output) throws IOException {
    return convert(input, output, ConvertOptions.DEFAULT);
  }

  /**
   * Converts a file. The output is written atomically, with any missing parent directories, and
   * gets the input's modification time and permissions.
   *
   * @throws FileAlreadyExistsException if {@code output} exists, unless {@link
   *     ConvertOptions#withOverwrite} is set
   * @throws IllegalArgumentException if neither the options nor the suffix give an output format
   */
  public static ConversionResult convert(Path input, Path output, ConvertOptions options)
      throws IOException {
    ConvertOptions resolved =
        options.getFormat() == null ? options.withFormat(inferFormat(output)) : options;
    AtomicFiles.checkWritable(output, options.getOverwrite());
    SourceAttributes attributes =
        Files.isRegularFile(input) ? SourceAttributes.readFrom(input, 0) : SourceAttributes.NONE;
    ConversionResult result =
        runOperation(() -> convertBytes(input.toString(), InputFiles.readBytes(input), resolved));
    AtomicFiles.writeFile(
        output, options.getOverwrite(), attributes, List.of(), out -> out.write(result.getBytes()));
    return result;
  }

  /**
   * Converts the rest of a stream, and flushes {@code output}. Neither stream is closed, and
   * nothing is written if the conversion fails.
   */
  public static ConversionResult convert(
      InputStream input, OutputStream output, ConvertOptions options) throws IOException {
    ConversionResult result =
        runOperation(() -> convertBytes("", InputFiles.readBytes(input), options));
    output.write(result.getBytes());
    output.flush();
    return result;
  }

  /** Converts a file in memory. {@link ConversionResult#toByteArray} returns the output. */
  public static ConversionResult convert(byte[] input, ConvertOptions options) throws IOException {
    return runOperation(() -> convertBytes("", input, options));
  }

  /** Decodes the first page or frame of a file. */
  public static LoadedImage read(Path input) throws IOException {
    return read(input, ConvertOptions.DEFAULT);
  }

  /**
   * Decodes the selected page or frame of a file, or else the first. The options for page, frame,
   * strip, background, dictionary, partial decoding and threads apply.
   */
  public static LoadedImage read(Path input, ConvertOptions options) throws IOException {
    return runOperation(
        () -> ImageLoader.loadImage(input.toString(), InputFiles.readBytes(input), options));
  }

  /**
   * Decodes the rest of a stream as {@link #read(Path, ConvertOptions)} does, and leaves it open.
   */
  public static LoadedImage read(InputStream input, ConvertOptions options) throws IOException {
    return runOperation(() -> ImageLoader.loadImage("", InputFiles.readBytes(input), options));
  }

  /** Decodes a file in memory as {@link #read(Path, ConvertOptions)} does. */
  public static LoadedImage read(byte[] input, ConvertOptions options) throws IOException {
    return runOperation(() -> ImageLoader.loadImage("", input, options));
  }

  private static ConversionResult convertBytes(String name, byte[] input, ConvertOptions options)
      throws IOException {
    OutputFormat requested = options.getFormat();
    Format format =
        requested == null
            ? Format.getDefaultOutput(Format.ofContent(input) == Format.SPDI)
            : Format.valueOf(requested.name());
    checkOptions(options, format);
    Conversion conversion =
        new FileConverter(options, /* splitsPages= */ false, /* measuresJpeg= */ false)
            .convertFile(
                name,
                input,
                format,
                (index, count) -> true,
                options.getThreads(),
                options.getProgress());
    return new ConversionResult(OutputFormat.valueOf(format.name()), conversion);
  }

  // Other options are hints, but ignoring a size limit or losslessness would give a wrong result.
  private static void checkOptions(ConvertOptions options, Format format) {
    boolean isLossless = options.getMode() == Mode.LOSSLESS;
    if (options.getMaxBytes() > 0 && (format != Format.SPDI || isLossless)) {
      throw new IllegalArgumentException(
          "maxBytes requires lossy SPDI output, got "
              + (format == Format.SPDI ? "mode LOSSLESS" : format));
    } else if (isLossless && format == Format.JPEG) {
      throw new IllegalArgumentException("mode LOSSLESS requires a lossless format, got JPEG");
    }
  }

  private static OutputFormat inferFormat(Path output) {
    String name = String.valueOf(output.getFileName());
    Format format = Format.findByName(Format.getFileSuffix(name));
    if (format == null || format == Format.WEBP) {
      throw new IllegalArgumentException(
          "output must have the suffix of a writable format unless withFormat is set, got " + name);
    }
    return OutputFormat.valueOf(format.name());
  }

  // The parsers signal truncation by an EOFException without a message.
  private static <T> T runOperation(Operation<T> operation) throws IOException {
    try {
      return operation.run();
    } catch (UncheckedIOException e) {
      throw Objects.requireNonNull(e.getCause());
    } catch (EOFException e) {
      throw (IOException) new TruncatedDataException("the file is truncated").initCause(e);
    } catch (OutOfMemoryError e) {
      throw Limits.convertOutOfMemory("converting the image", e);
    }
  }
}
