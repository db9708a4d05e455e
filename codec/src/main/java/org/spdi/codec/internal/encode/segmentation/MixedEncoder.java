package org.spdi.codec.internal.encode.segmentation;

import java.io.IOException;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;
import org.spdi.codec.internal.lossless.LosslessStream;
import org.spdi.codec.internal.lossless.search.OverlayCosts;
import org.spdi.codec.internal.lossless.search.OverlayEncoder;
import org.spdi.codec.internal.task.TaskContext;
import org.spdi.codec.internal.task.Workers;
import org.spdi.codec.internal.transform.model.TransformModel;
import org.spdi.codec.internal.transform.search.TransformEncoder;
import org.spdi.codec.internal.transform.search.TransformStream;
import org.spdi.codec.picture.SampleLayout;
import org.spdi.codec.picture.SampleSource;
import org.spdi.codec.picture.Tune;

/**
 * Encodes a gray or RGB picture as a near-lossless overlay of screen content over a transform
 * layer. Each 8x8 block is assigned to the layer with the lower rate-distortion cost.
 */
public final class MixedEncoder {
  /**
   * The parameters of the layer decision for one tune.
   *
   * @param overlayStepScale the overlay's quantization step divided by the transform layer's
   * @param errorBits the cost in bits of a squared overlay error of one transform step
   * @param transformCostScale the ratio of the transform layer's actual cost to its estimate
   * @param photoStepScale scales the transform step of a two-layer picture, because artifacts are
   *     more visible beside sharp text
   */
  private record LayerWeights(
      float overlayStepScale, float errorBits, float transformCostScale, float photoStepScale) {}

  private static final LayerWeights VISUAL = new LayerWeights(2.5f, 1, 0.6f, 0.8f);
  private static final LayerWeights PSNR = new LayerWeights(0.9f, 6, 1, 1);

  /** The cost of one block edge on the mask's boundary, summed over both layers. */
  private static final float BOUNDARY_BITS = 24;

  /** A boundary edge also costs this multiple of the block's cost, to avoid splitting detail. */
  private static final float BOUNDARY_COST_FACTOR = 4;

  /** Caps a block's loss, because the cost of a glyph is amortized over its repetitions. */
  private static final float MAX_LOSS_BITS = 150;

  /** Biases flat blocks toward the overlay, which reconstructs them losslessly. */
  private static final float FLAT_GAIN_BITS = 0.5f;

  /**
   * The fraction of the total cost that a second layer must save. The estimates overstate the
   * saving, and a second layer adds decoding time.
   */
  private static final float MIN_SAVING = 0.08f;

  /** The threshold for an overlay alone: the estimate overstates the transform cost of curves. */
  private static final float MIN_OVERLAY_ONLY_SAVING = 0.25f;

  /** The headers and checksums of a layer. */
  private static final float LAYER_OVERHEAD_BITS = 200;

  private final TransformModel model;
  private final SampleSource source;
  private final SampleSource filledSource;
  private final Tune tune;
  private final LayerWeights weights;
  private final int effort;

  /**
   * Takes {@code source} for the overlay, and {@code filledSource}, the result of {@link
   * TransparentFill#fillTransparent}, for the transform layer.
   */
  public MixedEncoder(
      TransformModel model, SampleSource source, SampleSource filledSource, Tune tune, int effort) {
    this.model = model;
    this.source = source;
    this.filledSource = filledSource;
    this.tune = tune;
    this.weights = tune == Tune.VISUAL ? VISUAL : PSNR;
    this.effort = effort;
  }

  /** The blocks assigned to the overlay at one quantization step. */
  public static final class LayerAssignment {
    private final float step;
    private final boolean[] inOverlay;

    /** The overlay of all blocks at {@link #step}, if the cost measurement produced it. */
    private final @Nullable LosslessStream fullOverlay;

    private LayerAssignment(float step, boolean[] inOverlay, @Nullable LosslessStream fullOverlay) {
      this.step = step;
      this.inOverlay = inOverlay;
      this.fullOverlay = fullOverlay;
    }
  }

  /** Encodes at the transform quantization {@code step}, from which the overlay's is derived. */
  public MixedStream encode(float step, TaskContext task) throws IOException {
    return encode(assignLayers(step, task.createSubtask(0.3f)), step, task.createSubtask(1));
  }

  /**
   * Encodes with a fixed {@code assignment}, so that the size varies smoothly with {@code step}.
   */
  public MixedStream encode(LayerAssignment assignment, float step, TaskContext task)
      throws IOException {
    if (allEqual(assignment.inOverlay, false)) {
      return new MixedStream(encodeTransformLayer(filledSource, step, task.createWorkers(1)), null);
    }
    BitSet[] mask = OverlayMask.of(source, assignment.inOverlay);
    if (allEqual(assignment.inOverlay, true)) {
      boolean reusable = assignment.fullOverlay != null && assignment.step == step;
      return new MixedStream(
          null,
          reusable
              ? assignment.fullOverlay
              : createOverlayEncoder(step).encode(mask, task.createWorkers(1)));
    }
    float photoStep = Math.max(TransformEncoder.MIN_STEP, weights.photoStepScale * step);
    TransformStream transformStream =
        encodeTransformLayer(fillUnderOverlay(mask), photoStep, task.createWorkers(0.7f));
    return new MixedStream(
        transformStream, createOverlayEncoder(step).encode(mask, task.createWorkers(1)));
  }

  /** Assigns each block to a layer, by rate-distortion cost at {@code step}. */
  public LayerAssignment assignLayers(float step, TaskContext task) throws IOException {
    OverlayCosts costs = new OverlayCosts(source.layout());
    if (source.layout().depth() > 8 && weights.overlayStepScale * step < 1) {
      // The step requires more precision than the overlay's 8 bits.
      return new LayerAssignment(step, new boolean[costs.bits.length], null);
    }
    LosslessStream fullOverlay =
        createOverlayEncoder(step).encodeAndMeasure(costs, task.createWorkers(0.7f));
    float[] transformCosts =
        TransformCostEstimator.estimateCosts(
            filledSource, step, costs.columnCount, costs.rowCount, task.createWorkers(1));
    boolean[] inOverlay = selectOverlayBlocks(costs, transformCosts, step);
    FlatRegionFill.extendOverlay(source, inOverlay, block -> transformCosts[block] == 0);
    return new LayerAssignment(step, inOverlay, costs.hasMaskedBlocks() ? null : fullOverlay);
  }

  /** Returns the overlay's blocks, given the transform layer's cost {@code estimates} in bits. */
  private boolean[] selectOverlayBlocks(OverlayCosts costs, float[] estimates, float step) {
    float[] gains = new float[estimates.length];
    float[] boundaryCosts = new float[estimates.length];
    double total = 0;
    for (int block = 0; block < gains.length; block++) {
      float transformCost = weights.transformCostScale * estimates[block];
      float overlayCost =
          costs.bits[block] + weights.errorBits * costs.errors[block] / (step * step);
      gains[block] = Math.max(-MAX_LOSS_BITS, transformCost - overlayCost) + FLAT_GAIN_BITS;
      boundaryCosts[block] =
          BOUNDARY_BITS + BOUNDARY_COST_FACTOR * Math.min(transformCost, overlayCost);
      total += Math.min(transformCost, overlayCost);
    }
    BinarySegmentation segmentation =
        new BinarySegmentation(gains, boundaryCosts, costs.columnCount);
    boolean[] inOverlay = segmentation.getLabels();
    double overlaySaving = 0;
    double transformSaving = 0;
    for (int block = 0; block < gains.length; block++) {
      if (inOverlay[block]) {
        overlaySaving += gains[block] - FLAT_GAIN_BITS;
      } else {
        transformSaving -= gains[block] - FLAT_GAIN_BITS;
      }
    }
    double requiredSaving =
        segmentation.computeBoundaryCost() + MIN_SAVING * total + LAYER_OVERHEAD_BITS;
    if (Math.min(overlaySaving, transformSaving) < requiredSaving) {
      Arrays.fill(
          inOverlay,
          overlaySaving + LAYER_OVERHEAD_BITS > transformSaving + MIN_OVERLAY_ONLY_SAVING * total);
    }
    return inOverlay;
  }

  private static boolean allEqual(boolean[] blocks, boolean value) {
    for (boolean block : blocks) {
      if (block != value) {
        return false;
      }
    }
    return true;
  }

  private SampleSource fillUnderOverlay(BitSet[] mask) {
    SampleLayout layout = source.layout();
    int alphaPlane = layout.planes() - 1;
    return new SmoothFill(
        source, (x, y, rows, i) -> !mask[y].get(x) || (layout.alpha() && rows[alphaPlane][i] == 0));
  }

  private OverlayEncoder createOverlayEncoder(float step) {
    return new OverlayEncoder(source, weights.overlayStepScale * step);
  }

  private TransformStream encodeTransformLayer(SampleSource picture, float step, Workers workers)
      throws IOException {
    return new TransformEncoder(model, picture, tune, effort).encodeLayer(step, workers);
  }
}
