package org.spdi.cli.files;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.archivers.tar.TarConstants;
import org.apache.commons.compress.archivers.tar.TarUtils;
import org.apache.commons.compress.archivers.zip.ZipEncodingHelper;
import org.apache.commons.io.input.BoundedInputStream;
import org.apache.commons.io.input.ProxyInputStream;
import org.jspecify.annotations.Nullable;
import org.spdi.cli.console.FileException;
import org.spdi.convert.internal.file.Permissions;

/** The entries of a tar stream, which may be compressed. */
final class TarEntries implements ArchiveEntries {
  private static final int MAX_SKIP_BYTES = 1 << 16;

  private final long totalBytes;
  private final BoundedInputStream compressed;
  private final InputStream uncompressed;
  private final TarParser parser;
  private long uncompressedBytes;
  private boolean isNameLost;

  /** Reads from {@code in}, whose length {@code totalBytes} is used only to report progress. */
  TarEntries(ArchiveKind kind, InputStream in, long totalBytes) throws IOException {
    this.totalBytes = totalBytes;
    compressed = BoundedInputStream.builder().setInputStream(in).get();
    uncompressed =
        new ProxyInputStream(kind.decompressTar(new BufferedInputStream(compressed))) {
          @Override
          protected void afterRead(int count) throws IOException {
            countUncompressedBytes(Math.max(0, count));
          }

          // Skipped bytes must count toward the expansion limit, and a pipe cannot seek.
          @Override
          public long skip(long count) throws IOException {
            return readNBytes((int) Math.min(count, MAX_SKIP_BYTES)).length;
          }
        };
    parser = new TarParser(uncompressed);
  }

  @Override
  public @Nullable EntryHeader nextEntry() throws IOException {
    parser.hasGnuLongName = false;
    TarArchiveEntry entry = parser.getNextEntry();
    if (entry == null) {
      // The compressor's checksum is verified at the end of its stream.
      uncompressed.transferTo(OutputStream.nullOutputStream());
      return null;
    }
    countUncompressedBytes(entry.isSparse() ? entry.getRealSize() : 0);
    // A pax header's name is already decoded. Every other name has one char for each byte.
    String path = entry.getName();
    isNameLost = path.contains("\ufffd");
    if (parser.hasGnuLongName || path.equals(parser.headerName)) {
      path = FileNames.decodeName(path.getBytes(ISO_8859_1));
    }
    boolean isLink = entry.isLink() || entry.isSymbolicLink();
    return new EntryHeader(
        path,
        entry.isDirectory() ? EntryType.DIRECTORY : isLink ? EntryType.LINK : EntryType.FILE,
        entry.getRealSize(),
        entry.getLastModifiedTime(),
        (entry.getMode() & 0777) == 0 ? null : new Permissions(entry.getMode(), null));
  }

  @Override
  public byte @Nullable [] readEntry(String displayName, ContentReader reader) throws IOException {
    byte[] bytes = reader.readContent(parser);
    if (bytes != null && isNameLost) {
      throw new FileException(displayName, "its pax name is not valid UTF-8; unpack it first");
    }
    return bytes;
  }

  @Override
  public float getProgress() {
    return compressed.getCount() / (float) totalBytes;
  }

  @Override
  public void close() throws IOException {
    parser.close();
  }

  private void countUncompressedBytes(long count) throws IOException {
    uncompressedBytes += count;
    ArchiveEntries.checkExpansion(uncompressedBytes, compressed.getCount());
  }

  /** Adds truncation detection to the library's parser, and records where a name came from. */
  private static final class TarParser extends TarArchiveInputStream {
    String headerName = "";
    boolean hasGnuLongName;

    TarParser(InputStream in) {
      super(in, TarConstants.DEFAULT_RCDSIZE, ISO_8859_1.name());
    }

    @Override
    protected byte[] getLongNameData() throws IOException {
      hasGnuLongName = true;
      return super.getLongNameData();
    }

    @Override
    protected byte[] readRecord() throws IOException {
      byte[] record = super.readRecord();
      if (record == null && !isAtEOF()) {
        // The library treats a stream that ends between two entries as complete.
        throw new EOFException();
      } else if (record != null && !isEOFRecord(record) && TarUtils.verifyCheckSum(record)) {
        headerName =
            new TarArchiveEntry(record, ZipEncodingHelper.getZipEncoding(ISO_8859_1)).getName();
      }
      return record;
    }
  }
}
