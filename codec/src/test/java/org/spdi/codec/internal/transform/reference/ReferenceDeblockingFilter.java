package org.spdi.codec.internal.transform.reference;

import static org.spdi.codec.internal.transform.reference.ReferenceMath.clip;
import static org.spdi.codec.internal.transform.reference.ReferenceMath.toInt;

import org.spdi.codec.internal.transform.reference.ReferenceBuffer.ReferenceBlockInfo;

/** One direction of the deblocking filter of transform-filters.md, on one plane. */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record ReferenceDeblockingFilter(
    ReferenceBuffer picture,
    int plane,
    ReferenceHeader header,
    float[][] weights,
    boolean vertical) {

  void filterEdges() {
    int dx = toInt(vertical);
    int dy = 1 - dx;
    for (int y = 4 * dy; y < picture.height; y += 4) {
      for (int x = 4 * dx; x < picture.width; x += 4) {
        if ((vertical ? x : y) % (1 << getLogSide(picture.getBlockInfo(plane, x, y))) == 0) {
          for (int i = 0; i < 4; i++) {
            filterLine(x + i * dy, y + i * dx, dx, dy);
          }
        }
      }
    }
  }

  private void filterLine(int x, int y, int dx, int dy) {
    float[][] p = picture.planes[plane];
    ReferenceBlockInfo after = picture.getBlockInfo(plane, x, y);
    ReferenceBlockInfo before = picture.getBlockInfo(plane, x - dx, y - dy);
    float step = header.getStep(after.deltaQp());
    float slopeBefore = p[y - dy][x - dx] - p[y - 2 * dy][x - 2 * dx];
    float slopeAfter = p[y + dy][x + dx] - p[y][x];
    float edgeDifference = p[y][x] - p[y - dy][x - dx];
    float[] t = {
      clip(edgeDifference - 0.5f * (slopeBefore + slopeAfter), 0.35f * step),
      clip(edgeDifference, 1.2f * step),
      clip(slopeBefore, 1.2f * step),
      clip(slopeAfter, 1.2f * step)
    };
    for (int d = 0; d < getFilterLength(before); d++) {
      p[y - (d + 1) * dy][x - (d + 1) * dx] += computeChange(before, after, d, t);
    }
    for (int d = 0; d < getFilterLength(after); d++) {
      p[y + d * dy][x + d * dx] += computeChange(after, before, d, -t[0], -t[1], -t[3], -t[2]);
    }
  }

  private float computeChange(ReferenceBlockInfo own, ReferenceBlockInfo other, int d, float... t) {
    int row = 4 * (12 * classifySide(own) + classifySide(other));
    return weights[row][d] * t[0]
        + weights[row + 1][d] * t[1]
        + weights[row + 2][d] * t[2]
        + weights[row + 3][d] * t[3];
  }

  private int classifySide(ReferenceBlockInfo info) {
    int g = info.getLogActivity(toInt(plane == 2));
    return 3 * Math.min(getLogSide(info) - 2, 3) + Math.min(g, 1) + toInt(g >= 52);
  }

  private int getFilterLength(ReferenceBlockInfo info) {
    return Math.min((1 << getLogSide(info)) / 2, 12);
  }

  private int getLogSide(ReferenceBlockInfo info) {
    return vertical ? info.logWidth() : info.logHeight();
  }
}
