package org.spdi.codec.internal.pixel;

import org.spdi.codec.internal.task.Interrupts;
import org.spdi.codec.picture.SampleLayout;
import org.spdi.codec.picture.SampleSource;

/**
 * Rejects a caller's samples that exceed their depth. Every analysis pass reads through it, so it
 * also checks for an interrupt once for each row.
 */
public final class ValidatingSource implements SampleSource {
  private final SampleSource source;
  private final SampleLayout layout;

  /** Wraps a caller's source. */
  public ValidatingSource(SampleSource source) {
    this.source = source;
    this.layout = source.layout();
  }

  @Override
  public SampleLayout layout() {
    return layout;
  }

  @Override
  public void read(int x, int y, int count, int[][] rows) {
    Interrupts.checkInterrupted();
    source.read(x, y, count, rows);
    for (int plane = 0; plane < layout.planes(); plane++) {
      layout.checkSamples(plane, x, y, count, rows[plane]);
    }
  }

  @Override
  public boolean isHidden(int x, int y, int width, int height) {
    return source.isHidden(x, y, width, height);
  }
}
