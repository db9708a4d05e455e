package org.spdi.convert.internal.format;

import java.io.IOException;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.spdi.codec.DecodeOptions;
import org.spdi.codec.EncodeOptions;
import org.spdi.codec.Metadata.Field;
import org.spdi.codec.SpdiDecoder;
import org.spdi.convert.internal.format.tiff.RawFormats;
import org.spdi.convert.internal.format.tiff.TiffFile;
import org.spdi.convert.internal.page.Orientation;
import org.spdi.convert.internal.page.Page;
import org.spdi.convert.internal.page.Profiles;

/** The image formats that are read and written. */
public enum Format {
  SPDI("spdi"),
  PNG("png apng"),
  JPEG("jpg jpeg jpe jfif"),
  TIFF("tif tiff"),
  BMP("bmp dib"),
  GIF("gif"),
  /** PBM, PGM or PPM, selected by the image's planes and depth. */
  PNM("pnm"),
  PBM("pbm"),
  PGM("pgm"),
  PPM("ppm"),
  PAM("pam"),
  WEBP("webp");

  /** The number of leading bytes that {@link #ofContent} needs. */
  public static final int SIGNATURE_BYTES = 32;

  // Image formats that a batch reports as errors instead of skipping them.
  private static final Set<String> UNSUPPORTED_SUFFIXES =
      Set.of(
          "avif", "heic", "heif", "jxl", "jp2", "psd", "dng", "cr2", "cr3", "nef", "arw", "orf",
          "raf", "rw2", "pef");

  private final String suffixes;

  Format(String suffixes) {
    this.suffixes = suffixes;
  }

  /** Returns the format with this case-insensitive name or suffix, or null. */
  public static @Nullable Format findByName(String name) {
    String token = " " + name.toLowerCase(Locale.ROOT) + " ";
    for (Format format : values()) {
      if ((" " + format.suffixes + " ").contains(token)) {
        return format;
      }
    }
    return null;
  }

  /** Returns what follows the last dot of a file's name, in lower case, or an empty string. */
  public static String getFileSuffix(String file) {
    int dot = file.lastIndexOf('.');
    return dot <= file.lastIndexOf('/') ? "" : file.substring(dot + 1).toLowerCase(Locale.ROOT);
  }

  /** Returns whether a file name has the suffix of any image format. */
  public static boolean isImageName(String file) {
    String suffix = getFileSuffix(file);
    return findByName(suffix) != null
        || UNSUPPORTED_SUFFIXES.contains(suffix)
        || PluginFile.hasReaderForSuffix(suffix);
  }

  /** Returns the format of a file that starts with these bytes, or null. */
  public static @Nullable Format ofContent(byte[] file) {
    if (SpdiDecoder.hasSignature(file)) {
      return SPDI;
    } else if (ByteRange.matchesAt(file, 0, "\211PNG")) {
      return PNG;
    } else if (ByteRange.matchesAt(file, 0, "\377\330\377")) {
      return JPEG;
    } else if (ByteRange.matchesAt(file, 0, "GIF87a") || ByteRange.matchesAt(file, 0, "GIF89a")) {
      return GIF;
    } else if (ByteRange.matchesAt(file, 0, "RIFF") && ByteRange.matchesAt(file, 8, "WEBP")) {
      return WEBP;
    } else if (ByteRange.matchesAt(file, 0, "BM") && ByteRange.matchesAt(file, 15, "\0\0\0")) {
      return BMP;
    } else if (TiffFile.hasSignature(file) || RawFormats.hasSignature(file)) {
      // The TIFF reader rejects every camera raw format by name.
      return TIFF;
    }
    return PnmFile.hasSignature(file, 0) ? PNM : null;
  }

  /** Opens a file by its content. Exif orientation is applied to its pages. */
  public static Document openDocument(String name, byte[] file, DecodeOptions options)
      throws IOException {
    Format format = ofContent(file);
    Document stored = format == null ? openWithPlugin(name, file) : format.parseFile(file, options);
    return stored.withPages(
        index ->
            Orientation.applyOrientation(
                Profiles.removeMismatchedProfile(
                    stored.readPage(index), stored.report()::addDropped)));
  }

  private Document parseFile(byte[] file, DecodeOptions options) throws IOException {
    return switch (this) {
      case SPDI -> SpdiFile.openDocument(file, options);
      case PNG -> PngFile.openDocument(file);
      case JPEG -> JpegFile.openDocument(file);
      case TIFF -> TiffFile.openDocument(file);
      case BMP -> BmpFile.openDocument(file);
      case GIF -> GifFile.openDocument(file);
      case WEBP -> WebpFile.openDocument(file);
      case PNM, PBM, PGM, PPM, PAM -> PnmFile.openDocument(file);
    };
  }

  private static Document openWithPlugin(String name, byte[] file) throws IOException {
    if (file.length == 0) {
      throw new IOException("the file is empty");
    }
    Document document = PluginFile.openDocument(file);
    if (document == null) {
      throw new IOException(
          UNSUPPORTED_SUFFIXES.contains(getFileSuffix(name))
              ? "." + getFileSuffix(name) + " files cannot be read"
              : "not an SPDI, PNG, JPEG, TIFF, BMP, GIF, PNM or WebP image");
    }
    return document;
  }

  /** Writes pages that this format can represent. JPEG uses only the options' quality. */
  public byte[] writeDocument(Document pages, EncodeOptions options) throws IOException {
    return switch (this) {
      case SPDI -> SpdiFile.writeDocument(pages, options);
      case PNG -> PngWriter.writePage(pages.readPage(0), pages.report());
      case JPEG -> JpegFileWriter.writePage(pages.readPage(0), options.quality(), pages.report());
      case TIFF -> TiffFile.writeDocument(pages);
      case BMP -> BmpFile.writePage(pages.readPage(0));
      case GIF -> GifFile.writePage(pages.readPage(0));
      case PNM, PBM, PGM, PPM, PAM -> PnmFileWriter.writePage(pages.readPage(0), this);
      case WEBP -> throw new IOException("WebP output is not supported");
    };
  }

  /** Writes one page, with the default settings. */
  public byte[] writePage(Page page) throws IOException {
    return writeDocument(Document.of(1, unused -> page), new EncodeOptions());
  }

  /** Returns the format that a file is converted to if none is specified. */
  public static Format getDefaultOutput(boolean isSpdiInput) {
    return isSpdiInput ? PNG : SPDI;
  }

  /** Returns the default suffix, without its dot. */
  public String getDefaultSuffix() {
    return suffixes.substring(0, (suffixes + " ").indexOf(' '));
  }

  /** Returns whether a file can have more than one page. */
  public boolean supportsPages() {
    return this == SPDI || this == TIFF;
  }

  /** Returns whether a file may have an ICC profile, Exif and XMP. */
  public boolean supportsMetadata() {
    return supportsPages() || this == PNG || this == JPEG;
  }

  /** Returns the metadata fields that the writer stores. Every other field is reported as lost. */
  public Set<Field> getMetadataFields() {
    return switch (this) {
      case SPDI -> EnumSet.allOf(Field.class);
      case PNG -> EnumSet.complementOf(EnumSet.of(Field.EXTENDED_XMP));
      case JPEG ->
          EnumSet.of(
              Field.ICC,
              Field.DENSITY,
              Field.EXIF,
              Field.XMP,
              Field.EXTENDED_XMP,
              Field.IPTC,
              Field.TEXT);
      case TIFF -> EnumSet.of(Field.ICC, Field.DENSITY, Field.EXIF, Field.XMP, Field.IPTC);
      case BMP -> EnumSet.of(Field.DENSITY);
      case GIF -> EnumSet.of(Field.XMP, Field.TEXT);
      default -> EnumSet.noneOf(Field.class);
    };
  }

  /** Returns whether pixels may be partly transparent. */
  public boolean supportsAlpha() {
    return supportsPages() || this == PNG || this == PAM;
  }

  /** Returns whether samples may have more than 8 bits. */
  public boolean supportsHighBitDepth() {
    return this != JPEG && this != BMP && this != GIF;
  }
}
