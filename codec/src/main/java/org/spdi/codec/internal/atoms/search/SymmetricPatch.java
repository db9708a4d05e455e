package org.spdi.codec.internal.atoms.search;

import java.util.List;
import org.spdi.codec.internal.atoms.model.AtomShape;
import org.spdi.codec.internal.atoms.reconstruction.AtomRasterizer;
import org.spdi.codec.internal.atoms.reconstruction.ChannelWindow;
import org.spdi.codec.internal.entropy.PathTree;
import org.spdi.codec.picture.Region;

/**
 * A shape sampled on a square around its center. Every shape is even or odd about its center, so
 * only the half from the center onwards is kept.
 */
public final class SymmetricPatch {
  private final int radius;
  private final boolean odd;
  private final float[] values;

  private SymmetricPatch(int radius, boolean odd) {
    this.radius = radius;
    this.odd = odd;
    values = new float[2 * radius * (radius + 1) + 1];
  }

  /** Samples a shape as the decoder renders it at level 0 or 1. */
  public static SymmetricPatch of(AtomShape shape, int level, int radius) {
    int side = 2 * radius + 1;
    ChannelWindow window = new ChannelWindow(new Region(-radius, 0, side, radius + 1));
    new AtomRasterizer(shape, level, 1, 1)
        .addAtom(new ChannelWindow[] {window}, 0, 0, new float[] {1});
    SymmetricPatch patch = new SymmetricPatch(radius, shape.profile() == AtomShape.Profile.EDGE);
    System.arraycopy(window.rows[0], radius, patch.values, 0, radius + 1);
    for (int y = 1; y <= radius; y++) {
      System.arraycopy(window.rows[y], 0, patch.values, y * side - radius, side);
    }
    return patch;
  }

  /** Samples the whole support of a shape. */
  public static SymmetricPatch sampleFullExtent(AtomShape shape, int level) {
    AtomRasterizer rasterizer = new AtomRasterizer(shape, level, 1, 1);
    return of(shape, level, (int) Math.max(rasterizer.getRadiusX(), rasterizer.getRadiusY()));
  }

  /** Returns each node's shape: a leaf, or the sum of its children with their signs aligned. */
  public static SymmetricPatch[] computeTreeCentroids(
      PathTree tree, List<AtomShape> shapes, int level, int radius) {
    SymmetricPatch[] patches = new SymmetricPatch[tree.getNodeCount()];
    for (int node = tree.getNodeCount() - 1; node >= 0; node--) {
      if (tree.getLeafIndex(node) >= 0) {
        patches[node] = of(shapes.get(tree.getLeafIndex(node)), level, radius);
      } else {
        patches[node] = patches[tree.getFirstChild(node)].createZeroCopy();
        for (int i = 0; i < tree.getChildCount(node); i++) {
          SymmetricPatch child = patches[tree.getFirstChild(node) + i];
          patches[node].addScaled(child, patches[node].computeInnerProduct(child) < 0 ? -1 : 1);
        }
      }
    }
    return patches;
  }

  /** Returns zeros of the same size and symmetry. */
  public SymmetricPatch createZeroCopy() {
    return new SymmetricPatch(radius, odd);
  }

  /** Adds {@code factor} times a patch of the same size, unless its symmetry differs. */
  public void addScaled(SymmetricPatch other, float factor) {
    if (odd == other.odd) {
      for (int i = 0; i < values.length; i++) {
        values[i] += factor * other.values[i];
      }
    }
  }

  /** Returns the inner product with a patch of the same size. */
  public float computeInnerProduct(SymmetricPatch other) {
    if (odd != other.odd) {
      return 0;
    }
    float[] otherValues = other.values;
    float a = 0;
    float b = 0;
    float c = 0;
    float d = 0;
    for (int i = 1; i < values.length; i += 4) {
      a += values[i] * otherValues[i];
      b += values[i + 1] * otherValues[i + 1];
      c += values[i + 2] * otherValues[i + 2];
      d += values[i + 3] * otherValues[i + 3];
    }
    return values[0] * otherValues[0] + 2 * (a + b + c + d);
  }

  /** Returns a copy whose energy is 1, or zeros if this has none. */
  public SymmetricPatch createNormalizedCopy() {
    SymmetricPatch normalized = createZeroCopy();
    normalized.addScaled(this, (float) (1 / Math.sqrt(computeInnerProduct(this) + 1e-30)));
    return normalized;
  }

  /** Returns the value at an offset from the center, of at most the radius each way. */
  public float getValue(int dx, int dy) {
    int index = dy * (2 * radius + 1) + dx;
    return index >= 0 ? values[index] : odd ? -values[-index] : values[-index];
  }

  public int getRadius() {
    return radius;
  }

  public boolean isOdd() {
    return odd;
  }
}
