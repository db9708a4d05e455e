package org.spdi.codec.internal.lossless.search;

import java.util.Arrays;
import org.spdi.codec.internal.lossless.model.LogisticMixer;
import org.spdi.codec.internal.lossless.reconstruction.PackedPixels;
import org.spdi.codec.picture.Region;
import org.spdi.codec.picture.SampleSource;

/** The source samples of one tile, as planes in raster order. */
final class SourcePlanes {
  private static final int MAX_UNSAMPLED_PIXELS = 128 * 128;
  private static final int STRIP_COUNT = 4;
  private static final int MIN_STRIP_ROWS = 8;
  private static final int SAMPLE_STRIDE = 7;
  private static final int COLOR_HASH_BITS = 12;

  final int width;
  final int height;
  final char[][] samples;

  SourcePlanes(int width, int height, char[][] samples) {
    this.width = width;
    this.height = height;
    this.samples = samples;
  }

  static SourcePlanes read(SampleSource source, Region tile) {
    int count = source.layout().planes();
    int width = tile.width();
    char[][] samples = new char[count][width * tile.height()];
    int[][] rows = new int[count][width];
    for (int y = 0; y < tile.height(); y++) {
      source.read(tile.x(), tile.y() + y, width, rows);
      for (int p = 0; p < count; p++) {
        storeRow(rows[p], samples[p], y * width);
      }
    }
    return new SourcePlanes(width, tile.height(), samples);
  }

  int getPlaneCount() {
    return samples.length;
  }

  /** Returns a view of planes {@code from} to {@code to} (exclusive). */
  SourcePlanes selectPlanes(int from, int to) {
    return new SourcePlanes(width, height, Arrays.copyOfRange(samples, from, to));
  }

  boolean isConstant(int plane) {
    char[] planeSamples = samples[plane];
    return Arrays.equals(
        planeSamples, 0, planeSamples.length - 1, planeSamples, 1, planeSamples.length);
  }

  /** Returns whether there are at least two planes, and all are equal. */
  boolean arePlanesIdentical() {
    for (int p = 1; p < getPlaneCount(); p++) {
      if (!Arrays.equals(samples[0], samples[p])) {
        return false;
      }
    }
    return getPlaneCount() > 1;
  }

  /** Estimates the percentage of pixels equal to their left or upper neighbor. */
  int estimateRepeatPercent() {
    int repeats = 0;
    int sampled = 1;
    for (int i = width; i < width * height; i += SAMPLE_STRIDE) {
      int left = 0;
      int above = 0;
      for (char[] plane : samples) {
        left |= plane[i] ^ plane[i - 1];
        above |= plane[i] ^ plane[i - width];
      }
      repeats += left == 0 || above == 0 ? 1 : 0;
      sampled++;
    }
    return 100 * repeats / sampled;
  }

  /** Returns whether the color count exceeds {@code limit}. Hash collisions may undercount. */
  boolean hasMoreColorsThan(int limit) {
    boolean[] seen = new boolean[1 << COLOR_HASH_BITS];
    int colorCount = 0;
    for (int i = 0; i < width * height && colorCount <= limit; i++) {
      int hash = 0;
      for (char[] plane : samples) {
        hash = (hash + plane[i]) * LogisticMixer.HASH_MULTIPLIER;
      }
      colorCount += seen[hash >>> (32 - COLOR_HASH_BITS)] ? 0 : 1;
      seen[hash >>> (32 - COLOR_HASH_BITS)] = true;
    }
    return colorCount > limit;
  }

  boolean isSampledInFull() {
    return width * height <= MAX_UNSAMPLED_PIXELS || height <= 2 * STRIP_COUNT * MIN_STRIP_ROWS;
  }

  /** Returns strips that total an eighth of the rows, or all of a small tile. */
  SourcePlanes sampleStrips() {
    if (isSampledInFull()) {
      return this;
    }
    int rows = Math.max(MIN_STRIP_ROWS, height / (8 * STRIP_COUNT));
    char[][] strips = new char[getPlaneCount()][STRIP_COUNT * rows * width];
    for (int p = 0; p < strips.length; p++) {
      for (int strip = 0; strip < STRIP_COUNT; strip++) {
        int top = (2 * strip + 1) * height / (2 * STRIP_COUNT) - rows / 2;
        System.arraycopy(samples[p], top * width, strips[p], strip * rows * width, rows * width);
      }
    }
    return new SourcePlanes(width, STRIP_COUNT * rows, strips);
  }

  private static void storeRow(int[] row, char[] plane, int start) {
    for (int x = 0; x < row.length; x++) {
      plane[start + x] = (char) row[x];
    }
  }

  /** Returns a copy in the screen model's layout. Every sample must be at most 255. */
  PackedPixels packPixels() {
    PackedPixels pixels = new PackedPixels(width, height, samples.length, false);
    for (int y = 0; y < height; y++) {
      for (int plane = 0; plane < samples.length; plane++) {
        pixels.packRow(samples[plane], y, 8 * plane);
      }
    }
    return pixels;
  }
}
