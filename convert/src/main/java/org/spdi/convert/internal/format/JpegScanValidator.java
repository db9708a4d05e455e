package org.spdi.convert.internal.format;

import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.imageio.plugins.jpeg.JPEGHuffmanTable;
import org.spdi.codec.picture.CorruptDataException;
import org.spdi.convert.internal.format.JpegEntropyReader.CodeTable;
import org.spdi.convert.internal.format.JpegFrameHeader.FrameComponent;

/**
 * Parses the Huffman codes of a JPEG's scans to find where each ends, and whether it is complete.
 * libjpeg cannot tell: it fills missing blocks with gray, and reports only its first warning.
 */
final class JpegScanValidator {
  private static final int AC_CLASS = 0x10;
  private static final int LAST_COEFFICIENT = 63;
  private static final int ZERO_RUN = 15;

  private record ScanComponent(int index, int blockCount, int dcTable, int acTable) {}

  private final CodeTable[] tables = new CodeTable[2 * AC_CLASS];

  // By component index, as bit sets over the zigzag order: the coefficients whose last bit is
  // coded, and for each block of a progressive frame, those that are nonzero so far.
  private final Map<Integer, Long> finalCoefficients = new HashMap<>();
  private final Map<Integer, long[]> nonzeroCoefficients = new HashMap<>();

  private boolean complete;
  private int restartInterval;
  private int endOfBandRun;

  JpegScanValidator() {
    try {
      defineTables(new ByteRange(createDefaultTables()));
    } catch (IOException e) {
      throw new AssertionError(e);
    }
  }

  /** Returns a DHT payload of the tables of T.81 annex K, which Motion JPEG frames omit. */
  static byte[] createDefaultTables() {
    JPEGHuffmanTable[] defaults = {
      JPEGHuffmanTable.StdDCLuminance, JPEGHuffmanTable.StdDCChrominance,
      JPEGHuffmanTable.StdACLuminance, JPEGHuffmanTable.StdACChrominance
    };
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    for (int i = 0; i < defaults.length; i++) {
      out.write(i / 2 * AC_CLASS + i % 2);
      short[] counts = defaults[i].getLengths();
      for (int length = 0; length < 16; length++) {
        out.write(length < counts.length ? counts[length] : 0);
      }
      for (short symbol : defaults[i].getValues()) {
        out.write(symbol);
      }
    }
    return out.toByteArray();
  }

  void defineTables(ByteRange payload) throws EOFException {
    for (int offset = 0; offset < payload.length; ) {
      CodeTable table = new CodeTable(payload, offset + 1);
      tables[payload.getByte(offset) % tables.length] = table;
      offset += 1 + table.getEncodedLength();
    }
  }

  void setRestartInterval(int mcuCount) {
    restartInterval = mcuCount;
  }

  /** Returns whether the scans so far have coded every bit of every coefficient. */
  boolean isComplete() {
    return complete;
  }

  /** Throws if a component is in no scan. A progressive file may omit coefficients. */
  void checkComponentsCoded(JpegFrameHeader frame) throws IOException {
    if (finalCoefficients.size() < frame.components().size()) {
      throw new CorruptDataException(
          "the JPEG scans must code %d components, got %d"
              .formatted(frame.components().size(), finalCoefficients.size()));
    }
  }

  /** Parses the scan that follows an SOS payload, and returns the file offset of its end. */
  int validateScan(JpegFrameHeader frame, ByteRange header) throws IOException {
    List<ScanComponent> components = parseComponents(frame, header);
    if (!frame.isHuffmanDct()) {
      components.forEach(component -> finalCoefficients.put(component.index(), 0L));
      return findScanEnd(new ByteRange(header.file), header.getEnd());
    }
    boolean progressive = frame.marker() == JpegMarkers.SOF2;
    int parameters = 1 + 2 * components.size();
    int first = progressive ? header.getByte(parameters) : 0;
    int last = progressive ? header.getByte(parameters + 1) : LAST_COEFFICIENT;
    int approximation = progressive ? header.getByte(parameters + 2) : 0;
    if (first > last || last > LAST_COEFFICIENT || (first > 0 && components.size() > 1)) {
      throw new CorruptDataException(
          "the JPEG scan has an invalid spectral selection: " + first + " to " + last);
    }
    boolean refinement = approximation >> 4 != 0;
    FrameComponent unit =
        components.size() == 1
            ? frame.components().get(components.get(0).index())
            : new FrameComponent(0, 1, 1);
    int mcuCount = frame.countColumns(unit.horizontal()) * frame.countRows(unit.vertical());
    long[] nonzero =
        first == 0
            ? new long[0]
            : nonzeroCoefficients.computeIfAbsent(
                components.get(0).index(), unused -> new long[mcuCount]);
    JpegEntropyReader in = new JpegEntropyReader(header.file, header.getEnd());
    endOfBandRun = 0;
    for (int mcu = 0; mcu < mcuCount; mcu++) {
      if (restartInterval > 0 && mcu > 0 && mcu % restartInterval == 0) {
        in.readRestartMarker(mcu / restartInterval - 1);
        endOfBandRun = 0;
      }
      if (first == 0) {
        skipMcu(in, components, progressive, refinement);
      } else {
        CodeTable table = getTable(components.get(0).acTable());
        nonzero[mcu] =
            refinement
                ? skipAcRefinement(in, table, first, last, nonzero[mcu])
                : nonzero[mcu] | skipAcBand(in, table, first, last, true);
      }
    }
    long coded = (approximation & 15) == 0 ? createMask(first, last) : 0;
    for (ScanComponent component : components) {
      finalCoefficients.merge(component.index(), coded, (a, b) -> a | b);
    }
    complete =
        finalCoefficients.size() == frame.components().size()
            && finalCoefficients.values().stream().allMatch(mask -> mask == -1);
    return in.getEndOffset();
  }

  private static List<ScanComponent> parseComponents(JpegFrameHeader frame, ByteRange header)
      throws IOException {
    int count = header.getByte(0);
    List<ScanComponent> components = new ArrayList<>();
    // Some encoders repeat an identifier, so each frame component is matched at most once.
    List<Integer> ids = new ArrayList<>();
    frame.components().forEach(component -> ids.add(component.id()));
    for (int i = 0; i < Math.max(1, count); i++) {
      int id = header.getByte(1 + 2 * i);
      int index = ids.indexOf(id);
      if (index < 0) {
        throw new CorruptDataException("the JPEG scan refers to undefined component " + id);
      }
      ids.set(index, -1);
      FrameComponent component = frame.components().get(index);
      int blockCount = count == 1 ? 1 : component.horizontal() * component.vertical();
      int selectors = header.getByte(2 + 2 * i);
      components.add(
          new ScanComponent(index, blockCount, selectors >> 4, AC_CLASS + (selectors & 15)));
    }
    return components;
  }

  private static int findScanEnd(ByteRange file, int start) throws EOFException {
    int offset = start;
    while (file.getByte(offset) != 0xff
        || file.getByte(offset + 1) % 0xff == 0
        || JpegMarkers.isRestart(file.getByte(offset + 1))) {
      offset++;
    }
    return offset;
  }

  private void skipMcu(
      JpegEntropyReader in, List<ScanComponent> components, boolean dcOnly, boolean refinement)
      throws IOException {
    for (ScanComponent component : components) {
      for (int block = 0; block < component.blockCount(); block++) {
        in.readBits(refinement ? 1 : in.readSymbol(getTable(component.dcTable())) & 15);
        if (!dcOnly) {
          skipAcBand(in, getTable(component.acTable()), 1, LAST_COEFFICIENT, false);
        }
      }
    }
  }

  /** Returns the set of the block's nonzero coefficients from {@code first} to {@code last}. */
  private long skipAcBand(
      JpegEntropyReader in, CodeTable table, int first, int last, boolean progressive)
      throws IOException {
    if (endOfBandRun > 0) {
      endOfBandRun--;
      return 0;
    }
    long nonzero = 0;
    for (int k = first; k <= last; k++) {
      int symbol = in.readSymbol(table);
      int run = symbol >> 4;
      int size = symbol & 15;
      if (size == 0 && run != ZERO_RUN) {
        endOfBandRun = progressive ? (1 << run) + in.readBits(run) - 1 : 0;
        break;
      }
      k += run;
      if (size != 0) {
        in.readBits(size);
        nonzero |= 1L << Math.min(k, LAST_COEFFICIENT);
      }
    }
    return nonzero;
  }

  /** Returns {@code previous} plus the coefficients that become nonzero (T.81, G.1.2.3). */
  private long skipAcRefinement(
      JpegEntropyReader in, CodeTable table, int first, int last, long previous)
      throws IOException {
    long nonzero = previous;
    int k = first;
    for (; endOfBandRun == 0 && k <= last; k++) {
      int symbol = in.readSymbol(table);
      int run = symbol >> 4;
      boolean significant = (symbol & 15) != 0;
      if (!significant && run != ZERO_RUN) {
        endOfBandRun = (1 << run) + in.readBits(run);
        break;
      }
      in.readBits(significant ? 1 : 0);
      for (; k <= last; k++) {
        if ((nonzero >> k & 1) != 0) {
          in.readBits(1);
        } else if (run-- == 0) {
          break;
        }
      }
      nonzero |= significant ? 1L << Math.min(k, LAST_COEFFICIENT) : 0;
    }
    if (endOfBandRun > 0) {
      for (int bits = Long.bitCount(nonzero & createMask(k, last)); bits > 0; bits -= 16) {
        in.readBits(Math.min(bits, 16));
      }
      endOfBandRun--;
    }
    return nonzero;
  }

  private CodeTable getTable(int index) throws IOException {
    if (tables[index] == null) {
      throw new CorruptDataException(
          "the JPEG scan refers to undefined Huffman table " + index % AC_CLASS);
    }
    return tables[index];
  }

  private static long createMask(int first, int last) {
    return (-1L << first) & (-1L >>> (LAST_COEFFICIENT - last));
  }
}
