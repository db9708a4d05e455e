package org.spdi.cli.files;

import java.awt.image.RenderedImage;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import javax.imageio.ImageIO;
import org.apache.commons.io.output.CloseShieldOutputStream;
import org.spdi.cli.console.FileException;
import org.spdi.convert.internal.file.AtomicFiles;
import org.spdi.convert.internal.file.AtomicFiles.Content;
import org.spdi.convert.internal.file.Permissions;
import org.spdi.convert.internal.file.SourceAttributes;

/** Writes files atomically or to standard output, with errors that name the file. */
public final class Outputs {
  static {
    Runtime.getRuntime().addShutdownHook(new Thread(AtomicFiles::deleteTemporaryFiles));
  }

  private Outputs() {}

  /** Returns whether {@code file} denotes standard output. */
  public static boolean isStandardOutput(Path file) {
    // If standard output is a file, /dev/stdout is a link, which a rename would replace.
    return file.equals(Inputs.STANDARD_STREAM) || file.equals(Path.of("/dev/stdout"));
  }

  /** Throws if {@code file} must not be written, so that a command can fail before its work. */
  public static void checkWritable(Path file, boolean replace) throws IOException {
    try {
      if (!isStandardOutput(file)) {
        AtomicFiles.checkWritable(file, replace);
      }
    } catch (FileAlreadyExistsException e) {
      throw new FileException(file, "already exists; --force replaces it");
    } catch (IOException e) {
      throw FileException.of(file, e);
    }
  }

  /** Writes a file with default attributes. */
  public static void writeFile(Path file, boolean replace, Content content) throws IOException {
    writeFile(file, replace, SourceAttributes.NONE, List.of(), content);
  }

  /** Writes standard output, or a file as {@link AtomicFiles#writeFile} does. */
  public static void writeFile(
      Path file,
      boolean replace,
      SourceAttributes source,
      Collection<Permissions> accessLimits,
      Content content)
      throws IOException {
    checkWritable(file, replace);
    if (isStandardOutput(file)) {
      content.writeTo(CloseShieldOutputStream.wrap(System.out));
      if (System.out.checkError()) {
        throw new FileException("standard output", "cannot be written");
      }
      return;
    }
    try {
      AtomicFiles.writeFile(file, replace, source, accessLimits, content);
    } catch (AccessDeniedException e) {
      throw new FileException(file, "permission denied");
    } catch (IOException e) {
      throw FileException.of(file, e);
    }
  }

  /** Writes {@code image} as a PNG file with default attributes. */
  public static void writePng(Path file, boolean replace, RenderedImage image) throws IOException {
    writeFile(file, replace, out -> ImageIO.write(image, "png", out));
  }
}
