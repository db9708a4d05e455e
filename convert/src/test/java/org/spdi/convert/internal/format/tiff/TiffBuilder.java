package org.spdi.convert.internal.format.tiff;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Map;
import java.util.TreeMap;
import org.spdi.convert.internal.format.Document;
import org.spdi.convert.internal.page.Page;

/** Builds test files without the production writer. An instance is one directory. */
final class TiffBuilder {
  @SuppressWarnings("ArrayRecordComponent") // Entries are never compared.
  private record Entry(int type, long[] values) {}

  private final Map<Integer, Entry> entries = new TreeMap<>();
  private final Map<Integer, TiffBuilder> children = new TreeMap<>();
  private byte[][] segments = {};
  private TiffBuilder next;

  /** Starts an image with one uncompressed strip, given in hexadecimal. */
  static TiffBuilder createImage(
      int width, int height, int photometric, int samplesPerPixel, int depth, String strip) {
    return new TiffBuilder()
        .setShorts(TiffTag.IMAGE_WIDTH, width)
        .setShorts(TiffTag.IMAGE_LENGTH, height)
        .setShorts(TiffTag.PHOTOMETRIC_INTERPRETATION, photometric)
        .setShorts(TiffTag.SAMPLES_PER_PIXEL, samplesPerPixel)
        .setShorts(TiffTag.BITS_PER_SAMPLE, depth)
        .setSegments(strip);
  }

  /** Starts an image of one gray pixel with the value 7. */
  static TiffBuilder createGrayPixel() {
    return createImage(1, 1, 1, 1, 8, "07");
  }

  /** Returns a page's samples in interleaved order. */
  static int[] getSamples(Page page) {
    int width = page.layout().width();
    int[][] rows = new int[page.layout().planes()][width];
    int[] samples = new int[rows.length * width * page.layout().height()];
    for (int y = 0; y < page.layout().height(); y++) {
      page.samples().read(0, y, width, rows);
      for (int i = 0; i < width * rows.length; i++) {
        samples[y * width * rows.length + i] = rows[i % rows.length][i / rows.length];
      }
    }
    return samples;
  }

  TiffBuilder setShorts(TiffTag tag, long... values) {
    return setValues(tag.id, TiffField.SHORT, values);
  }

  /** Sets a tag of an integer type, or of RATIONAL type from numerator and denominator pairs. */
  TiffBuilder setValues(int tag, int type, long... values) {
    entries.put(tag, new Entry(type, values));
    return this;
  }

  TiffBuilder setBytes(int tag, int type, byte[] bytes) {
    return setValues(tag, type, new String(bytes, ISO_8859_1).chars().asLongStream().toArray());
  }

  TiffBuilder setText(int tag, String text) {
    return setBytes(tag, TiffField.ASCII, (text + "\0").getBytes(ISO_8859_1));
  }

  TiffBuilder setSegments(String... hex) {
    return setSegments(
        Arrays.stream(hex)
            .map(text -> HexFormat.of().parseHex(text.replace(" ", "")))
            .toArray(byte[][]::new));
  }

  TiffBuilder setSegments(byte[]... data) {
    segments = data;
    return this;
  }

  TiffBuilder setChild(TiffTag tag, TiffBuilder child) {
    children.put(tag.id, child);
    return this;
  }

  TiffBuilder setNext(TiffBuilder directory) {
    next = directory;
    return this;
  }

  byte[] buildFile() {
    return buildFile(ByteOrder.LITTLE_ENDIAN, false);
  }

  /** Writes segments, children, values and entries, in that order. */
  byte[] buildFile(ByteOrder order, boolean bigTiff) {
    byte[] bytes = new byte[1 << 17];
    ByteBuffer output = ByteBuffer.wrap(bytes).order(order);
    output.putChar(order.equals(ByteOrder.BIG_ENDIAN) ? '\u4d4d' : '\u4949');
    output.putChar(bigTiff ? '+' : '*').putChar('\b');
    int offsetSize = bigTiff ? 8 : 4;
    int firstDirectory = writeDirectory(output.position(2 * offsetSize), offsetSize);
    int length = output.position();
    putInteger(output.position(offsetSize), firstDirectory, offsetSize);
    return Arrays.copyOf(bytes, length);
  }

  Document openDocument() throws IOException {
    return TiffFile.openDocument(buildFile());
  }

  int[] decodeSamples() throws IOException {
    return getSamples(openDocument().readPage(0));
  }

  /** Returns what reading the first page reports. */
  String collectMessages() throws IOException {
    Document document = openDocument();
    document.readPage(0);
    return String.join("\n", document.report().getMessages());
  }

  private int writeDirectory(ByteBuffer output, int offsetSize) {
    if (segments.length > 0) {
      long[] offsets = new long[segments.length];
      for (int i = 0; i < segments.length; i++) {
        offsets[i] = output.position();
        output.put(segments[i]);
      }
      boolean tiled = entries.containsKey(TiffTag.TILE_WIDTH.id);
      long[] sizes = Arrays.stream(segments).mapToLong(segment -> segment.length).toArray();
      setValues(tiled ? 324 : 273, offsetSize == 8 ? TiffField.LONG8 : TiffField.LONG, offsets);
      setValues(tiled ? 325 : 279, TiffField.LONG, sizes);
    }
    children.forEach(
        (tag, child) -> setValues(tag, TiffField.LONG, child.writeDirectory(output, offsetSize)));
    int nextOffset = next == null ? 0 : next.writeDirectory(output, offsetSize);
    ByteBuffer table = ByteBuffer.allocate(4096).order(output.order());
    putInteger(table, entries.size(), offsetSize == 8 ? 8 : 2);
    entries.forEach(
        (tag, entry) -> {
          int wordsPerValue = entry.type() == TiffField.RATIONAL ? 2 : 1;
          int wordSize = Math.max(1, TiffField.getTypeSize(entry.type()) / wordsPerValue);
          table.putShort(tag.shortValue()).putShort((short) entry.type());
          putInteger(table, entry.values().length / wordsPerValue, offsetSize);
          int entryEnd = table.position() + offsetSize;
          boolean inline = wordSize * entry.values().length <= offsetSize;
          if (!inline) {
            putInteger(table, output.position(), offsetSize);
          }
          for (long value : entry.values()) {
            putInteger(inline ? table : output, value, wordSize);
          }
          table.position(entryEnd);
        });
    putInteger(table, nextOffset, offsetSize);
    int offset = output.position();
    output.put(table.flip());
    return offset;
  }

  private static void putInteger(ByteBuffer output, long value, int size) {
    for (int i = 0; i < size; i++) {
      output.put(
          (byte) (value >> (8 * (output.order().equals(ByteOrder.BIG_ENDIAN) ? size - 1 - i : i))));
    }
  }
}
