package org.spdi.imageio;

import java.util.List;
import javax.imageio.ImageTypeSpecifier;
import javax.imageio.metadata.IIOMetadataFormat;
import javax.imageio.metadata.IIOMetadataFormatImpl;
import org.spdi.imageio.metadata.CompressionTypes;

/** Describes the native metadata tree, {@value SpdiImageMetadata#NATIVE_FORMAT}. */
public final class SpdiImageMetadataFormat extends IIOMetadataFormatImpl {
  private static final IIOMetadataFormat INSTANCE = new SpdiImageMetadataFormat();

  private SpdiImageMetadataFormat() {
    super(SpdiImageMetadata.NATIVE_FORMAT, CHILD_POLICY_SOME);
    addRootChild("Coding");
    addAttribute("Coding", "type", DATATYPE_STRING, false, "Auto", CompressionTypes.ALL);
    addBooleanAttribute("Coding", "preview", true, false);
    addAttribute("Coding", "dictionary", DATATYPE_STRING, false, null);
    addByteArrayElement("IccProfile");
    addRootChild("Cicp");
    for (String name : List.of("primaries", "transfer")) {
      addAttribute("Cicp", name, DATATYPE_INTEGER, true, null, "0", "255", true, true);
    }
    addBooleanAttribute("Cicp", "fullRange", true, true);
    addRootChild("Gamma");
    addAttribute("Gamma", "exponent", DATATYPE_INTEGER, false, "0");
    addAttribute("Gamma", "chromaticities", DATATYPE_INTEGER, false, 8, 8);
    addByteArrayElement("Exif");
    addByteArrayElement("Xmp");
    addByteArrayElement("ExtendedXmp");
    addByteArrayElement("Iptc");
    addRootChild("Density");
    addAttribute("Density", "horizontal", DATATYPE_FLOAT, true, null);
    addAttribute("Density", "vertical", DATATYPE_FLOAT, true, null);
    addBooleanAttribute("Density", "perInch", true, true);
    addElement("Text", getRootName(), 0, Integer.MAX_VALUE);
    addElement("TextEntry", "Text", CHILD_POLICY_EMPTY);
    addAttribute("TextEntry", "keyword", DATATYPE_STRING, false, "");
    addAttribute("TextEntry", "value", DATATYPE_STRING, true, null);
    addAttribute("TextEntry", "language", DATATYPE_STRING, false, "");
    addElement("PngChunks", getRootName(), 0, Integer.MAX_VALUE);
    addElement("PngChunk", "PngChunks", CHILD_POLICY_EMPTY);
    addAttribute("PngChunk", "type", DATATYPE_STRING, true, null);
    addBooleanAttribute("PngChunk", "afterImageData", true, false);
    addObjectValue("PngChunk", byte.class, 0, Integer.MAX_VALUE);
  }

  /** Returns the singleton. ImageIO calls this method by reflection. */
  public static IIOMetadataFormat getInstance() {
    return INSTANCE;
  }

  @Override
  public boolean canNodeAppear(String elementName, ImageTypeSpecifier imageType) {
    return true;
  }

  private void addRootChild(String name) {
    addElement(name, getRootName(), CHILD_POLICY_EMPTY);
  }

  private void addByteArrayElement(String name) {
    addRootChild(name);
    addObjectValue(name, byte.class, 0, Integer.MAX_VALUE);
  }
}
