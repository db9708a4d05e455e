package org.spdi.codec.internal.lossless;

import static java.lang.Math.abs;
import static org.spdi.codec.internal.lossless.ReferenceScreenDecoder.MASKED;
import static org.spdi.codec.internal.lossless.ReferenceScreenDecoder.clamp;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.spdi.codec.internal.entropy.RangeDecoder;

/** An unoptimized decoder of the photo model, written from docs/format/exact-photo.md. */
final class ReferencePhotoDecoder {
  private static final int[][] CURRENT_PLANE_TAPS = {
    {-1, 0}, {-2, 0}, {0, -1}, {-1, -1}, {1, -1}, {0, -2}, {-2, -1}, {2, -1}, {-1, -2},
    {1, -2}, {-2, -2}, {2, -2}, {0, -3}, {-3, -1}, {3, -1}, {-1, -3}, {1, -3}, {3, -2}
  };
  private static final int[][] PREVIOUS_PLANE_TAPS = {
    {0, 0}, {-1, 0}, {0, -1}, {1, 0}, {0, 1}, {-1, -1}, {1, -1}, {-1, 1}, {1, 1}
  };

  private final RangeDecoder decoder;
  private final int width;
  private final int height;
  private final int max;
  private final ReferenceScreenDecoder screen;
  private final PlaneDecoder[] planeDecoders;
  private int tokenCount;

  /**
   * {@code screen} holds the screen model's pixels for the hybrid method, and is otherwise null.
   */
  ReferencePhotoDecoder(
      RangeDecoder decoder,
      int width,
      int height,
      int planeCount,
      int max,
      ReferenceScreenDecoder screen) {
    this.decoder = decoder;
    this.width = width;
    this.height = height;
    this.max = max;
    this.screen = screen;
    while (getTokenBase(tokenCount) <= 2 * max) {
      tokenCount++;
    }
    planeDecoders = new PlaneDecoder[planeCount];
    Arrays.setAll(planeDecoders, PlaneDecoder::new);
    for (int step = 0; step <= height + planeCount - 2; step++) {
      for (int t = Math.max(0, step - height + 1); t < planeCount && t <= step; t++) {
        planeDecoders[t].decodeRow(step - t);
      }
    }
  }

  int getSample(int plane, int x, int y) {
    PlaneDecoder planeDecoder = planeDecoders[getPlaneIndex(plane)];
    return (int) planeDecoder.getValue(x, y) + planeDecoder.getBase(x, y);
  }

  private int getPlaneIndex(int t) {
    return planeDecoders.length >= 3 && t < 2 ? 1 - t : t;
  }

  private final class PlaneDecoder {
    private final int t;
    private final float[] w;
    private final float[][] values = new float[height][width];
    private final float[][] residuals = new float[height][width];
    private final float[][] u;
    private final Map<Object, TokenDistribution> tables = new HashMap<>();
    private final Map<Object, Integer> colorHistory = new HashMap<>();
    private float[] magnitudeHistory = new float[width];

    PlaneDecoder(int t) {
      this.t = t;
      u = new float[6 + Math.min(t, 2)][width];
      w = new float[18 + 9 * Math.min(t, 2)];
      w[2] = 1;
      int raw = decoder.codeUniform(8, 0);
      for (int k = 0; k < w.length; k++) {
        int anchor = k < 18 ? 2 : k < 27 ? 18 : 27;
        if (k != anchor) {
          int high = Math.min(decoder.codeExpGolomb(0), 4096 >> raw);
          w[k] = decodeZigzag((high << raw) + decoder.codeBits(raw, 0)) / 256f;
          w[anchor] -= w[k];
        }
      }
    }

    int getBase(int x, int y) {
      return t == 1 || t == 2 ? (int) planeDecoders[0].getValue(x, y) : 0;
    }

    float getValue(int x, int y) {
      return values[clamp(y, 0, height - 1)][clamp(x, 0, width - 1)];
    }

    float getResidual(int x, int y) {
      return residuals[clamp(y, 0, height - 1)][clamp(x, 0, width - 1)];
    }

    float getFeature(int j, int x, int y) {
      return switch (j) {
        case 0 -> getValue(x - 1, y);
        case 1 -> getValue(x, y - 1);
        case 2 -> getValue(x - 1, y - 1);
        case 3 -> getValue(x + 1, y - 1);
        case 4 -> getResidual(x - 1, y);
        case 5 -> getResidual(x, y - 1);
        default -> planeDecoders[t - (j - 5)].getResidual(x, y);
      };
    }

    /** Returns the screen model's sample, or -1 if the photo model codes it. */
    int getKnownSample(int x, int y) {
      return screen == null || screen.getPixel(x, y) == MASKED
          ? -1
          : ReferenceScreenDecoder.getSample(screen.getPixel(x, y), getPlaneIndex(t));
    }

    void decodeRow(int y) {
      boolean anyMasked = false;
      for (int x = 0; x < width; x++) {
        anyMasked |= getKnownSample(x, y) < 0;
        values[y][x] = getKnownSample(x, y) - getBase(x, y);
      }
      if (!anyMasked) {
        return;
      }
      float[] linear = new float[width];
      float[] scales = new float[width];
      float west = y == 0 ? 0 : getValue(0, y - 1);
      float westWest = west;
      float rw = y == 0 ? 0 : getResidual(0, y - 1);
      float rww = rw;
      for (int x = 0; x < width; x++) {
        float p = west;
        scales[x] = (t == 0 ? 0.25f : 0.1f) + 0.5f * abs(rww) + 0.5f * abs(rw);
        if (y > 0) {
          for (int k = 2; k < w.length; k++) {
            int[] tap = k < 18 ? CURRENT_PLANE_TAPS[k] : PREVIOUS_PLANE_TAPS[k % 9];
            linear[x] +=
                w[k] * planeDecoders[k < 18 ? t : t + 1 - k / 9].getValue(x + tap[0], y + tap[1]);
          }
          linear[x] = linear[x] + w[1] * westWest + w[0] * west;
          float c = 0;
          for (int j = 1; j < u.length; j++) {
            c += j == 4 ? 0 : u[j][x] * getFeature(j, x, y);
          }
          float linearWeight = 1 - u[0][x] - u[1][x] - u[2][x] - u[3][x];
          p = c + u[0][x] * west + u[4][x] * rw + linearWeight * linear[x];
          scales[x] = computeScale(x, y, abs(rw), abs(rww));
        }
        int base = getBase(x, y);
        int q = (int) (4 * p + (4 * base + 2));
        int nearest = clamp(q >> 2, 0, max);
        boolean mirrored = (q & 2) == 0;
        int phase = (q & 1) ^ (mirrored ? 1 : 0);
        if (nearest == 0 || nearest == max) {
          mirrored = nearest > 0;
          phase = mirrored ? 3 : 2;
          p = nearest - base;
        }
        int v =
            getKnownSample(x, y) >= 0
                ? getKnownSample(x, y)
                : readSample(x, y, scales[x], nearest, mirrored, phase);
        westWest = west;
        west = values[y][x] = v - base;
        rww = rw;
        rw = residuals[y][x] = west - p;
      }
      updateWeights(y, linear, scales);
    }

    float computeScale(int x, int y, float rw, float rww) {
      float diagonal = t == 0 ? 0.12f : 0.07f;
      float s = t == 0 ? 0.25f : 0.1f;
      s =
          s
              + (t == 0 ? 0.12f : 0.04f) * abs(getResidual(x, y - 1))
              + (t == 0 ? 0.22f : 0.23f) * magnitudeHistory[x];
      s = s + diagonal * abs(getResidual(x - 1, y - 1)) + diagonal * abs(getResidual(x + 1, y - 1));
      if (t > 0) {
        PlaneDecoder previous = planeDecoders[t - 1];
        s =
            s
                + 0.04f * abs(previous.getResidual(x, y))
                + 0.02f * abs(planeDecoders[Math.max(0, t - 2)].getResidual(x, y));
        s =
            s
                + 0.025f * abs(previous.getResidual(x + 1, y))
                + 0.025f * abs(previous.getResidual(x, y + 1));
      }
      return s + (t == 0 ? 0.12f : 0.09f) * rww + (t == 0 ? 0.25f : 0.17f) * rw;
    }

    void updateWeights(int y, float[] linear, float[] scales) {
      magnitudeHistory = diffuseRow(magnitudeHistory, 0.375f, y);
      for (int x = 0; x < width; x++) {
        magnitudeHistory[x] += 0.25f * abs(getResidual(x, y));
      }
      if (y == 0) {
        return;
      }
      for (int x = 0; x < width; x++) {
        float[] f = new float[u.length];
        float e = 1.5f + 16 * (scales[x] * scales[x]);
        for (int j = 0; j < u.length; j++) {
          f[j] = getFeature(j, x, y) - (j < 4 ? linear[x] : 0);
          e += f[j] * f[j];
        }
        for (int j = 0; j < u.length; j++) {
          u[j][x] += 0.5f * getResidual(x, y) / e * f[j];
        }
      }
      Arrays.setAll(u, j -> diffuseRow(u[j], 0.49609375f, y));
    }

    int readSample(int x, int y, float expected, int nearest, boolean mirrored, int phase) {
      int scale = clamp((Float.floatToRawIntBits(expected) - 0x3D800000) >> 22, 0, 39);
      boolean usesColorHistory = t == 2 && max <= 255 && width * height >= 16384;
      Object key =
          usesColorHistory
              ? List.of((int) planeDecoders[1].getValue(x, y) & 255, getBase(x, y))
              : "";
      int pattern = 0;
      for (int i = 0; usesColorHistory && scale < 14 && i < 5; i++) {
        int bit = Math.floorMod(nearest + (mirrored ? 2 - i : i - 2), 32);
        pattern += ((colorHistory.getOrDefault(key, 0) >> bit) & 1) << i;
      }
      Object context = List.of(scale, phase, pattern);
      int k =
          tables
              .computeIfAbsent(context, unused -> new TokenDistribution(scale, phase))
              .readToken();
      int n =
          k < 16
              ? k
              : getTokenBase(k) + decoder.codeUniform(getTokenBase(k + 1) - getTokenBase(k), 0);
      int v = mirrored ? nearest - decodeZigzag(n) : nearest + decodeZigzag(n);
      v = v < 0 || v > max ? nearest : v;
      colorHistory.merge(key, 1 << (v % 32), (a, b) -> a | b);
      return v;
    }
  }

  private final class TokenDistribution {
    private final int[] counts = new int[tokenCount];
    private final char[] cdf = new char[tokenCount + 1];
    private int interval;
    private int used;

    TokenDistribution(int scale, int phase) {
      double s = Float.intBitsToFloat(0x3D800000 + ((2 * scale + 1) << 21));
      for (int k = 0; k < tokenCount; k++) {
        double m = decodeZigzag(k) - (phase < 2 ? (phase + 0.5) / 4 : 0);
        double mass =
            k < 16
                ? computeStudentCdf((m + 0.5) / s) - computeStudentCdf((m - 0.5) / s)
                : 2
                    * (computeStudentCdf(getTokenBase(k + 1) / (2 * s))
                        - computeStudentCdf(getTokenBase(k) / (2 * s)));
        counts[k] = (int) (1024 * mass);
      }
    }

    int readToken() {
      if (used == interval) {
        int total = 1 + Arrays.stream(counts).sum();
        long scale = ((32768L - tokenCount) << 24) / total;
        for (int k = 0; k < tokenCount; k++) {
          cdf[k + 1] = (char) (cdf[k] + 1 + ((counts[k] * scale) >> 24));
          counts[k] -= total > 1 << 17 ? counts[k] >> 2 : 0;
        }
        cdf[tokenCount] = 32768;
        interval = Math.min(1024, 2 * interval + 8);
        used = 0;
      }
      used++;
      int token = decoder.codeSymbol(cdf, 0, 0);
      counts[token] += 16;
      return token;
    }
  }

  private float[] diffuseRow(float[] row, float factor, int y) {
    float[] diffused = new float[width];
    for (int x = 0; x < width; x++) {
      diffused[x] =
          factor * (row[x] + row[clamp(y % 2 == 0 ? x + 1 : x - 1, 0, width - 1)]) + 1e-12f;
    }
    return diffused;
  }

  private static double computeStudentCdf(double z) {
    return z / Math.sqrt(4 + z * z) * (0.5 + 1 / (4 + z * z));
  }

  private static int getTokenBase(int k) {
    return k < 16 ? k : k < 32 ? (4 + k % 4) << (k / 4 - 2) : (2 + k % 2) << (k / 2 - 9);
  }

  private static int decodeZigzag(int n) {
    return n % 2 == 1 ? (n + 1) / 2 : -n / 2;
  }
}
