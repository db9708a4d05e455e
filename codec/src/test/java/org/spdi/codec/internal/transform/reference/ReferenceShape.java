package org.spdi.codec.internal.transform.reference;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** A shape of transform-dictionary.md, with its classes, its tree and its scan. */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
final class ReferenceShape {
  final int width;
  final int height;
  final boolean chroma;
  final List<ReferenceClass> classes = new ArrayList<>();
  final List<Integer> childCounts = new ArrayList<>();
  final List<Integer> leafModes = new ArrayList<>();
  final List<ScanPosition> scan = new ArrayList<>();

  ReferenceShape(int width, int height, boolean chroma) {
    this.width = width;
    this.height = height;
    this.chroma = chroma;
    for (int v = 0; v < Math.min(height, 32); v++) {
      for (int u = 0; u < Math.min(width, 32); u++) {
        float a = (float) u / width;
        float b = (float) v / height;
        scan.add(new ScanPosition(u, v, (float) Math.sqrt(a * a + b * b)));
      }
    }
    scan.sort(Comparator.comparingInt(c -> computeRank(c.u, width) + computeRank(c.v, height)));
  }

  private int computeRank(int u, int n) {
    double r = Math.sqrt((u + 0.5) / n);
    return (int) (65536 * r * (chroma ? r : Math.sqrt(r)));
  }

  boolean skipsDct() {
    return width * height <= 64;
  }

  int getCoefficientCount() {
    return Math.min(width * height, 256);
  }

  int getLowFrequencyCount() {
    return skipsDct() ? width * height : chroma ? 32 : 64;
  }

  int getPlaneCount() {
    return chroma ? 2 : 1;
  }

  int getModeCount() {
    return classes.size() * (width == height ? 2 : 1);
  }

  int getRootOutput() {
    return chroma ? 23 : 10;
  }

  /** Returns the first output of the coded block flags in {@code mode}. */
  int getCodedFlagsOutput(int mode) {
    return getRootOutput() + childCounts.size() + (mode << getPlaneCount());
  }

  int getReferenceCount() {
    return 2
            * (getReferenceLength(width) / getSubsampling(width)
                + getReferenceLength(height) / getSubsampling(height))
        + 4;
  }

  int getSubsampling(int n) {
    return Math.max(1, n / (chroma ? 8 : 16));
  }

  static int getReferenceLength(int n) {
    return n <= 8 ? 2 * n : n + n / 2;
  }

  record ScanPosition(int u, int v, float frequency) {}

  record ReferenceClass(
      float[][] predictor, float[][] synthesis, float[] frequencies, int cosine, int sine) {}
}
