package org.spdi.imageio;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.spdi.imageio.ImageIoFixture.assertMessageContains;
import static org.spdi.imageio.ImageIoFixture.collectWriteWarnings;
import static org.spdi.imageio.ImageIoFixture.createLosslessParam;
import static org.spdi.imageio.ImageIoFixture.roundTrip;
import static org.spdi.imageio.ImageIoFixture.writeImage;

import java.awt.Transparency;
import java.awt.color.ColorSpace;
import java.awt.image.BufferedImage;
import java.awt.image.ColorModel;
import java.awt.image.ComponentColorModel;
import java.awt.image.DataBuffer;
import java.io.IOException;
import java.nio.ByteBuffer;
import javax.imageio.IIOException;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Signed, 32-bit and floating-point samples are scaled or rejected, and never clipped. */
class SampleRangeTest {
  private static BufferedImage createGrayRow(int dataType, double... samples) {
    ColorSpace gray = ColorSpace.getInstance(ColorSpace.CS_GRAY);
    ColorModel model = new ComponentColorModel(gray, false, false, Transparency.OPAQUE, dataType);
    var raster = model.createCompatibleWritableRaster(samples.length, 1);
    raster.setPixels(0, 0, samples.length, 1, samples);
    return new BufferedImage(model, raster, false, null);
  }

  // Returns an uncompressed TIFF of one signed gray sample, whose bits are all set.
  private static byte[] createSignedTiff(int depth) {
    int[] tags = {256, 1, 257, 1, 258, depth, 259, 1, 262, 1, 273, 8, 279, depth / 8, 339, 2};
    ByteBuffer tiff = ByteBuffer.allocate(120).putInt(0x4d4d002a).putInt(12).putInt(-1);
    tiff.putChar((char) (tags.length / 2));
    for (int i = 0; i < tags.length; i += 2) {
      tiff.putChar((char) tags[i]).putChar((char) 3).putInt(1).putInt(tags[i + 1] << 16);
    }
    return tiff.array();
  }

  @Test
  void scalesUnsigned32BitSamples() throws IOException {
    BufferedImage image =
        createGrayRow(DataBuffer.TYPE_INT, 0, 100_000, Integer.MAX_VALUE, (int) 3_000_000_000L, -1);
    assertArrayEquals(
        new int[] {0, 2, 32768, 45776, 65535},
        roundTrip(image, createLosslessParam()).getRaster().getPixels(0, 0, 5, 1, (int[]) null));
  }

  @Test
  void rejectsNegative16BitSample() {
    BufferedImage image = createGrayRow(DataBuffer.TYPE_SHORT, 1000, -1000);
    assertMessageContains(
        assertThrows(IIOException.class, () -> writeImage(image, null)), "got -1000");
  }

  @Test
  void warnsOfScalingSigned16BitSamples() throws IOException {
    IIOImage image = new IIOImage(createGrayRow(DataBuffer.TYPE_SHORT, 1000), null, null);
    assertTrue(collectWriteWarnings(image, createLosslessParam()).get(0).contains("signed"));
  }

  @ParameterizedTest
  @ValueSource(doubles = {-0.5, 2.5, Double.NaN, Double.POSITIVE_INFINITY})
  void rejectsFloatOutsideTheUnitRange(double sample) {
    BufferedImage image = createGrayRow(DataBuffer.TYPE_FLOAT, 0.25, sample);
    assertMessageContains(
        assertThrows(IIOException.class, () -> writeImage(image, createLosslessParam())),
        "got " + sample);
  }

  @ParameterizedTest
  @ValueSource(ints = {8, 16, 32})
  void rejectsNegativeSampleOfSignedTiff(int depth) throws IOException {
    ImageReader reader = ImageIO.getImageReadersByFormatName("tiff").next();
    reader.setInput(ImageIoFixture.createInputStream(createSignedTiff(depth)));
    IIOImage image = reader.readAll(0, null);
    assertMessageContains(
        assertThrows(
            IIOException.class,
            () -> writeImage(ImageIoFixture.createWriter(), image, createLosslessParam())),
        ">= 0");
  }
}
