package org.spdi.codec.internal.encode.segmentation;

/** A grid of block mean colors. Empty blocks are interpolated from a pyramid (push-pull). */
final class MeanGrid {
  private final int width;
  private final int height;
  private final float[] counts;

  /** Sums before {@link #computeMeans}, and means after it. */
  private final float[][] planes;

  MeanGrid(int width, int height, int planeCount) {
    this.width = width;
    this.height = height;
    this.counts = new float[width * height];
    this.planes = new float[planeCount][width * height];
  }

  /** Adds the pixel at index {@code i} of {@code rows} to block (x, y). */
  void addPixel(int x, int y, int[][] rows, int i) {
    counts[y * width + x]++;
    for (int p = 0; p < planes.length; p++) {
      planes[p][y * width + x] += rows[p][i];
    }
  }

  boolean hasSamples(int x, int y) {
    return counts[y * width + x] > 0;
  }

  void computeMeans() {
    MeanGrid coarser = counts.length == 1 ? this : createHalfSize();
    for (int p = 0; p < planes.length; p++) {
      float[] plane = planes[p];
      for (int y = 0, index = 0; y < height; y++) {
        for (int x = 0; x < width; x++, index++) {
          plane[index] =
              counts[index] > 0
                  ? plane[index] / counts[index]
                  : coarser.interpolate(p, (x + 0.5f) / 2, (y + 0.5f) / 2);
        }
      }
    }
  }

  /** Interpolates bilinearly at (u, v). The center of the first block is (0.5, 0.5). */
  float interpolate(int plane, float u, float v) {
    int right = (int) (u + 0.5f);
    int below = (int) (v + 0.5f);
    float xFraction = u + 0.5f - right;
    float yFraction = v + 0.5f - below;
    int x0 = right == 0 ? 0 : right - 1;
    int x1 = right < width ? right : width - 1;
    int y0 = (below == 0 ? 0 : below - 1) * width;
    int y1 = (below < height ? below : height - 1) * width;
    float[] values = planes[plane];
    float top = values[y0 + x0] + xFraction * (values[y0 + x1] - values[y0 + x0]);
    float bottom = values[y1 + x0] + xFraction * (values[y1 + x1] - values[y1 + x0]);
    return top + yFraction * (bottom - top);
  }

  private MeanGrid createHalfSize() {
    MeanGrid half = new MeanGrid((width + 1) / 2, (height + 1) / 2, planes.length);
    downsampleSums(counts, half.counts, half.width);
    for (int p = 0; p < planes.length; p++) {
      downsampleSums(planes[p], half.planes[p], half.width);
    }
    half.computeMeans();
    return half;
  }

  private void downsampleSums(float[] fine, float[] coarse, int coarseWidth) {
    for (int y = 0; y < height; y++) {
      for (int x = 0; x < width; x++) {
        coarse[(y >> 1) * coarseWidth + (x >> 1)] += fine[y * width + x];
      }
    }
  }
}
