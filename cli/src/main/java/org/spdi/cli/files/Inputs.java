package org.spdi.cli.files;

import java.io.BufferedInputStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileSystemLoopException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.spdi.cli.console.FileException;
import org.spdi.convert.internal.file.AtomicFiles;
import org.spdi.convert.internal.file.SourceAttributes;
import org.spdi.convert.internal.format.Format;

/** The images in the files, directories, archives and standard input that a command is given. */
public final class Inputs {
  /** The argument that denotes standard input or standard output. */
  public static final Path STANDARD_STREAM = Path.of("-");

  /** Receives the contents of the inputs, in order. */
  public interface Visitor {
    /** Receives an image. {@code progress} is the fraction of all inputs up to its end. */
    void visitImage(Input input, float progress) throws IOException;

    /** Receives an entry of a piped tar archive that supersedes one that was already visited. */
    default void visitUpdatedImage(Input input, float progress) throws IOException {
      visitImage(input, progress);
    }

    /** Receives an error that does not affect the other inputs. */
    void visitError(FileException error) throws IOException;

    /** Counts a file that is not an image. */
    default void visitNonImage() {}
  }

  private final List<Path> paths;
  private final List<Input> images = new ArrayList<>();
  private final List<ArchiveReader> archives = new ArrayList<>();
  private final List<FileException> errors = new ArrayList<>();
  private int nonImageCount;
  private boolean hasContainer;

  /** Lists the directories. Archives are read later, by {@link #visitAll}. */
  public Inputs(List<Path> paths) {
    this.paths = List.copyOf(paths);
    // With several directories or archives, the name of each prefixes its relative paths.
    boolean usePrefixes =
        paths.size() > 1
            && paths.stream()
                    .filter(p -> Files.isDirectory(p) || ArchiveKind.ofName(p.toString()) != null)
                    .count()
                > 1;
    for (Path path : paths) {
      String fileName = String.valueOf(path.toAbsolutePath().normalize().getFileName());
      try {
        if (!path.equals(STANDARD_STREAM) && Files.isDirectory(path)) {
          hasContainer = true;
          addDirectory(path, usePrefixes ? fileName + "/" : "");
        } else {
          addFile(path, fileName, usePrefixes ? ArchiveKind.removeSuffix(fileName) + "/" : "");
        }
      } catch (IOException e) {
        errors.add(FileException.of(path, e));
      }
    }
  }

  /** Returns whether these are a directory, an archive or several files. */
  public boolean isCollection() {
    return hasContainer || paths.size() > 1;
  }

  /** Returns the images that are outside archives. */
  public List<Input> getListedImages() {
    return Collections.unmodifiableList(images);
  }

  /** Returns whether it is known beforehand that there are SPDI images and no others. */
  public boolean areAllSpdi() {
    return archives.isEmpty() && !images.isEmpty() && images.stream().allMatch(Input::isSpdi);
  }

  /** Returns the only image, or throws the error that prevented listing it. */
  public Input getOnlyImage() throws IOException {
    if (isCollection()) {
      throw new FileException(
          paths.get(0), "is a directory or an archive, where one image is needed");
    } else if (!errors.isEmpty()) {
      throw errors.get(0);
    }
    return images.get(0);
  }

  /** Visits every error, non-image file and image. A stream can be visited only once. */
  public void visitAll(Visitor visitor) throws IOException {
    for (FileException error : errors) {
      visitor.visitError(error);
    }
    for (int i = 0; i < nonImageCount; i++) {
      visitor.visitNonImage();
    }
    float span = 1f / Math.max(1, images.size() + archives.size());
    for (int i = 0; i < images.size(); i++) {
      visitor.visitImage(images.get(i), (i + 1) * span);
    }
    for (int i = 0; i < archives.size(); i++) {
      archives.get(i).visitEntries(visitor, (images.size() + i) * span, span);
    }
  }

  /** Returns every image, with those of archives in memory, or throws the first error. */
  public List<Input> listAllImages() throws IOException {
    List<Input> all = new ArrayList<>();
    visitAll(
        new Visitor() {
          @Override
          public void visitImage(Input input, float progress) {
            all.add(input);
          }

          @Override
          public void visitError(FileException error) throws FileException {
            throw error;
          }
        });
    if (all.isEmpty()) {
      throw createNoImagesError();
    }
    return all;
  }

  /** Returns the error for inputs that contain no image. */
  public FileException createNoImagesError() {
    return new FileException(paths.size() == 1 ? paths.get(0) : "the inputs", "holds no image");
  }

  /** Returns whether a file in a collection has an image suffix or an image signature. */
  static boolean isImage(String relativePath, byte[] signature) {
    // macOS leaves a ._NAME beside each file in archives and on other systems' disks.
    return !("/" + relativePath).contains("/._")
        && (Format.isImageName(relativePath) || Format.ofContent(signature) != null);
  }

  private void addFile(Path path, String fileName, String prefix) throws IOException {
    boolean isStandardInput = path.equals(STANDARD_STREAM) || path.equals(Path.of("/dev/stdin"));
    boolean isRegularFile = !isStandardInput && Files.isRegularFile(path);
    String name = isStandardInput ? "standard input" : path.toString();
    InputStream in = new BufferedInputStream(isStandardInput ? System.in : openStream(path));
    in.mark(ArchiveKind.SIGNATURE_BYTES);
    byte[] signature = in.readNBytes(ArchiveKind.SIGNATURE_BYTES);
    in.reset();
    ArchiveKind kind = ArchiveKind.ofContent(signature);
    if (isRegularFile) {
      in.close();
    }
    if (kind != null) {
      hasContainer = true;
      archives.add(new ArchiveReader(name, prefix, kind, path, isRegularFile ? null : in));
    } else if (isRegularFile) {
      images.add(Input.ofFile(path, fileName, signature, SourceAttributes.readFrom(path, 0)));
    } else {
      images.add(
          Input.ofBytes(
              name,
              isStandardInput ? "image" : fileName,
              in.readAllBytes(),
              SourceAttributes.NONE));
    }
  }

  // A channel's stream seeks in available(), which fails on a pipe.
  private static InputStream openStream(Path path) throws IOException {
    return Files.readAttributes(path, BasicFileAttributes.class).isOther()
        ? new FileInputStream(path.toFile())
        : Files.newInputStream(path);
  }

  private void addDirectory(Path directory, String prefix) throws IOException {
    List<Path> files = new ArrayList<>();
    Files.walkFileTree(
        directory,
        Set.of(FileVisitOption.FOLLOW_LINKS),
        Integer.MAX_VALUE,
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
            if (attributes.isOther()) {
              nonImageCount++;
            } else {
              files.add(file);
            }
            return FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFileFailed(Path file, IOException e) {
            if (!(e instanceof FileSystemLoopException)) {
              errors.add(FileException.of(file, e));
            }
            return FileVisitResult.CONTINUE;
          }
        });
    Collections.sort(files);
    for (Path file : files) {
      int depth = directory.relativize(file).getNameCount();
      String relativePath = FileNames.getRelativePath(file, depth);
      try (InputStream in = Files.newInputStream(file)) {
        byte[] signature = in.readNBytes(Format.SIGNATURE_BYTES);
        if (isImage(relativePath, signature) && !AtomicFiles.isTemporaryFile(file)) {
          images.add(
              Input.ofFile(
                  file, prefix + relativePath, signature, SourceAttributes.readFrom(file, depth)));
        } else {
          nonImageCount++;
        }
      } catch (IOException e) {
        errors.add(FileException.of(file, e));
      }
    }
  }
}
