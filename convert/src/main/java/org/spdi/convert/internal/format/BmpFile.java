package org.spdi.convert.internal.format;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import org.spdi.codec.Metadata;
import org.spdi.codec.Metadata.Gamma;
import org.spdi.convert.internal.page.Page;
import org.spdi.convert.internal.page.PixelConversions;

/** Reads and writes BMP. */
final class BmpFile {
  // Offsets in the information header.
  private static final int DENSITY = 24;
  private static final int COLOR_SPACE_TYPE = 56;
  private static final int ENDPOINTS = 60;
  private static final int GAMMAS = 96;
  private static final int PROFILE_OFFSET = 112;
  private static final int PROFILE_SIZE = 116;

  private static final int LCS_CALIBRATED_RGB = 0;
  private static final int LCS_SRGB = 0x73524742;
  private static final int LCS_WINDOWS_COLOR_SPACE = 0x57696e20;
  private static final int PROFILE_EMBEDDED = 0x4d424544;
  private static final int PROFILE_LINKED = 0x4c494e4b;
  private static final int GAMMA_ONE = 1 << 16;

  private final BmpHeader header;
  private final LossReport report;
  private Metadata metadata = Metadata.NONE;
  private int profileEnd;

  private BmpFile(BmpHeader header, LossReport report) {
    this.header = header;
    this.report = report;
  }

  static Document openDocument(byte[] file) throws IOException {
    BmpHeader header = BmpHeader.parse(new ByteRange(file));
    if (header.compression() == BmpHeader.BI_JPEG || header.compression() == BmpHeader.BI_PNG) {
      long offset = header.getPixelOffset();
      byte[] embedded = new ByteRange(file, offset, file.length - offset).copyFrom(0);
      Document document =
          header.compression() == BmpHeader.BI_JPEG
              ? JpegFile.openDocument(embedded)
              : PngFile.openDocument(embedded);
      document.report().addDropped("BMP header of the embedded image");
      return document;
    }
    BmpFile bmp = new BmpFile(header, new LossReport());
    bmp.metadata =
        Densities.addDensity(
            Metadata.NONE,
            (int) header.getField(DENSITY) * Densities.METERS_PER_INCH,
            (int) header.getField(DENSITY + 4) * Densities.METERS_PER_INCH,
            true);
    boolean linked = header.getField(COLOR_SPACE_TYPE) == PROFILE_LINKED;
    bmp.report.parseOrReport(
        linked ? "linked BMP profile" : "BMP color space", bmp::parseColorSpace);
    return new Document(1, false, bmp.report, index -> bmp.decodePage());
  }

  static byte[] writePage(Page page) throws IOException {
    byte[] file = ImageIoBridge.writePage(Format.BMP, PixelConversions.rescaleDepth(page, 8));
    Metadata.Density density = page.metadata().density();
    if (density != null) {
      // BMP has no unitless density, so an aspect ratio is stored at 72 rows per inch.
      float scale = (density.absolute() ? 1 : 72 / density.vertical()) / Densities.METERS_PER_INCH;
      ByteBuffer.wrap(file)
          .order(ByteOrder.LITTLE_ENDIAN)
          .position(BmpHeader.INFO_OFFSET + DENSITY)
          .putInt(Math.round(density.horizontal() * scale))
          .putInt(Math.round(density.vertical() * scale));
    }
    return file;
  }

  private Page decodePage() throws IOException {
    BmpPixelDecoder decoder = new BmpPixelDecoder(header, report);
    Page page = decoder.decodePixels().withMetadata(metadata);
    int end = Math.max(decoder.getEndOffset(), profileEnd);
    if (!header.file().isPaddingFrom(end)) {
      report.addDropped((header.file().length - end) + " bytes after the BMP pixels");
    }
    return IndexedPages.convertRampToGray(page);
  }

  private boolean parseColorSpace() throws IOException {
    long type = header.getField(COLOR_SPACE_TYPE);
    if (type == PROFILE_EMBEDDED) {
      ByteRange profile =
          new ByteRange(
              header.file().file,
              BmpHeader.INFO_OFFSET + header.getField(PROFILE_OFFSET),
              header.getField(PROFILE_SIZE));
      profileEnd = profile.getEnd();
      metadata = metadata.withIcc(profile.length == 0 ? null : profile.copyFrom(0));
      return true;
    }
    return type == LCS_CALIBRATED_RGB
        ? parseCalibration()
        : type == LCS_SRGB || type == LCS_WINDOWS_COLOR_SPACE;
  }

  // The header has the XYZ of each primary but no white point, which is taken as D65.
  private boolean parseCalibration() throws IOException {
    List<Integer> chromaticities = new ArrayList<>(Gamma.SRGB_CHROMATICITIES.subList(0, 2));
    long gamma = header.getField(GAMMAS);
    boolean unset = true;
    boolean representable = gamma >= GAMMA_ONE;
    for (int primary = 0; primary < 3; primary++) {
      long x = header.getField(ENDPOINTS + 12 * primary);
      long y = header.getField(ENDPOINTS + 12 * primary + 4);
      long sum = x + y + header.getField(ENDPOINTS + 12 * primary + 8);
      unset &= sum == 0;
      representable &= y > 0 && header.getField(GAMMAS + 4 * primary) == gamma;
      chromaticities.add((int) (x * Gamma.SCALE / Math.max(1, sum)));
      chromaticities.add((int) (y * Gamma.SCALE / Math.max(1, sum)));
    }
    if (representable) {
      int exponent = (int) ((long) Gamma.SCALE * GAMMA_ONE / gamma);
      metadata = metadata.withGamma(new Gamma(exponent, chromaticities));
    }
    return unset || representable;
  }
}
