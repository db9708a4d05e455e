package org.spdi.imageio.raster;

import java.awt.image.ColorModel;
import java.awt.image.ComponentColorModel;
import java.awt.image.IndexColorModel;
import java.awt.image.PackedColorModel;
import java.awt.image.SampleModel;
import org.jspecify.annotations.Nullable;

/** Queries on color models that the reader and the writer share. */
public final class ColorModels {
  private ColorModels() {}

  /** Returns whether every band of such an image maps to a plane. */
  public static boolean isEncodable(@Nullable ColorModel model, SampleModel samples) {
    if (model == null) {
      return samples.getNumBands() <= 4;
    }
    int colors = model.getColorSpace().getNumComponents();
    return hasComponents(model)
        ? colors <= 4 && samples.getNumBands() == colors + (model.hasAlpha() ? 1 : 0)
        : !(model instanceof IndexColorModel) || samples.getNumBands() == 1;
  }

  /** Returns whether a model exposes its components. Any other provides only 8-bit sRGB. */
  static boolean hasComponents(ColorModel model) {
    return model instanceof ComponentColorModel || model instanceof PackedColorModel;
  }
}
