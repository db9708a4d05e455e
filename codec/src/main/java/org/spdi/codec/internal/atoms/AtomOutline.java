package org.spdi.codec.internal.atoms;

import org.spdi.codec.internal.atoms.model.AtomShape;

/**
 * The geometry of an atom, in picture pixels from the top left corner.
 *
 * @param scaleAcross the paper's s<sub>x</sub>
 * @param scaleAlong the paper's s<sub>y</sub>
 * @param angle the direction across the atom, in radians from the x axis towards the y axis
 * @param lumaCoefficient the dequantized coefficient of channel 0
 */
public record AtomOutline(
    int level,
    int leaf,
    AtomShape.Profile kind,
    double x,
    double y,
    double scaleAcross,
    double scaleAlong,
    double angle,
    double lumaCoefficient) {}
