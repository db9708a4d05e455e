package org.spdi.training.paper;

import org.spdi.codec.picture.Picture;
import org.spdi.codec.picture.SampleLayout;
import org.spdi.codec.picture.SampleLayout.Colours;

/** Converts pictures to grayscale, which both papers' experiments use. */
public final class LumaPlane {
  private LumaPlane() {}

  /** Returns the BT.601 luma of an 8-bit picture, from 0 to 255, indexed by row and column. */
  public static double[][] of(Picture picture) {
    SampleLayout layout = picture.layout();
    double[][] luma = new double[layout.height()][layout.width()];
    for (int y = 0; y < layout.height(); y++) {
      for (int x = 0; x < layout.width(); x++) {
        luma[y][x] =
            layout.colours() == Colours.GREY
                ? picture.get(0, x, y)
                : 0.299 * picture.get(0, x, y)
                    + 0.587 * picture.get(1, x, y)
                    + 0.114 * picture.get(2, x, y);
      }
    }
    return luma;
  }
}
