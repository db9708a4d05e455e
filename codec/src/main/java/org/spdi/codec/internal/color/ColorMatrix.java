package org.spdi.codec.internal.color;

import org.spdi.codec.picture.SampleLayout;

/**
 * The color transform between samples and the planes of a lossy layer. Planes are in 8-bit units at
 * every depth, and are 0 for mid-gray. A gray picture has only the luma plane.
 */
public final class ColorMatrix {
  /** The stored value of an entry of 1. */
  public static final int UNIT = 1 << 13;

  private static final float MID_GRAY = 128;

  /** Adding this rounds a sample, and leaves it in the low bits of the float. */
  private static final float ROUNDING_BIAS = 3 << 22;

  private final short[] entries;
  private final float[] inverseMatrix = new float[9];
  private final float[] forwardMatrix = new float[9];

  /**
   * Takes the inverse matrix in units of {@link #UNIT}, with a row for each of red, green and blue.
   */
  public ColorMatrix(short[] entries) {
    this.entries = entries.clone();
    for (int i = 0; i < 9; i++) {
      inverseMatrix[i] = entries[i] / (float) UNIT;
    }
    invertMatrix(inverseMatrix, forwardMatrix);
  }

  /** Returns the matrix whose planes are the given combinations of red, green and blue. */
  public static ColorMatrix ofForwardRows(float... rows) {
    float[] inverse = new float[9];
    invertMatrix(rows, inverse);
    short[] entries = new short[9];
    for (int i = 0; i < 9; i++) {
      entries[i] = (short) Math.round(inverse[i] * UNIT);
    }
    return new ColorMatrix(entries);
  }

  /**
   * Returns the orthonormal matrix whose chroma axes, R − B and R − 2G + B, are rotated by {@code
   * angle} radians.
   */
  public static ColorMatrix createOrthonormal(double angle) {
    double cos = StrictMath.cos(angle);
    double sin = StrictMath.sin(angle);
    short[] entries = new short[9];
    for (int channel = 0; channel < 3; channel++) {
      double first = (1 - channel) / Math.sqrt(2);
      double second = (channel == 1 ? -2 : 1) / Math.sqrt(6);
      entries[3 * channel] = (short) Math.round(UNIT / Math.sqrt(3));
      entries[3 * channel + 1] = (short) Math.round(UNIT * (cos * first + sin * second));
      entries[3 * channel + 2] = (short) Math.round(UNIT * (cos * second - sin * first));
    }
    return new ColorMatrix(entries);
  }

  public short[] getEntries() {
    return entries.clone();
  }

  /** Returns the luma of a gray level in 8-bit units. */
  public float computeGrayLuma(float gray) {
    return (forwardMatrix[0] + forwardMatrix[1] + forwardMatrix[2]) * (gray - MID_GRAY);
  }

  /** Converts {@code count} pixels to planes, stored from {@code offset} onwards. */
  public void toPlanes(
      SampleLayout layout, int[][] samples, int count, float[][] planes, int offset) {
    float scale = 255f / layout.maxSample();
    float midGray = MID_GRAY / scale;
    float grayGain = (forwardMatrix[0] + forwardMatrix[1] + forwardMatrix[2]) * scale;
    float[] m = forwardMatrix;
    int[] red = samples[0];
    int[] green = samples[planes.length / 2];
    int[] blue = samples[planes.length - 1];
    float[] luma = planes[0];
    float[] first = planes[planes.length / 2];
    float[] second = planes[planes.length - 1];
    for (int i = 0; i < count; i++) {
      // Differences from green keep the chroma of a neutral pixel at exactly 0.
      float r = scale * (red[i] - green[i]);
      float b = scale * (blue[i] - green[i]);
      first[offset + i] = m[3] * r + m[5] * b;
      second[offset + i] = m[6] * r + m[8] * b;
      // Luma is stored last, since for a gray picture all three arrays are the same.
      luma[offset + i] = grayGain * (green[i] - midGray) + m[0] * r + m[2] * b;
    }
  }

  /**
   * Converts the pixels in [{@code from}, {@code to}) of each plane's row, and stores them at the
   * start of each row of {@code samples}.
   */
  public void toSamples(
      SampleLayout layout, float[][] planes, int from, int to, float[] scratch, int[][] samples) {
    int max = layout.maxSample();
    float scale = max / 255f;
    for (int channel = 0; channel < planes.length; channel++) {
      float a = inverseMatrix[3 * channel] * scale;
      float b = planes.length == 1 ? 0 : inverseMatrix[3 * channel + 1] * scale;
      float c = planes.length == 1 ? 0 : inverseMatrix[3 * channel + 2] * scale;
      combinePlanes(scratch, planes, a, b, c, MID_GRAY * scale, from, to);
      clampAndBias(scratch, from, to, max);
      extractSamples(scratch, from, to, max, samples[channel]);
    }
  }

  private static void combinePlanes(
      float[] out, float[][] planes, float a, float b, float c, float offset, int from, int to) {
    float[] luma = planes[0];
    float[] first = planes[planes.length / 2];
    float[] second = planes[planes.length - 1];
    for (int i = from; i < to; i++) {
      out[i] = offset + a * luma[i] + b * first[i] + c * second[i];
    }
  }

  // Math.min and a cast would each cost more than all the rest of the conversion.
  private static void clampAndBias(float[] values, int from, int to, float max) {

    for (int i = from; i < to; i++) {
      values[i] = 0.5f * (Math.abs(values[i]) - Math.abs(values[i] - max) + max) + ROUNDING_BIAS;
    }
  }

  private static void extractSamples(float[] values, int from, int to, int max, int[] samples) {
    for (int i = 0; i < to - from; i++) {
      samples[i] = Float.floatToRawIntBits(values[from + i]) & max;
    }
  }

  private static void invertMatrix(float[] m, float[] inverse) {
    for (int row = 0; row < 3; row++) {
      for (int column = 0; column < 3; column++) {
        int r1 = (column + 1) % 3 * 3;
        int r2 = (column + 2) % 3 * 3;
        int c1 = (row + 1) % 3;
        int c2 = (row + 2) % 3;
        inverse[3 * row + column] = m[r1 + c1] * m[r2 + c2] - m[r1 + c2] * m[r2 + c1];
      }
    }
    float determinant = m[0] * inverse[0] + m[1] * inverse[3] + m[2] * inverse[6];
    for (int i = 0; i < 9; i++) {
      inverse[i] /= determinant;
    }
  }
}
