package org.spdi.imageio;

import static java.awt.image.BufferedImage.TYPE_3BYTE_BGR;
import static java.awt.image.BufferedImage.TYPE_BYTE_GRAY;
import static java.awt.image.BufferedImage.TYPE_BYTE_INDEXED;
import static java.awt.image.BufferedImage.TYPE_INT_RGB;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.spdi.imageio.AwtTestImages.assertRmseAtMost;
import static org.spdi.imageio.AwtTestImages.assertSameSamples;
import static org.spdi.imageio.AwtTestImages.computeRmse;
import static org.spdi.imageio.AwtTestImages.copyImage;
import static org.spdi.imageio.AwtTestImages.createImage;
import static org.spdi.imageio.AwtTestImages.getAdobeRgb;
import static org.spdi.imageio.AwtTestImages.getArgb;
import static org.spdi.imageio.AwtTestImages.getSamples;
import static org.spdi.imageio.ImageIoFixture.collectReadWarnings;
import static org.spdi.imageio.ImageIoFixture.collectWriteWarnings;
import static org.spdi.imageio.ImageIoFixture.createInputStream;
import static org.spdi.imageio.ImageIoFixture.createLosslessParam;
import static org.spdi.imageio.ImageIoFixture.createLossyParam;
import static org.spdi.imageio.ImageIoFixture.createReader;
import static org.spdi.imageio.ImageIoFixture.createWriter;
import static org.spdi.imageio.ImageIoFixture.readContents;
import static org.spdi.imageio.ImageIoFixture.readImage;
import static org.spdi.imageio.ImageIoFixture.roundTrip;
import static org.spdi.imageio.ImageIoFixture.writeImage;

import java.awt.color.ColorSpace;
import java.awt.color.ICC_Profile;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.zip.DeflaterOutputStream;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageReadParam;
import javax.imageio.ImageReader;
import javax.imageio.ImageTypeSpecifier;
import javax.imageio.ImageWriter;
import javax.imageio.metadata.IIOMetadata;
import javax.imageio.metadata.IIOMetadataNode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.spdi.codec.EncodeOptions;
import org.spdi.codec.Metadata;
import org.spdi.codec.SpdiEncoder;
import org.spdi.imageio.raster.ImageSource;

/** Color spaces are preserved, and the stored profile always matches the samples. */
class ColorSpaceTest {
  private final byte[] profile = getAdobeRgb().getProfile().getData();
  private final BufferedImage wideGamut = createImage(30, 20, getAdobeRgb(), 8, false);
  private final BufferedImage sameSamples = createImage(30, 20, TYPE_3BYTE_BGR);

  @Test
  void preservesColorModelProfile() throws IOException {
    assertTrue(computeRmse(wideGamut, sameSamples) > 4);
    byte[] file = writeImage(wideGamut, createLosslessParam());
    assertArrayEquals(profile, readContents(file).icc());
    assertSameSamples(wideGamut, readImage(file));
    assertRmseAtMost(wideGamut, readImage(file), 0);
    assertRmseAtMost(wideGamut, roundTrip(wideGamut, createLossyParam(0.97f)), 4);
    assertRmseAtMost(wideGamut, createReader(file).read(0, createSrgbReadParam()), 1);
  }

  @Test
  void preservesLinearRgbColorModel() throws IOException {
    BufferedImage linear =
        createImage(9, 9, ColorSpace.getInstance(ColorSpace.CS_LINEAR_RGB), 16, true);
    assertEquals(linear.getColorModel(), roundTrip(linear, createLosslessParam()).getColorModel());
  }

  @Test
  void assignsMetadataProfileToUntaggedSamples() throws IOException {
    byte[] file =
        writeImage(sameSamples, createMetadataWithProfile(profile), createLosslessParam());
    assertRmseAtMost(wideGamut, readImage(file), 0);
    assertArrayEquals(file, writeImage(createWriter(), createReader(file).readAll(0, null), null));
  }

  @Test
  void omitsProfileAfterConversionToSrgb() throws IOException {
    IIOImage converted =
        createReader(writeImage(wideGamut, createLosslessParam()))
            .readAll(0, createSrgbReadParam());
    byte[] file = writeImage(createWriter(), converted, null);
    assertNull(readContents(file).icc());
    assertRmseAtMost(wideGamut, readImage(file), 1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"jpeg", "png"})
  void preservesWideGamutOfOtherFormats(String format) throws IOException {
    ImageWriter foreignWriter = ImageIO.getImageWritersByFormatName(format).next();
    IIOImage source = new IIOImage(wideGamut, null, null);
    if (format.equals("png")) {
      source = new IIOImage(sameSamples, null, createPngMetadataWithProfile(foreignWriter));
    }
    ImageReader reader = ImageIO.getImageReader(foreignWriter);
    reader.setInput(createInputStream(writeImage(foreignWriter, source, null)));
    IIOImage imageWithMetadata = reader.readAll(0, null);
    BufferedImage expected =
        format.equals("png") ? wideGamut : (BufferedImage) imageWithMetadata.getRenderedImage();
    assertRmseAtMost(
        expected,
        readImage(writeImage(createWriter(), imageWithMetadata, createLosslessParam())),
        0);
  }

  @Test
  void returnsStandardTypeForSrgbProfile() throws IOException {
    byte[] srgb = ICC_Profile.getInstance(ColorSpace.CS_sRGB).getData();
    byte[] file = writeImage(sameSamples, createMetadataWithProfile(srgb), createLosslessParam());
    assertEquals(TYPE_3BYTE_BGR, readImage(file).getType());
    assertArrayEquals(file, writeImage(createWriter(), createReader(file).readAll(0, null), null));
  }

  @Test
  void preservesGrayProfile() throws IOException {
    BufferedImage gray = createImage(9, 9, TYPE_BYTE_GRAY);
    byte[] linear = ICC_Profile.getInstance(ColorSpace.CS_GRAY).getData();
    BufferedImage decoded =
        readImage(writeImage(gray, createMetadataWithProfile(linear), createLosslessParam()));
    assertEquals(1, decoded.getColorModel().getColorSpace().getNumComponents());
    assertSameSamples(gray, decoded);
    assertRmseAtMost(gray, decoded, 1);
  }

  @Test
  void appliesGrayProfileForStandardGrayDestination() throws IOException {
    BufferedImage pixel = new BufferedImage(1, 1, TYPE_BYTE_GRAY);
    pixel.getRaster().setSample(0, 0, 0, 128);
    byte[] linear = ICC_Profile.getInstance(ColorSpace.CS_GRAY).getData();
    ImageReadParam param = new ImageReadParam();
    param.setDestinationType(ImageTypeSpecifier.createFromBufferedImageType(TYPE_BYTE_GRAY));
    IIOImage converted =
        createReader(writeImage(pixel, createMetadataWithProfile(linear), createLosslessParam()))
            .readAll(0, param);
    byte[] file = writeImage(createWriter(), converted, null);
    assertNull(readContents(file).icc());
    assertEquals(188, getSamples(readImage(file))[0], 1);
  }

  @Test
  void convertsProfiledPaletteToSrgbExceptInRawType() throws IOException {
    BufferedImage indexed = createImage(30, 20, TYPE_BYTE_INDEXED);
    byte[] file = writeImage(indexed, createMetadataWithProfile(profile), createLosslessParam());
    BufferedImage expected = copyImage(wideGamut);
    sameSamples.setRGB(0, 0, 30, 20, getArgb(indexed), 0, 30);
    expected.getRaster().setPixels(0, 0, 30, 20, getSamples(sameSamples));
    assertSameSamples(indexed, readImage(file));
    assertRmseAtMost(expected, readImage(file), 1);
    assertRmseAtMost(
        expected,
        readImage(writeImage(createWriter(), createReader(file).readAll(0, null), null)),
        1);
    assertEquals(indexed.getColorModel(), createReader(file).getRawImageType(0).getColorModel());
  }

  @Test
  void ignoresIncompatibleProfileWithWarning() throws IOException {
    BufferedImage gray = createImage(9, 9, TYPE_BYTE_GRAY);
    for (byte[] incompatible : List.of(profile, Arrays.copyOf(profile, 140), new byte[3])) {
      IIOImage image = new IIOImage(gray, null, createMetadataWithProfile(incompatible));
      assertEquals(1, collectWriteWarnings(image, createLosslessParam()).size());
      assertNull(readContents(writeImage(createWriter(), image, createLosslessParam())).icc());

      Metadata metadata = Metadata.NONE.withIcc(incompatible);
      EncodeOptions options = new EncodeOptions().quality(1);
      ImageReader reader =
          createReader(
              SpdiEncoder.encode(ImageSource.of(gray), null, metadata, options).toByteArray());
      List<String> warnings = collectReadWarnings(reader);
      assertSameSamples(gray, reader.read(0));
      assertTrue(warnings.get(0).contains("ICC profile"));
    }
  }

  @ParameterizedTest
  @CsvSource({"1, 13, c86432", "12, 13, d75d1f", "1, 8, e5a87a", "9, 16, c86432"})
  void appliesCicpCodePoints(int primaries, int transfer, String expected) throws IOException {
    BufferedImage pixel = new BufferedImage(1, 1, TYPE_INT_RGB);
    pixel.setRGB(0, 0, 0xc86432);
    Metadata metadata = Metadata.NONE.withCicp(new Metadata.Cicp(primaries, transfer));
    ImageReader reader =
        createReader(writeImage(pixel, new SpdiImageMetadata(metadata), createLosslessParam()));
    List<String> warnings = collectReadWarnings(reader);
    pixel.setRGB(0, 0, Integer.parseInt(expected, 16));
    assertRmseAtMost(pixel, reader.read(0), 1);
    assertEquals(transfer == 16 ? 1 : 0, warnings.size());
  }

  private IIOMetadata createPngMetadataWithProfile(ImageWriter png) throws IOException {
    ByteArrayOutputStream deflated = new ByteArrayOutputStream();
    try (OutputStream out = new DeflaterOutputStream(deflated)) {
      out.write(profile);
    }
    IIOMetadata metadata = png.getDefaultImageMetadata(new ImageTypeSpecifier(sameSamples), null);
    IIOMetadataNode chunk = new IIOMetadataNode("iCCP");
    chunk.setAttribute("profileName", "wide");
    chunk.setAttribute("compressionMethod", "deflate");
    chunk.setUserObject(deflated.toByteArray());
    IIOMetadataNode root = new IIOMetadataNode(metadata.getNativeMetadataFormatName());
    root.appendChild(chunk);
    metadata.mergeTree(root.getNodeName(), root);
    return metadata;
  }

  private static IIOMetadata createMetadataWithProfile(byte[] profile) {
    return new SpdiImageMetadata(Metadata.NONE.withIcc(profile));
  }

  private static ImageReadParam createSrgbReadParam() {
    ImageReadParam param = new ImageReadParam();
    param.setDestinationType(ImageTypeSpecifier.createFromBufferedImageType(TYPE_INT_RGB));
    return param;
  }
}
