package org.spdi.codec.internal.encode;

import java.io.IOException;
import java.util.List;
import java.util.Objects;
import org.spdi.codec.internal.container.LayerDescriptor;
import org.spdi.codec.internal.container.LayerType;
import org.spdi.codec.internal.container.SectionType;
import org.spdi.codec.internal.encode.rate.SizeEstimator;
import org.spdi.codec.internal.encode.segmentation.MixedEncoder;
import org.spdi.codec.internal.encode.segmentation.MixedStream;
import org.spdi.codec.internal.encode.segmentation.TransparentFill;
import org.spdi.codec.internal.lossless.LosslessStream;
import org.spdi.codec.internal.task.TaskContext;
import org.spdi.codec.internal.transform.search.QualityScale;
import org.spdi.codec.internal.transform.search.TransformEncoder;
import org.spdi.codec.internal.transform.search.TransformStream;
import org.spdi.codec.picture.SampleSource;
import org.spdi.codec.picture.Tune;

/**
 * Adds a transform-coded section to image candidates, with an overlay if that is allowed and has a
 * rate-distortion gain.
 */
final class TransformSectionEncoder implements LossySectionEncoder {
  /** From this effort up, an encode at effort 1 is cheap enough to serve as an estimate. */
  private static final int MIN_ESTIMATED_EFFORT = 3;

  /** How much larger effort 1 comes out at the same step. */
  private static final double EFFORT_1_SIZE_RATIO = 1.04;

  private final SectionType type;
  private final SampleSource source;
  private final SampleSource filledSource;
  private final boolean allowsOverlay;
  private final Tune tune;
  private final int effort;
  private final ModelResolver models;

  TransformSectionEncoder(
      SectionType type,
      SampleSource source,
      boolean allowsOverlay,
      Tune tune,
      int effort,
      ModelResolver models) {
    this.type = type;
    this.source = source;
    this.filledSource = TransparentFill.fillTransparent(source);
    this.allowsOverlay = allowsOverlay;
    this.tune = tune;
    this.effort = effort;
    this.models = models;
  }

  /**
   * Estimates the transform-coded size of a photograph at the settings' quality, without coding it.
   */
  static long estimateBytes(SampleSource source, EncoderSettings settings) {
    SampleSource filledSource = TransparentFill.fillTransparent(source);
    float step =
        QualityScale.computeStep(
            settings.quality(), settings.tune(), settings.effort(), filledSource);
    return new SizeEstimator(filledSource, settings.tune()).estimateBytes(step);
  }

  @Override
  public ImageCandidate addAtQuality(ImageCandidate candidate, float quality, TaskContext task)
      throws IOException {
    float step = QualityScale.computeStep(quality, tune, effort, filledSource);
    return allowsOverlay
        ? addStream(candidate, createMixedEncoder().encode(step, task.createSubtask(1)))
        : addStream(
            candidate, createTransformEncoder(effort).encodeLayer(step, task.createWorkers(1)));
  }

  @Override
  public ImageCandidate addWithinBudget(ImageCandidate candidate, long maxBytes, TaskContext task)
      throws IOException {
    if (allowsOverlay) {
      ImageCandidate complete = addMixedWithinBudget(candidate, maxBytes, task);
      if (complete.getLength() <= maxBytes) {
        return complete;
      }
    }
    return addTransformWithinBudget(candidate, maxBytes, task);
  }

  /** The size jumps where the segmentation changes, so the second search fixes that. */
  private ImageCandidate addMixedWithinBudget(
      ImageCandidate candidate, long maxBytes, TaskContext task) throws IOException {
    MixedEncoder encoder = createMixedEncoder();
    return createSizeSearch(candidate, maxBytes, task)
        .searchSteps(
            (step, workers) -> addStream(candidate, encoder.encode(step, TaskContext.of(workers))),
            fixedStep -> {
              MixedEncoder.LayerAssignment assignment =
                  encoder.assignLayers(fixedStep, task.createSubtask(0.1f));
              return (step, workers) ->
                  addStream(candidate, encoder.encode(assignment, step, TaskContext.of(workers)));
            });
  }

  /** A small picture's size jumps between steps, so the second search fixes the header's step. */
  private ImageCandidate addTransformWithinBudget(
      ImageCandidate candidate, long maxBytes, TaskContext task) throws IOException {
    TargetSizeSearch search = createSizeSearch(candidate, maxBytes, task);
    if (effort >= MIN_ESTIMATED_EFFORT) {
      TransformEncoder fastEncoder = createTransformEncoder(1);
      search.refineInitialStep(
          (step, workers) -> addStream(candidate, fastEncoder.encodeLayer(step, workers)),
          EFFORT_1_SIZE_RATIO);
    }
    TransformEncoder encoder = createTransformEncoder(effort);
    return search.searchSteps(
        (step, workers) -> addStream(candidate, encoder.encodeLayer(step, workers)),
        fixedStep ->
            (step, workers) -> addStream(candidate, encoder.encodeLayer(fixedStep, step, workers)));
  }

  private TargetSizeSearch createSizeSearch(
      ImageCandidate candidate, long maxBytes, TaskContext task) throws IOException {
    long fixedBytes = addStream(candidate, new TransformStream(new byte[0], List.of())).getLength();
    return new TargetSizeSearch(filledSource, tune, maxBytes, fixedBytes, task);
  }

  private TransformEncoder createTransformEncoder(int encoderEffort) throws IOException {
    return new TransformEncoder(models.getTransformModel(), filledSource, tune, encoderEffort);
  }

  private MixedEncoder createMixedEncoder() throws IOException {
    return new MixedEncoder(models.getTransformModel(), source, filledSource, tune, effort);
  }

  private ImageCandidate addStream(ImageCandidate candidate, TransformStream stream) {
    return models.addLayerSection(
        candidate, type, LayerType.TRANSFORM, stream.header(), stream.tiles());
  }

  private ImageCandidate addStream(ImageCandidate candidate, MixedStream stream) {
    TransformStream transform = stream.transform();
    LosslessStream overlay = stream.overlay();
    if (transform == null) {
      byte[] header = Objects.requireNonNull(overlay).header();
      return candidate.withSection(type, LayerDescriptor.ofLossless(header, true), overlay.tiles());
    }
    ImageCandidate withTransform = addStream(candidate, transform);
    return overlay == null
        ? withTransform
        : withTransform.withSection(
            SectionType.REGIONS,
            LayerDescriptor.ofLossless(overlay.header(), true),
            overlay.tiles());
  }
}
