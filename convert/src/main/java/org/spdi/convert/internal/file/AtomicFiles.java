package org.spdi.convert.internal.file;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Collection;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** Writes files atomically, through a temporary file that only its owner can read. */
public final class AtomicFiles {
  private static final String TEMPORARY_PREFIX = ".spdi-";
  private static final String TEMPORARY_SUFFIX = ".part";
  private static final Set<Path> TEMPORARY_FILES = ConcurrentHashMap.newKeySet();

  /** Produces the content of a file. */
  public interface Content {
    /** Writes the whole content. */
    void writeTo(OutputStream out) throws IOException;
  }

  private AtomicFiles() {}

  /**
   * Throws if {@code file} must not be written, so that a caller can fail before its work.
   *
   * @throws FileAlreadyExistsException if it exists and {@code replace} is false
   */
  public static void checkWritable(Path file, boolean replace) throws IOException {
    if (Files.isDirectory(file)) {
      throw new FileSystemException(file.toString(), null, "is a directory");
    } else if (!replace && Files.exists(file, LinkOption.NOFOLLOW_LINKS) && !isSpecialFile(file)) {
      throw new FileAlreadyExistsException(file.toString(), null, "already exists");
    }
  }

  /** Deletes the temporary files of the writes in progress. A shutdown hook calls this method. */
  public static void deleteTemporaryFiles() {
    TEMPORARY_FILES.forEach(AtomicFiles::deleteTemporaryFile);
  }

  /**
   * Writes a file and its missing parent directories. A file that is replaced never becomes more
   * accessible than it was.
   *
   * @param source the modification time and permissions to copy
   * @param accessLimits permissions that the file must not exceed; read after {@code content} runs
   */
  public static void writeFile(
      Path file,
      boolean replace,
      SourceAttributes source,
      Collection<Permissions> accessLimits,
      Content content)
      throws IOException {
    checkWritable(file, replace);
    Path temporaryFile = createTemporaryName(file);
    try {
      if (isSpecialFile(file)) {
        writeContent(file, content);
        return;
      }
      createDirectories(temporaryFile.getParent(), source, 0);
      Files.createFile(temporaryFile, Permissions.toCreationAttributes(file, "rw-------"));
      writeContent(temporaryFile, content);
      copyModifiedTime(source, temporaryFile);
      if (source.modifiedTime() != null) {
        OutputMarker.markFile(temporaryFile);
      }
      Permissions permissions = selectPermissions(file, source.permissions(), accessLimits);
      if (permissions != null) {
        permissions.applyTo(temporaryFile);
      }
      if (replace) {
        Files.move(temporaryFile, file, StandardCopyOption.ATOMIC_MOVE);
      } else {
        Files.move(temporaryFile, file);
      }
    } finally {
      deleteTemporaryFile(temporaryFile);
    }
  }

  /** Returns whether {@code file} is named like the temporary files that a killed run leaves. */
  public static boolean isTemporaryFile(Path file) {
    String name = String.valueOf(file.getFileName());
    return name.startsWith(TEMPORARY_PREFIX) && name.endsWith(TEMPORARY_SUFFIX);
  }

  private static void createDirectories(
      @Nullable Path directory, SourceAttributes source, int depth) throws IOException {
    if (directory == null || Files.isDirectory(directory)) {
      return;
    }
    createDirectories(directory.getParent(), source, depth + 1);
    Permissions permissions = source.directories().get(depth);
    Files.createDirectories(directory);
    if (permissions != null) {
      permissions.toDirectoryPermissions().applyTo(directory);
    }
  }

  private static void copyModifiedTime(SourceAttributes source, Path file) throws IOException {
    try {
      if (source.modifiedTime() != null) {
        Files.setLastModifiedTime(file, source.modifiedTime());
      }
    } catch (FileSystemException e) {
      // Some network file systems reject utime. --resume treats the newer output as up to date.
    }
  }

  private static @Nullable Permissions selectPermissions(
      Path file, @Nullable Permissions source, Collection<Permissions> accessLimits)
      throws IOException {
    Permissions existing = Files.exists(file) ? Permissions.readFrom(file) : null;
    Permissions permissions =
        source != null ? source : existing != null ? existing : probeDefaultPermissions(file);
    if (permissions == null) {
      return null;
    }
    for (Permissions limit : accessLimits) {
      permissions = permissions.restrictTo(limit);
    }
    return existing == null ? permissions : permissions.restrictTo(existing);
  }

  // Java cannot read the umask, so this creates an empty file and reads its permissions.
  private static @Nullable Permissions probeDefaultPermissions(Path file) throws IOException {
    Path probe = createTemporaryName(file);
    try {
      return Permissions.readFrom(Files.createFile(probe));
    } finally {
      deleteTemporaryFile(probe);
    }
  }

  private static Path createTemporaryName(Path file) {
    String id = Long.toHexString(ThreadLocalRandom.current().nextLong());
    Path temporaryFile =
        file.toAbsolutePath().resolveSibling(TEMPORARY_PREFIX + id + TEMPORARY_SUFFIX);
    TEMPORARY_FILES.add(temporaryFile);
    return temporaryFile;
  }

  private static void deleteTemporaryFile(Path file) {
    try {
      Files.deleteIfExists(file);
    } catch (IOException e) {
      // This must not mask the result of the write. Later runs ignore the file.
    }
    TEMPORARY_FILES.remove(file);
  }

  private static void writeContent(Path file, Content content) throws IOException {
    try (OutputStream out =
        new BufferedOutputStream(Files.newOutputStream(file, StandardOpenOption.WRITE))) {
      content.writeTo(out);
    }
  }

  // A pipe or a device is written in place, never replaced.
  private static boolean isSpecialFile(Path file) {
    return Files.exists(file) && !Files.isRegularFile(file);
  }
}
