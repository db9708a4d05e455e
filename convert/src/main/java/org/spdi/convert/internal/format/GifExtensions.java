package org.spdi.convert.internal.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.spdi.codec.Metadata;
import org.spdi.codec.internal.metadata.PhotoshopResources;

/** Reads and writes the GIF extensions that contain metadata. */
final class GifExtensions {
  static final int INTRODUCER = 0x21;
  static final int GRAPHIC_CONTROL = 0xf9;

  private static final int PLAIN_TEXT = 0x01;
  private static final int COMMENT = 0xfe;
  private static final int APPLICATION = 0xff;
  private static final int MAX_SUB_BLOCK_BYTES = 255;
  private static final int IDENTIFIER_BYTES = 11;
  private static final int APPLICATION_DATA_OFFSET = 1 + IDENTIFIER_BYTES;
  private static final String XMP_IDENTIFIER = "XMP DataXMP";

  // XMP is not split into sub-blocks. Its trailer of 1, 255, 254, ..., 0, 0 leads a parser of
  // sub-blocks to the terminator from any offset.
  private static final int XMP_TRAILER_BYTES = 258;

  private final LossReport report;
  private final List<Metadata.Text> comments = new ArrayList<>();
  private Metadata metadata = Metadata.NONE;
  private boolean hasLoopCount;

  GifExtensions(LossReport report) {
    this.report = report;
  }

  static void writeMetadata(ByteArrayOutputStream out, Metadata metadata) {
    for (Metadata.Text text : metadata.text()) {
      byte[] comment = Comments.toBytes(text);
      out.write(INTRODUCER);
      out.write(COMMENT);
      for (int offset = 0; offset < comment.length; offset += MAX_SUB_BLOCK_BYTES) {
        int length = Math.min(MAX_SUB_BLOCK_BYTES, comment.length - offset);
        out.write(length);
        out.write(comment, offset, length);
      }
      out.write(0);
    }
    byte[] xmp = metadata.xmp();
    if (xmp != null) {
      out.writeBytes(new byte[] {INTRODUCER, (byte) APPLICATION, IDENTIFIER_BYTES});
      out.writeBytes(XMP_IDENTIFIER.getBytes(ISO_8859_1));
      // A NUL, which some writers append to the packet, would terminate the extension.
      for (byte value : xmp) {
        if (value != 0) {
          out.write(value);
        }
      }
      out.write(1);
      for (int value = MAX_SUB_BLOCK_BYTES; value >= 0; value--) {
        out.write(value);
      }
      out.write(0);
    }
  }

  /** Concatenates the data of the sub-blocks from {@code start} to the terminator. */
  static byte[] joinSubBlocks(ByteRange blocks, int start) throws EOFException {
    ByteArrayOutputStream data = new ByteArrayOutputStream(blocks.length);
    for (int offset = start; blocks.getByte(offset) != 0; offset += blocks.getByte(offset) + 1) {
      data.write(blocks.file, blocks.start + offset + 1, blocks.getByte(offset));
    }
    return data.toByteArray();
  }

  /** Carries over or reports one extension, given as its sub-blocks. */
  void parseExtension(int label, ByteRange blocks) throws IOException {
    if (label == COMMENT) {
      comments.add(Comments.toText(joinSubBlocks(blocks, 0)));
    } else if (label == APPLICATION && blocks.getByte(0) == IDENTIFIER_BYTES) {
      String identifier =
          new ByteRange(blocks.file, blocks.start + 1L, IDENTIFIER_BYTES)
              .getIdentifier(IDENTIFIER_BYTES);
      report.parseOrReport(
          "GIF application extension '" + identifier + "'",
          () -> parseApplication(identifier, blocks));
    } else {
      report.addDropped(
          label == PLAIN_TEXT
              ? "GIF plain text extension"
              : "GIF extension 0x" + Integer.toHexString(label));
    }
  }

  Metadata getMetadata() {
    return metadata.withText(comments);
  }

  boolean hasLoopCount() {
    return hasLoopCount;
  }

  private boolean parseApplication(String identifier, ByteRange blocks) throws EOFException {
    byte[] data = joinSubBlocks(blocks, APPLICATION_DATA_OFFSET);
    if (identifier.equals(XMP_IDENTIFIER) && metadata.xmp() == null) {
      int length = blocks.length - APPLICATION_DATA_OFFSET - XMP_TRAILER_BYTES;
      ByteRange packet = new ByteRange(blocks.file, blocks.start + APPLICATION_DATA_OFFSET, length);
      if (blocks.getBigEndian(APPLICATION_DATA_OFFSET + length, 3) != 0x01fffe) {
        return false;
      }
      metadata = metadata.withXmp(packet.copyFrom(0));
    } else if (identifier.equals("ICCRGBG1012") && metadata.icc() == null) {
      metadata = metadata.withIcc(data);
    } else if (identifier.equals("MGKIPTC0000") && metadata.iptc() == null) {
      metadata = metadata.withIptc(data);
    } else if (identifier.equals("MGK8BIM0000") && metadata.iptc() == null) {
      metadata = metadata.withIptc(PhotoshopResources.extractIptc(data, report::addDropped));
    } else if (identifier.equals("NETSCAPE2.0") || identifier.equals("ANIMEXTS1.0")) {
      hasLoopCount = true;
    } else {
      // ImageMagick records its gamma in most files. These values mean sRGB and unknown.
      return identifier.equals("ImageMagick")
          && new String(data, ISO_8859_1).matches("gamma=0(\\.45\\d*)?");
    }
    return true;
  }
}
