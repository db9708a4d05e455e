package org.spdi.codec.internal.jpeg.syntax;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.spdi.codec.internal.entropy.BigEndianBytes;
import org.spdi.codec.internal.jpeg.syntax.JpegScan.ScanComponent;
import org.spdi.codec.internal.jpeg.syntax.JpegScan.SpectralBand;
import org.spdi.codec.picture.UnsupportedFormatException;

/** Reads marker segments, and locates the data of each scan without decoding it. */
final class MarkerParser {
  static final int SOF0 = 0xc0;
  static final int RST0 = 0xd0;
  private static final int SOF1 = 0xc1;
  private static final int SOF2 = 0xc2;
  private static final int DHT = 0xc4;
  private static final int DAC = 0xcc;
  private static final int SOI = 0xd8;
  private static final int EOI = 0xd9;
  private static final int SOS = 0xda;
  private static final int DQT = 0xdb;
  private static final int DRI = 0xdd;
  private static final int APP0 = 0xe0;
  private static final int APP14 = 0xee;

  /** Bounds the work for each block. Common encoders write at most 18 scans. */
  private static final int MAX_SCAN_COUNT = 256;

  private final byte[] bytes;
  private final List<JpegScan> scans = new ArrayList<>();
  private final int[][] quantizationTables = new int[4][];

  /** DC tables at 0 to 3, AC tables at 4 to 7. */
  private final HuffmanTable[] huffmanTables = new HuffmanTable[8];

  private @Nullable FrameHeader frameHeader;
  private int position;
  private int segmentEnd;
  private int restartInterval;
  private boolean hasJfifSegment;
  private int adobeTransform = FrameHeader.NO_ADOBE_SEGMENT;

  MarkerParser(byte[] bytes, int offset) {
    this.bytes = bytes;
    position = offset;
  }

  static boolean isRestartMarker(int marker) {
    return (marker & ~7) == RST0;
  }

  /** Returns the offset of the first 0xFF that a marker code follows, or {@code end}. */
  static int findMarker(byte[] bytes, int start, int end) {
    for (int i = start; (i = findMarkerPrefix(bytes, i, end)) < end - 1; i++) {
      if (bytes[i + 1] != 0 && bytes[i + 1] != -1) {
        return i;
      }
    }
    return end;
  }

  /** Returns the offset of the first 0xFF from {@code start}, or at least {@code end} if none. */
  static int findMarkerPrefix(byte[] bytes, int start, int end) {
    int offset = start;
    for (; offset <= end - Long.BYTES; offset += Long.BYTES) {
      long word = BigEndianBytes.getLong(bytes, offset);
      // A byte is 0xFF if its top bit is set and adding 1 to its low 7 bits carries.
      long matches =
          ((word & 0x7f7f7f7f7f7f7f7fL) + 0x0101010101010101L) & word & 0x8080808080808080L;
      if (matches != 0) {
        return offset + (Long.numberOfLeadingZeros(matches) >> 3);
      }
    }
    while (offset < end && bytes[offset] != -1) {
      offset++;
    }
    return offset;
  }

  JpegStructure parseStructure() throws UnsupportedFormatException {
    require(JpegStructure.hasSignature(bytes, position), "it does not start with an SOI marker");
    position += 2;
    byte[] standard = StandardHuffmanTables.getSegments();
    for (int i = 0; i < standard.length; i += 2 + (standard[i + 3] & 0xff)) {
      huffmanTables[getHuffmanSlot(standard[i + 4])] = new HuffmanTable(standard, i + 5);
    }
    try {
      while (scans.size() < MAX_SCAN_COUNT && (frameHeader == null || !frameHeader.isComplete())) {
        parseSegment();
      }
    } catch (UnsupportedFormatException e) {
      // After the first scan, whatever ends the parse is the start of the trailer.
      if (scans.isEmpty()) {
        throw e;
      }
    }
    return new JpegStructure(getFrameHeader().createFrame(), List.copyOf(scans), position);
  }

  private void parseSegment() throws UnsupportedFormatException {
    position = findMarker(bytes, position, bytes.length);
    segmentEnd = bytes.length;
    int marker = readU16() & 0xff;
    require(marker != SOI && marker != EOI, "it ends before its first scan");
    if (marker < SOF0 || isRestartMarker(marker)) {
      return;
    }
    int payloadLength = Math.max(0, readU16() - 2);
    requireBytes(payloadLength);
    segmentEnd = position + payloadLength;
    switch (marker) {
      case SOF0, SOF1, SOF2 -> {
        require(frameHeader == null, "it has two frame headers");
        frameHeader = new FrameHeader(this, marker == SOF2);
      }
      case DHT -> parseHuffmanTables();
      case DQT -> parseQuantizationTables();
      case DRI -> restartInterval = readU16();
      case SOS -> parseScan();
      case APP0 -> hasJfifSegment |= hasIdentifier("JFIF\0", 14);
      case APP14 -> {
        if (hasIdentifier("Adobe", 12)) {
          adobeTransform = bytes[position + 11] & 0xff;
        }
      }
      default -> {
        if (marker < RST0 && marker != DAC) {
          throw createError(
              "frame type SOF" + (marker - SOF0) + " is arithmetic, lossless or hierarchical");
        }
      }
    }
    position = segmentEnd;
  }

  private boolean hasIdentifier(String identifier, int minPayloadLength) {
    byte[] expected = identifier.getBytes(StandardCharsets.US_ASCII);
    return segmentEnd - position >= minPayloadLength
        && Arrays.equals(bytes, position, position + expected.length, expected, 0, expected.length);
  }

  private static int getHuffmanSlot(int classAndId) {
    return (classAndId >> 4) * 4 + (classAndId & 3);
  }

  private void parseHuffmanTables() throws UnsupportedFormatException {
    while (segmentEnd - position > HuffmanTable.MAX_CODE_LENGTH) {
      int classAndId = readU8();
      int symbolCount = HuffmanTable.countSymbols(bytes, position);
      require((classAndId & ~0x13) == 0 && symbolCount <= 256, "a DHT segment is invalid");
      requireBytes(HuffmanTable.MAX_CODE_LENGTH + symbolCount);
      huffmanTables[getHuffmanSlot(classAndId)] = new HuffmanTable(bytes, position);
      position += HuffmanTable.MAX_CODE_LENGTH + symbolCount;
    }
  }

  private void parseQuantizationTables() throws UnsupportedFormatException {
    while (position < segmentEnd) {
      int precisionAndId = readU8();
      require((precisionAndId & 15) < 4, "a DQT segment has a table index above 3");
      int[] steps = new int[64];
      for (int k = 0; k < 64; k++) {
        steps[k] = precisionAndId > 15 ? readU16() : readU8();
      }
      quantizationTables[precisionAndId & 15] = steps;
    }
  }

  private void parseScan() throws UnsupportedFormatException {
    FrameHeader header = getFrameHeader();
    int count = readU8();
    require(count >= 1 && count <= 4, "a scan does not have 1 to 4 components");
    int[] indices = new int[count];
    int[] selectors = new int[count];
    for (int i = 0, usedMask = 0; i < count; i++) {
      indices[i] = header.findComponent(readU8(), usedMask);
      usedMask |= 1 << indices[i];
      selectors[i] = readU8();
    }
    SpectralBand band = header.parseBand(this, count);
    boolean usesDcTable = band.start() == 0 && !band.isRefinement();
    List<ScanComponent> components = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      components.add(
          new ScanComponent(
              indices[i],
              usesDcTable ? getHuffmanTable(0, selectors[i] >> 4) : HuffmanTable.EMPTY,
              band.end() > 0 ? getHuffmanTable(1, selectors[i] & 15) : HuffmanTable.EMPTY));
    }
    header.addScan(indices, band, quantizationTables);
    if (scans.isEmpty()) {
      header.selectColorSpace(hasJfifSegment, adobeTransform);
    }
    int dataStart = segmentEnd;
    segmentEnd = findDataEnd(dataStart);
    scans.add(new JpegScan(List.copyOf(components), band, restartInterval, dataStart, segmentEnd));
  }

  private int findDataEnd(int dataStart) {
    int end = findMarker(bytes, dataStart, bytes.length);
    while (end < bytes.length) {
      int marker = bytes[end + 1] & 0xff;
      if (marker >= SOF0 && !isRestartMarker(marker)) {
        break;
      }
      end = findMarker(bytes, end + 2, bytes.length);
    }
    return end;
  }

  private HuffmanTable getHuffmanTable(int tableClass, int id) throws UnsupportedFormatException {
    HuffmanTable table = id < 4 ? huffmanTables[4 * tableClass + id] : null;
    if (table == null || !table.isPrefixCode()) {
      throw createError("Huffman table " + id + " is undefined or not a prefix code");
    }
    return table;
  }

  private FrameHeader getFrameHeader() throws UnsupportedFormatException {
    if (frameHeader == null) {
      throw createError("a scan precedes the frame header");
    }
    return frameHeader;
  }

  int readU8() throws UnsupportedFormatException {
    requireBytes(1);
    return bytes[position++] & 0xff;
  }

  int readU16() throws UnsupportedFormatException {
    return readU8() << 8 | readU8();
  }

  private void requireBytes(int count) throws UnsupportedFormatException {
    require(count <= segmentEnd - position, "a marker segment is truncated");
  }

  static void require(boolean condition, String reason) throws UnsupportedFormatException {
    if (!condition) {
      throw createError(reason);
    }
  }

  static UnsupportedFormatException createError(String reason) {
    return new UnsupportedFormatException("the JPEG's pixels cannot be decoded: " + reason);
  }
}
