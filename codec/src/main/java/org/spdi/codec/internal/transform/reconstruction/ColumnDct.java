package org.spdi.codec.internal.transform.reconstruction;

import static org.spdi.codec.internal.transform.reconstruction.Dct1d.COSINE_TABLES;
import static org.spdi.codec.internal.transform.reconstruction.Dct1d.GROUP_SIZE;

import java.util.Arrays;
import org.spdi.codec.internal.transform.model.BlockShape;

/**
 * The 32- and 64-point DCT of all columns of a block at once, so that the JIT vectorizes across
 * them. Each value gets the float operations of {@link Dct1d} in the same order, which the format
 * fixes.
 */
final class ColumnDct {
  private final float[][] group = new float[GROUP_SIZE][BlockShape.MAX_SIDE];
  private final float[][] block = new float[BlockShape.MAX_SIDE][BlockShape.MAX_SIDE];
  private final float[] outerEven = new float[BlockShape.MAX_SIDE];
  private final float[] innerEven = new float[BlockShape.MAX_SIDE];
  private final float[] differences = new float[BlockShape.MAX_SIDE];
  private final float[] sums = new float[BlockShape.MAX_SIDE];

  /**
   * Computes the inverse DCT of {@code width} columns from their first {@code count} coefficients.
   * The block starts at {@code pixels[offset]}, and one of {@code dx} and {@code dy} is 1.
   */
  void computeInverse(
      int logHeight,
      int count,
      float[] coefficients,
      int width,
      float[] pixels,
      int offset,
      int dx,
      int dy) {
    int height = 1 << logHeight;
    for (int u = 0; u < count; u += GROUP_SIZE) {
      for (int k = 0; k < GROUP_SIZE; k++) {
        System.arraycopy(coefficients, (u + k) * BlockShape.MAX_SIDE, group[k], 0, width);
      }
      for (int y = 0; y < height / 4; y++) {
        int inner = height / 2 - 1 - y;
        int tableIndex = (u << (logHeight - 1)) + y * GROUP_SIZE;
        sumEvenTerms(COSINE_TABLES[logHeight], tableIndex, width);
        addOddTerms(
            COSINE_TABLES[logHeight],
            tableIndex,
            outerEven,
            u == 0,
            block[y],
            block[height - 1 - y],
            width);
        tableIndex += (inner - y) * GROUP_SIZE;
        addOddTerms(
            COSINE_TABLES[logHeight],
            tableIndex,
            innerEven,
            u == 0,
            block[inner],
            block[height - 1 - inner],
            width);
      }
    }
    for (int y = 0; dx == 1 && y < height; y++) {
      System.arraycopy(block[y], 0, pixels, offset + y * dy, width);
    }
    for (int y = 0; dx != 1 && y < height; y += 4) {
      storeTransposed(y, width, pixels, offset + y, dx);
    }
  }

  /** Computes the first {@code count} DCT coefficients of {@code width} columns. */
  void computeForward(
      int logHeight,
      int count,
      float[] pixels,
      int offset,
      int dx,
      int dy,
      int width,
      float[] coefficients) {
    int height = 1 << logHeight;
    for (int y = 0; dx == 1 && y < height; y++) {
      System.arraycopy(pixels, offset + y * dy, block[y], 0, width);
    }
    for (int y = 0; dx != 1 && y < height; y += 4) {
      loadTransposed(y, width, pixels, offset + y, dx);
    }
    for (int y = 0; y < height / 2; y++) {
      applyButterfly(block[y], block[height - 1 - y], width);
    }
    for (int y = 0; y < height / 4; y++) {
      applyButterfly(block[y], block[height / 2 - 1 - y], width);
    }
    float[] sum = sums;
    for (int u = 0; u < count; u++) {
      Arrays.fill(sum, 0, width, 0);
      int first = ((u & -GROUP_SIZE) << (logHeight - 1)) + u % GROUP_SIZE;
      for (int y = 0; y < height / 4; y += u % 2 == 0 ? 4 : 2) {
        addForwardTerms(COSINE_TABLES[logHeight], first, u, y, height, width);
      }
      System.arraycopy(sum, 0, coefficients, u * BlockShape.MAX_SIDE, width);
    }
  }

  /**
   * Adds four rows' terms of coefficient {@code u}, from row {@code y} onwards, to {@link #sums}.
   */
  private void addForwardTerms(float[] table, int first, int u, int y, int height, int width) {
    float[] sum = sums;
    int inner = height / 2 - 1 - y;
    int tableIndex = first + y * GROUP_SIZE;
    if (u % 2 == 0) {
      int row = u % 4 == 0 ? y : inner;
      int step = u % 4 == 0 ? 1 : -1;
      float[] p = block[row];
      float[] q = block[row + step];
      float[] r = block[row + 2 * step];
      float[] s = block[row + 3 * step];
      float a = table[tableIndex];
      float b = table[tableIndex + GROUP_SIZE];
      float c = table[tableIndex + 2 * GROUP_SIZE];
      float d = table[tableIndex + 3 * GROUP_SIZE];
      for (int x = 0; x < width; x++) {
        sum[x] = sum[x] + p[x] * a + q[x] * b + r[x] * c + s[x] * d;
      }
    } else {
      int innerIndex = first + inner * GROUP_SIZE;
      float[] p = block[height - 1 - y];
      float[] q = block[height - 1 - inner];
      float[] r = block[height - 2 - y];
      float[] s = block[height - inner];
      float a = table[tableIndex];
      float b = table[innerIndex];
      float c = table[tableIndex + GROUP_SIZE];
      float d = table[innerIndex - GROUP_SIZE];
      for (int x = 0; x < width; x++) {
        sum[x] = sum[x] + (p[x] * a + q[x] * b) + (r[x] * c + s[x] * d);
      }
    }
  }

  private static void applyButterfly(float[] a, float[] b, int width) {
    for (int x = 0; x < width; x++) {
      float first = a[x];
      float second = b[x];
      a[x] = first + second;
      b[x] = first - second;
    }
  }

  private void loadTransposed(int y, int width, float[] pixels, int offset, int dx) {
    float[] a = block[y];
    float[] b = block[y + 1];
    float[] c = block[y + 2];
    float[] d = block[y + 3];
    for (int x = 0; x < width; x++, offset += dx) {
      a[x] = pixels[offset];
      d[x] = pixels[offset + 3];
      b[x] = pixels[offset + 1];
      c[x] = pixels[offset + 2];
    }
  }

  private void storeTransposed(int y, int width, float[] pixels, int offset, int dx) {
    float[] a = block[y];
    float[] b = block[y + 1];
    float[] c = block[y + 2];
    float[] d = block[y + 3];
    for (int x = 0; x < width; x++, offset += dx) {
      pixels[offset] = a[x];
      pixels[offset + 3] = d[x];
      pixels[offset + 1] = b[x];
      pixels[offset + 2] = c[x];
    }
  }

  private void sumEvenTerms(float[] table, int tableIndex, int width) {
    float[] c0 = group[0];
    float[] c2 = group[2];
    float[] c4 = group[4];
    float[] c6 = group[6];
    float t0 = table[tableIndex];
    float t2 = table[tableIndex + 2];
    float t4 = table[tableIndex + 4];
    float t6 = table[tableIndex + 6];
    float[] outer = outerEven;
    float[] inner = innerEven;
    for (int x = 0; x < width; x++) {
      float same = c0[x] * t0 + c4[x] * t4;
      float opposite = c2[x] * t2 + c6[x] * t6;
      outer[x] = same + opposite;
      inner[x] = same - opposite;
    }
  }

  private void addOddTerms(
      float[] table,
      int tableIndex,
      float[] even,
      boolean isFirstGroup,
      float[] row,
      float[] mirrored,
      int width) {
    float[] c1 = group[1];
    float[] c3 = group[3];
    float[] c5 = group[5];
    float[] c7 = group[7];
    float t1 = table[tableIndex + 1];
    float t3 = table[tableIndex + 3];
    float t5 = table[tableIndex + 5];
    float t7 = table[tableIndex + 7];
    float[] sum = isFirstGroup ? row : even;
    float[] difference = isFirstGroup ? mirrored : differences;
    for (int x = 0; x < width; x++) {
      float odd = (c1[x] * t1 + c3[x] * t3) + (c5[x] * t5 + c7[x] * t7);
      float value = even[x];
      sum[x] = value + odd;
      difference[x] = value - odd;
    }
    if (!isFirstGroup) {
      addRows(row, sum, mirrored, difference, width);
    }
  }

  private static void addRows(float[] a, float[] toA, float[] b, float[] toB, int width) {
    for (int x = 0; x < width; x++) {
      a[x] += toA[x];
      b[x] += toB[x];
    }
  }
}
