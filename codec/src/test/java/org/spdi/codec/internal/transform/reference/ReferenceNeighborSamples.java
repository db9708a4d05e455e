package org.spdi.codec.internal.transform.reference;

import static org.spdi.codec.internal.transform.reference.ReferenceMath.limit;
import static org.spdi.codec.internal.transform.reference.ReferenceMath.sum;
import static org.spdi.codec.internal.transform.reference.ReferenceMath.tabulate;

import java.util.List;

/** One plane's reference samples of a node, as transform-sites.md specifies. */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
final class ReferenceNeighborSamples {
  final Side top;
  final Side left;
  final float mean;
  private final float[] corner;
  private final ReferenceShape shape;

  ReferenceNeighborSamples(
      ReferenceBuffer tile, int plane, float base, ReferenceNode node, ReferenceShape shape) {
    this.shape = shape;
    float[][] p = tile.planes[plane];
    int x = node.x();
    int y = node.y();
    int lastX = Math.min(x + node.width() + node.availableRight(), tile.width) - 1;
    int lastY = Math.min(y + node.height() + node.availableBelow(), tile.height) - 1;
    float first = y > 0 ? p[y - 1][x] : x > 0 ? p[y][x - 1] : base;
    top =
        createSide(
            node.width(),
            i -> y > 0 ? p[y - 1][Math.min(x + i, lastX)] : first,
            i -> y > 0 ? p[y - 2][Math.min(x + i, lastX)] : first);
    left =
        createSide(
            node.height(),
            i -> x > 0 ? p[Math.min(y + i, lastY)][x - 1] : first,
            i -> x > 0 ? p[Math.min(y + i, lastY)][x - 2] : first);
    corner = tabulate(4, i -> x > 0 && y > 0 ? p[y - 1 - i / 2][x - 1 - i % 2] : first);
    mean =
        limit(
            (sumInFours(top.line0, 0, top.n) + sumInFours(left.line0, 0, left.n))
                / (top.n + left.n),
            2048);
  }

  private Side createSide(int n, ReferenceMath.Term line0, ReferenceMath.Term line1) {
    int length = ReferenceShape.getReferenceLength(n);
    return new Side(n, shape.getSubsampling(n), tabulate(length, line0), tabulate(length, line1));
  }

  /** Returns the first side of a mode, and then the other. */
  List<Side> getSides(boolean transposed) {
    return transposed ? List.of(left, top) : List.of(top, left);
  }

  float[] getPredictorInputs(boolean transposed) {
    float[] values = new float[shape.getReferenceCount()];
    int count = 0;
    for (Side side : getSides(transposed)) {
      for (float[] p : List.of(side.line0, side.line1)) {
        for (int i = 0; i < p.length; i += side.subsampling) {
          values[count++] =
              switch (side.subsampling) {
                case 1 -> p[i];
                case 2 -> (p[i] + p[i + 1]) * 0.5f;
                default -> sumInFours(p, i, side.subsampling) / side.subsampling;
              };
        }
      }
    }
    for (int i : transposed ? List.of(0, 2, 1, 3) : List.of(0, 1, 2, 3)) {
      values[count++] = corner[i];
    }
    return tabulate(count, i -> limit(values[i] - mean, 2048));
  }

  float computeCovariance(ReferenceNeighborSamples other) {
    float sum = 0;
    for (int s = 0; s < 2; s++) {
      Side p = getSides(false).get(s);
      Side q = other.getSides(false).get(s);
      for (int i = 0; i < p.n; i += 2) {
        sum += (p.line0[i] - mean) * (q.line0[i] - other.mean);
      }
    }
    return 2 * sum;
  }

  private static float sumInFours(float[] p, int from, int n) {
    float sum = 0;
    for (int i = from; i < from + n; i += 4) {
      sum += (p[i] + p[i + 1]) + (p[i + 2] + p[i + 3]);
    }
    return sum;
  }

  record Side(int n, int subsampling, float[] line0, float[] line1) {
    float computeGradient(int k) {
      if (k == 3) {
        return sum(n, i -> Math.abs(line0[i] - line1[i])) / n;
      }
      int d = Math.min(subsampling << k, n - 1);
      return sum(n - d, i -> Math.abs(line0[i + d] - line0[i])) / (n - d);
    }
  }
}
