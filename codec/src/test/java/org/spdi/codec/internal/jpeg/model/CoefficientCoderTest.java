package org.spdi.codec.internal.jpeg.model;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.spdi.codec.internal.jpeg.model.TestStrips.createPhoto;
import static org.spdi.codec.internal.jpeg.model.TestStrips.createStrip;
import static org.spdi.codec.internal.jpeg.model.TestStrips.fillStrip;
import static org.spdi.codec.internal.jpeg.model.TestStrips.getCoefficients;
import static org.spdi.codec.internal.jpeg.model.TestStrips.getMasks;

import java.io.IOException;
import java.util.Arrays;
import java.util.Random;
import java.util.zip.CRC32;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.spdi.codec.internal.jpeg.frame.CoefficientStrip;
import org.spdi.codec.picture.DictionaryException;
import org.spdi.dictionaries.BundledParts;

class CoefficientCoderTest {
  private static final int[] MODELS = {JpegModel.FAST, JpegModel.STRONG};

  private static byte[] encodeStrip(CoefficientStrip strip, int modelNumber) throws IOException {
    return CoefficientCoder.encodeStrip(strip, JpegModel.load(modelNumber));
  }

  /** Decodes with both the codec and the reference decoder, which must agree. */
  private static CoefficientStrip decodeStrip(
      byte[] bytes, CoefficientStrip geometry, int modelNumber) throws IOException {
    CoefficientStrip decoded = TestStrips.createZeroedCopy(geometry);
    CoefficientCoder.decodeStrip(bytes, decoded, JpegModel.load(modelNumber));
    short[][] expected =
        ReferencePlaneDecoder.decodeStrip(bytes, geometry, BundledParts.read("jpeg", modelNumber));
    assertArrayEquals(expected, getCoefficients(decoded), "model " + modelNumber);
    return decoded;
  }

  private static void assertRoundTrip(CoefficientStrip strip) throws IOException {
    for (int modelNumber : MODELS) {
      CoefficientStrip decoded = decodeStrip(encodeStrip(strip, modelNumber), strip, modelNumber);
      assertArrayEquals(getCoefficients(strip), getCoefficients(decoded));
      assertArrayEquals(getMasks(strip), getMasks(decoded));
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "11",
        "11 11",
        "22 11 11",
        "21 11 11",
        "12 11 11",
        "41 11 21",
        "33 11 22",
        "11 22 22",
        "44 11 11",
        "22 11 11 22",
        "11 11 11 11"
      })
  void restoresEverySamplingLayout(String layout) throws IOException {
    assertRoundTrip(createPhoto(layout, 64, 48, k -> 3 + k / 4));
  }

  @ParameterizedTest
  @CsvSource({"8, 8", "8, 64", "64, 8", "16, 16"})
  void restoresPlanesOfOneRowOrColumn(int width, int height) throws IOException {
    assertRoundTrip(createPhoto("11 11 11", width, height, k -> 2));
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 255, 65535})
  void restoresRandomValuesOfEveryMagnitude(int step) throws IOException {
    Random random = new Random(step);
    assertRoundTrip(
        fillStrip(
            createStrip("21 11 11", 48, 24, k -> step),
            i -> (short) random.nextInt() >> random.nextInt(17)));
  }

  @ParameterizedTest
  @ValueSource(ints = {Short.MIN_VALUE, Short.MAX_VALUE})
  void restoresExtremeValuesWithUnequalSteps(int value) throws IOException {
    assertRoundTrip(
        fillStrip(
            createStrip("22 11 11 11", 64, 64, k -> k % 2 == 0 ? 255 : 1),
            i -> i % 320 < 256 ? value : 0));
  }

  @Test
  void restoresAPlaneThatHalvesItsCounts() throws IOException {
    assertRoundTrip(fillStrip(createStrip("11", 256, 128, k -> 8), i -> i % 64 == 63 ? 1 : 0));
  }

  @Test
  void restoresAStripThatWasQuantizedTwice() throws IOException {
    assertRoundTrip(
        TestStrips.requantizeStrip(createPhoto("22 11 11", 192, 128, k -> 10), "22 11 11", 1));
  }

  @Test
  void restoresLargeRemainders() throws IOException {
    Random random = new Random(3);
    assertRoundTrip(
        fillStrip(
            createStrip("11", 192, 128, k -> 1),
            i ->
                i % 64 < 21
                    ? 200 * (random.nextInt(3) - 1) + (i % 97 == 0 ? random.nextInt(200) - 100 : 0)
                    : 0));
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 3, 6})
  void secondQuantizationWithoutNoiseCostsLittle(int step) throws IOException {
    CoefficientStrip original = createPhoto("11", 512, 256, k -> 10);
    int originalLength = encodeStrip(original, JpegModel.FAST).length;
    int length =
        encodeStrip(TestStrips.requantizeStrip(original, "11", step), JpegModel.FAST).length;
    assertTrue(length < 1.15 * originalLength, length + " bytes against " + originalLength);
  }

  @Test
  void detectsNoEarlierStepsInAPlaneThatWasQuantizedOnce() {
    BlockPlane plane = BlockPlane.wrapStrip(createPhoto("11", 192, 128, k -> 2))[0];
    assertArrayEquals(null, RequantizationDetector.detectSteps(plane));
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2, 3, 4, 5})
  void decodesArbitraryBytesAsSpecified(int seed) throws IOException {
    byte[] bytes = new byte[seed * seed * 400];
    new Random(seed).nextBytes(bytes);
    // A first byte of 255 selects a split plane.
    Arrays.fill(bytes, 0, seed % 2 * seed, (byte) 255);
    for (int modelNumber : MODELS) {
      decodeStrip(bytes, createStrip("22 11 11 11", 48, 48, k -> 1 + k * seed), modelNumber);
    }
  }

  @Test
  void flatBlocksCostUnderATenthOfABit() throws IOException {
    CoefficientStrip strip =
        fillStrip(createStrip("11", 2048, 1024, k -> 8), i -> i % 64 == 0 ? 100 : 0);
    int length = encodeStrip(strip, JpegModel.FAST).length;
    assertTrue(8 * length < 256 * 128 / 10, length + " bytes");
  }

  @ParameterizedTest
  @CsvSource({"1, 4926, 2544419406", "2, 4381, 5885458"})
  void writesTheSameBytesOnEveryJvm(int modelNumber, int expectedLength, long expectedChecksum)
      throws IOException {
    byte[] bytes = encodeStrip(createPhoto("22 11 11", 192, 128, k -> 3 + k / 4), modelNumber);
    CRC32 checksum = new CRC32();
    checksum.update(bytes);
    assertEquals(
        expectedLength + ", " + expectedChecksum, bytes.length + ", " + checksum.getValue());
  }

  @Test
  void rejectsAnUnknownModelNumber() {
    assertThrows(DictionaryException.class, () -> JpegModel.load(3));
  }
}
