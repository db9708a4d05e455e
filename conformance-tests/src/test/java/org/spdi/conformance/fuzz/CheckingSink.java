package org.spdi.conformance.fuzz;

import java.util.BitSet;
import org.spdi.codec.picture.Region;
import org.spdi.codec.picture.SampleLayout;
import org.spdi.codec.picture.SampleSink;

/** Asserts that a decoder writes every sample of a region, none outside it, and all in range. */
final class CheckingSink implements SampleSink {
  private final SampleLayout layout;
  private final Region region;
  private final BitSet written = new BitSet();

  CheckingSink(SampleLayout layout, Region region) {
    this.layout = layout;
    this.region = region;
  }

  @Override
  public void write(int x, int y, int count, int firstPlane, int[][] rows) {
    Region run = new Region(x, y, count, 1);
    if (run.intersect(region).pixels() != count || firstPlane + rows.length > layout.planes()) {
      throw new AssertionError("a write to " + run + " is outside " + region);
    }
    for (int p = 0; p < rows.length; p++) {
      int sampleBits = 0;
      for (int i = 0; i < count; i++) {
        sampleBits |= rows[p][i];
      }
      if (sampleBits >>> layout.depth() != 0) {
        throw new AssertionError("a sample in " + run + " is out of range");
      }
      int rowIndex = (firstPlane + p) * region.height() + y - region.y();
      int start = rowIndex * region.width() + x - region.x();
      written.set(start, start + count);
    }
  }

  void assertComplete() {
    if (written.cardinality() != region.pixels() * layout.planes()) {
      throw new AssertionError("part of " + region + " was not written");
    }
  }
}
