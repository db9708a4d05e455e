package org.spdi.codec.internal.mapping.analysis;

import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import org.jspecify.annotations.Nullable;
import org.spdi.codec.internal.mapping.MappingCurve;
import org.spdi.codec.internal.mapping.SampleMapping;
import org.spdi.codec.internal.mapping.analysis.PlaneHistogram.SampleRange;
import org.spdi.codec.picture.SampleSource;

/** Selects the mapping under which a gray or RGB image has the statistics of an sRGB photograph. */
public final class MappingSelector {
  /** A range below this fraction is expanded: 14 of 16 bits are, and a dim photograph is not. */
  private static final double NARROW_FRACTION = 1.0 / 3;

  private static final int TRANSFER_SEGMENT_COUNT = 16;

  private final int maxSample;
  private final PerceptualScale scale;

  /** Empty for up to 8 bits, where a narrow range is an image's intended contrast. */
  private final PlaneHistogram[] histograms;

  /**
   * Analyzes an image. One of up to 8 bits is not read.
   *
   * @param toLinear the transfer function from normalized samples to linear light, or null for sRGB
   */
  public MappingSelector(SampleSource source, @Nullable DoubleUnaryOperator toLinear) {
    maxSample = source.layout().maxSample();
    int depth = source.layout().depth();
    // Below 8 bits, rounding the coded samples would merge levels.
    scale = PerceptualScale.of(depth >= 8 ? toLinear : null);
    histograms = depth > 8 ? PlaneHistogram.measurePlanes(source) : new PlaneHistogram[0];
  }

  /** Returns whether the mappings include a transfer function. */
  public boolean hasTransferFunction() {
    return !scale.isIdentity();
  }

  /** Returns the mapping, or null if the image needs none. */
  public @Nullable SampleMapping selectMapping(boolean allowOutliers) {
    List<SampleRange> ranges = new ArrayList<>();
    double maxSpan = 0;
    for (PlaneHistogram histogram : histograms) {
      SampleRange range = allowOutliers ? histogram.findInlierRange() : histogram.findFullRange();
      ranges.add(range);
      maxSpan = Math.max(maxSpan, toPerceptual(range.max()) - toPerceptual(range.min()));
    }
    if (maxSpan == 0 || maxSpan > NARROW_FRACTION) {
      return scale.isIdentity() ? null : new SampleMapping(List.of(createCurve(0, 1)));
    }
    List<MappingCurve> curves = new ArrayList<>();
    boolean allEqual = true;
    for (SampleRange range : ranges) {
      double min = toPerceptual(range.min());
      double span = toPerceptual(range.max()) - min;
      // A common gain keeps the planes correlated, but would erase a much weaker plane.
      span = span > NARROW_FRACTION * maxSpan ? maxSpan : span;
      MappingCurve curve = createCurve(Math.min(min, 1 - span), span);
      curves.add(curve);
      allEqual &= curve.hasSameKnots(curves.get(0));
    }
    return new SampleMapping(allEqual ? curves.subList(0, 1) : curves);
  }

  private double toPerceptual(int sample) {
    return scale.toPerceptual((double) sample / maxSample);
  }

  private MappingCurve createCurve(double min, double span) {
    int segmentCount = scale.isIdentity() ? 1 : TRANSFER_SEGMENT_COUNT;
    int[] knots = new int[segmentCount + 1];
    for (int i = 0; i <= segmentCount; i++) {
      knots[i] = (int) Math.round(maxSample * scale.toSample(min + span * i / segmentCount));
    }
    return new MappingCurve(knots, maxSample);
  }
}
