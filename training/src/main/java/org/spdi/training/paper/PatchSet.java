package org.spdi.training.paper;

import java.util.Arrays;
import java.util.Random;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;

/** The signals Y of the paper's experiments: an image's non-overlapping 8x8 patches. */
public final class PatchSet {
  /** The width and height of a patch, in pixels. */
  public static final int PATCH_SIDE = 8;

  /** The number of pixels in a patch. */
  public static final int PATCH_AREA = PATCH_SIDE * PATCH_SIDE;

  private final double[][] signals;
  private final DMatrixRMaj gramMatrix = new DMatrixRMaj(PATCH_AREA, PATCH_AREA);

  /**
   * Divides {@code image}, indexed by row and column, into complete patches.
   *
   * @param subtractMeans whether each patch's mean is subtracted
   */
  public PatchSet(double[][] image, boolean subtractMeans) {
    int columnCount = image[0].length / PATCH_SIDE;
    signals = new double[image.length / PATCH_SIDE * columnCount][PATCH_AREA];
    if (signals.length == 0) {
      throw new IllegalArgumentException(
          "the image must be at least 8x8, got " + image[0].length + "x" + image.length);
    }
    for (int patchIndex = 0; patchIndex < signals.length; patchIndex++) {
      double[] signal = signals[patchIndex];
      for (int y = 0; y < PATCH_SIDE; y++) {
        System.arraycopy(
            image[patchIndex / columnCount * PATCH_SIDE + y],
            patchIndex % columnCount * PATCH_SIDE,
            signal,
            y * PATCH_SIDE,
            PATCH_SIDE);
      }
      double mean = subtractMeans ? Arrays.stream(signal).sum() / PATCH_AREA : 0;
      for (int i = 0; i < PATCH_AREA; i++) {
        signal[i] -= mean;
      }
    }
    CommonOps_DDRM.multInner(new DMatrixRMaj(signals), gramMatrix);
    if (CommonOps_DDRM.trace(gramMatrix) < 1e-6) {
      throw new IllegalArgumentException(
          "the image must have a non-constant 8x8 patch to learn from");
    }
  }

  /**
   * Generates a piecewise-constant image of rectangles. Each is larger than a patch, so finite
   * differences leave at most five nonzero values in a patch: two junctions, two edges that exit
   * it, and its last pixel.
   */
  public static double[][] generateBrickImage(int side, long seed) {
    Random random = new Random(seed);
    double[][] image = new double[side][];
    for (int y = 0; y < side; ) {
      double[] row = new double[side];
      for (int x = 0; x < side; ) {
        int end = Math.min(side, x + 2 * PATCH_SIDE + random.nextInt(6 * PATCH_SIDE));
        Arrays.fill(row, x, end, random.nextInt(256));
        x = end;
      }
      int end = Math.min(side, y + 2 * PATCH_SIDE + random.nextInt(3 * PATCH_SIDE));
      Arrays.fill(image, y, end, row);
      y = end;
    }
    return image;
  }

  double[][] getSignals() {
    return signals;
  }

  /** Returns Y Yᵀ. */
  DMatrixRMaj getGramMatrix() {
    return gramMatrix;
  }
}
