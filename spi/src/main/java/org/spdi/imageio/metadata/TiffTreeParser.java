package org.spdi.imageio.metadata;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.spdi.codec.Metadata;
import org.spdi.codec.internal.metadata.PhotoshopResources;
import org.w3c.dom.Node;

/** Extracts Exif, XMP and IPTC from the native tree of the JDK's or TwelveMonkeys' TIFF reader. */
@SuppressWarnings("ByteBufferBackingArray") // Every buffer here is on the heap.
final class TiffTreeParser {
  private static final int XMP_TAG = 700;
  private static final int IPTC_TAG = 33723;
  private static final int PHOTOSHOP_TAG = 34377;
  private static final int MAKER_NOTE_TAG = 37500;
  private static final int IPTC_MARKER = 0x1c;
  private static final int TYPE_LONG = 4;
  private static final int ENTRY_BYTES = 12;

  // The tags of IFD0 that Exif defines and that do not describe the storage of the pixels.
  private static final Set<Integer> DESCRIPTIVE_TAGS =
      Set.of(270, 271, 272, 274, 282, 283, 296, 305, 306, 315, 33432);

  // The element name and value size in bytes of each TIFF type, from type 1.
  private static final List<String> TYPE_ELEMENTS =
      List.of(
          "TIFFBytes",
          "TIFFAsciis",
          "TIFFShorts",
          "TIFFLongs",
          "TIFFRationals",
          "TIFFSBytes",
          "TIFFUndefined",
          "TIFFSShorts",
          "TIFFSLongs",
          "TIFFSRationals",
          "TIFFFloats",
          "TIFFDoubles");
  private static final int[] TYPE_SIZES = {1, 1, 2, 4, 8, 1, 1, 2, 4, 8, 4, 8};

  /** The big-endian values of one entry. */
  @SuppressWarnings("ArrayRecordComponent") // never compared
  private record Entry(int type, byte[] data) {}

  private final ByteArrayOutputStream exif = new ByteArrayOutputStream();
  private final Consumer<String> dropped;

  private TiffTreeParser(Consumer<String> dropped) {
    this.dropped = dropped;
  }

  /** Returns {@code base} with the payloads of the tree, and passes the name of each loss. */
  static Metadata mergeTree(Metadata base, Node root, Consumer<String> dropped) throws IOException {
    Metadata merged = base;
    for (Node directory : MetadataNodes.findAll(root, "TIFFIFD")) {
      for (Node field : MetadataNodes.findAll(directory, "TIFFField")) {
        merged = mergePayload(merged, field, dropped);
      }
      // Without a child directory, the standard tree has the descriptive tags as text.
      if (!MetadataNodes.findAll(directory, "TIFFIFD").isEmpty()) {
        merged = merged.withExif(new TiffTreeParser(dropped).serializeExif(directory));
      }
    }
    return merged;
  }

  private static Metadata mergePayload(Metadata base, Node field, Consumer<String> dropped)
      throws IOException {
    return switch (parseInteger(field, "number")) {
      case XMP_TAG -> base.withXmp(serializeField(field).data());
      case IPTC_TAG -> base.withIptc(restoreIptcByteOrder(serializeField(field)));
      case PHOTOSHOP_TAG -> {
        byte[] iptc = PhotoshopResources.extractIptc(serializeField(field).data(), dropped);
        yield base.iptc() == null ? base.withIptc(iptc) : base;
      }
      default -> base;
    };
  }

  // The tag's type is usually LONG, so the reader has applied the file's byte order to it.
  private static byte[] restoreIptcByteOrder(Entry entry) {
    byte[] data = entry.data();
    if (entry.type() != TYPE_LONG || data.length == 0 || data[0] == IPTC_MARKER) {
      return data;
    }
    ByteBuffer swapped = ByteBuffer.allocate(data.length).order(ByteOrder.LITTLE_ENDIAN);
    swapped.asIntBuffer().put(ByteBuffer.wrap(data).asIntBuffer());
    return swapped.array();
  }

  private byte[] serializeExif(Node mainDirectory) throws IOException {
    exif.writeBytes(new byte[] {'M', 'M', 0, 42, 0, 0, 0, 0});
    int offset = appendDirectory(mainDirectory, true);
    return ByteBuffer.wrap(exif.toByteArray()).putInt(4, offset).array();
  }

  private int appendDirectory(Node directory, boolean isMain) throws IOException {
    SortedMap<Integer, Entry> entries = new TreeMap<>();
    for (Node field : MetadataNodes.findAll(directory, "TIFFField")) {
      int tag = parseInteger(field, "number");
      if (tag == MAKER_NOTE_TAG) {
        // It may contain absolute offsets, and the tree lacks its original position.
        dropped.accept("maker note");
      } else if (!isMain || DESCRIPTIVE_TAGS.contains(tag)) {
        entries.put(tag, serializeField(field));
      }
    }
    for (Node child : MetadataNodes.findAll(directory, "TIFFIFD")) {
      byte[] offset = ByteBuffer.allocate(4).putInt(appendDirectory(child, false)).array();
      entries.put(parseInteger(child, "parentTagNumber"), new Entry(TYPE_LONG, offset));
    }
    ByteBuffer table = ByteBuffer.allocate(2 + entries.size() * ENTRY_BYTES + 4);
    table.putShort((short) entries.size());
    for (Map.Entry<Integer, Entry> entry : entries.entrySet()) {
      int type = entry.getValue().type();
      byte[] data = entry.getValue().data();
      table.putShort(entry.getKey().shortValue()).putShort((short) type);
      table.putInt(data.length / TYPE_SIZES[type - 1]);
      if (data.length <= 4) {
        table.put(data).put(new byte[4 - data.length]);
      } else {
        table.putInt(appendData(data));
      }
    }
    return appendData(table.array());
  }

  // Returns the offset of the data, which TIFF requires to be even.
  private int appendData(byte[] data) {
    exif.writeBytes(new byte[exif.size() % 2]);
    exif.writeBytes(data);
    return exif.size() - data.length;
  }

  private static Entry serializeField(Node field) throws IOException {
    Node values = field.getFirstChild();
    int type = TYPE_ELEMENTS.indexOf(values.getNodeName()) + 1;
    if (type == 0) {
      throw MetadataNodes.createError(values, "is not a classic TIFF type");
    }
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    DataOutputStream out = new DataOutputStream(bytes);
    String byteList = MetadataNodes.findAttribute(values, "value");
    if (byteList != null && !byteList.isEmpty()) {
      for (String value : byteList.split(",", -1)) {
        out.write(Integer.parseInt(value.strip()));
      }
    }
    for (Node node = values.getFirstChild(); node != null; node = node.getNextSibling()) {
      writeValue(out, values.getNodeName(), MetadataNodes.requireAttribute(node, "value"));
    }
    return new Entry(type, bytes.toByteArray());
  }

  private static void writeValue(DataOutputStream out, String element, String value)
      throws IOException {
    switch (element) {
      case "TIFFAsciis" -> out.write((value + '\0').getBytes(UTF_8));
      case "TIFFShorts", "TIFFSShorts" -> out.writeShort(Integer.parseInt(value));
      case "TIFFLongs", "TIFFSLongs" -> out.writeInt((int) Long.parseLong(value));
      case "TIFFRationals", "TIFFSRationals" -> {
        // TwelveMonkeys omits a denominator of 1, and formats 0/0 as NaN.
        String[] terms = (value.equals("NaN") ? "0/0" : value + "/1").split("/", -1);
        out.writeInt((int) Long.parseLong(terms[0]));
        out.writeInt((int) Long.parseLong(terms[1]));
      }
      case "TIFFFloats" -> out.writeFloat(Float.parseFloat(value));
      case "TIFFDoubles" -> out.writeDouble(Double.parseDouble(value));
      default -> out.write(Integer.parseInt(value));
    }
  }

  private static int parseInteger(Node node, String attribute) throws IOException {
    return Integer.parseInt(MetadataNodes.requireAttribute(node, attribute));
  }
}
