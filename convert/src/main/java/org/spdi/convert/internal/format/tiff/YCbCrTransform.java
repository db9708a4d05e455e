package org.spdi.convert.internal.format.tiff;

import java.io.IOException;
import java.util.Arrays;

/** Converts YCbCr to RGB by the YCbCrCoefficients and ReferenceBlackWhite tags. */
final class YCbCrTransform {
  private final int max;
  private final boolean lumaOnly;
  private final double[] weights;
  private final double[] references;
  private final double[] scales = new double[3];

  YCbCrTransform(StorageLayout layout) throws IOException {
    max = (1 << layout.depth) - 1;
    lumaOnly = layout.colorChannelCount == 1;
    int center = (max + 1) / 2;
    weights = layout.directory.getNumbers(TiffTag.Y_CB_CR_COEFFICIENTS, 0.299, 0.587, 0.114);
    if (weights.length != 3 || !Arrays.stream(weights).allMatch(w -> w > 0 && w < 1)) {
      throw StorageLayout.createUnsupported(TiffTag.Y_CB_CR_COEFFICIENTS, Arrays.toString(weights));
    }
    double[] fullRange = {0, max, center, max, center, max};
    references = layout.directory.getNumbers(TiffTag.REFERENCE_BLACK_WHITE, fullRange);
    for (int i = 0; i < layout.colorChannelCount; i++) {
      double range = references.length < 2 * i + 2 ? 0 : references[2 * i + 1] - references[2 * i];
      if (!(range > 0 && Double.isFinite(range))) {
        throw StorageLayout.createUnsupported(
            TiffTag.REFERENCE_BLACK_WHITE, Arrays.toString(references));
      }
      scales[i] = (i == 0 ? max : center - 1) / range;
    }
  }

  /** Converts one row of planes in place. */
  void convertRow(int[][] rows) {
    for (int x = 0; x < rows[0].length; x++) {
      double luma = (rows[0][x] - references[0]) * scales[0];
      if (lumaOnly) {
        rows[0][x] = quantizeSample(luma);
        continue;
      }
      double blue = luma + (rows[1][x] - references[2]) * scales[1] * (2 - 2 * weights[2]);
      double red = luma + (rows[2][x] - references[4]) * scales[2] * (2 - 2 * weights[0]);
      rows[0][x] = quantizeSample(red);
      rows[1][x] = quantizeSample((luma - weights[0] * red - weights[2] * blue) / weights[1]);
      rows[2][x] = quantizeSample(blue);
    }
  }

  private int quantizeSample(double value) {
    return Math.max(0, Math.min(max, (int) (value + 0.5)));
  }
}
