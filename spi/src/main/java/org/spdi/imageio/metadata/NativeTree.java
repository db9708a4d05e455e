package org.spdi.imageio.metadata;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javax.imageio.metadata.IIOInvalidTreeException;
import javax.imageio.metadata.IIOMetadataNode;
import org.jspecify.annotations.Nullable;
import org.spdi.codec.Metadata;
import org.spdi.codec.Metadata.AncillaryChunk;
import org.spdi.codec.Metadata.Cicp;
import org.spdi.codec.Metadata.Density;
import org.spdi.codec.Metadata.Gamma;
import org.spdi.codec.Mode;
import org.w3c.dom.Node;

/** The native metadata tree, which represents every field. */
public final class NativeTree {
  /** The name of the format, and of the root. */
  public static final String NAME = "org_spdi_image_1.0";

  private NativeTree() {}

  /** Returns the tree of an image, with the name of the user dictionary if it references one. */
  public static Node createTree(EditableMetadata editable, @Nullable String dictionary) {
    Metadata contents = editable.contents();
    Node root = new IIOMetadataNode(NAME);
    IIOMetadataNode coding =
        MetadataNodes.appendElement(
            root, "Coding", "type", CompressionTypes.getName(editable.mode()));
    coding.setAttribute("preview", MetadataNodes.formatBoolean(editable.preview()));
    if (dictionary != null) {
      coding.setAttribute("dictionary", dictionary);
    }
    addBytes(root, "IccProfile", contents.icc());
    Cicp cicp = contents.cicp();
    if (cicp != null) {
      MetadataNodes.appendElement(
              root, "Cicp", "primaries", cicp.primaries(), "transfer", cicp.transfer())
          .setAttribute("fullRange", MetadataNodes.formatBoolean(cicp.fullRange()));
    }
    addGamma(root, contents.gamma());
    addBytes(root, "Exif", contents.exif());
    addBytes(root, "Xmp", contents.xmp());
    addBytes(root, "ExtendedXmp", contents.extendedXmp());
    addBytes(root, "Iptc", contents.iptc());
    Density density = contents.density();
    if (density != null) {
      MetadataNodes.appendElement(
              root, "Density", "horizontal", density.horizontal(), "vertical", density.vertical())
          .setAttribute("perInch", MetadataNodes.formatBoolean(density.absolute()));
    }
    TextEntries.appendEntries(root, contents.text());
    addPngChunks(root, contents.pngChunks());
    return root;
  }

  /** Applies each element of a tree, and rejects one that the format does not define. */
  public static EditableMetadata mergeTree(EditableMetadata base, Node root)
      throws IIOInvalidTreeException {
    EditableMetadata merged = base;
    for (Node node = root.getFirstChild(); node != null; node = node.getNextSibling()) {
      if (node.getNodeType() == Node.ELEMENT_NODE) {
        merged = mergeElement(merged, node);
      }
    }
    return merged.withContents(TextEntries.mergeEntries(merged.contents(), root));
  }

  private static EditableMetadata mergeElement(EditableMetadata base, Node node)
      throws IIOInvalidTreeException {
    Metadata contents = base.contents();
    return switch (node.getNodeName()) {
      case "Coding" -> mergeCoding(base, node);
      case "IccProfile" -> base.withContents(contents.withIcc(MetadataNodes.requireBytes(node)));
      case "Cicp" -> base.withContents(contents.withCicp(parseCicp(node)));
      case "Exif" -> base.withContents(contents.withExif(MetadataNodes.requireBytes(node)));
      case "Xmp" -> base.withContents(contents.withXmp(MetadataNodes.requireBytes(node)));
      case "ExtendedXmp" ->
          base.withContents(contents.withExtendedXmp(MetadataNodes.requireBytes(node)));
      case "Iptc" -> base.withContents(contents.withIptc(MetadataNodes.requireBytes(node)));
      case "Gamma" -> base.withContents(contents.withGamma(parseGamma(node)));
      case "PngChunks" -> base.withContents(contents.withPngChunks(parsePngChunks(node)));
      case "Density" -> base.withContents(contents.withDensity(parseDensity(node)));
      case "Text" -> base;
      default -> throw MetadataNodes.createError(node, "is not an element of " + NAME);
    };
  }

  private static EditableMetadata mergeCoding(EditableMetadata base, Node node)
      throws IIOInvalidTreeException {
    String type = MetadataNodes.findAttribute(node, "type");
    Mode mode = type == null ? base.mode() : CompressionTypes.findMode(type);
    if (mode == null) {
      throw MetadataNodes.createError(
          node, "type must be one of " + CompressionTypes.ALL + ", got " + type);
    }
    return new EditableMetadata(
        base.contents(), mode, MetadataNodes.parseBoolean(node, "preview", base.preview()));
  }

  private static Cicp parseCicp(Node node) throws IIOInvalidTreeException {
    try {
      return new Cicp(
          Integer.parseInt(MetadataNodes.requireAttribute(node, "primaries")),
          Integer.parseInt(MetadataNodes.requireAttribute(node, "transfer")),
          MetadataNodes.parseBoolean(node, "fullRange", true));
    } catch (IllegalArgumentException e) {
      throw new IIOInvalidTreeException("Cicp is invalid: " + e.getMessage(), e, node);
    }
  }

  private static Density parseDensity(Node node) throws IIOInvalidTreeException {
    return new Density(
        MetadataNodes.requirePositive(node, "horizontal"),
        MetadataNodes.requirePositive(node, "vertical"),
        MetadataNodes.parseBoolean(node, "perInch", true));
  }

  private static Gamma parseGamma(Node node) throws IIOInvalidTreeException {
    String exponent = MetadataNodes.findAttribute(node, "exponent");
    String chromaticities = MetadataNodes.findAttribute(node, "chromaticities");
    try {
      return new Gamma(
          exponent == null ? 0 : Integer.parseInt(exponent),
          chromaticities == null
              ? List.of()
              : Stream.of(chromaticities.strip().split("\\s+")).map(Integer::valueOf).toList());
    } catch (IllegalArgumentException e) {
      throw new IIOInvalidTreeException("Gamma is invalid: " + e.getMessage(), e, node);
    }
  }

  private static List<AncillaryChunk> parsePngChunks(Node parent) throws IIOInvalidTreeException {
    List<AncillaryChunk> chunks = new ArrayList<>();
    for (Node node : MetadataNodes.findAll(parent, "PngChunk")) {
      try {
        chunks.add(
            new AncillaryChunk(
                MetadataNodes.requireAttribute(node, "type"),
                MetadataNodes.requireBytes(node),
                MetadataNodes.parseBoolean(node, "afterImageData", false)));
      } catch (IllegalArgumentException e) {
        throw new IIOInvalidTreeException("PngChunk is invalid: " + e.getMessage(), e, node);
      }
    }
    return chunks;
  }

  private static void addGamma(Node root, @Nullable Gamma gamma) {
    if (gamma != null) {
      IIOMetadataNode node =
          MetadataNodes.appendElement(root, "Gamma", "exponent", gamma.exponent());
      if (!gamma.chromaticities().isEmpty()) {
        List<String> values = gamma.chromaticities().stream().map(String::valueOf).toList();
        node.setAttribute("chromaticities", String.join(" ", values));
      }
    }
  }

  private static void addPngChunks(Node root, List<AncillaryChunk> chunks) {
    if (!chunks.isEmpty()) {
      Node parent = MetadataNodes.appendElement(root, "PngChunks");
      for (AncillaryChunk chunk : chunks) {
        String position = MetadataNodes.formatBoolean(chunk.afterImageData());
        MetadataNodes.appendElement(
                parent, "PngChunk", "type", chunk.type(), "afterImageData", position)
            .setUserObject(chunk.data());
      }
    }
  }

  private static void addBytes(Node root, String name, byte @Nullable [] bytes) {
    if (bytes != null) {
      MetadataNodes.appendElement(root, name).setUserObject(bytes);
    }
  }
}
