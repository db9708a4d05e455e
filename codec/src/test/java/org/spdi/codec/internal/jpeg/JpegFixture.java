package org.spdi.codec.internal.jpeg;

import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Random;

/** Writes JPEG files of seeded random coefficients, with features that common encoders lack. */
final class JpegFixture {
  int width = 83;
  int height = 61;

  /** For each component, 16 times the horizontal sampling factor plus the vertical one. */
  int[] factors = {0x22, 0x11, 0x11};

  int restartInterval;
  int adobeTransform = -1;
  boolean isInterleaved = true;
  boolean hasRedundantZrl;

  /** If positive, the file is progressive, and its EOB runs end at this length. */
  int maxEobRun;

  /** The bits that fill the last byte of each interval, or -1 for random ones. */
  int paddingBits = 0xff;

  private final ByteArrayOutputStream out = new ByteArrayOutputStream();
  private final Random random = new Random(1);
  private int pendingBits = 1;
  private int eobRun;

  byte[] toBytes() {
    writeHex("ffd8");
    if (adobeTransform >= 0) {
      writeHex("ffee000e41646f6265006400000000%02x", adobeTransform);
    }
    writeHex("ffdb004300" + "06".repeat(64));
    writeHex("ff%02x%04x08", maxEobRun > 0 ? 0xc2 : 0xc0, 8 + 3 * factors.length);
    writeHex("%04x%04x%02x", height, width, factors.length);
    for (int c = 0; c < factors.length; c++) {
      writeHex("%02x%02x00", c + 1, factors[c]);
    }
    // The code of each symbol is its own eight bits.
    for (int tableClass = 0; tableClass < 2; tableClass++) {
      int count = tableClass == 0 ? 12 : 255;
      writeHex("ffc4%04x%d0%016x%016x", 19 + count, tableClass, count, 0);
      for (int symbol = 0; symbol < count; symbol++) {
        out.write(symbol);
      }
    }
    writeHex("ffdd0004%04x", restartInterval);
    int step = isInterleaved ? factors.length : 1;
    for (int c = 0; c < factors.length; c += step) {
      writeScan(c, step, 0, maxEobRun > 0 ? 0 : 63);
    }
    for (int c = 0; maxEobRun > 0 && c < factors.length; c++) {
      writeScan(c, 1, 1, 63);
    }
    writeHex("ffd9");
    return out.toByteArray();
  }

  private void writeScan(int first, int count, int start, int end) {
    writeHex("ffda%04x%02x", 6 + 2 * count, count);
    for (int c = first; c < first + count; c++) {
      writeHex("%02x00", c + 1);
    }
    writeHex("%02x%02x00", start, end);
    int mcuWidth = 8 * Arrays.stream(factors).map(f -> f >> 4).max().orElseThrow();
    int mcuHeight = 8 * Arrays.stream(factors).map(f -> f & 15).max().orElseThrow();
    int scale = count == 1 ? factors[first] : 0x11;
    int mcuCount =
        ((width * (scale >> 4) - 1) / mcuWidth + 1) * ((height * (scale & 15) - 1) / mcuHeight + 1);
    int[] predictions = new int[4];
    for (int mcu = 0; mcu < mcuCount; mcu++) {
      if (restartInterval > 0 && mcu > 0 && mcu % restartInterval == 0) {
        finishInterval();
        writeHex("ffd%d", (mcu / restartInterval - 1) % 8);
        Arrays.fill(predictions, 0);
      }
      for (int c = first; c < first + count; c++) {
        for (int i = count == 1 ? 1 : (factors[c] >> 4) * (factors[c] & 15); i > 0; i--) {
          if (start == 0) {
            int dc = Math.abs(mcu * 9 % 640 - 320) - 160 + random.nextInt(8);
            writeValue(0, dc - predictions[c]);
            predictions[c] = dc;
          }
          if (end > 0) {
            writeAcCoefficients();
          }
        }
      }
    }
    finishInterval();
  }

  private void writeAcCoefficients() {
    for (int i = random.nextInt(8) - 2; i > 0; i--) {
      flushEobRun();
      writeValue(
          random.nextInt(3),
          (1 + random.nextInt(1 + random.nextInt(9))) * (random.nextBoolean() ? 1 : -1));
    }
    if (hasRedundantZrl && eobRun == 0) {
      writeBits(0xf0, 8);
    }
    if (++eobRun >= maxEobRun) {
      flushEobRun();
    }
  }

  private void flushEobRun() {
    if (eobRun > 0) {
      int bitCount = 31 - Integer.numberOfLeadingZeros(eobRun);
      writeBits(bitCount << 4, 8);
      writeBits(eobRun, bitCount);
      eobRun = 0;
    }
  }

  private void finishInterval() {
    flushEobRun();
    int count = (Integer.numberOfLeadingZeros(pendingBits) + 1) % 8;
    writeBits(paddingBits < 0 ? random.nextInt() : paddingBits, count);
  }

  private void writeValue(int run, int value) {
    int size = 32 - Integer.numberOfLeadingZeros(Math.abs(value));
    writeBits(run << 4 | size, 8);
    writeBits(value < 0 ? value - 1 : value, size);
  }

  private void writeBits(int bits, int count) {
    for (int i = count - 1; i >= 0; i--) {
      pendingBits = pendingBits << 1 | (bits >> i & 1);
      if (pendingBits > 0xff) {
        out.write(pendingBits);
        if (pendingBits == 0x1ff) {
          out.write(0);
        }
        pendingBits = 1;
      }
    }
  }

  @SuppressWarnings("AnnotateFormatMethod")
  private void writeHex(String format, Object... values) {
    out.writeBytes(HexFormat.of().parseHex(format.formatted(values)));
  }
}
