package org.spdi.codec.internal.transform.reference;

import static org.spdi.codec.internal.transform.reference.ReferenceMath.bitsToFloat;
import static org.spdi.codec.internal.transform.reference.ReferenceMath.clamp;

/** The planes and block infos of a tile or of the picture, padded to whole superblocks. */
final class ReferenceBuffer {
  final int width;
  final int height;

  /** By plane, row and column. */
  final float[][][] planes;

  private final ReferenceBlockInfo[][][] blockInfos;

  ReferenceBuffer(int width, int height, int planeCount) {
    this.width = width;
    this.height = height;
    int columns = (width + 63) / 64 * 64;
    int rows = (height + 63) / 64 * 64;
    planes = new float[planeCount][rows][columns];
    blockInfos = new ReferenceBlockInfo[planeCount][rows / 4][columns / 4];
  }

  ReferenceBlockInfo getBlockInfo(int plane, int x, int y) {
    return blockInfos[plane][y / 4][x / 4];
  }

  ReferenceBlockInfo getLumaInfo(int x, int y) {
    return getBlockInfo(0, Math.min(x, width - 1), Math.min(y, height - 1));
  }

  void setPixel(int plane, int x, int y, float pixel, ReferenceBlockInfo info) {
    planes[plane][y][x] = pixel;
    blockInfos[plane][y / 4][x / 4] = info;
  }

  float getClampedPixel(int plane, int x, int y) {
    return planes[plane][clamp(y, 0, height - 1)][clamp(x, 0, width - 1)];
  }

  void padToSuperblocks(int plane) {
    for (int y = 0; y < planes[plane].length; y++) {
      for (int x = 0; x < planes[plane][y].length; x++) {
        planes[plane][y][x] = getClampedPixel(plane, x, y);
      }
    }
  }

  void copyTile(ReferenceBuffer tile, int left, int top) {
    for (int plane = 0; plane < planes.length; plane++) {
      for (int y = 0; y < tile.planes[plane].length; y++) {
        for (int x = 0; x < tile.planes[plane][y].length; x++) {
          setPixel(
              plane, left + x, top + y, tile.planes[plane][y][x], tile.getBlockInfo(plane, x, y));
        }
      }
    }
  }

  record ReferenceBlockInfo(
      int logWidth, int logHeight, int deltaQp, int cosine, int sine, int log0, int log1) {
    int getLogActivity(int k) {
      return k == 0 ? log0 : log1;
    }

    float getActivity(int k) {
      return bitsToFloat(0x3A800000 + (getLogActivity(k) << 20));
    }

    float getScaledCosine() {
      return cosine * (1f / 127);
    }

    float getScaledSine() {
      return sine * (1f / 127);
    }
  }
}
