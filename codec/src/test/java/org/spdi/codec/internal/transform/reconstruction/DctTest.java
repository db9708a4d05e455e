package org.spdi.codec.internal.transform.reconstruction;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.Random;
import org.junit.jupiter.api.Test;
import org.spdi.codec.internal.transform.model.BlockShape;

class DctTest {
  private static final int STRIDE = 70;

  @Test
  void forwardAndInverseMatchDefinition() {
    Random random = new Random(1);
    Dct dct = new Dct();
    for (int iteration = 0; iteration < 60; iteration++) {
      int logWidth = 4 + random.nextInt(3);
      BlockShape shape =
          new BlockShape(iteration % 2 == 0, logWidth, Math.max(3, logWidth - random.nextInt(3)));
      int count = 1 + random.nextInt(shape.coefficientCount);
      int dx = iteration % 3 == 0 ? STRIDE : 1;
      int dy = iteration % 3 == 0 ? 1 : STRIDE;
      float[] values = new float[BlockShape.MAX_COEFFICIENTS];
      for (int i = 0; i < count; i++) {
        values[i] = (float) random.nextGaussian() * 50;
      }
      float[] pixels = new float[STRIDE * STRIDE];
      dct.computeInverse(shape, values, count, 7, pixels, 3, dx, dy);
      for (int k = 0; k < 20; k++) {
        int x = random.nextInt(shape.width);
        int y = random.nextInt(shape.height);
        double expected = 7;
        for (int i = 0; i < count; i++) {
          expected +=
              values[i]
                  * evaluateBasis(shape.scanU[i], x, shape.width)
                  * evaluateBasis(shape.scanV[i], y, shape.height);
        }
        assertEquals(expected, pixels[3 + x * dx + y * dy], 1e-3, shape.toString());
      }
      float[] actual = new float[BlockShape.MAX_COEFFICIENTS];
      dct.computeForward(shape, pixels, 3, dx, dy, 7, actual, count);
      for (int i = 0; i < count; i++) {
        assertEquals(values[i], actual[i], 1e-3, shape.toString());
      }
    }
  }

  private static double evaluateBasis(int index, int position, int side) {
    return Math.sqrt((index == 0 ? 1.0 : 2.0) / side)
        * Math.cos(Math.PI * index * (position + 0.5) / side);
  }
}
