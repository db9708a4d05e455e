package org.spdi.convert;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.spdi.convert.ConversionFixture.createExif;
import static org.spdi.convert.ConversionFixture.createPng;
import static org.spdi.convert.ConversionFixture.readPage;
import static org.spdi.convert.ConversionFixture.readSamples;
import static org.spdi.convert.ConversionFixture.toLatin1;
import static org.spdi.convert.ConvertOptions.DEFAULT;

import com.adobe.internal.xmp.XMPConst;
import com.adobe.internal.xmp.XMPException;
import com.adobe.internal.xmp.XMPMeta;
import com.adobe.internal.xmp.XMPMetaFactory;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.spdi.codec.Metadata;
import org.spdi.convert.internal.format.Format;
import org.spdi.convert.internal.page.Page;
import org.spdi.convert.internal.page.Profiles;

class OrientationTest {
  private static final String PIXELS = "P2 3 2 255 1 2 3 4 5 6";

  private static byte[] createXmp(String properties) {
    return ("<rdf:RDF xmlns:rdf='http://www.w3.org/1999/02/22-rdf-syntax-ns#'>"
            + "<rdf:Description xmlns:t='http://ns.adobe.com/tiff/1.0/'>"
            + properties
            + "</rdf:Description></rdf:RDF>")
        .getBytes(UTF_8);
  }

  private static byte[] rotateXmp(byte[] xmp) throws IOException {
    Metadata metadata = Metadata.NONE.withExif(createExif(6)).withXmp(xmp);
    return ImageConverter.read(createPng(PIXELS, metadata), DEFAULT).metadata().xmp();
  }

  @ParameterizedTest
  @CsvSource({
    "1,123456",
    "2,321654",
    "3,654321",
    "4,456123",
    "5,142536",
    "6,415263",
    "7,635241",
    "8,362514"
  })
  void appliesOrientationOnce(int orientation, String expectedSamples) throws IOException {
    byte[] png = createPng(PIXELS, Metadata.NONE.withExif(createExif(orientation)));
    byte[] spdi = ImageConverter.convert(png, DEFAULT.withQuality(100)).toByteArray();
    BufferedImage image = ImageIO.read(new ByteArrayInputStream(spdi));
    assertEquals(orientation > 4 ? 2 : 3, image.getWidth());
    assertArrayEquals(
        expectedSamples.chars().map(digit -> digit - '0').toArray(), readSamples(spdi));
    assertArrayEquals(createExif(1), readPage(spdi).metadata().exif());
  }

  @Test
  void updatesExifSizeAndUnlinksThumbnail() throws IOException {
    String exif =
        "4d4d002a00000008"
            + ("0002" + "011200030000000100%02x0000" + "876900040000000100000026" + "%08x")
            + ("0002" + "a002000400000001%08x" + "a003000300000001%04x0000" + "00000000");
    Metadata rotated = Metadata.NONE.withExif(HexFormat.of().parseHex(exif.formatted(6, 68, 3, 2)));
    assertEquals(
        exif.formatted(1, 0, 2, 3),
        HexFormat.of().formatHex(readPage(createPng(PIXELS, rotated)).metadata().exif()));
  }

  @Test
  void resetsXmpOrientationUnderAnyPrefix() throws IOException, XMPException {
    XMPMeta xmp =
        XMPMetaFactory.parseFromBuffer(
            rotateXmp(createXmp("<t:Orientation>6</t:Orientation><t:Make>é</t:Make>")));
    assertEquals("1", xmp.getPropertyString(XMPConst.NS_TIFF, "Orientation"));
    assertEquals("é", xmp.getPropertyString(XMPConst.NS_TIFF, "Make"));
  }

  @Test
  void writesNoToolkitVersionInXmp() throws IOException {
    String xmp = new String(rotateXmp(createXmp("<t:Orientation>6</t:Orientation>")), UTF_8);
    assertFalse(xmp.contains("xmptk"), xmp);
  }

  @ParameterizedTest
  @ValueSource(strings = {"<t:Make>tiff:Orientation='6'</t:Make>", "<t:Orientation>6</malformed>"})
  void preservesBytesOfXmpWithoutOrientation(String properties) throws IOException {
    assertArrayEquals(createXmp(properties), rotateXmp(createXmp(properties)));
  }

  @Test
  void convertsRotatedDisplayP3Jpeg(@TempDir Path directory) throws IOException {
    // The left half is P3's red, which is outside sRGB. A clockwise rotation moves it to the top.
    Page page =
        readPage(
            toLatin1("P3 32 16 255" + (" 255 0 0".repeat(16) + " 0 0 0".repeat(16)).repeat(16)));
    byte[] profile =
        Profiles.resolveProfile(
            page.withMetadata(Metadata.NONE.withCicp(new Metadata.Cicp(12, 13))));
    Metadata metadata = Metadata.NONE.withIcc(profile).withExif(createExif(6));
    Path jpeg =
        Files.write(
            directory.resolve("photo.jpg"), Format.JPEG.writePage(page.withMetadata(metadata)));
    Path spdi = directory.resolve("photo.spdi");

    assertEquals(List.of(), ImageConverter.convert(jpeg, spdi).getLosses());

    assertArrayEquals(profile, ImageConverter.read(spdi).metadata().icc());
    for (BufferedImage image :
        List.of(ImageConverter.read(jpeg).image(), ImageIO.read(spdi.toFile()))) {
      assertEquals(List.of(16, 32), List.of(image.getWidth(), image.getHeight()));
      assertFalse(image.getColorModel().getColorSpace().isCS_sRGB());
      assertArrayEquals(
          new float[] {255, 0, 0}, image.getRaster().getPixel(8, 4, (float[]) null), 6);
      assertArrayEquals(new float[3], image.getRaster().getPixel(8, 28, (float[]) null), 6);
    }
  }
}
