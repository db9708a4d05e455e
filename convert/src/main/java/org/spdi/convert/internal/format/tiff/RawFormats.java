package org.spdi.convert.internal.format.tiff;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Detects camera raw files by content. Their only directly decodable images are previews. */
public final class RawFormats {
  private record Signature(int offset, String magic, String formatName) {}

  private static final int SIGNATURE_SIZE = 32;
  private static final List<Signature> SIGNATURES =
      List.of(
          new Signature(8, "CR\2\0", "Canon CR2"),
          new Signature(4, "ftypcrx ", "Canon CR3"),
          new Signature(6, "HEAPCCDR", "Canon CRW"),
          new Signature(0, "FUJIFILMCCD-RAW", "Fujifilm RAF"),
          new Signature(0, "\0MRM", "Minolta MRW"),
          new Signature(0, "IIRO\10\0", "Olympus ORF"),
          new Signature(0, "IIRS\10\0", "Olympus ORF"),
          new Signature(0, "MMOR\0\0", "Olympus ORF"),
          new Signature(0, "IIU\0", "Panasonic RW2"),
          new Signature(8, "IIIICwaR", "Phase One IIQ"),
          new Signature(8, "MMMMRaw", "Phase One IIQ"),
          new Signature(0, "FOVb", "Sigma X3F"));

  // Color filter array and linear raw.
  private static final Set<Integer> PHOTOMETRICS = Set.of(32803, 34892);

  // The private schemes of Sony, Epson, Samsung, Nikon, Kodak and Pentax.
  private static final Set<Integer> COMPRESSIONS =
      Set.of(32767, 32769, 32770, 32772, 34713, 65000, 65535);

  private RawFormats() {}

  /** Returns whether a file's first 32 bytes identify a raw format. */
  public static boolean hasSignature(byte[] file) {
    return findFormatName(file) != null;
  }

  /** Throws if a file's first 32 bytes identify a raw format. */
  static void rejectBySignature(byte[] file) throws IOException {
    String formatName = findFormatName(file);
    if (formatName != null) {
      throw createException(formatName);
    }
  }

  /** Throws if a directory marks its file as a TIFF-based raw format. */
  static void rejectByTags(TiffDirectory directory) throws IOException {
    int photometric = directory.getInt(TiffTag.PHOTOMETRIC_INTERPRETATION, -1);
    int compression = directory.getInt(TiffTag.COMPRESSION, 1);
    if (directory.containsTag(TiffTag.DNG_VERSION)) {
      throw createException("DNG");
    } else if (PHOTOMETRICS.contains(photometric)) {
      throw createException("TIFF PhotometricInterpretation " + photometric);
    } else if (COMPRESSIONS.contains(compression)) {
      throw createException("TIFF Compression " + compression);
    } else if (directory.containsTag(TiffTag.CFA_PATTERN)
        && directory.getInt(TiffTag.SAMPLES_PER_PIXEL, 1) == 1) {
      throw createException("TIFF CFAPattern");
    }
  }

  static IOException createException(String evidence) {
    return new IOException(
        "camera raw files are not supported (" + evidence + "); export it with a raw converter");
  }

  private static @Nullable String findFormatName(byte[] file) {
    String header = new String(file, 0, Math.min(file.length, SIGNATURE_SIZE), ISO_8859_1);
    // The signatures at offset 8 follow a TIFF header.
    boolean tiff = TiffFile.hasSignature(file);
    for (Signature signature : SIGNATURES) {
      if (header.startsWith(signature.magic(), signature.offset())
          && tiff == (signature.offset() == 8)) {
        return signature.formatName();
      }
    }
    return null;
  }
}
