package org.spdi.codec.internal.jpeg.reconstruction;

import java.io.IOException;
import org.spdi.codec.internal.jpeg.frame.CoefficientStrip;
import org.spdi.codec.internal.jpeg.frame.JpegColorSpace;
import org.spdi.codec.internal.jpeg.frame.JpegFrame;
import org.spdi.codec.internal.task.Workers;
import org.spdi.codec.picture.Region;
import org.spdi.codec.picture.SampleSink;

/**
 * Decodes a region of a frame from the strips that it needs, in parallel. Where upsampling reads
 * across the boundary of two strips, the two pixel rows there are written after all strips.
 */
public final class JpegPixelDecoder {
  /** Supplies coefficients, on any thread. */
  public interface StripLoader {
    /** Resets {@code strip} to the strip with index {@code stripIndex}, and fills it. */
    void loadStrip(int stripIndex, CoefficientStrip strip) throws IOException;
  }

  private final JpegFrame frame;
  private final int rowsPerStrip;
  private final Region region;
  private final SampleSink sink;
  private final ComponentPlane[] planes;
  private final int mcuHeight;

  /** The pixel rows, 0 or 1, that a row depends on above and below it. */
  private final int margin;

  /** Prepares to write {@code region}, which lies within {@code frame}, to {@code sink}. */
  public JpegPixelDecoder(JpegFrame frame, int rowsPerStrip, Region region, SampleSink sink) {
    this.frame = frame;
    this.rowsPerStrip = rowsPerStrip;
    this.region = region;
    this.sink = sink;
    mcuHeight = 8 * frame.getMaxVerticalFactor();
    planes =
        new ComponentPlane
            [frame.colorSpace() == JpegColorSpace.GRAY ? 1 : frame.components().size()];
    boolean filtersVertically = false;
    for (int c = 0; c < planes.length; c++) {
      planes[c] = new ComponentPlane(frame, c, region);
      filtersVertically |= planes[c].filtersVertically();
    }
    margin = filtersVertically ? 1 : 0;
  }

  /** Writes each pixel of the region once. On one thread, strips load in ascending order. */
  public void decodeStrips(StripLoader loader, Workers workers) throws IOException {
    if (region.isEmpty()) {
      return;
    }
    int firstMcuRow = Math.max(0, region.y() - margin) / mcuHeight;
    int lastMcuRow = (Math.min(frame.height(), region.bottom() + margin) - 1) / mcuHeight;
    int firstStrip = firstMcuRow / rowsPerStrip;
    int lastStrip = lastMcuRow / rowsPerStrip;
    workers.runJobs(
        lastStrip - firstStrip + 1,
        () -> {
          CoefficientStrip strip = new CoefficientStrip(frame, rowsPerStrip);
          return job -> {
            loader.loadStrip(firstStrip + job, strip);
            decodeStrip(strip, firstMcuRow, lastMcuRow);
          };
        });
    for (int stripIndex = firstStrip + 1; stripIndex <= lastStrip; stripIndex++) {
      int y = stripIndex * rowsPerStrip * mcuHeight;
      writeRows(y - margin, y + margin);
    }
  }

  private void decodeStrip(CoefficientStrip strip, int firstMcuRow, int lastMcuRow) {
    int start = strip.getFirstMcuRow();
    int end = start + strip.getMcuRowCount();
    JpegIdct idct = new JpegIdct();
    for (int row = Math.max(start, firstMcuRow); row < end && row <= lastMcuRow; row++) {
      for (ComponentPlane plane : planes) {
        plane.reconstructMcuRow(strip, row - start, idct);
      }
    }
    writeRows(
        start == 0 ? 0 : start * mcuHeight + margin,
        end == frame.getMcuRowCount() ? frame.height() : end * mcuHeight - margin);
    for (ComponentPlane plane : planes) {
      plane.releaseInnerRows(strip);
    }
  }

  private void writeRows(int top, int bottom) {
    int[][] rows = new int[planes.length][region.width()];
    for (int y = Math.max(top, region.y()); y < Math.min(bottom, region.bottom()); y++) {
      for (int c = 0; c < planes.length; c++) {
        planes[c].upsampleRow(y, rows[c]);
      }
      JpegColorConverter.convertRow(frame.colorSpace(), rows);
      sink.write(region.x(), y, region.width(), 0, rows);
    }
  }
}
