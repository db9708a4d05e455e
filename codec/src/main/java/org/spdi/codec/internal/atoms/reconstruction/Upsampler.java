package org.spdi.codec.internal.atoms.reconstruction;

import org.spdi.codec.picture.Region;

/** Upsamples a grid by 2 along one axis with a 6-tap filter, mirrored at the edges. */
public final class Upsampler {
  /** The filter's radius, in coarse points. */
  public static final int RADIUS = 3;

  // The taps of an odd fine point, for coarse offsets -2 to 3; an even point uses them reversed.
  // They preserve linear ramps, and pass an atom's band within 2%.
  public static final float A = 4 / 256f;
  public static final float B = -26 / 256f;
  public static final float C = 220 / 256f;
  public static final float D = 75 / 256f;
  public static final float E = -21 / 256f;
  public static final float F = 4 / 256f;

  private Upsampler() {}

  /** Mirrors {@code index} into the range from 0 to {@code size - 1}. */
  public static int mirrorIndex(int index, int size) {
    if (index >= 0 && index < size) {
      return index;
    }
    int folded = Math.floorMod(index, 2 * size);
    return folded < size ? folded : 2 * size - 1 - folded;
  }

  /** Returns {@code count} upsampled columns, starting at fine column {@code first}. */
  public static ChannelWindow upsampleHorizontally(
      ChannelWindow coarse, int coarseWidth, int first, int count) {
    Region coarseRegion = coarse.region;
    ChannelWindow fine =
        new ChannelWindow(new Region(first, coarseRegion.y(), count, coarseRegion.height()));
    int left = first >> 1;
    int pairCount = ((first + count - 1) >> 1) - left + 1;
    int[] columns = new int[pairCount + 2 * RADIUS];
    for (int i = 0; i < columns.length; i++) {
      columns[i] = mirrorIndex(left - RADIUS + i, coarseWidth) - coarseRegion.x();
    }
    float[] line = new float[2 * pairCount];
    for (int y = 0; y < coarseRegion.height(); y++) {
      upsampleRow(coarse.rows[y], columns, line);
      System.arraycopy(line, first & 1, fine.rows[y], 0, count);
    }
    return fine;
  }

  private static void upsampleRow(float[] row, int[] columns, float[] line) {
    float p0 = row[columns[0]];
    float p1 = row[columns[1]];
    float p2 = row[columns[2]];
    float p3 = row[columns[3]];
    float p4 = row[columns[4]];
    float p5 = row[columns[5]];
    for (int i = 0; i < line.length / 2; i++) {
      float p6 = row[columns[i + 6]];
      line[2 * i] = A * p5 + B * p4 + C * p3 + D * p2 + E * p1 + F * p0;
      line[2 * i + 1] = A * p1 + B * p2 + C * p3 + D * p4 + E * p5 + F * p6;
      p0 = p1;
      p1 = p2;
      p2 = p3;
      p3 = p4;
      p4 = p5;
      p5 = p6;
    }
  }

  /** Returns {@code count} upsampled rows, starting at fine row {@code first}. */
  public static ChannelWindow upsampleVertically(
      ChannelWindow coarse, int coarseHeight, int first, int count) {
    ChannelWindow fine =
        new ChannelWindow(new Region(coarse.region.x(), first, coarse.region.width(), count));
    for (int y = 0; y < count; y++) {
      interpolateRow(coarse, coarseHeight, first + y, fine.rows[y]);
    }
    return fine;
  }

  /** Computes one fine row. */
  public static void interpolateRow(ChannelWindow coarse, int coarseHeight, int y, float[] output) {
    int coarseY = y >> 1;
    int direction = 2 * (y & 1) - 1;
    // Two loops of three rows, since the JIT does not vectorize one of six.
    float[] a = getMirroredRow(coarse, coarseHeight, coarseY - 2 * direction);
    float[] b = getMirroredRow(coarse, coarseHeight, coarseY - direction);
    float[] c = getMirroredRow(coarse, coarseHeight, coarseY);
    for (int i = 0; i < output.length; i++) {
      output[i] = A * a[i] + B * b[i] + C * c[i];
    }
    float[] d = getMirroredRow(coarse, coarseHeight, coarseY + direction);
    float[] e = getMirroredRow(coarse, coarseHeight, coarseY + 2 * direction);
    float[] f = getMirroredRow(coarse, coarseHeight, coarseY + 3 * direction);
    for (int i = 0; i < output.length; i++) {
      output[i] = output[i] + D * d[i] + E * e[i] + F * f[i];
    }
  }

  private static float[] getMirroredRow(ChannelWindow window, int height, int y) {
    return window.rows[mirrorIndex(y, height) - window.region.y()];
  }
}
