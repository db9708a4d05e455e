package org.spdi.convert.internal.page;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.spdi.codec.internal.mapping.MappingCurve;
import org.spdi.codec.internal.mapping.SampleMapping;
import org.spdi.codec.internal.mapping.analysis.MappingSelector;
import org.spdi.codec.internal.section.TransferFunctions;
import org.spdi.codec.picture.SampleLayout;
import org.spdi.codec.picture.SampleLayout.Colours;
import org.spdi.codec.picture.SampleSource;

/**
 * The scale on which errors are measured if an original has a narrow range, or a transfer function
 * far from sRGB's. On the stored scale, metrics would rate the loss of all its detail as small.
 *
 * @param expandsRange whether the occupied range is expanded to the full range
 * @param appliesTransfer whether samples are converted to the sRGB transfer function
 */
public record MeasurementScale(
    SampleMapping mapping, boolean expandsRange, boolean appliesTransfer) {
  /** Returns the scale of an original, or null if that is the stored scale. */
  public static @Nullable MeasurementScale of(Page original) {
    SampleLayout layout = original.layout();
    if (layout.colours() != Colours.GREY && layout.colours() != Colours.RGB) {
      return null;
    }
    MappingSelector selector =
        new MappingSelector(
            original.samples(), TransferFunctions.resolveFunction(original.metadata()));
    SampleMapping mapping = selector.selectMapping(true);
    if (mapping == null) {
      return null;
    }
    MappingCurve curve = mapping.getCurve(0);
    boolean expandsRange = curve.getMax() - curve.getMin() < layout.maxSample();
    return new MeasurementScale(mapping, expandsRange, selector.hasTransferFunction());
  }

  /** Returns a page with a narrow range expanded, or else the page itself. */
  public static Page expandNarrowRange(Page page) {
    MeasurementScale scale = page.layout().depth() > 8 ? of(page) : null;
    return scale != null && scale.expandsRange ? scale.mapPage(page) : page;
  }

  /** Returns a page on this scale, as sRGB, with outliers clamped. */
  public Page mapPage(Page page) {
    return page.withSamples(mapping.mapSource(page.samples()))
        .withMetadata(page.metadata().withoutColorSpace());
  }

  /** Returns the largest difference at the outliers of {@code original}, or -1 if it has none. */
  public int measureOutlierError(SampleSource original, SampleSource other) {
    SampleLayout layout = original.layout();
    int[][] expected = new int[layout.planes()][layout.width()];
    int[][] actual = new int[other.layout().planes()][layout.width()];
    int maxError = -1;
    for (int y = 0; y < layout.height(); y++) {
      original.read(0, y, layout.width(), expected);
      other.read(0, y, layout.width(), actual);
      for (int x = 0; x < layout.width(); x++) {
        if (mapping.isOutlier(layout, expected, x)) {
          for (int plane = 0; plane < layout.colours().planes(); plane++) {
            maxError = Math.max(maxError, Math.abs(expected[plane][x] - actual[plane][x]));
          }
        }
      }
    }
    return maxError;
  }

  /** Returns a phrase such as "relative to the occupied range, 0 to 4095". */
  public String describeScale() {
    List<String> phrases = new ArrayList<>();
    if (expandsRange) {
      phrases.add(
          mapping.curves().stream()
              .map(curve -> curve.getMin() + " to " + curve.getMax())
              .collect(Collectors.joining(", ", "relative to the occupied range, ", "")));
    }
    if (appliesTransfer) {
      phrases.add("after conversion to the sRGB transfer function");
    }
    return String.join(", and ", phrases);
  }
}
