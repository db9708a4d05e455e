package org.spdi.codec.internal.lossless.syntax;

import java.util.Arrays;
import org.spdi.codec.internal.entropy.RangeCoder;
import org.spdi.codec.internal.lossless.model.ScreenModel;
import org.spdi.codec.picture.CorruptDataException;
import org.spdi.codec.picture.FormatException;

/**
 * The ascending list of sample values that a plane group uses. If they are sparse, as in 8-bit
 * samples stored in 16 bits, the models code indices into this list.
 */
public final class SamplePalette {
  /** The absence of a palette: the models code the samples directly. */
  public static final int[] NONE = {};

  private SamplePalette() {}

  /** Returns the largest value that the models code. */
  public static int getMaxIndex(int[] palette, int maxSample) {
    return palette.length == 0 ? maxSample : palette.length - 1;
  }

  /**
   * Codes {@code palette} as the gaps between its entries. The decoder passes {@link #NONE}.
   *
   * @param sampleCount the number of samples in the group, which bounds the palette size
   */
  public static int[] codePalette(RangeCoder coder, int[] palette, int maxSample, long sampleCount)
      throws FormatException {
    int size = coder.codeExpGolomb(palette.length);
    long maxSize = Math.min(maxSample + 1, Math.max(ScreenModel.MAX_SAMPLE + 1, sampleCount));
    if (size > maxSize) {
      throw new CorruptDataException(
          "lossless tile's palette size must be <= " + maxSize + ", got " + size);
    }
    int[] coded = Arrays.copyOf(palette, size);
    int repeatProbability = RangeCoder.PROBABILITY_SCALE / 2;
    int value = -1;
    int gap = 0;
    for (int i = 0; i < size; i++) {
      int sourceGap = Math.max(0, coded[i] - value - 1);
      if (coder.codeBit(repeatProbability, sourceGap == gap ? 0 : 1) == 0) {
        repeatProbability += (RangeCoder.PROBABILITY_SCALE - repeatProbability) >> 3;
      } else {
        repeatProbability -= repeatProbability >> 3;
        gap = coder.codeExpGolomb(sourceGap);
      }
      if (gap >= maxSample - value) {
        throw new CorruptDataException(
            "lossless tile's palette entry must be <= "
                + maxSample
                + ", got "
                + (1L + value + gap));
      }
      value += gap + 1;
      coded[i] = value;
    }
    return coded;
  }
}
