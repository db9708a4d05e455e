package org.spdi.codec.internal.pixel;

import org.spdi.codec.picture.SampleLayout;
import org.spdi.codec.picture.SampleLayout.Colours;
import org.spdi.codec.picture.SampleSource;

/** Some of a picture's planes, as a picture of their own. */
public final class PlaneView implements SampleSource {
  private final SampleSource source;
  private final SampleLayout layout;
  private final int[] planes;

  private PlaneView(SampleSource source, SampleLayout layout, int... planes) {
    this.source = source;
    this.layout = layout;
    this.planes = planes;
  }

  /** Returns the first color planes, and alpha if {@code layout} has it. */
  public static SampleSource of(SampleSource source, SampleLayout layout) {
    int all = source.layout().planes();
    if (layout.planes() == all) {
      return source;
    }
    int[] planes = new int[layout.planes()];
    for (int p = 0; p < planes.length; p++) {
      planes[p] = p < layout.colours().planes() ? p : all - 1;
    }
    return new PlaneView(source, layout, planes);
  }

  /** Returns a picture's alpha as a gray picture. */
  public static SampleSource ofAlpha(SampleSource source) {
    SampleLayout layout = source.layout();
    return new PlaneView(source, layout.withPlanes(Colours.GREY, false), layout.planes() - 1);
  }

  @Override
  public SampleLayout layout() {
    return layout;
  }

  @Override
  public void read(int x, int y, int count, int[][] rows) {
    // A source may read one plane to compute another, so unselected planes need their own rows.
    int[][] all = new int[source.layout().planes()][];
    for (int p = 0; p < planes.length; p++) {
      all[planes[p]] = rows[p];
    }
    for (int p = 0; p < all.length; p++) {
      if (all[p] == null) {
        all[p] = new int[count];
      }
    }
    source.read(x, y, count, all);
  }
}
