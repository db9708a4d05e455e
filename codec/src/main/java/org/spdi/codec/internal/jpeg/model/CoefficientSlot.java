package org.spdi.codec.internal.jpeg.model;

import org.jspecify.annotations.Nullable;
import org.spdi.codec.internal.jpeg.frame.JpegZigzag;

/**
 * The state of one zigzag index in the current block. Slots refer to their neighbors, which the JIT
 * compiles without bounds checks.
 */
public final class CoefficientSlot {
  final int k;
  final int u;
  final int v;
  final long maskBit;
  final float step;
  final float inverseStep;
  final SlotPredictor predictor;

  /** The weights of this coefficient in the four edges of the block. */
  final float topWeight;

  final float bottomWeight;
  final float leftWeight;
  final float rightWeight;

  /** Frequency u of the top edge and v of the left edge, and the frequencies on either side. */
  final EdgeFrequency top;

  final EdgeFrequency lowerTop;
  final EdgeFrequency higherTop;
  final EdgeFrequency left;
  final EdgeFrequency lowerLeft;
  final EdgeFrequency higherLeft;

  /** The slots at (u, v - 1), (u, v - 2), (u - 1, v), (u - 2, v) and (u - 1, v - 1), or DC's. */
  final CoefficientSlot vertical;

  final CoefficientSlot secondVertical;
  final CoefficientSlot horizontal;
  final CoefficientSlot secondHorizontal;
  final CoefficientSlot corner;

  /** The next slot of the same diagonal. */
  @Nullable CoefficientSlot next;

  /** The dequantized value and its magnitude. They stay 0 for DC. */
  float amplitude;

  float magnitude;

  /** The references of {@link CrossPredictor}, dequantized. */
  float lumaValue;

  float previousValue;

  /** The last term of the mean. */
  float term;

  /** The mean in steps, and log2 of the scale in 2048ths. */
  float mean;

  int logScale;

  /** The first context of this slot, and its adaptive correction of the scale. */
  final int firstContext;

  int scaleBias;

  /** The symbol's context, the number of raw low bits, and the rounded magnitude of the mean. */
  int context;

  int shift;
  int origin;

  /** The quantized value, once coded. */
  int value;

  /** Frequency f is at index f + 1 of the edges; {@code slots} is filled below {@code k}. */
  CoefficientSlot(
      int k,
      int step,
      SlotPredictor predictor,
      CoefficientSlot[] slots,
      EdgeFrequency[] topEdge,
      EdgeFrequency[] leftEdge) {
    this.k = k;
    this.step = step;
    this.predictor = predictor;
    u = JpegZigzag.toRasterIndex(k) & 7;
    v = JpegZigzag.toRasterIndex(k) >> 3;
    maskBit = 1L << k;
    firstContext = k == 0 ? CoefficientValueCoder.CONTEXT_COUNT / 2 : 0;
    inverseStep = 1f / step;
    topWeight = BlockGeometry.getEdgeWeight(v);
    bottomWeight = v % 2 == 0 ? topWeight : -topWeight;
    leftWeight = BlockGeometry.getEdgeWeight(u);
    rightWeight = u % 2 == 0 ? leftWeight : -leftWeight;
    lowerTop = topEdge[u];
    top = topEdge[u + 1];
    higherTop = topEdge[u + 2];
    lowerLeft = leftEdge[v];
    left = leftEdge[v + 1];
    higherLeft = leftEdge[v + 2];
    vertical = k == 0 ? this : findSlot(slots, u, v - 1);
    secondVertical = k == 0 ? this : findSlot(slots, u, v - 2);
    horizontal = k == 0 ? this : findSlot(slots, u - 1, v);
    secondHorizontal = k == 0 ? this : findSlot(slots, u - 2, v);
    corner = k == 0 ? this : findSlot(slots, u - 1, v - 1);
    if (k > 0 && slots[k - 1].u + slots[k - 1].v == u + v) {
      slots[k - 1].next = this;
    }
  }

  private static CoefficientSlot findSlot(CoefficientSlot[] slots, int u, int v) {
    return slots[u < 0 || v < 0 ? 0 : BlockGeometry.getZigzagIndex(u, v)];
  }

  /** Records the dequantized value of an AC coefficient, here and in the edges. */
  void setAmplitude(float amplitude) {
    this.amplitude = amplitude;
    magnitude = Math.abs(amplitude);
    top.setMismatch(top.mismatch - amplitude * topWeight);
    top.farEdge += amplitude * bottomWeight;
    left.setMismatch(left.mismatch - amplitude * leftWeight);
    left.farEdge += amplitude * rightWeight;
  }

  public int getZigzagIndex() {
    return k;
  }

  /** Returns log2 of the latest predicted scale, in 2048ths. */
  public int getLogScale() {
    return logScale;
  }

  /** Returns the latest predicted mean, in steps. */
  public float getMean() {
    return mean;
  }
}
