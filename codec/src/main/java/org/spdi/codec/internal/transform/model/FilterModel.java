package org.spdi.codec.internal.transform.model;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.spdi.codec.picture.FormatException;

/**
 * The deblocking and restoration filters of one plane.
 *
 * @param deblockingWeights for each edge class and term, the weight at each distance from the edge
 * @param taps the taps of the restoration filter
 * @param restorationNetwork computes the weight of each tap in a 4x4 unit, and for chroma also
 *     those of the luma signals
 */
public record FilterModel(
    QuantizedMatrix deblockingWeights, List<Tap> taps, NeuralNetwork restorationNetwork) {
  public static final int EDGE_CLASS_COUNT = 4 * 4 * 3 * 3;
  public static final int EDGE_TERM_COUNT = 4;
  public static final int MAX_DEBLOCKING_LENGTH = 12;
  public static final int MAX_TAP_RADIUS = 3;
  public static final int MAX_TAPS = 32;

  /** The number of luma signals that a chroma plane's restoration filter adds. */
  public static final int LUMA_SIGNAL_COUNT = 3;

  public static final int MAX_OUTPUTS = MAX_TAPS + LUMA_SIGNAL_COUNT;

  /**
   * A symmetric tap: the differences between the pixels at ±(dx, dy) and the center.
   *
   * @param clip the clipping threshold of each difference, in 1/16 of the base step
   */
  public record Tap(int dx, int dy, int clip) {}

  public static int getInputCount(int plane) {
    return plane == 0 ? 14 : 18;
  }

  public static int getOutputCount(int plane, int tapCount) {
    return plane == 0 ? tapCount : tapCount + LUMA_SIGNAL_COUNT;
  }

  static FilterModel read(ByteBuffer in, int plane) throws FormatException {
    QuantizedMatrix deblockingWeights =
        QuantizedMatrix.readSigned(in, EDGE_CLASS_COUNT * EDGE_TERM_COUNT, MAX_DEBLOCKING_LENGTH);
    List<Tap> taps = new ArrayList<>();
    for (int t = TransformModel.readCount(in, 1, MAX_TAPS, "tap count"); t > 0; t--) {
      int dx = TransformModel.readCount(in, 0, 2 * MAX_TAP_RADIUS, "tap offset") - MAX_TAP_RADIUS;
      int dy = TransformModel.readCount(in, 0, MAX_TAP_RADIUS, "tap offset");
      taps.add(new Tap(dx, dy, in.get() & 0xff));
    }
    return new FilterModel(
        deblockingWeights,
        List.copyOf(taps),
        NeuralNetwork.read(in, getInputCount(plane), getOutputCount(plane, taps.size())));
  }

  void write(ByteArrayOutputStream out) {
    deblockingWeights.write(out);
    out.write(taps.size());
    for (Tap tap : taps) {
      out.write(tap.dx() + MAX_TAP_RADIUS);
      out.write(tap.dy());
      out.write(tap.clip());
    }
    restorationNetwork.write(out);
  }
}
