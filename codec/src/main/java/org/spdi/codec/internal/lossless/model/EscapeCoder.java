package org.spdi.codec.internal.lossless.model;

import org.spdi.codec.internal.lossless.reconstruction.PackedPixels;

/**
 * Codes a pixel that matches none of the screen model's candidates, one plane at a time. An
 * antialiased edge blends two colors, so the first plane's interpolation fraction between two
 * neighbors predicts the other planes.
 */
final class EscapeCoder {
  private static final int MAX_PLANES = 4;
  private static final int MAX_EXPONENT = 7;

  /** The minimum first-plane difference between the two endpoints of a blend. */
  private static final int MIN_BLEND_CONTRAST = 6;

  /** The counters of one context: zero, sign, exponents of each sign, and first mantissa bits. */
  private static final int COUNTERS_PER_CONTEXT = 32;

  private static final int SETS_PER_GROUP = 16;
  private static final int ACTIVITY_CONTEXTS = 16 * 16;
  private static final int SMOOTH_CONTEXTS = 32 * 10;
  private static final int HISTORY_CONTEXTS = 32 * 2;
  private static final int CONTEXT_COUNT = ACTIVITY_CONTEXTS + SMOOTH_CONTEXTS + HISTORY_CONTEXTS;

  static final int WEIGHT_SET_COUNT =
      (ScreenModel.MAX_PRECISION_CLASS + 1) * MAX_PLANES * SETS_PER_GROUP;

  /** Logarithmic bins of a magnitude, two for each power of two. */
  private static final byte[] LOG_BINS = new byte[1024];

  static {
    for (int i = 0; i < LOG_BINS.length; i++) {
      int exponent = 31 - Integer.numberOfLeadingZeros(i);
      LOG_BINS[i] = (byte) (i < 4 ? i : 2 * exponent + ((i >> (exponent - 1)) & 1));
    }
  }

  private final LogisticMixer mixer;
  private final int firstCounter;
  private final int[] pixels;
  private final int stride;
  private final int planeCount;
  private final int maxSample;

  /** The sample that last followed each hash of a pixel's earlier planes. */
  private final byte[] successors = new byte[1 << 16];

  // The pixel is blendFraction / 256 of the way from blendStart to blendEnd. The endpoints are
  // equal if there is no blend.
  private int blendStart;
  private int blendEnd;
  private int blendFraction;

  EscapeCoder(LogisticMixer mixer, int firstCounter, PackedPixels tile, int maxSample) {
    this.mixer = mixer;
    this.firstCounter = firstCounter;
    this.pixels = tile.values;
    this.stride = tile.stride;
    this.planeCount = tile.planeCount;
    this.maxSample = maxSample;
  }

  static int getCounterCount(int planeCount, boolean quantized) {
    return (quantized ? ScreenModel.MAX_PRECISION_CLASS + 1 : 1)
        * planeCount
        * CONTEXT_COUNT
        * COUNTERS_PER_CONTEXT;
  }

  static int getLogBin(int magnitude) {
    return LOG_BINS[magnitude];
  }

  /**
   * Codes the pixel at {@code position}, and returns its reconstruction.
   *
   * @param quantizationStep the step of the residuals; 1 is lossless
   * @param matchedPixel the candidate of the column's match
   * @param outcomes the outcomes of the previous two pixels, 2 bits each
   */
  int codePixel(
      int position, int precisionClass, int quantizationStep, int matchedPixel, int outcomes) {
    int coded = 0;
    int medianError = 0;
    int smoothError = 0;
    int previousError = 0;
    for (int codingIndex = 0; codingIndex < planeCount; codingIndex++) {
      int shift = 8 * PhotoModel.getPlaneIndex(codingIndex, planeCount);
      int west = (pixels[position - 1] >> shift) & 0xff;
      int north = (pixels[position - stride] >> shift) & 0xff;
      int northWest = (pixels[position - stride - 1] >> shift) & 0xff;
      int northEast = (pixels[position - stride + 1] >> shift) & 0xff;
      int median =
          Math.max(
              Math.min(west, north), Math.min(Math.max(west, north), west + north - northWest));
      int smooth = (3 * west + 2 * north - 2 * northWest + northEast + 2) >> 2;
      int gradients =
          Math.abs(west - northWest) + Math.abs(north - northWest) + Math.abs(north - northEast);
      int activity = getLogBin(gradients) >> 1;
      int prediction = clampSample(median + medianError);
      int secondPrediction = smooth + smoothError;
      if (codingIndex > 0 && blendStart != blendEnd) {
        int from = (blendStart >> shift) & 0xff;
        secondPrediction = prediction;
        prediction =
            clampSample(
                from + ((blendFraction * (((blendEnd >> shift) & 0xff) - from) + 128) >> 8));
      } else if (codingIndex == 0 && quantizationStep > 1) {
        // Rounding the prediction to the step makes equal source pixels reconstruct equally.
        prediction =
            Math.min(
                    (prediction + quantizationStep / 2) / quantizationStep,
                    maxSample / quantizationStep)
                * quantizationStep;
      }
      int successorSlot = ((coded * 4 + codingIndex) * LogisticMixer.HASH_MULTIPLIER) >>> 16;
      int historySample =
          (codingIndex == 0 ? matchedPixel >> shift : successors[successorSlot]) & 0xff;

      int activityContext =
          codingIndex == 0
              ? activity * 16 + outcomes
              : (getLogBin(Math.abs(medianError)) >> 1) * 16
                  + (codingIndex == 1 ? activity : getLogBin(previousError));
      int smoothContext =
          getSignedLogBin(secondPrediction - prediction) * 10
              + (codingIndex == 0 ? activity : getLogBin(previousError) >> 1);
      int historyContext =
          getSignedLogBin(historySample - prediction) * 2 + (previousError == 0 ? 1 : 0);
      int contextGroup = precisionClass * planeCount + codingIndex;
      int first = firstCounter + contextGroup * CONTEXT_COUNT * COUNTERS_PER_CONTEXT;
      int neighborKey = (west << 9) + (codingIndex == 0 ? north : medianError);
      int residual = ((pixels[position] >> shift) & 0xff) - prediction;
      int maxNegative = prediction;
      int maxPositive = maxSample - prediction;
      if (quantizationStep > 1) {
        maxNegative = (maxNegative + quantizationStep - 1) / quantizationStep;
        maxPositive = (maxPositive + quantizationStep - 1) / quantizationStep;
        int rounding = codingIndex == 0 ? quantizationStep / 2 : quantizationStep * 3 / 8;
        residual = Integer.signum(residual) * ((Math.abs(residual) + rounding) / quantizationStep);
      }
      residual =
          codeResidual(
              residual,
              maxNegative,
              maxPositive,
              contextGroup * SETS_PER_GROUP,
              first + activityContext * COUNTERS_PER_CONTEXT,
              first + (ACTIVITY_CONTEXTS + smoothContext) * COUNTERS_PER_CONTEXT,
              first + (ACTIVITY_CONTEXTS + SMOOTH_CONTEXTS + historyContext) * COUNTERS_PER_CONTEXT,
              mixer.getHashedIndex(
                  (coded * LogisticMixer.HASH_MULTIPLIER + prediction) * 16 + contextGroup),
              mixer.getHashedIndex(
                  (((neighborKey << 8) + prediction) * 16 + contextGroup)
                      * LogisticMixer.HASH_MULTIPLIER));

      int sample = clampSample(prediction + residual * quantizationStep);
      successors[successorSlot] = (byte) sample;
      coded |= sample << shift;
      previousError = Math.abs(sample - prediction);
      medianError = sample - median;
      smoothError = sample - smooth;
      if (codingIndex == 0 && planeCount > 1) {
        findBlend(position, shift, sample);
      }
    }
    return coded;
  }

  /** Selects the endpoints: the neighbor nearest {@code sample}, and the one farthest from it. */
  private void findBlend(int position, int shift, int sample) {
    blendStart = pixels[position - 1];
    int minDistance = Math.abs(((blendStart >> shift) & 0xff) - sample);
    for (int i = position - stride - 1; i <= position - stride + 1; i++) {
      int distance = Math.abs(((pixels[i] >> shift) & 0xff) - sample);
      if (distance < minDistance) {
        minDistance = distance;
        blendStart = pixels[i];
      }
    }
    int from = (blendStart >> shift) & 0xff;
    blendEnd = pixels[position - 1];
    int span = ((blendEnd >> shift) & 0xff) - from;
    for (int i = position - stride - 1; i <= position - stride + 1; i++) {
      int difference = ((pixels[i] >> shift) & 0xff) - from;
      if (Math.abs(difference) > Math.abs(span)) {
        span = difference;
        blendEnd = pixels[i];
      }
    }
    if (Math.abs(span) >= MIN_BLEND_CONTRAST && 4 * Math.abs(span) >= minDistance) {
      blendFraction = 256 * (sample - from) / span;
    } else {
      blendEnd = blendStart;
    }
  }

  private int clampSample(int sample) {
    return Math.max(0, Math.min(maxSample, sample));
  }

  /** Codes zero, sign, exponent and mantissa, in three direct contexts and two hashed ones. */
  private int codeResidual(
      int residual,
      int maxNegative,
      int maxPositive,
      int set,
      int a,
      int b,
      int c,
      int hashA,
      int hashB) {
    if (mixer.codeMixedBit(residual == 0, set, a, b, c, hashA, hashB)) {
      return 0;
    }
    boolean negative =
        maxPositive == 0
            || (maxNegative > 0
                && mixer.codeMixedBit(
                    residual < 0, set + 1, a + 1, b + 1, c + 1, hashA ^ 1, hashB ^ 1));
    int side = negative ? 1 : 0;
    int magnitude = Math.abs(residual);
    int maxMagnitude = negative ? maxNegative : maxPositive;
    int exponent = 0;
    for (int i = 2 + side * MAX_EXPONENT; 2 << exponent <= maxMagnitude; i++, exponent++) {
      boolean more = 2 << exponent <= magnitude;
      if (!mixer.codeMixedBit(
          more, set + 2 + exponent, a + i, b + i, c + i, hashA ^ i, hashB ^ i)) {
        break;
      }
    }
    int coded = 1;
    for (int bit = exponent - 1; bit >= 0; bit--) {
      int i = coded == 1 ? 16 + side * 8 + exponent : 16;
      int path = 16 + (side << 8) + (1 << exponent) + coded;
      boolean one = ((magnitude >> bit) & 1) != 0;
      coded *= 2;
      if ((coded + 1) << bit <= maxMagnitude
          && mixer.codeMixedBit(
              one, set + 9 + bit, a + i, b + i, c + i, hashA ^ path, hashB ^ path)) {
        coded++;
      }
    }
    return negative ? -coded : coded;
  }

  private static int getSignedLogBin(int difference) {
    int bin = Math.min(15, getLogBin(difference < 0 ? ~difference : difference));
    return difference < 0 ? 16 + bin : bin;
  }
}
