package org.spdi.cli.files;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.Locale;
import org.apache.commons.compress.archivers.ArchiveException;
import org.apache.commons.compress.archivers.ArchiveStreamFactory;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.compressors.CompressorException;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.jspecify.annotations.Nullable;
import org.spdi.convert.internal.format.Format;

/** The archive formats that are read and written. */
public enum ArchiveKind {
  ZIP(".zip", ".cbz", ArchiveStreamFactory.ZIP),
  TAR(".tar", ".tar", ArchiveStreamFactory.TAR),
  GZIP(".tar.gz", ".tgz", CompressorStreamFactory.GZIP),
  BZIP2(".tar.bz2", ".tbz2", CompressorStreamFactory.BZIP2),
  XZ(".tar.xz", ".txz", CompressorStreamFactory.XZ);

  static final int SIGNATURE_BYTES = 512;

  // Twice what xz needs at its highest preset.
  private static final int MEMORY_LIMIT_KIB = 1 << 17;

  private final String suffix;
  private final String alternativeSuffix;
  private final String libraryName;

  ArchiveKind(String suffix, String alternativeSuffix, String libraryName) {
    this.suffix = suffix;
    this.alternativeSuffix = alternativeSuffix;
    this.libraryName = libraryName;
  }

  /** Returns the format that the suffix of {@code name} denotes, or null. */
  public static @Nullable ArchiveKind ofName(String name) {
    for (ArchiveKind kind : values()) {
      if (kind.getSuffixLength(name) > 0) {
        return kind;
      }
    }
    return null;
  }

  static String removeSuffix(String name) {
    ArchiveKind kind = ofName(name);
    return kind == null ? name : name.substring(0, name.length() - kind.getSuffixLength(name));
  }

  /** Returns the format of a file whose first {@link #SIGNATURE_BYTES} are given, or null. */
  static @Nullable ArchiveKind ofContent(byte[] signature) {
    // A tar file starts with its first entry's name, which can resemble any other signature.
    if (TarArchiveInputStream.matches(signature, signature.length)) {
      return TAR;
    } else if (Format.ofContent(signature) != null) {
      // Detection loads every archive reader, which would slow the conversion of one image.
      return null;
    }
    String detectedName = detectLibraryName(signature);
    for (ArchiveKind kind : values()) {
      if (kind.libraryName.equals(detectedName)) {
        return kind;
      }
    }
    return null;
  }

  private static @Nullable String detectLibraryName(byte[] signature) {
    try {
      return ArchiveStreamFactory.detect(new ByteArrayInputStream(signature));
    } catch (ArchiveException notAnArchive) {
      try {
        return CompressorStreamFactory.detect(new ByteArrayInputStream(signature));
      } catch (CompressorException notCompressed) {
        return null;
      }
    }
  }

  InputStream decompressTar(InputStream in) throws IOException {
    return this == TAR
        ? in
        : new CompressorStreamFactory(true, MEMORY_LIMIT_KIB)
            .createCompressorInputStream(libraryName, in);
  }

  OutputStream compressTar(OutputStream out) throws IOException {
    return this == TAR
        ? out
        : new CompressorStreamFactory().createCompressorOutputStream(libraryName, out);
  }

  private int getSuffixLength(String name) {
    for (String candidate : List.of(suffix, alternativeSuffix)) {
      if (name.toLowerCase(Locale.ROOT).endsWith(candidate)) {
        return candidate.length();
      }
    }
    return 0;
  }
}
