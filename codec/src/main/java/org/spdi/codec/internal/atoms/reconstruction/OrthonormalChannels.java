package org.spdi.codec.internal.atoms.reconstruction;

/**
 * The orthonormal color transform of atoms: one luma and two chroma channels, centered on mid-gray.
 */
public final class OrthonormalChannels {
  private static final float LUMA = 0.57735026f;
  private static final float RED_BLUE = 0.70710677f;
  private static final float GREEN = 0.4082483f;
  private static final float MID_GRAY = 128;

  private OrthonormalChannels() {}

  /** Converts gray or RGB rows with values from 0 to 255 to channels, in place. */
  public static void convertFromColors(float[][] rows) {
    for (int i = 0; i < rows[0].length; i++) {
      if (rows.length == 1) {
        rows[0][i] -= MID_GRAY;
      } else {
        float red = rows[0][i];
        float green = rows[1][i];
        float blue = rows[2][i];
        rows[0][i] = (red + green + blue - 3 * MID_GRAY) * LUMA;
        rows[1][i] = (red - blue) * RED_BLUE;
        rows[2][i] = (red - 2 * green + blue) * GREEN;
      }
    }
  }

  /** Converts one row of the windows to samples from 0 to {@code maxSample}. */
  static void convertToSamples(ChannelWindow[] channels, int row, int maxSample, int[][] samples) {
    float scale = maxSample / 255f;
    float[] first = channels[0].rows[row];
    if (channels.length == 1) {
      for (int i = 0; i < first.length; i++) {
        samples[0][i] = roundSample(first[i] + MID_GRAY, scale, maxSample);
      }
      return;
    }
    float[] second = channels[1].rows[row];
    float[] third = channels[2].rows[row];
    for (int i = 0; i < first.length; i++) {
      float luma = first[i] * LUMA + MID_GRAY;
      float redBlue = second[i] * RED_BLUE;
      float green = third[i] * GREEN;
      samples[0][i] = roundSample(luma + green + redBlue, scale, maxSample);
      samples[1][i] = roundSample(luma - 2 * green, scale, maxSample);
      samples[2][i] = roundSample(luma + green - redBlue, scale, maxSample);
    }
  }

  private static int roundSample(float value, float scale, int maxSample) {
    return Math.max(0, Math.min(maxSample, (int) (value * scale + 0.5f)));
  }
}
