package org.spdi.codec.internal.lossless.search;

import java.util.Arrays;
import org.spdi.codec.internal.lossless.model.ScreenModel;
import org.spdi.codec.internal.lossless.syntax.SamplePalette;

/** Decides whether a plane group is coded with a sample palette, and applies it. */
final class PaletteSelector {
  private static final int BITS_PER_ENTRY = 8;

  private PaletteSelector() {}

  /**
   * Returns the distinct samples in ascending order, or {@link SamplePalette#NONE} if a palette is
   * estimated to save no bits. {@code invert} inverts that decision.
   */
  static int[] selectPalette(SourcePlanes planes, int maxSample, boolean invert) {
    int[] counts = new int[maxSample + 1];
    for (char[] plane : planes.samples) {
      for (char sample : plane) {
        counts[sample]++;
      }
    }
    int[] used =
        new int[Math.min(maxSample + 1, planes.getPlaneCount() * planes.samples[0].length)];
    int size = 0;
    for (int value = 0; value <= maxSample; value++) {
      if (counts[value] > 0) {
        used[size++] = value;
      }
    }
    used = Arrays.copyOf(used, size);
    boolean enablesScreenModel =
        maxSample > ScreenModel.MAX_SAMPLE && size <= ScreenModel.MAX_SAMPLE + 1;
    return size == 1 || (enablesScreenModel || savesBits(used, counts)) != invert
        ? used
        : SamplePalette.NONE;
  }

  private static boolean savesBits(int[] used, int[] counts) {
    long sampleCount = 0;
    for (int value : used) {
      sampleCount += counts[value];
    }
    long halfBitsSaved = 0;
    for (int i = 1; i + 1 < used.length; i++) {
      // Cap the weight: a flat background costs few bits with or without a palette.
      long weight = Math.min(counts[used[i]], 4 * sampleCount / used.length);
      int span = used[i + 1] - used[i - 1];
      halfBitsSaved += weight * (61 - Long.numberOfLeadingZeros((long) span * span));
    }
    return halfBitsSaved > sampleCount / 8 + 2L * BITS_PER_ENTRY * used.length;
  }

  /** Returns the planes with each sample replaced by its index in {@code palette}. */
  static SourcePlanes toIndices(SourcePlanes planes, int[] palette) {
    if (palette.length <= 1) {
      return planes;
    }
    char[] indices = new char[palette[palette.length - 1] + 1];
    for (int i = 0; i < palette.length; i++) {
      indices[palette[i]] = (char) i;
    }
    char[][] indexed = new char[planes.getPlaneCount()][planes.samples[0].length];
    for (int p = 0; p < indexed.length; p++) {
      char[] from = planes.samples[p];
      char[] to = indexed[p];
      for (int i = 0; i < to.length; i++) {
        to[i] = indices[from[i]];
      }
    }
    return new SourcePlanes(planes.width, planes.height, indexed);
  }
}
