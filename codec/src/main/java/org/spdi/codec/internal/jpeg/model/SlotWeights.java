package org.spdi.codec.internal.jpeg.model;

import java.nio.ByteBuffer;

/** The pretrained weights of one slot. See {@link SlotPredictor} for their use. */
public final class SlotWeights {
  public static final int MAGNITUDE_COUNT = 8;
  public static final int CONTEXT_COUNT = 5;
  public static final int STATIC_COUNT = 4;
  public static final int BORDER_COUNT = 4;
  public static final int TERM_COUNT = 5;
  public static final int LANE_COUNT = 4;

  /** The units of the stored offsets and term weights. */
  public static final float OFFSET_UNIT = 0x1p-10f;

  public static final float TERM_UNIT = 0x1p-12f;

  /** The stored size: every value is a 16-bit integer. */
  public static final int BYTE_COUNT =
      2
          * (LANE_COUNT * (MAGNITUDE_COUNT + CONTEXT_COUNT + STATIC_COUNT + BORDER_COUNT)
              + MAGNITUDE_COUNT
              + TERM_COUNT);

  final long[] magnitudeWeights;
  final long[] contextWeights;
  final long[] staticWeights;
  final long[] borderBiases;
  final float[] offsets;
  final float[] termWeights;

  public SlotWeights(ByteBuffer input) {
    magnitudeWeights = readPackedWeights(input, MAGNITUDE_COUNT);
    contextWeights = readPackedWeights(input, CONTEXT_COUNT);
    staticWeights = readPackedWeights(input, STATIC_COUNT);
    borderBiases = readPackedWeights(input, BORDER_COUNT);
    offsets = readFloats(input, MAGNITUDE_COUNT, OFFSET_UNIT);
    termWeights = readFloats(input, TERM_COUNT, TERM_UNIT);
  }

  private static long[] readPackedWeights(ByteBuffer input, int count) {
    long[] weights = new long[count];
    for (int i = 0; i < count; i++) {
      for (int lane = 0; lane < LANE_COUNT; lane++) {
        weights[i] += (long) input.getShort() << (16 * lane);
      }
    }
    return weights;
  }

  private static float[] readFloats(ByteBuffer input, int count, float unit) {
    float[] values = new float[count];
    for (int i = 0; i < count; i++) {
      values[i] = input.getShort() * unit;
    }
    return values;
  }
}
