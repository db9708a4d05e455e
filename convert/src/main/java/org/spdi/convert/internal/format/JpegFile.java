package org.spdi.convert.internal.format;

import static org.spdi.convert.internal.format.JpegMarkers.APP0;
import static org.spdi.convert.internal.format.JpegMarkers.APP11;
import static org.spdi.convert.internal.format.JpegMarkers.APP14;
import static org.spdi.convert.internal.format.JpegMarkers.APP2;

import java.io.EOFException;
import java.io.IOException;
import java.util.List;
import org.spdi.codec.Metadata;
import org.spdi.codec.internal.metadata.JpegMetadataParser;
import org.spdi.convert.internal.format.ImageIoJpegDecoder.ColorEncoding;
import org.spdi.convert.internal.format.JpegFrameHeader.FrameComponent;
import org.spdi.convert.internal.format.JpegSegments.Segment;
import org.spdi.convert.internal.page.Page;
import org.spdi.imageio.raster.ColorResolver;

/** Reads a JPEG's metadata, and reports each segment that is neither carried over nor applied. */
final class JpegFile {
  private static final int MAX_IDENTIFIER_LENGTH = 32;
  private static final int NO_ADOBE_SEGMENT = -1;

  private final LossReport report = new LossReport();
  private final JpegMetadataParser payloads = new JpegMetadataParser();
  private Metadata jfifMetadata = Metadata.NONE;
  private boolean hasJfif;
  private int adobeTransform = NO_ADOBE_SEGMENT;

  private JpegFile() {}

  static Document openDocument(byte[] file) throws IOException {
    return new JpegFile().parseFile(file);
  }

  private Document parseFile(byte[] file) throws IOException {
    JpegSegments jpeg = JpegSegments.parseSegments(file, report);
    for (Segment segment : jpeg.otherSegments()) {
      report.parseOrReport(describeSegment(segment), () -> parseSegment(segment));
    }
    if (!new ByteRange(file).isPaddingFrom(jpeg.trailerOffset())) {
      report.addDropped(
          (file.length - jpeg.trailerOffset())
              + " bytes after the JPEG image (such as a gain map, preview or video)");
    }
    Metadata metadata = payloads.toMetadata(report::addDropped).withDensity(jfifMetadata.density());
    ColorEncoding encoding = resolveEncoding(jpeg.frame());
    return new Document(
        1,
        false,
        report,
        index -> {
          Page page = ImageIoJpegDecoder.decodePixels(jpeg, encoding, report);
          return page.withMetadata(
              ColorResolver.applyExifColorSpace(metadata, page.layout().colours()));
        });
  }

  private boolean parseSegment(Segment segment) throws EOFException {
    ByteRange payload = segment.payload();
    if (segment.marker() == APP0 && payload.startsWith("JFIF\0")) {
      parseJfif(payload);
      return true;
    } else if (segment.marker() == APP14 && payload.startsWith("Adobe")) {
      adobeTransform = payload.getByte(11);
      return true;
    }
    return payloads.parseSegment(segment.marker(), payload.copyFrom(0)) || payload.isPaddingFrom(0);
  }

  private void parseJfif(ByteRange payload) throws EOFException {
    hasJfif = true;
    int unit = payload.getByte(7);
    float scale = unit == 2 ? 100 * Densities.METERS_PER_INCH : 1;
    jfifMetadata =
        Densities.addDensity(
            jfifMetadata,
            payload.getBigEndian(8, 2) * scale,
            payload.getBigEndian(10, 2) * scale,
            unit != 0);
    if (!payload.isPaddingFrom(14)) {
      report.addDropped("JFIF thumbnail or extension");
    }
  }

  // The precedence is libjpeg's: JFIF, then the Adobe segment, then the component identifiers.
  private ColorEncoding resolveEncoding(JpegFrameHeader frame) {
    List<Integer> ids = frame.components().stream().map(FrameComponent::id).toList();
    if (ids.size() == 1) {
      return ColorEncoding.GRAY;
    } else if (ids.size() == 4) {
      return adobeTransform > 0 ? ColorEncoding.YCCK : ColorEncoding.CMYK;
    }
    boolean rgb =
        adobeTransform == NO_ADOBE_SEGMENT
            ? ids.equals(List.of((int) 'R', (int) 'G', (int) 'B'))
                || frame.marker() == JpegMarkers.SOF3
            : adobeTransform == 0;
    return rgb && !hasJfif ? ColorEncoding.RGB : ColorEncoding.YCBCR;
  }

  private static String describeSegment(Segment segment) {
    int marker = segment.marker();
    ByteRange payload = segment.payload();
    if (marker == APP11 && payload.startsWith("JP")) {
      return "APP11 segment (JUMBF, such as C2PA content credentials)";
    } else if (marker == APP2 && payload.startsWith("MPF\0")) {
      return "APP2 segment (MPF index of further images)";
    } else if (!JpegMarkers.isApplication(marker)) {
      return "JPEG segment 0xff" + Integer.toHexString(marker);
    }
    String identifier = payload.getIdentifier(MAX_IDENTIFIER_LENGTH);
    return "APP"
        + (marker - APP0)
        + " segment"
        + (identifier.isEmpty() ? "" : " (" + identifier + ")");
  }
}
