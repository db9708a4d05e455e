package org.spdi.imageio.raster;

import java.awt.color.ColorSpace;
import java.awt.image.ColorModel;
import java.awt.image.ComponentColorModel;
import java.awt.image.DataBuffer;
import java.awt.image.Raster;

/**
 * Reads pixel by pixel through the color model, for what {@link RasterAccessor} cannot:
 * floating-point, signed and 32-bit samples, and custom models. Alpha is unassociated in the
 * result.
 */
final class ColorModelRowReader implements RasterRowReader {
  private static final int[] ARGB_SHIFTS = {16, 8, 0, 24};

  private final Raster raster;
  private final ColorModel model;
  private final int maxSample;

  ColorModelRowReader(Raster raster, ColorModel model) {
    this.raster = raster;
    this.model = model;
    maxSample = (1 << getDepth(model)) - 1;
  }

  /** Returns the depth of the rows that a model yields. */
  static int getDepth(ColorModel model) {
    return ColorModels.hasComponents(model) && BitDepths.findMax(model.getComponentSize()) > 8
        ? BitDepths.MAX
        : 8;
  }

  @Override
  public void readRow(int x, int y, int count, int step, int[][] rows, int offset) {
    boolean hasComponents = ColorModels.hasComponents(model);
    float[] components = new float[model.getNumComponents()];
    Object pixel = null;
    for (int i = 0; i < count; i++) {
      pixel = raster.getDataElements(x + i * step, y, pixel);
      if (hasComponents) {
        normalizePixel(pixel, components);
        for (int c = 0; c < components.length; c++) {
          rows[c][offset + i] = quantizeComponent(components[c], c, x + i * step, y);
        }
      } else {
        int argb = model.getRGB(pixel);
        for (int c = 0; c < rows.length; c++) {
          rows[c][offset + i] = argb >> ARGB_SHIFTS[c] & 0xff;
        }
      }
    }
  }

  // ComponentColorModel computes the maximum of 32 bits as (1 << 32) - 1, which is 0.
  private void normalizePixel(Object pixel, float[] components) {
    if (!(model instanceof ComponentColorModel) || model.getTransferType() != DataBuffer.TYPE_INT) {
      model.getNormalizedComponents(pixel, components, 0);
      return;
    }
    double alpha = 1;
    for (int c = components.length - 1; c >= 0; c--) {
      double maxValue = (double) ((1L << model.getComponentSize(c)) - 1);
      double fraction = Integer.toUnsignedLong(((int[]) pixel)[c]) / maxValue;
      components[c] = (float) (getMin(c) + (getMax(c) - getMin(c)) * fraction / alpha);
      if (c == model.getNumColorComponents() && model.isAlphaPremultiplied() && fraction > 0) {
        alpha = fraction;
      }
    }
  }

  private int quantizeComponent(float value, int band, int x, int y) {
    float min = getMin(band);
    float max = getMax(band);
    int sample = Math.round((value - min) / (max - min) * maxSample);
    if (Float.isNaN(value) || sample < 0 || sample > maxSample) {
      boolean signed = raster.getTransferType() == DataBuffer.TYPE_SHORT;
      throw signed && sample < 0
          ? new SampleRangeException(band, x, y, ">= 0", raster.getSample(x, y, band))
          : new SampleRangeException(band, x, y, min + " to " + max, value);
    }
    return sample;
  }

  private float getMin(int band) {
    ColorSpace space = model.getColorSpace();
    return band < space.getNumComponents() ? space.getMinValue(band) : 0;
  }

  private float getMax(int band) {
    ColorSpace space = model.getColorSpace();
    return band < space.getNumComponents() ? space.getMaxValue(band) : 1;
  }
}
