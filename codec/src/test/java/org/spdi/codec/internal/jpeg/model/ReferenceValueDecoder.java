package org.spdi.codec.internal.jpeg.model;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.spdi.codec.internal.entropy.RangeDecoder;

/** The flags, "Values" and "Remainders" of docs/format/jpeg-model.md, for one plane. */
final class ReferenceValueDecoder {
  private static final int[] PROBABILITIES = new int[768];

  static {
    double ratio = 6.241e-6;
    for (int i = 0; i < 768; i++) {
      PROBABILITIES[i] = clamp((int) Math.floor(32768 / (1 + ratio) + 0.5), 1, 32767);
      ratio *= 1.0317434;
    }
  }

  private final RangeDecoder decoder;
  private final ReferenceJpegModel model;
  private final char[][] cdfs = new char[1872][32];
  private final int[][] counts = new int[1872][31];
  private final int[] remaining = new int[1872];
  private final int[] scaleBiases = new int[64];
  private final int[] endBiases = new int[15];
  private final Map<List<?>, Integer> firstLogits = new HashMap<>();
  private final Map<List<?>, Integer> secondLogits = new HashMap<>();
  private int error;

  ReferenceValueDecoder(RangeDecoder decoder, ReferenceJpegModel model) {
    this.decoder = decoder;
    this.model = model;
    for (int context = 0; context < 1872; context++) {
      buildCdf(context);
    }
  }

  static int clamp(int value, int min, int max) {
    return Math.max(min, Math.min(max, value));
  }

  private boolean decodeFlag(int logit) {
    int probability = PROBABILITIES[clamp((logit >> 6) + 384, 0, 767)];
    boolean flag = decoder.codeBit(probability, 0) == 1;
    error = flag ? probability : probability - 32768;
    return flag;
  }

  boolean decodeEndFlag(int diagonal, int logit) {
    boolean flag = decodeFlag(logit + (endBiases[diagonal] >> 9));
    endBiases[diagonal] += error;
    return flag;
  }

  private void buildCdf(int context) {
    long total = Arrays.stream(counts[context]).sum();
    long priors = Arrays.stream(model.priors[context]).sum();
    double factor = 32737.5 / (priors * (384 + total));
    long sum = 0;
    for (int symbol = 0; symbol < 31; symbol++) {
      sum += 384L * model.priors[context][symbol] + priors * counts[context][symbol];
      cdfs[context][symbol + 1] = (char) (symbol + 1 + Math.floor(factor * sum));
      counts[context][symbol] /= total > 4096 ? 2 : 1;
    }
    remaining[context] = 48 + (int) Math.min(total, 2048);
  }

  int decodeValue(int blockIndex, int k, float mean, int logScale) {
    int sixteenths = Float.floatToRawIntBits(Math.abs(mean) + 0x1p19f) % (1 << 19);
    int i = Math.floorMod(((logScale + (scaleBiases[k] >> 10)) >> 6) + 512, 1024) - 512;
    int scaleBin = Math.max(0, ((6 * i) >> 5) + 24);
    int shift = 0;
    if (scaleBin >= 33) {
      shift = (scaleBin - 27) / 6;
      scaleBin = 33 + (scaleBin - 33) % 6;
    }
    int m = (sixteenths >> shift) % 256;
    int meanBin = m < 8 ? m : (m < 24 ? 8 : 16) + (m + 8) % 16 / 2;
    meanBin -= meanBin % (scaleBin >= 33 ? 8 : scaleBin >= 27 ? 4 : scaleBin >= 18 ? 2 : 1);
    scaleBin = model.hasNetwork ? scaleBin : scaleBin / 3 * 3 + 1;
    int context = ((k == 0 ? 39 : 0) + scaleBin) * 24 + meanBin;
    boolean isCounted = model.hasNetwork || blockIndex % 1024 < 64;
    if (isCounted && remaining[context] == 0) {
      buildCdf(context);
    }
    int symbol = decoder.codeSymbol(cdfs[context], 0, 0);
    if (isCounted) {
      remaining[context]--;
      counts[context][symbol]++;
    }
    scaleBiases[k] +=
        cdfs[context][symbol] + cdfs[context][symbol + 1] - 32768 - (scaleBiases[k] >> 13);
    long folded = symbol == 30 ? 30L + decoder.codeExpGolomb(0) : symbol;
    long residual = folded % 2 == 0 ? folded / 2 : -(folded + 1) / 2;
    if (shift > 0) {
      residual = (residual << shift) + decoder.codeUniform(1 << shift, 0) - (1L << (shift - 1));
    }
    long value = ((sixteenths + 8) >> 4) + residual;
    return (short) (Float.floatToRawIntBits(mean) < 0 ? -value : value);
  }

  private boolean decodeDecision(List<?> first, List<?> second) {
    boolean flag =
        decodeFlag(
            (firstLogits.getOrDefault(first, 0) + secondLogits.getOrDefault(second, 0)) >> 9);
    firstLogits.merge(first, error, Integer::sum);
    secondLogits.merge(second, error, Integer::sum);
    return flag;
  }

  /** Returns the coefficients of a split {@code plane}. */
  short[] decodeRemainders(ReferencePlaneDecoder plane, int[] fileSteps) {
    short[] result = new short[64 * plane.blocks.length];
    int[] nonzeros = new int[plane.columnCount];
    for (int index = 0; index < plane.blocks.length; index++) {
      int column = index % plane.columnCount;
      int neighborCount = nonzeros[column] + nonzeros[Math.max(column - 1, 0)];
      int blockClass =
          4 * Math.min(3, (Long.bitCount(plane.blocks[index].mask) + 1) / 2)
              + Math.min(3, (neighborCount + 19) / 20);
      nonzeros[column] = 0;
      int activity = 96;
      boolean hasRemainders = decodeDecision(List.of(), List.of(blockClass));
      for (int k = 0; k < 64; k++) {
        int x = plane.blocks[index].values[k];
        int product = Math.abs(x) * plane.steps[k];
        long magnitude = Math.round((double) product / fileSteps[k]);
        if (hasRemainders && plane.steps[k] != fileSteps[k]) {
          int remainder =
              decodeRemainder(
                  List.of(k, x == 0 ? 0 : 1 + 4 * (product % fileSteps[k]) / fileSteps[k]),
                  List.of(x != 0, Math.min(15, activity / 24), blockClass));
          magnitude += remainder;
          nonzeros[column] += remainder != 0 ? 1 : 0;
          activity += (256 * Math.min(3, Math.abs(remainder)) - activity) >> 3;
        }
        result[64 * index + k] = (short) (x < 0 ? -magnitude : magnitude);
      }
    }
    return result;
  }

  private int decodeRemainder(List<?> first, List<?> second) {
    if (!decodeDecision(List.of(first, 0), List.of(second, 0))) {
      return 0;
    }
    boolean negative = decodeDecision(List.of(first, 1), List.of(second, 1));
    int size = 1;
    while (size < 15 && decodeDecision(List.of(first, size + 1), List.of(second, size + 1))) {
      size++;
    }
    size += size == 15 ? decoder.codeUniform(128, 0) : 0;
    return negative ? -size : size;
  }
}
