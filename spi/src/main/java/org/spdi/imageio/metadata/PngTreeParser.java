package org.spdi.imageio.metadata;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import javax.imageio.metadata.IIOInvalidTreeException;
import org.jspecify.annotations.Nullable;
import org.spdi.codec.Metadata;
import org.w3c.dom.Node;

/** Serializes the elements of the JDK's native PNG tree as chunks for {@link PngMetadataParser}. */
final class PngTreeParser {
  private static final List<String> COLOR_TYPES =
      List.of("Grayscale", "", "RGB", "Palette", "GrayAlpha", "", "RGBAlpha");
  private static final List<String> RENDERING_INTENTS =
      List.of("Perceptual", "Relative colorimetric", "Saturation", "Absolute colorimetric");

  private final PngMetadataParser parser;
  private final Consumer<String> dropped;

  private PngTreeParser(PngPixelFormat format, Consumer<String> dropped) {
    parser = new PngMetadataParser(format, dropped);
    this.dropped = dropped;
  }

  static Metadata parseTree(Node root, Consumer<String> dropped) throws IOException {
    PngTreeParser tree = new PngTreeParser(parsePixelFormat(root), dropped);
    for (Node node = root.getFirstChild(); node != null; node = node.getNextSibling()) {
      tree.parseElement(node);
    }
    return tree.parser.toMetadata();
  }

  private static PngPixelFormat parsePixelFormat(Node root) throws IIOInvalidTreeException {
    ByteArrayOutputStream plte = new ByteArrayOutputStream();
    for (Node entry : MetadataNodes.findAll(root, "PLTE", "PLTEEntry")) {
      plte.writeBytes(packAttributes(entry, 1, "red green blue"));
    }
    List<Node> headers = MetadataNodes.findAll(root, "IHDR");
    if (headers.isEmpty()) {
      return new PngPixelFormat(PngPixelFormat.GRAY, 8, plte.toByteArray());
    }
    return new PngPixelFormat(
        COLOR_TYPES.indexOf(MetadataNodes.requireAttribute(headers.get(0), "colorType")),
        Integer.parseInt(MetadataNodes.requireAttribute(headers.get(0), "bitDepth")),
        plte.toByteArray());
  }

  private void parseElement(Node node) throws IOException {
    String name = node.getNodeName();
    switch (name) {
      case "IHDR", "PLTE", "tRNS" -> {
        // The reader has applied these to the image.
      }
      case "tEXt", "zTXt", "iTXt" -> {
        for (Node entry : MetadataNodes.findAll(node, name + "Entry")) {
          String value =
              MetadataNodes.requireAttribute(entry, name.equals("tEXt") ? "value" : "text");
          String language =
              Objects.requireNonNullElse(MetadataNodes.findAttribute(entry, "languageTag"), "");
          parser.addText(
              new Metadata.Text(MetadataNodes.requireAttribute(entry, "keyword"), value, language));
        }
      }
      case "UnknownChunks" -> {
        for (Node chunk : MetadataNodes.findAll(node, "UnknownChunk")) {
          parseChunk(
              MetadataNodes.requireAttribute(chunk, "type"), MetadataNodes.requireBytes(chunk));
        }
      }
      default -> parseChunk(name, serializeChunk(node));
    }
  }

  private void parseChunk(String type, byte @Nullable [] data) throws IOException {
    try {
      if (data == null || !parser.parseChunk(type, data, false)) {
        dropped.accept(type + " chunk");
      }
    } catch (EOFException e) {
      dropped.accept("damaged " + type + " chunk");
    }
  }

  private static byte @Nullable [] serializeChunk(Node node) throws IIOInvalidTreeException {
    return switch (node.getNodeName()) {
      case "gAMA" -> packAttributes(node, 4, "value");
      case "cHRM" ->
          packAttributes(node, 4, "whitePointX whitePointY redX redY greenX greenY blueX blueY");
      case "sRGB" ->
          new byte[] {
            (byte)
                RENDERING_INTENTS.indexOf(MetadataNodes.requireAttribute(node, "renderingIntent"))
          };
      case "iCCP" ->
          concatenate("ICC profile\0\0".getBytes(UTF_8), MetadataNodes.requireBytes(node));
      case "pHYs" ->
          concatenate(
              packAttributes(node, 4, "pixelsPerUnitXAxis pixelsPerUnitYAxis"),
              new byte[] {
                (byte)
                    (MetadataNodes.requireAttribute(node, "unitSpecifier").equals("meter") ? 1 : 0)
              });
      case "tIME" ->
          concatenate(
              packAttributes(node, 2, "year"),
              packAttributes(node, 1, "month day hour minute second"));
      case "sBIT" -> packAttributes(node.getFirstChild(), 1, "gray red green blue alpha");
      case "bKGD" ->
          concatenate(
              packAttributes(node.getFirstChild(), 1, "index"),
              packAttributes(node.getFirstChild(), 2, "gray red green blue"));
      default -> null;
    };
  }

  // Returns those of the space-separated attributes that are present, as big-endian integers.
  private static byte[] packAttributes(Node node, int bytesPerValue, String names) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    for (String name : names.split(" ", -1)) {
      String value = MetadataNodes.findAttribute(node, name);
      for (int i = bytesPerValue - 1; value != null && i >= 0; i--) {
        out.write(Integer.parseInt(value) >> (8 * i));
      }
    }
    return out.toByteArray();
  }

  private static byte[] concatenate(byte[] first, byte[] second) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    out.writeBytes(first);
    out.writeBytes(second);
    return out.toByteArray();
  }
}
