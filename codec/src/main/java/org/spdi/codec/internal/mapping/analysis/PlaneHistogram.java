package org.spdi.codec.internal.mapping.analysis;

import org.spdi.codec.picture.SampleLayout;
import org.spdi.codec.picture.SampleSource;

/** The distribution of one color plane's visible samples, from which its range is estimated. */
final class PlaneHistogram {
  /** An inclusive range of samples. */
  record SampleRange(int min, int max) {
    int span() {
      return max - min;
    }
  }

  /** The fraction of the texture that is trimmed from each end of the range. */
  private static final double TAIL_FRACTION = 0.005;

  /** With less texture than this fraction of the samples, the plane is treated as graphics. */
  private static final double MIN_TEXTURE_FRACTION = 1.0 / 64;

  private static final int MIN_TEXTURE_COUNT = 32;

  private final boolean[] occupied;

  /**
   * Counts the medians of three adjacent, distinct samples. This excludes both isolated defective
   * pixels and constant regions, such as labels and borders.
   */
  private final long[] textureCounts;

  private long visibleCount;

  private PlaneHistogram(int maxSample) {
    occupied = new boolean[maxSample + 1];
    textureCounts = new long[maxSample + 1];
  }

  /** Returns the histogram of each color plane. */
  static PlaneHistogram[] measurePlanes(SampleSource source) {
    SampleLayout layout = source.layout();
    PlaneHistogram[] histograms = new PlaneHistogram[layout.colours().planes()];
    for (int plane = 0; plane < histograms.length; plane++) {
      histograms[plane] = new PlaneHistogram(layout.maxSample());
    }
    int[][] rows = new int[layout.planes()][layout.width()];
    for (int y = 0; y < layout.height(); y++) {
      source.read(0, y, layout.width(), rows);
      for (int plane = 0; plane < histograms.length; plane++) {
        int[] row = rows[plane];
        int count = layout.alpha() ? removeTransparent(row, rows[histograms.length]) : row.length;
        histograms[plane].addRow(row, count);
      }
    }
    return histograms;
  }

  private static int removeTransparent(int[] row, int[] alpha) {
    int count = 0;
    for (int x = 0; x < row.length; x++) {
      if (alpha[x] != 0) {
        row[count++] = row[x];
      }
    }
    return count;
  }

  private void addRow(int[] row, int count) {
    visibleCount += count;
    for (int x = 0; x < count; x++) {
      occupied[row[x]] = true;
    }
    for (int x = 2; x < count; x++) {
      int low = Math.min(row[x - 2], row[x - 1]);
      int high = Math.max(row[x - 2], row[x - 1]);
      if (low != high && row[x] != low && row[x] != high) {
        textureCounts[Math.max(low, Math.min(high, row[x]))]++;
      }
    }
  }

  /** Returns the range of all visible samples, which has a span of 0 if there are none. */
  SampleRange findFullRange() {
    return shrinkToOccupied(0, occupied.length - 1);
  }

  /** Returns the range of the largest cluster of texture, without outliers. */
  SampleRange findInlierRange() {
    SampleRange full = findFullRange();
    if (countTexture(full) < Math.max(MIN_TEXTURE_COUNT, MIN_TEXTURE_FRACTION * visibleCount)) {
      return full;
    }
    SampleRange core = trimTails(full);
    for (SampleRange gap = findLargestGap(core);
        gap.span() > 1 && 2 * gap.span() > core.span();
        gap = findLargestGap(core)) {
      SampleRange lower = new SampleRange(core.min, gap.min);
      SampleRange upper = new SampleRange(gap.max, core.max);
      core = trimTails(countTexture(lower) >= countTexture(upper) ? lower : upper);
    }
    if (core.span() == 0) {
      return full;
    }
    // The median removes local extrema, which a margin restores.
    int margin = core.span() / 8 + 1;
    int min = Math.max(full.min, extendTail(core.min, -1, core.span()) - margin);
    int max = Math.min(full.max, extendTail(core.max, 1, core.span()) + margin);
    return shrinkToOccupied(min, max);
  }

  private SampleRange shrinkToOccupied(int min, int max) {
    while (max > min && !occupied[max]) {
      max--;
    }
    while (min < max && !occupied[min]) {
      min++;
    }
    return new SampleRange(min, max);
  }

  private long countTexture(SampleRange range) {
    long count = 0;
    for (int sample = range.min; sample <= range.max; sample++) {
      count += textureCounts[sample];
    }
    return count;
  }

  private SampleRange trimTails(SampleRange range) {
    long tailCount = (long) (TAIL_FRACTION * countTexture(range));
    return new SampleRange(
        findQuantile(range.min, 1, tailCount), findQuantile(range.max, -1, tailCount));
  }

  private int findQuantile(int start, int direction, long tailCount) {
    int sample = start;
    for (long count = textureCounts[sample]; count <= tailCount; count += textureCounts[sample]) {
      sample += direction;
    }
    return sample;
  }

  /** Returns the two consecutive texture samples that are farthest apart. */
  private SampleRange findLargestGap(SampleRange range) {
    SampleRange largest = new SampleRange(range.min, range.min);
    for (int previous = range.min, sample = previous + 1; sample <= range.max; sample++) {
      if (textureCounts[sample] > 0) {
        largest = sample - previous > largest.span() ? new SampleRange(previous, sample) : largest;
        previous = sample;
      }
    }
    return largest;
  }

  /** Follows a contiguous tail of texture from {@code start}, for at most half of {@code span}. */
  private int extendTail(int start, int direction, int span) {
    int end = start;
    for (int sample = start;
        sample >= 0
            && sample < textureCounts.length
            && Math.abs(sample - start) <= span / 2
            && Math.abs(sample - end) <= span / 32 + 1;
        sample += direction) {
      end = textureCounts[sample] > 0 ? sample : end;
    }
    return end;
  }
}
