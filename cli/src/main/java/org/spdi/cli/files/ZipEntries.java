package org.spdi.cli.files;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.jspecify.annotations.Nullable;
import org.spdi.cli.console.FileException;
import org.spdi.convert.internal.file.Permissions;

/** The entries of a zip archive. */
final class ZipEntries implements ArchiveEntries {
  private static final int PLATFORM_MACOS = 19;

  private final ZipFile zip;
  private final List<ZipArchiveEntry> entries;
  private final long compressedBytes;
  private long uncompressedBytes;
  private int index = -1;

  ZipEntries(Path file) throws IOException {
    compressedBytes = Files.size(file);
    try {
      zip = ZipFile.builder().setPath(file).get();
    } catch (IOException e) {
      throw new IOException("the zip archive is truncated or damaged", e);
    }
    entries = Collections.list(zip.getEntriesInPhysicalOrder());
  }

  /** Copies a stream to an owner-only temporary file, since the central directory is at its end. */
  static ZipEntries ofStream(InputStream in) throws IOException {
    Path file = Files.createTempFile("spdi", ".zip");
    file.toFile().deleteOnExit();
    try (OutputStream out = Files.newOutputStream(file)) {
      in.transferTo(out);
    }
    return new ZipEntries(file);
  }

  @Override
  public @Nullable EntryHeader nextEntry() throws IOException {
    ArchiveEntries.checkExpansion(uncompressedBytes, compressedBytes);
    if (++index == entries.size()) {
      return null;
    }
    ZipArchiveEntry entry = entries.get(index);
    return new EntryHeader(
        decodePath(entry),
        entry.isDirectory()
            ? EntryType.DIRECTORY
            : entry.isUnixSymlink() ? EntryType.LINK : EntryType.FILE,
        entry.getSize(),
        entry.getLastModifiedTime(),
        (entry.getUnixMode() & 0777) == 0 ? null : new Permissions(entry.getUnixMode(), null));
  }

  @Override
  public byte @Nullable [] readEntry(String displayName, ContentReader reader)
      throws FileException {
    ZipArchiveEntry entry = entries.get(index);
    try (CheckedInputStream in = new CheckedInputStream(zip.getInputStream(entry), new CRC32())) {
      byte[] bytes = reader.readContent(in);
      if (bytes != null && in.getChecksum().getValue() != entry.getCrc()) {
        throw new IOException("the entry is damaged: its CRC-32 does not match");
      }
      uncompressedBytes += bytes == null ? 0 : bytes.length;
      return bytes;
    } catch (FileException e) {
      throw e;
    } catch (IOException e) {
      // A corrupt entry can fail at its very end, so it counts toward the expansion limit.
      uncompressedBytes += entry.getSize();
      throw FileException.of(displayName, e);
    }
  }

  @Override
  public float getProgress() {
    return (index + 1f) / entries.size();
  }

  @Override
  public void close() throws IOException {
    zip.close();
  }

  // Unix tools store the file system's bytes, and the format's default charset is code page 437.
  private static String decodePath(ZipArchiveEntry entry) {
    if (entry.getNameSource() == ZipArchiveEntry.NameSource.UNICODE_EXTRA_FIELD) {
      return entry.getName();
    }
    boolean isUtf8 =
        entry.getGeneralPurposeBit().usesUTF8ForNames()
            || entry.getPlatform() == ZipArchiveEntry.PLATFORM_UNIX
            || entry.getPlatform() == PLATFORM_MACOS;
    return isUtf8
        ? FileNames.decodeName(entry.getRawName())
        : new String(entry.getRawName(), Charset.forName("IBM437"));
  }
}
