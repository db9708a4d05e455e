package org.spdi.imageio;

import static java.awt.image.BufferedImage.TYPE_3BYTE_BGR;
import static java.awt.image.BufferedImage.TYPE_4BYTE_ABGR;
import static java.awt.image.BufferedImage.TYPE_4BYTE_ABGR_PRE;
import static java.awt.image.BufferedImage.TYPE_BYTE_BINARY;
import static java.awt.image.BufferedImage.TYPE_BYTE_INDEXED;
import static java.awt.image.BufferedImage.TYPE_INT_ARGB;
import static java.awt.image.BufferedImage.TYPE_INT_ARGB_PRE;
import static java.awt.image.BufferedImage.TYPE_INT_RGB;
import static java.awt.image.BufferedImage.TYPE_USHORT_565_RGB;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.spdi.imageio.AwtTestImages.assertRmseAtMost;
import static org.spdi.imageio.AwtTestImages.assertSameSamples;
import static org.spdi.imageio.AwtTestImages.copyImage;
import static org.spdi.imageio.AwtTestImages.createBlankImage;
import static org.spdi.imageio.AwtTestImages.createImage;
import static org.spdi.imageio.AwtTestImages.getArgb;
import static org.spdi.imageio.AwtTestImages.getBand;
import static org.spdi.imageio.AwtTestImages.getGray;
import static org.spdi.imageio.AwtTestImages.getSamples;
import static org.spdi.imageio.AwtTestImages.getSrgb;
import static org.spdi.imageio.AwtTestImages.subsampleRegion;
import static org.spdi.imageio.ImageIoFixture.collectWriteWarnings;
import static org.spdi.imageio.ImageIoFixture.createLosslessParam;
import static org.spdi.imageio.ImageIoFixture.createLossyParam;
import static org.spdi.imageio.ImageIoFixture.createReader;
import static org.spdi.imageio.ImageIoFixture.createWriteParam;
import static org.spdi.imageio.ImageIoFixture.createWriter;
import static org.spdi.imageio.ImageIoFixture.readImage;
import static org.spdi.imageio.ImageIoFixture.roundTrip;
import static org.spdi.imageio.ImageIoFixture.writeImage;

import com.twelvemonkeys.imageio.color.ColorSpaces;
import java.awt.Rectangle;
import java.awt.Transparency;
import java.awt.color.ColorSpace;
import java.awt.image.BandedSampleModel;
import java.awt.image.BufferedImage;
import java.awt.image.ColorModel;
import java.awt.image.ComponentColorModel;
import java.awt.image.DataBuffer;
import java.awt.image.DataBufferByte;
import java.awt.image.IndexColorModel;
import java.awt.image.PixelInterleavedSampleModel;
import java.awt.image.Raster;
import java.awt.image.RenderedImage;
import java.awt.image.SampleModel;
import java.awt.image.WritableRaster;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageReadParam;
import javax.imageio.ImageTypeSpecifier;
import javax.imageio.ImageWriteParam;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Image types, sample models and color models that the writer accepts. */
class SourceImageTypesTest {
  private static BufferedImage createCmykImage() {
    return createImage(30, 20, ColorSpaces.getColorSpace(ColorSpaces.CS_GENERIC_CMYK), 8, false);
  }

  static IntStream listStandardTypes() {
    return IntStream.rangeClosed(TYPE_INT_RGB, TYPE_BYTE_INDEXED);
  }

  @ParameterizedTest
  @MethodSource("listStandardTypes")
  void encodesSubimageLikeItsCopy(int type) throws IOException {
    BufferedImage subimage = createImage(40, 30, type).getSubimage(3, 5, 17, 9);
    for (BufferedImage image : List.of(subimage, subimage.getSubimage(2, 1, 11, 7))) {
      assertArrayEquals(writeImage(copyImage(image), null), writeImage(image, null));
      assertArrayEquals(
          writeImage(copyImage(image), createLosslessParam()),
          writeImage(image, createLosslessParam()));
    }
  }

  @ParameterizedTest
  @MethodSource("listStandardTypes")
  void preservesColorsOfStandardTypes(int type) throws IOException {
    BufferedImage image = createImage(37, 29, type);
    assertRmseAtMost(
        image, roundTrip(image, createLosslessParam()), image.isAlphaPremultiplied() ? 0.5 : 0);
    boolean indexed = image.getColorModel() instanceof IndexColorModel;
    assertRmseAtMost(image, roundTrip(image, null), indexed ? 45 : 8);
  }

  @ParameterizedTest
  @MethodSource("listStandardTypes")
  void restoresSamplesInDestinationOfSourceType(int type) throws IOException {
    BufferedImage image = createImage(37, 29, type);
    ImageReadParam param = new ImageReadParam();
    param.setDestination(new BufferedImage(37, 29, type));
    assertSameSamples(image, createReader(writeImage(image, createLosslessParam())).read(0, param));
  }

  @Test
  void encodesCustomSampleModelsIdentically() throws IOException {
    BufferedImage interleaved = createImage(21, 14, TYPE_3BYTE_BGR);
    for (SampleModel model :
        List.of(
            new BandedSampleModel(DataBuffer.TYPE_BYTE, 21, 14, 3),
            new BandedSampleModel(
                DataBuffer.TYPE_BYTE, 21, 14, 30, new int[] {2, 0, 1}, new int[] {9, 4, 0}),
            new PixelInterleavedSampleModel(
                DataBuffer.TYPE_BYTE, 21, 14, 5, 111, new int[] {3, 1, 2}),
            new PixelInterleavedSampleModel(
                DataBuffer.TYPE_BYTE, 21, 14, 3, 70, new int[] {0, 1, 2}))) {
      DataBuffer data = new DataBufferByte(2000, model instanceof BandedSampleModel ? 3 : 1);
      WritableRaster raster = Raster.createWritableRaster(model, data, null);
      BufferedImage custom = new BufferedImage(interleaved.getColorModel(), raster, false, null);
      ImageReadParam readParam = new ImageReadParam();
      readParam.setDestination(custom);
      assertSameSamples(
          interleaved,
          createReader(writeImage(interleaved, createLosslessParam())).read(0, readParam));
      assertArrayEquals(writeImage(interleaved, null), writeImage(custom, null));
    }
  }

  @Test
  void honorsDataBufferOffset() throws IOException {
    DataBuffer data = new DataBufferByte(new byte[] {9, 9, 1, 2, 3}, 3, 2);
    Raster raster = Raster.createInterleavedRaster(data, 3, 1, 3, 1, new int[] {0}, null);
    IIOImage image = new IIOImage(raster, null, null);
    ImageWriteParam param = createLosslessParam();
    assertArrayEquals(
        new int[] {1, 2, 3}, getSamples(readImage(writeImage(createWriter(), image, param))));
    param.setSourceSubsampling(2, 1, 0, 0);
    assertArrayEquals(
        new int[] {1, 3}, getSamples(readImage(writeImage(createWriter(), image, param))));
  }

  @ParameterizedTest
  @ValueSource(ints = {TYPE_INT_ARGB, TYPE_3BYTE_BGR, TYPE_BYTE_BINARY})
  void encodesTranslatedTiledImageIdentically(int type) throws IOException {
    BufferedImage image = createImage(45, 31, type);
    RenderedImage tiled = new TiledImage(image, -11, 40, 16);
    assertArrayEquals(writeImage(image, null), writeImage(tiled, null));
    ImageWriteParam param = createLosslessParam();
    param.setSourceRegion(new Rectangle(2, 42, 40, 20));
    param.setSourceSubsampling(3, 2, 0, 0);
    assertSameSamples(
        subsampleRegion(image, new Rectangle(13, 2, 32, 20), 3, 2), roundTrip(tiled, param));
  }

  @Test
  void encodesRasterLikeItsImage() throws IOException {
    BufferedImage image = createImage(20, 10, TYPE_4BYTE_ABGR);
    IIOImage raster = new IIOImage(image.getRaster().createTranslatedChild(7, -3), null, null);
    assertArrayEquals(writeImage(image, null), writeImage(createWriter(), raster, null));
  }

  @Test
  void appliesNoGammaToGraySamples() throws IOException {
    for (boolean alpha : List.of(false, true)) {
      BufferedImage image = createImage(16, 16, getGray(), 8, alpha);
      int[] flat = new int[getSamples(image).length];
      Arrays.fill(flat, 128);
      image.getRaster().setPixels(0, 0, 16, 16, flat);
      BufferedImage decoded = roundTrip(image, null);
      assertEquals(image.getColorModel(), decoded.getColorModel());
      assertTrue(
          Arrays.stream(getSamples(decoded)).allMatch(sample -> Math.abs(sample - 128) <= 1));
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {TYPE_INT_ARGB_PRE, TYPE_4BYTE_ABGR_PRE})
  void unpremultipliesColorsWithoutModifyingSource(int type) throws IOException {
    BufferedImage image = new BufferedImage(2, 1, type);
    image.setRGB(0, 0, 0x80ff0000);
    int[] originalSamples = getSamples(image);
    assertArrayEquals(new int[] {0x80ff0000, 0}, getArgb(roundTrip(image, createLosslessParam())));
    assertArrayEquals(originalSamples, getSamples(image));
  }

  @Test
  void transparentPixelsDoNotBleedAndAlphaIsLossless() throws IOException {
    BufferedImage icon = new BufferedImage(48, 48, TYPE_INT_ARGB);
    Random random = new Random(2);
    for (int i = 0; i < 48 * 48; i++) {
      boolean inside = Math.hypot(i % 48 - 24, Math.floorDiv(i, 48) - 24) < 17;
      icon.setRGB(i % 48, i / 48, inside ? 0xff2060c0 : random.nextInt(1 << 24));
    }
    for (ImageWriteParam param : Arrays.asList(null, createLossyParam(0.75f))) {
      BufferedImage decoded = roundTrip(icon, param);
      assertArrayEquals(getBand(icon, 3), getBand(decoded, 3));
      int[] alpha = getBand(icon, 3);
      for (int b = 0; b < 3; b++) {
        int[] expected = getBand(icon, b);
        int[] actual = getBand(decoded, b);
        for (int i = 0; i < alpha.length; i++) {
          assertTrue(alpha[i] == 0 || Math.abs(expected[i] - actual[i]) <= 6);
        }
      }
    }
    assertSameSamples(icon, roundTrip(icon, createLosslessParam()));
  }

  @Test
  void addsNoSizeForOpaqueAlpha() throws IOException {
    BufferedImage rgb = createImage(50, 40, TYPE_INT_RGB);
    BufferedImage argb = new BufferedImage(50, 40, TYPE_INT_ARGB);
    argb.setRGB(0, 0, 50, 40, getArgb(rgb), 0, 50);
    assertArrayEquals(
        writeImage(rgb, createLossyParam(0.75f)), writeImage(argb, createLossyParam(0.75f)));
    assertTrue(
        writeImage(argb, createLosslessParam()).length
            <= writeImage(rgb, createLosslessParam()).length + 8);
    assertSameSamples(argb, roundTrip(argb, createLosslessParam()));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 4, 8})
  void preservesPaletteWhenLosslessAndExpandsItWhenLossy(int bits) throws IOException {
    List<Integer> order = new ArrayList<>(IntStream.range(0, 1 << bits).boxed().toList());
    Collections.shuffle(order, new Random(3));
    int max = order.size() - 1;
    int[] grays =
        order.stream().mapToInt(level -> 0xff000000 | 0x10101 * (level * 255 / max)).toArray();
    grays[order.indexOf(0)] = 0;
    BufferedImage image =
        createBlankImage(
            new IndexColorModel(bits, max + 1, grays, 0, true, -1, DataBuffer.TYPE_BYTE), 43, 30);
    int[] levels = getSamples(createImage(43, 30, getGray(), bits, false));
    image.getRaster().setPixels(0, 0, 43, 30, Arrays.stream(levels).map(order::indexOf).toArray());

    BufferedImage lossless = roundTrip(image, createLosslessParam());
    assertEquals(image.getColorModel(), lossless.getColorModel());
    assertSameSamples(image, lossless);
    BufferedImage lossy = roundTrip(image, createLossyParam(0.95f));
    int[] expected = getArgb(image);
    int[] actual = getArgb(lossy);
    for (int i = 0; i < expected.length; i++) {
      assertEquals(expected[i] >>> 24, actual[i] >>> 24);
      assertTrue(expected[i] == 0 || Math.abs((expected[i] & 0xff) - (actual[i] & 0xff)) < 40);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 3, 7, 10, 12, 16})
  void preservesEveryBitDepth(int depth) throws IOException {
    for (ColorSpace space : List.of(getGray(), getSrgb())) {
      for (boolean alpha : List.of(false, true)) {
        BufferedImage image = createImage(19, 12, space, depth, alpha);
        assertSameSamples(image, roundTrip(image, createLosslessParam()));
        BufferedImage lossy = roundTrip(image, createLossyParam(0.9f));
        assertEquals(Math.max(depth, 8), lossy.getColorModel().getComponentSize(0));
        if (depth > 8) {
          assertRmseAtMost(image, lossy, 6);
        }
      }
    }
  }

  @Test
  void scalesOtherSampleTypesWithWarning() throws IOException {
    ColorModel model =
        new ComponentColorModel(
            getGray(), false, false, Transparency.OPAQUE, DataBuffer.TYPE_FLOAT);
    BufferedImage floats = createBlankImage(model, 3, 1);
    floats.getRaster().setPixels(0, 0, 3, 1, new float[] {0, 0.25f, 1});
    assertArrayEquals(
        new int[] {0, 16384, 65535}, getSamples(roundTrip(floats, createLosslessParam())));
    for (BufferedImage image : List.of(floats, createImage(4, 4, TYPE_USHORT_565_RGB))) {
      assertTrue(
          collectWriteWarnings(new IIOImage(image, null, null), createLosslessParam())
              .get(0)
              .contains("scaled"));
    }
  }

  @Test
  void preservesCmykWhenLossless() throws IOException {
    BufferedImage image = createCmykImage();
    BufferedImage lossless = roundTrip(image, createLosslessParam());
    assertEquals(ColorSpace.TYPE_CMYK, lossless.getColorModel().getColorSpace().getType());
    assertSameSamples(image, lossless);
    assertRmseAtMost(image, lossless, 1);
  }

  @Test
  void convertsCmykToSrgbWhenLossy() throws IOException {
    BufferedImage image = createCmykImage();
    BufferedImage lossy = roundTrip(image, null);
    assertEquals(TYPE_3BYTE_BGR, lossy.getType());
    assertRmseAtMost(image, lossy, 8);
  }

  @Test
  void convertsStoredCmykForRgbDestination() throws IOException {
    BufferedImage image = createCmykImage();
    ImageReadParam rgb = new ImageReadParam();
    rgb.setDestinationType(ImageTypeSpecifier.createFromBufferedImageType(TYPE_INT_RGB));
    assertRmseAtMost(image, createReader(writeImage(image, createLosslessParam())).read(0, rgb), 2);
  }

  @Test
  void preservesLinearCmykOfJdkReaders() throws IOException {
    ByteArrayOutputStream tiff = new ByteArrayOutputStream();
    ImageIO.write(createCmykImage(), "tiff", tiff);
    BufferedImage image = readImage(tiff.toByteArray());
    byte[] file = writeImage(image, createLosslessParam());
    assertSameSamples(image, readImage(file));
    assertRmseAtMost(image, readImage(file), 1);
    assertRmseAtMost(
        image,
        readImage(
            writeImage(
                createWriter(), createReader(file).readAll(0, null), createLossyParam(0.95f))),
        4);
  }

  @Test
  void convertsUnsupportedColorSpaceToSrgb() throws IOException {
    BufferedImage photo = createImage(9, 9, TYPE_INT_RGB);
    BufferedImage xyz = createImage(9, 9, ColorSpace.getInstance(ColorSpace.CS_CIEXYZ), 16, false);
    xyz.setRGB(0, 0, 9, 9, getArgb(photo), 0, 9);
    assertRmseAtMost(photo, roundTrip(xyz, createLosslessParam()), 2);
  }

  @ParameterizedTest
  @CsvSource({"1,1", "1,70", "70,1", "7,9", "15,17", "31,33", "63,65"})
  void roundTripsOddDimensions(int width, int height) throws IOException {
    BufferedImage image = createImage(width, height, TYPE_INT_RGB);
    assertSameSamples(image, roundTrip(image, createLosslessParam()));
    assertRmseAtMost(image, roundTrip(image, createLossyParam(0.9f)), 8);
    assertRmseAtMost(image, roundTrip(image, createWriteParam("Atoms")), 60);
  }
}
