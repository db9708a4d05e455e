package org.spdi.imageio;

import static java.awt.image.BufferedImage.TYPE_4BYTE_ABGR;
import static java.awt.image.BufferedImage.TYPE_4BYTE_ABGR_PRE;
import static java.awt.image.BufferedImage.TYPE_BYTE_BINARY;
import static java.awt.image.BufferedImage.TYPE_BYTE_GRAY;
import static java.awt.image.BufferedImage.TYPE_BYTE_INDEXED;
import static java.awt.image.BufferedImage.TYPE_INT_ARGB;
import static java.awt.image.BufferedImage.TYPE_INT_ARGB_PRE;
import static java.awt.image.BufferedImage.TYPE_INT_BGR;
import static java.awt.image.BufferedImage.TYPE_INT_RGB;
import static java.awt.image.BufferedImage.TYPE_USHORT_GRAY;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.spdi.imageio.AwtTestImages.assertRmseAtMost;
import static org.spdi.imageio.AwtTestImages.assertSameSamples;
import static org.spdi.imageio.AwtTestImages.copyImage;
import static org.spdi.imageio.AwtTestImages.createImage;
import static org.spdi.imageio.AwtTestImages.getArgb;
import static org.spdi.imageio.AwtTestImages.getBand;
import static org.spdi.imageio.AwtTestImages.getSamples;
import static org.spdi.imageio.AwtTestImages.subsampleRegion;
import static org.spdi.imageio.ImageIoFixture.assertMessageContains;
import static org.spdi.imageio.ImageIoFixture.createInputStream;
import static org.spdi.imageio.ImageIoFixture.createLosslessParam;
import static org.spdi.imageio.ImageIoFixture.createLossyParam;
import static org.spdi.imageio.ImageIoFixture.createReader;
import static org.spdi.imageio.ImageIoFixture.createWriteParam;
import static org.spdi.imageio.ImageIoFixture.roundTrip;
import static org.spdi.imageio.ImageIoFixture.writeImage;

import java.awt.Point;
import java.awt.Rectangle;
import java.awt.image.BufferedImage;
import java.awt.image.Raster;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.Iterator;
import java.util.Random;
import javax.imageio.IIOException;
import javax.imageio.ImageIO;
import javax.imageio.ImageReadParam;
import javax.imageio.ImageReader;
import javax.imageio.ImageTypeSpecifier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The effects of read parameters. */
class ReadParamTest {
  private final BufferedImage image = createImage(61, 47, TYPE_4BYTE_ABGR);

  @ParameterizedTest
  @ValueSource(ints = {TYPE_INT_RGB, TYPE_INT_ARGB, TYPE_BYTE_GRAY, TYPE_BYTE_INDEXED})
  void returnsTypesThatJdkWritersAccept(int type) throws IOException {
    BufferedImage decoded = roundTrip(createImage(30, 20, type), null);
    assertNotEquals(BufferedImage.TYPE_CUSTOM, decoded.getType());
    assertTrue(ImageIO.write(decoded, "png", new ByteArrayOutputStream()));
    assertTrue(
        type == TYPE_INT_ARGB || ImageIO.write(decoded, "jpeg", new ByteArrayOutputStream()));
  }

  @ParameterizedTest
  @ValueSource(strings = {"Transform", "Atoms", "Lossless"})
  void subsampledRegionMatchesFullDecode(String type) throws IOException {
    ImageReader reader = createReader(writeImage(image, createWriteParam(type)));
    BufferedImage fullImage = reader.read(0);
    Random random = new Random(5);
    for (int trial = 0; trial < 30; trial++) {
      Rectangle region =
          new Rectangle(
              random.nextInt(40),
              random.nextInt(30),
              12 + random.nextInt(40),
              12 + random.nextInt(40));
      int stepX = 1 + random.nextInt(4);
      int stepY = 1 + random.nextInt(4);
      Point gridOffset = new Point(random.nextInt(stepX), random.nextInt(stepY));
      Point destinationOffset = new Point(random.nextInt(5) - 1, random.nextInt(5) - 1);
      ImageReadParam param = reader.getDefaultReadParam();
      param.setSourceRegion(region);
      param.setSourceSubsampling(stepX, stepY, gridOffset.x, gridOffset.y);
      param.setDestinationOffset(destinationOffset);
      BufferedImage regionImage = reader.read(0, param);

      Rectangle area = region.intersection(fullImage.getRaster().getBounds());
      area.setBounds(
          area.x + gridOffset.x,
          area.y + gridOffset.y,
          area.width - gridOffset.x,
          area.height - gridOffset.y);
      BufferedImage selected = subsampleRegion(fullImage, area, stepX, stepY);
      assertSameSamples(
          copyAtOffset(
              selected,
              destinationOffset,
              destinationOffset.x + selected.getWidth(),
              destinationOffset.y + selected.getHeight()),
          regionImage);
    }
  }

  @Test
  void decodesIntoEveryListedType() throws IOException {
    for (int type : new int[] {TYPE_INT_RGB, TYPE_INT_ARGB, TYPE_BYTE_INDEXED, TYPE_BYTE_BINARY}) {
      BufferedImage original = createImage(23, 11, type);
      ImageReader reader = createReader(writeImage(original, createLosslessParam()));
      for (Iterator<ImageTypeSpecifier> types = reader.getImageTypes(0); types.hasNext(); ) {
        ImageReadParam param = reader.getDefaultReadParam();
        param.setDestinationType(types.next());
        BufferedImage filled = reader.read(0, param);
        assertEquals(param.getDestinationType().getColorModel(), filled.getColorModel());
        boolean quantized =
            filled.isAlphaPremultiplied() || filled.getColorModel().getComponentSize(0) < 8;
        assertRmseAtMost(original, filled, quantized ? 3 : 0);
      }
    }
  }

  @Test
  void replicatesGrayIntoRgbDestination() throws IOException {
    BufferedImage gray = createImage(9, 9, TYPE_USHORT_GRAY);
    ImageReadParam param = new ImageReadParam();
    param.setDestination(new BufferedImage(9, 9, TYPE_INT_BGR));
    BufferedImage rgb = createReader(writeImage(gray, createLosslessParam())).read(0, param);
    int[] rounded = Arrays.stream(getSamples(gray)).map(sample -> (sample + 128) / 257).toArray();
    for (int b = 0; b < 3; b++) {
      assertArrayEquals(rounded, getBand(rgb, b));
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {TYPE_INT_ARGB, TYPE_INT_ARGB_PRE, TYPE_4BYTE_ABGR, TYPE_4BYTE_ABGR_PRE})
  void preservesPixelsOutsideDestinationRegion(int type) throws IOException {
    BufferedImage destination = createImage(90, 40, type);
    BufferedImage expected = copyImage(destination);
    expected.setRGB(14, 8, 61, 25, getArgb(image), 0, 61);
    ImageReadParam param = new ImageReadParam();
    param.setDestination(destination.getSubimage(4, 3, 80, 30));
    param.setDestinationOffset(new Point(10, 5));
    assertSame(
        param.getDestination(),
        createReader(writeImage(image, createLosslessParam())).read(0, param));
    assertRmseAtMost(expected, destination, 0.1);
  }

  @ParameterizedTest
  @ValueSource(ints = {TYPE_INT_RGB, TYPE_BYTE_GRAY, TYPE_BYTE_INDEXED})
  void rejectsDestinationWithTooFewPlanes(int type) throws IOException {
    ImageReadParam param = new ImageReadParam();
    param.setDestination(new BufferedImage(61, 47, type));
    ImageReader reader = createReader(writeImage(image, createLosslessParam()));
    assertMessageContains(
        assertThrows(IIOException.class, () -> reader.read(0, param)), "destination");
  }

  @Test
  void mapsSourceBandsToDestinationBands() throws IOException {
    ImageReader reader = createReader(writeImage(image, createLosslessParam()));
    BufferedImage destination = createImage(61, 47, TYPE_INT_RGB);
    int[] green = getBand(destination, 1);
    ImageReadParam param = new ImageReadParam();
    param.setDestination(destination);
    param.setSourceBands(new int[] {3, 0});
    assertThrows(IllegalArgumentException.class, () -> reader.read(0, param));
    param.setDestinationBands(new int[] {0, 2});
    reader.read(0, param);
    assertArrayEquals(getBand(image, 3), getBand(destination, 0));
    assertArrayEquals(green, getBand(destination, 1));
    assertArrayEquals(getBand(image, 0), getBand(destination, 2));
    param.setSourceBands(new int[] {4, 0});
    assertThrows(IllegalArgumentException.class, () -> reader.read(0, param));
  }

  @Test
  void readRasterAppliesBandsAndOffset() throws IOException {
    ImageReadParam param = new ImageReadParam();
    param.setSourceBands(new int[] {3});
    param.setDestinationOffset(new Point(-4, 9));
    Raster raster = createReader(writeImage(image, createLosslessParam())).readRaster(0, param);
    assertEquals(new Rectangle(-4, 9, 61, 47), raster.getBounds());
    assertArrayEquals(getBand(image, 3), raster.getPixels(-4, 9, 61, 47, (int[]) null));
  }

  @Test
  void tilesMatchFullDecode() throws IOException {
    ImageReader reader =
        createReader(writeImage(createImage(4300, 20, TYPE_BYTE_GRAY), createLossyParam(0.5f)));
    BufferedImage fullImage = reader.read(0);
    int tileWidth = reader.getTileWidth(0);
    assertTrue(reader.isImageTiled(0) && tileWidth < 4300);
    assertEquals(20, reader.getTileHeight(0));
    int columns = (4300 + tileWidth - 1) / tileWidth;
    for (int column = 0; column < columns; column++) {
      int x = column * tileWidth;
      assertSameSamples(
          fullImage.getSubimage(x, 0, Math.min(tileWidth, 4300 - x), 20),
          reader.readTile(0, column, 0));
    }
    assertThrows(IllegalArgumentException.class, () -> reader.readTile(0, columns, 0));
    assertFalse(createReader(writeImage(image, null)).isImageTiled(0));
  }

  @Test
  void returnsIndependentImageFromEachRead() throws IOException {
    byte[] file = writeImage(image, createLosslessParam());
    ImageReader reader = createReader(file);
    BufferedImage first = reader.read(0);
    first.setRGB(0, 0, 0);
    assertSameSamples(image, reader.read(0));
  }

  @Test
  void readerIsReusableAfterError() throws IOException {
    byte[] file = writeImage(image, createLosslessParam());
    ImageReader reader = createReader(file);
    reader.setInput(createInputStream(Arrays.copyOf(file, 40)));
    assertThrows(IIOException.class, () -> reader.read(0));
    BufferedImage grayImage = createImage(5, 6, TYPE_BYTE_GRAY);
    reader.setInput(createInputStream(writeImage(grayImage, createLosslessParam())));
    assertEquals(5, reader.getWidth(0));
    assertSameSamples(grayImage, reader.read(0));
  }

  @Test
  void throwsUncheckedForMissingInputOrIndex() throws IOException {
    ImageReader reader = createReader(writeImage(image, createLosslessParam()));
    assertThrows(IndexOutOfBoundsException.class, () -> reader.read(1));
    assertThrows(IndexOutOfBoundsException.class, () -> reader.getWidth(-1));
    reader.setInput(null);
    assertThrows(IllegalStateException.class, () -> reader.read(0));
  }

  private static BufferedImage copyAtOffset(
      BufferedImage regionImage, Point offset, int width, int height) {
    BufferedImage destination = new BufferedImage(width, height, TYPE_INT_ARGB);
    for (int y = Math.max(0, offset.y); y < height; y++) {
      for (int x = Math.max(0, offset.x); x < width; x++) {
        destination.setRGB(x, y, regionImage.getRGB(x - offset.x, y - offset.y));
      }
    }
    return destination;
  }
}
