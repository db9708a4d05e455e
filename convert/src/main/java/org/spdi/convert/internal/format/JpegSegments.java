package org.spdi.convert.internal.format;

import static org.spdi.convert.internal.format.JpegMarkers.COM;
import static org.spdi.convert.internal.format.JpegMarkers.DAC;
import static org.spdi.convert.internal.format.JpegMarkers.DHT;
import static org.spdi.convert.internal.format.JpegMarkers.DQT;
import static org.spdi.convert.internal.format.JpegMarkers.DRI;
import static org.spdi.convert.internal.format.JpegMarkers.EOI;
import static org.spdi.convert.internal.format.JpegMarkers.SOI;
import static org.spdi.convert.internal.format.JpegMarkers.SOS;
import static org.spdi.convert.internal.format.JpegMarkers.TEM;

import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.spdi.codec.picture.CorruptDataException;

/**
 * A JPEG file, separated into its coded image and its other segments.
 *
 * @param codedImage the tables, frame header and scans, without SOI, EOI or stray bytes
 * @param otherSegments every segment that does not code pixels, in file order
 * @param trailerOffset the file offset of the first byte after the image
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record JpegSegments(
    JpegFrameHeader frame, byte[] codedImage, List<Segment> otherSegments, int trailerOffset) {
  /** A marker and the bytes after its length field. */
  record Segment(int marker, ByteRange payload) {}

  /** Parses a file, and throws unless its scans are complete. */
  static JpegSegments parseSegments(byte[] file, LossReport report) throws IOException {
    return new SegmentParser(file, report).parseFile();
  }

  private static final class SegmentParser {
    private final ByteRange file;
    private final LossReport report;
    private final ByteArrayOutputStream codedImage = new ByteArrayOutputStream();
    private final List<Segment> otherSegments = new ArrayList<>();
    private final JpegScanValidator validator = new JpegScanValidator();
    private @Nullable JpegFrameHeader frame;
    private int offset = 2;

    SegmentParser(byte[] file, LossReport report) {
      this.file = new ByteRange(file);
      this.report = report;
    }

    JpegSegments parseFile() throws IOException {
      // Some cameras omit EOI, so the image also ends where its last scan is followed by no EOI.
      while (!validator.isComplete() || isEndOfImageNext()) {
        int markerOffset = findMarker(offset);
        int marker = file.getByte(markerOffset + 1);
        if (!new ByteRange(file.file, offset, markerOffset - offset).isPaddingFrom(0)) {
          // Many webcams write them, but a bit error can also make a scan end early.
          report.addDropped("stray bytes between JPEG segments (the image may be damaged)");
        }
        offset = markerOffset + 2;
        if (marker == EOI) {
          break;
        } else if (marker != SOI) {
          parseSegment(marker, readPayload(markerOffset));
        }
      }
      if (frame == null) {
        throw new CorruptDataException("the JPEG file has no frame header");
      }
      validator.checkComponentsCoded(frame);
      return new JpegSegments(frame, codedImage.toByteArray(), otherSegments, offset);
    }

    private void parseSegment(int marker, ByteRange payload) throws IOException {
      int start = payload.start - 4;
      offset = payload.getEnd();
      if (JpegMarkers.isFrameHeader(marker)) {
        if (frame != null) {
          throw new CorruptDataException("the JPEG file has more than one frame header");
        }
        frame = JpegFrameHeader.parse(marker, payload);
      } else if (marker == DHT) {
        validator.defineTables(payload);
      } else if (marker == DRI) {
        validator.setRestartInterval((int) payload.getBigEndian(0, 2));
      } else if (marker == SOS) {
        if (frame == null) {
          throw new CorruptDataException("a JPEG scan precedes the frame header");
        }
        offset = validator.validateScan(frame, payload);
      } else if (marker != DQT && marker != DAC) {
        otherSegments.add(new Segment(marker, payload));
        return;
      }
      codedImage.write(file.file, start, offset - start);
    }

    /** Returns whether only APPn and COM segments lie between {@code offset} and an EOI marker. */
    private boolean isEndOfImageNext() {
      try {
        int next = findMarker(offset);
        int marker = file.getByte(next + 1);
        while (JpegMarkers.isApplication(marker) || marker == COM) {
          next = findMarker(readPayload(next).getEnd());
          marker = file.getByte(next + 1);
        }
        return marker == EOI;
      } catch (EOFException e) {
        return false;
      }
    }

    private ByteRange readPayload(int markerOffset) throws EOFException {
      long length = Math.max(0, file.getBigEndian(markerOffset + 2, 2) - 2);
      return new ByteRange(file.file, markerOffset + 4L, length);
    }

    private int findMarker(int from) throws EOFException {
      for (int i = from; ; i++) {
        int marker = file.getByte(i + 1);
        if (file.getByte(i) == 0xff
            && marker > TEM
            && marker != 0xff
            && !JpegMarkers.isRestart(marker)) {
          return i;
        }
      }
    }
  }
}
