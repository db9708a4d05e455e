package org.spdi.cli.files;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.spdi.cli.console.FileException;
import org.spdi.cli.files.ArchiveEntries.EntryHeader;
import org.spdi.cli.files.ArchiveEntries.EntryType;
import org.spdi.codec.picture.Limits;
import org.spdi.convert.internal.file.Permissions;
import org.spdi.convert.internal.file.SourceAttributes;
import org.spdi.convert.internal.format.Format;

/** Streams the images of one zip or tar archive to a visitor, without extracting them to disk. */
final class ArchiveReader {
  private static final int MAX_ENTRY_BYTES = 1 << 30;

  private final String name;
  private final String pathPrefix;
  private final ArchiveKind kind;
  private final Path file;
  private final @Nullable InputStream stream;
  private final SourceAttributes archiveAttributes;
  private final Map<List<String>, Permissions> directoryPermissions = new HashMap<>();

  /** For each path in a tar archive, the index of the last entry known to have it. */
  private final Map<List<String>, Integer> lastEntryIndices = new HashMap<>();

  /** Creates a reader of {@code stream}, or of {@code file} if {@code stream} is null. */
  ArchiveReader(
      String name, String pathPrefix, ArchiveKind kind, Path file, @Nullable InputStream stream)
      throws IOException {
    this.name = name;
    this.pathPrefix = pathPrefix;
    this.kind = kind;
    this.file = file;
    this.stream = stream;
    archiveAttributes = stream == null ? SourceAttributes.readFrom(file, 0) : SourceAttributes.NONE;
  }

  /** Visits the entries, reporting progress from {@code start} to {@code start + span}. */
  void visitEntries(Inputs.Visitor visitor, float start, float span) throws IOException {
    if (kind != ArchiveKind.ZIP && stream == null) {
      indexEntries();
    }
    boolean isInVisitor = false;
    try (ArchiveEntries entries = openEntries()) {
      int index = 0;
      for (EntryHeader header = entries.nextEntry(); header != null; header = entries.nextEntry()) {
        List<String> segments = splitPath(header.path());
        int entryIndex = index++;
        int lastIndex =
            kind == ArchiveKind.ZIP
                ? entryIndex
                : lastEntryIndices.computeIfAbsent(segments, unused -> entryIndex);
        if (header.type() == EntryType.DIRECTORY && header.permissions() != null) {
          directoryPermissions.put(segments, header.permissions());
        }
        if (header.type() == EntryType.DIRECTORY || lastIndex > entryIndex) {
          continue;
        }
        Input image = null;
        FileException error = null;
        try {
          image = readImage(entries, header, segments);
        } catch (FileException e) {
          error = e;
        }
        float progress = start + span * entries.getProgress();
        isInVisitor = true;
        if (error != null) {
          visitor.visitError(error);
        } else if (image == null) {
          visitor.visitNonImage();
        } else if (lastIndex < entryIndex) {
          visitor.visitUpdatedImage(image, progress);
        } else {
          visitor.visitImage(image, progress);
        }
        isInVisitor = false;
      }
    } catch (IOException | IllegalArgumentException e) {
      if (isInVisitor) {
        throw e;
      }
      visitor.visitError(FileException.of(name, e));
    }
  }

  private ArchiveEntries openEntries() throws IOException {
    if (kind == ArchiveKind.ZIP) {
      return stream == null ? new ZipEntries(file) : ZipEntries.ofStream(stream);
    }
    return stream == null
        ? new TarEntries(kind, Files.newInputStream(file), Files.size(file))
        : new TarEntries(kind, stream, Long.MAX_VALUE);
  }

  // "tar --update" appends a new version of a file, which supersedes the earlier entries.
  private void indexEntries() {
    try (ArchiveEntries entries = openEntries()) {
      int index = 0;
      for (EntryHeader header = entries.nextEntry(); header != null; header = entries.nextEntry()) {
        lastEntryIndices.put(splitPath(header.path()), index++);
      }
    } catch (IOException | IllegalArgumentException e) {
      // The second pass reports the error, after it has visited the entries that precede it.
    }
  }

  private @Nullable Input readImage(
      ArchiveEntries entries, EntryHeader header, List<String> segments) throws IOException {
    String displayName = name + ": " + FileNames.toDisplayName(header.path());
    String relativePath = String.join("/", segments);
    byte[] bytes =
        entries.readEntry(
            displayName,
            content -> {
              InputStream in = new BufferedInputStream(content);
              in.mark(Format.SIGNATURE_BYTES);
              if (!Inputs.isImage(relativePath, in.readNBytes(Format.SIGNATURE_BYTES))) {
                return null;
              }
              in.reset();
              checkEntry(displayName, header, segments);
              return in.readNBytes((int) header.size());
            });
    return bytes == null
        ? null
        : Input.ofBytes(
            displayName, pathPrefix + relativePath, bytes, getAttributes(header, segments));
  }

  private static void checkEntry(String displayName, EntryHeader header, List<String> segments)
      throws FileException {
    if (segments.isEmpty()
        || header.path().startsWith("/")
        || header.path().startsWith("\\")
        || segments.get(0).endsWith(":")
        || segments.contains("..")) {
      throw new FileException(displayName, "its path leads out of the archive");
    } else if (header.type() == EntryType.LINK) {
      throw new FileException(displayName, "is a link, which is not followed in an archive");
    } else if (header.size() > MAX_ENTRY_BYTES) {
      throw new FileException(
          displayName,
          "has " + header.size() + " bytes, over the limit of 1 GiB for an archive entry");
    }
    try {
      Limits.checkHeap(2 * header.size(), "the archive entry");
    } catch (IOException e) {
      throw FileException.of(displayName, e);
    }
  }

  private SourceAttributes getAttributes(EntryHeader header, List<String> segments) {
    Map<Integer, Permissions> directories = new HashMap<>();
    int rootDepth = segments.size() - 1;
    for (int depth = 0; depth <= rootDepth; depth++) {
      Permissions permissions = directoryPermissions.get(segments.subList(0, rootDepth - depth));
      if (permissions != null) {
        directories.put(depth, permissions);
      }
    }
    Permissions archivePermissions = archiveAttributes.permissions();
    if (archivePermissions != null) {
      directories.merge(
          rootDepth, archivePermissions.toDirectoryPermissions(), Permissions::restrictTo);
    }
    return new SourceAttributes(
        header.modifiedTime(),
        // A stream's content is as new as this run.
        stream == null ? archiveAttributes.statusChangeTime() : FileTime.from(Instant.now()),
        header.permissions(),
        directories);
  }

  private static List<String> splitPath(String path) {
    List<String> segments = new ArrayList<>(List.of(path.replace('\\', '/').split("/", -1)));
    segments.removeAll(List.of("", "."));
    return segments;
  }
}
