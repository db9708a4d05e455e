package org.spdi.codec.internal.encode;

import java.io.IOException;
import org.spdi.codec.internal.container.CodingMode;
import org.spdi.codec.internal.container.SampleFormat;
import org.spdi.codec.internal.container.SectionType;
import org.spdi.codec.internal.lossless.LosslessStream;
import org.spdi.codec.internal.lossless.search.LosslessEncoder;
import org.spdi.codec.internal.pixel.PlaneProperties;
import org.spdi.codec.internal.pixel.PlaneView;
import org.spdi.codec.internal.task.TaskContext;
import org.spdi.codec.picture.SampleLayout;
import org.spdi.codec.picture.SampleSource;
import org.spdi.codec.picture.Tune;

/** Codes a gray or RGB picture in a lossy layer, sharing any budget with its alpha and preview. */
final class LossyEncoder {
  /** Alpha stays lossless if the color keeps at least the remaining bytes divided by this. */
  private static final int MIN_COLOR_BUDGET_DIVISOR = 10;

  private final SampleSource source;
  private final ImageCandidate initialCandidate;
  private final CodingMode mode;
  private final PreviewEncoder previewEncoder;
  private final EncoderSettings settings;

  /**
   * Prepares to add the planes of {@code source} to {@code initialCandidate}.
   *
   * @param mode the coding mode of the color planes
   */
  LossyEncoder(
      SampleSource source,
      ImageCandidate initialCandidate,
      CodingMode mode,
      PreviewEncoder previewEncoder,
      EncoderSettings settings) {
    this.source = source;
    this.initialCandidate = initialCandidate;
    this.mode = mode;
    this.previewEncoder = previewEncoder;
    this.settings = settings;
  }

  /** Returns the sample format of a lossy image, which omits redundant planes. */
  static SampleFormat selectSampleFormat(
      SampleLayout layout, PlaneProperties properties, boolean allowGrayAsRgb) {
    return new SampleFormat(
        layout.withPlanes(layout.colours(), layout.alpha() && !properties.opaque()),
        allowGrayAsRgb && properties.grayAsRgb(),
        false);
  }

  /** Returns the image, or the smallest that there can be if the budget is less than that. */
  ImageCandidate encodeLayers(TaskContext task) throws IOException {

    LosslessStream alpha =
        source.layout().alpha()
            ? new LosslessEncoder(PlaneView.ofAlpha(source), settings.effort())
                .encode(task.createWorkers(0.1f))
            : null;
    LossySectionEncoder colorEncoder =
        createSectionEncoder(SectionType.COLOUR, source, mode, settings.tune(), settings.models());
    long maxBytes = settings.maxBytes();
    if (maxBytes == 0) {
      ImageCandidate candidate = addPreview(Long.MAX_VALUE);
      candidate = alpha == null ? candidate : candidate.withSection(SectionType.ALPHA, alpha);
      return colorEncoder.addAtQuality(candidate, settings.quality(), task);
    }
    ImageCandidate candidate = addPreview(maxBytes);
    ImageCandidate complete;
    if (alpha == null) {
      complete = colorEncoder.addWithinBudget(candidate, maxBytes, task.createSubtask(0.95f));
    } else {
      complete = addAlphaAndColor(candidate, alpha, colorEncoder, task.createSubtask(0.95f));
    }
    if (complete.getLength() <= maxBytes || (alpha == null && !settings.preview())) {
      return complete;
    }
    ImageCandidate smallest = addPreview(0);
    smallest =
        alpha == null
            ? smallest
            : addAlphaWithinBudget(smallest, alpha, 0, task.createSubtask(0.5f));
    return colorEncoder.addWithinBudget(smallest, maxBytes, task);
  }

  private ImageCandidate addPreview(long maxBytes) throws IOException {
    return mode == CodingMode.ATOMS
        ? initialCandidate
        : previewEncoder.addPreview(initialCandidate, maxBytes);
  }

  private ImageCandidate addAlphaAndColor(
      ImageCandidate candidate,
      LosslessStream alpha,
      LossySectionEncoder colorEncoder,
      TaskContext task)
      throws IOException {
    long maxBytes = settings.maxBytes();
    long remainingBytes = maxBytes - candidate.getLength();
    ImageCandidate lossless = candidate.withSection(SectionType.ALPHA, alpha);
    if (lossless.getLength() <= maxBytes - remainingBytes / MIN_COLOR_BUDGET_DIVISOR) {
      ImageCandidate complete =
          colorEncoder.addWithinBudget(lossless, maxBytes, task.createSubtask(0.9f));
      if (complete.getLength() <= maxBytes) {
        return complete;
      }
    }
    ImageCandidate lossy =
        addAlphaWithinBudget(
            candidate, alpha, maxBytes - remainingBytes / 2, task.createSubtask(0.3f));
    return colorEncoder.addWithinBudget(lossy, maxBytes, task);
  }

  private ImageCandidate addAlphaWithinBudget(
      ImageCandidate candidate, LosslessStream alpha, long maxBytes, TaskContext task)
      throws IOException {
    CodingMode alphaMode = mode == CodingMode.ATOMS ? CodingMode.ATOMS : CodingMode.TRANSFORM;
    // Alpha may need a user's dictionary only if the color does, which may still become lossless.
    ImageCandidate lossy =
        createSectionEncoder(
                SectionType.ALPHA,
                PlaneView.ofAlpha(source),
                alphaMode,
                Tune.PSNR,
                ModelResolver.BUNDLED)
            .addWithinBudget(candidate, maxBytes, task);
    ImageCandidate lossless = candidate.withSection(SectionType.ALPHA, alpha);
    return lossless.getLength() <= lossy.getLength() ? lossless : lossy;
  }

  private LossySectionEncoder createSectionEncoder(
      SectionType type,
      SampleSource planes,
      CodingMode layerMode,
      Tune tune,
      ModelResolver models) {
    return layerMode == CodingMode.ATOMS
        ? new AtomsSectionEncoder(type, planes, settings.effort(), models)
        : new TransformSectionEncoder(
            type, planes, layerMode == CodingMode.MIXED, tune, settings.effort(), models);
  }
}
