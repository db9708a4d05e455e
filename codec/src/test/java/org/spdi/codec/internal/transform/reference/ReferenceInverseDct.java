package org.spdi.codec.internal.transform.reference;

import static org.spdi.codec.internal.transform.reference.ReferenceMath.tabulate;

import java.util.Arrays;

/** Turns a block's values into its pixels, as in transform-blocks.md. */
final class ReferenceInverseDct {
  private static final float[] COS = tabulate(256, k -> (float) StrictMath.cos(Math.PI * k / 128));

  private ReferenceInverseDct() {}

  /** Returns pixels by Y and then X. */
  static float[][] computeInverse(ReferenceShape shape, float[] values, float mean) {
    float[][] rows = new float[shape.height][shape.width];
    for (int i = 0; i < values.length; i++) {
      if (shape.skipsDct()) {
        rows[i / shape.width][i % shape.width] = values[i] + mean;
      } else {
        int u = shape.scan.get(i).u();
        int v = shape.scan.get(i).v();
        double square = (u == 0 ? 1.0 : 2.0) * (v == 0 ? 1 : 2) / (shape.width * shape.height);
        rows[v][u] = values[i] * (float) Math.sqrt(square);
      }
    }
    if (shape.skipsDct()) {
      return rows;
    }
    rows[0][0] += mean;
    return transpose(transformRows(transpose(transformRows(rows))));
  }

  private static float[][] transformRows(float[][] lines) {
    return Arrays.stream(lines)
        .map(c -> c.length <= 16 ? computeByButterflies(c) : computeByGroups(c))
        .toArray(float[][]::new);
  }

  private static float[] computeByButterflies(float[] c) {
    int n = c.length;
    if (n == 1) {
      return c;
    }
    float[] even = computeByButterflies(tabulate(n / 2, k -> c[2 * k]));
    float[] odd =
        computeByButterflies(tabulate(n / 2, k -> k == 0 ? c[1] : c[2 * k + 1] + c[2 * k - 1]));
    float[] line = new float[n];
    for (int x = 0; x < n / 2; x++) {
      float scaledOdd = odd[x] * (float) (0.5 / StrictMath.cos(Math.PI * (2 * x + 1) / (2 * n)));
      line[x] = even[x] + scaledOdd;
      line[n - 1 - x] = even[x] - scaledOdd;
    }
    return line;
  }

  private static float[] computeByGroups(float[] c) {
    int n = c.length;
    float[] line = new float[n];
    for (int g = 0; g < n; g += 8) {
      for (int x = 0; x < n / 2; x++) {
        int m = Math.min(x, n / 2 - 1 - x);
        float[] p = new float[8];
        for (int k = 0; k < 8; k++) {
          p[k] = c[g + k] * COS[(2 * (k % 2 == 0 ? m : x) + 1) * (g + k) * (64 / n) % 256];
        }
        float even = m == x ? (p[0] + p[4]) + (p[2] + p[6]) : (p[0] + p[4]) - (p[2] + p[6]);
        float odd = (p[1] + p[3]) + (p[5] + p[7]);
        line[x] += even + odd;
        line[n - 1 - x] += even - odd;
      }
    }
    return line;
  }

  private static float[][] transpose(float[][] rows) {
    float[][] columns = new float[rows[0].length][];
    Arrays.setAll(columns, x -> tabulate(rows.length, y -> rows[y][x]));
    return columns;
  }
}
