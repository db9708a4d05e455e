package org.spdi.codec.internal.transform.search;

import org.spdi.codec.internal.transform.block.PartitionNode;
import org.spdi.codec.internal.transform.block.TileBuffer;
import org.spdi.codec.internal.transform.reconstruction.Dct;

/** The forward DCT of a partition node, in the domain of its learned transforms. */
public final class ForwardTransform {
  private final Dct dct = new Dct();

  /**
   * Stores the first {@code count} values of the node's block in {@code out}, after subtracting the
   * mean of the plane's reference samples from {@code pixels}.
   */
  public void transformBlock(
      PartitionNode node, float[] pixels, int plane, boolean transposed, float[] out, int count) {
    TileBuffer buffer = node.tile.buffer;
    int offset = buffer.getPixelIndex(node.x, node.y);
    int dx = transposed ? buffer.stride : 1;
    int dy = transposed ? 1 : buffer.stride;
    dct.computeForward(node.shape, pixels, offset, dx, dy, node.references[plane].mean, out, count);
  }
}
