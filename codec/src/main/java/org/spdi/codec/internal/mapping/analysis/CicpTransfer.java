package org.spdi.codec.internal.mapping.analysis;

import java.util.function.DoubleUnaryOperator;
import org.jspecify.annotations.Nullable;

/** The transfer characteristics of ITU-T H.273 that may need a mapping. */
public final class CicpTransfer {
  private static final int LINEAR = 8;
  private static final int LOG_100 = 9;
  private static final int LOG_316 = 10;
  private static final int PQ = 16;
  private static final int HLG = 18;

  private CicpTransfer() {}

  /** Returns whether a code point is PQ or HLG, which are perceptually uniform already. */
  public static boolean isHdr(int transfer) {
    return transfer == PQ || transfer == HLG;
  }

  /** Returns the function from normalized samples to linear light, or null if none is needed. */
  public static @Nullable DoubleUnaryOperator getTransferFunction(int transfer, boolean fullRange) {
    DoubleUnaryOperator function =
        switch (transfer) {
          case LINEAR -> x -> x;
          case LOG_100 -> x -> StrictMath.pow(10, 2 * (x - 1));
          case LOG_316 -> x -> StrictMath.pow(10, 2.5 * (x - 1));
          default -> null;
        };
    return function == null || fullRange
        ? function
        : function.compose(x -> Math.max(0, (256 * x - 16) / 219));
  }
}
