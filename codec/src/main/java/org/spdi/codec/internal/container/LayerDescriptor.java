package org.spdi.codec.internal.container;

import org.spdi.codec.internal.bitstream.FieldReader;
import org.spdi.codec.internal.bitstream.FieldWriter;
import org.spdi.codec.picture.FormatException;
import org.spdi.codec.picture.UnsupportedFormatException;

/**
 * The section header of a section that holds coded planes.
 *
 * @param modelNumber the number of the bundled model, or {@link #USER_MODEL}; for a lossless layer,
 *     1 if its samples only approximate the source's, and otherwise 0
 * @param dictionaryHash the hash that names the user's dictionary, if that is used
 * @param header the layer's own header, which is empty for atoms
 */
@SuppressWarnings("ArrayRecordComponent")
public record LayerDescriptor(
    LayerType layer, int modelNumber, long dictionaryHash, byte[] header) {
  /** The model number that stands for a user's dictionary. */
  public static final int USER_MODEL = 0;

  private static final int LAYER_CODE_COUNT = 8;

  /** Returns the descriptor of a lossless layer. */
  public static LayerDescriptor ofLossless(byte[] header, boolean approximate) {
    return new LayerDescriptor(LayerType.LOSSLESS, approximate ? 1 : 0, 0, header);
  }

  /** Parses a section header. */
  public static LayerDescriptor parse(byte[] sectionHeader) throws FormatException {
    FieldReader reader = new FieldReader(sectionHeader, "a layer's head");
    int typeAndModel = reader.readVarint();
    LayerType layer = LayerType.of(typeAndModel % LAYER_CODE_COUNT);
    int modelNumber = typeAndModel / LAYER_CODE_COUNT;
    if (layer == LayerType.LOSSLESS && modelNumber > 1) {
      throw new UnsupportedFormatException(
          "exact layer " + modelNumber + " is unknown to this release of SPDI");
    }
    long dictionaryHash =
        layer != LayerType.LOSSLESS && modelNumber == USER_MODEL ? reader.readFixed(Long.BYTES) : 0;
    return new LayerDescriptor(
        layer, modelNumber, dictionaryHash, reader.readBytes(reader.getRemaining()));
  }

  /** Returns whether the layer needs a user's dictionary. */
  public boolean needsUserDictionary() {
    return layer != LayerType.LOSSLESS && modelNumber == USER_MODEL;
  }

  /** Returns whether this is a lossless layer whose samples only approximate the source's. */
  public boolean isApproximate() {
    return layer == LayerType.LOSSLESS && modelNumber == 1;
  }

  /** Serializes the descriptor. */
  public byte[] toBytes() {
    FieldWriter writer =
        new FieldWriter().writeVarint(modelNumber * LAYER_CODE_COUNT + layer.getCode());
    if (needsUserDictionary()) {
      writer.writeFixed(Long.BYTES, dictionaryHash);
    }
    return writer.writeBytes(header).toBytes();
  }
}
