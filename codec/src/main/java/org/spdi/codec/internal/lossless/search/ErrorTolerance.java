package org.spdi.codec.internal.lossless.search;

import org.spdi.codec.internal.lossless.model.LogisticMixer;
import org.spdi.codec.internal.lossless.model.PixelTolerance;
import org.spdi.codec.internal.lossless.model.ScreenModel;
import org.spdi.codec.internal.lossless.reconstruction.PackedPixels;

/**
 * The maximum error of each pixel of a near-lossless overlay. Flat regions and straight lines are
 * lossless. Elsewhere the tolerance grows with local contrast, which masks errors visually.
 */
final class ErrorTolerance implements PixelTolerance {
  /** The maximum tolerance, as a fraction of the quantization step. */
  private static final float MAX_ERROR_FRACTION = 0.6f;

  /** The tolerance at zero contrast, as a fraction of the quantization step. */
  private static final float MIN_ERROR_FRACTION = 0.09f;

  private static final float ERROR_PER_CONTRAST = 0.22f;

  /** A constant run of this length is lossless, because an error would be visible along it. */
  private static final int MIN_LINE_LENGTH = 10;

  private final int quantizationStep;
  private final byte[] maxErrors;

  ErrorTolerance(PackedPixels tile, float quantizationStep) {
    this.quantizationStep = roundStep(quantizationStep);
    int minError = Math.max(1, (int) (MIN_ERROR_FRACTION * quantizationStep));
    maxErrors = new byte[tile.values.length];
    int[] pixels = tile.values;
    for (int y = 0; y < tile.height; y++) {
      int up = y > 0 ? tile.stride : 0;
      int down = y + 1 < tile.height ? tile.stride : 0;
      for (int x = 0, position = tile.getRowOffset(y); x < tile.width; x++, position++) {
        int left = x > 0 ? 1 : 0;
        int right = x + 1 < tile.width ? 1 : 0;
        if (!isFlat(pixels, position, -left, -up)
            && !isFlat(pixels, position, right, down)
            && !isFlat(pixels, position, right, -up)
            && !isFlat(pixels, position, -left, down)) {
          int horizontalContrast =
              Math.max(
                  computeContrast(pixels[position], pixels[position - left]),
                  computeContrast(pixels[position], pixels[position + right]));
          int verticalContrast =
              Math.max(
                  computeContrast(pixels[position], pixels[position - up]),
                  computeContrast(pixels[position], pixels[position + down]));
          // Dithering by color treats equal glyphs equally, and makes the size vary smoothly with
          // the step.
          int maxError =
              (int)
                  (MAX_ERROR_FRACTION * quantizationStep
                      - 0.5f
                      + ((pixels[position] * LogisticMixer.HASH_MULTIPLIER) >>> 8) * 0x1p-24f);
          maxErrors[position] =
              (byte)
                  Math.min(
                      maxError,
                      minError
                          + (int)
                              (ERROR_PER_CONTRAST
                                  * Math.max(horizontalContrast, verticalContrast)));
        }
      }
    }
    protectLines(tile);
  }

  /** Returns the integer step that the group header signals. */
  static int roundStep(float quantizationStep) {
    return Math.max(1, Math.round(quantizationStep));
  }

  @Override
  public boolean allowsValue(int value, int pixel, int position) {
    return maxErrors[position] > 0
        && value != PackedPixels.MASKED
        && pixel != PackedPixels.MASKED
        && PackedPixels.computeMaxDifference(value, pixel) <= maxErrors[position];
  }

  @Override
  public int getPrecisionClass(int position) {
    int limit = maxErrors[position];
    return 2 * limit >= quantizationStep
        ? ScreenModel.MAX_PRECISION_CLASS
        : 2 * limit >= ScreenModel.getFineStep(quantizationStep) ? 1 : 0;
  }

  private void protectLines(PackedPixels tile) {
    int[] columnRuns = new int[tile.width];
    for (int y = 0; y < tile.height; y++) {
      int rowRun = 0;
      for (int x = 0, position = tile.getRowOffset(y); x < tile.width; x++, position++) {
        rowRun = extendRun(tile.values, position, 1, rowRun);
        columnRuns[x] = extendRun(tile.values, position, tile.stride, columnRuns[x]);
      }
    }
  }

  /** Returns the length of the run ending at {@code position}, and zeroes a line's tolerance. */
  private int extendRun(int[] pixels, int position, int stride, int previousRun) {
    int run = pixels[position] == pixels[position - stride] ? previousRun + 1 : 1;
    if (run > MIN_LINE_LENGTH) {
      maxErrors[position] = 0;
    } else if (run == MIN_LINE_LENGTH) {
      for (int back = 0; back < MIN_LINE_LENGTH; back++) {
        maxErrors[position - back * stride] = 0;
      }
    }
    return run;
  }

  private static boolean isFlat(int[] pixels, int position, int dx, int dy) {
    return pixels[position + dx] == pixels[position]
        && pixels[position + dy] == pixels[position]
        && pixels[position + dx + dy] == pixels[position];
  }

  private static int computeContrast(int pixel, int neighbor) {
    return neighbor == PackedPixels.MASKED ? 0 : PackedPixels.computeMaxDifference(pixel, neighbor);
  }
}
