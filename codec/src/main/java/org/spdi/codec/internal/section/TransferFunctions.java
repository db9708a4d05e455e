package org.spdi.codec.internal.section;

import java.util.function.DoubleUnaryOperator;
import org.jspecify.annotations.Nullable;
import org.spdi.codec.Metadata;
import org.spdi.codec.internal.mapping.analysis.CicpTransfer;
import org.spdi.codec.internal.mapping.analysis.IccTransferParser;

/** Resolves the transfer function that metadata signals. */
public final class TransferFunctions {
  private TransferFunctions() {}

  /** Returns the function from normalized samples to linear light, or null if none is needed. */
  public static @Nullable DoubleUnaryOperator resolveFunction(Metadata metadata) {
    byte[] icc = metadata.icc();
    Metadata.Cicp cicp = metadata.cicp();
    Metadata.Gamma gamma = metadata.gamma();
    if (cicp != null && CicpTransfer.isHdr(cicp.transfer())) {
      // A profile beside these code points is a tone-mapped fallback.
      return null;
    } else if (icc != null) {
      return IccTransferParser.parseTransferFunction(icc);
    } else if (cicp != null) {
      return CicpTransfer.getTransferFunction(cicp.transfer(), cicp.fullRange());
    } else if (gamma == null || gamma.hasSrgbTransfer()) {
      return null;
    }
    double exponent = (double) Metadata.Gamma.SCALE / gamma.exponent();
    return x -> StrictMath.pow(x, exponent);
  }
}
