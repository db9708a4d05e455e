package org.spdi.imageio;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.spdi.imageio.ImageIoFixture.collectWriteWarnings;
import static org.spdi.imageio.ImageIoFixture.createLosslessParam;
import static org.spdi.imageio.ImageIoFixture.readContents;
import static org.spdi.imageio.ImageIoFixture.readImage;
import static org.spdi.imageio.ImageIoFixture.writeImage;

import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.List;
import java.util.zip.CRC32;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.spdi.codec.Metadata;
import org.spdi.codec.Metadata.AncillaryChunk;

/** The metadata that the JDK's PNG reader returns from readAll, and the native tree. */
class PngMetadataTest {
  private static final int IHDR_END = 33;

  private static IIOImage readPngWithChunk(int rgb, String type, String hex) throws IOException {
    BufferedImage image = new BufferedImage(1, 1, BufferedImage.TYPE_INT_RGB);
    image.setRGB(0, 0, rgb);
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ImageIO.write(image, "png", out);
    byte[] data = HexFormat.of().parseHex(hex);
    CRC32 crc = new CRC32();
    crc.update(type.getBytes(US_ASCII));
    crc.update(data);
    ByteBuffer png = ByteBuffer.allocate(out.size() + 12 + data.length);
    png.put(out.toByteArray(), 0, IHDR_END).putInt(data.length).put(type.getBytes(US_ASCII));
    png.put(data).putInt((int) crc.getValue()).put(out.toByteArray(), IHDR_END, png.remaining());
    ImageReader reader = ImageIO.getImageReadersByFormatName("png").next();
    reader.setInput(ImageIoFixture.createInputStream(png.array()));
    return reader.readAll(0, null);
  }

  private static byte[] convertPng(int rgb, String type, String hex) throws IOException {
    return writeImage(
        ImageIoFixture.createWriter(), readPngWithChunk(rgb, type, hex), createLosslessParam());
  }

  @Test
  void keepsGamma() throws IOException {
    assertEquals(0xffbcbcbc, readImage(convertPng(0x808080, "gAMA", "000186a0")).getRGB(0, 0));
  }

  @Test
  void keepsCicp() throws IOException {
    assertEquals(0xffd75d1f, readImage(convertPng(0xc86432, "cICP", "0c0d0001")).getRGB(0, 0));
  }

  @Test
  void keepsAspectRatio() throws IOException {
    assertEquals(
        new Metadata.Density(2, 1, false),
        readContents(convertPng(0, "pHYs", "000000020000000100")).density());
  }

  @ParameterizedTest
  @CsvSource({
    "tIME, 07e40102030405, 07e40102030405",
    "sRGB, 03, 03",
    "cLLI, 00989680003d0900, 00989680003d0900",
    "sBIT, 040506, 04050608",
    "bKGD, 00ff00800000, ffff80800000"
  })
  void keepsAncillaryChunk(String type, String hex, String expectedHex) throws IOException {
    assertEquals(
        List.of(new AncillaryChunk(type, HexFormat.of().parseHex(expectedHex), false)),
        readContents(convertPng(0, type, hex)).pngChunks());
  }

  @Test
  void warnsOfChunkThatIsUnsafeToCopy() throws IOException {
    assertEquals(
        List.of("metadata not carried over: caBX chunk"),
        collectWriteWarnings(readPngWithChunk(0, "caBX", "01"), createLosslessParam()));
  }

  @Test
  void roundTripsEveryFieldThroughNativeTree() throws IOException {
    Metadata expected =
        Metadata.NONE
            .withCicp(new Metadata.Cicp(1, 13, false))
            .withGamma(new Metadata.Gamma(55556, Metadata.Gamma.SRGB_CHROMATICITIES))
            .withIptc(new byte[] {1})
            .withExtendedXmp(new byte[] {2})
            .withPngChunks(List.of(new AncillaryChunk("prVt", new byte[] {3}, true)));
    SpdiImageMetadata copy = new SpdiImageMetadata(Metadata.NONE);
    String format = SpdiImageMetadata.NATIVE_FORMAT;
    copy.setFromTree(format, new SpdiImageMetadata(expected).getAsTree(format));
    Metadata actual = copy.getContents();
    assertEquals(
        List.of(expected.cicp(), expected.gamma(), expected.pngChunks(), (byte) 1, (byte) 2),
        List.of(
            actual.cicp(),
            actual.gamma(),
            actual.pngChunks(),
            actual.iptc()[0],
            actual.extendedXmp()[0]));
  }
}
