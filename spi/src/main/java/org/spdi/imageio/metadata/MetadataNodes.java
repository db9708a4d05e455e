package org.spdi.imageio.metadata;

import java.util.ArrayList;
import java.util.List;
import javax.imageio.metadata.IIOInvalidTreeException;
import javax.imageio.metadata.IIOMetadataNode;
import org.jspecify.annotations.Nullable;
import org.w3c.dom.NamedNodeMap;
import org.w3c.dom.Node;

/** Builds and walks metadata trees. */
final class MetadataNodes {
  private MetadataNodes() {}

  /** Appends an element, whose attributes are given as alternating names and values. */
  static IIOMetadataNode appendElement(Node parent, String name, Object... attributes) {
    IIOMetadataNode node = new IIOMetadataNode(name);
    for (int i = 0; i < attributes.length; i += 2) {
      node.setAttribute((String) attributes[i], String.valueOf(attributes[i + 1]));
    }
    parent.appendChild(node);
    return node;
  }

  /** Returns the nodes at a path of element names. */
  static List<Node> findAll(Node root, String... path) {
    List<Node> found = List.of(root);
    for (String name : path) {
      List<Node> children = new ArrayList<>();
      for (Node parent : found) {
        for (Node child = parent.getFirstChild(); child != null; child = child.getNextSibling()) {
          if (name.equals(child.getNodeName())) {
            children.add(child);
          }
        }
      }
      found = children;
    }
    return found;
  }

  static @Nullable String findAttribute(Node node, String attribute) {
    NamedNodeMap attributes = node.getAttributes();
    Node value = attributes == null ? null : attributes.getNamedItem(attribute);
    return value == null ? null : value.getNodeValue();
  }

  static String requireAttribute(Node node, String attribute) throws IIOInvalidTreeException {
    String value = findAttribute(node, attribute);
    if (value == null) {
      throw createError(node, "must have the attribute " + attribute);
    }
    return value;
  }

  static float requirePositive(Node node, String attribute) throws IIOInvalidTreeException {
    String text = requireAttribute(node, attribute);
    float value;
    try {
      value = Float.parseFloat(text);
    } catch (NumberFormatException e) {
      value = Float.NaN;
    }
    if (!(value > 0 && Float.isFinite(value))) {
      throw createError(node, attribute + " must be a number > 0, got " + text);
    }
    return value;
  }

  static boolean parseBoolean(Node node, String attribute, boolean defaultValue)
      throws IIOInvalidTreeException {
    String text = findAttribute(node, attribute);
    if (text != null && !text.equalsIgnoreCase("TRUE") && !text.equalsIgnoreCase("FALSE")) {
      throw createError(node, attribute + " must be TRUE or FALSE, got " + text);
    }
    return text == null ? defaultValue : Boolean.parseBoolean(text);
  }

  static String formatBoolean(boolean value) {
    return value ? "TRUE" : "FALSE";
  }

  static byte[] requireBytes(Node node) throws IIOInvalidTreeException {
    if (node instanceof IIOMetadataNode element
        && element.getUserObject() instanceof byte[] bytes) {
      return bytes;
    }
    throw createError(node, "must have a byte[] as its user object");
  }

  static IIOInvalidTreeException createError(Node node, String problem) {
    return new IIOInvalidTreeException(node.getNodeName() + " " + problem, node);
  }
}
