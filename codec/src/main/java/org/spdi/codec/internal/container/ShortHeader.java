package org.spdi.codec.internal.container;

import java.util.List;
import org.spdi.codec.internal.bitstream.FieldReader;
import org.spdi.codec.internal.bitstream.FieldWriter;
import org.spdi.codec.picture.FormatException;

/**
 * The header of a small image that is one tile of one layer and nothing else. It equals a full
 * header in as few as six bytes, which matters when the whole image has 150.
 */
final class ShortHeader {
  /** The form byte's bit that gives each side 12 bits in place of 8. */
  private static final int WIDE = 0x10;

  private static final int TRANSFORM_HEADER_BYTES = 3;
  private static final int MAX_LOSSLESS_HEADER_BYTES = 3;
  private static final int MAX_MODEL_NUMBER = 4;

  /**
   * The sample bytes of 8-bit RGB, gray, and gray stored as RGB. With the next preset, the byte
   * follows.
   */
  private static final List<Integer> PRESETS = List.of(0x37, 0x07, 0xc7);

  private ShortHeader() {}

  /** Appends a header from its form byte on, or returns false if it needs the full form. */
  static boolean tryWrite(ImageHeader header, FieldWriter writer) throws FormatException {
    int side = Math.max(header.width(), header.height());
    if (header.sections().size() != 1 || !header.isSmall() || side > 1 << 12) {
      return false;
    }
    SectionEntry section = header.sections().get(0);
    if (section.code() != SectionType.COLOUR.getCode() || section.getChunkCount() != 1) {
      return false;
    }
    LayerDescriptor descriptor = LayerDescriptor.parse(section.header());
    int preset = PRESETS.indexOf(header.sampleCode());
    boolean lossless = descriptor.layer() == LayerType.LOSSLESS;
    int lowBits;
    if (lossless) {
      lowBits = (descriptor.modelNumber() << 2) | descriptor.header().length;
      if (descriptor.header().length > MAX_LOSSLESS_HEADER_BYTES) {
        return false;
      }
    } else {
      lowBits = ((descriptor.modelNumber() - 1) << 2) | (preset < 0 ? PRESETS.size() : preset);
      if (descriptor.needsUserDictionary()
          || descriptor.modelNumber() > MAX_MODEL_NUMBER
          || descriptor.header().length != getLayerHeaderBytes(descriptor.layer(), lowBits)) {
        return false;
      }
    }
    int bits = side > 1 << 8 ? 12 : 8;
    writer.writeFixed(1, (descriptor.layer().getCode() << 6) | (bits > 8 ? WIDE : 0) | lowBits);
    writer.writeFixed(bits / 4, ((header.width() - 1L) << bits) | (header.height() - 1));
    if (lossless || preset < 0) {
      writer.writeFixed(1, header.sampleCode());
    }
    writer.writeVarint(section.chunkLengths()[0]).writeBytes(descriptor.header());
    return true;
  }

  /** Returns the length of the whole header, given its form byte and the fields after that. */
  static int readLength(int form, FieldReader reader) throws FormatException {
    reader.readFixed(getSideBits(form) / 4 + (hasSampleByte(form) ? 1 : 0));
    reader.readVarint();
    return reader.getPosition() + getLayerHeaderBytes(getLayerType(form), form & 15);
  }

  /** Parses the fields after the form byte. */
  static ImageHeader parse(int form, FieldReader reader) throws FormatException {
    int bits = getSideBits(form);
    int size = (int) reader.readFixed(bits / 4);
    int sampleCode = hasSampleByte(form) ? reader.readUnsignedByte() : PRESETS.get(form & 3);
    int[] lengths = {reader.readVarint()};
    LayerType layer = getLayerType(form);
    int modelNumber = ((form & 15) >> 2) + (layer == LayerType.LOSSLESS ? 0 : 1);
    byte[] sectionHeader =
        new LayerDescriptor(layer, modelNumber, 0, reader.readBytes(reader.getRemaining()))
            .toBytes();
    return new ImageHeader(
        (size >> bits) + 1,
        (size & ((1 << bits) - 1)) + 1,
        sampleCode,
        List.of(new SectionEntry(SectionType.COLOUR.getCode(), sectionHeader, lengths)));
  }

  private static LayerType getLayerType(int form) throws FormatException {
    return LayerType.of(form >> 6);
  }

  private static int getSideBits(int form) {
    return (form & WIDE) == 0 ? 8 : 12;
  }

  private static boolean hasSampleByte(int form) throws FormatException {
    return getLayerType(form) == LayerType.LOSSLESS || (form & 3) == PRESETS.size();
  }

  private static int getLayerHeaderBytes(LayerType layer, int lowBits) {
    return layer == LayerType.LOSSLESS
        ? lowBits & 3
        : layer == LayerType.TRANSFORM ? TRANSFORM_HEADER_BYTES : 0;
  }
}
