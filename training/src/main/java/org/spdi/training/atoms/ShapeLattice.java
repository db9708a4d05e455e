package org.spdi.training.atoms;

import java.util.ArrayList;
import java.util.List;
import org.spdi.codec.internal.atoms.model.AtomShape.Profile;

/**
 * Reduces the paper's learned atoms to a dictionary small enough to signal, by one k-means step
 * from a regular lattice. The lattice keeps long shapes, which small patches cannot show.
 */
final class ShapeLattice {
  /** The lengths of each ring of shapes, and its orientations: a longer shape needs more. */
  private static final double[] LENGTHS = {1.5, 2.8, 5, 9.5};

  private static final int[] ORIENTATIONS = {8, 12, 18, 28};
  private static final double[] BLOB_LENGTHS = {1.3, 2.4, 4.1, 7.4};
  private static final int[] BLOB_ORIENTATIONS = {1, 4, 6, 10};
  private static final double WIDTH = 1.12;
  private static final double BLOB_WIDTH = 1.3;

  /** A point of the lattice counts as this many learned atoms. */
  private static final double PRIOR_WEIGHT = 20;

  /** An atom that differs from every ring by more than this in log length is left out. */
  private static final double MAX_LOG_DISTANCE = 0.35;

  private ShapeLattice() {}

  /** Returns the leaves: the paper's shapes, a first derivative beside each, and the blobs. */
  static List<ShapeParameters> reduceShapes(List<ShapeParameters> learned) {
    List<ShapeParameters> points = createRings(Profile.RIDGE, WIDTH, LENGTHS, ORIENTATIONS);
    double[][] sums = new double[points.size()][4];
    for (ShapeParameters atom : learned) {
      // Every shape is used at every power-of-two scale, so scales are reduced modulo that.
      double scaleUnit =
          Math.scalb(1.0, Math.getExponent(atom.scaleAcross() / WIDTH * Math.sqrt(2)));
      ShapeParameters folded =
          new ShapeParameters(
              Profile.RIDGE,
              atom.scaleAcross() / scaleUnit,
              atom.scaleAlong() / scaleUnit,
              atom.angle());
      int nearest = 0;
      for (int i = 1; i < points.size(); i++) {
        nearest =
            computeDistance(points.get(i), folded) < computeDistance(points.get(nearest), folded)
                ? i
                : nearest;
      }
      double[] offset = points.get(nearest).computeOffsetTo(folded);
      if (Math.abs(offset[1]) < MAX_LOG_DISTANCE) {
        for (int i = 0; i < offset.length; i++) {
          sums[nearest][i] += offset[i];
        }
        sums[nearest][3]++;
      }
    }
    List<ShapeParameters> shapes =
        createRings(Profile.BLOB, BLOB_WIDTH, BLOB_LENGTHS, BLOB_ORIENTATIONS);
    for (int i = 0; i < points.size(); i++) {
      double weight = sums[i][3] + PRIOR_WEIGHT;
      ShapeParameters ridge =
          points.get(i).withOffsets(sums[i][0] / weight, sums[i][1] / weight, sums[i][2] / weight);
      shapes.add(ridge);
      shapes.add(
          new ShapeParameters(
              Profile.EDGE, ridge.scaleAcross(), ridge.scaleAlong(), ridge.angle()));
    }
    return shapes;
  }

  private static double computeDistance(ShapeParameters point, ShapeParameters atom) {
    double[] offset = point.computeOffsetTo(atom);
    double rotation = offset[2] * point.scaleAlong() / point.scaleAcross();
    return offset[1] * offset[1] + 2 * rotation * rotation;
  }

  private static List<ShapeParameters> createRings(
      Profile profile, double scaleAcross, double[] lengths, int[] orientations) {
    List<ShapeParameters> shapes = new ArrayList<>();
    for (int ring = 0; ring < lengths.length; ring++) {
      for (int i = 0; i < orientations[ring]; i++) {
        shapes.add(
            new ShapeParameters(
                profile, scaleAcross, lengths[ring], Math.PI * i / orientations[ring]));
      }
    }
    return shapes;
  }
}
