package org.spdi.imageio;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.spdi.codec.internal.metadata.JpegMetadataParser.EXIF_PREFIX;
import static org.spdi.codec.internal.metadata.JpegMetadataParser.EXTENDED_XMP_PREFIX;
import static org.spdi.codec.internal.metadata.JpegMetadataParser.ICC_PREFIX;
import static org.spdi.codec.internal.metadata.JpegMetadataParser.PHOTOSHOP_PREFIX;
import static org.spdi.codec.internal.metadata.JpegMetadataParser.XMP_PREFIX;
import static org.spdi.imageio.ImageIoFixture.collectWriteWarnings;
import static org.spdi.imageio.ImageIoFixture.createLosslessParam;
import static org.spdi.imageio.ImageIoFixture.readContents;
import static org.spdi.imageio.ImageIoFixture.readImage;
import static org.spdi.imageio.ImageIoFixture.writeImage;

import java.awt.color.ColorSpace;
import java.awt.color.ICC_Profile;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.HexFormat;
import java.util.List;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import org.junit.jupiter.api.Test;
import org.spdi.codec.Metadata;

/** The payloads of the segments that the JDK's JPEG reader returns from readAll. */
class JpegPayloadsTest {
  private static final int JFIF_END = 20;
  private static final String GUID = "0123456789ABCDEF0123456789ABCDEF";

  // Segments and payloads are Latin-1 strings.
  private static String createSegment(int appNumber, String payload) {
    int length = payload.length() + 2;
    return "\377"
        + (char) (0xe0 + appNumber)
        + (char) (length >> 8)
        + (char) (length & 255)
        + payload;
  }

  private static String toLatin1(byte[] bytes) {
    return new String(bytes, ISO_8859_1);
  }

  private static IIOImage readJpeg(String segments) throws IOException {
    BufferedImage image = new BufferedImage(1, 1, BufferedImage.TYPE_INT_RGB);
    image.setRGB(0, 0, 0x5aa047);
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ImageIO.write(image, "jpeg", out);
    StringBuilder jpeg = new StringBuilder(out.toString(ISO_8859_1)).insert(JFIF_END, segments);
    ImageReader reader = ImageIO.getImageReadersByFormatName("jpeg").next();
    reader.setInput(ImageIoFixture.createInputStream(jpeg.toString().getBytes(ISO_8859_1)));
    return reader.readAll(0, null);
  }

  private static Metadata convertJpeg(String segments) throws IOException {
    return readContents(
        writeImage(ImageIoFixture.createWriter(), readJpeg(segments), createLosslessParam()));
  }

  private static String createXmpFragment(int offset, String data) {
    return createSegment(1, EXTENDED_XMP_PREFIX + GUID + "\0\0\0\4\0\0\0" + (char) offset + data);
  }

  @Test
  void joinsExifSegments() throws IOException {
    String segments =
        createSegment(1, EXIF_PREFIX + "MM\0*ab") + createSegment(1, EXIF_PREFIX + "cd");
    assertEquals("MM\0*abcd", toLatin1(convertJpeg(segments).exif()));
  }

  @Test
  void reassemblesExtendedXmpByOffset() throws IOException {
    String segments =
        createSegment(1, XMP_PREFIX + GUID)
            + createXmpFragment(2, "cd")
            + createXmpFragment(0, "ab");
    assertEquals("abcd", toLatin1(convertJpeg(segments).extendedXmp()));
  }

  @Test
  void reportsIncompleteExtendedXmp() throws IOException {
    String segments = createSegment(1, XMP_PREFIX + GUID) + createXmpFragment(0, "ab");
    assertNull(convertJpeg(segments).extendedXmp());
    assertTrue(
        collectWriteWarnings(readJpeg(segments), createLosslessParam())
            .get(0)
            .contains("extended XMP"));
  }

  @Test
  void extractsIptcFromPhotoshopResources() throws IOException {
    String resources = "8BIM\3\355\1a\0\0\0\1x\0" + "8BIM\4\4\0\0\0\0\0\3abc\0";
    assertEquals(
        "abc", toLatin1(convertJpeg(createSegment(13, PHOTOSHOP_PREFIX + resources)).iptc()));
  }

  @Test
  void reportsUnknownSegment() throws IOException {
    assertEquals(
        List.of("metadata not carried over: APP11 segment"),
        collectWriteWarnings(readJpeg(createSegment(11, "JP")), createLosslessParam()));
  }

  @Test
  void warnsThatTheReaderAppliedTheProfile() throws IOException {
    String icc = toLatin1(ICC_Profile.getInstance(ColorSpace.CS_LINEAR_RGB).getData());
    IIOImage image = readJpeg(createSegment(2, ICC_PREFIX + "\1\1" + icc));
    assertTrue(collectWriteWarnings(image, createLosslessParam()).get(0).contains("clipped"));
  }

  @Test
  void appliesAdobeRgbFromExif() throws IOException {
    // IFD0, the Exif IFD with ColorSpace 65535, and the interoperability IFD with the index R03.
    String tiff =
        "4d4d002a00000008"
            + "0001 87690004000000010000001a 00000000"
            + "0002 a001000300000001ffff0000 a00500040000000100000038 00000000"
            + "0001 000100020000000452303300 00000000";
    String exif = toLatin1(HexFormat.of().parseHex(tiff.replace(" ", "")));
    IIOImage image = readJpeg(createSegment(1, EXIF_PREFIX + exif));
    ((BufferedImage) image.getRenderedImage()).setRGB(0, 0, 0x5aa047);
    assertEquals(
        0xff00a13d,
        readImage(writeImage(ImageIoFixture.createWriter(), image, createLosslessParam()))
            .getRGB(0, 0));
  }
}
