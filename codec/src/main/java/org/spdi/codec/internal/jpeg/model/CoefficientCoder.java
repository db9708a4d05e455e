package org.spdi.codec.internal.jpeg.model;

import org.jspecify.annotations.Nullable;
import org.spdi.codec.internal.entropy.RangeCoder;
import org.spdi.codec.internal.entropy.RangeDecoder;
import org.spdi.codec.internal.entropy.RangeEncoder;
import org.spdi.codec.internal.jpeg.frame.CoefficientStrip;

/** Codes the coefficients of a strip, independently of all others. Safe for concurrent use. */
public final class CoefficientCoder {
  private static final int UNSPLIT_PROBABILITY = 30720;

  private CoefficientCoder() {}

  /** Returns the coded {@code strip}, whose nonzero masks must match its coefficients. */
  public static byte[] encodeStrip(CoefficientStrip strip, JpegModel model) {
    BlockPlane[] planes = BlockPlane.wrapStrip(strip);
    int[][] earlierSteps = new int[planes.length][];
    byte[] bytes = encodePlanes(planes, earlierSteps, model);
    boolean isRequantized = false;
    for (int component = 0; component < planes.length; component++) {
      earlierSteps[component] = RequantizationDetector.detectSteps(planes[component]);
      isRequantized |= earlierSteps[component] != null;
    }
    // Drawings have peaks in their histograms too, so the detector alone does not decide.
    byte[] splitBytes = isRequantized ? encodePlanes(planes, earlierSteps, model) : bytes;
    return splitBytes.length < bytes.length ? splitBytes : bytes;
  }

  /**
   * Fills the coefficients and nonzero masks of {@code strip}, which must be zeroed. Any bytes
   * decode to some coefficients, in time proportional to the number of blocks.
   */
  public static void decodeStrip(byte[] bytes, CoefficientStrip strip, JpegModel model) {
    BlockPlane[] planes = BlockPlane.wrapStrip(strip);
    codePlanes(new RangeDecoder(bytes), planes, new int[planes.length][], model, true);
  }

  private static byte[] encodePlanes(BlockPlane[] planes, int[][] earlierSteps, JpegModel model) {
    RangeEncoder encoder = new RangeEncoder();
    codePlanes(encoder, planes, earlierSteps, model, false);
    return encoder.finish();
  }

  /**
   * {@code earlierSteps} has an entry for each plane that an encoder splits, and otherwise null.
   */
  private static void codePlanes(
      RangeCoder coder,
      BlockPlane[] planes,
      int[][] earlierSteps,
      JpegModel model,
      boolean decoding) {
    BlockPlane[] modeledPlanes = planes.clone();
    for (int component = 0; component < planes.length; component++) {
      BlockPlane plane = planes[component];
      boolean isSplit =
          coder.codeBit(UNSPLIT_PROBABILITY, earlierSteps[component] != null ? 1 : 0) != 0;
      if (isSplit) {
        modeledPlanes[component] =
            RemainderCoder.createMultiples(
                plane, codeSteps(coder, plane.steps, earlierSteps[component]));
      }
      PlaneModel planeModel = model.getPlaneModel(component);
      PredictionCoder valueCoder = planeModel.createValueCoder(coder);
      planeModel.createCoder(modeledPlanes, component, valueCoder, decoding).codePlane();
      if (isSplit) {
        new RemainderCoder(coder, plane, modeledPlanes[component]).codeRemainders(decoding);
      }
    }
  }

  private static int[] codeSteps(RangeCoder coder, int[] fileSteps, int @Nullable [] sourceSteps) {
    int[] steps = new int[64];
    for (int k = 0; k < 64; k++) {
      int increase = sourceSteps == null ? 0 : sourceSteps[k] - fileSteps[k];
      steps[k] = fileSteps[k] + coder.codeUniform(BlockPlane.MAX_STEP + 1 - fileSteps[k], increase);
    }
    return steps;
  }
}
