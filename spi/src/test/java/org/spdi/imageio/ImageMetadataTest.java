package org.spdi.imageio;

import static java.awt.image.BufferedImage.TYPE_3BYTE_BGR;
import static java.awt.image.BufferedImage.TYPE_BYTE_BINARY;
import static java.awt.image.BufferedImage.TYPE_INT_ARGB_PRE;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.spdi.imageio.AwtTestImages.assertSameSamples;
import static org.spdi.imageio.AwtTestImages.createImage;
import static org.spdi.imageio.AwtTestImages.getGray;
import static org.spdi.imageio.ImageIoFixture.assertMessageContains;
import static org.spdi.imageio.ImageIoFixture.collectWriteWarnings;
import static org.spdi.imageio.ImageIoFixture.createInputStream;
import static org.spdi.imageio.ImageIoFixture.createLosslessParam;
import static org.spdi.imageio.ImageIoFixture.createLossyParam;
import static org.spdi.imageio.ImageIoFixture.createReader;
import static org.spdi.imageio.ImageIoFixture.createWriter;
import static org.spdi.imageio.ImageIoFixture.readContents;
import static org.spdi.imageio.ImageIoFixture.readImage;
import static org.spdi.imageio.ImageIoFixture.writeImage;

import com.twelvemonkeys.imageio.AbstractMetadata;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import javax.imageio.ImageTypeSpecifier;
import javax.imageio.ImageWriteParam;
import javax.imageio.ImageWriter;
import javax.imageio.metadata.IIOInvalidTreeException;
import javax.imageio.metadata.IIOMetadata;
import javax.imageio.metadata.IIOMetadataFormat;
import javax.imageio.metadata.IIOMetadataFormatImpl;
import javax.imageio.metadata.IIOMetadataNode;
import javax.imageio.stream.ImageInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.spdi.codec.Metadata;
import org.spdi.codec.Metadata.Density;
import org.spdi.codec.Metadata.Text;
import org.w3c.dom.Node;

/** The standard tree, the native one, and other plugins' metadata. */
class ImageMetadataTest {
  private static final String STANDARD = IIOMetadataFormatImpl.standardMetadataFormatName;
  private static final String NATIVE = SpdiImageMetadata.NATIVE_FORMAT;

  // A directory with a width and a resolution unit, on either side of the orientation's tag.
  private static final byte[] EXIF =
      HexFormat.of()
          .parseHex(
              "49492a00080000000200"
                  + "000103000100000007000000"
                  + "280103000100000002000000"
                  + "00000000");
  private static final byte[] XMP = "<x:xmpmeta>é</x:xmpmeta>".getBytes(UTF_8);
  private static final Metadata FULL =
      Metadata.NONE
          .withExif(EXIF)
          .withXmp(XMP)
          .withDensity(new Density(300, 150, true))
          .withText(
              List.of(
                  new Text("Title", "Çay <&>", "tr"),
                  new Text("a", "1", ""),
                  new Text("a", "2", "")));

  private final BufferedImage image = createImage(40, 30, TYPE_3BYTE_BGR);

  @Test
  void standardTreeDescribesSampleLayout() throws IOException {
    assertEquals("RGB 3 8 8 8 none FALSE", summarizeStandardTree(image, createLossyParam(0.5f)));
    assertEquals(
        "RGB 4 8 8 8 8 nonpremultiplied TRUE",
        summarizeStandardTree(createImage(9, 9, TYPE_INT_ARGB_PRE), createLosslessParam()));
    assertEquals(
        "GRAY 2 16 16 nonpremultiplied TRUE",
        summarizeStandardTree(createImage(9, 9, getGray(), 16, true), createLosslessParam()));
    assertEquals(
        "RGB 3 1 none TRUE",
        summarizeStandardTree(createImage(9, 9, TYPE_BYTE_BINARY), createLosslessParam()));
  }

  @Test
  void treesConformToDeclaredFormats() throws IOException {
    ImageReader reader = createReader(writeImage(image, new SpdiImageMetadata(FULL), null));
    IIOMetadata metadata = reader.getImageMetadata(0);
    assertEquals(Set.of(STANDARD, NATIVE), Set.of(metadata.getMetadataFormatNames()));
    assertSame(
        metadata.getMetadataFormat(NATIVE),
        reader.getOriginatingProvider().getImageMetadataFormat(NATIVE));
    for (String format : List.of(STANDARD, NATIVE)) {
      assertConformsToFormat(metadata.getMetadataFormat(format), metadata.getAsTree(format));
    }
    assertThrows(IllegalArgumentException.class, () -> metadata.getAsTree("unknown"));
  }

  @Test
  void roundTripsContentsThroughFileAndBothTrees() throws IOException {
    SpdiImageMetadata decodedMetadata =
        (SpdiImageMetadata)
            createReader(writeImage(image, new SpdiImageMetadata(FULL), null)).getImageMetadata(0);
    assertSameContents(FULL, decodedMetadata.getContents());
    for (String format : List.of(STANDARD, NATIVE)) {
      decodedMetadata.mergeTree(format, decodedMetadata.getAsTree(format));
      assertSameContents(FULL, decodedMetadata.getContents());
      decodedMetadata.setFromTree(format, decodedMetadata.getAsTree(format));
      assertSameContents(FULL, decodedMetadata.getContents());
    }
  }

  @Test
  void resetRestoresInitialContents() throws IOException {
    SpdiImageMetadata copy = new SpdiImageMetadata(Metadata.NONE);
    copy.mergeTree(NATIVE, new SpdiImageMetadata(FULL).getAsTree(NATIVE));
    assertSameContents(FULL, copy.getContents());
    copy.reset();
    assertSameContents(Metadata.NONE, copy.getContents());
  }

  @Test
  void emptyNativeTreeClearsContents() throws IOException {
    SpdiImageMetadata metadata = new SpdiImageMetadata(FULL);
    metadata.setFromTree(NATIVE, new IIOMetadataNode(NATIVE));
    assertSameContents(Metadata.NONE, metadata.getContents());
  }

  @Test
  void editsDefaultMetadataThroughStandardTree() throws IOException {
    IIOMetadata metadata =
        createWriter().getDefaultImageMetadata(new ImageTypeSpecifier(image), null);
    assertEquals("3", getStandardValue(metadata, "NumChannels"));
    mergeElement(
        metadata, "Dimension", "HorizontalPixelSize", "value", Double.toString(25.4 / 600));
    mergeElement(metadata, "Text", "TextEntry", "keyword", "Author", "value", "old");
    mergeElement(metadata, "Text", "TextEntry", "keyword", "Author", "value", "new");
    mergeElement(metadata, "Compression", "Lossless", "value", "TRUE");
    byte[] file = writeImage(image, metadata, null);
    assertEquals(new Density(600, 600, true), readContents(file).density());
    assertEquals(List.of(new Text("Author", "new", "")), readContents(file).text());
    assertSameSamples(image, readImage(file));
  }

  @Test
  void storesOrientationInExifPreservingOtherTags() throws IOException {
    SpdiImageMetadata metadata = new SpdiImageMetadata(FULL);
    mergeElement(metadata, "Dimension", "ImageOrientation", "value", "Rotate270");
    String directory =
        "0300"
            + "000103000100000007000000"
            + "120103000100000006000000"
            + "280103000100000002000000"
            + "00000000";
    String hex = HexFormat.of().formatHex(metadata.getContents().exif());
    assertTrue(hex.startsWith("49492a0026000000") && hex.endsWith(directory), hex);
    mergeElement(metadata, "Dimension", "ImageOrientation", "value", "FlipV");
    assertEquals(hex.length() / 2, metadata.getContents().exif().length);
    assertEquals(
        "FlipV",
        getStandardValue(
            createReader(writeImage(image, metadata, null)).getImageMetadata(0),
            "ImageOrientation"));
  }

  @Test
  void setsOrientationInTruncatedExif() throws IOException {
    for (int length = 0; length < EXIF.length; length++) {
      IIOMetadata truncated =
          new SpdiImageMetadata(Metadata.NONE.withExif(Arrays.copyOf(EXIF, length)));
      assertEquals("Normal", getStandardValue(truncated, "ImageOrientation"));
      mergeElement(truncated, "Dimension", "ImageOrientation", "value", "Rotate90");
      assertEquals("Rotate90", getStandardValue(truncated, "ImageOrientation"));
    }
  }

  @Test
  void readsOrientationOfTypeLong() {
    byte[] exif =
        HexFormat.of().parseHex("4d4d002a000000080001" + "011200040000000100000003" + "00000000");
    assertEquals(
        "Rotate180",
        getStandardValue(new SpdiImageMetadata(Metadata.NONE.withExif(exif)), "ImageOrientation"));
  }

  @Test
  void rejectsInvalidTreeWithoutChangingContents() {
    SpdiImageMetadata metadata = new SpdiImageMetadata(FULL);
    for (String size : List.of("0", "-1", "NaN", "wide", "1e-44")) {
      assertThrows(
          IIOInvalidTreeException.class,
          () -> mergeElement(metadata, "Dimension", "VerticalPixelSize", "value", size));
    }
    assertThrows(
        IIOInvalidTreeException.class,
        () -> mergeElement(metadata, "Dimension", "ImageOrientation", "value", "up"));
    for (String element : List.of("Exif", "Density", "Cicp", "Unknown")) {
      IIOMetadataNode root = new IIOMetadataNode(NATIVE);
      root.appendChild(new IIOMetadataNode(element));
      assertMessageContains(
          assertThrows(IIOInvalidTreeException.class, () -> metadata.setFromTree(NATIVE, root)),
          element);
    }
    assertSameContents(FULL, metadata.getContents());
  }

  @Test
  void preservesJpegExifXmpDensityAndComment() throws IOException {
    ByteArrayOutputStream baseJpeg = new ByteArrayOutputStream();
    ImageIO.write(image, "jpeg", baseJpeg);
    ByteBuffer jpeg = ByteBuffer.allocate(baseJpeg.size() + 200).put(baseJpeg.toByteArray(), 0, 20);
    jpeg.put(13, (byte) 1).putShort(14, (short) 300).putShort(16, (short) 150);
    putSegment(jpeg, 0xe1, "Exif\0\0", EXIF);
    putSegment(jpeg, 0xe1, "http://ns.adobe.com/xap/1.0/\0", XMP);
    putSegment(jpeg, 0xfe, "hello", new byte[0]);
    jpeg.put(baseJpeg.toByteArray(), 20, baseJpeg.size() - 20);
    byte[] file = convertToSpdi(jpeg.array());
    assertSameContents(
        FULL.withText(List.of(new Text("comment", "hello", ""))), readContents(file));
  }

  @ParameterizedTest
  @ValueSource(strings = {"png", "jpeg", "gif", "bmp"})
  void addsNoMetadataForFilesWithoutAny(String format) throws IOException {
    ByteArrayOutputStream foreignData = new ByteArrayOutputStream();
    ImageIO.write(image, format, foreignData);
    assertArrayEquals(
        writeImage(readImage(foreignData.toByteArray()), null),
        convertToSpdi(foreignData.toByteArray()));
  }

  @Test
  void roundTripsTextThroughPng() throws IOException {
    Metadata text =
        Metadata.NONE.withText(
            List.of(new Text("Title", "Çay 茶", "tr"), new Text("XML:com.adobe.xmp", "<茶/>", "")));
    ImageWriter png = ImageIO.getImageWritersByFormatName("png").next();
    IIOMetadata pngMetadata = png.getDefaultImageMetadata(new ImageTypeSpecifier(image), null);
    pngMetadata.mergeTree(STANDARD, new SpdiImageMetadata(text).getAsTree(STANDARD));
    Metadata decoded =
        readContents(convertToSpdi(writeImage(png, new IIOImage(image, null, pngMetadata), null)));
    assertEquals(text.text().subList(0, 1), decoded.text());
    assertArrayEquals("<茶/>".getBytes(UTF_8), decoded.xmp());
  }

  @Test
  void omitsUnreadableMetadataWithWarning() throws IOException {
    IIOMetadata broken =
        new AbstractMetadata() {
          @Override
          public Node getAsTree(String format) {
            throw new IllegalStateException("invalid tree");
          }
        };
    assertArrayEquals(writeImage(image, null), writeImage(image, broken, null));
    assertEquals(
        List.of("unreadable metadata is omitted: invalid tree"),
        collectWriteWarnings(new IIOImage(image, null, broken), null));
  }

  private static byte[] convertToSpdi(byte[] foreignData) throws IOException {
    ImageInputStream stream = createInputStream(foreignData);
    ImageReader reader = ImageIO.getImageReaders(stream).next();
    reader.setInput(stream);
    return writeImage(createWriter(), reader.readAll(0, null), null);
  }

  private static void putSegment(ByteBuffer jpeg, int marker, String prefix, byte[] data) {
    jpeg.putShort((short) (0xff00 | marker)).putShort((short) (2 + prefix.length() + data.length));
    jpeg.put(prefix.getBytes(US_ASCII)).put(data);
  }

  private static String summarizeStandardTree(BufferedImage image, ImageWriteParam param)
      throws IOException {
    IIOMetadata metadata = createReader(writeImage(image, param)).getImageMetadata(0);
    return Stream.of("ColorSpaceType", "NumChannels", "BitsPerSample", "Alpha", "Lossless")
        .map(name -> getStandardValue(metadata, name))
        .collect(Collectors.joining(" "));
  }

  private static String getStandardValue(IIOMetadata metadata, String element) {
    IIOMetadataNode root = (IIOMetadataNode) metadata.getAsTree(STANDARD);
    return root.getElementsByTagName(element).item(0).getAttributes().item(0).getNodeValue();
  }

  private static void mergeElement(
      IIOMetadata metadata, String group, String name, String... attributes)
      throws IIOInvalidTreeException {
    IIOMetadataNode node = new IIOMetadataNode(name);
    for (int i = 0; i < attributes.length; i += 2) {
      node.setAttribute(attributes[i], attributes[i + 1]);
    }
    IIOMetadataNode root = new IIOMetadataNode(STANDARD);
    root.appendChild(new IIOMetadataNode(group)).appendChild(node);
    metadata.mergeTree(STANDARD, root);
  }

  private static void assertConformsToFormat(IIOMetadataFormat format, Node node) {
    for (int i = 0; i < node.getAttributes().getLength(); i++) {
      String attribute = node.getAttributes().item(i).getNodeName();
      assertTrue(
          List.of(format.getAttributeNames(node.getNodeName())).contains(attribute), attribute);
    }
    for (Node child = node.getFirstChild(); child != null; child = child.getNextSibling()) {
      assertTrue(List.of(format.getChildNames(node.getNodeName())).contains(child.getNodeName()));
      assertConformsToFormat(format, child);
    }
  }

  private static void assertSameContents(Metadata expected, Metadata actual) {
    assertArrayEquals(expected.icc(), actual.icc());
    assertArrayEquals(expected.exif(), actual.exif());
    assertArrayEquals(expected.xmp(), actual.xmp());
    assertEquals(expected.density(), actual.density());
    assertEquals(expected.text(), actual.text());
  }
}
