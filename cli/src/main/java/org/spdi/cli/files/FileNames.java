package org.spdi.cli.files;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;

/**
 * Converts between the bytes of file names and strings without loss. Names are UTF-8, and each byte
 * that is not valid UTF-8 is represented by an unpaired surrogate, U+DC80 to U+DCFF, as in Python.
 * {@link Path} exposes the bytes of a name only through its URI.
 */
public final class FileNames {
  private static final int ESCAPE_BASE = 0xdc00;

  private FileNames() {}

  /** Returns {@code name} with each undecodable byte written as {@code \xNN}. */
  public static String toDisplayName(String name) {
    StringBuilder text = new StringBuilder();
    for (int codePoint : name.codePoints().toArray()) {
      if (isEscapedByte(codePoint)) {
        text.append("\\x").append(Integer.toHexString(codePoint - ESCAPE_BASE));
      } else {
        text.appendCodePoint(codePoint);
      }
    }
    return text.toString();
  }

  static boolean isValidUnicode(String name) {
    return name.codePoints().noneMatch(FileNames::isEscapedByte);
  }

  static String decodeName(byte[] bytes) {
    CharsetDecoder decoder = UTF_8.newDecoder();
    ByteBuffer in = ByteBuffer.wrap(bytes);
    CharBuffer out = CharBuffer.allocate(bytes.length);
    while (decoder.decode(in, out, true).isError()) {
      out.put((char) (ESCAPE_BASE + Byte.toUnsignedInt(in.get())));
    }
    return out.flip().toString();
  }

  static byte[] encodeName(String name) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    for (int codePoint : name.codePoints().toArray()) {
      if (isEscapedByte(codePoint)) {
        bytes.write(codePoint - ESCAPE_BASE);
      } else {
        bytes.writeBytes(Character.toString(codePoint).getBytes(UTF_8));
      }
    }
    return bytes.toByteArray();
  }

  /** Returns the last {@code segmentCount} segments of a file's path, separated by slashes. */
  static String getRelativePath(Path file, int segmentCount) {
    byte[] escaped = file.toUri().getRawPath().getBytes(UTF_8);
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    int index = 0;
    while (index < escaped.length) {
      boolean isEscape = escaped[index] == '%';
      bytes.write(
          isEscape
              ? HexFormat.fromHexDigits(new String(escaped, index + 1, 2, UTF_8))
              : escaped[index]);
      index += isEscape ? 3 : 1;
    }
    List<String> segments = List.of(decodeName(bytes.toByteArray()).split("/"));
    return String.join("/", segments.subList(segments.size() - segmentCount, segments.size()));
  }

  /** Resolves a slash-separated relative path against {@code directory}, in any locale. */
  static Path resolvePath(Path directory, String relativePath) {
    Path file = directory;
    for (String segment : relativePath.split("/", -1)) {
      byte[] bytes = encodeName(segment);
      if (new String(bytes, US_ASCII).equals(segment)) {
        file = file.resolve(segment);
      } else {
        String escaped = HexFormat.of().withPrefix("%").formatHex(bytes);
        file = file.resolve(Path.of(URI.create("file:///" + escaped)).getFileName());
      }
    }
    return file;
  }

  private static boolean isEscapedByte(int codePoint) {
    return codePoint >= ESCAPE_BASE + 0x80 && codePoint <= ESCAPE_BASE + 0xff;
  }
}
