package org.spdi.training.atoms;

import org.spdi.codec.internal.atoms.model.AtomShape;
import org.spdi.codec.internal.atoms.search.SymmetricPatch;

/**
 * The scales and angle of an atom, without its position.
 *
 * @param scaleAcross the paper's s<sub>x</sub>
 * @param scaleAlong the paper's s<sub>y</sub>
 * @param angle the paper's θ, which is reduced to the range from 0 to π
 */
public record ShapeParameters(
    AtomShape.Profile profile, double scaleAcross, double scaleAlong, double angle) {

  // The spacing of allowed positions on each axis, in scales.
  private static final double SPACING_ACROSS = 0.75;
  private static final double SPACING_ALONG = 0.85;

  public ShapeParameters {
    angle -= Math.PI * Math.floor(angle / Math.PI);
  }

  /** Returns the shape of a leaf. */
  public static ShapeParameters of(AtomShape leaf) {
    return new ShapeParameters(
        leaf.profile(), leaf.scaleAcross(), leaf.scaleAlong(), leaf.getAngle());
  }

  /** Returns what {@link #withOffsets} needs to give another shape. */
  double[] computeOffsetTo(ShapeParameters other) {
    double rotation = other.angle - angle;
    return new double[] {
      StrictMath.log(other.scaleAcross / scaleAcross),
      StrictMath.log(other.scaleAlong / scaleAlong),
      rotation - Math.PI * Math.rint(rotation / Math.PI)
    };
  }

  /** Changes the logarithms of the scales, and the angle, within the format's limits. */
  ShapeParameters withOffsets(double logAcrossOffset, double logAlongOffset, double rotation) {
    return new ShapeParameters(
        profile,
        Math.max(
            AtomShape.MIN_SCALE,
            Math.min(AtomShape.MAX_SCALE_ACROSS, scaleAcross * StrictMath.exp(logAcrossOffset))),
        Math.max(
            AtomShape.MIN_SCALE,
            Math.min(AtomShape.MAX_SCALE_ALONG, scaleAlong * StrictMath.exp(logAlongOffset))),
        angle + rotation);
  }

  /** Returns the shape of unit norm, with positions dense across it and sparse along it. */
  public AtomShape toAtomShape() {
    double norm = Math.sqrt(2 / (Math.PI * scaleAcross * scaleAlong));
    // The mean square of each profile under the squared Gaussian is 1, 1/4 and 3.
    norm *=
        profile == AtomShape.Profile.BLOB
            ? 1
            : profile == AtomShape.Profile.EDGE ? 2 : 1 / Math.sqrt(3);
    return new AtomShape(
        profile,
        (float) scaleAcross,
        (float) scaleAlong,
        (float) StrictMath.cos(angle),
        (float) StrictMath.sin(angle),
        (float) norm,
        computeLog2Strides(1) | computeLog2Strides(2) << 4);
  }

  /** Samples the shape on a square, scaled to unit energy there. */
  SymmetricPatch toPatch(int radius) {
    return SymmetricPatch.of(toAtomShape(), 0, radius).createNormalizedCopy();
  }

  private int computeLog2Strides(int size) {
    double cos = Math.abs(StrictMath.cos(angle));
    double sin = Math.abs(StrictMath.sin(angle));
    double axisAlignment = Math.max(cos, sin);
    double sharpness =
        profile == AtomShape.Profile.BLOB ? 1 : profile == AtomShape.Profile.EDGE ? 1.7 : 2;
    int fine = roundLog2Stride(SPACING_ACROSS * size * scaleAcross / sharpness / axisAlignment);
    int coarse = Math.max(fine, roundLog2Stride(SPACING_ALONG * size * scaleAlong * axisAlignment));
    return cos >= sin ? fine | coarse << 2 : coarse | fine << 2;
  }

  private static int roundLog2Stride(double stride) {
    return Math.max(0, Math.min(3, Math.getExponent(stride * Math.sqrt(2))));
  }
}
