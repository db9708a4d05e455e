package org.spdi.codec.internal.encode.rate;

import org.spdi.codec.internal.color.OrthonormalBasis;
import org.spdi.codec.picture.SampleLayout;
import org.spdi.codec.picture.SampleSource;
import org.spdi.codec.picture.Tune;

/**
 * Estimates a photograph's encoded size at any step, from the Hadamard coefficients of a sample of
 * its blocks. The error is about 15%, but nearly constant between nearby steps. Logarithms are
 * natural.
 */
public final class SizeEstimator {
  private static final int BLOCK_SIZE = 8;
  private static final int MAX_BLOCK_ROWS = 32;
  private static final int MAX_BLOCK_COLUMNS = 48;

  /** The histogram has four bins per doubling of the magnitude, from 2 to this power. */
  private static final int MIN_EXPONENT = -8;

  private static final int BIN_COUNT = 4 * (12 - MIN_EXPONENT);
  private static final int BIN_SHIFT = 21;
  private static final int FIRST_BIN = (Float.MAX_EXPONENT + MIN_EXPONENT) << 2;

  /** The step-independent bits per pixel. */
  private static final double MIN_BITS_PER_PIXEL = 0.01;

  private static final double LOG_2 = 0.6931471805599453;

  /**
   * The rate model, fitted to real encodes. A coefficient costs no bits below {@code knee} times
   * the step, and one bit per doubling above it, with a transition of this {@code sharpness}. The
   * other components are a quadratic that maps the logarithm of those bits per pixel to the file's.
   */
  private record RateModel(
      double knee, double sharpness, double offset, double slope, double curvature) {}

  private static final RateModel VISUAL_MODEL = new RateModel(1, 3, -0.287, 1.032, 0.061);
  private static final RateModel PSNR_MODEL = new RateModel(0.56, 10, 0.044, 1.022, 0.037);

  private final HadamardTransform hadamard = new HadamardTransform();
  private final int[] histogram = new int[BIN_COUNT];
  private final double pixelCount;
  private final double sampledPixelCount;

  private final RateModel rateModel;

  /** Samples the blocks of a gray or RGB picture. */
  public SizeEstimator(SampleSource source, Tune tune) {
    rateModel = tune == Tune.VISUAL ? VISUAL_MODEL : PSNR_MODEL;
    SampleLayout layout = source.layout();
    int blockRows = Math.max(1, Math.min(layout.height() / BLOCK_SIZE, MAX_BLOCK_ROWS));
    int blockColumns = Math.max(1, Math.min(layout.width() / BLOCK_SIZE, MAX_BLOCK_COLUMNS));
    pixelCount = (double) layout.bounds().pixels();
    sampledPixelCount = (double) blockRows * blockColumns * BLOCK_SIZE * BLOCK_SIZE;
    int[][] rows = new int[layout.planes()][BLOCK_SIZE];
    float[][] block = new float[layout.colours().planes()][BLOCK_SIZE * BLOCK_SIZE];
    for (int i = 0; i < blockRows; i++) {
      for (int j = 0; j < blockColumns; j++) {
        readBlock(
            source,
            j * layout.width() / blockColumns,
            i * layout.height() / blockRows,
            rows,
            block);
        for (float[] plane : block) {
          accumulateHistogram(plane, 255f / BLOCK_SIZE / layout.maxSample());
        }
      }
    }
  }

  /** Returns the estimated size in bytes at a quantizer {@code step}. */
  public long estimateBytes(float step) {
    return (long) StrictMath.exp(estimateLogSize(StrictMath.log(step)));
  }

  double estimateLogSize(double logStep) {
    double bits = MIN_BITS_PER_PIXEL * sampledPixelCount;
    double logKnee = logStep + StrictMath.log(rateModel.knee);
    for (int bin = 0; bin < BIN_COUNT; bin++) {
      if (histogram[bin] > 0) {
        double logRatio = ((bin + 0.5) / 4 + MIN_EXPONENT) * LOG_2 - logKnee;
        bits +=
            histogram[bin]
                * StrictMath.log1p(StrictMath.exp(rateModel.sharpness * logRatio))
                / rateModel.sharpness
                / LOG_2;
      }
    }
    double logRate = StrictMath.log(bits / sampledPixelCount);
    return rateModel.offset
        + (rateModel.slope + rateModel.curvature * logRate) * logRate
        + StrictMath.log(pixelCount / 8);
  }

  /**
   * Returns the log step within the given range whose estimate is nearest {@code targetLogSize}.
   */
  double findLogStep(double targetLogSize, double minLogStep, double maxLogStep) {
    double low = minLogStep;
    double high = maxLogStep;
    while (high - low > 0.002) {
      double middle = (low + high) / 2;
      if (estimateLogSize(middle) > targetLogSize) {
        low = middle;
      } else {
        high = middle;
      }
    }
    return low == minLogStep ? minLogStep : high;
  }

  /** Reads a block as orthonormal luma and chroma, repeating the edge of a tiny picture. */
  private static void readBlock(
      SampleSource source, int left, int top, int[][] rows, float[][] block) {
    int count = Math.min(BLOCK_SIZE, source.layout().width() - left);
    for (int y = 0; y < BLOCK_SIZE; y++) {
      source.read(left, Math.min(top + y, source.layout().height() - 1), count, rows);
      for (int x = 0; x < BLOCK_SIZE; x++) {
        int column = Math.min(x, count - 1);
        // Bit-reversed order makes the first butterflies combine adjacent samples, which fixes the
        // rounding. The histogram does not depend on the order of the coefficients.
        int index = Integer.reverse(y * BLOCK_SIZE + x) >>> 26;
        for (int axis = 0; axis < block.length; axis++) {
          int sum = 0;
          for (int plane = 0; plane < block.length; plane++) {
            sum += OrthonormalBasis.getWeight(axis, plane) * rows[plane][column];
          }
          block[axis][index] = OrthonormalBasis.getGain(axis, block.length) * sum;
        }
      }
    }
  }

  private void accumulateHistogram(float[] plane, float scale) {
    hadamard.transformBlock(plane);
    for (int i = 1; i < plane.length; i++) {
      int bin = (Float.floatToRawIntBits(Math.abs(plane[i] * scale)) >> BIN_SHIFT) - FIRST_BIN;
      if (bin >= 0) {
        histogram[Math.min(bin, BIN_COUNT - 1)]++;
      }
    }
  }
}
