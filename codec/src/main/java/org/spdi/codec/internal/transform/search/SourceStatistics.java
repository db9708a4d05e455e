package org.spdi.codec.internal.transform.search;

import java.util.ArrayList;
import java.util.List;
import org.spdi.codec.internal.color.ColorMatrix;
import org.spdi.codec.internal.transform.CodingParameters;
import org.spdi.codec.internal.transform.model.FastMath;
import org.spdi.codec.picture.SampleLayout;
import org.spdi.codec.picture.SampleSource;

/** Statistics of a whole picture, estimated from a sample of its rows. */
final class SourceStatistics {
  /** The mean of {@link #estimateNoiseLevel} over the training photographs. */
  static final float TYPICAL_NOISE_LEVEL = 2.5f;

  private static final int TARGET_ROW_COUNT = 40;
  private static final int MIN_ROW_STRIDE = 8;
  private static final int MAX_COLUMN_COUNT = 2048;
  private static final int GRADIENT_DISTANCE = 4;

  private SourceStatistics() {}

  /** Returns the mean of log2(1 + |d|) over horizontal luma differences d, outside flat runs. */
  static float estimateNoiseLevel(SampleSource source) {
    double logSum = TYPICAL_NOISE_LEVEL;
    long count = 1;
    for (float[][] row : sampleRows(source)) {
      float[] luma = row[0];
      // The stride is odd so that the 8x8 block edges of an earlier JPEG are sampled without bias.
      for (int x = GRADIENT_DISTANCE; x < luma.length; x += 3) {
        logSum += FastMath.log2(1 + Math.abs(luma[x] - luma[x - 1]));
        count += luma[x] == luma[x - 1] && luma[x] == luma[x - GRADIENT_DISTANCE] ? 0 : 1;
      }
    }
    return (float) (logSum / count);
  }

  /**
   * Returns the index of the chroma rotation that decorrelates the two planes' gradients and puts
   * the larger variance in the first plane.
   */
  static int estimateChromaAngle(SampleSource source) {
    double cosineSum = 0;
    double sineSum = 0;
    for (float[][] row : sampleRows(source)) {
      for (int x = GRADIENT_DISTANCE; x < row[0].length && row.length > 1; x++) {
        float a = row[1][x] - row[1][x - GRADIENT_DISTANCE];
        float b = row[2][x] - row[2][x - GRADIENT_DISTANCE];
        cosineSum += a * a - b * b;
        sineSum += 2 * a * b;
      }
    }
    long angleIndex =
        Math.round(
            StrictMath.atan2(sineSum, cosineSum) / (2 * Math.PI) * CodingParameters.ANGLE_COUNT);
    return Math.floorMod(angleIndex, CodingParameters.ANGLE_COUNT);
  }

  /**
   * Returns sampled rows as orthonormal planes. In a picture wider than {@link #MAX_COLUMN_COUNT},
   * the sampled columns move from left to right as y increases.
   */
  private static List<float[][]> sampleRows(SampleSource source) {
    SampleLayout layout = source.layout();
    int width = Math.min(layout.width(), MAX_COLUMN_COUNT);
    int[][] samples = new int[layout.planes()][width];
    ColorMatrix colorMatrix = ColorMatrix.createOrthonormal(0);
    List<float[][]> rows = new ArrayList<>();
    for (int y = 0;
        y < layout.height();
        y += Math.max(MIN_ROW_STRIDE, layout.height() / TARGET_ROW_COUNT)) {
      float[][] planes = new float[layout.colours().planes()][width];
      source.read((int) ((long) (layout.width() - width) * y / layout.height()), y, width, samples);
      colorMatrix.toPlanes(layout, samples, width, planes, 0);
      rows.add(planes);
    }
    return rows;
  }
}
