package org.spdi.codec.internal.atoms.search;

import static org.spdi.codec.internal.atoms.reconstruction.Upsampler.A;
import static org.spdi.codec.internal.atoms.reconstruction.Upsampler.B;
import static org.spdi.codec.internal.atoms.reconstruction.Upsampler.C;
import static org.spdi.codec.internal.atoms.reconstruction.Upsampler.D;
import static org.spdi.codec.internal.atoms.reconstruction.Upsampler.E;
import static org.spdi.codec.internal.atoms.reconstruction.Upsampler.F;

import java.util.Arrays;
import org.spdi.codec.internal.atoms.reconstruction.ChannelWindow;
import org.spdi.codec.internal.atoms.reconstruction.Upsampler;
import org.spdi.codec.picture.Region;

/**
 * The residual on one level's grid, with a zero margin that kernels may read. Values double with
 * each downsampling, so that energies are comparable between levels.
 */
final class ResidualGrid {
  final int width;
  final int height;
  final int stride;
  final float[][] planes;
  private final int origin;

  ResidualGrid(int width, int height, int channelCount, int margin) {
    this.width = width;
    this.height = height;
    stride = width + margin;
    origin = margin * stride + margin;
    planes = new float[channelCount][(int) computePlaneSize(width, height, margin)];
  }

  /** Returns the number of values in a plane, including its margin. */
  static long computePlaneSize(int width, int height, int margin) {
    return (long) (width + margin) * (height + 2 * margin) + margin;
  }

  int getIndex(int x, int y) {
    return origin + y * stride + x;
  }

  /**
   * Returns the inner product of {@code channel} with the first {@code tapCount} taps of a kernel.
   */
  float correlate(int channel, int center, CorrelationKernel kernel, int[] offsets, int tapCount) {
    float[] plane = planes[channel];
    float[] weights = kernel.weights;
    float sign = kernel.symmetrySign;
    float even = 0;
    float odd = 0;
    for (int i = 0; i < tapCount; i += 2) {
      int first = offsets[i];
      int second = offsets[i + 1];
      even += weights[i] * (plane[center + first] + sign * plane[center - first]);
      odd += weights[i + 1] * (plane[center + second] + sign * plane[center - second]);
    }
    return even + odd;
  }

  /** Adds a multiple of a kernel, centered on a point, to a channel. */
  void addKernel(int channel, int x, int y, CorrelationKernel kernel, int[] offsets, float factor) {
    float[] plane = planes[channel];
    float[] weights = kernel.weights;
    int center = getIndex(x, y);
    float mirroredFactor = factor * kernel.symmetrySign;
    if (kernel.isInside(x, y, width, height)) {
      for (int i = 0; i < weights.length; i++) {
        plane[center + offsets[i]] += factor * weights[i];
        plane[center - offsets[i]] += mirroredFactor * weights[i];
      }
      return;
    }
    for (int i = 0; i < weights.length; i++) {
      if (contains(x + kernel.dx[i], y + kernel.dy[i])) {
        plane[center + offsets[i]] += factor * weights[i];
      }
      if (contains(x - kernel.dx[i], y - kernel.dy[i])) {
        plane[center - offsets[i]] += mirroredFactor * weights[i];
      }
    }
  }

  boolean contains(int x, int y) {
    return (x | y | (width - 1 - x) | (height - 1 - y)) >= 0;
  }

  /** Returns a channel's energy in the part of a square that lies on the grid. */
  float computeEnergy(int channel, int left, int top, int side) {
    float[] plane = planes[channel];
    float sum = 0;
    int columnCount = Math.min(side, width - left);
    for (int y = top; y < Math.min(height, top + side); y++) {
      float row = 0;
      for (int i = getIndex(left, y); i < getIndex(left, y) + columnCount; i++) {
        row += plane[i] * plane[i];
      }
      sum += row;
    }
    return sum;
  }

  /** Subtracts a channel's mean, and returns it. */
  float subtractMean(int channel) {
    float[] plane = planes[channel];
    double sum = 0;
    for (float value : plane) {
      sum += value;
    }
    float mean = (float) (sum / width / height);
    for (int y = 0; y < height; y++) {
      for (int i = getIndex(0, y); i < getIndex(width, y); i++) {
        plane[i] -= mean;
      }
    }
    return mean;
  }

  /**
   * Sets this grid to {@code finer} downsampled by the transpose of the decoder's upsampling
   * filter.
   */
  void downsampleFrom(ResidualGrid finer) {
    float[][] ring = new float[16][finer.width];
    int[] ringRowIndices = new int[ring.length];
    float[][] rows = new float[4 * Upsampler.RADIUS][];
    float[] zeros = new float[finer.width];
    float[] sum = new float[finer.width];
    float[] line = new float[2 * width + rows.length];
    for (int channel = 0; channel < planes.length; channel++) {
      Arrays.fill(ringRowIndices, -1);
      for (int y = 0; y < height; y++) {
        for (int i = 0; i < rows.length; i++) {
          int row = Upsampler.mirrorIndex(2 * y - 5 + i, 2 * height);
          rows[i] = row < finer.height ? ring[row % ring.length] : zeros;
          if (row < finer.height && ringRowIndices[row % ring.length] != row) {
            ringRowIndices[row % ring.length] = row;
            System.arraycopy(
                finer.planes[channel], finer.getIndex(0, row), rows[i], 0, finer.width);
          }
        }
        Arrays.fill(sum, 0);
        addSymmetricRows(sum, rows, 0, F, A);
        addSymmetricRows(sum, rows, 2, E, B);
        addSymmetricRows(sum, rows, 4, D, C);
        System.arraycopy(sum, 0, line, 5, finer.width);
        for (int i = 0; i < 5; i++) {
          line[4 - i] = line[5 + Upsampler.mirrorIndex(-1 - i, 2 * width)];
          line[5 + 2 * width + i] = line[5 + Upsampler.mirrorIndex(2 * width + i, 2 * width)];
        }
        downsampleRow(line, planes[channel], getIndex(0, y));
      }
    }
  }

  private static void addSymmetricRows(
      float[] sum, float[][] rows, int first, float outer, float inner) {
    float[] a = rows[first];
    float[] b = rows[11 - first];
    float[] c = rows[first + 1];
    float[] d = rows[10 - first];
    for (int i = 0; i < sum.length; i++) {
      sum[i] = sum[i] + outer * (a[i] + b[i]) + inner * (c[i] + d[i]);
    }
  }

  private void downsampleRow(float[] line, float[] plane, int start) {
    for (int x = 0; x < width; x++) {
      int i = 2 * x;
      float outer = F * (line[i] + line[i + 11]) + A * (line[i + 1] + line[i + 10]);
      float middle = E * (line[i + 2] + line[i + 9]) + B * (line[i + 3] + line[i + 8]);
      float inner = D * (line[i + 4] + line[i + 7]) + C * (line[i + 5] + line[i + 6]);
      plane[start + x] = 0.5f * (outer + middle + inner);
    }
  }

  /** Copies a channel. */
  ChannelWindow copyChannel(int channel) {
    ChannelWindow copy = new ChannelWindow(new Region(0, 0, width, height));
    for (int y = 0; y < height; y++) {
      System.arraycopy(planes[channel], getIndex(0, y), copy.rows[y], 0, width);
    }
    return copy;
  }

  /**
   * Upsamples the change of {@code channel} since {@code snapshot}, which is overwritten, and adds
   * it to {@code finer}.
   */
  void propagateChange(int channel, ChannelWindow snapshot, ResidualGrid finer) {
    for (int y = 0; y < height; y++) {
      float[] row = snapshot.rows[y];
      for (int x = 0, start = getIndex(0, y); x < width; x++) {
        row[x] = 0.5f * (planes[channel][start + x] - row[x]);
      }
    }
    ChannelWindow widened = Upsampler.upsampleHorizontally(snapshot, width, 0, finer.width);
    float[] change = new float[finer.width];
    float[] row = new float[finer.width];
    for (int y = 0; y < finer.height; y++) {
      Upsampler.interpolateRow(widened, height, y, change);
      System.arraycopy(finer.planes[channel], finer.getIndex(0, y), row, 0, row.length);
      for (int x = 0; x < row.length; x++) {
        row[x] += change[x];
      }
      System.arraycopy(row, 0, finer.planes[channel], finer.getIndex(0, y), row.length);
    }
  }
}
