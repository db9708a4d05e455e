package org.spdi.codec.internal.mapping.analysis;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;
import org.jspecify.annotations.Nullable;

/** Evaluates the luminance along the neutral axis of a gray or RGB ICC profile (ICC.1:2022). */
public final class IccTransferParser {
  private static final int TAG_TABLE_OFFSET = 128;
  private static final int[] PARAMETER_COUNTS = {1, 3, 4, 5, 7};

  /** The XYZ value of the largest 16-bit code. */
  private static final double MAX_XYZ = 65535.0 / 32768;

  private final ByteBuffer profile;
  private final int channelCount;
  private final boolean labConnection;
  private final int lutOffset;
  private final int curveOffset;

  private IccTransferParser(byte[] bytes) {
    profile = ByteBuffer.wrap(bytes);
    channelCount = readSignature(16).equals("GRAY") ? 1 : 3;
    labConnection = readSignature(20).equals("Lab ");
    int perceptualOffset = findTag("A2B0");
    lutOffset = perceptualOffset != 0 ? perceptualOffset : findTag("A2B1");
    curveOffset = findTag(channelCount == 1 ? "kTRC" : "gTRC");
  }

  /**
   * Returns the function from normalized samples to linear light. It is NaN for a malformed
   * profile, which viewers ignore. Returns null if the profile has no such function, or is HDR.
   */
  public static @Nullable DoubleUnaryOperator parseTransferFunction(byte[] bytes) {
    try {
      IccTransferParser parser = new IccTransferParser(bytes);
      int cicpOffset = parser.findTag("cicp");
      boolean hdr = cicpOffset != 0 && CicpTransfer.isHdr(bytes[cicpOffset + 9]);
      return hdr || (parser.lutOffset == 0 && parser.curveOffset == 0)
          ? null
          : parser::evaluateLuminance;
    } catch (IndexOutOfBoundsException malformed) {
      return null;
    }
  }

  private int findTag(String signature) {
    for (int i = 0; i < profile.getInt(TAG_TABLE_OFFSET); i++) {
      int entryOffset = TAG_TABLE_OFFSET + 4 + 12 * i;
      if (readSignature(entryOffset).equals(signature)) {
        return profile.getInt(entryOffset + 4);
      }
    }
    return 0;
  }

  private double evaluateLuminance(double sample) {
    try {
      if (lutOffset == 0) {
        double value = evaluateCurve(curveOffset, sample);
        return labConnection && channelCount == 1 ? convertLightness(value) : value;
      }
      double[] values = new double[channelCount];
      Arrays.fill(values, sample);
      double[] output =
          switch (readSignature(lutOffset)) {
            case "mft1" -> evaluateLegacyLut(values, 1);
            case "mft2" -> evaluateLegacyLut(values, 2);
            case "mAB " -> evaluateLutAToB(values);
            default -> new double[] {Double.NaN, Double.NaN};
          };
      return labConnection ? convertLightness(output[0]) : MAX_XYZ * output[1];
    } catch (IndexOutOfBoundsException malformed) {
      return Double.NaN;
    }
  }

  /** Converts L* / 100 to luminance. */
  private static double convertLightness(double lightness) {
    double root = (lightness + 0.16) / 1.16;
    return lightness > 0.08 ? root * root * root : lightness / 9.033;
  }

  private double[] evaluateLegacyLut(double[] values, int entrySize) {
    int inputCount = entrySize == 1 ? 256 : profile.getChar(lutOffset + 48);
    int outputCount = entrySize == 1 ? 256 : profile.getChar(lutOffset + 50);
    int offset = lutOffset + (entrySize == 1 ? 48 : 52);
    int[] gridSizes = new int[channelCount];
    int clutSize = 3 * entrySize;
    for (int i = 0; i < channelCount; i++, offset += inputCount * entrySize) {
      values[i] = interpolateTable(offset, inputCount, entrySize, values[i]);
      gridSizes[i] = profile.get(lutOffset + 10) & 0xff;
      clutSize *= gridSizes[i];
    }
    double[] output = interpolateClut(offset, gridSizes, entrySize, values);
    offset += clutSize;
    for (int i = 0; i < 3; i++, offset += outputCount * entrySize) {
      output[i] = interpolateTable(offset, outputCount, entrySize, output[i]);
    }
    return output;
  }

  private double[] evaluateLutAToB(double[] input) {
    double[] values = applyCurves(profile.getInt(lutOffset + 28), input);
    int clutOffset = profile.getInt(lutOffset + 24);
    if (clutOffset != 0) {
      int offset = lutOffset + clutOffset;
      int[] gridSizes = new int[channelCount];
      Arrays.setAll(gridSizes, i -> profile.get(offset + i) & 0xff);
      values = interpolateClut(offset + 20, gridSizes, profile.get(offset + 16), values);
    }
    values = applyCurves(profile.getInt(lutOffset + 20), values);
    int matrixOffset = profile.getInt(lutOffset + 16);
    if (matrixOffset != 0) {
      double[] product = new double[3];
      for (int row = 0; row < 3; row++) {
        product[row] = readFixed(lutOffset + matrixOffset + 4 * (9 + row));
        for (int i = 0; i < 3; i++) {
          product[row] += values[i] * readFixed(lutOffset + matrixOffset + 4 * (3 * row + i));
        }
      }
      values = product;
    }
    return applyCurves(profile.getInt(lutOffset + 12), values);
  }

  private double[] applyCurves(int relativeOffset, double[] values) {
    int offset = lutOffset + relativeOffset;
    for (int i = 0; relativeOffset != 0 && i < values.length; i++) {
      values[i] = evaluateCurve(offset, clampUnit(values[i]));
      int dataSize =
          readSignature(offset).equals("curv")
              ? 2 * profile.getInt(offset + 8)
              : 4 * PARAMETER_COUNTS[profile.getChar(offset + 8)];
      offset += 12 + ((dataSize + 3) & ~3);
    }
    return values;
  }

  private double evaluateCurve(int offset, double x) {
    if (readSignature(offset).equals("curv")) {
      int entryCount = profile.getInt(offset + 8);
      return switch (entryCount) {
        case 0 -> x;
        case 1 -> StrictMath.pow(x, profile.getChar(offset + 12) / 256.0);
        default -> interpolateTable(offset + 12, entryCount, 2, x);
      };
    }
    if (!readSignature(offset).equals("para")) {
      return Double.NaN;
    }
    int type = profile.getChar(offset + 8);
    // The parameters g, a, b, c, d, e and f of the specification.
    double[] parameters = {1, 1, 0, 0, 0, 0, 0};
    for (int i = 0; i < PARAMETER_COUNTS[type]; i++) {
      parameters[i] = readFixed(offset + 12 + 4 * i);
    }
    double power = StrictMath.pow(Math.max(0, parameters[1] * x + parameters[2]), parameters[0]);
    if (type <= 2) {
      return power + parameters[3];
    }
    return x >= parameters[4] ? power + parameters[5] : parameters[3] * x + parameters[6];
  }

  private double interpolateTable(int offset, int entryCount, int entrySize, double x) {
    double position = clampUnit(x) * (entryCount - 1);
    int index = Math.min((int) position, entryCount - 2);
    double low = readEntry(offset, index, entrySize);
    return low + (position - index) * (readEntry(offset, index + 1, entrySize) - low);
  }

  /** Interpolates multilinearly in a table of three output channels. */
  private double[] interpolateClut(int offset, int[] gridSizes, int entrySize, double[] input) {
    double[] output = new double[3];
    for (int corner = 0; corner < 1 << channelCount; corner++) {
      int index = 0;
      double weight = 1;
      for (int i = 0; i < channelCount; i++) {
        double position = clampUnit(input[i]) * (gridSizes[i] - 1);
        int node = Math.min((int) position, gridSizes[i] - 2) + (corner >> i & 1);
        index = index * gridSizes[i] + node;
        weight *= 1 - Math.abs(position - node);
      }
      for (int i = 0; i < 3; i++) {
        output[i] += weight * readEntry(offset, 3 * index + i, entrySize);
      }
    }
    return output;
  }

  private double readEntry(int offset, int index, int entrySize) {
    return entrySize == 1
        ? (profile.get(offset + index) & 0xff) / 255.0
        : profile.getChar(offset + 2 * index) / 65535.0;
  }

  private double readFixed(int offset) {
    return profile.getInt(offset) / 65536.0;
  }

  private String readSignature(int offset) {
    return new String(profile.array(), offset, 4, US_ASCII);
  }

  private static double clampUnit(double value) {
    return Math.max(0, Math.min(1, value));
  }
}
