package org.spdi.convert.internal.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.spdi.codec.internal.metadata.JpegMetadataParser.EXIF_PREFIX;
import static org.spdi.codec.internal.metadata.JpegMetadataParser.EXTENDED_XMP_PREFIX;
import static org.spdi.codec.internal.metadata.JpegMetadataParser.ICC_PREFIX;
import static org.spdi.codec.internal.metadata.JpegMetadataParser.PHOTOSHOP_PREFIX;
import static org.spdi.codec.internal.metadata.JpegMetadataParser.XMP_PREFIX;
import static org.spdi.convert.internal.format.JpegMarkers.APP1;
import static org.spdi.convert.internal.format.JpegMarkers.APP13;
import static org.spdi.convert.internal.format.JpegMarkers.APP2;
import static org.spdi.convert.internal.format.JpegMarkers.COM;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.imageio.IIOImage;
import javax.imageio.ImageWriteParam;
import org.spdi.codec.Metadata;
import org.spdi.codec.internal.metadata.PhotoshopResources;
import org.spdi.convert.internal.page.Page;
import org.spdi.convert.internal.page.PixelConversions;

/** Writes a JPEG: the JDK's coded image, with metadata segments inserted after JFIF. */
final class JpegFileWriter {
  private static final int MAX_DIMENSION = 65500;
  private static final int MAX_PAYLOAD_BYTES = 65533;
  private static final int MAX_ICC_SEGMENTS = 255;
  private static final int JFIF_END = 20;
  private static final Pattern EXTENDED_XMP_GUID =
      Pattern.compile("HasExtendedXMP\\W+(\\p{XDigit}{32})");
  private static final String REFERRING_PACKET =
      "<x:xmpmeta xmlns:x='adobe:ns:meta/'>"
          + "<rdf:RDF xmlns:rdf='http://www.w3.org/1999/02/22-rdf-syntax-ns#'>"
          + "<rdf:Description rdf:about='' xmlns:xmpNote='http://ns.adobe.com/xmp/note/'"
          + " xmpNote:HasExtendedXMP='%s'/></rdf:RDF></x:xmpmeta>";

  private JpegFileWriter() {}

  static byte[] writePage(Page page, float quality, LossReport report) throws IOException {
    ImageIoBridge.checkDimensions(Format.JPEG, page, MAX_DIMENSION);
    byte[] image = encodePixels(page, quality);
    Metadata metadata = page.metadata();
    Metadata.Density density = metadata.density();
    if (density != null) {
      // JFIF stores an aspect ratio as integers too.
      float scale = density.absolute() ? 1 : 1000 / density.vertical();
      ByteBuffer.wrap(image)
          .put(13, (byte) (density.absolute() ? 1 : 0))
          .putChar(14, toJfifDensity(density.horizontal() * scale))
          .putChar(16, toJfifDensity(density.vertical() * scale));
    }
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    out.write(image, 0, JFIF_END);
    byte[] exif = metadata.exif();
    if (exif != null) {
      writeSegments(out, APP1, EXIF_PREFIX, exif);
    }
    writeXmp(out, metadata, report);
    byte[] icc = metadata.icc();
    if (icc != null) {
      writeProfile(out, icc);
    }
    byte[] iptc = metadata.iptc();
    if (iptc != null) {
      writeSegments(out, APP13, PHOTOSHOP_PREFIX, PhotoshopResources.wrapIptc(iptc));
    }
    for (Metadata.Text text : metadata.text()) {
      writeSegments(out, COM, "", Comments.toBytes(text));
    }
    out.write(image, JFIF_END, image.length - JFIF_END);
    return out.toByteArray();
  }

  /** Writes one segment. {@code prefix} and {@code data} must fit in 65533 bytes together. */
  static void writeSegment(ByteArrayOutputStream out, int marker, String prefix, byte[] data) {
    int length = 2 + prefix.length() + data.length;
    out.writeBytes(new byte[] {-1, (byte) marker, (byte) (length >> 8), (byte) length});
    out.writeBytes(prefix.getBytes(ISO_8859_1));
    out.writeBytes(data);
  }

  private static byte[] encodePixels(Page page, float quality) throws IOException {
    IIOImage image =
        new IIOImage(ImageIoBridge.toImage(PixelConversions.rescaleDepth(page, 8)), null, null);
    return ImageIoBridge.runWriter(
        ImageIoBridge.createJdkWriter(Format.JPEG),
        (writer, param) -> {
          param.setCompressionMode(ImageWriteParam.MODE_EXPLICIT);
          param.setCompressionQuality(quality);
          writer.write(null, image, param);
        });
  }

  private static void writeXmp(ByteArrayOutputStream out, Metadata metadata, LossReport report) {
    byte[] packet = metadata.xmp();
    byte[] extended = metadata.extendedXmp();
    if (packet != null && XMP_PREFIX.length() + packet.length > MAX_PAYLOAD_BYTES) {
      // A packet that exceeds one segment becomes the extended XMP of a minimal packet.
      if (extended != null) {
        report.addDropped("extended XMP");
      }
      extended = packet;
      packet = REFERRING_PACKET.formatted(computeGuid(extended)).getBytes(ISO_8859_1);
    }
    if (packet != null) {
      writeSegment(out, APP1, XMP_PREFIX, packet);
    }
    if (extended == null) {
      return;
    }
    Matcher guid = EXTENDED_XMP_GUID.matcher(packet == null ? "" : new String(packet, ISO_8859_1));
    if (!guid.find()) {
      report.addDropped("unreferenced extended XMP");
      return;
    }
    String prefix = EXTENDED_XMP_PREFIX + guid.group(1);
    int offset = 0;
    for (byte[] fragment : splitPayload(extended, prefix.length() + 8)) {
      ByteBuffer data = ByteBuffer.allocate(8 + fragment.length);
      data.putInt(extended.length).putInt(offset).put(fragment);
      writeSegment(out, APP1, prefix, data.array());
      offset += fragment.length;
    }
  }

  private static String computeGuid(byte[] extendedXmp) {
    try {
      byte[] digest = MessageDigest.getInstance("MD5").digest(extendedXmp);
      return HexFormat.of().withUpperCase().formatHex(digest);
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }

  private static void writeProfile(ByteArrayOutputStream out, byte[] icc) throws IOException {
    List<byte[]> fragments = splitPayload(icc, ICC_PREFIX.length() + 2);
    if (fragments.size() > MAX_ICC_SEGMENTS) {
      throw new IOException(
          "an ICC profile must fit in 255 JPEG segments, got " + icc.length + " bytes");
    }
    for (int i = 0; i < fragments.size(); i++) {
      String prefix = ICC_PREFIX + (char) (i + 1) + (char) fragments.size();
      writeSegment(out, APP2, prefix, fragments.get(i));
    }
  }

  private static void writeSegments(
      ByteArrayOutputStream out, int marker, String prefix, byte[] data) {
    for (byte[] fragment : splitPayload(data, prefix.length())) {
      writeSegment(out, marker, prefix, fragment);
    }
  }

  private static List<byte[]> splitPayload(byte[] data, int headerBytes) {
    int capacity = MAX_PAYLOAD_BYTES - headerBytes;
    List<byte[]> fragments = new ArrayList<>();
    for (int offset = 0; offset < data.length; offset += capacity) {
      fragments.add(Arrays.copyOfRange(data, offset, Math.min(data.length, offset + capacity)));
    }
    return fragments;
  }

  private static char toJfifDensity(float density) {
    return (char) Math.max(1, Math.min(Character.MAX_VALUE, Math.round(density)));
  }
}
