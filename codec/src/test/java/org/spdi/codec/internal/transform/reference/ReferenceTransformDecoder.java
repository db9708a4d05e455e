package org.spdi.codec.internal.transform.reference;

import static org.spdi.codec.internal.transform.reference.ReferenceMath.tabulate;

import java.util.ArrayList;
import java.util.List;
import org.spdi.codec.picture.Picture;
import org.spdi.codec.picture.SampleLayout;

/**
 * A slow decoder of the transform layer that follows docs/format/transform.md and shares only the
 * range decoder with the real one.
 */
final class ReferenceTransformDecoder {
  final List<ReferenceTile> tiles = new ArrayList<>();
  private final ReferenceModel dictionary;
  private final ReferenceHeader header;
  private final SampleLayout layout;
  private final ReferenceBuffer buffer;
  private final int tileWidth;
  private final int tileHeight;

  ReferenceTransformDecoder(ReferenceModel dictionary, SampleLayout layout, byte[] header) {
    this.dictionary = dictionary;
    this.header = new ReferenceHeader(header);
    this.layout = layout;
    buffer = new ReferenceBuffer(layout.width(), layout.height(), layout.planes());
    tileWidth = this.header.computeTileLength(layout.width());
    tileHeight = this.header.computeTileLength(layout.height());
  }

  Picture decode(List<byte[]> chunks) {
    for (int y = 0; y < buffer.height; y += tileHeight) {
      for (int x = 0; x < buffer.width; x += tileWidth) {
        ReferenceBuffer tileBuffer =
            new ReferenceBuffer(
                Math.min(tileWidth, buffer.width - x),
                Math.min(tileHeight, buffer.height - y),
                layout.planes());
        ReferenceTile tile =
            new ReferenceTile(dictionary, header, tileBuffer, chunks.get(tiles.size()));
        tile.readTile();
        tiles.add(tile);
        buffer.copyTile(tileBuffer, x, y);
      }
    }
    float[][][] planes = applyFilters();
    Picture picture = new Picture(layout);
    for (int i = 0; i < buffer.width * buffer.height; i++) {
      int x = i % buffer.width;
      int y = i / buffer.width;
      float[] pixel = tabulate(planes.length, plane -> planes[plane][y][x]);
      for (int channel = 0; channel < planes.length; channel++) {
        picture.set(channel, x, y, header.computeSample(channel, pixel, layout.maxSample()));
      }
    }
    return picture;
  }

  private float[][][] applyFilters() {
    List<ReferenceModel.PlaneTables> tables = dictionary.tuneModels.get(header.tuneIndex).planes();
    for (int plane = 0; header.deblocking && plane < layout.planes(); plane++) {
      new ReferenceDeblockingFilter(
              buffer, plane, header, tables.get(plane).deblockingWeights(), true)
          .filterEdges();
      new ReferenceDeblockingFilter(
              buffer, plane, header, tables.get(plane).deblockingWeights(), false)
          .filterEdges();
    }
    float[][][] filtered = buffer.planes.clone();
    for (int plane = 0; plane < header.getRestoredPlaneCount(layout.planes()); plane++) {
      filtered[plane] = new float[filtered[plane].length][filtered[plane][0].length];
      for (int y = 0; y < buffer.height; y += 4) {
        for (int x = 0; x < buffer.width; x += 4) {
          int[] corrections = findNearestTile(x + 16, y + 16).corrections[plane];
          new ReferenceRestorationFilter(buffer, header, x, y)
              .filterUnit(plane, tables.get(plane), corrections, filtered);
        }
      }
    }
    return filtered;
  }

  private ReferenceTile findNearestTile(int x, int y) {
    int columns = (buffer.width - 1) / tileWidth + 1;
    int row = Math.min(y, buffer.height - 1) / tileHeight;
    return tiles.get(row * columns + Math.min(x, buffer.width - 1) / tileWidth);
  }
}
