package org.spdi.training.atoms;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.spdi.codec.internal.atoms.model.AtomShape;
import org.spdi.codec.internal.atoms.reconstruction.ChannelWindow;
import org.spdi.codec.internal.atoms.search.SymmetricPatch;
import org.spdi.codec.internal.atoms.syntax.Atom;
import org.spdi.codec.internal.atoms.syntax.AtomComposition;

/** One Gauss-Newton step on each leaf's scales and angle, for the error that real encodes leave. */
final class ShapeFitter {
  private static final int PARAMETERS = 3;
  private static final double DIFFERENCE_STEP = 0.02;

  /** Atoms were selected for their current shapes, which biases a plain step towards 0. */
  private static final double STEP_SCALE = 3;

  /** The weight of the current shape, in squared quantizer steps: about that of twenty atoms. */
  private static final double PRIOR_WEIGHT = 150;

  private final List<AtomShape> shapes;

  /** The derivatives of each leaf, on the grid of level 0 and on the others, by each parameter. */
  private final SymmetricPatch[][][] derivatives;

  private final int[][][] supports;

  ShapeFitter(List<AtomShape> shapes) {
    this.shapes = shapes;
    supports = new int[shapes.size()][2][];
    derivatives = new SymmetricPatch[shapes.size()][2][PARAMETERS];
    for (int leaf = 0; leaf < derivatives.length; leaf++) {
      ShapeParameters shape = ShapeParameters.of(shapes.get(leaf));
      for (int level = 0; level < 2; level++) {
        int radius = SymmetricPatch.sampleFullExtent(shapes.get(leaf), level).getRadius();
        SymmetricPatch patch = SymmetricPatch.of(shapes.get(leaf), level, radius);
        supports[leaf][level] = findSupport(patch);
        for (int parameter = 0; parameter < PARAMETERS; parameter++) {
          SymmetricPatch derivative = patch.createZeroCopy();
          for (int direction = -1; direction <= 1; direction += 2) {
            double[] offset = new double[PARAMETERS];
            offset[parameter] = direction * DIFFERENCE_STEP;
            SymmetricPatch perturbed =
                SymmetricPatch.of(
                    shape.withOffsets(offset[0], offset[1], offset[2]).toAtomShape(),
                    level,
                    radius);
            // An odd shape changes its sign when its angle wraps around.
            derivative.addScaled(
                perturbed,
                (float)
                    (Math.signum(perturbed.computeInnerProduct(patch))
                        * direction
                        / (2 * DIFFERENCE_STEP)));
          }
          derivatives[leaf][level][parameter] = derivative;
        }
      }
    }
  }

  /** Returns, for each leaf, one encode's gradient by each parameter, and then its weight. */
  double[][] measureGradients(AtomComposition composition, ChannelWindow[][] residuals) {
    double[][] sums = new double[shapes.size()][PARAMETERS + 1];
    float step = AtomComposition.getStep(composition.stepIndex());
    for (Atom atom : composition.atoms()) {
      for (int channel = 0; channel < composition.pyramid().getChannelCount(); channel++) {
        float value = atom.dequantizeToPlane(0, channel);
        if (value != 0) {
          int[] support = supports[atom.leaf][Math.min(atom.level, 1)];
          SymmetricPatch[] leafDerivatives = derivatives[atom.leaf][Math.min(atom.level, 1)];
          for (int parameter = 0; parameter < PARAMETERS; parameter++) {
            sums[atom.leaf][parameter] +=
                value
                    * correlate(
                        leafDerivatives[parameter], support, residuals[atom.level][channel], atom)
                    / step;
          }
          sums[atom.leaf][PARAMETERS] += value * value;
        }
      }
    }
    return sums;
  }

  /** Visits only the points where the leaf is not 0, a small part of a long leaf's square. */
  private static double correlate(
      SymmetricPatch patch, int[] support, ChannelWindow residual, Atom atom) {
    double sum = 0;
    for (int i = 0; i < support.length; i += 2) {
      int x = atom.x + support[i];
      int y = atom.y + support[i + 1];
      if (x >= 0 && y >= 0 && x < residual.region.width() && y < residual.region.height()) {
        sum += residual.rows[y][x] * patch.getValue(support[i], support[i + 1]);
      }
    }
    return sum;
  }

  private static int[] findSupport(SymmetricPatch patch) {
    IntStream.Builder points = IntStream.builder();
    for (int y = -patch.getRadius(); y <= patch.getRadius(); y++) {
      for (int x = -patch.getRadius(); x <= patch.getRadius(); x++) {
        if (patch.getValue(x, y) != 0) {
          points.add(x).add(y);
        }
      }
    }
    return points.build().toArray();
  }

  /** Returns the leaves after the step that these measurements ask for. */
  List<AtomShape> updateShapes(List<double[][]> measurements) {
    List<AtomShape> updatedShapes = new ArrayList<>();
    for (int leaf = 0; leaf < shapes.size(); leaf++) {
      double[] total = {0, 0, 0, PRIOR_WEIGHT};
      for (double[][] sums : measurements) {
        for (int i = 0; i < total.length; i++) {
          total[i] += sums[leaf][i];
        }
      }
      for (int parameter = 0; parameter < PARAMETERS; parameter++) {
        SymmetricPatch derivative = derivatives[leaf][1][parameter];
        // The constant regularizes the angle of a round blob, whose derivative is 0.
        total[parameter] *=
            STEP_SCALE / (total[PARAMETERS] * (derivative.computeInnerProduct(derivative) + 0.05));
      }
      updatedShapes.add(
          ShapeParameters.of(shapes.get(leaf))
              .withOffsets(total[0], total[1], total[2])
              .toAtomShape());
    }
    return updatedShapes;
  }
}
