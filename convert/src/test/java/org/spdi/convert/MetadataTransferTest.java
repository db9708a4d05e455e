package org.spdi.convert;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.spdi.convert.ConversionFixture.convertTo;
import static org.spdi.convert.ConversionFixture.createPng;
import static org.spdi.convert.ConversionFixture.readArgb;
import static org.spdi.convert.ConversionFixture.readPage;
import static org.spdi.convert.ConversionFixture.readSamples;
import static org.spdi.convert.ConversionFixture.toLatin1;
import static org.spdi.convert.ConvertOptions.DEFAULT;

import java.awt.color.ColorSpace;
import java.awt.color.ICC_Profile;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.spdi.codec.EncodeOptions;
import org.spdi.codec.Metadata;
import org.spdi.codec.SpdiEncoder;
import org.spdi.codec.picture.Picture;
import org.spdi.codec.picture.SampleLayout;
import org.spdi.convert.internal.format.PngBuilder;

/** Color spaces and metadata between formats, and the reports of what is lost. */
class MetadataTransferTest {
  private static final String MID_GRAY = "P3 8 8 255" + " 128".repeat(192);
  private static final Metadata LINEAR =
      Metadata.NONE
          .withIcc(ICC_Profile.getInstance(ColorSpace.CS_LINEAR_RGB).getData())
          .withXmp("<x>é</x>".getBytes(UTF_8))
          .withDensity(new Metadata.Density(300, 300, true));

  private static PngBuilder startPng() {
    return new PngBuilder(1, 8, PngBuilder.RGB);
  }

  private static void assertLoss(String expected, ConversionResult result) {
    assertTrue(result.getLosses().toString().contains(expected), result.getLosses().toString());
  }

  @ParameterizedTest
  @EnumSource(names = {"PNG", "JPEG", "TIFF"})
  void preservesProfileXmpAndDensity(OutputFormat format) throws IOException {
    byte[] intermediate = convertTo(format, createPng(MID_GRAY, LINEAR)).toByteArray();
    byte[] spdi = convertTo(OutputFormat.SPDI, intermediate).toByteArray();
    Metadata actual = ImageConverter.read(spdi, DEFAULT).metadata();
    assertArrayEquals(LINEAR.icc(), actual.icc());
    assertArrayEquals(LINEAR.xmp(), actual.xmp());
    assertEquals(300, actual.density().horizontal(), 0.1);
    assertEquals(128, readSamples(spdi)[0], 1);
  }

  @Test
  void stripRemovesMetadataAndConvertsToSrgb() throws IOException {
    ConvertOptions options = DEFAULT.withFormat(OutputFormat.PNG).withStrip(true);
    byte[] png = ImageConverter.convert(createPng(MID_GRAY, LINEAR), options).toByteArray();
    assertTrue(readPage(png).metadata().fields().isEmpty());
    assertEquals(188, readSamples(png)[0], 1);
  }

  @Test
  void convertsToSrgbForFormatWithoutProfile() throws IOException {
    ConversionResult bmp = convertTo(OutputFormat.BMP, createPng(MID_GRAY, LINEAR));
    assertLoss("XMP", bmp);
    assertEquals(188, readSamples(bmp.toByteArray())[0], 1);
  }

  @Test
  void readConvertsPaletteToSrgbAndRemovesItsColorSpace() throws IOException {
    byte[] png =
        new PngBuilder(1, 8, PngBuilder.INDEXED)
            .addGamma(100_000)
            .addChunk("PLTE", PngBuilder.toBytes(128, 128, 0))
            .addRow(0)
            .buildFile();
    LoadedImage loaded = ImageConverter.read(png, DEFAULT);
    assertEquals(0xffbcbc00, loaded.image().getRGB(0, 0));
    assertNull(loaded.metadata().gamma());
  }

  @Test
  void representsGammaAsProfileInTiff() throws IOException {
    byte[] png = startPng().addGamma(100_000).addRow(128, 128, 128).buildFile();
    byte[] tiff = convertTo(OutputFormat.TIFF, png).toByteArray();
    assertEquals(
        0xffbcbcbc, ImageConverter.read(tiff, DEFAULT.withStrip(true)).image().getRGB(0, 0));
  }

  @Test
  void reportsChunkThatFormatLacks() throws IOException {
    byte[] png =
        startPng()
            .addChunk("tIME", PngBuilder.toBytes(7, 228, 1, 2, 3, 4, 5))
            .addRow(1, 2, 3)
            .buildFile();
    assertLoss("to JPEG: tIME chunk", convertTo(OutputFormat.JPEG, png));
  }

  @Test
  void reportsChunkThatColorConversionInvalidates() throws IOException {
    byte[] png =
        new PngBuilder(1, 8, PngBuilder.RGBA)
            .addGamma(100_000)
            .addChunk("bKGD", new byte[6])
            .addRow(1, 2, 3, 4)
            .buildFile();
    assertLoss(
        "to sRGB: bKGD chunk",
        ImageConverter.convert(png, DEFAULT.withFormat(OutputFormat.PNG).withBackground(0xff0000)));
  }

  @Test
  void reportsAndOmitsCorruptChunk() throws IOException {
    byte[] png =
        startPng().addChunk("zTXt", toLatin1("Title\0\0not deflated")).addRow(1, 2, 3).buildFile();
    ConversionResult bmp = convertTo(OutputFormat.BMP, png);
    assertLoss("damaged zTXt chunk", bmp);
    assertArrayEquals(new int[] {0xff010203}, readArgb(bmp.toByteArray()));
  }

  // The ImageIO writer tags CMYK from the JDK's readers with these code points.
  @Test
  void convertsLinearCmykAsThePluginDoes() throws IOException {
    Picture cmyk = new Picture(new SampleLayout(1, 1, SampleLayout.Colours.CMYK, 8, false));
    cmyk.set(3, 0, 0, 128);
    Metadata linear = Metadata.NONE.withCicp(new Metadata.Cicp(1, 8));
    byte[] spdi =
        SpdiEncoder.encode(cmyk, null, linear, new EncodeOptions().quality(1)).toByteArray();
    assertArrayEquals(
        new int[] {0xffbbbbbb}, readArgb(convertTo(OutputFormat.PNG, spdi).toByteArray()));
  }
}
