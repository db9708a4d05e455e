package org.spdi.imageio.raster;

import java.awt.color.ColorSpace;
import java.awt.color.ICC_ColorSpace;
import java.awt.color.ICC_Profile;
import java.awt.image.ColorConvertOp;
import java.awt.image.DataBuffer;
import java.awt.image.Raster;
import java.awt.image.WritableRaster;
import org.jspecify.annotations.Nullable;
import org.spdi.codec.internal.pixel.RowConversions;

/** Converts rows of color samples from one color space to sRGB. */
public final class SrgbConverter {
  private final ColorSpace space;
  private final int depth;
  private final @Nullable ColorConvertOp transform;

  /** Creates a converter from {@code space}. Input and output samples have {@code depth} bits. */
  public SrgbConverter(ColorSpace space, int depth) {
    this(space, depth, ICC_Profile.getInstance(ColorSpace.CS_sRGB));
  }

  /**
   * Creates a converter from an ICC color space to the RGB profile {@code target} instead of sRGB.
   */
  public SrgbConverter(ColorSpace space, int depth, ICC_Profile target) {
    this.space = space;
    this.depth = depth;
    transform =
        space instanceof ICC_ColorSpace icc
            ? new ColorConvertOp(new ICC_Profile[] {icc.getProfile(), target}, null)
            : null;
  }

  /** Fills the first three rows of {@code rgb} from the color rows of {@code source}. */
  public void convertRow(int[][] source, int[][] rgb, int count) {
    if (space.equals(DeviceCmyk.SPACE)) {
      RowConversions.convertCmykToRgb(source, rgb, count, (1 << depth) - 1);
      return;
    } else if (transform == null) {
      convertPixels(source, rgb, count);
      return;
    }
    int bits = depth == 8 ? 8 : BitDepths.MAX;
    int type = depth == 8 ? DataBuffer.TYPE_BYTE : DataBuffer.TYPE_USHORT;
    int componentCount = space.getNumComponents();
    WritableRaster input = Raster.createInterleavedRaster(type, count, 1, componentCount, null);
    WritableRaster output = Raster.createInterleavedRaster(type, count, 1, 3, null);
    for (int c = 0; c < componentCount; c++) {
      System.arraycopy(source[c], 0, rgb[0], 0, count);
      RowConversions.rescaleRow(rgb[0], count, depth, bits);
      input.setSamples(0, 0, count, 1, c, rgb[0]);
    }
    synchronized (transform) {
      transform.filter(input, output);
    }
    for (int c = 0; c < 3; c++) {
      output.getSamples(0, 0, count, 1, c, rgb[c]);
      RowConversions.rescaleRow(rgb[c], count, bits, depth);
    }
  }

  private void convertPixels(int[][] source, int[][] rgb, int count) {
    float maxSample = (1 << depth) - 1;
    float[] color = new float[space.getNumComponents()];
    for (int i = 0; i < count; i++) {
      for (int c = 0; c < color.length; c++) {
        float min = space.getMinValue(c);
        color[c] = min + (space.getMaxValue(c) - min) * source[c][i] / maxSample;
      }
      float[] converted = space.toRGB(color);
      for (int c = 0; c < 3; c++) {
        rgb[c][i] = Math.round(Math.max(0, Math.min(1, converted[c])) * maxSample);
      }
    }
  }
}
