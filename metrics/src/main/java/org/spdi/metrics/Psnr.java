package org.spdi.metrics;

/**
 * The peak signal-to-noise ratio and the maximum error, over all channels including alpha.
 *
 * @param decibels the PSNR, which is infinite for identical images
 * @param maxError the largest absolute difference between two corresponding samples
 */
public record Psnr(double decibels, int maxError) {
  /**
   * Compares two images.
   *
   * @throws IllegalArgumentException if they differ in size, channel count or bit depth
   */
  public static Psnr compute(ImageRows reference, ImageRows distorted) {
    ImageRows.checkSameFormat(reference, distorted);
    int[][] referenceRow = reference.allocateRow();
    int[][] distortedRow = distorted.allocateRow();
    double squaredError = 0;
    int maxError = 0;
    for (int y = 0; y < reference.height(); y++) {
      reference.reader().readRow(y, referenceRow);
      distorted.reader().readRow(y, distortedRow);
      for (int channel = 0; channel < referenceRow.length; channel++) {
        long rowSquaredError = 0;
        for (int x = 0; x < reference.width(); x++) {
          int error = Math.abs(referenceRow[channel][x] - distortedRow[channel][x]);
          rowSquaredError += (long) error * error;
          maxError = Math.max(maxError, error);
        }
        squaredError += (double) rowSquaredError;
      }
    }
    double sampleCount = (double) reference.width() * reference.height() * referenceRow.length;
    return new Psnr(toDecibels(squaredError / sampleCount, reference.getMaxSample()), maxError);
  }

  /** Returns the PSNR of a mean squared error, for samples whose maximum value is {@code peak}. */
  public static double toDecibels(double meanSquaredError, double peak) {
    return 10 * StrictMath.log10(peak * peak / meanSquaredError);
  }
}
