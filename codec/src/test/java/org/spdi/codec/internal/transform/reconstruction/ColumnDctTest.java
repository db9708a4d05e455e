package org.spdi.codec.internal.transform.reconstruction;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.spdi.codec.internal.transform.model.BlockShape.MAX_SIDE;

import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ColumnDctTest {
  private static final int STRIDE = 70;
  private static final int OFFSET = 3;

  @ParameterizedTest
  @CsvSource({"5, 32, 1, false", "5, 64, 13, true", "6, 64, 8, true", "6, 64, 32, false"})
  void inverseEqualsScalarTransformBitForBit(
      int logHeight, int width, int count, boolean transposed) {
    int dx = transposed ? STRIDE : 1;
    int dy = transposed ? 1 : STRIDE;
    float[] coefficients = createRandomValues();
    float[] expected = new float[STRIDE * STRIDE];
    for (int x = 0; x < width; x++) {
      new Dct1d()
          .computeInverse(
              logHeight, count, coefficients, x, MAX_SIDE, expected, OFFSET + x * dx, dy);
    }
    float[] actual = new float[STRIDE * STRIDE];
    new ColumnDct().computeInverse(logHeight, count, coefficients, width, actual, OFFSET, dx, dy);
    assertArrayEquals(expected, actual);
  }

  @ParameterizedTest
  @CsvSource({"5, 32, 1, false", "5, 64, 13, true", "6, 64, 8, true", "6, 64, 32, false"})
  void forwardEqualsScalarTransformBitForBit(
      int logHeight, int width, int count, boolean transposed) {
    int dx = transposed ? STRIDE : 1;
    int dy = transposed ? 1 : STRIDE;
    float[] pixels = createRandomValues();
    float[] expected = new float[MAX_SIDE * MAX_SIDE];
    for (int x = 0; x < width; x++) {
      new Dct1d()
          .computeForward(logHeight, count, pixels, OFFSET + x * dx, dy, expected, x, MAX_SIDE);
    }
    float[] actual = new float[count * MAX_SIDE];
    new ColumnDct().computeForward(logHeight, count, pixels, OFFSET, dx, dy, width, actual);
    assertArrayEquals(Arrays.copyOf(expected, actual.length), actual);
  }

  /** Magnitudes span 20 binary orders, so that any other order of operations rounds differently. */
  private static float[] createRandomValues() {
    Random random = new Random(1);
    float[] values = new float[STRIDE * STRIDE];
    for (int i = 0; i < values.length; i++) {
      values[i] = Math.scalb((float) random.nextGaussian(), random.nextInt(20) - 10);
    }
    return values;
  }
}
