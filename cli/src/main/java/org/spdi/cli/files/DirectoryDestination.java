package org.spdi.cli.files;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.spdi.cli.console.FileException;
import org.spdi.convert.internal.file.SourceAttributes;

/**
 * Writes files below a root directory, which is created with the first file, and never outside it.
 */
public final class DirectoryDestination implements Destination {
  private final Path root;
  private final OverwritePolicy policy;
  private final Set<Path> writtenFiles = new HashSet<>();
  private final Set<Path> updatableFiles = ConcurrentHashMap.newKeySet();

  /** Creates a destination, without accessing the file system. */
  public DirectoryDestination(Path root, OverwritePolicy policy) {
    this.root = root;
    this.policy = policy;
  }

  @Override
  public boolean needsFile(String path, SourceAttributes source) throws IOException {
    Path file = FileNames.resolvePath(root, path);
    if (!updatableFiles.contains(file) && policy.keepsOutput(file, source)) {
      return false;
    } else if (!canReplace(file) && Files.isRegularFile(file)) {
      throw new FileException(file, "already exists; --resume skips it, and --force replaces it");
    }
    Path ancestor = file.getParent();
    while (ancestor != null && !ancestor.equals(root) && !Files.exists(ancestor)) {
      ancestor = ancestor.getParent();
    }
    if (ancestor != null
        && !ancestor.equals(root)
        && !ancestor.toRealPath().startsWith(root.toRealPath())) {
      throw new FileException(file, "a symbolic link would take it out of " + root);
    }
    return true;
  }

  @Override
  public void addFile(String path, byte[] bytes, SourceAttributes source) throws IOException {
    Path file = FileNames.resolvePath(root, path);
    // On a case-insensitive file system, two paths can denote one file.
    if (wasWritten(file) && !updatableFiles.contains(file)) {
      throw new FileException(file, "is also the output of an earlier input");
    }
    Outputs.writeFile(file, canReplace(file), source, List.of(), out -> out.write(bytes));
    writtenFiles.add(file.toRealPath(LinkOption.NOFOLLOW_LINKS));
  }

  @Override
  public void allowUpdate(String path) throws IOException {
    Path file = FileNames.resolvePath(root, path);
    if (wasWritten(file)) {
      updatableFiles.add(file);
    }
  }

  private boolean canReplace(Path file) {
    return policy != OverwritePolicy.NEVER || updatableFiles.contains(file);
  }

  private boolean wasWritten(Path file) throws IOException {
    return Files.isRegularFile(file)
        && writtenFiles.contains(file.toRealPath(LinkOption.NOFOLLOW_LINKS));
  }
}
