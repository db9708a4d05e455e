package org.spdi.convert.internal.file;

import static java.time.temporal.ChronoField.NANO_OF_SECOND;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The file system attributes of an input. Each is null if unknown.
 *
 * @param statusChangeTime the Unix ctime of the file, or of the archive that contains it
 * @param directories the permissions of the enclosing directories up to the command's argument, by
 *     depth above the input: 0 is its parent. An archive counts as the directory of its entries
 */
public record SourceAttributes(
    @Nullable FileTime modifiedTime,
    @Nullable FileTime statusChangeTime,
    @Nullable Permissions permissions,
    Map<Integer, Permissions> directories) {
  /** The attributes of a stream. */
  public static final SourceAttributes NONE = new SourceAttributes(null, null, null, Map.of());

  /** Reads the attributes of {@code file}, and of {@code directoryCount} directories above it. */
  public static SourceAttributes readFrom(Path file, int directoryCount) throws IOException {
    Map<Integer, Permissions> directories = new HashMap<>();
    Path directory = file.toAbsolutePath().getParent();
    for (int depth = 0; depth < directoryCount && directory != null; depth++) {
      Permissions permissions = Permissions.readFrom(directory);
      if (permissions != null) {
        directories.put(depth, permissions);
      }
      directory = directory.getParent();
    }
    return new SourceAttributes(
        Files.getLastModifiedTime(file),
        readStatusChangeTime(file),
        Permissions.readFrom(file),
        directories);
  }

  /** Returns the permissions that a file which contains this input's data must not exceed. */
  public List<Permissions> listAccessLimits() {
    List<Permissions> limits = new ArrayList<>();
    if (permissions != null) {
      limits.add(permissions);
    }
    directories.values().forEach(directory -> limits.add(directory.toContentPermissions()));
    return limits;
  }

  /**
   * Returns whether the input has changed since {@code output} was written from it. An output has
   * its input's modification time. If the two differ, the ctimes distinguish an input that was
   * replaced by an older file from an output that was edited, which must not be overwritten.
   */
  public boolean hasChangedSince(Path output) throws IOException {
    FileTime outputTime = Files.getLastModifiedTime(output);
    if (modifiedTime == null || isSameTime(modifiedTime.toInstant(), outputTime.toInstant())) {
      return false;
    }
    FileTime outputChangeTime = readStatusChangeTime(output);
    return modifiedTime.compareTo(outputTime) > 0
        || (statusChangeTime != null
            && outputChangeTime != null
            && statusChangeTime.compareTo(outputChangeTime) >= 0);
  }

  // The output's file system may round times: FAT to 2 s, exFAT to 10 ms, and others to 1 us.
  private static boolean isSameTime(Instant source, Instant output) {
    Duration resolution = Duration.ofNanos(1000);
    if (output.get(NANO_OF_SECOND) == 0 && source.get(NANO_OF_SECOND) != 0) {
      resolution = Duration.ofSeconds(2);
    } else if (output.get(NANO_OF_SECOND) % 10_000_000 == 0) {
      resolution = Duration.ofMillis(10);
    }
    return Duration.between(source, output).abs().compareTo(resolution) < 0;
  }

  private static @Nullable FileTime readStatusChangeTime(Path file) throws IOException {
    return Permissions.isSupported(file) ? (FileTime) Files.getAttribute(file, "unix:ctime") : null;
  }
}
