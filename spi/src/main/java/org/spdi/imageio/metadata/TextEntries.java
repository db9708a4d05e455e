package org.spdi.imageio.metadata;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import javax.imageio.metadata.IIOInvalidTreeException;
import org.spdi.codec.Metadata;
import org.spdi.codec.Metadata.Text;
import org.w3c.dom.Node;

/** The Text element, which the standard tree and the native one share. */
final class TextEntries {
  private TextEntries() {}

  static void appendEntries(Node root, List<Text> entries) {
    if (!entries.isEmpty()) {
      Node parent = MetadataNodes.appendElement(root, "Text");
      for (Text entry : entries) {
        var node =
            MetadataNodes.appendElement(
                parent, "TextEntry", "keyword", entry.keyword(), "value", entry.value());
        if (!entry.language().isEmpty()) {
          node.setAttribute("language", entry.language());
        }
      }
    }
  }

  /** Adds a tree's entries, in place of those that have the same keyword and language. */
  static Metadata mergeEntries(Metadata base, Node root) throws IIOInvalidTreeException {
    List<Text> added = new ArrayList<>();
    Set<List<String>> keys = new HashSet<>();
    for (Node node : MetadataNodes.findAll(root, "Text", "TextEntry")) {
      String keyword = Objects.requireNonNullElse(MetadataNodes.findAttribute(node, "keyword"), "");
      String language =
          Objects.requireNonNullElse(MetadataNodes.findAttribute(node, "language"), "");
      added.add(new Text(keyword, MetadataNodes.requireAttribute(node, "value"), language));
      keys.add(List.of(keyword, language));
    }
    List<Text> entries = new ArrayList<>(base.text());
    entries.removeIf(entry -> keys.contains(List.of(entry.keyword(), entry.language())));
    entries.addAll(added);
    return base.withText(entries);
  }
}
