package org.spdi.cli.files;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.attribute.FileTime;
import org.jspecify.annotations.Nullable;
import org.spdi.cli.console.FileException;
import org.spdi.convert.internal.file.Permissions;

/** A cursor over the entries of an archive, in storage order. */
interface ArchiveEntries extends Closeable {
  /** The kinds of entry that the reader distinguishes. */
  enum EntryType {
    FILE,
    DIRECTORY,
    LINK
  }

  /** An entry's metadata. {@code path} is escaped as {@link FileNames} describes. */
  record EntryHeader(
      String path,
      EntryType type,
      long size,
      @Nullable FileTime modifiedTime,
      @Nullable Permissions permissions) {}

  /** Consumes the content of an entry. */
  interface ContentReader {
    /** Returns the whole content, or null to skip the entry. */
    byte @Nullable [] readContent(InputStream in) throws IOException;
  }

  /** Advances to the next entry and returns its header, or null at the end. */
  @Nullable EntryHeader nextEntry() throws IOException;

  /**
   * Passes the current entry's content to {@code reader}, and returns its result.
   *
   * @throws FileException attributed to {@code displayName}, if later entries are still readable
   */
  byte @Nullable [] readEntry(String displayName, ContentReader reader) throws IOException;

  /** Returns the fraction of the archive that has been read. */
  float getProgress();

  /** Rejects a decompression bomb: over 1 GiB plus 200 times the compressed size. */
  static void checkExpansion(long uncompressedBytes, long compressedBytes) throws IOException {
    if (uncompressedBytes > (1L << 30) + 200 * compressedBytes) {
      throw new IOException("expands to over 200 times its size; unpack it first if you trust it");
    }
  }
}
