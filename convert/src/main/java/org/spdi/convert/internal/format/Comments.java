package org.spdi.convert.internal.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import org.spdi.codec.Metadata;

/** Maps text entries to and from the comments of JPEG, GIF and PNM, which have no keyword. */
final class Comments {
  private static final String KEYWORD = "Comment";

  private Comments() {}

  static Metadata.Text toText(byte[] comment) {
    return Metadata.Text.ofBytes(KEYWORD, comment, "");
  }

  /** Returns the entry's bytes, prefixed with its keyword unless it is a comment. */
  static byte[] toBytes(Metadata.Text text) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    if (!text.keyword().equalsIgnoreCase(KEYWORD)) {
      out.writeBytes((text.keyword() + ": ").getBytes(UTF_8));
    }
    out.writeBytes(text.valueBytes());
    return out.toByteArray();
  }
}
