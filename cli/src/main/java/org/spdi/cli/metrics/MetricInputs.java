package org.spdi.cli.metrics;

import org.spdi.codec.picture.SampleLayout;
import org.spdi.codec.picture.SampleSource;
import org.spdi.metrics.ImageRows;

/** Adapts the codec's sample sources to the metrics library. */
public final class MetricInputs {
  private MetricInputs() {}

  /** Returns a view of a gray or RGB source, with or without alpha. */
  public static ImageRows asRows(SampleSource source) {
    SampleLayout layout = source.layout();
    return new ImageRows(
        layout.width(),
        layout.height(),
        layout.planes(),
        layout.depth(),
        (y, samples) -> source.read(0, y, layout.width(), samples));
  }
}
