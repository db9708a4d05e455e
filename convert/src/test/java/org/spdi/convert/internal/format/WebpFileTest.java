package org.spdi.convert.internal.format;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.spdi.convert.internal.format.FormatAssertions.LINEAR_PROFILE;
import static org.spdi.convert.internal.format.FormatAssertions.assertRejected;
import static org.spdi.convert.internal.format.FormatAssertions.assertReported;
import static org.spdi.convert.internal.format.FormatAssertions.encodeLittleEndian;
import static org.spdi.convert.internal.format.FormatAssertions.getSamples;
import static org.spdi.convert.internal.format.FormatAssertions.openFile;
import static org.spdi.convert.internal.format.FormatAssertions.readPage;
import static org.spdi.convert.internal.format.FormatAssertions.readSamples;
import static org.spdi.convert.internal.format.FormatAssertions.toBytes;
import static org.spdi.convert.internal.format.FormatAssertions.toText;

import java.io.IOException;
import java.util.Arrays;
import java.util.Base64;
import java.util.zip.CRC32;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WebpFileTest {
  // VP8 bitstreams of one synthetic 24x20 image, from cwebp -q 0 and cwebp -q 10 -nostrong.
  private static final String NORMAL_FILTER =
      "0AQAnQEqGAAUAD/9/v9/v7o2MigIA/A/iWwAnTLOjsD6ACpultZNNnpTtMDCsgAA/nB0gacqS5u523oF3xdl19WBtMOEeIqKXDvqHggHlYACjBoP2pewjfp0DCp31QQATTNYszOhx02TJIQzAZyhDeBU2oa5mtAA";
  private static final String SIMPLE_FILTER =
      "8gQAnQEqGAAUAD9xrs5gNK0pJ6gIBpAuCWwAnTLs+m+CuSXgAAZYrdZ9ocvySboAAP7jSTioZs2f6pWf8Xs9cNluT/fn+FZ2FkmiV9k0T4tQKS/V0YGMZXoCJotB+kkWylFcAnwmK4RS+yj8AmoZGe02deB8nwCX6AUlMCWIXHUBgeYPM87pSsYcy+r7gyc69rSqL2+1rW1fHwbKkaFaVRb6UXWoWdIEhC7+3AY1O397hIwoNbsQ1+k7wlpKsajesWi/wmlJhGAAAA==";

  // The expected values are the CRC-32 of dwebp's RGB samples.
  @ParameterizedTest
  @CsvSource({NORMAL_FILTER + ",2628957970", SIMPLE_FILTER + ",1311301770"})
  void decodesLossyImageExactlyAsLibwebp(String bitstream, long expected) throws IOException {
    CRC32 crc = new CRC32();
    Arrays.stream(readSamples(createRiff(createLossyChunk(bitstream)))).forEach(crc::update);
    assertEquals(expected, crc.getValue());
  }

  @Test
  void readsUncompressedAlpha() throws IOException {
    String alpha = createChunk("ALPH", "\0" + "\54".repeat(24 * 20));
    String webp = createRiff(createHeader(24, 20) + alpha + createLossyChunk(NORMAL_FILTER));
    assertEquals(44, readSamples(webp)[3]);
  }

  @Test
  void readsFlatLosslessImageOfAnyCompressionRatio() throws IOException {
    int[] samples = readSamples(createRiff(createFlatChunk(800, 600, 30)));
    assertArrayEquals(
        new int[] {30, 120, 200}, Arrays.copyOfRange(samples, 3 * 800 * 600 - 3, samples.length));
  }

  @Test
  void compositesFrameAtItsOffset() throws IOException {
    String first = encodeLittleEndian(3, 0, 0, 2, 0, 100) + "\0" + createFlatChunk(3, 1, 30);
    String second = encodeLittleEndian(3, 1, 0, 0, 0, 100) + "\0" + createFlatChunk(1, 1, 99);
    String webp =
        createRiff(createHeader(3, 1) + createChunk("ANMF", first) + createChunk("ANMF", second));
    assertArrayEquals(
        new int[] {30, 120, 200, 255, 30, 120, 200, 255, 99, 120, 200, 255},
        getSamples(openFile(webp).readPage(1)));
  }

  @Test
  void keepsProfileWithoutConvertingSamples() throws IOException {
    String webp =
        createRiff(
            createHeader(1, 1) + createChunk("ICCP", LINEAR_PROFILE) + createFlatChunk(1, 1, 30));
    assertArrayEquals(toBytes(LINEAR_PROFILE), readPage(webp).metadata().icc());
    assertArrayEquals(new int[] {30, 120, 200}, readSamples(webp));
  }

  @Test
  void reportsUnknownChunk() throws IOException {
    assertReported("'C2PA'", createRiff(createFlatChunk(1, 1, 30) + createChunk("C2PA", "box")));
  }

  @Test
  void reportsTrailer() throws IOException {
    assertReported("4 bytes after", createRiff(createFlatChunk(1, 1, 30)) + "note");
  }

  @Test
  void rejectsBitstreamThatDiffersFromCanvas() {
    assertRejected("size 2x1, got 1x1", createRiff(createHeader(2, 1) + createFlatChunk(1, 1, 30)));
  }

  @Test
  void rejectsBitstreamThatEndsEarly() {
    String bitstream = toText(Base64.getDecoder().decode(SIMPLE_FILTER));
    assertRejected("corrupt", createRiff(createChunk("VP8 ", bitstream.substring(0, 100))));
  }

  private static String createRiff(String chunks) {
    return createChunk("RIFF", "WEBP" + chunks);
  }

  private static String createChunk(String type, String payload) {
    return type
        + encodeLittleEndian(4, payload.length())
        + payload
        + "\0".repeat(payload.length() % 2);
  }

  private static String createHeader(int width, int height) {
    return createChunk("VP8X", "\0\0\0\0" + encodeLittleEndian(3, width - 1, height - 1));
  }

  private static String createLossyChunk(String base64) {
    return createChunk("VP8 ", toText(Base64.getDecoder().decode(base64)));
  }

  // Green, red, blue, alpha and distance each have a prefix code of one symbol, in 11 bits.
  private static String createFlatChunk(int width, int height, int red) {
    long codes = 0;
    for (int symbol : new int[] {0, 255, 200, red, 120}) {
      codes = codes << 11 | symbol << 3 | 0b101;
    }
    String size = encodeLittleEndian(4, (width - 1) | (height - 1) << 14);
    return createChunk("VP8L", "/" + size + encodeLittleEndian(8, codes << 3));
  }
}
