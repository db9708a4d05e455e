package org.spdi.codec.internal.lossless.syntax;

import org.spdi.codec.internal.entropy.RangeCoder;
import org.spdi.codec.internal.lossless.model.ScreenModel;
import org.spdi.codec.internal.lossless.reconstruction.PackedPixels;
import org.spdi.codec.picture.CorruptDataException;
import org.spdi.codec.picture.FormatException;

/**
 * The header of consecutive planes that are coded together. A tile is a sequence of groups.
 *
 * @param identicalPlanes whether all planes are equal, so that only one is coded
 * @param palette the sample palette, or {@link SamplePalette#NONE}
 * @param quantizationStep the step of the screen model's coarsest escapes; 1 is lossless
 */
@SuppressWarnings("ArrayRecordComponent")
public record PlaneGroup(
    int planeCount,
    boolean identicalPlanes,
    int[] palette,
    CodingMethod method,
    int quantizationStep) {
  /** The instance on which the decoder calls {@link #codeHeader}; its values are ignored. */
  public static final PlaneGroup PLACEHOLDER =
      new PlaneGroup(1, false, SamplePalette.NONE, CodingMethod.ABSENT, 1);

  /** How a group's pixels are coded. */
  public enum CodingMethod {
    /** No data: every pixel is masked, and the underlying layer is visible. */
    ABSENT,
    /** No data: every coded value is 0. */
    CONSTANT,
    PHOTO,
    SCREEN,
    /** The screen model with a mask, and then the photo model for the masked pixels. */
    HYBRID,
    /** The screen model with a mask, under which the underlying layer is visible. */
    OVERLAY;

    public boolean hasMask() {
      return this == HYBRID || this == OVERLAY;
    }
  }

  public int getCodedPlaneCount() {
    return identicalPlanes ? 1 : planeCount;
  }

  @SuppressWarnings("EnumOrdinal") // The ordinals of CodingMethod are part of the format.
  public PlaneGroup codeHeader(
      RangeCoder coder, int remainingPlanes, int maxSample, long pixelCount)
      throws FormatException {
    CodingMethod[] methods = CodingMethod.values();
    CodingMethod codedMethod = methods[coder.codeUniform(methods.length, method.ordinal())];
    int groupPlaneCount = 1 + coder.codeUniform(remainingPlanes, planeCount - 1);
    boolean identical = groupPlaneCount > 1 && coder.codeBits(1, identicalPlanes ? 1 : 0) == 1;
    int codedPlaneCount = identical ? 1 : groupPlaneCount;
    int[] codedPalette =
        SamplePalette.codePalette(coder, palette, maxSample, codedPlaneCount * pixelCount);
    if (codedMethod != CodingMethod.SCREEN && !codedMethod.hasMask()) {
      return new PlaneGroup(groupPlaneCount, identical, codedPalette, codedMethod, 1);
    }
    if (!ScreenModel.supportsFormat(
            codedPlaneCount, SamplePalette.getMaxIndex(codedPalette, maxSample))
        || (codedMethod.hasMask() && codedPlaneCount > PackedPixels.MAX_MASKED_PLANES)) {
      throw new CorruptDataException(
          "lossless tile's screen model requires values <= 255 and <= 4 planes (3 with a mask), got"
              + " values to "
              + SamplePalette.getMaxIndex(codedPalette, maxSample)
              + " in "
              + codedPlaneCount
              + " planes");
    }
    int stepMinusOne = coder.codeExpGolomb(quantizationStep - 1);
    if (stepMinusOne >= ScreenModel.MAX_QUANTIZATION_STEP) {
      throw new CorruptDataException(
          "lossless tile's quantization step must be <= "
              + ScreenModel.MAX_QUANTIZATION_STEP
              + ", got "
              + (1L + stepMinusOne));
    }
    return new PlaneGroup(groupPlaneCount, identical, codedPalette, codedMethod, 1 + stepMinusOne);
  }
}
