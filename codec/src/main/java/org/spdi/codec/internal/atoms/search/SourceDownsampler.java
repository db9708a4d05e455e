package org.spdi.codec.internal.atoms.search;

import java.util.Arrays;
import org.spdi.codec.internal.atoms.reconstruction.OrthonormalChannels;
import org.spdi.codec.internal.atoms.syntax.Pyramid;
import org.spdi.codec.internal.task.Workers;
import org.spdi.codec.picture.SampleLayout;
import org.spdi.codec.picture.SampleSource;

/** Downsamples a picture to its coded pixels with a box filter. */
final class SourceDownsampler {
  private SourceDownsampler() {}

  static void readReduced(
      SampleSource source, Pyramid pyramid, ResidualGrid residual, Workers workers) {
    SampleLayout layout = source.layout();
    int side = 1 << pyramid.reduction();
    int[][] samples = new int[layout.planes()][layout.width()];
    int[][] sums = new int[pyramid.getChannelCount()][layout.width()];
    float[][] rows = new float[pyramid.getChannelCount()][residual.width];
    for (int y = 0; y < residual.height; y++) {
      workers.checkAborted();
      int count = Math.min(side, layout.height() - y * side);
      for (int i = 0; i < count; i++) {
        source.read(0, y * side + i, layout.width(), samples);
        for (int channel = 0; channel < sums.length; channel++) {
          accumulateRow(sums[channel], samples[channel]);
        }
      }
      for (int channel = 0; channel < sums.length; channel++) {
        averageBoxes(sums[channel], side, 255f / layout.maxSample() / count, rows[channel]);
        Arrays.fill(sums[channel], 0);
      }
      OrthonormalChannels.convertFromColors(rows);
      for (int channel = 0; channel < rows.length; channel++) {
        System.arraycopy(
            rows[channel], 0, residual.planes[channel], residual.getIndex(0, y), residual.width);
      }
    }
  }

  private static void accumulateRow(int[] sums, int[] samples) {
    for (int x = 0; x < sums.length; x++) {
      sums[x] += samples[x];
    }
  }

  private static void averageBoxes(int[] sums, int side, float scale, float[] row) {
    for (int x = 0; x < row.length; x++) {
      int count = Math.min(side, sums.length - x * side);
      long sum = 0;
      for (int i = 0; i < count; i++) {
        sum += sums[x * side + i];
      }
      row[x] = (float) sum * scale / count;
    }
  }
}
