package org.spdi.convert.internal.format;

import java.io.IOException;
import org.spdi.codec.picture.Picture;
import org.spdi.codec.picture.Region;
import org.spdi.codec.picture.SampleLayout;
import org.spdi.codec.picture.SampleLayout.Colours;
import org.spdi.convert.internal.page.Page;
import org.spdi.convert.internal.page.PixelConversions;

/** Composites the frames of a GIF, APNG or WebP animation, each of which updates a rectangle. */
record Animation(long width, long height, FrameSource frames) {
  /** The operation on a frame's rectangle before the next frame is composited. */
  enum Disposal {
    KEEP,
    CLEAR,
    RESTORE
  }

  /** A frame and its offset. It is alpha-blended if {@code blends}, and otherwise copied. */
  record Frame(Page page, long x, long y, boolean blends, Disposal disposal) {}

  interface FrameSource {
    Frame readFrame(int index) throws IOException;
  }

  /**
   * Returns the RGBA canvas at a zero-based frame index, with 8 bits or the first frame's depth.
   */
  Page renderFrame(int frameIndex) throws IOException {
    ImageIoBridge.checkSize(width, height);
    Frame first = frames.readFrame(0);
    int depth = Math.max(8, first.page().layout().depth());
    Picture canvas =
        Picture.allocate(new SampleLayout((int) width, (int) height, Colours.RGB, depth, true));
    for (int i = 0; i <= frameIndex; i++) {
      Frame frame = i == 0 ? first : frames.readFrame(i);
      SampleLayout size = frame.page().layout();
      Region area =
          new Region(
                  (int) Math.min(width, frame.x()),
                  (int) Math.min(height, frame.y()),
                  size.width(),
                  size.height())
              .intersect(canvas.layout().bounds());
      if (i == frameIndex || frame.disposal() == Disposal.KEEP) {
        compositeFrame(canvas, frame, area);
      } else if (frame.disposal() == Disposal.CLEAR) {
        int[][] transparent = new int[4][area.width()];
        for (int y = area.y(); y < area.bottom(); y++) {
          canvas.write(area.x(), y, area.width(), 0, transparent);
        }
      }
    }
    return Page.of(canvas);
  }

  private static void compositeFrame(Picture canvas, Frame frame, Region area) {
    Page page =
        PixelConversions.rescaleDepth(
            PixelConversions.convertToRgb(frame.page()), canvas.layout().depth());
    long max = canvas.layout().maxSample();
    int[][] rows = new int[page.layout().planes()][page.layout().width()];
    for (int y = area.y(); y < area.bottom(); y++) {
      page.samples().read(0, y - area.y(), rows[0].length, rows);
      for (int i = 0, x = area.x(); x < area.right(); i++, x++) {
        long alpha = page.layout().alpha() ? rows[3][i] : max;
        long sourceWeight = alpha * max;
        long canvasWeight = frame.blends() ? canvas.get(3, x, y) * (max - alpha) : 0;
        long total = sourceWeight + canvasWeight;
        for (int p = 0; p < 3; p++) {
          long sum = rows[p][i] * sourceWeight + canvas.get(p, x, y) * canvasWeight;
          canvas.set(p, x, y, canvasWeight == 0 ? rows[p][i] : (int) ((sum + total / 2) / total));
        }
        canvas.set(3, x, y, (int) ((total + max / 2) / max));
      }
    }
  }
}
