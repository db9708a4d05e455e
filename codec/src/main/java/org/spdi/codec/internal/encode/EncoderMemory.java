package org.spdi.codec.internal.encode;

import org.spdi.codec.internal.atoms.search.AtomRateControl;
import org.spdi.codec.internal.atoms.search.AtomsEncoder;
import org.spdi.codec.internal.container.CodingMode;
import org.spdi.codec.picture.SampleLayout;

/**
 * Estimates the peak live heap of an encode, before the content is known. The factors are rounded
 * up from measurements, and affect only how many calls and threads run at once.
 */
public final class EncoderMemory {
  /** The search's candidates and plans, or the lossless layer's context tables. */
  private static final long TABLE_BYTES = 2 << 20;

  /** A tile's side with its margin. */
  private static final int MAX_TRANSFORM_SIDE = 800;

  /** The source and the reconstruction as floats, with their block info. */
  private static final int TRANSFORM_BYTES_PER_SAMPLE = 10;

  private static final int MAX_LOSSLESS_TILE_PIXELS = 1 << 21;

  /** The screen model's packed pixels, and an overlay's copy of them. */
  private static final int LOSSLESS_BYTES_PER_PIXEL = 8;

  private EncoderMemory() {}

  /** Returns the bytes that are independent of the thread count: analysis, atoms and output. */
  public static long estimateCallBytes(SampleLayout layout, EncoderSettings settings) {
    long pixels = layout.bounds().pixels();
    if (settings.isLossless()) {
      return pixels * layout.planes() * layout.depth() / Byte.SIZE;
    }
    long atomsBudget =
        settings.mode() == null ? Math.min(settings.maxBytes(), ImageEncoder.MAX_ATOMS_BYTES) : 0;
    if (settings.mode() == CodingMode.ATOMS) {
      atomsBudget =
          settings.maxBytes() > 0
              ? settings.maxBytes()
              : AtomsEncoder.computeByteBudget(settings.quality(), layout);
    }
    long atomsBytes = atomsBudget == 0 ? 0 : AtomRateControl.estimateHeapBytes(layout, atomsBudget);
    return pixels * (layout.alpha() ? 2 : 1) + atomsBytes;
  }

  /** Returns the bytes of one thread, in the most demanding layer that the settings allow. */
  public static long estimateWorkerBytes(SampleLayout layout, EncoderSettings settings) {
    boolean lossless = settings.isLossless();
    long transformBytes =
        (long) Math.min(layout.width(), MAX_TRANSFORM_SIDE)
            * Math.min(layout.height(), MAX_TRANSFORM_SIDE)
            * SampleLayout.Colours.RGB.planes()
            * TRANSFORM_BYTES_PER_SAMPLE;
    long losslessBytes =
        Math.min(layout.bounds().pixels(), MAX_LOSSLESS_TILE_PIXELS)
            * (LOSSLESS_BYTES_PER_PIXEL + Character.BYTES * layout.planes());
    boolean mayUseLossless = lossless || settings.mode() == null || layout.alpha();
    boolean mayUseTransform = !lossless && settings.mode() != CodingMode.ATOMS;
    return TABLE_BYTES
        + Math.max(mayUseLossless ? losslessBytes : 0, mayUseTransform ? transformBytes : 0);
  }
}
