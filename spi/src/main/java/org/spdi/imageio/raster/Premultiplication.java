package org.spdi.imageio.raster;

/** Converts rows of color between straight and premultiplied alpha, with rounding. */
final class Premultiplication {
  private Premultiplication() {}

  /** Divides in place. Multiplying again gives back every valid premultiplied sample. */
  static void unpremultiplyRow(int[] color, int[] alpha, int count, int maxSample) {
    for (int i = 0; i < count; i++) {
      int a = alpha[i];
      if (a != maxSample && a != 0) {
        color[i] = Integer.divideUnsigned(Math.min(color[i], a) * maxSample + a / 2, a);
      }
    }
  }

  /** Multiplies in place. */
  static void premultiplyRow(int[] color, int[] alpha, int count, int maxAlpha) {
    for (int i = 0; i < count; i++) {
      if (alpha[i] != maxAlpha) {
        color[i] = Integer.divideUnsigned(color[i] * alpha[i] + maxAlpha / 2, maxAlpha);
      }
    }
  }
}
