package org.spdi.convert.internal.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.zip.DeflaterOutputStream;
import org.jspecify.annotations.Nullable;
import org.spdi.codec.Metadata;
import org.spdi.codec.Metadata.AncillaryChunk;
import org.spdi.codec.Metadata.Cicp;
import org.spdi.codec.Metadata.Density;
import org.spdi.codec.Metadata.Gamma;
import org.spdi.codec.Metadata.Text;
import org.spdi.codec.internal.metadata.PhotoshopResources;
import org.spdi.codec.picture.Palette;
import org.spdi.codec.picture.SampleLayout.Colours;
import org.spdi.convert.internal.page.Page;
import org.spdi.convert.internal.page.PixelConversions;
import org.spdi.imageio.metadata.PngMetadataParser;
import org.spdi.imageio.metadata.PngPixelFormat;
import org.spdi.imageio.metadata.RawProfiles;
import org.spdi.imageio.raster.ColorResolver;

/**
 * Writes PNG. ImageIO produces only the IDAT chunks: given a palette, its writer reorders the
 * entries or switches to gray, which would invalidate the profile and other chunks.
 */
final class PngWriter {
  private static final int MAX_KEYWORD_LENGTH = 79;
  private static final int MIN_COMPRESSED_TEXT_BYTES = 1024;

  // Stored chunks that must not follow IDAT, by their position relative to PLTE.
  private static final Set<String> BEFORE_PLTE =
      Set.of("iCCP", "sRGB", "sBIT", "mDCV", "mDCv", "cLLI", "cLLi");
  private static final Set<String> AFTER_PLTE = Set.of("bKGD", "hIST");

  // Chunks that are generated from the samples or from other fields.
  private static final Set<String> GENERATED =
      Set.of("tRNS", "cICP", "gAMA", "cHRM", "pHYs", "eXIf", "acTL", "fcTL", "fdAT");

  private final ByteArrayOutputStream out = PngChunk.startFile();
  private final Metadata metadata;
  private final PngPixelFormat format;
  private final LossReport report;

  private PngWriter(Metadata metadata, PngPixelFormat format, LossReport report) {
    this.metadata = metadata;
    this.format = format;
    this.report = report;
  }

  static byte[] writePage(Page source, LossReport report) throws IOException {
    int depth = source.layout().depth();
    Page page = depth > 8 || 8 % depth != 0 ? PixelConversions.expandPalette(source) : source;
    Palette palette = page.palette();
    Page pixels =
        palette == null
            ? page
            : Page.of(PixelConversions.relabelPlanes(page.samples(), Colours.GREY));
    List<PngChunk> encoded =
        PngChunk.parseChunks(ImageIoBridge.writePage(Format.PNG, pixels), report);
    byte[] ihdr = encoded.get(0).copyData();
    int[] argb = palette == null ? new int[0] : completePalette(page, palette);
    if (palette != null) {
      ihdr[PngPixelDecoder.COLOR_TYPE_OFFSET] = PngPixelFormat.INDEXED;
    }
    byte[] plte = new byte[3 * argb.length];
    for (int i = 0; i < plte.length; i++) {
      plte[i] = (byte) (argb[i / 3] >> (16 - 8 * (i % 3)));
    }
    PngPixelFormat format =
        new PngPixelFormat(
            ihdr[PngPixelDecoder.COLOR_TYPE_OFFSET],
            ihdr[PngPixelDecoder.COLOR_TYPE_OFFSET - 1],
            plte);
    return new PngWriter(page.metadata(), format, report).writeChunks(ihdr, argb, encoded);
  }

  // An index past the end of a palette is opaque black in SPDI, and an error in PNG.
  private static int[] completePalette(Page page, Palette palette) {
    int size = Math.min(palette.size(), 1 << page.layout().depth());
    int[][] row = new int[1][page.layout().width()];
    for (int y = 0; y < page.layout().height(); y++) {
      page.samples().read(0, y, row[0].length, row);
      for (int index : row[0]) {
        size = Math.max(size, index + 1);
      }
    }
    int[] argb = new int[size];
    Arrays.setAll(argb, palette::argb);
    return argb;
  }

  private byte[] writeChunks(byte[] ihdr, int[] argb, List<PngChunk> encoded) throws IOException {
    writeChunk("IHDR", ihdr);
    writeColorSpace();
    writeStoredChunks(chunk -> BEFORE_PLTE.contains(chunk.type()));
    writePalette(argb);
    writeStoredChunks(chunk -> !BEFORE_PLTE.contains(chunk.type()) && !followsImageData(chunk));
    writeDensity();
    writePayloads();
    for (Text entry : metadata.text()) {
      writeText(entry);
    }
    for (PngChunk chunk : encoded) {
      if (chunk.hasType("IDAT")) {
        chunk.writeTo(out);
      }
    }
    writeStoredChunks(PngWriter::followsImageData);
    writeChunk("IEND", new byte[0]);
    return out.toByteArray();
  }

  private static boolean followsImageData(AncillaryChunk chunk) {
    return chunk.afterImageData()
        && !BEFORE_PLTE.contains(chunk.type())
        && !AFTER_PLTE.contains(chunk.type());
  }

  private void writeColorSpace() throws IOException {
    byte[] icc = metadata.icc();
    Cicp cicp = metadata.cicp();
    if (cicp != null && icc != null && ColorResolver.hasCicpPrecedence(cicp)) {
      report.addDropped("CICP code points, which in PNG would override the ICC profile");
    } else if (cicp != null) {
      byte range = (byte) (cicp.fullRange() ? 1 : 0);
      writeChunk("cICP", new byte[] {(byte) cicp.primaries(), (byte) cicp.transfer(), 0, range});
    }
    if (icc != null) {
      writeChunk("iCCP", appendPayload("ICC profile\0\0", icc, true));
    }
    Gamma gamma = metadata.gamma();
    if (gamma != null && gamma.exponent() != 0) {
      writeChunk("gAMA", PngChunk.packIntegers(gamma.exponent()));
    }
    if (gamma != null && !gamma.chromaticities().isEmpty()) {
      int[] values = gamma.chromaticities().stream().mapToInt(Integer::intValue).toArray();
      writeChunk("cHRM", PngChunk.packIntegers(values));
    }
  }

  private void writePalette(int[] argb) {
    byte[] trns = new byte[argb.length];
    int trnsLength = 0;
    for (int i = 0; i < argb.length; i++) {
      trns[i] = (byte) (argb[i] >>> 24);
      trnsLength = argb[i] >>> 24 == 0xff ? trnsLength : i + 1;
    }
    if (argb.length > 0) {
      writeChunk("PLTE", format.plte());
    }
    if (trnsLength > 0) {
      writeChunk("tRNS", Arrays.copyOf(trns, trnsLength));
    }
  }

  private void writeStoredChunks(Predicate<AncillaryChunk> filter) {
    for (AncillaryChunk chunk : metadata.pngChunks().stream().filter(filter).toList()) {
      byte[] data = encodeStoredChunk(chunk);
      if (data == null) {
        report.addDropped(chunk.type() + " chunk");
      } else {
        writeChunk(chunk.type(), data);
      }
    }
  }

  // Returns null for a chunk that is invalid with this pixel format or color space.
  private byte @Nullable [] encodeStoredChunk(AncillaryChunk chunk) {
    byte[] data = chunk.data();
    Gamma gamma = metadata.gamma();
    boolean srgbGamma = gamma == null || (gamma.hasSrgbTransfer() && gamma.hasSrgbPrimaries());
    return switch (chunk.type()) {
      case "sBIT" -> format.encodeSbit(data);
      case "bKGD" -> format.encodeBkgd(data);
      case "hIST" -> 3 * data.length == 2 * format.plte().length ? data : null;
      case "iCCP" -> metadata.icc() == null && metadata.cicp() != null ? data : null;
      case "sRGB" -> metadata.icc() == null && srgbGamma ? data : null;
      default -> GENERATED.contains(chunk.type()) ? null : data;
    };
  }

  private void writeDensity() {
    Density density = metadata.density();
    if (density == null) {
      return;
    }
    double scale = 1.0 / PngMetadataParser.METERS_PER_INCH;
    if (!density.absolute()) {
      boolean integers = density.horizontal() % 1 == 0 && density.vertical() % 1 == 0;
      scale = integers ? 1 : 100_000.0 / Math.max(density.horizontal(), density.vertical());
    }
    byte[] data =
        PngChunk.packIntegers(
            roundDensity(density.horizontal() * scale), roundDensity(density.vertical() * scale));
    data = Arrays.copyOf(data, data.length + 1);
    data[data.length - 1] = (byte) (density.absolute() ? 1 : 0);
    writeChunk("pHYs", data);
  }

  private static int roundDensity(double value) {
    return (int) Math.max(1, Math.min(Integer.MAX_VALUE, Math.round(value)));
  }

  private void writePayloads() throws IOException {
    byte[] exif = metadata.exif();
    if (exif != null) {
      writeChunk("eXIf", exif);
    }
    byte[] xmp = metadata.xmp();
    if (xmp != null) {
      // The XMP specification requires an uncompressed iTXt chunk.
      writeChunk("iTXt", appendPayload(PngMetadataParser.XMP_KEYWORD + "\0\0\0\0\0", xmp, false));
    }
    byte[] iptc = metadata.iptc();
    if (iptc != null) {
      String value = RawProfiles.formatProfile("iptc", PhotoshopResources.wrapIptc(iptc));
      writeText(new Text(RawProfiles.KEYWORD_PREFIX + "iptc", value, ""));
    }
  }

  private void writeText(Text entry) throws IOException {
    String keyword = sanitizeKeyword(entry.keyword());
    byte[] bytes = entry.valueBytes();
    boolean compress = bytes.length >= MIN_COMPRESSED_TEXT_BYTES;
    // A comment that is not UTF-8 keeps its bytes in a Latin-1 chunk.
    boolean utf8 = Arrays.equals(bytes, entry.value().getBytes(UTF_8));
    if (utf8 && !(entry.language().isEmpty() && ISO_8859_1.newEncoder().canEncode(entry.value()))) {
      String prefix = keyword + (compress ? "\0\1\0" : "\0\0\0") + entry.language() + "\0\0";
      writeChunk("iTXt", appendPayload(prefix, bytes, compress));
    } else {
      byte[] latin1 = utf8 ? entry.value().getBytes(ISO_8859_1) : bytes;
      writeChunk(
          compress ? "zTXt" : "tEXt",
          appendPayload(keyword + (compress ? "\0\0" : "\0"), latin1, compress));
    }
  }

  private String sanitizeKeyword(String keyword) {
    String printable = keyword.replaceAll("[^\\x21-\\x7e\\xa1-\\xff]+", " ").strip();
    String valid = printable.substring(0, Math.min(MAX_KEYWORD_LENGTH, printable.length())).strip();
    if (!valid.equals(keyword)) {
      report.addWarning(
          "a text keyword is changed: PNG allows 1 to 79 printable Latin-1 characters");
    }
    return valid.isEmpty() ? "Comment" : valid;
  }

  private void writeChunk(String type, byte[] data) {
    PngChunk.writeChunk(out, type, data);
  }

  private static byte[] appendPayload(String prefix, byte[] payload, boolean compress)
      throws IOException {
    ByteArrayOutputStream data = new ByteArrayOutputStream();
    data.writeBytes(prefix.getBytes(ISO_8859_1));
    try (OutputStream stream = compress ? new DeflaterOutputStream(data) : data) {
      stream.write(payload);
    }
    return data.toByteArray();
  }
}
