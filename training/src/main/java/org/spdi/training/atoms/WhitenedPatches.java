package org.spdi.training.atoms;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import org.spdi.codec.picture.Picture;
import org.spdi.codec.picture.SampleLayout;

/**
 * Samples patches like those the paper learns from. Its images were whitened by Olshausen and
 * Field's filter, f exp(-(f / 0.4)^4) at f cycles per pixel, and had a variance of 0.1.
 */
final class WhitenedPatches {
  private static final int RADIUS = 6;
  private static final int TAPS = 2 * RADIUS + 1;
  private static final double VARIANCE = 0.1;
  private static final double[][] FILTER = createFilter();

  /** The number of candidates per returned patch. About one in seven has enough variance. */
  private static final int OVERSAMPLING = 12;

  private WhitenedPatches() {}

  /**
   * Returns up to {@code count} square patches, row by row, that each have at least twice the
   * variance of the pictures. Pictures of even texture have none, and give those of highest
   * variance instead.
   */
  static List<double[]> samplePatches(List<Picture> pictures, int side, int count, Random random) {
    List<double[]> candidates = new ArrayList<>();
    double total = 0;
    for (int i = 0; i < OVERSAMPLING * count; i++) {
      candidates.add(
          sampleWhitenedPatch(pictures.get(random.nextInt(pictures.size())), side, random));
      total += computeVariance(candidates.get(i));
    }
    double mean = total / candidates.size();
    if (mean < 1e-6) {
      return List.of();
    }
    List<double[]> textured =
        candidates.stream().filter(patch -> computeVariance(patch) >= 2 * mean).toList();
    if (textured.size() < count) {
      candidates.sort(Comparator.comparingDouble(patch -> -computeVariance(patch)));
      textured = candidates;
    }
    List<double[]> chosen = List.copyOf(textured.subList(0, count));
    for (double[] patch : chosen) {
      for (int i = 0; i < patch.length; i++) {
        patch[i] *= Math.sqrt(VARIANCE / mean);
      }
    }
    return chosen;
  }

  /** Returns the mean square, which is the variance since whitening removes the mean. */
  static double computeVariance(double[] patch) {
    double sum = 0;
    for (double value : patch) {
      sum += value * value;
    }
    return sum / patch.length;
  }

  private static double[] sampleWhitenedPatch(Picture picture, int side, Random random) {
    SampleLayout layout = picture.layout();
    int span = side + 2 * RADIUS;
    int left = random.nextInt(Math.max(1, layout.width() - span + 1));
    int top = random.nextInt(Math.max(1, layout.height() - span + 1));
    double[][] gray = new double[span][span];
    for (int plane = 0; plane < layout.colours().planes(); plane++) {
      for (int y = 0; y < span; y++) {
        for (int x = 0; x < span; x++) {
          int column = Math.min(left + x, layout.width() - 1);
          int sample = picture.get(plane, column, Math.min(top + y, layout.height() - 1));
          gray[y][x] += 255.0 * sample / layout.maxSample() / layout.colours().planes();
        }
      }
    }
    double[] patch = new double[side * side];
    for (int y = 0; y < side; y++) {
      for (int v = 0; v < TAPS; v++) {
        for (int x = 0; x < side; x++) {
          double sum = 0;
          for (int u = 0; u < TAPS; u++) {
            sum += FILTER[v][u] * gray[y + v][x + u];
          }
          patch[y * side + x] += sum;
        }
      }
    }
    return patch;
  }

  /** Samples the filter's response at the frequencies of its own size, and inverts that. */
  private static double[][] createFilter() {
    double[][] filter = new double[TAPS][TAPS];
    for (int fy = -RADIUS; fy <= RADIUS; fy++) {
      for (int fx = -RADIUS; fx <= RADIUS; fx++) {
        double frequency = Math.sqrt(fx * fx + fy * fy) / TAPS;
        double gain = frequency * StrictMath.exp(-StrictMath.pow(frequency / 0.4, 4));
        for (int y = -RADIUS; y <= RADIUS; y++) {
          for (int x = -RADIUS; x <= RADIUS; x++) {
            double phase = 2 * Math.PI * (fx * x + fy * y) / TAPS;
            filter[y + RADIUS][x + RADIUS] += gain * StrictMath.cos(phase) / (TAPS * TAPS);
          }
        }
      }
    }
    return filter;
  }
}
