package org.spdi.convert;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.spdi.convert.ConversionFixture.createNoise;
import static org.spdi.convert.ConversionFixture.readPage;
import static org.spdi.convert.ConversionFixture.toLatin1;

import com.twelvemonkeys.imageio.metadata.CompoundDirectory;
import com.twelvemonkeys.imageio.metadata.Directory;
import com.twelvemonkeys.imageio.metadata.tiff.TIFFReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.HexFormat;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import javax.imageio.ImageWriter;
import javax.imageio.plugins.tiff.TIFFImageReadParam;
import javax.imageio.stream.MemoryCacheImageInputStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.spdi.codec.Metadata;
import org.spdi.convert.internal.format.Format;
import org.spdi.convert.internal.format.ImageIoBridge;

/** The plugin's import of the metadata that the JDK's and TwelveMonkeys' TIFF readers return. */
class TiffReaderMetadataTest {
  private static final byte[] XMP = "<x>é</x>".getBytes(UTF_8);
  private static final byte[] IPTC = toLatin1("\34\2\5\0\3ab\351");

  // IFD0 with Make "abc" and an Exif IFD, which has ExposureTime 1/250 and ExifVersion 0232.
  private static final byte[] EXIF =
      HexFormat.of()
          .parseHex(
              ("4d4d002a00000008"
                      + "0002 010f00020000000461626300 876900040000000100000026 00000000"
                      + "0002 829a00050000000100000044 900000070000000430323332 00000000"
                      + "00000001000000fa")
                  .replace(" ", ""));

  private static Metadata convertThroughImageIo(String readerPackage) throws IOException {
    byte[] tiff =
        Format.TIFF.writePage(
            createNoise(4, 4)
                .withMetadata(Metadata.NONE.withExif(EXIF).withXmp(XMP).withIptc(IPTC)));
    var readers = ImageIO.getImageReadersByFormatName("tiff");
    ImageReader reader = readers.next();
    while (!reader.getClass().getName().startsWith(readerPackage)) {
      reader = readers.next();
    }
    reader.setInput(new MemoryCacheImageInputStream(new ByteArrayInputStream(tiff)));
    TIFFImageReadParam param = new TIFFImageReadParam();
    param.setReadUnknownTags(true);
    IIOImage image = reader.readAll(0, param);
    ImageWriter spdiWriter = ImageIO.getImageWritersByFormatName("spdi").next();
    return readPage(ImageIoBridge.runWriter(spdiWriter, (writer, unused) -> writer.write(image)))
        .metadata();
  }

  @ParameterizedTest
  @ValueSource(strings = {"com.sun", "com.twelvemonkeys"})
  void preservesXmpAndIptc(String readerPackage) throws IOException {
    Metadata actual = convertThroughImageIo(readerPackage);
    assertArrayEquals(XMP, actual.xmp());
    assertArrayEquals(IPTC, actual.iptc());
  }

  @ParameterizedTest
  @ValueSource(strings = {"com.sun", "com.twelvemonkeys"})
  void preservesExifDirectory(String readerPackage) throws IOException {
    byte[] exif = convertThroughImageIo(readerPackage).exif();
    Directory main =
        ((CompoundDirectory)
                new TIFFReader()
                    .read(new MemoryCacheImageInputStream(new ByteArrayInputStream(exif))))
            .getDirectory(0);
    Directory child = (Directory) main.getEntryById(0x8769).getValue();
    assertEquals("abc", main.getEntryById(0x10f).getValue());
    assertEquals("1/250", child.getEntryById(0x829a).getValueAsString());
    assertArrayEquals(toLatin1("0232"), (byte[]) child.getEntryById(0x9000).getValue());
  }
}
