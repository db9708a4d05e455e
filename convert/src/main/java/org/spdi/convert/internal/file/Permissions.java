package org.spdi.convert.internal.file;

import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Unix permissions.
 *
 * @param mode the nine permission bits; setuid, setgid and sticky bits are discarded
 * @param groupId the group that the group bits apply to, or null for a new file's default group
 */
public record Permissions(int mode, @Nullable Integer groupId) {
  private static final int OWNER_BITS = 0700;
  private static final int GROUP_BITS = 0070;
  private static final int OTHER_BITS = 0007;
  private static final int READ_BITS = 0444;
  private static final int EXECUTE_BITS = 0111;

  /** Discards all but the nine permission bits. */
  public Permissions {
    mode &= OWNER_BITS | GROUP_BITS | OTHER_BITS;
  }

  /** Returns a file's permissions, or null if its file system has none. */
  public static @Nullable Permissions readFrom(Path file) throws IOException {
    if (!isSupported(file)) {
      return null;
    }
    Map<String, Object> values = Files.readAttributes(file, "unix:mode,gid");
    return new Permissions((Integer) values.getOrDefault("mode", 0), (Integer) values.get("gid"));
  }

  static boolean isSupported(Path file) {
    return file.getFileSystem().supportedFileAttributeViews().contains("unix");
  }

  /** Returns the attributes that create {@code file} with permissions such as "rw-------". */
  public static FileAttribute<?>[] toCreationAttributes(Path file, String permissions) {
    return isSupported(file)
        ? new FileAttribute<?>[] {
          PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(permissions))
        }
        : new FileAttribute<?>[0];
  }

  /** Returns these permissions without any group or other access that {@code limit} denies. */
  public Permissions restrictTo(Permissions limit) {
    int otherBits = limit.mode & OTHER_BITS;
    boolean isSameGroup = limit.groupId == null || groupId == null || groupId.equals(limit.groupId);
    int groupBits = isSameGroup ? limit.mode & GROUP_BITS : otherBits << 3;
    return new Permissions(
        mode & (OWNER_BITS | groupBits | otherBits), groupId == null ? limit.groupId : groupId);
  }

  /** Returns permissions for a new directory that its owner can fill and its readers can enter. */
  public Permissions toDirectoryPermissions() {
    return new Permissions(mode | OWNER_BITS | ((mode & READ_BITS) >> 2), groupId);
  }

  /** Returns the permissions that a directory grants on its files: all, if it can be entered. */
  Permissions toContentPermissions() {
    return new Permissions((mode & EXECUTE_BITS) * 7, groupId);
  }

  /** Applies these permissions. If the group cannot be set, it gets no more access than others. */
  void applyTo(Path file) throws IOException {
    if (!isSupported(file)) {
      return;
    }
    int effectiveMode = mode;
    try {
      if (groupId != null) {
        Files.setAttribute(file, "unix:gid", groupId);
      }
    } catch (FileSystemException e) {
      effectiveMode &= ~GROUP_BITS | ((mode & OTHER_BITS) << 3);
    }
    try {
      Files.setAttribute(file, "unix:mode", effectiveMode);
    } catch (FileSystemException e) {
      // FAT and some network file systems reject chmod, and give every file the mount's mode.
    }
  }
}
