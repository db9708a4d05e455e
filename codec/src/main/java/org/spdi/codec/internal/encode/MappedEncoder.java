package org.spdi.codec.internal.encode;

import java.io.IOException;
import java.util.function.DoubleUnaryOperator;
import org.jspecify.annotations.Nullable;
import org.spdi.codec.Metadata;
import org.spdi.codec.internal.encode.segmentation.TransparentFill;
import org.spdi.codec.internal.lossless.LosslessStream;
import org.spdi.codec.internal.lossless.search.LosslessEncoder;
import org.spdi.codec.internal.mapping.SampleMapping;
import org.spdi.codec.internal.mapping.analysis.MappingSelector;
import org.spdi.codec.internal.mapping.analysis.OutlierExtractor;
import org.spdi.codec.internal.pixel.PlaneView;
import org.spdi.codec.internal.section.MappingSection;
import org.spdi.codec.internal.section.TransferFunctions;
import org.spdi.codec.internal.task.TaskContext;
import org.spdi.codec.picture.SampleLayout;
import org.spdi.codec.picture.SampleSource;

/** Encodes a gray or RGB image through its sample mapping, if it needs one. */
public final class MappedEncoder {
  /** Adds the lossy layers of {@code coded} to a candidate that has the mapping section. */
  interface MappedLayerEncoder {
    ImageCandidate encodeLayers(SampleSource coded, ImageCandidate candidate, TaskContext task)
        throws IOException;
  }

  /** Outliers may take this fraction of a byte budget. */
  private static final double MAX_BUDGET_FRACTION = 0.9;

  /** Outliers that exceed the budget are clamped if they are at most this fraction of pixels. */
  private static final double MAX_CLAMPED_FRACTION = 0.05;

  private final SampleSource source;
  private final @Nullable DoubleUnaryOperator toLinear;
  private boolean analyzed;
  private @Nullable SampleMapping mapping;
  private @Nullable SampleMapping fullRangeMapping;

  public MappedEncoder(SampleSource source, Metadata metadata) {
    this.source = source;
    toLinear = TransferFunctions.resolveFunction(metadata);
  }

  /** Returns the mapping, or null. The first call analyzes the image. */
  public @Nullable SampleMapping getMapping() {
    if (!analyzed) {
      MappingSelector selector = new MappingSelector(source, toLinear);
      mapping = selector.selectMapping(true);
      fullRangeMapping = selector.selectMapping(false);
      analyzed = true;
    }
    return mapping;
  }

  /** Returns the image as coded samples, with outliers clamped. */
  SampleSource getMappedSource() {
    SampleMapping selected = getMapping();
    return selected == null ? source : selected.mapSource(source);
  }

  /**
   * Returns {@code candidate} with the mapping section and the layers; a budget of 0 is unlimited.
   */
  ImageCandidate encodeMapped(
      ImageCandidate candidate, long budget, MappedLayerEncoder layers, TaskContext task)
      throws IOException {
    SampleLayout layout = candidate.sampleFormat().getCodedLayout();
    SampleSource planes = PlaneView.of(source, layout);
    SampleMapping selected = getMapping();
    long outlierCount =
        selected == null || layout.depth() <= 8
            ? 0
            : OutlierExtractor.countOutliers(planes, selected);
    if (selected != null && outlierCount > 0) {
      ImageCandidate result = encodeWithOutliers(planes, selected, candidate, budget, layers, task);
      if (result != null) {
        return result;
      }
      if (outlierCount > MAX_CLAMPED_FRACTION * layout.bounds().pixels()) {
        selected = fullRangeMapping;
      }
    }
    return selected == null
        ? layers.encodeLayers(planes, candidate, task)
        : layers.encodeLayers(
            selected.mapSource(planes),
            candidate.withSection(MappingSection.createSection(selected, null)),
            task);
  }

  /** Returns null if the result would exceed the budget. */
  private static @Nullable ImageCandidate encodeWithOutliers(
      SampleSource planes,
      SampleMapping mapping,
      ImageCandidate candidate,
      long budget,
      MappedLayerEncoder layers,
      TaskContext task)
      throws IOException {
    SampleLayout layout = planes.layout();
    SampleSource masked =
        PlaneView.of(
            OutlierExtractor.maskInliers(planes, mapping),
            layout.withPlanes(layout.colours(), false));
    long maxBytes =
        budget == 0
            ? Long.MAX_VALUE
            : (long) (MAX_BUDGET_FRACTION * (budget - candidate.getLength()));
    LosslessStream outliers =
        new LosslessEncoder(masked).encodeSparseWithin(maxBytes, task.createWorkers(0.1f));
    if (outliers == null) {
      return null;
    }
    SampleSource filled =
        TransparentFill.fillMasked(planes, (rows, index) -> mapping.isOutlier(layout, rows, index));
    ImageCandidate result =
        layers.encodeLayers(
            mapping.mapSource(filled),
            candidate.withSection(MappingSection.createSection(mapping, outliers)),
            task.createSubtask(0.95f));
    return budget == 0 || result.getLength() <= budget ? result : null;
  }
}
