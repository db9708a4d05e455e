package org.spdi.codec.internal.pixel;

import java.io.IOException;
import java.util.Arrays;
import org.spdi.codec.internal.task.Interrupts;
import org.spdi.codec.picture.Limits;
import org.spdi.codec.picture.Region;
import org.spdi.codec.picture.SampleLayout;
import org.spdi.codec.picture.SampleLayout.Colours;
import org.spdi.codec.picture.SampleSink;
import org.spdi.codec.picture.SampleSource;

/**
 * Resamples a region of a picture with a tent filter, buffering only the rows that the filter
 * spans. Colors are premultiplied by alpha, and palette indices use the nearest neighbor.
 */
public final class Resampler {
  /** Gives the rows of {@link #getSourceRegion} from the top down, each at most once. */
  public interface SourceRows {
    /** Copies a row's needed pixels to the start of one array for each plane. */
    void readRow(int y, int[][] rows) throws IOException;
  }

  private final SampleLayout layout;
  private final Region region;
  private final ResamplingAxis horizontalAxis;
  private final ResamplingAxis verticalAxis;

  /**
   * Prepares to compute {@code region} of the picture scaled to {@code width} by {@code height}.
   */
  public Resampler(SampleLayout layout, int width, int height, Region region) {
    this.layout = layout;
    this.region = region;
    boolean nearest = layout.colours() == Colours.PALETTE;
    horizontalAxis = new ResamplingAxis(layout.width(), width, nearest);
    verticalAxis = new ResamplingAxis(layout.height(), height, nearest);
  }

  /** Writes a region of a source, as it would be at this width and height, to a sink. */
  public static void resampleSource(
      SampleSource source, int width, int height, Region region, SampleSink sink)
      throws IOException {
    Resampler resampler = new Resampler(source.layout(), width, height, region);
    Region sourceRegion = resampler.getSourceRegion();
    resampler.resampleRows(
        (y, rows) -> source.read(sourceRegion.x(), y, sourceRegion.width(), rows), sink);
  }

  /** Returns the region of the source that the output depends on. */
  public Region getSourceRegion() {
    int x = horizontalAxis.getFirstTap(region.x());
    int y = verticalAxis.getFirstTap(region.y());
    return new Region(
        x,
        y,
        horizontalAxis.getEndTap(region.right() - 1) - x,
        verticalAxis.getEndTap(region.bottom() - 1) - y);
  }

  /** Writes the region to a sink. */
  public void resampleRows(SourceRows source, SampleSink sink) throws IOException {
    Region sourceRegion = getSourceRegion();
    int planes = layout.planes();
    int width = region.width();
    int span = Math.min(verticalAxis.getMaxTapCount(), sourceRegion.height());
    Limits.checkHeap(
        (long) Float.BYTES * planes * ((span + 2L) * width + 3L * sourceRegion.width()),
        "resampling");
    float[][] taps = new float[width][];
    for (int x = 0; x < width; x++) {
      taps[x] = horizontalAxis.computeWeights(region.x() + x);
    }
    int[][] input = new int[planes][sourceRegion.width()];
    float[] premultiplied = new float[sourceRegion.width()];
    float[][][] ringBuffer = new float[span][planes][width];
    float[][] sums = new float[planes][width];
    int[][] output = new int[planes][width];
    int next = 0;
    for (int y = region.y(); y < region.bottom(); y++) {
      Interrupts.checkInterrupted();
      int first = verticalAxis.getFirstTap(y);
      for (next = Math.max(next, first); next < verticalAxis.getEndTap(y); next++) {
        Interrupts.checkInterrupted();
        source.readRow(next, input);
        for (int p = 0; p < planes; p++) {
          premultiplyAlpha(input, p, premultiplied);
          filterRow(premultiplied, sourceRegion.x(), taps, ringBuffer[next % span][p]);
        }
      }
      float[] weights = verticalAxis.computeWeights(y);
      for (int p = 0; p < planes; p++) {
        float[] sum = sums[p];
        Arrays.fill(sum, 0);
        for (int i = 0; i < weights.length; i++) {
          float[] row = ringBuffer[(first + i) % span][p];
          for (int x = 0; x < width; x++) {
            sum[x] += weights[i] * row[x];
          }
        }
      }
      roundRow(sums, output);
      sink.write(region.x(), y, width, 0, output);
    }
  }

  private boolean isPremultiplied(int plane) {
    return layout.alpha() && plane < layout.planes() - 1;
  }

  private void premultiplyAlpha(int[][] input, int plane, float[] premultiplied) {
    int[] samples = input[plane];
    int[] alpha = input[input.length - 1];
    boolean byAlpha = isPremultiplied(plane);
    for (int x = 0; x < premultiplied.length; x++) {
      premultiplied[x] = byAlpha ? samples[x] * (float) alpha[x] : (float) samples[x];
    }
  }

  private void filterRow(float[] row, int left, float[][] taps, float[] filtered) {
    for (int x = 0; x < filtered.length; x++) {
      float[] weights = taps[x];
      int start = horizontalAxis.getFirstTap(region.x() + x) - left;
      float sum = 0;
      for (int i = 0; i < weights.length; i++) {
        sum += weights[i] * row[start + i];
      }
      filtered[x] = sum;
    }
  }

  private void roundRow(float[][] sums, int[][] output) {
    float[] alpha = sums[sums.length - 1];
    for (int p = 0; p < sums.length; p++) {
      boolean byAlpha = isPremultiplied(p);
      for (int x = 0; x < alpha.length; x++) {
        float sample = !byAlpha ? sums[p][x] : alpha[x] > 0 ? sums[p][x] / alpha[x] : 0;
        output[p][x] = Math.min((int) (sample + 0.5f), layout.maxSample());
      }
    }
  }

  /** Which of {@code sourceLength} samples each of {@code targetLength} samples is made of. */
  private record ResamplingAxis(int sourceLength, int targetLength, boolean nearest) {
    double getCenter(int index) {
      return (index + 0.5) * sourceLength / targetLength;
    }

    double getRadius() {
      return Math.max(1, sourceLength / (double) targetLength);
    }

    int getMaxTapCount() {
      return nearest ? 1 : (int) (2 * getRadius()) + 2;
    }

    int getFirstTap(int index) {
      return (int) (nearest ? getCenter(index) : Math.max(0, getCenter(index) - getRadius() + 0.5));
    }

    int getEndTap(int index) {
      return nearest
          ? getFirstTap(index) + 1
          : (int) Math.min(sourceLength, getCenter(index) + getRadius() + 0.5);
    }

    float[] computeWeights(int index) {
      int first = getFirstTap(index);
      float[] weights = new float[getEndTap(index) - first];
      double sum = 0;
      for (int i = 0; i < weights.length; i++) {
        weights[i] =
            (float) Math.max(0, getRadius() - Math.abs(first + i + 0.5 - getCenter(index)));
        sum += weights[i];
      }
      for (int i = 0; i < weights.length; i++) {
        weights[i] = (float) (weights[i] / sum);
      }
      return weights;
    }
  }
}
