package org.spdi.codec.internal.transform.filter;

import static org.spdi.codec.internal.transform.model.FilterModel.MAX_TAP_RADIUS;

import java.util.Arrays;
import org.spdi.codec.internal.transform.block.BlockInfo;
import org.spdi.codec.internal.transform.block.TileBuffer;
import org.spdi.codec.internal.transform.model.FastMath;
import org.spdi.codec.picture.Region;

/**
 * The pixels in and around a strip of 4x4 units, as one array for each offset within a unit. Filter
 * loops then index all arrays by the unit alone, which the JIT vectorizes.
 */
public final class FilterWindow {
  private static final int SIDE = BlockInfo.UNIT_SIDE + 2 * MAX_TAP_RADIUS;

  private final float[][] pixelsByOffset;
  private final float[] line;
  private final float[][] phases;

  public FilterWindow(int maxColumns, int maxUnits) {
    pixelsByOffset = new float[SIDE * SIDE][maxUnits];
    line = new float[BlockInfo.UNIT_SIDE * (maxColumns + 2)];
    phases = new float[BlockInfo.UNIT_SIDE][maxColumns + 2];
  }

  /** Returns each unit's pixel at the offset ({@code x}, {@code y}) from its top-left corner. */
  public float[] getPixels(int x, int y) {
    return pixelsByOffset[(y + MAX_TAP_RADIUS) * SIDE + x + MAX_TAP_RADIUS];
  }

  /**
   * Loads a {@code strip} and {@code radius} pixels around it, with coordinates clamped to {@code
   * bounds}.
   */
  public void loadStrip(TileBuffer buffer, int plane, Region bounds, Region strip, int radius) {
    int columnCount = strip.width() >> BlockInfo.UNIT_LOG;
    int rowCount = strip.height() >> BlockInfo.UNIT_LOG;
    for (int y = -radius; y < strip.height() + radius; y++) {
      int clampedY = FastMath.clamp(strip.y() + y, bounds.y(), bounds.bottom() - 1);
      readLine(buffer.planes[plane], buffer.getPixelIndex(0, clampedY), bounds, strip);
      deinterleaveLine(columnCount + 2);
      int last = Math.min(rowCount - 1, (y + radius) >> BlockInfo.UNIT_LOG);
      for (int row = Math.max(0, (y - radius) >> BlockInfo.UNIT_LOG); row <= last; row++) {
        for (int x = -radius; x < BlockInfo.UNIT_SIDE + radius; x++) {
          float[] pixels = getPixels(x, y - BlockInfo.UNIT_SIDE * row);
          System.arraycopy(
              phases[x & 3], 1 + (x >> BlockInfo.UNIT_LOG), pixels, row * columnCount, columnCount);
        }
      }
    }
  }

  private void readLine(float[] pixels, int origin, Region bounds, Region strip) {
    int left = strip.x() - BlockInfo.UNIT_SIDE;
    int from = Math.max(left, bounds.x());
    int to = Math.min(strip.right() + BlockInfo.UNIT_SIDE, bounds.right());
    System.arraycopy(pixels, origin + from, line, from - left, to - from);
    Arrays.fill(line, 0, from - left, pixels[origin + from]);
    Arrays.fill(line, to - left, strip.width() + 2 * BlockInfo.UNIT_SIDE, pixels[origin + to - 1]);
  }

  private void deinterleaveLine(int count) {
    float[] a = phases[0];
    float[] b = phases[1];
    float[] c = phases[2];
    float[] d = phases[3];
    for (int i = 0; i < count; i++) {
      a[i] = line[4 * i];
      b[i] = line[4 * i + 1];
      c[i] = line[4 * i + 2];
      d[i] = line[4 * i + 3];
    }
  }
}
