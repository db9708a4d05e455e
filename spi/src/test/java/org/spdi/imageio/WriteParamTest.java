package org.spdi.imageio;

import static java.awt.image.BufferedImage.TYPE_3BYTE_BGR;
import static java.awt.image.BufferedImage.TYPE_BYTE_GRAY;
import static java.awt.image.BufferedImage.TYPE_INT_ARGB;
import static javax.imageio.ImageWriteParam.MODE_DEFAULT;
import static javax.imageio.ImageWriteParam.MODE_DISABLED;
import static javax.imageio.ImageWriteParam.MODE_EXPLICIT;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.spdi.imageio.AwtTestImages.assertSameSamples;
import static org.spdi.imageio.AwtTestImages.computeRmse;
import static org.spdi.imageio.AwtTestImages.createImage;
import static org.spdi.imageio.AwtTestImages.getBand;
import static org.spdi.imageio.AwtTestImages.subsampleRegion;
import static org.spdi.imageio.ImageIoFixture.assertMessageContains;
import static org.spdi.imageio.ImageIoFixture.createLosslessParam;
import static org.spdi.imageio.ImageIoFixture.createLossyParam;
import static org.spdi.imageio.ImageIoFixture.createWriteParam;
import static org.spdi.imageio.ImageIoFixture.createWriter;
import static org.spdi.imageio.ImageIoFixture.readImage;
import static org.spdi.imageio.ImageIoFixture.roundTrip;
import static org.spdi.imageio.ImageIoFixture.writeImage;

import java.awt.Rectangle;
import java.awt.color.ColorSpace;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Consumer;
import javax.imageio.IIOException;
import javax.imageio.ImageIO;
import javax.imageio.ImageWriteParam;
import javax.imageio.metadata.IIOMetadata;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.spdi.codec.BudgetException;
import org.spdi.codec.Metadata;
import org.spdi.codec.Mode;
import org.spdi.codec.SpdiDecoder;
import org.spdi.codec.picture.Tune;

/** The effects of write parameters, and the handling of the output stream. */
class WriteParamTest {
  private final BufferedImage image = createImage(96, 64, TYPE_3BYTE_BGR);

  @Test
  void equivalentDefaultParamsProduceSameBytes() throws IOException {
    byte[] expected = writeImage(image, null);
    ImageWriteParam param = createWriter().getDefaultWriteParam();
    assertArrayEquals(expected, writeImage(image, param));
    assertThrows(IllegalStateException.class, param::getCompressionQuality);
    param.setCompressionMode(MODE_DEFAULT);
    assertArrayEquals(expected, writeImage(image, param));
    param.setCompressionMode(MODE_EXPLICIT);
    param.setCompressionType(param.getCompressionTypes()[0]);
    assertArrayEquals(expected, writeImage(image, param));
    param.setCompressionType(null);
    assertArrayEquals(expected, writeImage(image, param));
    assertArrayEquals(expected, writeImage(image, new ImageWriteParam(null)));
  }

  @Test
  void acceptsQualityWithoutCompressionType() throws IOException {
    ImageWriteParam param = createWriter().getDefaultWriteParam();
    param.setCompressionMode(MODE_EXPLICIT);
    assertEquals(0.75f, param.getCompressionQuality());
    param.setCompressionQuality(0.2f);
    assertTrue(writeImage(image, param).length < writeImage(image, null).length);
    param.unsetCompression();
    assertEquals("Auto", param.getCompressionType());
    assertEquals(0.75f, param.getCompressionQuality());
  }

  @Test
  void sizeAndFidelityIncreaseWithQuality() throws IOException {
    int size = 0;
    double error = Double.MAX_VALUE;
    for (float quality : new float[] {0, 0.3f, 0.75f, 0.95f, 1}) {
      byte[] file = writeImage(image, createLossyParam(quality));
      assertTrue(
          file.length > size && computeRmse(image, readImage(file)) < error, "at " + quality);
      size = file.length;
      error = computeRmse(image, readImage(file));
    }
    assertEquals(0, error);
  }

  @Test
  void eachOptionChangesOutput() throws IOException {
    List<Consumer<SpdiImageWriteParam>> changes =
        List.of(
            param -> {},
            param -> param.setEffort(4),
            param -> param.setTune(Tune.PSNR),
            param -> param.setMaxBytes(120),
            param -> param.setProgressiveMode(MODE_DEFAULT),
            param -> param.setCompressionType("Atoms"),
            param -> param.setCompressionType("Lossless"));
    Set<String> files = new HashSet<>();
    for (Consumer<SpdiImageWriteParam> change : changes) {
      SpdiImageWriteParam param = createLossyParam(0.75f);
      change.accept(param);
      assertTrue(files.add(HexFormat.of().formatHex(writeImage(image, param))));
    }
  }

  @Test
  void rejectsOutOfRangeValues() {
    SpdiImageWriteParam param = createLossyParam(0.5f);
    assertThrows(IllegalArgumentException.class, () -> param.setEffort(0));
    assertThrows(IllegalArgumentException.class, () -> param.setEffort(6));
    assertThrows(IllegalArgumentException.class, () -> param.setThreads(-1));
    assertThrows(IllegalArgumentException.class, () -> param.setMaxBytes(-1));
    assertThrows(IllegalArgumentException.class, () -> param.setCompressionQuality(Float.NaN));
    assertThrows(IllegalArgumentException.class, () -> param.setCompressionType("JPEG"));
    assertThrows(UnsupportedOperationException.class, () -> param.setTilingMode(MODE_EXPLICIT));
  }

  @ParameterizedTest
  @ValueSource(strings = {"Auto", "Transform", "Atoms"})
  void maxBytesIncludesMetadata(String type) throws IOException {
    SpdiImageWriteParam param = createWriteParam(type);
    param.setMaxBytes(700);
    IIOMetadata metadata = new SpdiImageMetadata(Metadata.NONE.withExif(createRandomBytes(200)));
    int size = writeImage(image, metadata, param).length;
    assertTrue(size <= 700 && size >= 679, size + " bytes");
  }

  @ParameterizedTest
  @ValueSource(strings = {"Auto", "Transform", "Atoms"})
  void reportsMinimumSizeWhenMaxBytesIsTooSmall(String type) throws IOException {
    SpdiImageWriteParam param = createWriteParam(type);
    IIOMetadata metadata = new SpdiImageMetadata(Metadata.NONE.withExif(createRandomBytes(200)));
    param.setMaxBytes(100);
    IIOException exception =
        assertThrows(IIOException.class, () -> writeImage(image, metadata, param));
    long minimum = assertInstanceOf(BudgetException.class, exception.getCause()).minimum();
    assertMessageContains(exception, "at least " + minimum);
    param.setMaxBytes(minimum);
    assertEquals(minimum, writeImage(image, metadata, param).length);
  }

  @Test
  void isCompressionLosslessMatchesSettings() {
    assertFalse(createWriteParam("Auto").isCompressionLossless());
    assertFalse(createLossyParam(0.99f).isCompressionLossless());
    assertTrue(createLossyParam(1).isCompressionLossless());
    assertTrue(createLosslessParam().isCompressionLossless());
    SpdiImageWriteParam param = createLossyParam(1);
    param.setMaxBytes(500);
    assertFalse(param.isCompressionLossless());
  }

  @Test
  void disabledCompressionIsLossless() throws IOException {
    ImageWriteParam disabled = createWriter().getDefaultWriteParam();
    disabled.setCompressionMode(MODE_DISABLED);
    assertSameSamples(image, roundTrip(image, disabled));
  }

  @Test
  void interpretsJpegAndPngParams() throws IOException {
    ImageWriteParam jpeg =
        ImageIO.getImageWritersByFormatName("jpeg").next().getDefaultWriteParam();
    ImageWriteParam png = ImageIO.getImageWritersByFormatName("png").next().getDefaultWriteParam();
    ImageWriteParam spdiParam = new SpdiImageWriteParam();
    png.setProgressiveMode(MODE_DISABLED);
    for (ImageWriteParam param : List.of(jpeg, png, spdiParam)) {
      param.setCompressionMode(MODE_EXPLICIT);
      param.setCompressionQuality(0.3f);
    }
    assertArrayEquals(writeImage(image, spdiParam), writeImage(image, jpeg));
    assertEquals(Mode.LOSSLESS, SpdiDecoder.open(writeImage(image, png)).info().mode());
  }

  @Test
  void encodesSubsampledRegionLikeItsCopy() throws IOException {
    ImageWriteParam param = new SpdiImageWriteParam();
    param.setSourceRegion(new Rectangle(5, 7, 200, 41));
    param.setSourceSubsampling(3, 2, 2, 1);
    BufferedImage selected = subsampleRegion(image, new Rectangle(7, 8, 89, 40), 3, 2);
    assertArrayEquals(writeImage(selected, null), writeImage(image, param));

    param.setSourceBands(new int[] {2});
    BufferedImage blue = new BufferedImage(30, 20, TYPE_BYTE_GRAY);
    blue.getRaster().setPixels(0, 0, 30, 20, getBand(selected, 2));
    assertArrayEquals(writeImage(blue, null), writeImage(image, param));
  }

  @Test
  void rejectsSourceBandOutsideImage() {
    ImageWriteParam param = new SpdiImageWriteParam();
    param.setSourceBands(new int[] {3});
    assertThrows(IllegalArgumentException.class, () -> writeImage(image, param));
  }

  @Test
  void rejectsSourceRegionOutsideImage() {
    ImageWriteParam param = new SpdiImageWriteParam();
    param.setSourceRegion(new Rectangle(96, 0, 5, 5));
    assertThrows(IllegalArgumentException.class, () -> writeImage(image, param));
  }

  @Test
  void reordersAndOmitsSourceBands() throws IOException {
    BufferedImage argb = createImage(20, 20, TYPE_INT_ARGB);
    ImageWriteParam param = createLosslessParam();
    param.setSourceBands(new int[] {2, 1, 0});
    BufferedImage decoded = roundTrip(argb, param);
    assertEquals(TYPE_3BYTE_BGR, decoded.getType());
    assertArrayEquals(getBand(argb, 2), getBand(decoded, 0));
  }

  @Test
  void unsupportedImageLeavesExistingFileIntact(@TempDir Path directory) throws IOException {
    BufferedImage sixBands = createImage(4, 4, new SixComponentColorSpace(), 8, false);
    Path file = Files.writeString(directory.resolve("existing.spdi"), "existing contents");
    assertFalse(ImageIO.write(sixBands, "spdi", file.toFile()));
    assertEquals("existing contents", Files.readString(file));
    assertMessageContains(
        assertThrows(IIOException.class, () -> writeImage(sixBands, null)), "bands");
  }

  @Test
  void appendsToOutputAndFlushesWithoutClosing() throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    ImageOutputStream out = new MemoryCacheImageOutputStream(bytes);
    out.writeBytes("abc");
    assertTrue(ImageIO.write(image, "spdi", out));
    assertArrayEquals(
        writeImage(image, null), Arrays.copyOfRange(bytes.toByteArray(), 3, bytes.size()));
    out.write('z');
    assertEquals(bytes.size() + 1, out.length());
  }

  @Test
  void propagatesOutputException() {
    IOException diskFull = new IOException("the disk is full");
    ImageOutputStream out =
        new MemoryCacheImageOutputStream(new ByteArrayOutputStream()) {
          @Override
          public void write(byte[] bytes, int offset, int length) throws IOException {
            super.write(bytes, offset, length / 2);
            throw diskFull;
          }
        };
    assertSame(diskFull, assertThrows(IOException.class, () -> ImageIO.write(image, "spdi", out)));
  }

  private static byte[] createRandomBytes(int length) {
    byte[] bytes = new byte[length];
    new Random(4).nextBytes(bytes);
    return bytes;
  }

  private static final class SixComponentColorSpace extends ColorSpace {
    private static final long serialVersionUID = 1L;

    SixComponentColorSpace() {
      super(TYPE_6CLR, 6);
    }

    @Override
    public float[] toRGB(float[] components) {
      return Arrays.copyOf(components, 3);
    }

    @Override
    public float[] fromRGB(float[] rgb) {
      return Arrays.copyOf(rgb, 6);
    }

    @Override
    public float[] toCIEXYZ(float[] components) {
      return toRGB(components);
    }

    @Override
    public float[] fromCIEXYZ(float[] xyz) {
      return fromRGB(xyz);
    }
  }
}
