package org.spdi.cli.files;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.spdi.cli.console.FileException;
import org.spdi.codec.DecodeOptions;
import org.spdi.codec.picture.Picture;
import org.spdi.convert.internal.file.InputFiles;
import org.spdi.convert.internal.file.SourceAttributes;
import org.spdi.convert.internal.format.Document;
import org.spdi.convert.internal.format.Format;
import org.spdi.convert.internal.page.Page;
import org.spdi.convert.internal.page.PixelConversions;

/**
 * One input image: a file, an archive entry or a stream.
 *
 * @param name the name in messages
 * @param relativePath the slash-separated path within its directory or archive, escaped as {@link
 *     FileNames} describes
 * @param file the file, or null for an archive entry or a stream
 * @param isSpdi whether it has the SPDI signature
 */
public record Input(
    String name,
    String relativePath,
    @Nullable Path file,
    boolean isSpdi,
    SourceAttributes attributes,
    Content content) {

  /** Supplies an input's bytes, on any thread. */
  public interface Content {
    /** Returns the whole content. */
    byte[] readBytes() throws IOException;
  }

  /** Returns the single image at {@code file}, where a dash means standard input. */
  public static Input of(Path file) throws IOException {
    return new Inputs(List.of(file)).getOnlyImage();
  }

  static Input ofFile(
      Path file, String relativePath, byte[] signature, SourceAttributes attributes) {
    // Path.toString replaces undecodable bytes, so that two files could have one name.
    String name = file.toString();
    if (name.contains("\ufffd")) {
      name =
          FileNames.toDisplayName(
              Objects.toString(file.getRoot(), "")
                  + FileNames.getRelativePath(file, file.getNameCount()));
    }
    return new Input(
        name,
        relativePath,
        file,
        Format.ofContent(signature) == Format.SPDI,
        attributes,
        () -> InputFiles.readBytes(file));
  }

  static Input ofBytes(
      String name, String relativePath, byte[] bytes, SourceAttributes attributes) {
    return new Input(
        name, relativePath, null, Format.ofContent(bytes) == Format.SPDI, attributes, () -> bytes);
  }

  /** Decodes the first page, and attributes any error to this input. */
  public Page readFirstPage(DecodeOptions options) throws FileException {
    try {
      return openDocument(content.readBytes(), options).readPage(0);
    } catch (IOException | RuntimeException e) {
      throw FileException.of(name, e);
    }
  }

  /** Returns the first page composited over white, as 8-bit sRGB or gray. */
  public Picture readDisplayImage(DecodeOptions options) throws FileException {
    return PixelConversions.renderOnWhite(readFirstPage(options));
  }

  /** Parses {@code bytes}, which are this input's content. */
  public Document openDocument(byte[] bytes, DecodeOptions options) throws IOException {
    return Format.openDocument(relativePath, bytes, options);
  }

  /** Returns the relative path without its suffix, if that is an image suffix. */
  public String getStem() {
    return Format.isImageName(relativePath)
        ? relativePath.substring(0, relativePath.lastIndexOf('.'))
        : relativePath;
  }
}
