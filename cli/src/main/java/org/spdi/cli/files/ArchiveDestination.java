package org.spdi.cli.files;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashSet;
import java.util.Set;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import org.apache.commons.compress.archivers.ArchiveOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.archivers.zip.UnixStat;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveOutputStream;
import org.spdi.cli.console.FileException;
import org.spdi.convert.internal.file.Permissions;
import org.spdi.convert.internal.file.SourceAttributes;
import org.spdi.convert.internal.format.Format;

/** Writes files as the entries of a zip or tar stream, which {@link #close} finishes. */
public final class ArchiveDestination implements Destination, Closeable {
  private final ArchiveOutputStream<?> out;
  private final Set<Permissions> accessLimits;
  private final Set<String> zipPaths = new HashSet<>();

  /**
   * Starts an archive. The access limits of each entry's source are added to {@code accessLimits}.
   */
  public ArchiveDestination(ArchiveKind kind, OutputStream stream, Set<Permissions> accessLimits)
      throws IOException {
    this.accessLimits = accessLimits;
    if (kind == ArchiveKind.ZIP) {
      out = new ZipArchiveOutputStream(stream);
    } else {
      // Names are stored as bytes, as GNU tar stores them, so that undecodable ones are preserved.
      TarArchiveOutputStream tar =
          new TarArchiveOutputStream(kind.compressTar(stream), ISO_8859_1.name());
      tar.setLongFileMode(TarArchiveOutputStream.LONGFILE_GNU);
      tar.setBigNumberMode(TarArchiveOutputStream.BIGNUMBER_STAR);
      out = tar;
    }
  }

  @Override
  public void addFile(String path, byte[] bytes, SourceAttributes source) throws IOException {
    Permissions permissions = source.permissions();
    int mode =
        UnixStat.FILE_FLAG
            | (permissions == null ? UnixStat.DEFAULT_FILE_PERM : permissions.mode());
    Instant time =
        source.modifiedTime() == null ? Instant.now() : source.modifiedTime().toInstant();
    FileTime modifiedTime = FileTime.from(time.truncatedTo(ChronoUnit.SECONDS));
    if (out instanceof ZipArchiveOutputStream zip) {
      ZipArchiveEntry entry = createZipEntry(path, bytes);
      entry.setUnixMode(mode);
      entry.setLastModifiedTime(modifiedTime);
      zip.putArchiveEntry(entry);
    } else {
      TarArchiveEntry entry =
          new TarArchiveEntry(new String(FileNames.encodeName(path), ISO_8859_1));
      entry.setSize(bytes.length);
      entry.setMode(mode);
      entry.setLastModifiedTime(modifiedTime);
      ((TarArchiveOutputStream) out).putArchiveEntry(entry);
    }
    out.write(bytes);
    out.closeArchiveEntry();
    accessLimits.addAll(source.listAccessLimits());
  }

  @Override
  public void close() throws IOException {
    out.close();
  }

  private ZipArchiveEntry createZipEntry(String path, byte[] bytes) throws FileException {
    if (!FileNames.isValidUnicode(path)) {
      throw new FileException(
          FileNames.toDisplayName(path),
          "the name is not valid UTF-8; write a tar archive or a directory to keep it");
    } else if (!zipPaths.add(path)) {
      throw new FileException(
          path, "a zip entry cannot be updated; read the tar archive from a file, not a pipe");
    }
    Format format = Format.ofContent(bytes);
    CRC32 crc = new CRC32();
    crc.update(bytes);
    ZipArchiveEntry entry = new ZipArchiveEntry(path);
    // Deflating a compressed image saves nothing, and blocks the single writer thread.
    entry.setMethod(
        format == Format.BMP || format == Format.PNM ? ZipEntry.DEFLATED : ZipEntry.STORED);
    entry.setSize(bytes.length);
    entry.setCrc(crc.getValue());
    return entry;
  }
}
